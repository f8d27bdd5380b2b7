"""Whether a price can be paid in a way that depends on what a player hides. All of it is plain to rivals."""

from typing import Final

from kfdsl.engine.state.table import Table
from kfdsl.language.ast.footprint import Fact, Footprint
from kfdsl.model.named_rules import SCREEN_OPEN

_MAY_BE_HIDDEN: Final[int] = (Fact.CARDS | Fact.RULES).value


def hides_any(table: Table, seat: int, kinds: int) -> bool:
    """Whether rivals cannot tell how many the player has of one of these kinds."""
    return bool(kinds & table.lookups.secret_kinds) and not table.rule(SCREEN_OPEN, seat)


def may_hide_powers(table: Table, seat: int) -> bool:
    """Whether the player may hold a card with an ability that rivals do not know of."""
    return table.lookups.has_cards_with_powers and bool(table.players[seat].cards)


def has_secret_price(footprint: Footprint, table: Table, seat: int) -> bool:
    """Whether rivals cannot tell if the player can pay for an effect."""
    if not footprint.may_be_blocked:
        return False
    if footprint.borrows or footprint.reads.value & _MAY_BE_HIDDEN or may_hide_powers(table, seat):
        return True
    return hides_any(table, seat, table.powers[seat].when_paying.widen(footprint.spends) | footprint.counts)
