"""The work that waits in a village: upgrades to pay for, and goods to cart to the tiles that score them."""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING

from kfdsl.bots.greedy.routes import Routes
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import UPGRADE_DISCOUNT
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import kinds_in
from kfdsl.model.places import SCREEN

if TYPE_CHECKING:
    from kfdsl.bots.greedy.valuation import Valuation

_MOST_LACKING = 10

Haul = tuple[int, int, int]
"""One step: a kind, the tile where it lies, and the next tile."""

Earmarked = tuple[int, float, int, int]
"""A piece that is set aside for an upgrade: its steps from there, its price, its kind and its place."""


Errand = tuple[float, float, int, bool, Haul | None]
"""Its urgency, its gain, its steps, whether it ends in an upgrade, and its first haul."""


class Errands:
    """No two upgrades count on the same piece. The most urgent errand comes first."""

    def __init__(self, valuation: Valuation, way: Way) -> None:
        self._weights = valuation.weights
        self.waiting: list[Errand] = []
        # By kind: how many are lacking, and what each of those is worth beyond its price.
        self.lacks: dict[int, tuple[int, float]] = {}
        free = self._free = {kind: heaps.copy() for kind, heaps in valuation.heaps.items()}
        for kind in valuation.pack_values.wanted_from_screen:
            if valuation.screen[kind]:
                free[kind] = {SCREEN: valuation.screen[kind]}
        for gain, tile in valuation.upgrades():
            self._plan_upgrade(valuation, tile, gain, valuation.village_values.village_map.routes[tile, way])
        for tile, kind in valuation.stores:
            if kind in self._free:
                self._plan_storing(
                    valuation, tile, kind, valuation.village_values.village_map.routes[tile, way]
                )
        self.waiting.sort(key=itemgetter(0), reverse=True)

    def worth(self, steps: int, upgrades: int) -> float:
        total, started = 0.0, 0.0
        for _, gain, far, is_upgrade, _ in self.waiting:
            if far <= steps and upgrades >= is_upgrade:
                total += gain
                steps -= far
                upgrades -= is_upgrade
            elif far and gain / (far + 1) > started:
                started = gain / (far + 1)
        return total * self._weights.errand + started * self._weights.progress * min(steps, 2)

    def next_haul(self, steps: int) -> Haul | None:
        """For the most urgent errand that the steps can finish, or else for the most urgent one."""
        hauls = [(far, haul) for _, _, far, _, haul in self.waiting if far]
        for far, haul in hauls:
            if far <= steps:
                return haul
        return hauls[0][1] if hauls else None

    def _plan_upgrade(self, valuation: Valuation, tile: int, gain: float, routes: Routes) -> None:
        table = valuation.table
        readings = valuation.village_values.cost(table, tile)
        wants = readings[0] if len(readings) == 1 else max(readings, key=self._at_hand)
        taken, lacking = self._earmark(valuation, wants, routes)
        waived = table.rule(UPGRADE_DISCOUNT, valuation.seat, tile)
        for _ in range(min(waived, _MOST_LACKING)) if waived else ():
            if short := [mask for mask in lacking if mask & table.rules.pieces.on_tiles]:
                lacking.remove(short[0])
            elif carted := [piece for piece in taken if piece[3] != SCREEN]:
                taken.remove(farthest := max(carted))
                self._free[farthest[2]][farthest[3]] += 1
        steps = 0
        for far, price, _, _ in taken:
            steps += far
            gain -= price
        if gain > 0 and not lacking:
            _, _, kind, place = max(taken) if steps else (0, 0, 0, tile)
            haul = (kind, place, routes[place][1]) if steps else None
            self.waiting.append((gain / (steps + 0.5), gain, steps, True, haul))
            return
        for _, _, kind, place in taken:
            self._free[kind][place] += 1
        for mask in lacking if gain > 0 else ():
            premium = self._weights.missing * gain / (1 + steps / 4) / len(lacking)
            for kind in kinds_in(mask):
                count, highest = self.lacks.get(kind, (0, 0.0))
                if premium >= highest:
                    self.lacks[kind] = (count + 1, premium)

    def _at_hand(self, wants: Wants) -> int:
        return sum(
            min(count, sum(sum(self._free.get(kind, {}).values()) for kind in kinds_in(mask)))
            for count, mask in wants
        )

    def _earmark(
        self, valuation: Valuation, wants: Wants, routes: Routes
    ) -> tuple[list[Earmarked], list[int]]:
        """The nearest and cheapest pieces, and the mask of kinds for each piece that is lacking."""
        free, stores, step = self._free, valuation.stores, 2 * self._weights.step
        taken: list[Earmarked] = []
        lacking: list[int] = []
        for count, mask in wants:
            for found in range(count):
                best, least = None, 0.0
                for kind in kinds_in(mask):
                    if kind not in free:
                        continue
                    for place, there in free[kind].items():
                        if there and (place == SCREEN or place in routes):
                            steps = 0 if place == SCREEN else routes[place][0]
                            price = valuation.prices[kind]
                            if stores:
                                price = max(price, stores.get((place, kind), 0.0))
                            if best is None or price + step * steps < least:
                                best, least = (steps, price, kind, place), price + step * steps
                if best is None:
                    lacking += [mask] * min(count - found, _MOST_LACKING)
                    break
                free[best[2]][best[3]] -= 1
                taken.append(best)
        return taken, lacking

    def _plan_storing(self, valuation: Valuation, tile: int, kind: int, routes: Routes) -> None:
        stores = valuation.stores
        for place, count in self._free[kind].items():
            gain = stores[tile, kind] - max(valuation.elsewhere[kind], stores.get((place, kind), 0.0))
            if gain > 0 and place in routes:
                steps, onward = routes[place]
                self.waiting += [(gain / steps, gain, steps, False, (kind, place, onward))] * count
