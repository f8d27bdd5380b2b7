"""What pieces, effects and tiles are worth to one player, as the game stands."""

from __future__ import annotations

from kfdsl.bots.greedy.effects import Appraiser
from kfdsl.bots.greedy.forecast import Forecast
from kfdsl.bots.greedy.haul_plans import Errands
from kfdsl.bots.greedy.tile_analysis import PlainUse
from kfdsl.bots.greedy.village_values import VillageValues
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.footprint import GoodsAt, Where
from kfdsl.language.ast.unions import Score
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_FACTOR, TRANSPORT_OVER, UPGRADE_FACTOR
from kfdsl.model.pieces import Counts, kinds_in

_WAYS = tuple(Way)
_USUAL_WORKERS = 2  # of each colour
_PLENTY = 6


Holdings = tuple[list[int], list[Counts], list[int], list[tuple[int, int]]]
"""All that a valuation rests on, beside the player's tiles: the screen, what lies on each tile of the
village, the tiles with sets where the player leads, and the pools that run short.

The screen has the usual number of workers, unless their number matters.
"""


def holdings_of(village_values: VillageValues, table: Table, leads: list[int]) -> Holdings:
    pack_values, holds, supply = village_values.pack_values, table.holds, table.supply
    screen = table.players[village_values.seat].screen[:]
    scoring_leads = list(filter(pack_values.set_scorers.__contains__, leads))
    scores_workers = not village_values.left and (
        village_values.scores_workers or not pack_values.worker_scorers.isdisjoint(scoring_leads)
    )
    if not (scores_workers or village_values.counts_pieces or pack_values.upgrades_cost_workers):
        for colour in table.rules.pieces.colours:
            screen[colour] = _USUAL_WORKERS
    short_pools = []
    for kind in pack_values.open_kinds:
        if supply[kind] < _PLENTY:
            short_pools.append((kind, supply[kind]))
    return screen, list(map(holds.__getitem__, village_values.village.spots)), scoring_leads, short_pools


