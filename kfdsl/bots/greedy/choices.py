"""Answers to every decision but the turn itself. Each picks one of the legal moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kfdsl.bots.greedy.valuation import Outlook
from kfdsl.engine.effects.picking import Picking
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
from kfdsl.engine.scoring.by_hand import Assigning
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.state import NOWHERE, SCREEN, Assignment
from kfdsl.engine.state.table import Action, Choice
from kfdsl.language.ast.control import PickingOption, Rounds
from kfdsl.language.ast.exchanges import Pay, PickingRival


def answer(outlook: Outlook, choice: Choice, moves: Sequence[Move]) -> Move:
    """A decision of a kind that is not known here is declined if it can be, or else gets its first move."""
    if decide := _ANSWERS.get(type(choice)):
        return decide(outlook, choice, moves)
    return DONE if DONE in moves else moves[0]


def _transport(outlook: Outlook, choice: Transporting, moves: Sequence[Move]) -> Move:
    haul = outlook.errands_over(choice.way).next_haul(choice.left)
    return MoveResource(outlook.table.rules.moves, *haul) if haul else DONE


def _upgrade(outlook: Outlook, choice: Upgrading, moves: Sequence[Move]) -> Move:
    def gain(move: Move) -> float:
        if not isinstance(move, UpgradeTile):
            return 0.0
        paid = move.paying or next(iter(choice.payments(outlook.table, move.tile)), ())
        return outlook.upgrade_gain(move.tile) - sum([count * outlook.prices[kind] for kind, count in paid])

    return max(reversed(moves), key=gain)


def _option(outlook: Outlook, choice: PickingOption, moves: Sequence[ChooseOption]) -> Move:
    action = Action(outlook.table, choice.seat, choice.tile)
    return max(moves, key=lambda move: outlook.worth(choice.effect.options[move.number - 1], action))


def _round(outlook: Outlook, choice: Rounds, moves: Sequence[Move]) -> Move:
    return (
        AGAIN if outlook.worth(choice.effect, Action(outlook.table, choice.seat, choice.tile)) > 0 else DONE
    )


def _goods(outlook: Outlook, choice: Picking, moves: Sequence[ChooseGoods]) -> Move:
    picked = [0] * len(outlook.stock)
    for heap in choice.selection.picked_heaps():
        picked[heap.kind] += heap.pieces

    def gain(move: ChooseGoods) -> float:
        kind = move.goods[0][0]
        if isinstance(choice.exchange, Pay):
            place = SCREEN if move.source is None else move.source
            return outlook.stock[kind] / 100 - max(outlook.prices[kind], outlook.stores.get((place, kind), 0))
        return outlook.gaining(kind, picked[kind] + 1) - outlook.gaining(kind, picked[kind])

    return max(moves, key=gain)


def _rival(outlook: Outlook, choice: PickingRival, moves: Sequence[ChooseRival]) -> Move:
    """Of rivals who look equally rich, the one who has put down fewest workers."""
    table = outlook.table
    action = Action(table, choice.seat, choice.tile)
    stakes = [stake for site in table.sites.values() for stake in site.stakes]

    def gain(move: ChooseRival) -> tuple[float, int]:
        spent = sum([stake.workers for stake in stakes if stake.seat == move.seat])
        return outlook.loot(choice.take, action, move.seat), -spent

    return max(moves, key=gain)


def _boat(outlook: Outlook, choice: TakingBoat, moves: Sequence[TakeTile]) -> Move:
    worth = outlook.tile_worth if choice.quay.keep else outlook.goods_worth
    return max(moves, key=lambda move: worth(move.tile))


def _draft(outlook: Outlook, choice: Drafting, moves: Sequence[TakeTile]) -> Move:
    return max(moves, key=lambda move: outlook.tile_worth(move.tile))


def _offer(outlook: Outlook, choice: Offering, moves: Sequence[Offer]) -> Move:
    """The tile that suits the player best, and any that comes close."""
    worths = {tile: outlook.tile_worth(tile) for tile in outlook.table.players[choice.seat].hand}
    bar = max(worths.values()) * outlook.weights.offering
    return max(moves, key=lambda move: sum([worths[tile] - bar for tile in move.tiles]))


def _assign(outlook: Outlook, choice: Assigning, moves: Sequence[Move]) -> Move:
    """By hand, as the best allocation would."""
    table = outlook.table.copy()
    player = table.players[choice.seat]
    given, player.assigned, table.by_hand = list(player.assigned), (), 0
    for entry in score_sheet(table, choice.seat).entries:
        for place, kind, count in entry.spent if entry.tile != NOWHERE else ():
            for piece in [Assignment(place, kind, entry.tile)] * count:
                move = Assign(table.rules.moves, kind, None if place == SCREEN else place, entry.tile)
                if piece in given:
                    given.remove(piece)
                elif move in moves:
                    return move
    return DONE


_ANSWERS: dict[type[Choice], Callable[[Outlook, Any, Any], Move]] = {
    Transporting: _transport,
    Upgrading: _upgrade,
    PickingOption: _option,
    Rounds: _round,
    Picking: _goods,
    PickingRival: _rival,
    TakingBoat: _boat,
    Drafting: _draft,
    Offering: _offer,
    Assigning: _assign,
}
