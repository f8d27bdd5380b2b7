"""A player's tiles, and what follows from them alone. They change seldom, so this is kept between turns."""

from __future__ import annotations

from kfdsl.bots.almanac import Almanac
from kfdsl.bots.layout import Routes, grown, routes_to
from kfdsl.bots.sets import Sets, read_sets
from kfdsl.core.hexes import Way
from kfdsl.core.matching import Wants
from kfdsl.core.memo import Memo
from kfdsl.core.state import NOWHERE
from kfdsl.core.village import Village
from kfdsl.language.abilities import When
from kfdsl.language.constructs import Expression
from kfdsl.language.scores import Per
from kfdsl.language.table import Action, Table

_TILES_A_SEASON = 2


class Estate:
    """Every table that it is given must show the same season, and the same tiles for this seat."""

    def __init__(self, almanac: Almanac, table: Table, seat: int) -> None:
        player, tiles = table.players[seat], table.rules.tiles
        self.almanac, self.seat, self.village = almanac, seat, player.village
        self.left = almanac.seasons_left[table.season]
        self.upgradable = [
            tile for tile in player.village.spots if tiles[tile].back and not table.upgraded >> tile & 1
        ]
        hope = almanac.weights.hope
        scoring = [
            (NOWHERE, almanac.common, 1.0),
            *((tile, almanac.lines(table, tile), 1.0) for tile in player.owned),
            *((tile, almanac.fronts[tile], hope) for tile in player.hand + player.chosen),
        ]
        # Each with its tile, and the chance that it counts in the end.
        self.sets = [(tile, line, chance) for tile, lines, chance in scoring for line in lines.sets]
        self.measures = [(tile, one, chance) for tile, lines, chance in scoring for one in lines.measures]
        self.counts_pieces, self.scores_workers, self.is_steady = 0, False, True
        for _, lines, _ in scoring:
            if lines.measures or lines.sets:
                self.counts_pieces |= lines.counts_pieces
                self.scores_workers |= lines.scores_workers
                self.is_steady &= lines.is_steady
        self.is_steady &= almanac.is_steady
        self.prospects = almanac.prospects[table.season]
        village = self.village
        self.routes: Memo[tuple[int, Way], Routes] = Memo(lambda target: routes_to(village, *target))
        self._villages: dict[int, Village] = {}
        self._read, self._costs = almanac.readings[table.season, table.powers[seat]]
        self._gains: dict[tuple[int, bool], float] = {}

    def read(self, table: Table, tile: int, line: Per) -> Sets | None:
        sets = self._read.get(id(line))
        if sets is None:
            sets = read_sets(line, Action(table, self.seat, tile))
            if sets and id(line) in self.almanac.settled:
                self._read[id(line)] = sets
        return sets

    def cost(self, table: Table, tile: int) -> tuple[Wants, ...]:
        """The readings of an upgrade's cost, with the narrowest want of each first."""
        readings, cost = self._costs.get(tile), table.rules.tiles[tile].cost
        if readings is None:
            widen = table.powers[self.seat].stand_ins[When.UPGRADING].widen
            unsorted = cost.readings(Action(table, self.seat, tile), (), widen) if cost else ((),)
            readings = tuple(tuple(sorted(wants, key=lambda want: want[1].bit_count())) for wants in unsorted)
            if id(cost) in self.almanac.settled:
                self._costs[tile] = readings
        return readings

    def measured(self, table: Table) -> float:
        """What the measures score on a table."""
        return sum(
            [chance * one.value(Action(table, self.seat, tile)) for tile, one, chance in self.measures]
        )

    def measures_gain(self, table: Table, tile: int, upgraded: bool) -> float:
        """How much more the measures will score in the end, if the player has this side of a tile."""
        almanac = self.almanac
        lines = (almanac.backs if upgraded else almanac.fronts)[tile]
        if not (self.measures or lines.measures):
            return 0.0
        gain = self._gains.get((tile, upgraded))
        if gain is None:
            gain = self._measures_gain(table, tile, upgraded, lines.measures)
            if self.is_steady and lines.is_steady and not (self.counts_pieces or lines.counts_pieces):
                self._gains[tile, upgraded] = gain
        return gain

    def _measures_gain(self, table: Table, tile: int, upgraded: bool, own: tuple[Expression, ...]) -> float:
        future = self.future(table)
        others = [measure for measure in self.measures if measure[0] != tile]
        future.upgraded &= ~(1 << tile)
        before = [one.value(Action(future, self.seat, place)) for place, one, _ in others]
        future.players[self.seat].village = self._village(table, tile)
        future.upgraded |= upgraded << tile
        gain = float(sum([one.value(Action(future, self.seat, tile)) for one in own]))
        for (place, one, chance), old in zip(others, before, strict=True):
            gain += chance * (one.value(Action(future, self.seat, place)) - old)
        return gain

    def future(self, table: Table) -> Table:
        """The table as it may look in the end: a larger village, more goods and few workers."""
        future, pieces = table.copy(), table.rules.pieces
        player = future.players[self.seat]
        player.village = self._village(table, NOWHERE)
        for tile in list(player.village.spots)[::2] if self.left else ():
            future.upgraded |= (table.rules.tiles[tile].back is not None) << tile
        for seat, anyone in enumerate(future.players):
            for colour in pieces.colours:
                usual = int(pieces.kinds[colour].blind)
                anyone.screen[colour] = (
                    usual if self.left or seat != self.seat else anyone.screen[colour] // 2
                )
        growth = round(self.almanac.weights.growth * self.left)
        future.give(self.seat, tuple([(kind, growth) for kind in self.almanac.goods]))
        return future

    def _village(self, table: Table, tile: int) -> Village:
        """As it may grow, with one more tile if that is given."""
        if tile not in self._villages:
            if tile == NOWHERE:
                village, more = (
                    self.village,
                    self.almanac.some_tiles(_TILES_A_SEASON * self.left, table.shown),
                )
            else:
                village, more = self._village(table, NOWHERE), [table.rules.tiles[tile]]
            for printed in more:
                village = village if printed.index in village.spots else grown(village, printed)
            self._villages[tile] = village
        return self._villages[tile]
