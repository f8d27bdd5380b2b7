"""The table as it may look in the end, on which to work out the score lines that measure."""

from __future__ import annotations

from kfdsl.bots.greedy.village_values import Estate
from kfdsl.engine.state.state import NOWHERE
from kfdsl.engine.state.table import Action, Table
from kfdsl.language.ast.base import Expression


class Forecast:
    """One player has a larger village, more goods and few workers. It holds for one decision."""

    def __init__(self, estate: Estate, table: Table) -> None:
        self._estate, self._seat = estate, estate.seat
        self._gains: dict[tuple[int, bool], float] = {}
        self._values: dict[int, list[int]] = {}  # of the village's measures, by the tiles that are upgraded
        self._future = future = table.copy()
        player, pieces = future.players[estate.seat], table.rules.pieces
        player.village = estate.grounds.grown(NOWHERE)
        for tile in list(player.village.spots)[::2] if estate.left else []:
            future.upgraded |= table.rules.upgradable & 1 << tile
        for colour in pieces.colours:
            usual, own = int(pieces.kinds[colour].blind), player.screen[colour]
            for anyone in future.players:
                anyone.screen[colour] = usual
            if not estate.left:
                player.screen[colour] = own // 2
        if growth := round(estate.almanac.weights.growth * estate.left):
            future.give(estate.seat, tuple([(kind, growth) for kind in estate.almanac.goods]))

    def measured(self) -> float:
        return self._estate.measured(self._future)

    def measured_with(self, kind: int, more: int) -> float:
        screen = self._future.players[self._seat].screen
        screen[kind] += more
        points = self.measured()
        screen[kind] -= more
        return points

    def gain(self, tile: int, upgraded: bool, own: tuple[Expression, ...]) -> float:
        """How much more the measures will score with this side of a tile, whose own they are."""
        if (tile, upgraded) not in self._gains:
            future, player = self._future, self._future.players[self._seat]
            village, upgrades = player.village, future.upgraded
            self._gains[tile, upgraded] = self._building(tile, upgraded, own)
            player.village, future.upgraded = village, upgrades
        return self._gains[tile, upgraded]

    def _building(self, tile: int, upgraded: bool, own: tuple[Expression, ...]) -> float:
        future, seat, measures = self._future, self._seat, self._estate.village_measures
        future.upgraded &= ~(1 << tile)
        if future.upgraded not in self._values:
            self._values[future.upgraded] = [one.value(Action(future, seat, at)) for at, one, _ in measures]
        before = self._values[future.upgraded]
        future.players[seat].village = self._estate.grounds.grown(tile)
        future.upgraded |= upgraded << tile
        gain = 0.0
        for one in own:
            gain += one.value(Action(future, seat, tile))
        for index, (place, one, chance) in enumerate(measures):
            if place != tile:
                gain += chance * (one.value(Action(future, seat, place)) - before[index])
        return gain
