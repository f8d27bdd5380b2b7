"""The kinds of piece in a game, and heaps of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from kfdsl.support.mypyc_compat import from_fields

MOST_PLAYERS: Final = 12

Counts = tuple[int, ...]
"""How many there are of every kind, by the kind's index."""

Goods = tuple[tuple[int, int], ...]
"""Pairs of kind and count, in order of kind, with no count of zero."""


@dataclass(frozen=True, slots=True)
class Family:
    id: str
    on_tiles: bool
    blind: bool
    colour: str | None = None
    icon: str | None = None
    in_fields: bool = False
    name: str | None = None
    plural: str | None = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return from_fields(self)

    @property
    def on_screen(self) -> bool:
        return not (self.on_tiles or self.in_fields)


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of piece. One that is `blind` starts in the bag, and any other in the supply.

    `returns_blind` says where a spent piece goes.
    """

    index: int
    id: str
    family: Family | None
    count: int
    blind: bool
    returns_blind: bool
    colour: str | None = None
    icon: str | None = None
    name: str | None = None
    plural: str | None = None

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return from_fields(self)

    @property
    def on_tiles(self) -> bool:
        return self.family is not None and self.family.on_tiles

    @property
    def in_fields(self) -> bool:
        return self.family is not None and self.family.in_fields

    @property
    def on_screen(self) -> bool:
        return self.family is None or self.family.on_screen


def mask_of(indexes: Iterable[int]) -> int:
    mask = 0
    for index in indexes:
        mask |= 1 << index
    return mask


@lru_cache(4096)
def kinds_in(mask: int) -> tuple[int, ...]:
    return tuple(kind for kind in range(mask.bit_length()) if mask >> kind & 1)


def goods_in(counts: Sequence[int]) -> Goods:
    return tuple([(kind, count) for kind, count in enumerate(counts) if count])


def tally(pairs: Iterable[tuple[int, int]]) -> Goods:
    """Pairs of kind and count, in any order and with repeats, as Goods."""
    totals: dict[int, int] = {}
    for kind, count in pairs:
        if count:
            totals[kind] = totals.get(kind, 0) + count
    return tuple(sorted(totals.items()))


def size(goods: Goods) -> int:
    return goods[0][1] if len(goods) == 1 else sum([count for _, count in goods])


def plus(counts: Counts, kind: int, change: int) -> Counts:
    changed = list(counts)
    changed[kind] += change
    return tuple(changed)
