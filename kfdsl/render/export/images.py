"""A PNG for each side of each tile and piece."""

from collections.abc import Iterator
from dataclasses import dataclass

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.render.drawing.palette import WHITE
from kfdsl.render.drawing.png import Picture, Progress, as_pngs
from kfdsl.render.drawing.shapes import Drawing, VectorPath, placed
from kfdsl.render.measures import COUNTER_SIZE, PER_INCH, CannotExport, scale_for
from kfdsl.render.selection import Components, rank_of
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.cutouts import COUNTER_SIDE, counter_sides, cutout_of
from kfdsl.render.tile.outlines import HEXAGON, OUTLINES, Outline
from kfdsl.yamlio.outputs import file_stem

_MOST_PIXELS_ACROSS = 5000


@dataclass(frozen=True)
class ImageSize:
    """The size of exported pictures. `size` and `bleed` are in millimetres."""

    size: float
    dpi: int
    bleed: float = 0

    def __post_init__(self) -> None:
        scale = scale_for(self.size)
        across = round(HEXAGON.grown(self.bleed / scale).width * scale * self.dpi / PER_INCH)
        if across > _MOST_PIXELS_ACROSS:
            raise CannotExport(
                f"a tile would be {across:,} pixels wide, and {_MOST_PIXELS_ACROSS:,} is the most: "
                "give a lower dpi or a smaller size"
            )


def pictured_as(rules: Ruleset, tile: Tile) -> Tile:
    """The tile whose picture this one has. Copies share the first's, unless each shows its own rank."""
    return tile if rank_of(rules, tile) else rules.original(tile)


def png_files(
    rules: Ruleset, selection: Components, art: Art, size: ImageSize, progress: Progress | None = None
) -> dict[str, bytes]:
    """The files by name: kiln.png and kiln_back.png, and likewise pieces/wood.png."""
    pictures: dict[str, Picture] = {}
    for folder, id, sides, outline, scale in _things(rules, selection, art, size):
        box, pixels = outline.grown(size.bleed / scale), scale * size.dpi / PER_INCH
        for stem, side in zip((file_stem(id), f"{id}_back"), sides, strict=True):
            if (name := f"{folder}{stem}.png") in pictures:
                raise CannotExport(f'a picture of "{id}" and another would both be {name}: change one id')
            pictures[name] = Picture(side, box.width, box.height, pixels, size.dpi)
    files = as_pngs(pictures.values(), progress)
    return {name: files[picture] for name, picture in pictures.items()}


def _things(
    rules: Ruleset, selection: Components, art: Art, size: ImageSize
) -> Iterator[tuple[str, str, list[Drawing], Outline, float]]:
    """Each tile and piece: its folder, id, front and back, outline, and the millimetres to a unit."""
    scale = scale_for(size.size)
    for index in sorted({pictured_as(rules, rules.tiles[index]).index for index in selection.tiles}):
        tile = rules.tiles[index]
        cutout, bleed = cutout_of(rules, tile), size.bleed / scale
        sides = [cutout.front_drawing(rules, art, bleed), cutout.back_drawing(rules, art, bleed)]
        yield "", tile.id, sides, OUTLINES[tile.sort], scale
    square, scale = Outline(COUNTER_SIDE, COUNTER_SIDE), COUNTER_SIZE / COUNTER_SIDE
    ground = VectorPath(square.grown(size.bleed / scale + 1).path, WHITE)
    for kind in dict.fromkeys(selection.pieces):
        sides = [placed(ground, icon) for icon in counter_sides(rules, kind, art)]
        yield "pieces/", kind.id, sides, square, scale
