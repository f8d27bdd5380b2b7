"""Which ways round a tile fits an empty cell beside a village."""

from typing import Final

from kfdsl.model.hexes import opposite, turned
from kfdsl.support.memo import Memo

Gap = int
"""What lies across each edge of an empty cell, in two bits for each direction: nothing, or one of these."""

_FIELD: Final = 1
_ROAD: Final = 2
_WATER: Final = 3
OPEN_GAP: Final = 0


def _shown(roads: int, water: int, direction: int) -> int:
    return _ROAD if roads >> direction & 1 else _WATER if water >> direction & 1 else _FIELD


class Shape:
    """A tile's roads and water. `looks` has both, as masks, for each turn."""

    __slots__ = ("looks", "marks", "turns")

    def __init__(self, edges: tuple[int, int]) -> None:
        self.looks = looks = [(turned(edges[0], turn), turned(edges[1], turn)) for turn in range(6)]
        # By turn and direction: what the tile adds to the gap that lies there.
        self.marks = [
            [_shown(roads, water, side) << 2 * opposite(side) for side in range(6)] for roads, water in looks
        ]
        # By gap: a mask of the turns at which its edges agree with the gap's. Look-alikes come once.
        lows, highs = self._agreeing((0, 1, 2)), self._agreeing((3, 4, 5))
        self.turns = bytes([low & high for high in highs for low in lows])

    def _agreeing(self, directions: tuple[int, ...]) -> list[int]:
        """For each pattern of these edges of a gap, a mask of the turns that agree with it."""
        looks = self.looks
        distinct = sum([1 << turn for turn in range(6) if looks[turn] not in looks[:turn]])
        masks = [distinct]
        for direction in directions:
            turns = [distinct, 0, 0, 0]
            for turn, (roads, water) in enumerate(looks):
                turns[_shown(roads, water, direction)] |= 1 << turn
            masks = [mask & agreeing for agreeing in turns for mask in masks]
        return masks


def _edges(gap: Gap) -> tuple[int, int, int]:
    masks = [0, 0, 0, 0]
    for direction in range(6):
        masks[gap >> 2 * direction & 3] |= 1 << direction
    return masks[_FIELD] | masks[_ROAD] | masks[_WATER], masks[_ROAD], masks[_WATER]


SHAPES: Final = Memo(Shape)
EDGES_OF: Final = Memo(_edges)
"""By a gap: its edges that meet a tile, those that meet a road, and those that meet water."""
