"""The bot that takes what looks best now."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import cast

from kfdsl.bots.greedy.choices import answer, best_action
from kfdsl.bots.greedy.placing import place
from kfdsl.bots.greedy.rivals import Rivals
from kfdsl.bots.greedy.turns import Options
from kfdsl.bots.greedy.values.pack_values import pack_values_of
from kfdsl.bots.greedy.values.valuation import Valuation
from kfdsl.bots.greedy.values.village_values import VillageMap, VillageValues
from kfdsl.bots.greedy.weights import Weights, learned_weights
from kfdsl.engine.game import View
from kfdsl.engine.moves.types import PASS, Move, Place
from kfdsl.engine.phases.building import Placing
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Decision, Table
from kfdsl.engine.state.workers import has_workers
from kfdsl.engine.turns.turn import Turn
from kfdsl.engine.visibility import Backs
from kfdsl.language.ast.abilities import Timing


class Greedy:
    """Its move follows from the view and its promises alone: what it keeps between moves only saves time."""

    def __init__(self, weights: Weights | None = None, memory: int = 1) -> None:
        """`memory` is how many villages it keeps its thoughts on. In a real game only the latest matters."""
        self._weights, self._memory = weights or learned_weights(), memory
        self._villages: dict[tuple[object, ...], VillageValues] = {}
        self._promises: list[tuple[int, int, int]] = []

    def promise(self, seat: int, tile: int, season: int) -> None:
        """Says that the seat will be given the tile at the end of that season, so that it plans for it."""
        self._promises.append((seat, tile, season))

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        decision = view.table.agenda[-1]
        assert isinstance(decision, Decision)
        if isinstance(decision, Turn):
            move = self.take_turn(view.table, decision, view.backs)
            return move if move in moves else PASS
        return self.answer(view.table, decision, moves)

    def take_turn(self, table: Table, turn: Turn, backs: Mapping[int, Backs]) -> Move:
        """Legal, unless a rule or a price depends on something that the table does not show."""
        if not can_act(table, turn.seat):
            return PASS
        valuation = self.valuation(table, turn.seat)
        move = best_action(valuation, Timing.TURN, turn.taken)
        if move is None and has_workers(table, turn.seat):
            move = Options(valuation, Rivals(table, turn.seat, backs), turn).best()
        return move or PASS

    def answer(self, table: Table, decision: Decision, moves: Sequence[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        if isinstance(decision, Placing):
            return place(self._village_values(table, decision.seat), table, cast("Sequence[Place]", moves))
        return answer(self.valuation(table, decision.seat), decision, moves)

    def valuation(self, table: Table, seat: int) -> Valuation:
        return Valuation(self._village_values(table, seat), table)

    def _village_values(self, table: Table, seat: int) -> VillageValues:
        player = table.players[seat]
        promised = tuple(
            [
                tile
                for heir, tile, season in self._promises
                if heir == seat and table.season <= season and table.owners[tile] == NOBODY
            ]
        )
        upgraded = [tile for tile in player.owned if table.upgraded >> tile & 1]
        holdings = (player.owned, player.hand, player.chosen, player.cards, promised, tuple(upgraded))
        # The values hold on to their village, so no other village can have the same identity.
        key = (table.rules, seat, table.season, id(player.village), tuple(table.attached.items()), holdings)
        values = self._villages.get(key)
        if values is None:
            pack = pack_values_of(table.rules, len(table.players), self._weights)
            maps = [one.map for one in self._villages.values() if one.map.suits(pack.facts, table, seat)]
            map = maps[0] if maps else VillageMap(pack.facts, table, seat)
            if len(self._villages) >= self._memory:
                self._villages.clear()
            values = self._villages[key] = VillageValues(pack, table, seat, map, promised)
        return values


def can_act(table: Table, seat: int) -> bool:
    """Whether a turn can be anything but a pass."""
    return has_workers(table, seat) or bool(table.powers[seat].actions or table.players[seat].cards)
