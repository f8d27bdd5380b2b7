"""A player's tiles as they lie on the grid."""

from __future__ import annotations

from typing import NamedTuple

from kfdsl.core.hexes import ALL_EDGES, AROUND, DIRECTIONS, Cell, Way, opposite, turned
from kfdsl.core.memo import Memo


class Spot(NamedTuple):
    """Where a tile lies, and its edges after turning."""

    cell: Cell
    turn: int
    roads: int
    water: int

    def edges(self, way: Way) -> int:
        return self.roads if way is Way.ROAD else self.water if way is Way.WATER else ALL_EDGES


class Gap(NamedTuple):
    """An empty cell beside the village: its edges that touch a tile, and those that meet road or water."""

    touched: int = 0
    roads: int = 0
    water: int = 0


def _touched_by(direction: int, road: int, water: int) -> Memo[Gap, Gap]:
    back = opposite(direction)
    return Memo(lambda gap: Gap(gap.touched | 1 << back, gap.roads | road << back, gap.water | water << back))


_OPEN = Gap()
_TOUCHED: Memo[tuple[int, int, int], Memo[Gap, Gap]] = Memo(lambda edge: _touched_by(*edge))
# For a new tile's roads and water, and each direction: what becomes of the gap that lies there.
_NARROWED: Memo[tuple[int, int], tuple[tuple[int, Memo[Gap, Gap]], ...]] = Memo(
    lambda edges: tuple(
        (side, _TOUCHED[side, edges[0] >> side & 1, edges[1] >> side & 1]) for side in range(6)
    )
)


class Village:
    """Never changed once made, so that copies of a game share it. The first tile is the home."""

    __slots__ = ("_neighbours", "gaps", "grid", "spots")

    def __init__(self) -> None:
        self.spots: dict[int, Spot] = {}
        self.grid: dict[Cell, int] = {}
        self.gaps: dict[Cell, Gap] = {}
        self._neighbours: dict[tuple[int, Way], tuple[int, ...]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Village) and list(self.spots.items()) == list(other.spots.items())

    @property
    def home(self) -> int:
        return next(iter(self.spots))

    def with_tile(self, tile: int, cell: Cell, turn: int, printed_roads: int, printed_water: int) -> Village:
        roads, water = turned(printed_roads, turn), turned(printed_water, turn)
        grown, grid = Village(), self.grid
        grown.spots, grown.grid, grown.gaps = self.spots.copy(), grid.copy(), self.gaps.copy()
        grown.spots[tile], grown.grid[cell], gaps = Spot(cell, turn, roads, water), tile, grown.gaps
        gaps.pop(cell, None)
        around = AROUND[cell]
        for side, narrowed in _NARROWED[roads, water]:
            if (beside := around[side]) not in grid:
                gaps[beside] = narrowed[gaps.get(beside, _OPEN)]
        return grown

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

    def links(self, way: Way) -> list[tuple[int, int]]:
        return [(tile, other) for tile in self.spots for other in self.neighbours(tile, way) if tile < other]
