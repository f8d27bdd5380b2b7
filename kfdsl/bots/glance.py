"""A view's table alone, for a bot that has no use for the counts of what is hidden."""

from kfdsl.core.chance import Chance
from kfdsl.core.rules import SCREEN_OPEN
from kfdsl.engine.decks import faces_of
from kfdsl.language.table import Table

_NO_CHANCE = Chance(0)


def glance(table: Table, seat: int) -> Table:
    """Equal to `View(table, seat).table` for the seat that decides, and several times as quick to make."""
    seen = table.copy()
    in_the_open = [kind.index for kind in table.rules.pieces.kinds if not kind.family]
    seen.chance, seen.bag, seen.dealt = _NO_CHANCE.copy(), [0] * len(table.bag), table.shown
    for other, player in enumerate(seen.players):
        if other == seat:
            for tile in player.hand + player.packet + player.chosen:
                seen.dealt |= faces_of(table, tile)
            continue
        player.hand = player.packet = player.chosen = ()
        if not table.by_hand and not table.rule(SCREEN_OPEN, other):
            screen, player.screen = player.screen, seen.bag[:]
            for kind in in_the_open:
                player.screen[kind] = screen[kind]
    return seen
