"""A player's tiles and cards, and what follows from them. They change seldom, so it is kept between turns."""

from __future__ import annotations

from typing import Final

from kfdsl.bots.greedy.routes import Routes, grown, routes_to
from kfdsl.bots.greedy.values.added_points import attachment_points
from kfdsl.bots.greedy.values.list_prices import ListPrices
from kfdsl.bots.greedy.values.pack_traits import PackTraits
from kfdsl.bots.greedy.values.sets import Sets, measure, read_sets
from kfdsl.engine.effects.attachments import hosts, suits_workers, unused
from kfdsl.engine.state.amounts import readings
from kfdsl.engine.state.snapshots import snapshot
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ast.unions import Score
from kfdsl.model.hexes import Way
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import mask_of
from kfdsl.model.places import NOWHERE, side_place
from kfdsl.model.village import Village

_TILES_A_SEASON: Final = 2
_LIKELIEST_HAND: Final = 0.7
_MARKET: Final = Fact.MARKET  # a member of an enum is slow to look up

OwnedSets = tuple[int, Sets, float]
"""A line that uses pieces up, between its tile and the chance that it counts in the end."""

Measure = tuple[int, Score, float]
"""A line that uses nothing up, between its tile and the chance that it counts in the end."""

Purchase = tuple[float, int, list[int]]
"""What an upgrade could buy: a gain, a host, and the attachments that differ only in their cost."""


class VillageMap:
    """The ways through a village, and how it may grow by so many tiles."""

    def __init__(self, traits: PackTraits, village: Village, to_come: int) -> None:
        self._traits, self.village, self.to_come = traits, village, to_come
        self._routes: dict[tuple[int, Way], Routes] = {}
        self._grown: dict[int, Village] = {}

    def routes(self, target: int, way: Way) -> Routes:
        routes = self._routes.get((target, way))
        if routes is None:
            routes = self._routes[target, way] = routes_to(self.village, target, way)
        return routes

    def grown(self, tile: int) -> Village:
        """The village with some tiles of the seasons to come, and then this one, unless it is NOWHERE."""
        if tile not in self._grown:
            if tile == NOWHERE:
                village = self.village
                more = self._traits.some_tiles(self.to_come, mask_of(village.spots))
            else:
                village, more = self.grown(NOWHERE), [self._traits.rules.tiles[tile]]
            for printed in more:
                village = village if printed.index in village.spots else grown(village, printed)
            self._grown[tile] = village
        return self._grown[tile]


