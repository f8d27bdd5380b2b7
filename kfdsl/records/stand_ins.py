"""Which of the pieces that a score line used stood in for others, and for what."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from kfdsl.engine.scoring.sheet import ScoreEntry
from kfdsl.engine.scoring.terms import terms_of
from kfdsl.engine.state.powers import StandIns
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.goods import Lot
from kfdsl.model.payments import Want, can_meet, counts_of
from kfdsl.model.pieces import Counts, kinds_in, plus
from kfdsl.support.spelling import listing
from kfdsl.text.phrases import pieces_noun


class _LotNeed(NamedTuple):
    """So many pieces of the `meant` kinds, for one lot of the line."""

    lot: Lot
    meant: int
    pieces: int


class _Substitution(NamedTuple):
    kind: int
    pieces: int
    need: _LotNeed


def stand_ins_used(table: Table, seat: int, entry: ScoreEntry) -> str:
    """What stood in on a score line, such as "2 gold as 2 wood". Empty if nothing did."""
    terms = terms_of(entry.line, table, Scope(seat, entry.tile))
    if isinstance(terms, int) or not entry.spent:
        return ""
    sets = -(-entry.points // terms.points)  # the set that reaches a tile's limit scores only in part
    spent = counts_of(entry.spent, len(table.bag))
    powers = table.powers[seat]
    stand_ins = powers.when_scoring_here if terms.here else powers.when_scoring
    options = [[_LotNeed(lot, meant, size * sets) for meant in lot.masks] for lot, size in terms.lots]
    ways = [
        list(_substitutions(list(needs), spent, stand_ins))
        for needs in product(*options)
        if _can_serve(spent, list(needs), stand_ins)
    ]
    plainest = min(ways, key=lambda way: sum(each.pieces for each in way))
    return listing([_english(table, each) for each in plainest]) if plainest else ""


def _can_serve(stock: Counts, needs: list[_LotNeed], stand_ins: StandIns) -> bool:
    return can_meet(tuple(Want(need.pieces, stand_ins.widen(need.meant)) for need in needs), stock)


def _substitutions(needs: list[_LotNeed], stock: Counts, stand_ins: StandIns) -> Iterator[_Substitution]:
    """Pieces count as themselves wherever the rest can then still be served, the narrowest needs first."""
    needs = sorted(needs, key=lambda need: need.meant.bit_count())
    own = [(at, kind) for at, need in enumerate(needs) for kind in kinds_in(need.meant)]
    others = [
        (at, kind)
        for at, need in enumerate(needs)
        for kind in kinds_in(stand_ins.standing_for(need.meant) & ~need.meant)
    ]
    for at, kind in own + others:
        need = needs[at]
        for pieces in range(min(need.pieces, stock[kind]), 0, -1):
            rest = [*needs[:at], need._replace(pieces=need.pieces - pieces), *needs[at + 1 :]]
            if _can_serve(plus(stock, kind, -pieces), rest, stand_ins):
                needs, stock = rest, plus(stock, kind, -pieces)
                if (at, kind) in others:
                    yield _Substitution(kind, pieces, need)
                break


def _english(table: Table, substitution: _Substitution) -> str:
    kind, pieces, need = substitution
    english, (meant, *alternatives) = table.rules.pieces.english, kinds_in(need.meant)
    noun = pieces_noun(need.lot.kinds)
    of_the_family = f"{pieces} {noun.one if pieces == 1 else noun.many}"
    return f"{english(((kind, pieces),))} as {of_the_family if alternatives else english(((meant, pieces),))}"
