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

_NO_CAP = 1000
_SHORTEST = 1.4  # the factor on the pieces that a set is waiting for


class Part(NamedTuple):
    """So many pieces of a set. With `same`, they are all of one of the kinds."""

    pieces: int
    kinds: tuple[int, ...]
    same: bool


class Sets(NamedTuple):
    """A `per` line with its numbers worked out. `rate` is the points for one piece."""

    points: int
    rate: float
    parts: tuple[Part, ...]
    kinds: tuple[int, ...]
    wild: tuple[int, ...]
    cap: int
    here: bool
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
        for pieces, kinds, same in self.parts:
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

    def raise_prices(self, prices: list[float], stock: Sequence[float], chance: float) -> None:
        """Of a set of several parts, the part that is shortest is worth most."""
        rate = self.rate * chance
        if self.is_even:
            for kind in self.kinds + self.wild:
                if prices[kind] < rate:
                    prices[kind] = rate
            return
        shares, favourite = [], 0.0
        for pieces, kinds, same in self.parts:
            there = 0.0
            for kind in kinds:
                there += stock[kind]
                if same and stock[kind] > favourite:
                    favourite = stock[kind]
            shares.append(there / pieces)
        fewest, most = min(shares), max(shares)
        if fewest >= self.cap:
            return
        for index, (_, kinds, same) in enumerate(self.parts):
            price = (
                rate if fewest == most else rate * (_SHORTEST if shares[index] == fewest else 1 / _SHORTEST)
            )
            for kind in kinds:
                worth = price / 3 if same and stock[kind] < favourite else price
                if prices[kind] < worth:
                    prices[kind] = worth
        for kind in self.wild:
            if prices[kind] < rate:
                prices[kind] = rate

    def may_raise(self, prices: Sequence[float], chance: float) -> bool:
        return self.rate * chance * _SHORTEST > min([prices[kind] for kind in self.kinds])


def read_sets(line: Score, table: Table, scope: Scope) -> Sets | None:
    """None for a line that cannot score."""
    terms = terms_of(line, table, scope)
    if isinstance(terms, int):
        return None
    parts = tuple([Part(size, lot.kinds.kinds, lot.manner is Manner.SAME) for lot, size in terms.lots])
    mask = line.footprint.spends
    wild = table.powers[scope.seat].when_scoring.standing_for(mask) & ~mask
    cap = _NO_CAP if terms.cap is None else terms.cap
    rate = terms.points / sum([part.pieces for part in parts])
    is_even = len(parts) == 1 and not parts[0].same and terms.cap is None
    return Sets(terms.points, rate, parts, kinds_in(mask), kinds_in(wild), cap, terms.here, is_even)


def measure(line: Score, table: Table, scope: Scope) -> int:
    """What a line scores that uses nothing up."""
    points = terms_of(line, table, scope)
    assert isinstance(points, int), "the footprint of this line must declare the pieces that it uses up"
    return points
