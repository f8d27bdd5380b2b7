"""Score lines that use up pieces, as far as they can be judged before the end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kfdsl.engine.scoring.terms import terms_of
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ast.unions import Score
from kfdsl.model.pieces import kinds_in

NO_CAP = 1000


class Part(NamedTuple):
    """So many pieces of a set. With `same`, they are all of one of the kinds."""

    pieces: int
    kinds: tuple[int, ...]
    same: bool
    wild: tuple[int, ...]  # the other kinds that can stand in


class Sets(NamedTuple):
    """A line that uses pieces up, with its numbers worked out. `rate` is the points for one piece."""

    points: int
    rate: float
    parts: tuple[Part, ...]
    kinds: tuple[int, ...]
    wild: tuple[int, ...]
    cap: int
    here: bool
    each_field: bool
    is_even: bool  # every piece is worth as much as any other

    def worth(self, stock: Sequence[float], elsewhere: Sequence[float], more: float, whole: float) -> float:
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
        shares = []
        for pieces, kinds, same, _ in self.parts:
            there = 0.0
            for kind in kinds:
                if elsewhere[kind] < rate:
                    there = max(there, stock[kind]) if same else there + stock[kind]
                    spare += stock[kind]
                    forgone += stock[kind] * elsewhere[kind]
            shares.append((there / pieces, pieces))
        times, needed = float(self.cap), 0
        for share, pieces in sorted(shares):
            wild += share * pieces
            needed += pieces
            times = min(times, wild / needed)
        return (times - whole * (times % 1)) * (self.points - needed * forgone / spare) if spare else 0.0

    def raise_prices(
        self,
        prices: list[float],
        stock: Sequence[float],
        chance: float,
        gathered: Sequence[float],
        bottleneck: float,
    ) -> None:
        """A piece is worth its part of a set only as far as the other parts can keep up with it.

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
                there = max(there, stock[kind]) if same else there + stock[kind]
                more = max(more, gathered[kind])
            held.append(there / pieces)
            reachable.append((there + more) / pieces)
        likelihood = min(1.0, min(reachable))
        rate *= likelihood * likelihood
        highest = 0.0
        for index, (pieces, kinds, same, _) in enumerate(self.parts):
            limit = min([float(self.cap), *reachable[:index], *reachable[index + 1 :]])
            room = max(0.0, min(1.0, (limit - held[index]) / 2 + 0.25))
            price = rate * room * (bottleneck if len(held) > 1 and held[index] == min(held) else 1.0)
            highest = max(highest, price)
            for kind in kinds:
                worth = price / 3 if same and stock[kind] < held[index] * pieces else price
                if prices[kind] < worth:
                    prices[kind] = worth
        for kind in self.wild:
            prices[kind] = max(prices[kind], min(highest, rate))

    def claim(self, free: list[int], prices: Sequence[float]) -> tuple[list[int], list[tuple[int, ...]]]:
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


def read_sets(line: Score, table: Table, scope: Scope) -> Sets | None:
    """None for a line that cannot score."""
    terms = terms_of(line, table, scope)
    if isinstance(terms, int):
        return None
    standing_for = table.powers[scope.seat].when_scoring.standing_for
    parts = []
    for lot, size in sorted(terms.lots, key=lambda pair: len(pair[0].kinds.kinds)):
        stand_ins = kinds_in(standing_for(lot.kinds.mask) & ~lot.kinds.mask)
        parts.append(Part(size, lot.kinds.kinds, lot.manner is Manner.SAME, stand_ins))
    mask = line.footprint.spends
    wild = standing_for(mask) & ~mask
    cap = NO_CAP if terms.cap is None else terms.cap
    rate = terms.points / sum([part.pieces for part in parts])
    is_even = len(parts) == 1 and not parts[0].same and terms.cap is None
    kinds = kinds_in(mask)
    return Sets(
        terms.points, rate, tuple(parts), kinds, kinds_in(wild), cap, terms.here, terms.each_field, is_even
    )


def measure(line: Score, table: Table, scope: Scope) -> int:
    """What a line scores that uses nothing up."""
    points = terms_of(line, table, scope)
    assert isinstance(points, int), "the footprint of this line must declare the pieces that it uses up"
    return points
