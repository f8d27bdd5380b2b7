"""What pieces, effects and tiles are worth to one player, as the game stands."""

from __future__ import annotations

from kfdsl.bots.effects import Appraiser
from kfdsl.bots.errands import Errands
from kfdsl.bots.estate import Estate
from kfdsl.bots.sets import Sets
from kfdsl.core.hexes import Way
from kfdsl.core.rules import TRANSPORT_OVER
from kfdsl.language.constructs import Effect
from kfdsl.language.exchanges import Pay, Source
from kfdsl.language.scores import Per
from kfdsl.language.table import Action, Table

_WAYS = tuple(Way)


class Outlook(Appraiser):
    """It reads nothing that is hidden from its seat."""

    prices: list[float]

    def __init__(self, estate: Estate, table: Table) -> None:
        almanac = self.almanac = estate.almanac
        super().__init__(table, estate.seat, almanac.prices[table.season][:], almanac.weights)
        self.estate = estate
        self.leads = [
            tile for tile, site in table.sites.items() if site.stakes and site.stakes[-1].seat == self.seat
        ]
        self.heaps = [(tile, held) for tile in estate.village.spots if any(held := table.holds[tile])]
        self.stock = table.players[self.seat].screen[:]
        for _, held in self.heaps:
            self.stock = [mine + more for mine, more in zip(self.stock, held, strict=True)]
        self.elsewhere = [0.0] * len(self.stock)  # the points that a piece scores wherever it lies
        self.stores: dict[tuple[int, int], float] = {}  # and on one tile, by tile and kind
        self._hoped: list[float] = []
        self._errands: dict[Way, Errands] = {}
        self._price_sets()
        if estate.counts_pieces:
            self._price_measures()
        self.errands = self.errands_over(_WAYS[table.rule(TRANSPORT_OVER, self.seat)])

    def _price_sets(self) -> None:
        estate, fronts, elsewhere = self.estate, self.almanac.fronts, self.elsewhere
        in_reach = [(tile, line, self.weights.lead) for tile in self.leads for line in fronts[tile].sets]
        for tile, line, chance in estate.sets + in_reach:
            if not (sets := estate.read(self.table, tile, line)):
                continue
            if sets.here:
                sets.raise_prices(self.prices, self.table.holds[tile], chance * self.weights.stored)
                for kind in sets.kinds + sets.wild if tile in estate.village.spots else ():
                    self.stores[tile, kind] = max(self.stores.get((tile, kind), 0.0), sets.rate)
            else:
                sets.raise_prices(self.prices, self.stock, chance)
                if chance >= self.weights.lead:
                    sets.raise_prices(elsewhere, self.stock, chance)

    def _price_measures(self) -> None:
        future = self.estate.future(self.table)
        screen, before = future.players[self.seat].screen, self.estate.measured(future)
        for kind in range(len(screen)):
            screen[kind] += 2
            change = (self.estate.measured(future) - before) / 2
            screen[kind] -= 2
            self.prices[kind] += change
            self.elsewhere[kind] += change

    def errands_over(self, way: Way) -> Errands:
        if way not in self._errands:
            self._errands[way] = Errands(self, way)
        return self._errands[way]

    def gaining(self, kind: int, count: float) -> float:
        errands = self.errands
        return self.prices[kind] * count + errands.premium[kind] * min(count, errands.lacking[kind])

    def errands_worth(self, steps: int, upgrades: int, action: Action) -> float:
        return self.errands_over(_WAYS[action.rule(TRANSPORT_OVER)]).worth(steps, upgrades)

    def free_upgrades_worth(self, upgrades: int) -> float:
        gains = sorted([self.upgrade_gain(tile) for tile in self.estate.upgradable], reverse=True)
        return sum([gain for gain in gains[:upgrades] if gain > 0])

    def is_blocked(self, effect: Effect, action: Action) -> bool:
        return effect.is_blocked(action)

    def can_spend(self, kind: int, action: Action, place: Source) -> bool:
        return bool((self.table.holds[action.tile] if place is Source.HERE else self.stock)[kind])

    def affordable_rounds(self, price: Pay, action: Action) -> int:
        stock = self.table.holds[action.tile] if price.place is Source.HERE else self.stock
        return min(
            sum([stock[kind] for kind in lot.kinds.kinds])
            // max(1, lot.count(action, stock, lot.kinds.kinds))
            for lot in price.goods.lots
        )

    def owns(self, tile: int) -> bool:
        return self.table.owners[tile] == self.seat

    def upgrade_gain(self, tile: int) -> float:
        """Before its cost."""
        prospect = self.almanac.prospect(self.table.season, tile)
        return prospect.back - prospect.front + self._lines_worth(tile, True) - self._lines_worth(tile, False)

    def tile_worth(self, tile: int) -> float:
        """Of getting a tile, with all that lies on it."""
        table, weights, left = self.table, self.weights, self.estate.left
        prospect = self.almanac.prospect(table.season, tile)
        worth = prospect.front + self._lines_worth(tile, False) + self.goods_worth(tile)
        if left and table.rules.tiles[tile].back:
            chance = weights.upgrade if left > 1 else weights.late_upgrade
            worth += chance * max(0.0, self.upgrade_gain(tile) - prospect.cost)
        for trigger in prospect.winning:
            worth += self.worth(trigger.effect, Action(table, self.seat, tile))
        return worth

    def goods_worth(self, tile: int) -> float:
        held = self.table.holds[tile]
        return (
            sum([self.gaining(kind, count) for kind, count in enumerate(held) if count]) if any(held) else 0.0
        )

    def _lines_worth(self, tile: int, upgraded: bool) -> float:
        worth = self.estate.measures_gain(self.table, tile, upgraded)
        for line in (self.almanac.backs if upgraded else self.almanac.fronts)[tile].sets:
            worth += self._sets_worth(tile, line)
        return worth

    def _sets_worth(self, tile: int, line: Per) -> float:
        sets: Sets | None = self.estate.read(self.table, tile, line)
        if not sets:
            return 0.0
        stock, left = self._hoped or self._hope(), self.estate.left
        if sets.here:
            reach = self.weights.stored if left or tile in self.estate.village.spots else 0.0
            stock = [
                there + reach * max(0.0, loose - (0 if (tile, kind) in self.stores else there))
                for kind, (there, loose) in enumerate(zip(self.table.holds[tile], stock, strict=True))
            ]
        return sets.worth(stock, self.elsewhere, 0.3 if left else 0.6)

    def _hope(self) -> list[float]:
        """The pieces that the player can hope to end with, less those that score where they lie."""
        table, left, pieces = self.table, self.estate.left, self.table.rules.pieces
        hoped = self._hoped = list(map(float, self.stock))
        for tile, kind in self.stores:
            hoped[kind] -= table.holds[tile][kind]
        for kind in self.almanac.goods:
            hoped[kind] += self.weights.growth * (left + 0.5)
        for colour in pieces.colours:
            hoped[colour] = 2.0 * pieces.kinds[colour].blind if left else hoped[colour] / 2
        for tile, site in () if left else table.sites.items():
            if site.workers and (table.owners[tile] == self.seat or tile in self.leads):
                for colour, count in site.workers:
                    hoped[colour] += count
        return hoped
