"""What an effect is worth, in points, to the player who carries it out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kfdsl.bots.weights import Weights
from kfdsl.core.pieces import kinds_in
from kfdsl.core.state import NOBODY
from kfdsl.language.abilities import When
from kfdsl.language.constructs import Effect
from kfdsl.language.control import EachPlayer, EachRival, If, May, Or, Owner, Then, UpTo
from kfdsl.language.exchanges import Pay, Produce, Source, Take
from kfdsl.language.goods import Lot, Manner
from kfdsl.language.scores import Gain
from kfdsl.language.table import Action, Table
from kfdsl.language.village_effects import Transport, Upgrade

_TYPICAL_ROUNDS = 2
_HIDDEN_PIECES = 2  # of each kind, guessed to be behind a rival's screen


class Appraiser:
    """Values effects at fixed prices, for a player of whom little is known. Outlook knows more."""

    def __init__(self, table: Table, seat: int, prices: Sequence[float], weights: Weights) -> None:
        self.table, self.seat, self.prices, self.weights = table, seat, prices, weights

    def worth(self, effect: Effect, action: Action) -> float:
        """An effect of a kind that is not known here is worth what its parts are."""
        if appraise := _APPRAISALS.get(type(effect)):
            return appraise(self, effect, action)
        return sum([self.worth(part, action) for part in effect.parts() if isinstance(part, Effect)])

    def gaining(self, kind: int, count: float) -> float:
        return self.prices[kind] * count

    def losing(self, kind: int) -> float:
        return self.prices[kind]

    def errands_worth(self, steps: int, upgrades: int, action: Action) -> float:
        """Of so many steps of transport, and then so many upgrades."""
        return self.weights.step * steps + self.weights.chance_to_upgrade * upgrades**0.5

    def free_upgrades_worth(self, upgrades: int) -> float:
        return 3 * self.weights.chance_to_upgrade * min(upgrades, 3)

    def is_blocked(self, effect: Effect, action: Action) -> bool:
        return False

    def can_spend(self, kind: int, action: Action, place: Source) -> bool:
        return True

    def affordable_rounds(self, price: Pay, action: Action) -> int:
        return _TYPICAL_ROUNDS

    def owns(self, tile: int) -> bool:
        return True

    def loot(self, take: Take, action: Action, rival: int) -> float:
        table, on_tiles = self.table, self.table.rules.pieces.on_tiles
        seen = table.pieces_of(rival)
        stock = [count if on_tiles >> kind & 1 else _HIDDEN_PIECES for kind, count in enumerate(seen)]
        spite = 1 + self.weights.spite / (len(table.players) - 1)
        return spite * sum([self._lot(lot, action, lot.kinds.kinds, stock) for lot in take.goods.lots])

    def _lot(self, lot: Lot, action: Action, kinds: Sequence[int], stock: Sequence[int]) -> float:
        """The worth of getting it from a stock."""
        if lot.amount is None and lot.manner is not Manner.SAME:
            return sum([self.gaining(kind, stock[kind]) for kind in kinds])
        count = lot.count(action, stock, kinds)
        if lot.manner is Manner.RANDOM:
            there = sum([stock[kind] for kind in kinds])
            share = min(count, there) / (there or 1)
            return sum([self.gaining(kind, stock[kind] * share) for kind in kinds])
        return max([self.gaining(kind, min(count, stock[kind])) for kind in kinds])

    def _produce(self, effect: Produce, action: Action) -> float:
        table, goods, total = self.table, effect.goods, 0.0
        kinds, supply = table.rules.pieces.kinds, table.supply
        if goods.fixed is not None:
            for kind, count in goods.fixed:
                total += self.gaining(kind, count if kinds[kind].blind else min(count, supply[kind]))
        else:
            pools = [kind.count // 2 if kind.blind else supply[kind.index] for kind in kinds]
            for lot in goods.lots:
                total += self._lot(lot, action, lot.yields, pools)
        return total if effect.place is Source.USUAL or self.owns(action.tile) else 0.0

    def _take(self, effect: Take, action: Action) -> float:
        if effect.place is Source.RIVAL:
            rivals = self.table.seats_from(self.seat)[1:]
            return max([self.loot(effect, action, rival) for rival in rivals], default=0.0)
        stock = self.table.holds[action.tile]
        total = sum([self._lot(lot, action, lot.kinds.kinds, stock) for lot in effect.goods.lots])
        is_mine_already = self.table.owners[action.tile] == self.seat
        return 0.0 if is_mine_already and not effect.goods.mask & ~self.table.rules.pieces.on_tiles else total

    def _pay(self, effect: Pay, action: Action) -> float:
        table, total = self.table, 0.0
        if effect.place is Source.HERE and not self.owns(action.tile):
            return 0.0
        widen = table.powers[self.seat].stand_ins[When.PAYING].widen
        for lot in effect.goods.lots:
            stock = () if lot.amount else table.pieces_of(self.seat)
            kinds = kinds_in(widen(lot.kinds.mask))
            costs = [self.losing(kind) for kind in kinds if self.can_spend(kind, action, effect.place)]
            if costs:
                each = sum(costs) / len(costs) if lot.manner is Manner.RANDOM else min(costs)
                total -= each * lot.count(action, stock, lot.kinds.kinds)
        return total

    def _then(self, effect: Then, action: Action) -> float:
        total, steps = 0.0, 0
        for step in effect.steps:
            if type(step) is Transport:
                steps += step.allowance(action)
            elif type(step) is Upgrade and not step.free:
                total += self.errands_worth(steps, step.allowance(action), action)
                steps = 0
            elif step.is_price and self.is_blocked(step, action):
                break
            else:
                total += self.worth(step, action)
        return total + self.errands_worth(steps, 0, action) if steps else total

    def _or(self, effect: Or, action: Action) -> float:
        offered = [side for side in effect.options if not self.is_blocked(side, action)]
        return max([self.worth(side, action) for side in offered], default=0.0)

    def _if(self, effect: If, action: Action) -> float:
        branch = effect.branch(action)
        return self.worth(branch, action) if branch else 0.0

    def _may(self, effect: May | UpTo, action: Action) -> float:
        return 0.0 if self.is_blocked(effect.effect, action) else max(0.0, self.worth(effect.effect, action))

    def _up_to(self, effect: UpTo, action: Action) -> float:
        rounds = min(max(0, effect.rounds.value(action)), effect.repeats)
        if price := next((part for part in effect.walk() if isinstance(part, Pay)), None):
            rounds = min(rounds, max(1, self.affordable_rounds(price, action)))
        return rounds * self._may(effect, action)

    def _by_rivals(self, effect: EachRival | EachPlayer | Owner, action: Action) -> float:
        anyone = Appraiser(self.table, self.seat, self.prices, self.weights)
        return -self.weights.spite * anyone.worth(effect.effect, action)

    def _each_player(self, effect: EachPlayer, action: Action) -> float:
        return self.worth(effect.effect, action) + self._by_rivals(effect, action)

    def _owner(self, effect: Owner, action: Action) -> float:
        if self.owns(action.tile):
            return self.worth(effect.effect, action)
        return (
            0.0 if action.owner == NOBODY else self._by_rivals(effect, action) / (len(self.table.players) - 1)
        )

    def _transport(self, effect: Transport, action: Action) -> float:
        return self.errands_worth(effect.allowance(action), 0, action)

    def _upgrade(self, effect: Upgrade, action: Action) -> float:
        upgrades = effect.allowance(action)
        return self.free_upgrades_worth(upgrades) if effect.free else self.errands_worth(0, upgrades, action)

    def _gain(self, effect: Gain, action: Action) -> float:
        return effect.points.value(action)


_APPRAISALS: dict[type[Effect], Callable[[Appraiser, Any, Action], float]] = {
    Produce: Appraiser._produce,
    Take: Appraiser._take,
    Pay: Appraiser._pay,
    Then: Appraiser._then,
    Or: Appraiser._or,
    If: Appraiser._if,
    May: Appraiser._may,
    UpTo: Appraiser._up_to,
    EachRival: Appraiser._by_rivals,
    EachPlayer: Appraiser._each_player,
    Owner: Appraiser._owner,
    Transport: Appraiser._transport,
    Upgrade: Appraiser._upgrade,
    Gain: Appraiser._gain,
}
