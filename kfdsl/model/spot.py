"""One tile's position in a village."""

from kfdsl.model.hexes import ALL_EDGES, Cell, Way
from kfdsl.support.mypyc_compat import Value


class Spot(Value):
    """Where a tile lies, and its edges after turning. The fields of two boats do not join."""

    __slots__ = ("cell", "is_boat", "roads", "turn", "water")

    def __init__(self, cell: Cell, turn: int, roads: int, water: int, is_boat: bool) -> None:
        self.cell = cell
        self.turn = turn
        self.roads = roads
        self.water = water
        self.is_boat = is_boat

    def key(self) -> tuple[object, ...]:
        return self.cell, self.turn, self.roads, self.water

    def edges(self, way: Way) -> int:
        return (self.roads, self.water, ALL_EDGES)[way]
