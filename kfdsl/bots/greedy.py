"""The bot that takes what looks best now."""

from __future__ import annotations

from collections.abc import Sequence

from kfdsl.bots.almanac import almanac_of
from kfdsl.bots.answers import answer
from kfdsl.bots.estate import Estate
from kfdsl.bots.outlook import Outlook
from kfdsl.bots.turns import Options
from kfdsl.bots.weights import Weights
from kfdsl.core.moves import PASS, Move
from kfdsl.engine.turns import Turn
from kfdsl.engine.view import View
from kfdsl.language.table import Choice, Table

_ESTATES_KEPT = 64
_TUNED = Weights()


class Greedy:
    """Its move follows from the view alone: what it keeps between moves only saves time."""

    def __init__(self, weights: Weights = _TUNED) -> None:
        self._weights = weights
        self._estates: dict[tuple[object, ...], Estate] = {}

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        move = self.play(view.table, moves)
        return move if move in moves else PASS if PASS in moves else moves[0]

    def play(self, table: Table, moves: Sequence[Move]) -> Move:
        """The answer to the table's open decision. A turn needs no `moves`."""
        choice = table.agenda[-1]
        assert isinstance(choice, Choice)
        if not isinstance(choice, Turn):
            return answer(self.outlook(table, choice.seat), choice, moves)
        return Options(self.outlook(table, choice.seat), choice).best()

    def outlook(self, table: Table, seat: int) -> Outlook:
        player = table.players[seat]
        upgraded = [tile for tile in player.owned if table.upgraded >> tile & 1]
        # An estate holds on to its village, so no other village can have the same identity.
        key = (id(player.village), seat, table.season, table.shown, player.owned, player.hand, *upgraded)
        estate = self._estates.get(key)
        if estate is None:
            if len(self._estates) >= _ESTATES_KEPT:
                self._estates.clear()
            almanac = almanac_of(table.rules, len(table.players), self._weights)
            estate = self._estates[key] = Estate(almanac, table, seat)
        return Outlook(estate, table)
