"""The jobs that wait in a village: upgrades to pay for, and pieces to move to where they score."""

from __future__ import annotations

from math import fsum, inf
from operator import itemgetter
from typing import Final

from kfdsl.bots.greedy.routes import Routes
from kfdsl.bots.greedy.values.herds import Herds
from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.greedy.values.inventory import Inventory, note_shortage
from kfdsl.engine.state.table import Table
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import UPGRADE_DISCOUNT
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import kinds_in
from kfdsl.model.places import SCREEN

_URGENCY: Final = itemgetter(0)
_MOST_LACKING: Final = 10
_STEPS_TO_A_NEW_TILE: Final = 1

Step = tuple[int, int, int]
"""One step of transport: a kind, the place where it is, and the next place."""

Earmarked = tuple[int, float, int]
"""A piece that is set aside for an upgrade: its steps from there, its price and its heap."""

Job = tuple[float, float, int, int, Step | None]
"""Something to do: its urgency, its gain, its steps, 1 if it ends in an upgrade, and its first step."""


class JobList:
    """The jobs of one village, with the most urgent first. No two count on the same piece.

    `upgrades` has the gain and the tile of each upgrade, from the best down. A tile need not be placed yet.
    """

    def __init__(
        self,
        holdings: Holdings,
        inventory: Inventory,
        table: Table,
        way: Way,
        upgrades: list[tuple[float, int]],
    ) -> None:
        self._holdings, self._inventory, self._table, self._way = holdings, inventory, table, way
        self.jobs: list[Job] = []
        self._step = 2 * holdings.weights.step  # what a step adds to the price of a piece
        self.shortages = inventory.shortages.copy()
        # By heap of the player's pieces: its kind, its place, and how many are not set aside.
        self._kinds: list[int] = []
        self._places: list[int] = []
        self._free: list[int] = []
        if upgrades or inventory.stores or inventory.stockpile.purchases:
            self._add_heaps(SCREEN, inventory.stockpile.screen)
            for tile, held in inventory.stockpile.holds.items():
                if tile in holdings.village.spots:
                    self._add_heaps(tile, list(held))
        for gain, tile in upgrades:
            self._plan_upgrade(tile, tile, gain)
        if inventory.stockpile.purchases:
            self._plan_attachments()
        for tile, kind in inventory.stores:
            self._plan_storing(tile, kind)
        if inventory.stockpile.herds:
            for gain, steps, kind, field, onward in Herds(holdings, inventory, table).drives():
                self.jobs.append((gain / steps, gain, steps, 0, (kind, field, onward)))
        self.jobs.sort(key=_URGENCY, reverse=True)

    def worth(self, steps: int, upgrades: int) -> float:
        """The worth of so many steps of transport, and then so many upgrades."""
        total, started = 0.0, 0.0
        for _, gain, far, needed, _ in self.jobs:
            if far <= steps and needed <= upgrades:
                total += gain
                steps -= far
                upgrades -= needed
            elif far and gain / (far + 1) > started:
                started = gain / (far + 1)
        weights, stage = self._holdings.weights, self._holdings.stage
        return total * weights.job[stage] + started * weights.progress[stage] * min(steps, 2)

    def next_step(self, steps: int, upgrades: int) -> Step | None:
        """The first step of the most urgent job that can be finished, or else of the most urgent one."""
        first = None
        for _, _, far, needed, step in self.jobs:
            if far > steps or needed > upgrades:
                first = first or step
            elif step:
                return step
            else:
                upgrades -= needed
        return first

    def _add_heaps(self, place: int, counts: list[int]) -> None:
        for kind, count in enumerate(counts):
            if count:
                self._kinds.append(kind)
                self._places.append(place)
                self._free.append(count)

    def _routes(self, tile: int) -> Routes:
        village = self._holdings.village
        return self._holdings.map.routes(tile if tile in village.spots else village.home, self._way)

    def _plan_attachments(self) -> None:
        """Plans for each host the attachment that gains most beyond its cost."""
        served, bought = set(), set()
        for gain, host, items in self._inventory.stockpile.purchases:
            if host in served:
                continue
            costs = [(self._cost_of(host, item), item) for item in items if item not in bought]
            if costs and min(costs)[0] < gain:
                served.add(host)
                bought.add(min(costs)[1])
                self._plan_upgrade(host, min(costs)[1], gain)

    def _cost_of(self, host: int, item: int) -> float:
        taken, lacking = self._earmark(self._holdings.cost(self._table, item)[0], self._routes(host))
        self._release(taken)
        return inf if lacking else fsum([price + self._step * far for far, price, _ in taken])

    def _plan_upgrade(self, tile: int, item: int, gain: float) -> None:
        """Adds the job, or notes what it lacks. `item` is the tile itself, or an attachment for it."""
        holdings, table, routes = self._holdings, self._table, self._routes(tile)
        readings = holdings.cost(table, item)
        wants = readings[0] if len(readings) == 1 else max(readings, key=self._at_hand)
        taken, lacking = self._earmark(wants, routes)
        discount = table.rule(UPGRADE_DISCOUNT, holdings.seat, tile)
        for _ in range(min(discount, _MOST_LACKING)):
            if short := [mask for mask in lacking if mask & table.lookups.on_tiles]:
                lacking.remove(short[0])
            elif carted := [piece for piece in taken if self._places[piece[2]] != SCREEN]:
                taken.remove(max(carted))
                self._release([max(carted)])
        is_placed = tile in holdings.village.spots
        steps = 0
        for far, price, heap in taken:
            steps += far if is_placed or self._places[heap] == SCREEN else far + _STEPS_TO_A_NEW_TILE
            gain -= price
        if gain > 0 and not lacking:
            if is_placed:
                first = self._first_step(max(taken)[2], routes) if steps else None
                self.jobs.append((gain / (steps + 0.5), gain, steps, 1, first))
            return
        self._release(taken)
        if gain > 0:
            premium = holdings.weights.missing[holdings.stage] * gain / (1 + steps / 4) / len(lacking)
            for mask in lacking:
                for kind in kinds_in(mask):
                    note_shortage(self.shortages, kind, premium)

    def _first_step(self, heap: int, routes: Routes) -> Step:
        return self._kinds[heap], self._places[heap], routes[self._places[heap]][1]

    def _release(self, taken: list[Earmarked]) -> None:
        for _, _, heap in taken:
            self._free[heap] += 1

    def _at_hand(self, wants: Wants) -> int:
        heaps = list(zip(self._kinds, self._free, strict=True))
        return sum(min(count, sum(free for kind, free in heaps if mask >> kind & 1)) for count, mask in wants)

    def _earmark(self, wants: Wants, routes: Routes) -> tuple[list[Earmarked], list[int]]:
        """The nearest and cheapest pieces, and the mask of kinds for each piece that is lacking."""
        taken: list[Earmarked] = []
        lacking: list[int] = []
        for count, mask in wants:
            while count and (best := self._nearest(mask, routes)):
                self._free[best[2]] -= 1
                taken.append(best)
                count -= 1
            if count:
                lacking += [mask] * min(count, _MOST_LACKING)
        return taken, lacking

    def _nearest(self, mask: int, routes: Routes) -> Earmarked | None:
        inventory, least = self._inventory, inf
        best: Earmarked | None = None
        for heap, kind in enumerate(self._kinds):
            if (
                mask >> kind & 1
                and self._free[heap]
                and ((place := self._places[heap]) == SCREEN or place in routes)
            ):
                steps, price = 0 if place == SCREEN else routes[place][0], inventory.prices[kind]
                if inventory.reserved:
                    price += inventory.loss(kind, 1)
                if inventory.stores:
                    price = max(price, inventory.stores.get((place, kind), 0.0))
                if price + self._step * steps < least:
                    best, least = (steps, price, heap), price + self._step * steps
        return best

    def _plan_storing(self, tile: int, kind: int) -> None:
        stores, routes = self._inventory.stores, self._routes(tile)
        for heap, place in enumerate(self._places):
            if self._kinds[heap] == kind and place in routes:
                gain = stores[tile, kind] - max(self._inventory.points[kind], stores.get((place, kind), 0.0))
                if gain > 0:
                    steps = routes[place][0]
                    self.jobs += [
                        (gain / steps, gain, steps, 0, self._first_step(heap, routes))
                    ] * self._free[heap]
