"""A player's pieces: where they lie, and what their score lines make each kind worth."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter
from typing import Final

from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.greedy.values.list_prices import price_with_points
from kfdsl.bots.greedy.values.sets import Sets
from kfdsl.engine.state.table import Table
from kfdsl.model.hexes import Way
from kfdsl.model.places import NOWHERE
from kfdsl.support.mypyc_compat import Value

_SURE: Final = 0.71  # a line that is this likely to count is treated as the player's own
_MOST_POINTS_FIRST: Final = itemgetter(0, 1)
_MOST_LACKING: Final = 6


class Stockpile(Value):
    """All that an Inventory and its jobs are made from, beside the holdings. They are kept under it.

    Counts are cut off where more would make no difference, so that most bids leave it as it was.
    """

    def __init__(self, holdings: Holdings, table: Table) -> None:
        seat, traits, holds, sites = holdings.seat, holdings.traits, table.holds, table.sites
        player, nothing = table.players[seat], table.nothing
        self.screen, self.herds, self.pools = player.screen[:], player.herds, traits.pools[:]
        for colour, limit in holdings.screen_limits:
            if self.screen[colour] > limit:
                self.screen[colour] = limit
        for kind, limit in traits.supply_limits:
            if table.supply[kind] < limit:
                self.pools[kind] = table.supply[kind]
        self.holds = {tile: holds[tile] for tile in holdings.places if holds[tile] != nothing}
        self.purchases = holdings.purchases(table) if traits.for_sale else []
        self.leads: list[tuple[int, Sets]] = []  # of the tiles where the player has the highest bid
        # In the last season, the workers on tiles that will be the player's to score.
        own = () if holdings.left else player.owned
        self.returning = [sites[tile].workers for tile in own if tile in sites]
        for tile in player.staked:
            if sites[tile].stakes[-1].seat == seat:
                for sets in holdings.sets_of(table, tile, False) if traits.lines[0][tile].sets else []:
                    self.leads.append((tile, sets))
                    self.holds[tile] = holds[tile]
                if not holdings.left and sites[tile].workers:
                    self.returning.append(sites[tile].workers)

    def key(self) -> tuple[object, ...]:
        return self.screen, self.holds, self.herds, self.pools, self.leads, self.returning, self.purchases


class Inventory:
    def __init__(self, holdings: Holdings, stockpile: Stockpile) -> None:
        self._holdings, self.stockpile = holdings, stockpile
        weights, traits = holdings.weights, holdings.traits
        self.stock = stock = stockpile.screen[:]
        for tile, held in stockpile.holds.items():
            for kind in traits.carted if tile in holdings.village.spots else ():
                stock[kind] += held[kind]
        for herd in stockpile.herds.values():
            for kind in traits.animals:
                stock[kind] += herd[kind]
        self.final = stock[:]  # with the workers that will be there to score, unless more are spent
        for colour in traits.common_colours if holdings.left else []:
            self.final[colour] = round(weights.kept_workers)
        for workers in stockpile.returning:
            for colour, count in workers:
                self.final[colour] += count
        self.points = [0.0] * len(stock)  # what one more piece scores, wherever it lies
        self.stores: dict[tuple[int, int], float] = {}  # what it scores on one tile, by tile and kind
        self.field_points = [0.0] * len(stock)  # what a field with that animal scores
        # By kind: how many are lacking, and what each of those is worth beyond its price.
        self.shortages: dict[int, tuple[int, float]] = {}
        # By kind: how many are set aside for lines that score once, and what it loses to break into them.
        self.reserved: dict[int, tuple[int, float]] = {}
        self.single_worths: dict[int, float] = {}  # of those lines, by their card or tile
        self.unreserved = self.final[:]

        self.prices = prices = holdings.pack.spare_prices[holdings.season][:]
        for kind in traits.goods:
            prices[kind] /= 1 + weights.surplus * stock[kind]
        for colour in traits.rare_colours:
            prices[colour] /= 1 + weights.rare_surplus * stock[colour]
        likely, singles = self._read_lines()
        for kind, points in enumerate(self.points):
            if points or likely[kind]:
                prices[kind] = price_with_points(prices[kind], max(points, likely[kind]))
        for _, tile, sets, chance in sorted(singles, key=_MOST_POINTS_FIRST) if singles else []:
            self._reserve(tile, sets, chance)

    def _read_lines(self) -> tuple[list[float], list[tuple[float, int, Sets, float]]]:
        """Gives what a piece may score on lines that are not sure, and the lines that score only once."""
        holdings, weights = self._holdings, self._holdings.weights
        lines, holds = holdings.sets, self.stockpile.holds
        for tile, sets in self.stockpile.leads:
            lines = [*lines, (tile, sets, max(_SURE, min(1.0, weights.lead)))]
        likely = [0.0] * len(self.stock)
        singles: list[tuple[float, int, Sets, float]] = []
        for tile, sets, chance in lines:
            if sets.each_field:
                for kind in sets.kinds:
                    self.field_points[kind] = max(self.field_points[kind], sets.rate * chance)
                    likely[kind] = max(likely[kind], sets.rate * chance * weights.new_field[holdings.stage])
            elif sets.here:
                self._store(tile, holds.get(tile) or [0] * len(likely), sets, chance, likely)
            elif sets.cap == 1 and tile != NOWHERE:
                singles.append((-sets.rate * chance, tile, sets, chance))
            else:
                prices = self.points if chance >= _SURE else likely
                sets.raise_prices(prices, self.final, chance, holdings.gathered, weights.bottleneck)
        return likely, singles

    def _store(self, tile: int, held: Sequence[int], sets: Sets, chance: float, likely: list[float]) -> None:
        """Prices the pieces that score on one tile. They are worth less the farther they have to go."""
        holdings, weights, village = self._holdings, self._holdings.weights, self._holdings.village
        share = chance * weights.stored[holdings.stage]
        if tile in village.spots:
            route = holdings.map.routes(tile, Way.ROAD).get(village.home)
            share *= 3 / (2 + (route[0] if route else 3))
            rates = [0.0] * len(likely)
            sets.raise_prices(rates, held, 1.0, holdings.gathered, 1.0)
            for kind in sets.kinds + sets.wild:
                self.stores[tile, kind] = max(self.stores.get((tile, kind), 0.0), rates[kind])
        elif not holdings.left:
            return
        sets.raise_prices(likely, held, min(1.0, share), holdings.gathered, weights.bottleneck)

    def single_worth(self, sets: Sets) -> tuple[float, float, list[int], list[tuple[int, ...]]]:
        """The gain of a line that scores once, the chance of that, and the pieces that it has and lacks."""
        holdings, colours = self._holdings, self._holdings.traits.colours
        taken, lacking = sets.claim(self.unreserved, self.prices)
        finish = min(0.9, holdings.weights.finish[holdings.stage])
        chance = 1.0
        for kinds in lacking:
            chance *= finish * max([holdings.traits.availability[kind] for kind in kinds])
        # What a piece would be worth in the last season is what the line takes from other uses.
        spare = holdings.pack.spare_prices[len(holdings.traits.keeps_boats) - 1]
        gain = float(sets.points)
        for kind in taken + [kinds[0] for kinds in lacking]:
            gain -= max(self.points[kind], spare[kind] / 2 if kind in colours else spare[kind])
        return max(0.0, gain), chance, taken, lacking

    def _reserve(self, tile: int, sets: Sets, sureness: float) -> None:
        gain, chance, taken, lacking = self.single_worth(sets)
        worth = gain * chance * sureness
        self.single_worths[tile] = self.single_worths.get(tile, 0.0) + worth
        if not worth or len(lacking) > _MOST_LACKING:
            return
        finish = min(0.9, self._holdings.weights.finish[self._holdings.stage])
        colours = self._holdings.traits.colours if self._holdings.left else ()
        for kind in taken:
            self.unreserved[kind] -= 1
            if kind not in colours:  # workers come and go until the last season
                count, loss = self.reserved.get(kind, (0, 0.0))
                self.reserved[kind] = (count + 1, max(loss, worth * (1 - finish)))
        for kinds in lacking:
            for kind in kinds:
                if kind not in colours or kind in self._holdings.traits.rare_colours:
                    note_shortage(
                        self.shortages, kind, (gain * sureness - worth) / len(lacking) * chance / finish
                    )

    def loss(self, kind: int, count: int) -> float:
        """What it costs beyond their price to part with so many pieces."""
        reserved = self.reserved.get(kind)
        return reserved[1] if reserved and self.final[kind] - count < reserved[0] else 0.0


def note_shortage(shortages: dict[int, tuple[int, float]], kind: int, premium: float) -> None:
    """Notes that a piece is lacking. Only the needs that pay best for a kind are kept."""
    count, highest = shortages.get(kind, (0, 0.0))
    if premium >= highest:
        shortages[kind] = (count + 1 if premium < 2 * highest else 1, premium)
