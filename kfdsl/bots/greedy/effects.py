"""What an effect is worth, in points, to the player who carries it out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any

from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Action, Table
from kfdsl.language.ast.actors import EachPlayer, EachRival, Owner
from kfdsl.language.ast.base import Effect
from kfdsl.language.ast.control import MOST_ROUNDS, If, May, Or, Then, UpTo
from kfdsl.language.ast.exchanges import Pay, Produce, Source, Take
from kfdsl.language.ast.goods import Lot, Manner
from kfdsl.language.ast.scores import Gain
from kfdsl.language.ast.village_effects import Transport, Upgrade
from kfdsl.model.pieces import kinds_in

_FREE_UPGRADE = 4.0
_TYPICAL_STOCK = 3
_HIDDEN_PIECES = 2  # of each kind, guessed to be behind a rival's screen


class Appraiser:
    """Values effects at fixed prices, for a player of whom little is known. Outlook knows more."""

    __slots__ = ("pools", "prices", "seat", "table", "weights")

    def __init__(
        self, table: Table, seat: int, prices: list[float], pools: list[int], weights: Weights
    ) -> None:
        self.table, self.seat, self.prices, self.pools, self.weights = table, seat, prices, pools, weights

    def worth(self, effect: Effect, action: Action) -> float:
        """An effect of a kind that is not known here is worth what its parts are."""
        if appraise := _APPRAISALS.get(type(effect)):
            return appraise(self, effect, action)
        return sum([self.worth(part, action) for part in effect.parts() if isinstance(part, Effect)])

    def gaining(self, kind: int, count: float) -> float:
        return self.prices[kind] * count

    def errands_worth(self, steps: int, upgrades: int, action: Action) -> float:
        """Of so many steps of transport, and then so many upgrades."""
        return self.weights.step * steps + self.weights.upgrading * sqrt(upgrades)

    def free_upgrades_worth(self, upgrades: int) -> float:
        return _FREE_UPGRADE * sqrt(upgrades)

    def spendable(self, price: Pay, action: Action) -> Sequence[int]:
        return [_TYPICAL_STOCK] * len(self.prices)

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
        total = 0.0
        if effect.goods.fixed is not None:
            for kind, count in effect.goods.fixed:
                total += self.gaining(kind, min(count, self.pools[kind]))
        else:
            for lot in effect.goods.lots:
                total += self._lot(lot, action, lot.yields, self.pools)
        return total if effect.place is Source.USUAL or self.owns(action.tile) else 0.0

    def _take(self, effect: Take, action: Action) -> float:
        if effect.place is Source.RIVAL:
            rivals = self.table.seats_from(self.seat)[1:]
            return max([self.loot(effect, action, rival) for rival in rivals], default=0.0)
        stock = self.table.holds[action.tile]
        total = sum([self._lot(lot, action, lot.kinds.kinds, stock) for lot in effect.goods.lots])
        is_mine_already = self.table.owners[action.tile] == self.seat
        return 0.0 if is_mine_already and not effect.goods.mask & ~self.table.rules.pieces.on_tiles else total

    def terms(self, price: Pay, action: Action) -> tuple[int, float]:
        """How many times it can be paid, and what it costs once."""
        stock, prices = self.spendable(price, action), self.prices
        widen = self.table.powers[self.seat].when_paying.widen
        times, cost = MOST_ROUNDS, 0.0
        for lot in price.goods.lots:
            kinds = list(filter(stock.__getitem__, kinds_in(widen(lot.kinds.mask))))
            count = lot.count(action, stock, lot.kinds.kinds)
            if count and not kinds:
                return 0, 0.0
            if len(kinds) == 1 and count:
                times, cost = min(times, stock[kinds[0]] // count), cost + count * prices[kinds[0]]
            elif count:
                each, there = [prices[kind] for kind in kinds], [stock[kind] for kind in kinds]
                times = min(times, (max(there) if lot.manner is Manner.SAME else sum(there)) // count)
                cost += count * (sum(each) / len(each) if lot.manner is Manner.RANDOM else min(each))
        return times, cost if price.place is Source.USUAL or self.owns(action.tile) else 0.0

    def _price(self, effect: Effect, action: Action) -> float | None:
        """The worth of an effect that may be a price, or None if it cannot be paid."""
        if type(effect) is Pay:
            times, cost = self.terms(effect, action)
            return -cost if times else None
        if type(effect) is Or:
            sides = [self._price(side, action) for side in effect.options]
            return max([worth for worth in sides if worth is not None], default=None)
        if type(effect) is If and (branch := effect.branch(action)):
            return self._price(branch, action)
        return self.worth(effect, action)

    def _if_paid(self, effect: Pay | Or, action: Action) -> float:
        return self._price(effect, action) or 0.0

    def _then(self, effect: Then, action: Action) -> float:
        total, steps = 0.0, 0
        for step in effect.steps:
            if type(step) is Transport:
                steps += step.allowance(action)
            elif type(step) is Upgrade and not step.free:
                total += self.errands_worth(steps, step.allowance(action), action)
                steps = 0
            elif (worth := self._price(step, action)) is not None:
                total += worth
            else:
                break
        return total + self.errands_worth(steps, 0, action) if steps else total

    def _if(self, effect: If, action: Action) -> float:
        branch = effect.branch(action)
        return self.worth(branch, action) if branch else 0.0

    def _may(self, effect: May | UpTo, action: Action) -> float:
        return max(0.0, self.worth(effect.effect, action))

    def _up_to(self, effect: UpTo, action: Action) -> float:
        rounds = min(max(0, effect.rounds.value(action)), effect.repeats)
        if price := next((part for part in effect.walk() if isinstance(part, Pay)), None):
            rounds = min(rounds, max(1, self.terms(price, action)[0]))
        return rounds * self._may(effect, action)

    def _by_rivals(self, effect: EachRival | EachPlayer | Owner, action: Action) -> float:
        anyone = Appraiser(self.table, self.seat, self.prices, self.pools, self.weights)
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
    Pay: Appraiser._if_paid,
    Then: Appraiser._then,
    Or: Appraiser._if_paid,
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
