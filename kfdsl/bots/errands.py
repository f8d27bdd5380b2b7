"""The work that waits in a village: upgrades to pay for, and goods to cart to the tiles that score them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from kfdsl.core.hexes import Way
from kfdsl.core.matching import Wants
from kfdsl.core.pieces import kinds_in
from kfdsl.core.rules import UPGRADE_DISCOUNT
from kfdsl.core.state import SCREEN

if TYPE_CHECKING:
    from kfdsl.bots.outlook import Outlook


class Errand(NamedTuple):
    """`haul` is its first step: a kind, the tile where it lies and the next tile."""

    urgency: float
    gain: float
    steps: int
    upgrades: bool
    haul: tuple[int, int, int] | None


class Errands:
    """No two errands count on the same piece. The most urgent comes first."""

    def __init__(self, outlook: Outlook, way: Way) -> None:
        self._outlook, self._way = outlook, way
        table, kinds = outlook.table, len(outlook.stock)
        self.waiting: list[Errand] = []
        self.lacking = [0] * kinds  # pieces that would complete an upgrade's cost
        self.premium = [0.0] * kinds  # what one of those is worth beyond its price
        self._free: list[dict[int, int]] = [{} for _ in range(kinds)]  # by kind and place
        for kind, count in enumerate(table.players[outlook.seat].screen):
            if count:
                self._free[kind][SCREEN] = count
        for tile, held in outlook.heaps:
            for kind, count in enumerate(held):
                if count:
                    self._free[kind][tile] = count
        for gain, tile in sorted([(outlook.upgrade_gain(tile), tile) for tile in outlook.estate.upgradable])[
            ::-1
        ]:
            if gain > 0:
                self._plan_upgrade(tile, gain)
        for (tile, kind), rate in outlook.stores.items():
            self._plan_storing(tile, kind, rate)
        self.waiting.sort(key=lambda errand: -errand.urgency)

    def worth(self, steps: int, upgrades: int) -> float:
        weights, total, started = self._outlook.weights, 0.0, 0.0
        for _, gain, far, is_upgrade, _ in self.waiting:
            if far <= steps and upgrades >= is_upgrade:
                total += gain * weights.errand
                steps -= far
                upgrades -= is_upgrade
            elif far:
                started = max(started, gain * weights.progress / (far + 1))
        return total + started * min(steps, 2)

    def next_haul(self, steps: int) -> tuple[int, int, int] | None:
        """For the most urgent errand that the steps can finish, or else for the most urgent one."""
        hauls = [errand for errand in self.waiting if errand.haul]
        return next(
            (errand.haul for errand in hauls if errand.steps <= steps), hauls[0].haul if hauls else None
        )

    def _plan_upgrade(self, tile: int, gain: float) -> None:
        outlook, free = self._outlook, self._free
        readings = outlook.estate.cost(outlook.table, tile)
        wants = readings[0] if len(readings) == 1 else max(readings, key=self._at_hand)
        waived = outlook.table.rule(UPGRADE_DISCOUNT, outlook.seat, tile)
        taken, lacking = self._gather(tile, wants)
        on_tiles = outlook.table.rules.pieces.on_tiles
        for _ in range(waived):
            if short := [mask for mask in lacking if mask & on_tiles]:
                lacking.remove(short[0])
            elif carted := [piece for piece in taken if piece[3] != SCREEN]:
                taken.remove(dearest := max(carted))
                free[dearest[2]][dearest[3]] += 1
        steps = sum([piece[0] for piece in taken])
        gain -= sum([piece[1] for piece in taken])
        if lacking or gain <= 0:
            for _, _, kind, place in taken:
                free[kind][place] += 1
            self._miss(lacking, gain / (1 + steps / 4))
            return
        haul = None
        if steps:
            _, _, kind, place = max(taken)
            haul = (kind, place, outlook.estate.routes_to(tile, self._way)[place][1])
        self.waiting.append(Errand(gain / (steps + 0.5), gain, steps, True, haul))

    def _at_hand(self, wants: Wants) -> int:
        stock = self._outlook.stock
        return sum([min(count, sum([stock[kind] for kind in kinds_in(mask)])) for count, mask in wants])

    def _gather(self, tile: int, wants: Wants) -> tuple[list[tuple[int, float, int, int]], list[int]]:
        """Each piece that is set aside (steps, price, kind, place), and the mask of each that is lacking."""
        outlook, free = self._outlook, self._free
        routes, step = outlook.estate.routes_to(tile, self._way), outlook.weights.step
        taken: list[tuple[int, float, int, int]] = []
        lacking: list[int] = []
        for count, mask in wants:
            for found in range(count):
                best, least = None, 0.0
                for kind in kinds_in(mask):
                    for place, there in free[kind].items():
                        if there and (place == SCREEN or place in routes):
                            steps = 0 if place == SCREEN else routes[place][0]
                            price = max(outlook.prices[kind], outlook.stores.get((place, kind), 0.0))
                            if best is None or price + 2 * step * steps < least:
                                best, least = (steps, price, kind, place), price + 2 * step * steps
                if best is None:
                    lacking += [mask] * min(count - found, _MOST_LACKING)
                    break
                free[best[2]][best[3]] -= 1
                taken.append(best)
        return taken, lacking

    def _miss(self, lacking: list[int], gain: float) -> None:
        if gain <= 0:
            return
        for mask in lacking:
            premium = self._outlook.weights.missing * gain / len(lacking)
            for kind in kinds_in(mask):
                if premium >= self.premium[kind]:
                    self.lacking[kind] += 1
                    self.premium[kind] = premium

    def _plan_storing(self, tile: int, kind: int, rate: float) -> None:
        outlook = self._outlook
        routes = outlook.estate.routes_to(tile, self._way)
        for place, count in self._free[kind].items():
            gain = rate - max(outlook.elsewhere[kind], outlook.stores.get((place, kind), 0.0))
            if gain > 0 and place in routes:
                steps, onward = routes[place]
                self.waiting += [Errand(gain / steps, gain, steps, False, (kind, place, onward))] * count


_MOST_LACKING = 10
