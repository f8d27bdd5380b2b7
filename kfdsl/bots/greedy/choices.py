"""Answers to every decision but the turn itself. Each picks one of the legal moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import fsum
from typing import Any, Final, cast

from kfdsl.bots.greedy.values.valuation import Valuation
from kfdsl.bots.greedy.values.village_values import VillageMap, VillageValues
from kfdsl.engine.effects.actions import Taken, open_actions
from kfdsl.engine.effects.attachments import Attaching
from kfdsl.engine.effects.cards import TakingCard
from kfdsl.engine.effects.choices import Copying
from kfdsl.engine.effects.exchanges import PickingVictim
from kfdsl.engine.effects.landing import may_stay
from kfdsl.engine.effects.picking import Picking
from kfdsl.engine.effects.prices import copied_scope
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
    ChoosePlace,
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
from kfdsl.engine.state.evaluate import allowance
from kfdsl.engine.state.state import Assignment, Scope
from kfdsl.engine.state.table import Decision, Perform, Table
from kfdsl.language.ast.abilities import Timing
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.footprint import Quantity, Unit
from kfdsl.model.places import NOWHERE, SCREEN

_LEAST_ACTION: Final = 0.3  # a smaller gain may be only the error of a valuation, and lead round in a circle


def answer(valuation: Valuation, decision: Decision, moves: Sequence[Move]) -> Move:
    return _ANSWERS.get(type(decision), by_trial)(valuation, decision, moves)


def by_trial(valuation: Valuation, decision: Decision, moves: Sequence[Move]) -> Move:
    """For a decision with no answer of its own: try each move on a copy, and judge the state that results."""
    values = valuation.values

    def lead(move: Move) -> float:
        trial = valuation.table.copy()
        trial.agenda.clear()
        decision.apply(trial, move)
        advance(trial)
        map = values.map if values.map.suits(values.facts, trial, values.seat) else None
        after = VillageValues(
            values.pack,
            trial,
            values.seat,
            map or VillageMap(values.facts, trial, values.seat),
            values.promised,
        )
        own = Valuation(after, trial).standing()
        return own - valuation.weights.spite * _mean_of_rivals(valuation, trial)

    return max(moves, key=lead)


def _mean_of_rivals(valuation: Valuation, table: Table) -> float:
    """Their points and pieces."""
    rivals, prices = table.seats_from(valuation.seat)[1:], valuation.values.pack.prices[table.season]
    total = 0.0
    for rival in rivals:
        total += table.players[rival].points
        total += fsum([prices[kind] * count for kind, count in enumerate(table.pieces_of(rival))])
    return total / max(1, len(rivals))


def best_action(valuation: Valuation, timing: Timing, taken: Taken) -> Move | None:
    """The action that gains most, if any gains. Steps of transport are bought only when they are needed."""
    best, most = None, _LEAST_ACTION
    for owned in open_actions(valuation.table, valuation.seat, timing, taken):
        if not owned.action.effect.footprint.gives_any(Unit.STEPS) or timing is Timing.TURN:
            worth = valuation.worth(owned.action.effect, Scope(valuation.seat, owned.here))
            if worth > most:
                best, most = owned.move, worth
    return best


def _transport(valuation: Valuation, decision: Transporting, moves: Sequence[Move]) -> Move:
    if decision.crossing:
        return _onward(valuation, cast("Sequence[MoveResource]", moves))
    if action := best_action(valuation, Timing.TRANSPORT, decision.taken):
        return action if action in moves else moves[-1]
    plan, upgrades = valuation.plan_over(decision.way), _upgrades_to_come(valuation)
    for_sale, price, purchase = valuation.steps_for_sale()
    worth = plan.worth(decision.left, upgrades)
    for bought in range(1, for_sale + 1):
        if purchase in moves and plan.worth(decision.left + bought, upgrades) - bought * price > worth:
            return cast("Move", purchase)
    job = plan.next_job(decision.left, upgrades)
    move = MoveResource(valuation.table.rules.names, *job.first_step) if job and job.first_step else DONE
    return move if move in moves else moves[-1]


def _onward(valuation: Valuation, moves: Sequence[MoveResource]) -> Move:
    """For an animal that cannot stay where it is: an empty field, or else any that will have it."""
    table, herds = valuation.table, valuation.table.players[valuation.seat].herds
    return max(moves, key=lambda move: (move.target not in herds, may_stay(table, move.target, move.kind)))


def _upgrades_to_come(valuation: Valuation) -> int:
    """In the rest of the effect that is going on."""
    count, table = 0, valuation.table
    for task in table.agenda:
        if isinstance(task, Perform) and task.scope.seat == valuation.seat:
            for effect in task.effect.steps[task.done :] if isinstance(task.effect, Then) else (task.effect,):
                for given in effect.footprint.gives:
                    if isinstance(given, Quantity) and given.unit is Unit.UPGRADES:
                        count += allowance(given.unit, given.amount, table, task.scope)
    return count


def _upgrade(valuation: Valuation, decision: Upgrading, moves: Sequence[Move]) -> Move:
    table, stores = valuation.table, valuation.inventory.stores

    def gain(move: Move) -> float:
        if not isinstance(move, UpgradeTile):
            return 0.0
        total = _gain_of(valuation, move)
        for kind, count in decision.payment(table, move):
            # What is left over in the last season may never buy anything else.
            cost = (
                valuation.losing(kind, count)
                if valuation.values.left
                else _final_loss(valuation, kind, count)
            )
            total -= max(cost, count * stores.get((move.tile, kind), 0.0))
        return total

    return max(reversed(moves), key=gain)


def _final_loss(valuation: Valuation, kind: int, count: int) -> float:
    return (valuation.losing(kind, count) + valuation.inventory.points[kind] * count) / 2


def _gain_of(valuation: Valuation, move: UpgradeTile) -> float:
    if move.attachment is None:
        return valuation.upgrade_gain(move.tile)
    return valuation.values.attachment_gain(valuation.table, move.tile, move.attachment)


def _attach(valuation: Valuation, decision: Attaching, moves: Sequence[UpgradeTile]) -> Move:
    return max(moves, key=lambda move: _gain_of(valuation, move))


def _card(valuation: Valuation, decision: TakingCard, moves: Sequence[Move]) -> Move:
    unseen = valuation.deck_worths[decision.deck]
    return max(
        moves, key=lambda move: valuation.tile_worth(move.tile) if isinstance(move, TakeTile) else unseen
    )


def _copy(valuation: Valuation, decision: Copying, moves: Sequence[ChoosePlace]) -> Move:
    def worth(move: ChoosePlace) -> float:
        use = valuation.table.side(move.place).use
        return valuation.worth(use, copied_scope(valuation.table, decision.scope, move.place)) if use else 0.0

    return max(moves, key=worth)


def _option(valuation: Valuation, decision: PickingOption, moves: Sequence[ChooseOption]) -> Move:
    scope = decision.scope
    return max(moves, key=lambda move: valuation.worth(decision.effect.options[move.number - 1], scope))


def _round(valuation: Valuation, decision: Rounds, moves: Sequence[Move]) -> Move:
    return AGAIN if valuation.worth(decision.effect, decision.scope) > 0 else DONE


def _goods(valuation: Valuation, decision: Picking, moves: Sequence[ChooseGoods]) -> Move:
    picked = [0] * len(valuation.prices)
    for heap in decision.selection.picked_heaps():
        picked[heap.kind] += heap.pieces

    def gain(move: ChooseGoods) -> float:
        kind = move.goods[0][0]
        if decision.transfer.is_payment:
            place = SCREEN if move.source is None else move.source
            inventory = valuation.inventory
            cost = max(valuation.losing(kind, 1), inventory.stores.get((place, kind), 0.0))
            return inventory.stock[kind] / 100 - cost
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
    worth = valuation.tile_worth if decision.queue.keep else valuation.cargo_worth
    return max(moves, key=lambda move: worth(move.tile))


def _draft(valuation: Valuation, decision: Drafting, moves: Sequence[TakeTile]) -> Move:
    return max(moves, key=lambda move: valuation.tile_worth(move.tile))


def _offer(valuation: Valuation, decision: Offering, moves: Sequence[Offer]) -> Move:
    """The tile that suits the player best, and any that comes close."""
    worths = {tile: valuation.tile_worth(tile) for tile in valuation.table.players[decision.seat].hand}
    bar = max(worths.values()) * min(0.99, valuation.weights.offering)
    return max(moves, key=lambda move: fsum([worths[tile] - bar for tile in move.tiles]))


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
    Attaching: _attach,
    TakingCard: _card,
    Copying: _copy,
    Rounds: _round,
    Picking: _goods,
    PickingVictim: _rival,
    TakingBoat: _boat,
    Drafting: _draft,
    Offering: _offer,
    Assigning: _assign,
}
