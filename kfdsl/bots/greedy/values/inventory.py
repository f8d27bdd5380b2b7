"""A player's pieces: where they lie, and what their score lines make each kind worth."""

from __future__ import annotations

from typing import Final

from kfdsl.bots.greedy.values.pack_values import price_with_points
from kfdsl.bots.greedy.values.sets import Sets
from kfdsl.bots.greedy.values.village_values import VillageValues
from kfdsl.engine.state.table import Table
from kfdsl.model.hexes import Way
from kfdsl.model.places import NOWHERE

_SURE: Final = 0.71  # a line that is this likely to count is treated as the player's own
_MOST_LACKING: Final = 6


class Inventory:
    """`leads` are the tiles where the player has the highest bid."""

    def __init__(self, values: VillageValues, table: Table, leads: list[int]) -> None:
        self._values, self._table = values, table
        weights, player = values.weights, table.players[values.seat]
        self.stock = stock = player.screen[:]
        self.heaps: dict[int, dict[int, int]] = {}  # on the village's tiles, by kind and tile
        self._count_village()
        self.final = self._final_stock(leads)
        self.points = [0.0] * len(stock)  # what one more piece scores, wherever it lies
        self.stores: dict[tuple[int, int], float] = {}  # what it scores on one tile, by tile and kind
        self.field_points = [0.0] * len(stock)  # what a field with that animal scores
        # By kind: how many are lacking, and what each of those is worth beyond its price.
        self.shortages: dict[int, tuple[int, float]] = {}
        # By kind: how many are set aside for lines that score once, and what it loses to break into them.
        self.reserved: dict[int, tuple[int, float]] = {}
        self.single_worths: dict[int, float] = {}  # of those lines, by their card or tile
        self.unreserved = self.final[:]

        self.prices = prices = values.pack.spare_prices[table.season][:]
        for kind in values.facts.goods:
            prices[kind] /= 1 + weights.surplus * stock[kind]
        for colour in values.facts.rare_colours:
            prices[colour] /= 1 + weights.rare_surplus * stock[colour]
        likely, singles = self._read_lines(leads)
        for kind, points in enumerate(self.points):
            if points or likely[kind]:
                prices[kind] = price_with_points(prices[kind], max(points, likely[kind]))
        for _, tile, sets, chance in sorted(singles, key=lambda single: single[:2]):
            self._reserve(tile, sets, chance)

    def _count_village(self) -> None:
        table, stock = self._table, self.stock
        for tile in self._values.village.spots:
            held = table.holds[tile]
            if held != table.nothing:
                for kind in table.lookups.carted:
                    if held[kind]:
                        stock[kind] += held[kind]
                        self.heaps.setdefault(kind, {})[tile] = held[kind]
        for herd in table.players[self._values.seat].herds.values():
            for kind, count in enumerate(herd):
                stock[kind] += count

    def _final_stock(self, leads: list[int]) -> list[int]:
        """The stock with the workers that will be there to score, unless more are spent."""
        table, values, final = self._table, self._values, self.stock[:]
        if values.left:
            for colour in table.lookups.colours:
                if colour not in values.facts.rare_colours:
                    final[colour] = round(values.weights.kept_workers)
            return final
        for tile, site in table.sites.items():
            if site.workers and (table.owners[tile] == values.seat or tile in leads):
                for colour, count in site.workers:
                    final[colour] += count
        return final

    def _read_lines(self, leads: list[int]) -> tuple[list[float], list[tuple[float, int, Sets, float]]]:
        """Gives what a piece may score on lines that are not sure, and the lines that score only once."""
        values, table, weights = self._values, self._table, self._values.weights
        lines, lead = values.sets, max(_SURE, min(1.0, weights.lead))
        for tile in leads:
            lines = lines + [(tile, line, lead) for line in values.facts.fronts[tile].sets]
        likely = [0.0] * len(self.stock)
        singles: list[tuple[float, int, Sets, float]] = []
        for tile, line, chance in lines:
            sets = values.read(table, tile, line)
            if not sets:
                continue
            if sets.each_field:
                for kind in sets.kinds:
                    self.field_points[kind] = max(self.field_points[kind], sets.rate * chance)
                    likely[kind] = max(likely[kind], sets.rate * chance * weights.new_field[values.stage])
            elif sets.here:
                self._store(tile, sets, chance, likely)
            elif sets.cap == 1 and tile != NOWHERE:
                singles.append((-sets.rate * chance, tile, sets, chance))
            else:
                prices = self.points if chance >= _SURE else likely
                sets.raise_prices(prices, self.final, chance, values.gathered, weights.bottleneck)
        return likely, singles

    def _store(self, tile: int, sets: Sets, chance: float, likely: list[float]) -> None:
        """A piece for storage is worth less the farther it has to go."""
        values, weights, village = self._values, self._values.weights, self._values.village
        share = chance * weights.stored[values.stage]
        if tile in village.spots:
            route = values.map.routes[tile, Way.ROAD].get(village.home)
            share *= 3 / (2 + (route[0] if route else 3))
            rates = [0.0] * len(likely)
            sets.raise_prices(rates, self._table.holds[tile], 1.0, values.gathered, 1.0)
            for kind in sets.kinds + sets.wild:
                self.stores[tile, kind] = max(self.stores.get((tile, kind), 0.0), rates[kind])
        elif not values.left:
            return
        sets.raise_prices(
            likely, self._table.holds[tile], min(1.0, share), values.gathered, weights.bottleneck
        )

    def single_worth(self, sets: Sets) -> tuple[float, float, list[int], list[tuple[int, ...]]]:
        """For a line that scores once: its gain, the chance of that, and the pieces that it has and lacks."""
        values, colours = self._values, self._table.lookups.colours
        taken, lacking = sets.claim(self.unreserved, self.prices)
        finish = min(0.9, values.weights.finish[values.stage])
        chance = 1.0
        for kinds in lacking:
            chance *= finish * max([values.facts.availability[kind] for kind in kinds])
        # What a piece would be worth in the last season is what the line takes from other uses.
        spare = values.pack.spare_prices[len(values.facts.keeps_boats) - 1]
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
        finish = min(0.9, self._values.weights.finish[self._values.stage])
        colours = self._table.lookups.colours if self._values.left else ()
        for kind in taken:
            self.unreserved[kind] -= 1
            if kind not in colours:  # workers come and go until the last season
                count, loss = self.reserved.get(kind, (0, 0.0))
                self.reserved[kind] = (count + 1, max(loss, worth * (1 - finish)))
        for kinds in lacking:
            for kind in kinds:
                if kind not in colours or kind in self._values.facts.rare_colours:
                    note_shortage(
                        self.shortages, kind, (gain * sureness - worth) / len(lacking) * chance / finish
                    )

    def loss(self, kind: int, count: int) -> float:
        """What it costs beyond their price to part with so many pieces."""
        reserved = self.reserved.get(kind)
        return reserved[1] if reserved and self.final[kind] - count < reserved[0] else 0.0


def note_shortage(shortages: dict[int, tuple[int, float]], kind: int, premium: float) -> None:
    """Only the needs that pay best for a kind are kept."""
    count, highest = shortages.get(kind, (0, 0.0))
    if premium >= highest:
        shortages[kind] = (count + 1 if premium < 2 * highest else 1, premium)
