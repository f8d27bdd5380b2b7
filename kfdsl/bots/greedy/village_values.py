"""A player's tiles, and what follows from them alone. They change seldom, so this is kept between turns."""

from __future__ import annotations

from kfdsl.bots.greedy.pack_values import PackValues
from kfdsl.bots.greedy.routes import Routes, grown, routes_to
from kfdsl.bots.greedy.sets import Sets, measure, read_sets
from kfdsl.bots.greedy.tile_analysis import ScoreLines
from kfdsl.engine.state.evaluate import readings
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.unions import Score
from kfdsl.model.hexes import Way
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import mask_of
from kfdsl.model.places import NOWHERE
from kfdsl.model.village import Village
from kfdsl.support.memo import Memo

_TILES_A_SEASON = 2


class VillageMap:
    """A village in one season: the ways through it, and how it may grow."""

    def __init__(self, pack_values: PackValues, table: Table, seat: int) -> None:
        village = self.village = table.players[seat].village
        self.routes: Memo[tuple[int, Way], Routes] = Memo(lambda target: routes_to(village, *target))
        self._pack_values, self._shown = pack_values, table.shown
        self._to_come = _TILES_A_SEASON * pack_values.seasons_left[table.season]
        self._grown: dict[int, Village] = {}

    def grown(self, tile: int) -> Village:
        """With some tiles of the seasons to come, and then this one, unless it is NOWHERE."""
        if tile not in self._grown:
            if tile == NOWHERE:
                village, more = self.village, self._pack_values.some_tiles(self._to_come, self._shown)
            else:
                village, more = self.grown(NOWHERE), [self._pack_values.rules.tiles[tile]]
            for printed in more:
                village = village if printed.index in village.spots else grown(village, printed)
            self._grown[tile] = village
        return self._grown[tile]


class VillageValues:
    """Every table that it is given must show the same season, and the same tiles for this seat."""

    def __init__(self, pack_values: PackValues, table: Table, seat: int, village_map: VillageMap) -> None:
        player, tiles = table.players[seat], table.rules.tiles
        self.pack_values, self.seat, self.village_map, self.village = (
            pack_values,
            seat,
            village_map,
            player.village,
        )
        self.left = pack_values.seasons_left[table.season]
        self.prospects = pack_values.prospects[table.season]
        self.owned = mask_of(player.owned)
        self.upgraded = table.upgraded & self.owned
        self.upgradable = [
            tile for tile in player.village.spots if tiles[tile].back and not table.upgraded >> tile & 1
        ]
        # Each line comes with its tile, and the chance that it counts in the end.
        self.sets: list[tuple[int, Score, float]] = []
        self.measures: list[tuple[int, Score, float]] = []
        self.village_measures: list[tuple[int, Score, float]] = []
        self.counts_pieces, self.scores_workers, self.is_steady = 0, False, pack_values.is_steady
        self.gains_last = True  # what a tile adds to the measures does not depend on any piece
        self.is_plain = True  # what its upgrades gain does not depend on any piece
        self._read, self._costs = pack_values.readings[table.season, table.powers[seat]]
        self._add(table, NOWHERE, pack_values.common, 1.0)
        for tile in player.owned:
            if not self.prospects[tile].is_plain:
                self.is_plain &= tile not in self.upgradable
                self._add(table, tile, pack_values.lines(table, tile), 1.0)
        for tile in player.hand + player.chosen:
            self._add(table, tile, pack_values.fronts[tile], pack_values.weights.hope)
        self.is_plain &= not self.village_measures
        self.worths = pack_values.plain_worths[table.season]
        self.upgrades: list[tuple[float, int]] | None = (
            None  # kept by Valuation, if the village_values is plain
        )
        self.gains: dict[tuple[int, bool], float] = {}  # kept by Valuation, if they last

    def _add(self, table: Table, tile: int, lines: ScoreLines, chance: float) -> None:
        for line in lines.sets:
            sets = self.read(table, tile, line) if chance < 1 and lines.is_steady else None
            if not sets or sets.may_raise(self.pack_values.prices[table.season], chance):
                self.sets.append((tile, line, chance))
        if lines.measures:
            self.measures += [(tile, one, chance) for one in lines.measures]
            self.village_measures += [(tile, one, chance) for one in lines.village_measures]
            self.counts_pieces |= lines.counts_pieces
            if lines.village_measures and (lines.counts_pieces or not lines.is_steady):
                self.gains_last = False
        self.scores_workers |= lines.scores_workers
        self.is_steady &= lines.is_steady

    def read(self, table: Table, tile: int, line: Score) -> Sets | None:
        sets = self._read.get(id(line))
        if sets is None:
            sets = read_sets(line, table, Scope(self.seat, tile))
            if sets and id(line) in self.pack_values.settled:
                self._read[id(line)] = sets
        return sets

    def cost(self, table: Table, tile: int) -> tuple[Wants, ...]:
        """The readings of an upgrade's cost, with the narrowest want of each first."""
        asked, cost = self._costs.get(tile), table.rules.tiles[tile].cost
        if asked is None:
            stand_ins = table.powers[self.seat].when_upgrading
            unsorted = readings(cost, table, Scope(self.seat, tile), (), stand_ins) if cost else ((),)
            asked = tuple(tuple(sorted(wants, key=lambda want: want[1].bit_count())) for wants in unsorted)
            if id(cost) in self.pack_values.settled:
                self._costs[tile] = asked
        return asked

    def measured(self, table: Table) -> float:
        """What the measures score on a table."""
        return sum(
            [chance * measure(one, table, Scope(self.seat, tile)) for tile, one, chance in self.measures]
        )
