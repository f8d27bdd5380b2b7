"""A player's tiles, and what follows from them alone. They change seldom, so this is kept between turns."""

from __future__ import annotations

from math import fsum

from kfdsl.bots.greedy.routes import Routes, grown, routes_to
from kfdsl.bots.greedy.values.pack_facts import PackFacts
from kfdsl.bots.greedy.values.pack_values import PackValues
from kfdsl.bots.greedy.values.sets import Sets, measure, read_sets
from kfdsl.bots.greedy.values.tile_analysis import ScoreLines
from kfdsl.bots.greedy.values.trials import attachment_points
from kfdsl.engine.effects.attachments import hosts, unused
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
_LIKELIEST_HAND = 0.7


class VillageMap:
    """A village in one season: the ways through it, and how it may grow."""

    def __init__(self, facts: PackFacts, table: Table, seat: int) -> None:
        village = self.village = table.players[seat].village
        self.routes: Memo[tuple[int, Way], Routes] = Memo(lambda target: routes_to(village, *target))
        self._facts = facts
        self._to_come = _TILES_A_SEASON * facts.seasons_left[table.season]
        self._grown: dict[int, Village] = {}

    def suits(self, facts: PackFacts, table: Table, seat: int) -> bool:
        is_same_village = self.village is table.players[seat].village and self._facts is facts
        return is_same_village and self._to_come == _TILES_A_SEASON * facts.seasons_left[table.season]

    def grown(self, tile: int) -> Village:
        """With some tiles of the seasons to come, and then this one, unless it is NOWHERE."""
        if tile not in self._grown:
            if tile == NOWHERE:
                village, more = (
                    self.village,
                    self._facts.some_tiles(self._to_come, mask_of(self.village.spots)),
                )
            else:
                village, more = self.grown(NOWHERE), [self._facts.rules.tiles[tile]]
            for printed in more:
                village = village if printed.index in village.spots else grown(village, printed)
            self._grown[tile] = village
        return self._grown[tile]


class VillageValues:
    """Every table that it is given must show the same season, and the same tiles for this seat.

    The `promised` tiles are not the player's yet, but will be.
    """

    def __init__(
        self, pack: PackValues, table: Table, seat: int, map: VillageMap, promised: tuple[int, ...] = ()
    ) -> None:
        player, tiles, facts = table.players[seat], table.rules.tiles, pack.facts
        self.pack, self.facts, self.weights, self.seat = pack, facts, pack.weights, seat
        self.map, self.village, self.promised = map, player.village, promised
        self.left, self.stage = facts.seasons_left[table.season], pack.stages[table.season]
        self.tiles, self.gathered = pack.tiles[table.season], pack.gathered(self.stage)
        waiting = [
            tile for tile in player.owned + promised if tiles[tile].back and not table.is_upgraded(tile)
        ]
        self.upgradable = [tile for tile in waiting if tile in player.village.spots]
        self.upgradable_later = [tile for tile in waiting if tile not in player.village.spots]
        self.output = [0] * len(facts.pools)  # by kind, the most that one use of their own tiles gives
        # Each line comes with its tile, and the chance that it counts in the end.
        self.sets: list[tuple[int, Score, float]] = []
        self.measures: list[tuple[int, Score, float]] = []
        self.village_measures: list[tuple[int, Score, float]] = []
        self.counts_pieces = 0
        self.is_steady = True  # what a tile adds to the measures depends on the village alone
        self.gains: dict[tuple[int, bool], float] = {}  # those additions, where that holds
        self._read, self._costs = facts.readings[table.season, table.powers[seat]]
        self._attachments: list[tuple[float, int, list[int]]] | None = None
        self._add(NOWHERE, facts.common, 1.0)
        for tile in player.owned + promised + player.cards:
            self._add(tile, facts.lines(table, tile), 1.0)
            for kind, count in facts.outputs[table.upgraded >> tile & 1][tile]:
                self.output[kind] = max(self.output[kind], count)
            for item in table.attached.get(tile, ()):
                self._add(tile, facts.fronts[item], 1.0)
        for tile in player.hand + player.chosen:
            self._add(tile, facts.fronts[tile], min(_LIKELIEST_HAND, pack.weights.hand[self.stage]))

    def _add(self, tile: int, lines: ScoreLines, chance: float) -> None:
        for line in lines.sets:
            self.sets.append((tile, line, chance))
        if lines.measures:
            self.measures += [(tile, one, chance) for one in lines.measures]
            self.village_measures += [(tile, one, chance) for one in lines.village_measures]
            self.counts_pieces |= lines.counts_pieces
            self.is_steady &= lines.is_steady or not lines.village_measures

    def attachment_gain(self, table: Table, host: int, item: int) -> float:
        return self.tiles[item].front + attachment_points(table, self.seat, host, item)

    def attachments(self, table: Table) -> list[tuple[float, int, list[int]]]:
        """What an upgrade could buy: a gain, a host, and the attachments that differ only in their cost."""
        if self._attachments is None:
            alike: dict[tuple[object, ...], list[int]] = {}
            for item in unused(table, table.lookups.for_sale[len(table.players)]):
                sort = self.facts.likeness[item], table.lookups.tiles[item].fits_like
                alike.setdefault(sort, []).append(item)
            self._attachments = [
                (self.attachment_gain(table, host, items[0]), host, items)
                for items in alike.values()
                for host in hosts(table, self.seat, items[0])
            ]
        return self._attachments

    def read(self, table: Table, tile: int, line: Score) -> Sets | None:
        sets = self._read.get(id(line))
        if sets is None:
            sets = read_sets(line, table, Scope(self.seat, tile))
            if sets and id(line) in self.facts.settled:
                self._read[id(line)] = sets
        return sets

    def cost(self, table: Table, tile: int) -> tuple[Wants, ...]:
        """The readings of the cost of an upgrade or an attachment, with the narrowest want of each first."""
        asked, cost = self._costs.get(tile), table.rules.tiles[tile].cost
        if asked is None:
            stand_ins = table.powers[self.seat].when_upgrading
            unsorted = readings(cost, table, Scope(self.seat, tile), (), stand_ins) if cost else ((),)
            asked = tuple(tuple(sorted(wants, key=lambda want: want[1].bit_count())) for wants in unsorted)
            if id(cost) in self.facts.settled:
                self._costs[tile] = asked
        return asked

    def measured(self, table: Table) -> float:
        """What the measures score on a table."""
        return fsum(
            [chance * measure(one, table, Scope(self.seat, tile)) for tile, one, chance in self.measures]
        )
