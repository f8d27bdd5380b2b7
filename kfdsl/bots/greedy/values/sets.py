"""Score lines that use up pieces, as far as they can be judged before the end."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from kfdsl.engine.scoring.terms import terms_of
from kfdsl.engine.state.powers import StandIns
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ast.unions import Score
from kfdsl.model.pieces import kinds_in

_NO_CAP: Final = 1000
_SAME: Final = Manner.SAME  # a member of an enum is slow to look up


SetPart = tuple[int, tuple[int, ...], bool, tuple[int, ...]]
"""Some pieces of a set: how many, their kinds, whether all must be the same, and their stand-ins."""


class Sets:
    """A line that uses pieces up, with its numbers worked out. A lot is a size, a mask and `same`."""

    def __init__(
        self,
        terms: tuple[int, int | None, bool, bool],
        lots: tuple[tuple[int, int, bool], ...],
        stand_ins: StandIns,
        availability: tuple[float, ...],
    ) -> None:
        points, cap, here, each_field = terms
        self.points, self.cap, self.here, self.each_field = points, cap or _NO_CAP, here, each_field
        self.parts: list[SetPart] = []
        spent = 0
        for size, mask, same in sorted(lots, key=lambda lot: lot[1].bit_count()):
            self.parts.append((size, kinds_in(mask), same, kinds_in(stand_ins.standing_for(mask) & ~mask)))
            spent |= mask
        self.kinds, self.wild = kinds_in(spent), kinds_in(stand_ins.standing_for(spent) & ~spent)
        self.rate = points / sum([size for size, _, _ in lots])  # the points for one piece
        self.is_even = len(lots) == 1 and not lots[0][2] and cap is None  # all pieces are worth the same
        # The availability of the part that is hardest to come by.
        self.ease = min([max([availability[kind] for kind in part[1]]) for part in self.parts])

    def worth(self, stock: list[float], elsewhere: list[float], more: float, whole: float) -> float:
        """The points that the line adds to what the pieces score `elsewhere`.

        `more` pieces will be gathered for it. `whole` is how sure it is that an unfinished set stays so.
        """
        rate, wild = self.rate, more
        forgone = more * min(rate, elsewhere[self.kinds[0]])
        for kind in self.wild:
            if elsewhere[kind] < rate:
                wild += stock[kind]
                forgone += stock[kind] * elsewhere[kind]
        spare = wild
        shares: list[tuple[float, int]] = []
        for pieces, kinds, same, _ in self.parts:
            there = 0.0
            for kind in kinds:
                if elsewhere[kind] < rate:
                    there = max(there, stock[kind]) if same else there + stock[kind]
                    spare += stock[kind]
                    forgone += stock[kind] * elsewhere[kind]
            shares.append((there / pieces, pieces))
        times, needed = float(self.cap), 0
        shares.sort()
        for share, pieces in shares:
            wild += share * pieces
            needed += pieces
            if wild < times * needed:
                times = wild / needed
        return (times - whole * (times % 1)) * (self.points - needed * forgone / spare) if spare else 0.0

    def raise_prices(
        self,
        prices: list[float],
        stock: Sequence[int],
        chance: float,
        gathered: list[float],
        bottleneck: float,
    ) -> None:
        """Raises each piece's price to its part of a set, as far as the other parts can keep up with it.

        `gathered` says how many more pieces of each kind are to be had.
        """
        rate = self.rate * chance
        if self.is_even:
            for kind in self.kinds + self.wild:
                if prices[kind] < rate:
                    prices[kind] = rate
            return
        held, reachable = [], []  # by part, in sets
        for pieces, kinds, same, _ in self.parts:
            there = more = 0.0
            for kind in kinds:
                there = max(there, float(stock[kind])) if same else there + stock[kind]
                if gathered[kind] > more:
                    more = gathered[kind]
            held.append(there / pieces)
            reachable.append((there + more) / pieces)
        scarcest, least_held, highest = sorted([*reachable, float(self.cap)]), min(held), 0.0
        if (likelihood := min(reachable)) < 1:
            rate *= likelihood * likelihood
        for index, (pieces, kinds, same, _) in enumerate(self.parts):
            limit = scarcest[1] if reachable[index] == scarcest[0] else scarcest[0]  # that of the other parts
            room = (limit - held[index]) / 2 + 0.25
            if room <= 0:
                continue
            price = rate * room if room < 1 else rate
            if held[index] == least_held and len(held) > 1:
                price *= bottleneck
            highest = max(highest, price)
            for kind in kinds:
                worth = price / 3 if same and stock[kind] < held[index] * pieces else price
                if prices[kind] < worth:
                    prices[kind] = worth
        for kind in self.wild:
            prices[kind] = max(prices[kind], min(highest, rate))

    def claim(self, free: list[int], prices: list[float]) -> tuple[list[int], list[tuple[int, ...]]]:
        """The cheapest free pieces for one set, and the kinds that would do for each piece that it lacks."""
        taken: list[int] = []
        lacking: list[tuple[int, ...]] = []
        for pieces, kinds, same, wild in self.parts:
            if same:
                kinds = (max(kinds, key=free.__getitem__),)
            for kind in (*sorted(kinds, key=prices.__getitem__), *wild):
                count = min(pieces, free[kind] - taken.count(kind))
                taken += [kind] * count
                pieces -= count
            lacking += [kinds] * pieces
        return taken, lacking


def read_sets(line: Score, table: Table, scope: Scope, availability: tuple[float, ...]) -> Sets | None:
    """The line with its numbers worked out, or None if it cannot score."""
    terms = terms_of(line, table, scope)
    if isinstance(terms, int):
        return None
    lots = tuple([(size, lot.kinds.mask, lot.manner is _SAME) for lot, size in terms.lots])
    stand_ins = table.powers[scope.seat].when_scoring
    return _known_sets((terms.points, terms.cap, terms.here, terms.each_field), lots, stand_ins, availability)


_known_sets: Final = lru_cache(1024)(Sets)


def measure(line: Score, table: Table, scope: Scope) -> int:
    """What a line scores that uses nothing up."""
    points = terms_of(line, table, scope)
    assert isinstance(points, int), "the footprint of this line must declare the pieces that it uses up"
    return points
