"""A PNG for each side of each tile and piece."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.render.drawing.palette import WHITE
from kfdsl.render.drawing.png import png
from kfdsl.render.drawing.shapes import Drawing, VectorPath, placed
from kfdsl.render.measures import COUNTER_SIZE, PER_INCH, CannotExport, scale_for
from kfdsl.render.selection import Selection, rank_of
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.cutouts import COUNTER_SIDE, counter_sides, cutout_of
from kfdsl.render.tile.outlines import HEXAGON, OUTLINES, Outline

_MOST_PIXELS_ACROSS = 5000
_BACK = "_back"


@dataclass(frozen=True)
class ImageSize:
    """`size` and `bleed` are in millimetres."""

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
    """Copies share the picture of the first, unless each shows a rank of its own."""
    return tile if tile.copy_of is None or rank_of(rules, tile) else rules.tiles[tile.copy_of]


def png_files(rules: Ruleset, selection: Selection, art: Art, size: ImageSize) -> dict[str, bytes]:
    """kiln.png and kiln_back.png, and likewise pieces/wood.png."""

    @cache  # many tiles have the same back
    def rendered(drawing: Drawing, outline: Outline, scale: float) -> bytes:
        box = outline.grown(size.bleed / scale)
        return png(drawing, box.width, box.height, scale * size.dpi / PER_INCH, size.dpi)

    sides = list(_sides(rules, selection, art, size))
    names = {name for name, *_ in sides}
    if taken := next((name for name, *_ in sides if name + _BACK in names), None):
        raise CannotExport(
            f'the back of "{taken}" and the front of "{taken}{_BACK}" would both be {taken}{_BACK}.png: '
            "give one of them another id"
        )
    return {
        f"{name}{ending}.png": rendered(drawing, outline, scale)
        for name, front, back, outline, scale in sides
        for ending, drawing in (("", front), (_BACK, back))
    }


def _sides(
    rules: Ruleset, selection: Selection, art: Art, size: ImageSize
) -> Iterator[tuple[str, Drawing, Drawing, Outline, float]]:
    """For each thing: its name, its front, its back, its outline and the millimetres to a unit of those."""
    scale = scale_for(size.size)
    for index in sorted({pictured_as(rules, rules.tiles[index]).index for index in selection.tiles}):
        tile = rules.tiles[index]
        cutout, bleed = cutout_of(rules, tile), size.bleed / scale
        front, back = cutout.front_drawing(rules, art, bleed), cutout.back_drawing(rules, art, bleed)
        yield tile.id, front, back, OUTLINES[tile.sort], scale
    square, scale = Outline(COUNTER_SIDE, COUNTER_SIDE), COUNTER_SIZE / COUNTER_SIDE
    ground = VectorPath(square.grown(size.bleed / scale + 1).path, WHITE)
    for kind in dict.fromkeys(selection.pieces):
        front, back = (placed(ground, icon) for icon in counter_sides(rules, kind, art))
        yield f"pieces/{kind.id}", front, back, square, scale
