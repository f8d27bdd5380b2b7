"""The table as it may look in the end, on which to work out the score lines that measure."""

from __future__ import annotations

from math import ceil

from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.greedy.values.sets import measure
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.unions import Score
from kfdsl.model.places import NOWHERE


class Forecast:
    """A copy of the table in which the player has a larger village, more goods and few workers."""

    def __init__(self, holdings: Holdings, table: Table) -> None:
        self._holdings, self._seat = holdings, holdings.seat
        self._before: dict[int, list[int]] = {}  # the village's measures, by the tiles that are upgraded
        self._future = future = table.copy()
        player, pieces = future.players[holdings.seat], table.rules.pieces
        player.village = holdings.map.grown(NOWHERE)
        # The tiles to come are a sample, and some may really be a rival's, with what that rival did to them.
        for tile in player.village.spots:
            if tile not in holdings.places:
                future.upgraded &= ~(1 << tile)
                if tile in future.attached:
                    future.attached = {host: items for host, items in future.attached.items() if host != tile}
        for tile in list(player.village.spots)[::2] if holdings.left else []:
            future.upgraded |= table.lookups.upgradable & 1 << tile
        for colour in pieces.colours:
            usual, own = int(pieces.kinds[colour].blind), player.screen[colour]
            for anyone in future.players:
                anyone.screen[colour] = usual
            if not holdings.left:
                player.screen[colour] = own // 2
        if growth := ceil(holdings.weights.growth * holdings.left):
            kinds = [kind for kind in holdings.traits.goods if not pieces.in_fields >> kind & 1]
            future.give(holdings.seat, tuple([(kind, growth) for kind in kinds]))

    def measured(self) -> float:
        return self._holdings.measured(self._future, self._holdings.measures)

    def measured_with(self, kind: int, more: int) -> float:
        screen = self._future.players[self._seat].screen
        screen[kind] += more
        points = self.measured()
        screen[kind] -= more
        return points

    def gain(self, tile: int, upgraded: bool, own: tuple[Score, ...]) -> float:
        """How much more the village's measures will score with this side of a tile. `own` are that side's."""
        future, player = self._future, self._future.players[self._seat]
        village, upgrades = player.village, future.upgraded
        gain = self._building(tile, upgraded, own)
        player.village, future.upgraded = village, upgrades
        return gain

    def _building(self, tile: int, upgraded: bool, own: tuple[Score, ...]) -> float:
        future, seat, measures = self._future, self._seat, self._holdings.village_measures
        future.upgraded &= ~(1 << tile)
        if future.upgraded not in self._before:
            self._before[future.upgraded] = [measure(one, future, Scope(seat, at)) for at, one in measures]
        before = self._before[future.upgraded]
        future.players[seat].village = self._holdings.map.grown(tile)
        future.upgraded |= upgraded << tile
        gain = 0.0
        for one in own:
            gain += measure(one, future, Scope(seat, tile))
        for index, (place, one) in enumerate(measures):
            if place != tile:
                gain += measure(one, future, Scope(seat, place)) - before[index]
        return gain