class Holdings:
    """One seat's holdings, under a snapshot of all that their sentences read.

    The `promised` tiles are not the player's yet, but will be. The `forbidden` ones are not to be bid on,
    used or picked. An `earlier` one may lend its map.
    """

    def __init__(
        self,
        pack: ListPrices,
        table: Table,
        seat: int,
        promised: tuple[int, ...],
        forbidden: frozenset[int],
        earlier: Holdings | None,
    ) -> None:
        player, traits, upgraded = table.players[seat], pack.traits, table.upgraded
        self.pack, self.traits, self.weights, self.seat = pack, traits, pack.weights, seat
        self.village, self.promised, self.season = player.village, promised, table.season
        self.places, self.forbidden = player.owned + promised, forbidden
        self.left, self.stage = traits.seasons_left[table.season], pack.stages[table.season]
        self.tiles, self.gathered = pack.tiles[table.season], pack.gathered[self.stage]
        powers, to_come = table.powers[seat], _TILES_A_SEASON * self.left
        stand_ins = powers.when_paying.standing_for(traits.wanted)
        stand_ins |= powers.when_upgrading.standing_for(traits.wanted)
        counts_all_workers = not self.left or stand_ins & table.lookups.workers
        self.screen_limits = [] if counts_all_workers else traits.screen_limits
        if earlier and earlier.village is self.village and earlier.map.to_come == to_come:
            self.map: VillageMap = earlier.map
        else:
            self.map = VillageMap(traits, self.village, to_come)
        self.upgradable: list[int] = []
        self.upgradable_later: list[int] = []  # those that are not placed yet
        self.output = [0] * len(traits.pools)  # by kind, the most that one use of their own tiles gives
        # Each line comes with its tile, and the chance that it counts in the end.
        self.sets: list[OwnedSets] = []
        self.measures: list[Measure] = []
        self.village_measures: list[tuple[int, Score]] = []  # the sure ones that another tile can change
        self.layout_measures: list[Measure] = []
        self.counts_pieces, self.counts_cards = 0, False
        self.gains: dict[tuple[int, bool], float] = {}  # what a side of a covered tile adds to the measures
        self._settled_sets, self._settled_costs = traits.readings[table.season, powers]
        self._sets: dict[tuple[int, bool], list[Sets]] = {}
        self._attachment_points: dict[tuple[int, int], int] = {}
        self._offers: list[Purchase] | None = None  # whether or not they are sold out
        self._purchases: list[Purchase] = []
        self._market: tuple[object, ...] = ()
        self._reads = 0
        self._add(table, NOWHERE, NOWHERE, False, 1.0)
        for tile in self.places + player.cards:
            is_upgraded = bool(upgraded >> tile & 1)
            self._add(table, tile, tile, is_upgraded, 1.0)
            for kind, count in traits.outputs[is_upgraded][tile]:
                if count > self.output[kind]:
                    self.output[kind] = count
            for item in table.attached.get(tile, ()):
                self._add(table, tile, item, False, 1.0)
            if not is_upgraded and traits.has_back[tile]:
                (self.upgradable if tile in self.village.spots else self.upgradable_later).append(tile)
        for tile in player.hand + player.chosen:
            if tile not in forbidden:
                self._add(table, tile, tile, False, min(_LIKELIEST_HAND, pack.weights.hand[self.stage]))
        self._facts = Fact(self._reads)
        self._snapshot = snapshot(table, self._facts, seat)

    def _add(self, table: Table, tile: int, source: int, upgraded: bool, chance: float) -> None:
        lines = self.traits.lines[upgraded][source]
        self._reads |= self.traits.reads[source]
        if lines.sets:
            found = self.sets_of(table, tile, upgraded) if tile == source else self._read(table, tile, source)
            self.sets += [(tile, sets, chance) for sets in found]
        if lines.measures:
            self.measures += [(tile, one, chance) for one in lines.measures]
            self.village_measures += [(tile, one) for one in lines.village_measures if chance == 1]
            self.counts_pieces |= lines.counts_pieces
            self.counts_cards |= lines.counts_cards
            self.layout_measures += [(tile, one, chance) for one in lines.layout_measures]

    def suits(self, table: Table) -> bool:
        return snapshot(table, self._facts, self.seat) == self._snapshot

    def covers(self, tile: int) -> bool:
        """Whether the snapshot holds all that the tile's worth depends on, so that it can be kept too."""
        return not self.traits.reads[tile] & ~self._reads

    def sets_of(self, table: Table, tile: int, upgraded: bool) -> list[Sets]:
        lines = self.traits.lines[upgraded][tile]
        kept = self._settled_sets if lines.has_settled_sets else self._sets
        found = kept.get((tile, upgraded))
        if found is None:
            found = self._read(table, tile, tile, upgraded)
            if lines.has_settled_sets or self.covers(tile):
                kept[tile, upgraded] = found
        return found

    def _read(self, table: Table, tile: int, source: int, upgraded: bool = False) -> list[Sets]:
        scope = Scope(self.seat, tile, None, NOWHERE if tile == NOWHERE else side_place(source, upgraded))
        lines, availability = self.traits.lines[upgraded][source], self.traits.availability
        return [sets for line in lines.sets if (sets := read_sets(line, table, scope, availability))]

    def attachment_gain(self, table: Table, host: int, item: int) -> float:
        key = host, self.traits.scores_like[item]
        if key not in self._attachment_points or not self.covers(item):
            self._attachment_points[key] = attachment_points(table, self.seat, host, item)
        return self.tiles[item].front + self._attachment_points[key]

    def purchases(self, table: Table) -> list[Purchase]:
        """The attachments that gain anything and suit the workers on their hosts, from the best down."""
        if self._offers is None:
            self._offers = [
                (gain, host, items)
                for like, groups in self.traits.for_sale.items()
                for host in hosts(table, self.seat, like)
                for items in groups
                if (gain := self.attachment_gain(table, host, items[0])) > 0
            ]
            self._offers.sort(reverse=True)
        if self._offers and (market := snapshot(table, _MARKET, self.seat)) != self._market:
            left = {items[0]: items for _, _, items in self._offers}
            left = {first: unused(table, items) for first, items in left.items()}
            self._market = market
            self._purchases = [
                (gain, host, left[items[0]]) for gain, host, items in self._offers if left[items[0]]
            ]
        sites = table.sites
        return [
            one for one in self._purchases if one[1] not in sites or suits_workers(table, one[2][0], one[1])
        ]

    def cost(self, table: Table, tile: int) -> tuple[Wants, ...]:
        """The readings of the cost of an upgrade or an attachment, with the narrowest want of each first."""
        asked = self._settled_costs.get(tile)
        if asked is None:
            cost, stand_ins = table.rules.tiles[tile].cost, table.powers[self.seat].when_upgrading
            unsorted = readings(cost, table, Scope(self.seat, tile), (), stand_ins) if cost else ((),)
            asked = tuple(tuple(sorted(wants, key=lambda want: want[1].bit_count())) for wants in unsorted)
            if self.traits.has_settled_cost[tile]:
                self._settled_costs[tile] = asked
        return asked

    def measured(self, table: Table, measures: list[Measure]) -> float:
        total = 0.0
        for tile, line, chance in measures:
            total += chance * measure(line, table, Scope(self.seat, tile))
        return total
