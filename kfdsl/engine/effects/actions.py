"""Actions that do not end a turn: which are open to a player, and the taking of one."""

from typing import Final

from kfdsl.engine.effects.prices import is_blocked
from kfdsl.engine.moves.types import DoAction
from kfdsl.engine.state.decks import show
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.powers import OwnedAction
from kfdsl.engine.state.presentation import Caption
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Perform, Table
from kfdsl.language.ast.abilities import Timing
from kfdsl.model.places import NOWHERE
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import default_name
from kfdsl.text.english import english

MOST_ACTIONS: Final = 100
"""In one turn or one transport. Two actions that feed each other would otherwise never end."""

Taken = tuple[DoAction, ...]
"""The actions so far of this turn or this transport."""


def owned_actions(table: Table, seat: int) -> list[OwnedAction]:
    owned = table.powers[seat].actions
    for card in table.players[seat].cards:
        owned = owned + table.lookups.tiles[card].card_actions
    for card in table.shared_cards() if table.lookups.shared_cards else ():
        owned = owned + table.lookups.tiles[card].card_actions
    return owned


def may_have_actions(table: Table, seat: int) -> bool:
    """Whether the player has actions, as far as a rival can tell."""
    return bool(table.powers[seat].actions or table.players[seat].cards or table.lookups.shared_cards)


def open_actions(table: Table, seat: int, timing: Timing, taken: Taken) -> list[OwnedAction]:
    return [
        one
        for one in owned_actions(table, seat)
        if one.action.timing is timing and not _obstacle(table, seat, one, taken)
    ]


def action_scope(table: Table, seat: int, owned: OwnedAction) -> Scope:
    return Scope(seat, owned.here, None, table.shown_side(owned.source))


def _obstacle(table: Table, seat: int, owned: OwnedAction, taken: Taken) -> str:
    scope, limit = action_scope(table, seat, owned), owned.action.limit
    times = (
        table.players[seat].done.count(owned.move)
        if owned.action.is_for_a_season
        else taken.count(owned.move)
    )
    if len(taken) >= MOST_ACTIONS or (limit and times >= evaluate(limit, table, scope)):
        return "has been done as often as it can be"
    return "has a price that cannot be paid" if is_blocked(owned.action.effect, table, scope) else ""


def _find_action(table: Table, seat: int, move: DoAction) -> OwnedAction:
    for owned in owned_actions(table, seat):
        if owned.move == move:
            return owned
    raise IllegalMove(f'{table.players[seat].name} has no action "{move.text}"')


def check_action(table: Table, seat: int, timing: Timing, taken: Taken, move: DoAction) -> DoAction:
    owned = _find_action(table, seat, move)
    if owned.action.timing is not timing:
        raise IllegalMove(f"{move.name} can only be done {owned.action.timing}")
    if obstacle := _obstacle(table, seat, owned, taken):
        raise IllegalMove(f"{move.name} {obstacle}")
    return move


def action_caption(table: Table, seat: int, move: DoAction) -> Caption:
    owned = _find_action(table, seat, move)
    name = default_name(move.name) if owned.source == NOWHERE else table.rules.tiles[owned.source].name
    return Caption(f"{name}: {english(owned.action.effect)}")


def take_action(table: Table, seat: int, move: DoAction) -> None:
    owned = _find_action(table, seat, move)
    if owned.action.is_for_a_season:
        table.players[seat].done += (move,)
    if owned.source != NOWHERE:
        show(table, owned.source)  # a card is no secret once it has been used
    table.agenda.append(Perform(owned.action.effect, action_scope(table, seat, owned)))
