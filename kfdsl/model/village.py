"""A player's tiles as they lie on the grid."""

from __future__ import annotations

from kfdsl.model.fitting import OPEN_GAP, Gap, Shape
from kfdsl.model.hexes import ALL_EDGES, AROUND, DIRECTIONS, Cell, Way, opposite
from kfdsl.model.loops import longest_loop
from kfdsl.support.mypyc_compat import Value


class Spot(Value):
    """Where a tile lies, and its edges after turning."""

    __slots__ = ("cell", "roads", "turn", "water")

    def __init__(self, cell: Cell, turn: int, roads: int, water: int) -> None:
        self.cell = cell
        self.turn = turn
        self.roads = roads
        self.water = water

    def key(self) -> tuple[object, ...]:
        return self.cell, self.turn, self.roads, self.water

    def edges(self, way: Way) -> int:
        return (self.roads, self.water, ALL_EDGES)[way]


class Village(Value):
    """Never changed once made, so that copies of a game share it. The first tile is the home."""

    __slots__ = ("_loops", "_neighbours", "gaps", "grid", "spots")

    def __init__(self, spots: dict[int, Spot], grid: dict[Cell, int], gaps: dict[Cell, Gap]) -> None:
        self.spots, self.grid, self.gaps = spots, grid, gaps
        self._loops: dict[Way, int] = {}
        self._neighbours: dict[tuple[int, Way], tuple[int, ...]] = {}

    def key(self) -> tuple[object, ...]:
        return tuple(self.spots.items())

    @property
    def home(self) -> int:
        return next(iter(self.spots))

    def with_tile(self, tile: int, cell: Cell, turn: int, shape: Shape) -> Village:
        spots, grid, gaps = self.spots.copy(), self.grid.copy(), self.gaps.copy()
        roads, water = shape.looks[turn]
        spots[tile], grid[cell] = Spot(cell, turn, roads, water), tile
        gaps.pop(cell, None)
        for beside, mark in zip(AROUND[cell], shape.marks[turn]):  # noqa: B905  # a keyword doubles its cost
            if beside not in grid:
                gaps[beside] = gaps.get(beside, OPEN_GAP) | mark
        return Village(spots, grid, gaps)

    def neighbours(self, tile: int, way: Way) -> tuple[int, ...]:
        """The tiles one step away, over an edge that both tiles show."""
        known = self._neighbours.get((tile, way))
        if known is not None:
            return known
        spot = self.spots[tile]
        around, found = AROUND[spot.cell], []
        for direction in DIRECTIONS[spot.edges(way)]:
            other = self.grid.get(around[direction])
            if other is not None and self.spots[other].edges(way) >> opposite(direction) & 1:
                found.append(other)
        known = self._neighbours[tile, way] = tuple(found)
        return known

    def linked(self, tile: int, way: Way) -> set[int]:
        """The other tiles that an unbroken way joins to this one."""
        reached, edge = {tile}, [tile]
        while edge:
            for other in self.neighbours(edge.pop(), way):
                if other not in reached:
                    reached.add(other)
                    edge.append(other)
        return reached - {tile}

    def longest_loop(self, way: Way) -> int:
        if way not in self._loops:
            links = [
                (tile, other) for tile in self.spots for other in self.neighbours(tile, way) if tile < other
            ]
            self._loops[way] = longest_loop(links)
        return self._loops[way]
