"""What pieces, effects and tiles are worth to one player, as the game stands."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import Final

from kfdsl.bots.greedy.values.effects import Appraiser
from kfdsl.bots.greedy.values.forecast import Forecast
from kfdsl.bots.greedy.values.herds import Herds
from kfdsl.bots.greedy.values.inventory import Inventory
from kfdsl.bots.greedy.values.plan import Plan
from kfdsl.bots.greedy.values.sets import Sets
from kfdsl.bots.greedy.values.tile_analysis import PlainUse
from kfdsl.bots.greedy.values.trials import ability_points, attachment_points
from kfdsl.bots.greedy.values.village_values import VillageValues
from kfdsl.engine.effects.actions import owned_actions
from kfdsl.engine.effects.prices import can_afford
from kfdsl.engine.moves.types import DoAction
from kfdsl.engine.state.evaluate import allowance, evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import Timing
from kfdsl.language.ast.footprint import FromDeck, GoodsAt, Quantity, Unit, Where
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_OVER
from kfdsl.model.pieces import kinds_in
from kfdsl.model.sorts import Sort

_WAYS: Final = tuple(Way)
_MOST_BOUGHT_STEPS: Final = 6
_READINESS: Final = 0.3  # the share of a job's gain that counts once its pieces are there


class Valuation(Appraiser):
    """It reads nothing that is hidden from its seat, and holds for one decision."""

    def __init__(self, values: VillageValues, table: Table) -> None:
        seat, sites, pack = values.seat, table.sites, values.pack
        self.values, self.facts, self.stage = values, values.facts, values.stage
        self.leads = [tile for tile in table.players[seat].staked if sites[tile].stakes[-1].seat == seat]
        self.inventory = inventory = Inventory(values, table, self.leads)
        pools = self.facts.pools[:]
        for kind in self.facts.open_kinds:
            pools[kind] = table.supply[kind]
        super().__init__(table, seat, inventory.prices, pools, pack.deck_worths[table.season], pack.weights)
        self._plans: dict[int, Plan] = {}
        self._usual_plan: Plan | None = None
        self._forecast: Forecast | None = None
        self._expected: list[float] = []
        self._uses: dict[int, float] = {}
        self._steps_for_sale: tuple[int, float, DoAction | None] | None = None
        for kind in kinds_in(values.counts_pieces):
            change = (self.forecast.measured_with(kind, 2) - self.forecast.measured()) / 2
            inventory.prices[kind] += change
            inventory.points[kind] += change

    @property
    def forecast(self) -> Forecast:
        if self._forecast is None:
            self._forecast = Forecast(self.values, self.table)
        return self._forecast

    @property
    def plan(self) -> Plan:
        if self._usual_plan is None:
            self._usual_plan = self.plan_over(self.table.rule(TRANSPORT_OVER, self.seat))
        return self._usual_plan

    def plan_over(self, way: int) -> Plan:
        if way not in self._plans:
            upgrades = self.upgrades()
            if self.values.left:
                coming = [tile for tile in self.leads if self.table.rules.tiles[tile].back]
                later = [(self.upgrade_gain(tile), tile) for tile in self.values.upgradable_later + coming]
                upgrades += sorted([(gain * self.weights.lead, tile) for gain, tile in later], reverse=True)
            self._plans[way] = Plan(self.values, self.inventory, self.table, _WAYS[way], upgrades)
        return self._plans[way]

    def gaining(self, kind: int, count: float) -> float:
        shortage = self.plan.shortages.get(kind)
        if shortage is None:
            return self.prices[kind] * count
        return self.prices[kind] * count + shortage[1] * min(count, shortage[0])

    def losing(self, kind: int, count: int) -> float:
        return self.prices[kind] * count + self.inventory.loss(kind, count)

    def items_worth(self, deck: int, count: int) -> float:
        """The best of the open cards, or unseen ones."""
        tiles, usual = self.table.rules.tiles, self.deck_worths[deck]
        worths = [self.tile_worth(card) for card in self.table.row if tiles[card].deck == deck]
        better = sorted([worth for worth in worths if worth > usual], reverse=True)[: max(0, count)]
        return fsum(better) + usual * (count - len(better))

    def card_worth(self, card: int) -> float:
        """Of keeping one that the player holds."""
        if card not in self.table.players[self.seat].cards:
            return super().card_worth(card)
        worth = self.inventory.single_worths.get(card)
        if worth is None:
            return self.tile_worth(card)
        return worth + self.values.tiles[card].front + self._points_for_holding(card)

    def _points_for_holding(self, card: int) -> float:
        if not self.values.measures:
            return 0.0
        without = self.table.copy()
        player = without.players[self.seat]
        player.cards = tuple([other for other in player.cards if other != card])
        return self.values.measured(self.table) - self.values.measured(without)

    def jobs_worth(self, steps: int, upgrades: int, scope: Scope) -> float:
        plan = self.plan_over(self.table.rule(TRANSPORT_OVER, scope.seat, scope.tile))
        worth = plan.worth(steps, upgrades)
        more, price, _ = self.steps_for_sale()
        for bought in range(1, more + 1) if steps else ():
            worth = max(worth, plan.worth(steps + bought, upgrades) - bought * price)
        return worth

    def steps_for_sale(self) -> tuple[int, float, DoAction | None]:
        """How many more steps the player can buy in a transport, the price of one, and the move that buys."""
        if self._steps_for_sale is None:
            self._steps_for_sale = (0, 0.0, None)
            for owned in owned_actions(self.table, self.seat):
                footprint, scope = owned.action.effect.footprint, Scope(self.seat, owned.here)
                if owned.action.timing is Timing.TRANSPORT and footprint.costs:
                    given = [one for one in footprint.gives if isinstance(one, Quantity)]
                    steps = sum(
                        [evaluate(one.amount, self.table, scope) for one in given if one.unit is Unit.STEPS]
                    )
                    times, price = self.terms(footprint.costs[0], scope)
                    if steps > 0 and times:
                        self._steps_for_sale = (
                            min(_MOST_BOUGHT_STEPS, steps * times),
                            price / steps,
                            owned.move,
                        )
        return self._steps_for_sale

    def free_upgrades_worth(self, upgrades: int) -> float:
        return fsum([gain for gain, _ in self.upgrades()[:upgrades]])

    def spendable(self, price: GoodsAt, scope: Scope) -> Sequence[int]:
        if price.where is Where.HERE:
            return self.table.pieces_here(scope, price.goods.mask)
        return self.inventory.stock

    def can_afford(self, price: Quantity | FromDeck, scope: Scope) -> bool:
        return can_afford(price, self.table, scope)

    def owns(self, tile: int) -> bool:
        return self.table.owner_of(tile) == self.seat

    def use_worth(self, tile: int) -> float:
        table, side = self.table, self.table.upgraded >> tile & 1
        sort = None if tile in table.attached else self.facts.sorts_of_use[side][tile]
        if sort is not None and sort in self._uses:
            return self._uses[sort]
        plain, use, worth = self.facts.plain_uses[side][tile], table.side(tile).use, 0.0
        if plain:
            worth = self._plain_worth(plain, Scope(self.seat, tile))
        elif use:
            worth = self.worth(use, Scope(self.seat, tile))
        if sort is not None:
            self._uses[sort] = worth
        return worth

    def _plain_worth(self, use: PlainUse, scope: Scope) -> float:
        """A short cut to what `worth` gives."""
        price, goods, steps, upgrades = use
        worth = 0.0
        if price:
            times, cost = self.terms(price, scope)
            if not times:
                return 0.0
            worth -= cost
        for kind, count in goods:
            worth += self.gaining(kind, min(count, self.pools[kind]))
        if steps or upgrades:
            far = allowance(Unit.STEPS, steps, self.table, scope) if steps else 0
            many = allowance(Unit.UPGRADES, upgrades, self.table, scope) if upgrades else 0
            worth += self.jobs_worth(far, many, scope)
        return worth

    def upgrade_gain(self, tile: int) -> float:
        """Before its cost."""
        value = self.values.tiles[tile]
        gain = value.back - value.front
        if value.is_plain and not self.values.village_measures:
            return gain
        return gain + self._lines_worth(tile, True) - self._lines_worth(tile, False)

    def upgrades(self) -> list[tuple[float, int]]:
        """The gain and the tile of each upgrade in the village that is any good, from the best down."""
        gains = [(gain, tile) for tile in self.values.upgradable if (gain := self.upgrade_gain(tile)) > 0]
        gains.sort(reverse=True)
        return gains

    def expected_upgrade(self, tile: int) -> float:
        """It is likelier for a player who has the cost, and few other tiles to upgrade."""
        values, weights, stock = self.values, self.weights, self.inventory.stock
        asked = held = 0
        for count, mask in values.cost(self.table, tile)[0]:
            asked += count
            held += min(count, sum([stock[kind] for kind in kinds_in(mask)]))
        chance = weights.upgrade[self.stage] * (1 + weights.affordable * (held / asked if asked else 1.0))
        chance /= 1 + weights.backlog * (len(values.upgradable) + len(self.leads))
        return min(1.0, chance) * max(0.0, self.upgrade_gain(tile) - values.tiles[tile].cost)

    def tile_worth(self, tile: int) -> float:
        """Of getting a tile or a card, with all that lies on it."""
        table, values, value = self.table, self.values, self.values.tiles[tile]
        worth = value.front
        if values.village_measures or not value.is_plain:
            worth += self._lines_worth(tile, False)
        if values.left and table.rules.tiles[tile].back:
            worth += self.expected_upgrade(tile)
        if self.facts.changes_scoring[tile]:
            worth += ability_points(table, self.seat, tile)
        for trigger in value.on_winning:
            worth += self.worth(trigger.effect, Scope(self.seat, tile))
        return worth + self.cargo_worth(tile)

    def cargo_worth(self, tile: int) -> float:
        """Of the pieces, cards and attachments that lie on a tile or a boat."""
        table, worth = self.table, 0.0
        if table.holds[tile] != table.nothing:
            worth += fsum(
                [self.gaining(kind, count) for kind, count in enumerate(table.holds[tile]) if count]
            )
        if tile in table.face_down_on:
            for lot in table.rules.tiles[tile].cargo[table.season].items:
                if table.rules.decks[lot.deck].sort is Sort.CARD:
                    worth += self.deck_worths[lot.deck] * table.face_down_on.count(tile)
        for item in table.attached.get(tile, ()):
            worth += self.deck_worths[table.rules.tiles[item].deck]
        return worth

    def _lines_worth(self, tile: int, upgraded: bool) -> float:
        worth = self._measures_gain(tile, upgraded)
        for line in (self.facts.backs if upgraded else self.facts.fronts)[tile].sets:
            if sets := self.values.read(self.table, tile, line):
                worth += self._sets_worth(tile, sets)
        return worth

    def _measures_gain(self, tile: int, upgraded: bool) -> float:
        values, lines = self.values, (self.facts.backs if upgraded else self.facts.fronts)[tile]
        if not (values.village_measures or lines.measures):
            return 0.0
        gain = values.gains.get((tile, upgraded))
        if gain is None:
            gain = self.forecast.gain(tile, upgraded, lines.measures)
            if values.is_steady and lines.is_steady:
                values.gains[tile, upgraded] = gain
        return gain

    def _sets_worth(self, tile: int, sets: Sets) -> float:
        values, weights, stage = self.values, self.weights, self.stage
        if sets.cap == 1 and not sets.here:
            gain, chance, _, _ = self.inventory.single_worth(sets)
            return gain * chance
        stock = self._expected or self._expected_stock()
        ease = min([max([self.facts.availability[kind] for kind in part.kinds]) for part in sets.parts])
        more = weights.effort[stage] * ease
        if sets.here:
            is_reachable = values.left or tile in values.village.spots
            reach = min(1.0, weights.reach[stage]) if is_reachable else 0.0
            more *= reach
            if is_reachable:
                more += weights.output * max([values.output[kind] for kind in sets.kinds]) * ease
            stock, held = stock[:], self.table.holds[tile]
            for kind in sets.kinds + sets.wild:
                stock[kind] = held[kind] + reach * max(0.0, stock[kind])
        return sets.worth(stock, self.inventory.points, more, 0.3 if values.left else 0.6)

    def _expected_stock(self) -> list[float]:
        """The pieces that the player can expect to end with, less those that score where they lie."""
        table, values, weights = self.table, self.values, self.weights
        expected = self._expected = [float(count) for count in self.inventory.unreserved]
        for tile, kind in self.inventory.stores:
            expected[kind] = max(0.0, expected[kind] - table.holds[tile][kind])
        for kind in self.facts.goods:
            expected[kind] += weights.growth * (values.left + 0.5) * self.facts.availability[kind]
        for colour in table.lookups.colours if not values.left else ():
            spent = (1 - min(1.0, weights.unspent)) * table.players[self.seat].screen[colour]
            expected[colour] = max(0.0, expected[colour] - spent)
        return expected

    def standing(self) -> float:
        """The points that the player can expect from all that they have."""
        table, values, inventory = self.table, self.values, self.inventory
        player, in_fields = table.players[self.seat], table.lookups.in_fields
        total = player.points + (self.forecast.measured() if values.measures else 0.0)
        for kind, count in enumerate(inventory.stock):
            if not in_fields >> kind & 1:
                total += max(inventory.points[kind], values.pack.prices[table.season][kind]) * count
        for (tile, kind), rate in inventory.stores.items():
            total += max(0.0, rate - inventory.points[kind]) * table.holds[tile][kind]
        for tile in player.owned + player.cards:
            value = values.tiles[tile]
            total += value.back if table.is_upgraded(tile) else value.front
            for item in table.attached.get(tile, ()):
                total += values.tiles[item].front + attachment_points(table, self.seat, tile, item) / 2
        total += fsum([self.expected_upgrade(tile) for tile in values.upgradable + values.upgradable_later])
        total += fsum(inventory.single_worths.values()) + Herds(values, inventory, table).total()
        return total + _READINESS * fsum([job.gain / (1 + job.steps / 2) for job in self.plan.jobs])
