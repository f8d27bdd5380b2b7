"""The sizes of what is printed and exported, in millimetres."""

from math import sqrt

from kfdsl.render.drawing.shapes import RADIUS
from kfdsl.support.diagnostics import KfdslError

SMALLEST_SIZE, USUAL_SIZE, LARGEST_SIZE = 25, 55, 160
"""From one edge of a tile to the opposite edge. Cards and attachments grow with the tiles."""
COUNTER_SIZE = 15
WIDEST_BLEED = 10
LARGEST_OFFSET = 10
FEWEST_DPI, USUAL_DPI, MOST_DPI = 30, 300, 1200
PER_INCH = 25.4


class CannotExport(KfdslError, ValueError):
    """The pictures cannot be made as asked. The message says what to change."""


def scale_for(size: float) -> float:
    """Millimetres to one unit of a drawing, for tiles of this size."""
    return size / sqrt(3) / RADIUS


def art_width(size: float, dpi: float = 12 * PER_INCH) -> int:
    return round(2 * RADIUS * scale_for(size) * dpi / PER_INCH)
