"""One tile's position in a village."""

from kfdsl.model.hexes import ALL_EDGES, Cell, Way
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
