"""The jobs that wait in a village: upgrades to pay for, and pieces to move to where they score."""

from __future__ import annotations

from math import fsum
from typing import Final, NamedTuple

from kfdsl.bots.greedy.routes import Routes
from kfdsl.bots.greedy.values.herds import Herds
from kfdsl.bots.greedy.values.inventory import Inventory, note_shortage
from kfdsl.bots.greedy.values.village_values import VillageValues
from kfdsl.engine.effects.attachments import suits_workers
from kfdsl.engine.state.table import Table
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import UPGRADE_DISCOUNT
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import kinds_in
from kfdsl.model.places import SCREEN

_MOST_LACKING: Final = 10
_STEPS_TO_A_NEW_TILE: Final = 1

Step = tuple[int, int, int]
"""One step of transport: a kind, the place where it is, and the next place."""

Earmarked = tuple[int, float, int, int]
"""A piece that is set aside for an upgrade: its steps from there, its price, its kind and its place."""


class Job(NamedTuple):
    urgency: float
    gain: float
    steps: int
    upgrades: int  # 1 if it ends in an upgrade
    first_step: Step | None


class Plan:
    """No two jobs count on the same piece. The most urgent job comes first.

    `upgrades` has the gain and the tile of each upgrade, from the best down. A tile need not be placed yet.
    """

    def __init__(
        self,
        values: VillageValues,
        inventory: Inventory,
        table: Table,
        way: Way,
        upgrades: list[tuple[float, int]],
    ) -> None:
        self._values, self._inventory, self._table, self._way = values, inventory, table, way
        self.jobs: list[Job] = []
        self.shortages = inventory.shortages.copy()
        self._free = {kind: heaps.copy() for kind, heaps in inventory.heaps.items()}
        for kind, count in enumerate(table.players[values.seat].screen):
            if count:
                self._free[kind] = {SCREEN: count}
        for gain, tile in upgrades:
            self._plan_upgrade(tile, tile, gain)
        if table.lookups.for_sale:
            self._plan_attachments()
        for tile, kind in inventory.stores:
            if kind in inventory.heaps:
                self._plan_storing(tile, kind)
        if table.players[values.seat].herds:
            for gain, steps, kind, field, onward in Herds(values, inventory, table).drives():
                self.jobs.append(Job(gain / steps, gain, steps, 0, (kind, field, onward)))
        self.jobs.sort(key=_urgency, reverse=True)

    def worth(self, steps: int, upgrades: int) -> float:
        """Of so many steps of transport, and then so many upgrades."""
        total, started = 0.0, 0.0
        for _, gain, far, needed, _ in self.jobs:
            if far <= steps and needed <= upgrades:
                total += gain
                steps -= far
                upgrades -= needed
            elif far and gain / (far + 1) > started:
                started = gain / (far + 1)
        weights, stage = self._values.weights, self._values.stage
        return total * weights.job[stage] + started * weights.progress[stage] * min(steps, 2)

    def next_job(self, steps: int, upgrades: int) -> Job | None:
        """Of those that need a step: the most urgent that can be finished, or else the most urgent."""
        first = None
        for job in self.jobs:
            can_finish = job.steps <= steps and job.upgrades <= upgrades
            if can_finish and job.steps:
                return job
            if can_finish:
                upgrades -= job.upgrades
            elif job.steps and first is None:
                first = job
        return first

    def _routes(self, tile: int) -> Routes:
        values = self._values
        return values.map.routes[tile if tile in values.village.spots else values.village.home, self._way]

    def _plan_attachments(self) -> None:
        """For each host, the attachment that gains most beyond its cost."""
        values, table = self._values, self._table
        served, bought = set(), set()
        for gain, host, items in sorted(values.attachments(table), key=lambda offer: -offer[0]):
            if gain <= 0 or host in served or not suits_workers(table, items[0], host):
                continue
            costs = [(self._cost_of(host, item), item) for item in items if item not in bought]
            if costs and min(costs)[0] < gain:
                served.add(host)
                bought.add(min(costs)[1])
                self._plan_upgrade(host, min(costs)[1], gain)

    def _cost_of(self, host: int, item: int) -> float:
        taken, lacking = self._earmark(self._values.cost(self._table, item)[0], self._routes(host))
        self._release(taken)
        step = self._values.weights.step
        return float("inf") if lacking else fsum([price + 2 * step * far for far, price, _, _ in taken])

    def _plan_upgrade(self, tile: int, item: int, gain: float) -> None:
        """`item` is the tile itself, or an attachment for it."""
        values, table, routes = self._values, self._table, self._routes(tile)
        readings = values.cost(table, item)
        wants = readings[0] if len(readings) == 1 else max(readings, key=self._at_hand)
        taken, lacking = self._earmark(wants, routes)
        for _ in range(min(table.rule(UPGRADE_DISCOUNT, values.seat, tile), _MOST_LACKING)):
            if short := [mask for mask in lacking if mask & table.lookups.on_tiles]:
                lacking.remove(short[0])
            elif carted := [piece for piece in taken if piece[3] != SCREEN]:
                taken.remove(max(carted))
                self._release([max(carted)])
        is_placed = tile in values.village.spots
        steps = 0
        for far, price, _, place in taken:
            steps += far if is_placed or place == SCREEN else far + _STEPS_TO_A_NEW_TILE
            gain -= price
        if gain > 0 and not lacking:
            if is_placed:
                _, _, kind, place = max(taken) if steps else (0, 0.0, 0, tile)
                first = (kind, place, routes[place][1]) if steps else None
                self.jobs.append(Job(gain / (steps + 0.5), gain, steps, 1, first))
            return
        self._release(taken)
        for mask in lacking if gain > 0 else ():
            premium = values.weights.missing[values.stage] * gain / (1 + steps / 4) / len(lacking)
            for kind in kinds_in(mask):
                note_shortage(self.shortages, kind, premium)

    def _release(self, taken: list[Earmarked]) -> None:
        for _, _, kind, place in taken:
            self._free[kind][place] += 1

    def _at_hand(self, wants: Wants) -> int:
        return sum(
            min(count, sum(sum(self._free.get(kind, {}).values()) for kind in kinds_in(mask)))
            for count, mask in wants
        )

    def _earmark(self, wants: Wants, routes: Routes) -> tuple[list[Earmarked], list[int]]:
        """The nearest and cheapest pieces, and the mask of kinds for each piece that is lacking."""
        free, inventory, step = self._free, self._inventory, 2 * self._values.weights.step
        taken: list[Earmarked] = []
        lacking: list[int] = []
        for count, mask in wants:
            for found in range(count):
                best: Earmarked | None = None
                least = 0.0
                for kind in kinds_in(mask):
                    if kind not in free:
                        continue
                    for place, there in free[kind].items():
                        if there and (place == SCREEN or place in routes):
                            steps = 0 if place == SCREEN else routes[place][0]
                            price = inventory.prices[kind]
                            if inventory.reserved:
                                price += inventory.loss(kind, 1)
                            if inventory.stores:
                                price = max(price, inventory.stores.get((place, kind), 0.0))
                            if best is None or price + step * steps < least:
                                best, least = (steps, price, kind, place), price + step * steps
                if best is None:
                    lacking += [mask] * min(count - found, _MOST_LACKING)
                    break
                free[best[2]][best[3]] -= 1
                taken.append(best)
        return taken, lacking

    def _plan_storing(self, tile: int, kind: int) -> None:
        stores, routes = self._inventory.stores, self._routes(tile)
        for place, count in self._free[kind].items():
            gain = stores[tile, kind] - max(self._inventory.points[kind], stores.get((place, kind), 0.0))
            if gain > 0 and place in routes:
                steps, onward = routes[place]
                self.jobs += [Job(gain / steps, gain, steps, 0, (kind, place, onward))] * count


def _urgency(job: Job) -> float:
    return job.urgency
