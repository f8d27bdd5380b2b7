"""Answers to every decision but the turn itself. Each picks one of the legal moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import fsum
from typing import Any, Final, cast

from kfdsl.bots.greedy.trials import by_trial
from kfdsl.bots.greedy.values.appraisals import copy_worth
from kfdsl.bots.greedy.values.herds import Herds
from kfdsl.bots.greedy.values.valuation import SeatValuation
from kfdsl.engine.effects.actions import Taken, open_actions, owned_actions
from kfdsl.engine.effects.attachments import Attaching
from kfdsl.engine.effects.cards import TakingCard
from kfdsl.engine.effects.choices import Copying
from kfdsl.engine.effects.exchanges import PickingVictim
from kfdsl.engine.effects.landing import Entering, Landing, may_stay
from kfdsl.engine.effects.picking import Picking
from kfdsl.engine.effects.rounds import Rounds
from kfdsl.engine.effects.run import PickingOption
from kfdsl.engine.effects.transport import Transporting
from kfdsl.engine.effects.upgrade import Upgrading
from kfdsl.engine.effects.visits import PickingTile
from kfdsl.engine.moves.types import (
    AGAIN,
    DONE,
    Assign,
    Bid,
    ChooseGoods,
    ChooseOption,
    ChoosePlace,
    ChooseRival,
    Move,
    MoveResource,
    Offer,
    TakeTile,
    UpgradeTile,
    Use,
)
from kfdsl.engine.phases.boats import TakingBoat
from kfdsl.engine.phases.hands import Drafting, Offering
from kfdsl.engine.scoring.by_hand import Assigning
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.evaluate import allowance
from kfdsl.engine.state.state import Assignment, Scope
from kfdsl.engine.state.table import Decision, Perform
from kfdsl.language.ast.abilities import Timing
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.footprint import Quantity, Unit
from kfdsl.model.pieces import mask_of
from kfdsl.model.places import NOWHERE, SCREEN, tile_of

_LEAST_ACTION: Final = 0.3  # a smaller gain may be only the error of a valuation, and lead round in a circle


def answer(valuation: SeatValuation, decision: Decision, moves: Sequence[Move]) -> Move:
    forbidden = valuation.holdings.forbidden
    if forbidden and isinstance(decision, (Copying, PickingTile)):
        moves = [move for move in moves if cast("ChoosePlace", move).place not in forbidden] or moves
    elif forbidden:
        moves = [one for one in moves if not (isinstance(one, TakeTile) and one.tile in forbidden)] or moves
    return _ANSWERS.get(type(decision), by_trial)(valuation, decision, moves)


def listed_among(moves: Sequence[Move], move: Move) -> Move | None:
    """The equal of a move among the legal ones. Keys are slow to compare, so a turn's tiles come first."""
    if isinstance(move, Bid):
        moves = [one for one in moves if type(one) is Bid and one.tile == move.tile]
    elif isinstance(move, Use):
        moves = [one for one in moves if type(one) is Use and one.tile == move.tile]
    key = move.key()
    for listed in moves:
        if type(listed) is type(move) and listed.key() == key:
            return listed
    return None


def best_action(valuation: SeatValuation, timing: Timing, taken: Taken) -> Move | None:
    """The action that gains most, if any gains. Steps of transport are bought only when they are needed."""
    table, seat = valuation.table, valuation.seat
    best, most = None, _LEAST_ACTION
    for owned in owned_actions(table, seat):
        if owned.action.timing is timing and (
            timing is Timing.TURN or not owned.action.effect.footprint.gives_any(Unit.STEPS)
        ):
            worth = valuation.traits.action(table, owned)(
                valuation, Scope(seat, owned.here, None, table.shown_side(owned.source))
            )
            if worth > most and owned in open_actions(table, seat, timing, taken):
                best, most = owned.move, worth
    return best


