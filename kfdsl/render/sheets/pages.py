"""Where things lie on a sheet of paper, in millimetres from its top left corner.

Tiles touch corner to corner, and cards edge to edge, so every cut is a straight line across the whole sheet.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from math import floor, sqrt

from kfdsl.render.drawing.shapes import Point
from kfdsl.render.measures import scale_for
from kfdsl.render.tile.outlines import HEXAGON, Outline

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 9
_BESIDE_THE_FOLD = 3

Line = tuple[Point, Point]


class BackPrinting(Enum):
    DUPLEX = "duplex"  # on the other side of the paper, which is turned over on its long edge
    FOLDED = "folded"  # on the lower half of the same side, which is folded behind the upper half
    NONE = "none"


@dataclass(frozen=True)
class SheetLayout:
    """The paper, and the tiles' `size` from edge to edge. `offset` moves the backs right and down."""

    width: float
    height: float
    size: float
    bleed: float = 0
    backs: BackPrinting = BackPrinting.DUPLEX
    offset: Point = (0, 0)
    saves_ink: bool = False

    @property
    def scale(self) -> float:
        return scale_for(self.size)

    def fronts(self, outline: Outline = HEXAGON) -> list[Point]:
        """The centres of as many fronts as fit, in reading order. Every second row of tiles is shifted."""
        grown = outline.grown(self.bleed / self.scale)
        across, down = grown.width * self.scale, grown.height * self.scale
        if not outline.is_hexagon:
            return self.grid(across, down)
        radius = across / 2
        halves = floor((self.width - 2 * MARGIN) / radius)
        rows = floor(self._room / down)
        rows = rows if halves > 2 else min(rows, 1)
        left, top = (self.width - halves * radius) / 2, MARGIN + (self._room - rows * down) / 2
        return [
            (left + half * radius, top + (row + 0.5) * down)
            for row in range(rows)
            for half in range(1 + row % 2, halves, 2)
        ]

    def grid(self, across: float, down: float) -> list[Point]:
        """The centres of rectangles of this size, in reading order."""
        columns, rows = floor((self.width - 2 * MARGIN) / across), floor(self._room / down)
        left = (self.width - columns * across) / 2
        return [
            (left + (column + 0.5) * across, MARGIN + (row + 0.5) * down)
            for row in range(rows)
            for column in range(columns)
        ]

    @property
    def _room(self) -> float:
        """The height that the fronts may take."""
        bottom = (
            self.height / 2 - _BESIDE_THE_FOLD if self.backs is BackPrinting.FOLDED else self.height - MARGIN
        )
        return bottom - MARGIN

    def behind(self, point: Point) -> Point:
        """Where the back of a front at this point is printed. A folded one stands on its head."""
        (x, y), (right, down) = point, self.offset
        if self.backs is BackPrinting.FOLDED:
            return x + right, self.height - y + down
        return self.width - x + right, y + down

    def cuts(self, centres: Collection[Point], outline: Outline = HEXAGON) -> Iterator[Line]:
        """Each line along an edge of one of these fronts, once, from one side of their room to another."""
        half_width, half_height = outline.width * self.scale / 2, outline.height * self.scale / 2
        end = self.height / 2 if self.backs is BackPrinting.FOLDED else self.height
        for y in sorted({round(y + side * half_height, 4) for _, y in centres for side in (-1, 1)}):
            yield (0, y), (self.width, y)
        for slope in (-1 / sqrt(3), 1 / sqrt(3)) if outline.is_hexagon else (0,):
            starts = {round(x + side * half_width - slope * y, 4) for x, y in centres for side in (-1, 1)}
            for start in sorted(starts):
                yield (start, 0), (start + slope * end, end)
