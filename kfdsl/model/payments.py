"""Which pieces can meet a list of wants, such as a price where some kinds stand in for others.

The sets of pieces that can each be given to a different want form a matroid. So one number, the size of the
largest such set, answers every question here, and no list of all the ways to pay is needed to offer the
next piece.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kfdsl.model.max_flow import share_out
from kfdsl.model.pieces import Counts, Goods, goods_in, plus


class Want(NamedTuple):
    pieces: int
    kinds: int  # a bit mask


Wants = tuple[Want, ...]


class Heap(NamedTuple):
    """The pieces of one kind in one place."""

    place: int
    kind: int
    pieces: int


def wanted(wants: Wants) -> int:
    return sum([want.pieces for want in wants])


def counts_of(heaps: Sequence[Heap], kinds: int) -> Counts:
    counts = [0] * kinds
    for heap in heaps:
        counts[heap.kind] += heap.pieces
    return tuple(counts)


@lru_cache(maxsize=1024)
def matched(wants: Wants, have: Counts) -> int:
    """The most pieces that can be given to the wants: a maximum flow."""
    shares, _ = share_out(have, [(kinds, pieces) for pieces, kinds in wants], True)
    return sum([sum(share.values()) for share in shares])


def can_meet(wants: Wants, have: Counts) -> bool:
    return matched(wants, have) == wanted(wants)


class Bill(NamedTuple):
    """A cost to pay from a stock, with `waived` pieces of the `waivable` kinds let off."""

    readings: tuple[Wants, ...]
    stock: Counts
    waived: int = 0
    waivable: int = 0

    def payable(self) -> Iterator[tuple[Wants, int]]:
        """The readings that can be met, each with its vouchers: an extra kind that fills what is waived."""
        voucher = len(self.stock)
        for reading in self.readings:
            wants = tuple(
                Want(pieces, kinds | bool(kinds & self.waivable) << voucher) for pieces, kinds in reading
            )
            vouchers = matched(wants, (0,) * voucher + (self.waived,))
            if can_meet(wants, (*self.stock, vouchers)):
                yield wants, vouchers

    def missing(self, paid: Goods) -> int | None:
        """How many more pieces would settle it, or None if no payment has these pieces in it."""
        counts = [0] * len(self.stock)
        for kind, count in paid:
            counts[kind] += count
        if any(count > there for count, there in zip(counts, self.stock, strict=True)):
            return None
        given = [(wants, (*counts, vouchers)) for wants, vouchers in self.payable()]
        return min(
            [wanted(wants) - sum(so_far) for wants, so_far in given if matched(wants, so_far) == sum(so_far)],
            default=None,
        )


@lru_cache(maxsize=1024)
def ways_to_pay(bill: Bill, most: int) -> tuple[Goods, ...]:
    """The different payments that settle it. It stops as soon as it has found more than `most`."""
    voucher = len(bill.stock)

    def extend(wants: Wants, stock: Counts, paid: Counts, kind: int) -> Iterator[Goods]:
        while kind < voucher and not stock[kind]:
            kind += 1
        if kind == voucher:
            yield goods_in(paid[:voucher])
            return
        for count in range(min(stock[kind], wanted(wants) - sum(paid)), -1, -1):
            trial = plus(paid, kind, count)
            if matched(wants, trial) == sum(trial) and can_meet(wants, trial[: kind + 1] + stock[kind + 1 :]):
                yield from extend(wants, stock, trial, kind + 1)

    ways: dict[Goods, None] = {}
    for wants, vouchers in bill.payable():
        for way in extend(wants, (*bill.stock, vouchers), (0,) * voucher + (vouchers,), 0):
            ways[way] = None
            if len(ways) > most:
                return tuple(ways)
    return tuple(ways)


class Selection(NamedTuple):
    """Pieces being picked from heaps until one of the readings is met as far as it can be.

    There are several readings where a want is for one kind of the player's choice.
    """

    readings: tuple[Wants, ...]
    heaps: tuple[Heap, ...]
    kinds: int
    picked: Counts  # by heap

    def picked_heaps(self) -> list[Heap]:
        return [
            Heap(heap.place, heap.kind, count)
            for heap, count in zip(self.heaps, self.picked, strict=True)
            if count
        ]

    def picking(self, picked: Counts) -> Selection:
        return Selection(self.readings, self.heaps, self.kinds, picked)

    def ranges(self) -> list[tuple[int, int]] | None:
        """The fewest and the most pieces that can still come from each heap, or None after a wrong pick."""
        if len(self.readings) == 1 == len(self.readings[0]):
            return self._ranges_for(*self.readings[0][0])
        stock, picked = counts_of(self.heaps, self.kinds), counts_of(self.picked_heaps(), self.kinds)
        so_far = sum(picked)
        possible = [wants for wants in self.readings if matched(wants, picked) == so_far]
        if not possible:
            return None
        ranges = []
        for heap, count in zip(self.heaps, self.picked, strict=True):
            without, along = (
                plus(stock, heap.kind, count - heap.pieces),
                plus(picked, heap.kind, heap.pieces - count),
            )
            fewest = min([matched(wants, stock) - matched(wants, without) for wants in possible])
            ranges.append((fewest, max([matched(wants, along) for wants in possible]) - so_far))
        return ranges

    def _ranges_for(self, pieces: int, kinds: int) -> list[tuple[int, int]] | None:
        """The `ranges` where there is just one want, which needs no matching."""
        left = []
        for (_, kind, there), picked in zip(self.heaps, self.picked, strict=True):
            left.append((there if kinds >> kind & 1 else 0) - picked)
            pieces -= picked
        if pieces < 0 or (left and min(left) < 0):
            return None
        spare = max(0, sum(left) - pieces)
        return [
            (there - spare if there > spare else 0, there if there < pieces else pieces) for there in left
        ]
