"""What pieces, effects and tiles are worth to one player, as the game stands."""

from __future__ import annotations

from kfdsl.bots.greedy.effects import Appraiser
from kfdsl.bots.greedy.forecast import Forecast
from kfdsl.bots.greedy.haul_plans import Errands
from kfdsl.bots.greedy.tile_analysis import PlainUse
from kfdsl.bots.greedy.village_values import Estate
from kfdsl.engine.state.table import Action, Table
from kfdsl.language.ast.exchanges import Pay, Source
from kfdsl.language.ast.scores import Per
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_FACTOR, TRANSPORT_OVER, UPGRADE_FACTOR
from kfdsl.model.pieces import Counts, kinds_in

_WAYS = tuple(Way)
_USUAL_WORKERS = 2  # of each colour
_PLENTY = 6


Means = tuple[list[int], list[Counts], list[int], list[tuple[int, int]]]
"""All that an outlook rests on, beside the estate: the screen, what lies on each tile of the village, the
tiles with sets where the player leads, and the pools that run short.

The screen has the usual number of workers, unless their number matters.
"""


def means_of(estate: Estate, table: Table, leads: list[int]) -> Means:
    almanac, holds, supply = estate.almanac, table.holds, table.supply
    screen = table.players[estate.seat].screen[:]
    scoring_leads = list(filter(almanac.set_scorers.__contains__, leads))
    scores_workers = not estate.left and (
        estate.scores_workers or not almanac.worker_scorers.isdisjoint(scoring_leads)
    )
    if not (scores_workers or estate.counts_pieces or almanac.upgrades_cost_workers):
        for colour in table.rules.pieces.colours:
            screen[colour] = _USUAL_WORKERS
    short_pools = []
    for kind in almanac.open_kinds:
        if supply[kind] < _PLENTY:
            short_pools.append((kind, supply[kind]))
    return screen, list(map(holds.__getitem__, estate.village.spots)), scoring_leads, short_pools