class Valuation(Appraiser):
    """It reads nothing that is hidden from its seat, and serves as long as the means stay the same."""

    __slots__ = (
        "_errands",
        "_forecast",
        "_hoped",
        "_tiles",
        "_uses",
        "_usual_errands",
        "elsewhere",
        "heaps",
        "leads",
        "means",
        "pack_values",
        "screen",
        "stock",
        "stores",
        "village_values",
    )  # fmt: skip

    def __init__(
        self, village_values: VillageValues, means: Holdings, table: Table, leads: list[int]
    ) -> None:
        pack_values = self.pack_values = village_values.pack_values
        super().__init__(
            table,
            village_values.seat,
            pack_values.prices[table.season][:],
            pack_values.pools,
            pack_values.weights,
        )
        self.village_values, self.means, self.leads = village_values, means, leads
        self.screen, holds, scoring_leads, short_pools = means
        if short_pools:
            self.pools = [dict(short_pools).get(kind, count) for kind, count in enumerate(self.pools)]
        stock = self.stock = self.screen[:]
        self.heaps: dict[int, dict[int, int]] = {}  # in the village, by kind and tile
        for tile, held in zip(village_values.village.spots, holds, strict=True):
            if held != table.nothing:
                for kind in table.rules.pieces.carted:
                    if held[kind]:
                        stock[kind] += held[kind]
                        self.heaps.setdefault(kind, {})[tile] = held[kind]
        self.elsewhere = [0.0] * len(stock)  # the points that a piece scores wherever it lies
        self.stores: dict[tuple[int, int], float] = {}  # and on one tile, by tile and kind
        self._errands: dict[int, Errands] = {}
        self._usual_errands: Errands | None = None
        self._forecast: Forecast | None = None
        self._hoped: list[float] = []
        self._uses: dict[int | None, float] = {}
        self._tiles: dict[int, float] = {}
        self._price_sets(scoring_leads)
        if village_values.counts_pieces:
            self._price_measures()

    def _price_sets(self, scoring_leads: list[int]) -> None:
        village_values, fronts, weights = self.village_values, self.pack_values.fronts, self.weights
        lines = village_values.sets
        if scoring_leads:
            lines = lines + [
                (tile, line, weights.lead) for tile in scoring_leads for line in fronts[tile].sets
            ]
        for tile, line, chance in lines:
            if not (sets := village_values.read(self.table, tile, line)):
                continue
            if not sets.here:
                sets.raise_prices(
                    self.elsewhere if chance >= weights.lead else self.prices, self.stock, chance
                )
            elif tile in village_values.village.spots:
                sets.raise_prices(self.prices, self.table.holds[tile], weights.stored)
                for kind in sets.kinds + sets.wild:
                    self.stores[tile, kind] = max(self.stores.get((tile, kind), 0.0), sets.rate)
            else:
                sets.raise_prices(self.prices, self.table.nothing, chance * weights.stored)
        for kind, points in enumerate(self.elsewhere):
            if points > self.prices[kind]:
                self.prices[kind] = points

    def _price_measures(self) -> None:
        before = self.forecast.measured()
        for kind in kinds_in(self.village_values.counts_pieces):
            change = (self.forecast.measured_with(kind, 2) - before) / 2
            self.prices[kind] += change
            self.elsewhere[kind] += change

    def follow(self, table: Table, leads: list[int]) -> None:
        """To a later table, at which the means are the same."""
        self.table, self.leads, self._forecast = table, leads, None

    @property
    def forecast(self) -> Forecast:
        if self._forecast is None:
            self._forecast = Forecast(self.village_values, self.table)
        return self._forecast

    @property
    def errands(self) -> Errands:
        if self._usual_errands is None:
            self._usual_errands = self.errands_over(self.table.rule(TRANSPORT_OVER, self.seat))
        return self._usual_errands

    def errands_over(self, way: int) -> Errands:
        if way not in self._errands:
            self._errands[way] = Errands(self, _WAYS[way])
        return self._errands[way]

    def gaining(self, kind: int, count: float) -> float:
        lacks = (self._usual_errands or self.errands).lacks
        if kind not in lacks:
            return self.prices[kind] * count
        lacking, premium = lacks[kind]
        return self.prices[kind] * count + premium * (count if count < lacking else lacking)

    def errands_worth(self, steps: int, upgrades: int, scope: Scope) -> float:
        return self.errands_over(self.table.rule(TRANSPORT_OVER, scope.seat, scope.tile)).worth(
            steps, upgrades
        )

    def free_upgrades_worth(self, upgrades: int) -> float:
        return sum([gain for gain, _ in self.upgrades()[:upgrades]])

    def spendable(self, price: GoodsAt, scope: Scope) -> Counts | list[int]:
        return self.table.holds[scope.tile] if price.where is Where.HERE else self.stock

    def owns(self, tile: int) -> bool:
        return self.table.owners[tile] == self.seat

    def use_worth(self, tile: int) -> float:
        sort = self.pack_values.sorts_of_use[self.table.upgraded >> tile & 1][tile]
        if sort in self._uses:
            return self._uses[sort]
        table, worth = self.table, 0.0
        plain = self.pack_values.plain_uses[table.upgraded >> tile & 1][tile]
        if plain and not (plain.goods and self.pools is not self.pack_values.pools):
            worth = self._plain_worth(plain, tile)
        elif use := table.side(tile).use:
            worth = self.worth(use, Scope(self.seat, tile))
        if sort is not None:
            self._uses[sort] = worth
        return worth

    def _plain_worth(self, use: PlainUse, tile: int) -> float:
        """A short cut to what `worth` gives."""
        price, goods, steps, upgrades = use
        worth = 0.0
        if price:
            times, cost = self.terms(price, Scope(self.seat, tile))
            if not times:
                return 0.0
            worth -= cost
        errands = self._usual_errands or self.errands
        for kind, count in goods:
            worth += self.gaining(kind, count) if kind in errands.lacks else self.prices[kind] * count
        if steps or upgrades:
            steps *= self.table.rule(TRANSPORT_FACTOR, self.seat)
            worth += errands.worth(steps, upgrades * self.table.rule(UPGRADE_FACTOR, self.seat))
        return worth

    def upgrade_gain(self, tile: int) -> float:
        """Before its cost."""
        prospect = self.village_values.prospects[tile]
        gain = prospect.back - prospect.front
        if prospect.is_plain and not self.village_values.village_measures:
            return gain
        return gain + self._lines_worth(tile, True) - self._lines_worth(tile, False)

    def upgrades(self) -> list[tuple[float, int]]:
        """The gain and the tile of each upgrade that is any good, from the best down."""
        village_values = self.village_values
        if village_values.upgrades is not None:
            return village_values.upgrades
        gains = [(gain, tile) for tile in village_values.upgradable if (gain := self.upgrade_gain(tile)) > 0]
        gains.sort(reverse=True)
        if village_values.is_plain:
            village_values.upgrades = gains
        return gains

    def hope_of_upgrade(self, tile: int) -> float:
        chance = self.weights.upgrade if self.village_values.left > 1 else self.weights.late_upgrade
        return chance * max(0.0, self.upgrade_gain(tile) - self.village_values.prospects[tile].cost)

    def tile_worth(self, tile: int) -> float:
        """Of getting a tile, with all that lies on it."""
        table, prospect = self.table, self.village_values.prospects[tile]
        known = (
            self.village_values.worths
            if prospect.is_plain and not self.village_values.village_measures
            else self._tiles
        )
        worth = known.get(tile)
        is_bare = table.holds[tile] == table.nothing
        if worth is None or not is_bare:
            worth, left = prospect.front, self.village_values.left
            if self.village_values.village_measures or not prospect.is_plain:
                worth += self._lines_worth(tile, False)
            if left and table.rules.tiles[tile].back:
                worth += self.hope_of_upgrade(tile)
            if not is_bare:
                return worth + self._on_arrival(tile)
            if prospect.is_steady and (left or not self.pack_values.fronts[tile].scores_workers):
                known[tile] = worth
        return worth + self._on_arrival(tile) if prospect.winning else worth

    def _on_arrival(self, tile: int) -> float:
        scope = Scope(self.seat, tile)
        triggers = self.village_values.prospects[tile].winning
        return self.goods_worth(tile) + sum([self.worth(trigger.effect, scope) for trigger in triggers])

    def goods_worth(self, tile: int) -> float:
        return sum([self.gaining(kind, count) for kind, count in enumerate(self.table.holds[tile]) if count])

    def _lines_worth(self, tile: int, upgraded: bool) -> float:
        worth = self._measures_gain(tile, upgraded)
        for line in (self.pack_values.backs if upgraded else self.pack_values.fronts)[tile].sets:
            worth += self._sets_worth(tile, line)
        return worth

    def _measures_gain(self, tile: int, upgraded: bool) -> float:
        village_values, lines = (
            self.village_values,
            (self.pack_values.backs if upgraded else self.pack_values.fronts)[tile],
        )
        if not (village_values.village_measures or lines.measures):
            return 0.0
        gain = village_values.gains.get((tile, upgraded))
        if gain is None:
            gain = self.forecast.gain(tile, upgraded, lines.measures)
            if village_values.gains_last and not (
                lines.measures and (lines.counts_pieces or not lines.is_steady)
            ):
                village_values.gains[tile, upgraded] = gain
        return gain

    def _sets_worth(self, tile: int, line: Score) -> float:
        sets, left = self.village_values.read(self.table, tile, line), self.village_values.left
        if not sets:
            return 0.0
        stock, more = self._hoped or self._hope(), self.weights.effort
        if sets.here:
            reach = self.weights.reach if left or tile in self.village_values.village.spots else 0.0
            stock, held, more = stock[:], self.table.holds[tile], more * reach
            for kind in sets.kinds + sets.wild:
                stock[kind] = held[kind] + reach * stock[kind]
        elif not left and self.pack_values.fronts[tile].scores_workers:
            stock, more = self._with_last_workers(), 0.0
        return sets.worth(
            stock,
            self.elsewhere,
            more if line.footprint.spends & self.pack_values.obtainable else 0.0,
            0.3 if left else 0.6,
        )

    def _hope(self) -> list[float]:
        """The pieces that the player can hope to end with, less those that score where they lie."""
        table, pieces = self.table, self.table.rules.pieces
        hoped = self._hoped = list(map(float, self.stock))
        for tile, kind in self.stores:
            hoped[kind] -= table.holds[tile][kind]
        for kind in self.pack_values.goods:
            hoped[kind] += self.weights.growth * (self.village_values.left + 0.5)
        for colour in pieces.colours:
            hoped[colour] = self.weights.kept_workers * pieces.kinds[colour].blind
        return hoped

    def _with_last_workers(self) -> list[float]:
        """Half of those behind the screen, and those that will come back."""
        table, hoped = self.table, self._hoped[:]
        for colour in table.rules.pieces.colours:
            hoped[colour] = table.players[self.seat].screen[colour] / 2
        for tile, site in table.sites.items():
            if site.workers and (table.owners[tile] == self.seat or tile in self.leads):
                for colour, count in site.workers:
                    hoped[colour] += count
        return hoped
