"""Valuing an effect or a move by making it on a copy of the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.greedy.values.inventory import Stockpile
from kfdsl.bots.greedy.values.standing import lead_over_rivals
from kfdsl.bots.greedy.values.valuation import SeatValuation
from kfdsl.engine.moves.types import Move
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import FINISH, Decision, Perform, Table
from kfdsl.language.ast.unions import Effect

_DEEPEST: Final = 3  # trials inside trials: an effect may ask for a decision that tries that effect again

Answerer = Callable[[SeatValuation, Decision, Sequence[Move]], Move]


def try_effect(answer: Answerer, valuation: SeatValuation, effect: Effect, scope: Scope) -> float:
    """By how much the effect changes the player's lead, if its decisions are answered greedily."""
    if valuation.depth >= _DEEPEST:
        return 0.0
    trial = _copy_of(valuation)
    before = lead_over_rivals(_inside(valuation, trial, valuation.seat))
    trial.agenda += (FINISH, Perform(effect, scope))
    while moves := advance(trial):
        decision = trial.agenda[-1]
        assert isinstance(decision, Decision)
        move = answer(_inside(valuation, trial, decision.seat), decision, moves)
        trial.agenda.pop()
        decision.apply(trial, move)
    return lead_over_rivals(_inside(valuation, trial, valuation.seat)) - before


def by_trial(valuation: SeatValuation, decision: Decision, moves: Sequence[Move]) -> Move:
    """The move after which the player leads by most."""

    def lead(move: Move) -> float:
        trial = _copy_of(valuation)
        decision.apply(trial, move)
        advance(trial)
        return lead_over_rivals(_inside(valuation, trial, valuation.seat))

    return max(moves, key=lead) if len(moves) > 1 else moves[0]


def _copy_of(valuation: SeatValuation) -> Table:
    """A copy with nothing else to do, and with a full bag, as a view's is empty."""
    trial = valuation.table.copy()
    trial.agenda.clear()
    trial.bag = [kind.count if kind.blind else 0 for kind in trial.rules.pieces.kinds]
    return trial


def _inside(outer: SeatValuation, trial: Table, seat: int) -> SeatValuation:
    holdings = outer.holdings
    if seat != outer.seat or not holdings.suits(trial):
        told = (holdings.promised, holdings.forbidden) if seat == outer.seat else ((), frozenset[int]())
        holdings = Holdings(holdings.pack, trial, seat, told[0], told[1], holdings)
    return SeatValuation(holdings, Stockpile(holdings, trial), trial, outer.trier, outer.depth + 1)