def _transport(valuation: SeatValuation, decision: Transporting, moves: Sequence[Move]) -> Move:
    if decision.crossing:
        return _onward(valuation, cast("Sequence[MoveResource]", moves))
    if action := best_action(valuation, Timing.TRANSPORT, decision.taken):
        return action if action in moves else moves[-1]
    jobs, upgrades = valuation.job_list(decision.way), _upgrades_to_come(valuation)
    for_sale, price, purchase = valuation.steps_for_sale()
    for bought in range(1, for_sale + 1) if for_sale and purchase in moves else ():
        if jobs.worth(decision.left + bought, upgrades) - bought * price > jobs.worth(
            decision.left, upgrades
        ):
            return cast("Move", purchase)
    step = jobs.next_step(decision.left, upgrades)
    move = MoveResource(valuation.table.lookups.names, *step) if step else DONE
    return listed_among(moves, move) or moves[-1]


def _onward(valuation: SeatValuation, moves: Sequence[MoveResource]) -> Move:
    """Moves an animal that cannot stay where it is to an empty field, or else to any that will have it."""
    table, herds = valuation.table, valuation.table.players[valuation.seat].herds
    return max(moves, key=lambda move: (move.target not in herds, may_stay(table, move.target, move.kind)))


def _upgrades_to_come(valuation: SeatValuation) -> int:
    """How many upgrades the rest of the effect that is going on gives."""
    count, table = 0, valuation.table
    for task in table.agenda:
        if isinstance(task, Perform) and task.scope.seat == valuation.seat:
            for effect in task.effect.steps[task.done :] if isinstance(task.effect, Then) else (task.effect,):
                for given in effect.footprint.gives:
                    if isinstance(given, Quantity) and given.unit is Unit.UPGRADES:
                        count += allowance(given.unit, given.amount, table, task.scope)
    return count


def _upgrade(valuation: SeatValuation, decision: Upgrading, moves: Sequence[Move]) -> Move:
    table, stores = valuation.table, valuation.inventory.stores

    def gain(move: Move) -> float:
        if not isinstance(move, UpgradeTile):
            return 0.0
        total = _gain_of(valuation, move)
        for kind, count in decision.payment(table, move):
            # What is left over in the last season may never buy anything else.
            cost = (
                valuation.losing(kind, count)
                if valuation.holdings.left
                else _final_loss(valuation, kind, count)
            )
            total -= max(cost, count * stores.get((move.tile, kind), 0.0))
        return total

    return max(reversed(moves), key=gain)


def _final_loss(valuation: SeatValuation, kind: int, count: int) -> float:
    return (valuation.losing(kind, count) + valuation.inventory.points[kind] * count) / 2


def _gain_of(valuation: SeatValuation, move: UpgradeTile) -> float:
    if move.attachment is None:
        return valuation.upgrade_gain(move.tile)
    return valuation.holdings.attachment_gain(valuation.table, move.tile, move.attachment)


def _attach(valuation: SeatValuation, decision: Attaching, moves: Sequence[UpgradeTile]) -> Move:
    return max(moves, key=lambda move: _gain_of(valuation, move))


def _field(valuation: SeatValuation, decision: Entering, moves: Sequence[ChoosePlace]) -> Move:
    if valuation.table.owners[tile_of(moves[0].place)] != valuation.seat:
        return by_trial(valuation, decision, moves)
    herds = Herds(valuation.holdings, valuation.inventory, valuation.table)
    return max(moves, key=lambda move: herds.entering(move.place, decision.kind))


def _landing(valuation: SeatValuation, decision: Landing, moves: Sequence[ChoosePlace]) -> Move:
    """Tries the tiles that have a use for these goods, and the home."""
    holdings, tiles, kinds = (
        valuation.holdings,
        valuation.table.rules.tiles,
        mask_of([kind for kind, _ in decision.goods]),
    )
    places = {
        holdings.village.home,
        *[tile for tile, kind in valuation.inventory.stores if kinds >> kind & 1],
    }
    places.update(
        [tile for _, tile in valuation.upgrades() if (cost := tiles[tile].cost) and cost.mask & kinds]
    )
    return by_trial(valuation, decision, [move for move in moves if move.place in places])


