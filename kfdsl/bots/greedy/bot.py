"""The bot that takes what looks best now."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from kfdsl.bots.greedy.choices import answer
from kfdsl.bots.greedy.pack_values import PackValues, pack_values_of
from kfdsl.bots.greedy.placing import place
from kfdsl.bots.greedy.turns import Options
from kfdsl.bots.greedy.valuation import Valuation, holdings_of
from kfdsl.bots.greedy.village_values import VillageMap, VillageValues
from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.game import View
from kfdsl.engine.moves.types import PASS, Move, Place
from kfdsl.engine.phases.building import Placing
from kfdsl.engine.state.table import Decision, Table
from kfdsl.engine.state.workers import has_workers
from kfdsl.engine.turns.turn import Turn

_TUNED = Weights()


class Greedy:
    """Its move follows from the view alone: what it keeps between moves only saves time."""

    def __init__(self, weights: Weights = _TUNED, memory: int = 1) -> None:
        """`memory` is how many villages it keeps its thoughts on. In a real game only the latest matters."""
        self._weights, self._memory = weights, memory
        self._valuations: dict[tuple[object, ...], Valuation] = {}  # the latest for each village

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        decision = view.table.agenda[-1]
        assert isinstance(decision, Decision)
        if isinstance(decision, Turn):
            move = self.take_turn(view.table, decision)
            return move if move in moves else PASS
        return self.answer(view.table, decision, moves)

    def take_turn(self, table: Table, turn: Turn) -> Move:
        """Legal, unless a rule or a price depends on something that the table does not show."""
        if not has_workers(table, turn.seat):
            return PASS
        return Options(self.valuation(table, turn.seat), turn).best()

    def answer(self, table: Table, decision: Decision, moves: Sequence[Move]) -> Move:
        if isinstance(decision, Placing):
            return place(self._pack_values(table), table, decision.seat, cast("Sequence[Place]", moves))
        return answer(self.valuation(table, decision.seat), decision, moves)

    def _pack_values(self, table: Table) -> PackValues:
        return pack_values_of(table.rules, len(table.players), self._weights)

    def valuation(self, table: Table, seat: int) -> Valuation:
        player = table.players[seat]
        # An valuation holds on to its village, so no other village can have the same identity.
        secrets = player.hand + player.chosen
        key = (table.rules, seat, table.season, table.shown, id(player.village), player.owned, secrets)
        valuation = self._valuations.get(key)
        if valuation is None:
            if len(self._valuations) >= self._memory:
                self._valuations.clear()
            pack_values = self._pack_values(table)
            village_values = VillageValues(pack_values, table, seat, VillageMap(pack_values, table, seat))
        elif (village_values := valuation.village_values).upgraded != table.upgraded & village_values.owned:
            village_values, valuation = (
                VillageValues(village_values.pack_values, table, seat, village_values.village_map),
                None,
            )
        leads = [tile for tile, site in table.sites.items() if site.stakes and site.stakes[-1].seat == seat]
        means = holdings_of(village_values, table, leads)
        if valuation and village_values.is_steady and means == valuation.means:
            valuation.follow(table, leads)
        else:
            valuation = self._valuations[key] = Valuation(village_values, means, table, leads)
        return valuation
