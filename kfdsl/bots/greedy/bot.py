"""The bot that takes what looks best now."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Final, cast

from kfdsl.bots.greedy.choices import answer, best_action, listed_among
from kfdsl.bots.greedy.placing import place
from kfdsl.bots.greedy.trials import try_effect
from kfdsl.bots.greedy.turns import Picker, Referee, TurnOptions, best_rated
from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.greedy.values.inventory import Stockpile
from kfdsl.bots.greedy.values.list_prices import list_prices_of
from kfdsl.bots.greedy.values.valuation import SeatValuation
from kfdsl.bots.greedy.weights import Weights, learned_weights
from kfdsl.engine.game import View
from kfdsl.engine.moves.types import PASS, Move, Place
from kfdsl.engine.phases.building import Placing
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Decision, Table
from kfdsl.engine.state.workers import has_workers
from kfdsl.engine.turns.turn import Turn
from kfdsl.engine.visibility import Backs
from kfdsl.language.ast.abilities import Timing
from kfdsl.support.diagnostics import IllegalMove

_TRIER: Final = partial(try_effect, answer)


class Greedy:
    """A bot whose move follows from the view and its promises alone. What it keeps only saves time."""

    def __init__(self, weights: Weights | None = None, pick: Picker = best_rated) -> None:
        self._weights, self._pick = weights or learned_weights(), pick
        self._holdings: dict[int, Holdings] = {}  # this and the next are by seat
        self._valuations: dict[int, SeatValuation] = {}
        self._promises: list[tuple[int, int, int]] = []
        self._forbidden: frozenset[int] = frozenset()

    def promise(self, seat: int, tile: int, season: int) -> None:
        """Says that the seat will be given the tile at the end of that season, so that it plans for it."""
        self._promises.append((seat, tile, season))

    def forbid(self, tiles: frozenset[int]) -> None:
        """Keeps it off these tiles, in the place of any that were forbidden before."""
        self._forbidden = tiles
        self._holdings.clear()

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        decision = view.table.agenda[-1]
        assert isinstance(decision, Decision)
        if len(moves) > 1 and isinstance(decision, Turn):
            return self.take_turn(view.table, decision, view.backs, partial(listed_among, moves))
        return self.answer(view.table, decision, moves)

    def take_turn(self, table: Table, turn: Turn, backs: Mapping[int, Backs], referee: Referee) -> Move:
        seat = turn.seat
        if not can_act(table, seat):
            return PASS
        valuation = self.valuation(table, seat)
        if table.powers[seat].actions or table.players[seat].cards:
            action = best_action(valuation, Timing.TURN, turn.taken)
            if action and (move := referee(action)):
                return move
        if not has_workers(table, seat):
            return PASS
        return TurnOptions(valuation, backs, referee, turn.passes).best(self._pick)

    def answer(self, table: Table, decision: Decision, moves: Sequence[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        if isinstance(decision, Placing):
            return place(self._holdings_at(table, decision.seat), table, cast("Sequence[Place]", moves))
        return answer(self.valuation(table, decision.seat), decision, moves)

    def valuation(self, table: Table, seat: int) -> SeatValuation:
        """The seat's prices at this table. They hold until the next call for that seat."""
        holdings, kept = self._holdings_at(table, seat), self._valuations.get(seat)
        if kept is None:
            kept = SeatValuation(holdings, Stockpile(holdings, table), table, _TRIER, 0)
        else:
            kept = kept.at(holdings, table)
        self._valuations[seat] = kept
        return kept

    def _holdings_at(self, table: Table, seat: int) -> Holdings:
        promised: tuple[int, ...] = ()
        for heir, tile, season in self._promises:
            if heir == seat and table.season <= season and table.owners[tile] == NOBODY:
                promised += (tile,)
        kept = self._holdings.get(seat)
        if kept is None or kept.traits.rules is not table.rules or kept.traits.players != len(table.players):
            pack, kept = list_prices_of(table.rules, len(table.players), self._weights), None
        elif kept.promised == promised and kept.suits(table):
            return kept
        else:
            pack = kept.pack
        kept = self._holdings[seat] = Holdings(pack, table, seat, promised, self._forbidden, kept)
        return kept


def can_act(table: Table, seat: int) -> bool:
    """Whether a turn can be anything but a pass."""
    return has_workers(table, seat) or bool(table.powers[seat].actions or table.players[seat].cards)


def checked(table: Table, turn: Turn, move: Move) -> Move | None:
    """The move if it is legal, which is all that the list of legal moves would tell."""
    try:
        return turn.check(table, move)
    except IllegalMove:
        return None