class Outlook(Appraiser):
    """It reads nothing that is hidden from its seat, and serves as long as the means stay the same."""

    __slots__ = (
        "_errands", "_forecast", "_hoped", "_tiles", "_uses", "_usual_errands", "almanac", "elsewhere",
        "estate", "heaps", "leads", "means", "screen", "stock", "stores",
    )  # fmt: skip

    def __init__(self, estate: Estate, means: Means, table: Table, leads: list[int]) -> None:
        almanac = self.almanac = estate.almanac
        super().__init__(table, estate.seat, almanac.prices[table.season][:], almanac.pools, almanac.weights)
        self.estate, self.means, self.leads = estate, means, leads
        self.screen, holds, scoring_leads, short_pools = means
        if short_pools:
            self.pools = [dict(short_pools).get(kind, count) for kind, count in enumerate(self.pools)]
        stock = self.stock = self.screen[:]
        self.heaps: dict[int, dict[int, int]] = {}  # in the village, by kind and tile
        for tile, held in zip(estate.village.spots, holds, strict=True):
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
        if estate.counts_pieces:
            self._price_measures()

    def _price_sets(self, scoring_leads: list[int]) -> None:
        estate, fronts, weights = self.estate, self.almanac.fronts, self.weights
        lines = estate.sets
        if scoring_leads:
            lines = lines + [
                (tile, line, weights.lead) for tile in scoring_leads for line in fronts[tile].sets
            ]
        for tile, line, chance in lines:
            if not (sets := estate.read(self.table, tile, line)):
                continue
            if not sets.here:
                sets.raise_prices(
                    self.elsewhere if chance >= weights.lead else self.prices, self.stock, chance
                )
            elif tile in estate.village.spots:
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
        for kind in kinds_in(self.estate.counts_pieces):
            change = (self.forecast.measured_with(kind, 2) - before) / 2
            self.prices[kind] += change
            self.elsewhere[kind] += change

    def follow(self, table: Table, leads: list[int]) -> None:
        """To a later table, at which the means are the same."""
        self.table, self.leads, self._forecast = table, leads, None

    @property
    def forecast(self) -> Forecast:
        if self._forecast is None:
            self._forecast = Forecast(self.estate, self.table)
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

    def errands_worth(self, steps: int, upgrades: int, action: Action) -> float:
        return self.errands_over(action.rule(TRANSPORT_OVER)).worth(steps, upgrades)

    def free_upgrades_worth(self, upgrades: int) -> float:
        return sum([gain for gain, _ in self.upgrades()[:upgrades]])

    def spendable(self, price: Pay, action: Action) -> Counts | list[int]:
        return self.table.holds[action.tile] if price.place is Source.HERE else self.stock

    def owns(self, tile: int) -> bool:
        return self.table.owners[tile] == self.seat

    def use_worth(self, tile: int) -> float:
        sort = self.almanac.sorts_of_use[self.table.upgraded >> tile & 1][tile]
        if sort in self._uses:
            return self._uses[sort]
        table, worth = self.table, 0.0
        plain = self.almanac.plain_uses[table.upgraded >> tile & 1][tile]
        if plain and not (plain.goods and self.pools is not self.almanac.pools):
            worth = self._plain_worth(plain, tile)
        elif use := table.side(tile).use:
            worth = self.worth(use, Action(table, self.seat, tile))
        if sort is not None:
            self._uses[sort] = worth
        return worth

    def _plain_worth(self, use: PlainUse, tile: int) -> float:
        """A short cut to what `worth` gives."""
        price, goods, steps, upgrades = use
        worth = 0.0
        if price:
            times, cost = self.terms(price, Action(self.table, self.seat, tile))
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
        prospect = self.estate.prospects[tile]
        gain = prospect.back - prospect.front
        if prospect.is_plain and not self.estate.village_measures:
            return gain
        return gain + self._lines_worth(tile, True) - self._lines_worth(tile, False)

    def upgrades(self) -> list[tuple[float, int]]:
        """The gain and the tile of each upgrade that is any good, from the best down."""
        estate = self.estate
        if estate.upgrades is not None:
            return estate.upgrades
        gains = [(gain, tile) for tile in estate.upgradable if (gain := self.upgrade_gain(tile)) > 0]
        gains.sort(reverse=True)
        if estate.is_plain:
            estate.upgrades = gains
        return gains

    def hope_of_upgrade(self, tile: int) -> float:
        chance = self.weights.upgrade if self.estate.left > 1 else self.weights.late_upgrade
        return chance * max(0.0, self.upgrade_gain(tile) - self.estate.prospects[tile].cost)

    def tile_worth(self, tile: int) -> float:
        """Of getting a tile, with all that lies on it."""
        table, prospect = self.table, self.estate.prospects[tile]
        known = self.estate.worths if prospect.is_plain and not self.estate.village_measures else self._tiles
        worth = known.get(tile)
        is_bare = table.holds[tile] == table.nothing
        if worth is None or not is_bare:
            worth, left = prospect.front, self.estate.left
            if self.estate.village_measures or not prospect.is_plain:
                worth += self._lines_worth(tile, False)
            if left and table.rules.tiles[tile].back:
                worth += self.hope_of_upgrade(tile)
            if not is_bare:
                return worth + self._on_arrival(tile)
            if prospect.is_steady and (left or not self.almanac.fronts[tile].scores_workers):
                known[tile] = worth
        return worth + self._on_arrival(tile) if prospect.winning else worth

    def _on_arrival(self, tile: int) -> float:
        action = Action(self.table, self.seat, tile)
        triggers = self.estate.prospects[tile].winning
        return self.goods_worth(tile) + sum([self.worth(trigger.effect, action) for trigger in triggers])

    def goods_worth(self, tile: int) -> float:
        return sum([self.gaining(kind, count) for kind, count in enumerate(self.table.holds[tile]) if count])

    def _lines_worth(self, tile: int, upgraded: bool) -> float:
        worth = self._measures_gain(tile, upgraded)
        for line in (self.almanac.backs if upgraded else self.almanac.fronts)[tile].sets:
            worth += self._sets_worth(tile, line)
        return worth

    def _measures_gain(self, tile: int, upgraded: bool) -> float:
        estate, lines = self.estate, (self.almanac.backs if upgraded else self.almanac.fronts)[tile]
        if not (estate.village_measures or lines.measures):
            return 0.0
        gain = estate.gains.get((tile, upgraded))
        if gain is None:
            gain = self.forecast.gain(tile, upgraded, lines.measures)
            if estate.gains_last and not (lines.measures and (lines.counts_pieces or not lines.is_steady)):
                estate.gains[tile, upgraded] = gain
        return gain

    def _sets_worth(self, tile: int, line: Per) -> float:
        sets, left = self.estate.read(self.table, tile, line), self.estate.left
        if not sets:
            return 0.0
        stock, more = self._hoped or self._hope(), self.weights.effort
        if sets.here:
            reach = self.weights.reach if left or tile in self.estate.village.spots else 0.0
            stock, held, more = stock[:], self.table.holds[tile], more * reach
            for kind in sets.kinds + sets.wild:
                stock[kind] = held[kind] + reach * stock[kind]
        elif not left and self.almanac.fronts[tile].scores_workers:
            stock, more = self._with_last_workers(), 0.0
        return sets.worth(
            stock,
            self.elsewhere,
            more if line.goods.mask & self.almanac.obtainable else 0.0,
            0.3 if left else 0.6,
        )

    def _hope(self) -> list[float]:
        """The pieces that the player can hope to end with, less those that score where they lie."""
        table, pieces = self.table, self.table.rules.pieces
        hoped = self._hoped = list(map(float, self.stock))
        for tile, kind in self.stores:
            hoped[kind] -= table.holds[tile][kind]
        for kind in self.almanac.goods:
            hoped[kind] += self.weights.growth * (self.estate.left + 0.5)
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
