"""Hex geometry. Directions run 0 to 5 clockwise from the top, and a set of edges is a six-bit mask."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Final

from kfdsl.support.memo import Memo

Cell = tuple[int, ...]
"""Two numbers, across and down. As a pair, the compiled build would make it anew for every look-up."""

STEPS: tuple[Cell, ...] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
ALL_EDGES: Final = 0b111111
DIRECTIONS: Final = [tuple(side for side in range(6) if edges >> side & 1) for edges in range(ALL_EDGES + 1)]


class Way(IntEnum):
    """What joins two tiles, in the order of the words of the rule transport.over."""

    ROAD = 0
    WATER = 1
    ANY = 2


def edge_mask(edges: Iterable[int]) -> int:
    """The bit mask of edges that are numbered 1 to 6, as designers write them."""
    return sum(1 << (edge - 1) for edge in set(edges))


def edge_numbers(mask: int) -> list[int]:
    return [edge for edge in range(1, 7) if mask >> (edge - 1) & 1]


def opposite(direction: int) -> int:
    return (direction + 3) % 6


def turned(edges: int, turn: int) -> int:
    return (edges << turn | edges >> (6 - turn)) & ALL_EDGES


AROUND: Final[Memo[Cell, tuple[Cell, ...]]] = Memo(
    lambda cell: tuple((cell[0] + q, cell[1] + r) for q, r in STEPS)
)
"""The six neighbours of a cell, by direction."""
