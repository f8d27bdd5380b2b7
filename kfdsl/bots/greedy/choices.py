"""Answers to every decision but the turn itself. Each picks one of the legal moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kfdsl.bots.greedy.valuation import Valuation
from kfdsl.engine.effects.exchanges import PickingVictim
from kfdsl.engine.effects.picking import Picking
from kfdsl.engine.effects.rounds import Rounds
from kfdsl.engine.effects.run import PickingOption
from kfdsl.engine.effects.transport import Transporting
from kfdsl.engine.effects.upgrade import Upgrading
from kfdsl.engine.moves.types import (
    AGAIN,
    DONE,
    Assign,
    ChooseGoods,
    ChooseOption,
    ChooseRival,
    Move,
    MoveResource,
    Offer,
    TakeTile,
    UpgradeTile,
)
from kfdsl.engine.phases.boats import TakingBoat
from kfdsl.engine.phases.hands import Drafting, Offering
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.scoring.by_hand import Assigning
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.state import Assignment
from kfdsl.engine.state.table import Decision, Table
from kfdsl.model.places import NOWHERE, SCREEN


def answer(valuation: Valuation, decision: Decision, moves: Sequence[Move]) -> Move:
    return _ANSWERS.get(type(decision), by_trial)(valuation, decision, moves)


def by_trial(valuation: Valuation, decision: Decision, moves: Sequence[Move]) -> Move:
    """For a decision with no answer of its own: try each move on a copy, and see who gains."""

    def fortune(move: Move) -> float:
        trial = valuation.table.copy()
        trial.agenda.clear()
        decision.apply(trial, move)
        advance(trial)
        return _fortune(valuation, trial)

    return max(moves, key=fortune)


def _fortune(valuation: Valuation, table: Table) -> float:
    """The lead over the rivals in points and pieces."""
    worths = [
        player.points
        + sum([price * count for price, count in zip(valuation.prices, table.pieces_of(seat), strict=True)])
        for seat, player in enumerate(table.players)
    ]
    own = worths.pop(valuation.seat)
    return own - valuation.weights.spite * sum(worths) / max(1, len(worths))


def _transport(valuation: Valuation, decision: Transporting, moves: Sequence[Move]) -> Move:
    haul = valuation.errands_over(decision.way).next_haul(decision.left)
    move = MoveResource(valuation.table.rules.names, *haul) if haul else DONE
    return move if move in moves else moves[-1]


def _upgrade(valuation: Valuation, decision: Upgrading, moves: Sequence[Move]) -> Move:
    def gain(move: Move) -> float:
        if not isinstance(move, UpgradeTile):
            return 0.0
        if move.attachment is not None:
            return -1.0
        paid = decision.payment(valuation.table, move)
        return valuation.upgrade_gain(move.tile) - sum(
            [count * valuation.prices[kind] for kind, count in paid]
        )

    return max(reversed(moves), key=gain)


def _option(valuation: Valuation, decision: PickingOption, moves: Sequence[ChooseOption]) -> Move:
    scope = decision.scope
    return max(moves, key=lambda move: valuation.worth(decision.effect.options[move.number - 1], scope))


def _round(valuation: Valuation, decision: Rounds, moves: Sequence[Move]) -> Move:
    return AGAIN if valuation.worth(decision.effect, decision.scope) > 0 else DONE


def _goods(valuation: Valuation, decision: Picking, moves: Sequence[ChooseGoods]) -> Move:
    picked = [0] * len(valuation.stock)
    for heap in decision.selection.picked_heaps():
        picked[heap.kind] += heap.pieces

    def gain(move: ChooseGoods) -> float:
        kind = move.goods[0][0]
        if decision.transfer.is_payment:
            place = SCREEN if move.source is None else move.source
            return valuation.stock[kind] / 100 - max(
                valuation.prices[kind], valuation.stores.get((place, kind), 0)
            )
        return valuation.gaining(kind, picked[kind] + 1) - valuation.gaining(kind, picked[kind])

    return max(moves, key=gain)


def _rival(valuation: Valuation, decision: PickingVictim, moves: Sequence[ChooseRival]) -> Move:
    """Of rivals who look equally rich, the one who has put down fewest workers."""
    table = valuation.table
    scope = decision.scope
    stakes = [stake for site in table.sites.values() for stake in site.stakes]

    def gain(move: ChooseRival) -> tuple[float, int]:
        spent = sum([stake.workers for stake in stakes if stake.seat == move.seat])
        return valuation.loot(decision.goods, scope, move.seat), -spent

    return max(moves, key=gain)


def _boat(valuation: Valuation, decision: TakingBoat, moves: Sequence[TakeTile]) -> Move:
    worth = valuation.tile_worth if decision.queue.keep else valuation.goods_worth
    return max(moves, key=lambda move: worth(move.tile))


def _draft(valuation: Valuation, decision: Drafting, moves: Sequence[TakeTile]) -> Move:
    return max(moves, key=lambda move: valuation.tile_worth(move.tile))


def _offer(valuation: Valuation, decision: Offering, moves: Sequence[Offer]) -> Move:
    """The tile that suits the player best, and any that comes close."""
    worths = {tile: valuation.tile_worth(tile) for tile in valuation.table.players[decision.seat].hand}
    bar = max(worths.values()) * valuation.weights.offering
    return max(moves, key=lambda move: sum([worths[tile] - bar for tile in move.tiles]))


def _assign(valuation: Valuation, decision: Assigning, moves: Sequence[Move]) -> Move:
    """By hand, as the best allocation would."""
    table = valuation.table.copy()
    player = table.players[decision.seat]
    given, player.assigned, table.by_hand = list(player.assigned), (), 0
    for entry in score_sheet(table, decision.seat).entries:
        for place, kind, count in entry.spent if entry.tile != NOWHERE else ():
            for piece in [Assignment(place, kind, entry.tile)] * count:
                move = Assign(table.rules.names, kind, None if place == SCREEN else place, entry.tile)
                if piece in given:
                    given.remove(piece)
                elif move in moves:
                    return move
    return DONE


_ANSWERS: dict[type[Decision], Callable[[Valuation, Any, Any], Move]] = {
    Transporting: _transport,
    Upgrading: _upgrade,
    PickingOption: _option,
    Rounds: _round,
    Picking: _goods,
    PickingVictim: _rival,
    TakingBoat: _boat,
    Drafting: _draft,
    Offering: _offer,
    Assigning: _assign,
}
