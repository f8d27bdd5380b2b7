"""The bot that takes what looks best now."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from kfdsl.bots.greedy.choices import answer
from kfdsl.bots.greedy.pack_values import Almanac, almanac_of
from kfdsl.bots.greedy.placing import place
from kfdsl.bots.greedy.turns import Options
from kfdsl.bots.greedy.valuation import Outlook, means_of
from kfdsl.bots.greedy.village_values import Estate, Grounds
from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.moves.types import PASS, Move, Place
from kfdsl.engine.phases.building import Placing
from kfdsl.engine.state.table import Choice, Table
from kfdsl.engine.turns.turn import Turn
from kfdsl.engine.turns.workers import has_workers
from kfdsl.engine.view import View

_TUNED = Weights()


class Greedy:
    """Its move follows from the view alone: what it keeps between moves only saves time."""

    def __init__(self, weights: Weights = _TUNED, memory: int = 1) -> None:
        """`memory` is how many villages it keeps its thoughts on. In a real game only the latest matters."""
        self._weights, self._memory = weights, memory
        self._outlooks: dict[tuple[object, ...], Outlook] = {}  # the latest for each village

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        choice = view.table.agenda[-1]
        assert isinstance(choice, Choice)
        if isinstance(choice, Turn):
            move = self.take_turn(view.table, choice)
            return move if move in moves else PASS
        return self.answer(view.table, choice, moves)

    def take_turn(self, table: Table, turn: Turn) -> Move:
        """Legal, unless a rule or a price depends on something that the table does not show."""
        if not has_workers(table, turn.seat):
            return PASS
        return Options(self.outlook(table, turn.seat), turn).best()

    def answer(self, table: Table, choice: Choice, moves: Sequence[Move]) -> Move:
        if isinstance(choice, Placing):
            return place(self._almanac(table), table, choice.seat, cast("Sequence[Place]", moves))
        return answer(self.outlook(table, choice.seat), choice, moves)

    def _almanac(self, table: Table) -> Almanac:
        return almanac_of(table.rules, len(table.players), self._weights)

    def outlook(self, table: Table, seat: int) -> Outlook:
        player = table.players[seat]
        # An outlook holds on to its village, so no other village can have the same identity.
        secrets = player.hand + player.chosen
        key = (table.rules, seat, table.season, table.shown, id(player.village), player.owned, secrets)
        outlook = self._outlooks.get(key)
        if outlook is None:
            if len(self._outlooks) >= self._memory:
                self._outlooks.clear()
            almanac = self._almanac(table)
            estate = Estate(almanac, table, seat, Grounds(almanac, table, seat))
        elif (estate := outlook.estate).upgraded != table.upgraded & estate.owned:
            estate, outlook = Estate(estate.almanac, table, seat, estate.grounds), None
        leads = [tile for tile, site in table.sites.items() if site.stakes and site.stakes[-1].seat == seat]
        means = means_of(estate, table, leads)
        if outlook and estate.is_steady and means == outlook.means:
            outlook.follow(table, leads)
        else:
            outlook = self._outlooks[key] = Outlook(estate, means, table, leads)
        return outlook
