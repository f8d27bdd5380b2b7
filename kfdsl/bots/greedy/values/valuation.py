"""What pieces, effects and tiles are worth to one player, as the game stands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import fsum
from typing import Final

from kfdsl.bots.greedy.routes import grown
from kfdsl.bots.greedy.values.added_points import ability_points
from kfdsl.bots.greedy.values.appraisals import effect_worth, worth_of
from kfdsl.bots.greedy.values.forecast import Forecast
from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.greedy.values.inventory import Inventory, Stockpile
from kfdsl.bots.greedy.values.job_list import JobList
from kfdsl.bots.greedy.values.pricer import Pricer
from kfdsl.bots.greedy.values.sets import Sets
from kfdsl.engine.effects.actions import owned_actions
from kfdsl.engine.effects.prices import can_afford
from kfdsl.engine.moves.types import DoAction
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import Timing
from kfdsl.language.ast.footprint import Fact, FromDeck, GoodsAt, Quantity, Unit, Where
from kfdsl.language.ast.unions import Effect
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_OVER
from kfdsl.model.pieces import kinds_in
from kfdsl.model.sorts import Sort

_WAYS: Final = tuple(Way)
_HERE: Final = Where.HERE  # a member of an enum is slow to look up
_STEPS: Final = Unit.STEPS
_MOST_BOUGHT_STEPS: Final = 6

Trier = Callable[["SeatValuation", Effect, Scope], float]
"""Tries an effect on a copy of the table, and gives what it gains."""


class SeatValuation(Pricer):
    """The prices of one player. It reads nothing that is hidden from them.

    It is kept for as long as their holdings and their stockpile stay the same, and with it each worth that
    depends on nothing else. `depth` is the number of trials inside which it is made.
    """

    def __init__(
        self, holdings: Holdings, stockpile: Stockpile, table: Table, trier: Trier, depth: int
    ) -> None:
        self.holdings, self.traits, self.stage = holdings, holdings.traits, holdings.stage
        self._stockpile, self.trier, self.depth = stockpile, trier, depth
        self.inventory = inventory = Inventory(holdings, stockpile)
        decks = holdings.pack.deck_worths[table.season]
        super().__init__(table, holdings.seat, inventory.prices, stockpile.pools, decks, holdings.weights)
        self._forecast: Forecast | None = None
        self._job_lists: dict[int, JobList] = {}
        self._shortages: dict[int, tuple[int, float]] | None = None
        self._steps_for_sale: tuple[int, float, DoAction | None] | None = None
        self._expected: list[float] = []
        self._uses: dict[int, float] = {}  # by their number in PackTraits
        self._tiles: dict[int, float] = {}
        for kind in kinds_in(holdings.counts_pieces):
            change = (self.forecast.measured_with(kind, 2) - self.forecast.measured()) / 2
            inventory.prices[kind] += change
            inventory.points[kind] += change

    def at(self, holdings: Holdings, table: Table) -> SeatValuation:
        """The valuation for a later decision: this one, moved to that table, if it still holds."""
        stockpile = Stockpile(holdings, table)
        if holdings is not self.holdings or stockpile != self._stockpile:
            return SeatValuation(holdings, stockpile, table, self.trier, self.depth)
        self.table, self._forecast = table, None
        return self

    @property
    def forecast(self) -> Forecast:
        if self._forecast is None:
            self._forecast = Forecast(self.holdings, self.table)
        return self._forecast

    def job_list(self, way: int) -> JobList:
        found = self._job_lists.get(way)
        if found is None:
            upgrades = self.upgrades()
            if self.holdings.upgradable_later and self.holdings.left:
                later = [(self.upgrade_gain(tile), tile) for tile in self.holdings.upgradable_later]
                upgrades += sorted([(gain * self.weights.lead, tile) for gain, tile in later], reverse=True)
            found = JobList(self.holdings, self.inventory, self.table, _WAYS[way], upgrades)
            self._job_lists[way] = found
        return found

    def worth(self, effect: Effect, scope: Scope) -> float:
        return effect_worth(effect, self, scope)

    def try_out(self, effect: Effect, scope: Scope) -> float:
        return self.trier(self, effect, scope)

    def gaining(self, kind: int, count: float) -> float:
        shortages = self._shortages
        if shortages is None:
            shortages = self._shortages = self.job_list(self.table.rule(TRANSPORT_OVER, self.seat)).shortages
        if kind not in shortages:
            return self.prices[kind] * count
        lacking, premium = shortages[kind]
        return self.prices[kind] * count + premium * (count if count < lacking else lacking)

    def losing(self, kind: int, count: int) -> float:
        return self.prices[kind] * count + self.inventory.loss(kind, count)

    def items_worth(self, deck: int, count: int) -> float:
        """The worth of the best of the open cards, or of unseen ones."""
        tiles, usual = self.table.rules.tiles, self.deck_worths[deck]
        worths = [self.tile_worth(card) for card in self.table.row if tiles[card].deck == deck]
        better = sorted([worth for worth in worths if worth > usual], reverse=True)[: max(0, count)]
        return fsum(better) + usual * (count - len(better))

    def card_worth(self, card: int) -> float:
        """The worth of keeping a card that the player holds."""
        if card not in self.table.players[self.seat].cards:
            return super().card_worth(card)
        worth = self.inventory.single_worths.get(card)
        if worth is None:
            return self.tile_worth(card)
        return worth + self.holdings.tiles[card].front + self._points_for_holding(card)

    def _points_for_holding(self, card: int) -> float:
        if not self.holdings.counts_cards:
            return 0.0
        without = self.table.copy()
        player = without.players[self.seat]
        player.cards = tuple([other for other in player.cards if other != card])
        measures = self.holdings.measures
        return self.holdings.measured(self.table, measures) - self.holdings.measured(without, measures)

    def jobs_worth(self, steps: int, upgrades: int, scope: Scope) -> float:
        jobs = self.job_list(self.table.rule(TRANSPORT_OVER, scope.seat, scope.tile))
        worth = jobs.worth(steps, upgrades)
        if steps and worth:
            more, price, _ = self.steps_for_sale()
            for bought in range(1, more + 1):
                worth = max(worth, jobs.worth(steps + bought, upgrades) - bought * price)
        return worth

    def steps_for_sale(self) -> tuple[int, float, DoAction | None]:
        """How many more steps the player can buy in a transport, the price of one, and the move that buys."""
        if self._steps_for_sale is None:
            self._steps_for_sale = (0, 0.0, None)
            for owned in owned_actions(self.table, self.seat):
                footprint = owned.action.effect.footprint
                if owned.action.timing is Timing.TRANSPORT and footprint.costs:
                    scope = Scope(self.seat, owned.here)
                    given = [one for one in footprint.gives if isinstance(one, Quantity)]
                    steps = sum([evaluate(far, self.table, scope) for unit, far in given if unit is _STEPS])
                    times, price = self.terms(footprint.costs[0], scope)
                    if steps > 0 and times:
                        most = min(_MOST_BOUGHT_STEPS, steps * times)
                        self._steps_for_sale = (most, price / steps, owned.move)
        return self._steps_for_sale

    def free_upgrades_worth(self, upgrades: int) -> float:
        return fsum([gain for gain, _ in self.upgrades()[:upgrades]])

    def spendable(self, price: GoodsAt, scope: Scope) -> Sequence[int]:
        if price.where is _HERE:
            return self.table.pieces_here(scope, price.goods.mask)
        if not price.goods.mask & self.table.lookups.workers:
            return self.inventory.stock
        is_plain = price.goods.fixed_price and not self.table.powers[self.seat].pays_with_stand_ins
        return self.table.players[self.seat].screen if is_plain else self.table.pieces_of(self.seat)

    def can_afford(self, price: Quantity | FromDeck, scope: Scope) -> bool:
        return can_afford(price, self.table, scope)

    def owns(self, tile: int) -> bool:
        return self.table.owner_of(tile) == self.seat

    def use_worth(self, tile: int) -> float:
        table = self.table
        appraisal, number = self.traits.uses[table.upgraded >> tile & 1][tile]
        if number is None or tile in table.attached:
            return worth_of(appraisal, self, Scope(self.seat, tile)) if appraisal else 0.0
        worth = self._uses.get(number)
        if worth is None:
            assert appraisal is not None
            worth = self._uses[number] = worth_of(appraisal, self, Scope(self.seat, tile))
        return worth

    def upgrade_gain(self, tile: int) -> float:
        """The points that upgrading the tile would add, not counting its cost."""
        listed = self.holdings.tiles[tile]
        gain = listed.back - listed.front
        if listed.is_plain and not self.holdings.village_measures:
            return gain
        return gain + self._side_worth(tile, True) - self._side_worth(tile, False)

    def upgrades(self) -> list[tuple[float, int]]:
        """The gain and the tile of each upgrade in the village that is any good, from the best down."""
        gains = [(gain, tile) for tile in self.holdings.upgradable if (gain := self.upgrade_gain(tile)) > 0]
        gains.sort(reverse=True)
        return gains

    def expected_upgrade(self, tile: int) -> float:
        """The net gain of an upgrade, times its chance, which grows with the share of the cost at hand."""
        holdings, weights, stock = self.holdings, self.weights, self.inventory.stock
        gain = self.upgrade_gain(tile) - holdings.tiles[tile].cost
        if gain <= 0:
            return 0.0
        asked = held = 0
        for count, mask in holdings.cost(self.table, tile)[0]:
            there = 0
            for kind in kinds_in(mask):
                there += stock[kind]
            asked += count
            held += there if there < count else count
        chance = weights.upgrade[self.stage] * (1 + weights.affordable * (held / asked if asked else 1.0))
        chance /= 1 + weights.backlog * (len(holdings.upgradable) + 1)
        return gain * chance if chance < 1 else gain

    def tile_worth(self, tile: int) -> float:
        """The worth of getting a tile or a card, with all that lies on it."""
        table, holdings, listed = self.table, self.holdings, self.holdings.tiles[tile]
        is_bare = table.holds[tile] == table.nothing and tile not in table.attached
        worth = self._tiles.get(tile) if is_bare else None
        if worth is None:
            worth = listed.front
            if holdings.village_measures or not listed.is_plain:
                worth += self._side_worth(tile, False)
            if holdings.left and self.traits.has_back[tile]:
                worth += self.expected_upgrade(tile)
            if self.traits.changes_scoring[tile]:
                worth += ability_points(table, self.seat, tile, self._stockpile.screen)
            if is_bare and holdings.covers(tile):
                self._tiles[tile] = worth
        for appraisal in listed.on_winning:
            worth += worth_of(appraisal, self, Scope(self.seat, tile))
        return worth if is_bare and not table.face_down_on else worth + self.cargo_worth(tile)

    def cargo_worth(self, tile: int) -> float:
        """The worth of the pieces, cards and attachments that lie on a tile or a boat."""
        worth = self._items_on(tile)
        for kind, count in enumerate(self.table.holds[tile]):
            if count:
                worth += self.gaining(kind, count)
        return worth

    def listed_cargo_worth(self, boat: int) -> float:
        """The worth of a boat's cargo to anyone, which tells well enough how much the boats differ."""
        return self.holdings.pack.cargoes[self.holdings.season, self.table.holds[boat]] + self._items_on(boat)

    def _items_on(self, tile: int) -> float:
        table, worth = self.table, 0.0
        if tile in table.face_down_on:
            for lot in table.rules.tiles[tile].cargo[table.season].items:
                if table.rules.decks[lot.deck].sort is Sort.CARD:
                    worth += self.deck_worths[lot.deck] * table.face_down_on.count(tile)
        for item in table.attached.get(tile, ()):
            worth += self.deck_worths[table.rules.tiles[item].deck]
        return worth

    def _side_worth(self, tile: int, upgraded: bool) -> float:
        """What list prices leave out: the side's measures, its sets, and its effects that need a trial."""
        holdings, lines, worth = self.holdings, self.traits.lines[upgraded][tile], 0.0
        if holdings.village_measures or lines.measures:
            gain = holdings.gains.get((tile, upgraded))
            if gain is None:
                gain = self.forecast.gain(tile, upgraded, lines.measures)
                if holdings.covers(tile):
                    holdings.gains[tile, upgraded] = gain
            worth += gain
        if lines.sets:
            for sets in holdings.sets_of(self.table, tile, upgraded):
                worth += self._sets_worth(tile, sets)
        for times, effect, least in [] if self.depth else holdings.tiles[tile].untried[upgraded]:
            worth += times * max(least, self._try_as_built(tile, effect))
        return worth

    def _try_as_built(self, tile: int, effect: Effect) -> float:
        """Tries an effect of a tile. One on offer that looks at its neighbours is given some first.

        That table still has the bids on the tile, so it will not do for an effect that moves tiles or bids.
        """
        table, scope = self.table, Scope(self.seat, tile)
        if tile not in table.offer or Fact.LAYOUT not in effect.footprint.reads or effect.footprint.writes:
            return self.try_out(effect, scope)
        self.table = built = table.copy()
        built.offer = tuple([other for other in table.offer if other != tile])
        built.owners[tile], player = self.seat, built.players[self.seat]
        player.owned, player.village = (*player.owned, tile), grown(player.village, table.rules.tiles[tile])
        worth = self.try_out(effect, scope)
        self.table = table
        return worth

    def _sets_worth(self, tile: int, sets: Sets) -> float:
        holdings, weights, stage = self.holdings, self.weights, self.stage
        if sets.cap == 1 and not sets.here:
            gain, chance, _, _ = self.inventory.single_worth(sets)
            return gain * chance
        stock = self._expected or self._expected_stock()
        more = weights.effort[stage] * sets.ease
        if sets.here:
            is_reachable = holdings.left or tile in holdings.village.spots
            reach = min(1.0, weights.reach[stage]) if is_reachable else 0.0
            more *= reach
            if is_reachable:
                more += weights.output * max([holdings.output[kind] for kind in sets.kinds]) * sets.ease
            stock, held = stock[:], self.table.holds[tile]
            for kind in sets.kinds + sets.wild:
                stock[kind] = held[kind] + reach * stock[kind]
        return sets.worth(stock, self.inventory.points, more, 0.3 if holdings.left else 0.6)

    def _expected_stock(self) -> list[float]:
        """The pieces that the player can expect to end with, less those that score where they lie."""
        table, holdings, weights = self.table, self.holdings, self.weights
        expected = self._expected = list(map(float, self.inventory.unreserved))
        for tile, kind in self.inventory.stores:
            expected[kind] = max(0.0, expected[kind] - table.holds[tile][kind])
        growth, availability = weights.growth * (holdings.left + 0.5), self.traits.availability
        for kind in self.traits.goods:
            expected[kind] += growth * availability[kind]
        for colour in () if holdings.left else table.lookups.colours:
            spent = (1 - min(1.0, weights.unspent)) * self._stockpile.screen[colour]
            expected[colour] = max(0.0, expected[colour] - spent)
        return expected
