"""A player's tiles as they lie on the grid."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from kfdsl.model.fields import Fields
from kfdsl.model.fitting import OPEN_GAP, SHAPES, Gap, Shape
from kfdsl.model.hexes import AROUND, DIRECTIONS, Cell, Way, opposite
from kfdsl.model.spot import Spot
from kfdsl.model.trails import longest_loop, longest_path
from kfdsl.support.mypyc_compat import Value

_WAYS: Final = len(Way)


class Village(Value):
    """A player's tiles as they lie, the home first. It never changes, so copies of a game share it."""

    __slots__ = ("_earlier_fields", "_fields", "_lengths", "_neighbours", "gaps", "grid", "spots")

    def __init__(self, spots: dict[int, Spot], grid: dict[Cell, int], gaps: dict[Cell, Gap]) -> None:
        self.spots, self.grid, self.gaps = spots, grid, gaps
        self._fields: Fields | None = None
        self._earlier_fields: Fields | None = None  # of a smaller village from which this one grew
        self._lengths: dict[tuple[int | None, Way], int] = {}  # of the path from a tile, or of the loop
        self._neighbours: dict[int, tuple[int, ...]] = {}  # by tile and way, as one number

    def key(self) -> tuple[object, ...]:
        return tuple(self.spots.items())

    @property
    def home(self) -> int:
        return next(iter(self.spots))

    def with_tile(self, tile: int, cell: Cell, turn: int, shape: Shape, is_boat: bool = False) -> Village:
        spots, grid, gaps = self.spots.copy(), self.grid.copy(), self.gaps.copy()
        roads, water = shape.looks[turn]
        spots[tile], grid[cell] = Spot(cell, turn, roads, water, is_boat), tile
        gaps.pop(cell, None)
        around: tuple[Any, ...] = AROUND[cell]  # as Cells, the compiled build would unpack and repack each
        for beside, mark in zip(around, shape.marks[turn]):  # noqa: B905  # a keyword doubles its cost
            if beside not in grid:
                gaps[beside] = gaps.get(beside, OPEN_GAP) | mark
        larger = Village(spots, grid, gaps)
        larger._earlier_fields = self._fields or self._earlier_fields
        return larger

    def without(self, tile: int) -> Village:
        return _village_of({other: spot for other, spot in self.spots.items() if other != tile})

    def with_moved(self, tile: int, cell: Cell, turn: int, shape: Shape) -> Village:
        """The village with one of its tiles in another place. The order of the tiles stays."""
        roads, water = shape.looks[turn]
        return _village_of(self.spots | {tile: Spot(cell, turn, roads, water, self.spots[tile].is_boat)})

    def lines(self, tile: int) -> list[list[int]]:
        """The other tiles on each of the straight lines through this one, as far as the first gap."""
        found: list[list[int]] = [[], [], []]
        for direction in range(6):
            cell = AROUND[self.spots[tile].cell][direction]
            while cell in self.grid:
                found[direction % 3].append(self.grid[cell])
                cell = AROUND[cell][direction]
        return found

    def neighbours(self, tile: int, way: Way) -> tuple[int, ...]:
        """The tiles one step away, over an edge that both tiles show."""
        key = tile * _WAYS + way
        known = self._neighbours.get(key)
        if known is not None:
            return known
        spot = self.spots[tile]
        around, found = AROUND[spot.cell], []
        for direction in DIRECTIONS[spot.edges(way)]:
            other = self.grid.get(around[direction])
            if other is not None and self.spots[other].edges(way) >> opposite(direction) & 1:
                found.append(other)
        known = self._neighbours[key] = tuple(found)
        return known

    def linked(self, tile: int, way: Way) -> set[int]:
        """The other tiles that an unbroken way joins to this one."""
        return set(self.distances(tile, way)) - {tile}

    def distances(self, tile: int, way: Way) -> dict[int, int]:
        """The fewest steps to each tile that can be reached."""
        steps, queue = {tile: 0}, [tile]
        for near in queue:
            for other in self.neighbours(near, way):
                if other not in steps:
                    steps[other] = steps[near] + 1
                    queue.append(other)
        return steps

    def fields(self) -> Fields:
        known = self._fields
        if known is None:
            known = self._fields = Fields(self.spots, self.grid, self._earlier_fields)
        return known

    def longest_loop(self, way: Way) -> int:
        if (None, way) not in self._lengths:
            self._lengths[None, way] = longest_loop(self._links(self.spots, way))
        return self._lengths[None, way]

    def longest_path(self, tile: int, way: Way) -> int:
        """The most different tiles on a walk from this one, itself included, that crosses no edge twice."""
        if (tile, way) not in self._lengths:
            self._lengths[tile, way] = longest_path(self._links([tile, *self.linked(tile, way)], way), tile)
        return self._lengths[tile, way]

    def _links(self, tiles: Iterable[int], way: Way) -> list[tuple[int, int]]:
        return [(tile, other) for tile in tiles for other in self.neighbours(tile, way) if tile < other]


def _village_of(spots: dict[int, Spot]) -> Village:
    grid = {spot.cell: tile for tile, spot in spots.items()}
    gaps: dict[Cell, Gap] = {}
    for spot in spots.values():
        for beside, mark in zip(AROUND[spot.cell], SHAPES[spot.roads, spot.water].marks[0], strict=True):
            if beside not in grid:
                gaps[beside] = gaps.get(beside, OPEN_GAP) | mark
    return Village(spots, grid, gaps)
