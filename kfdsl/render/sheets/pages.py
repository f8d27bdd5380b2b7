"""Where tiles lie on a sheet of paper, in millimetres from its top left corner.

Tiles touch corner to corner, so every cut is a straight line across the whole sheet.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import floor, sqrt

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.render.drawing.shapes import Point

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 9
SMALLEST_SIZE, USUAL_SIZE, LARGEST_SIZE = 25, 55, 160
COUNTER_SIZE = 15


@dataclass(frozen=True, slots=True)
class Cutout:
    """One hexagon to cut out. Its back is its other face, its upgraded side or its deck's emblem."""

    front: Tile
    other_face: Tile | None = None


def cutouts_of(rules: Ruleset, wanted: Collection[int]) -> list[Cutout]:
    """The cutouts that show the tiles with these indexes, deck by deck.

    Two faces share a cutout, unless one of them needs the back for its upgraded side.
    """
    cutouts = []
    for tile in sorted(rules.tiles, key=lambda tile: tile.deck):
        other = None if tile.other_face is None else rules.tiles[tile.other_face]
        if other is None or tile.back or other.back:
            if tile.index in wanted:
                cutouts.append(Cutout(tile))
        elif tile.index < other.index and (tile.index in wanted or other.index in wanted):
            cutouts.append(Cutout(tile, other))
    return cutouts


@dataclass(frozen=True)
class SheetLayout:
    """`size` is from one edge of a tile to the opposite edge."""

    width: float
    height: float
    size: float

    @property
    def radius(self) -> float:
        return self.size / sqrt(3)

    def fronts(self) -> list[Point]:
        """The centres of the tiles, in reading order. Every second row is shifted by half a tile."""
        halves = floor((self.width - 2 * MARGIN) / self.radius)
        rows = floor((self.height - 2 * MARGIN) / self.size) if halves > 2 else 1
        left, top = (self.width - halves * self.radius) / 2, (self.height - rows * self.size) / 2
        return [
            (left + half * self.radius, top + (row + 0.5) * self.size)
            for row in range(rows)
            for half in range(1 + row % 2, halves, 2)
        ]

    def counters(self) -> list[Point]:
        """The centres of the square counters that stand for pieces, in reading order."""
        columns, rows = (floor((side - 2 * MARGIN) / COUNTER_SIZE) for side in (self.width, self.height))
        left = (self.width - columns * COUNTER_SIZE) / 2
        return [
            (left + (column + 0.5) * COUNTER_SIZE, MARGIN + (row + 0.5) * COUNTER_SIZE)
            for row in range(rows)
            for column in range(columns)
        ]

    def behind(self, point: Point) -> Point:
        """The same spot of the paper, after it is turned over on its long edge."""
        return self.width - point[0], point[1]

    def cuts(self, centres: Collection[Point]) -> Iterator[tuple[Point, Point]]:
        """Each line along an edge of one of these tiles, once, from one side of the paper to another."""
        for y in sorted({round(y + side * self.size / 2, 4) for _, y in centres for side in (-1, 1)}):
            yield (0, y), (self.width, y)
        for slope in (-1 / sqrt(3), 1 / sqrt(3)):
            starts = {round(x + side * self.radius - slope * y, 4) for x, y in centres for side in (-1, 1)}
            for start in sorted(starts):
                yield (start, 0), (start + slope * self.height, self.height)
