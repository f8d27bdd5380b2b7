"""Pictures of tiles, for the screen and for print.

A tile's sentences become signs (pictograms), which are laid out on its landscape (tiles) as plain shapes.
The same shapes are written as SVG, as PDF or as PNG.
"""

from kfdsl.render.pictures import piece_svg, sheet_svg, tile_svg
from kfdsl.render.tile.art import Art, read_art

__all__ = ["Art", "piece_svg", "read_art", "sheet_svg", "tile_svg"]