def _card(valuation: SeatValuation, decision: TakingCard, moves: Sequence[Move]) -> Move:
    unseen = valuation.deck_worths[decision.deck]
    return max(
        moves, key=lambda move: valuation.tile_worth(move.tile) if isinstance(move, TakeTile) else unseen
    )


def _copy(valuation: SeatValuation, decision: Copying, moves: Sequence[ChoosePlace]) -> Move:
    return max(moves, key=lambda move: copy_worth(move.place, valuation, decision.scope))


def _option(valuation: SeatValuation, decision: PickingOption, moves: Sequence[ChooseOption]) -> Move:
    scope = decision.scope
    return max(moves, key=lambda move: valuation.worth(decision.effect.options[move.number - 1], scope))


def _round(valuation: SeatValuation, decision: Rounds, moves: Sequence[Move]) -> Move:
    return AGAIN if valuation.worth(decision.effect, decision.scope) > 0 else DONE


def _goods(valuation: SeatValuation, decision: Picking, moves: Sequence[ChooseGoods]) -> Move:
    picked, stock = [0] * len(valuation.prices), valuation.table.pieces_of(valuation.seat)
    for heap in decision.selection.picked_heaps():
        picked[heap.kind] += heap.pieces

    def gain(move: ChooseGoods) -> float:
        kind = move.goods[0][0]
        if decision.transfer.is_payment:
            place = SCREEN if move.source is None else move.source
            cost = max(valuation.losing(kind, 1), valuation.inventory.stores.get((place, kind), 0.0))
            return stock[kind] / 100 - cost
        return valuation.gaining(kind, picked[kind] + 1) - valuation.gaining(kind, picked[kind])

    return max(moves, key=gain)


def _rival(valuation: SeatValuation, decision: PickingVictim, moves: Sequence[ChooseRival]) -> Move:
    """The richest rival, or among equals the one who has put down fewest workers."""
    table = valuation.table
    scope = decision.scope
    stakes = [stake for site in table.sites.values() for stake in site.stakes]

    def gain(move: ChooseRival) -> tuple[float, int]:
        spent = sum([stake.workers for stake in stakes if stake.seat == move.seat])
        return valuation.loot(decision.goods, scope, move.seat), -spent

    return max(moves, key=gain)


def _boat(valuation: SeatValuation, decision: TakingBoat, moves: Sequence[TakeTile]) -> Move:
    worth = valuation.tile_worth if decision.queue.keep else valuation.cargo_worth
    return max(moves, key=lambda move: worth(move.tile))


def _draft(valuation: SeatValuation, decision: Drafting, moves: Sequence[TakeTile]) -> Move:
    return max(moves, key=lambda move: valuation.tile_worth(move.tile))


def _offer(valuation: SeatValuation, decision: Offering, moves: Sequence[Offer]) -> Move:
    """The tile that suits the player best, and any that comes close."""
    hand, forbidden = valuation.table.players[decision.seat].hand, valuation.holdings.forbidden
    worths = {tile: 0.0 if tile in forbidden else valuation.tile_worth(tile) for tile in hand}
    bar = max(worths.values()) * min(0.99, valuation.weights.offering)
    return max(moves, key=lambda move: fsum([worths[tile] - bar for tile in move.tiles]))


def _assign(valuation: SeatValuation, decision: Assigning, moves: Sequence[Move]) -> Move:
    """The next piece that the best allocation would assign."""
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


_ANSWERS: dict[type[Decision], Callable[[SeatValuation, Any, Any], Move]] = {
    Transporting: _transport,
    Upgrading: _upgrade,
    Entering: _field,
    Landing: _landing,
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
