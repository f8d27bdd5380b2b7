"""What an effect is worth, in points, to the player who carries it out."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, sqrt
from typing import assert_never

from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.effects.prices import branch_of, copied_scope, copyable
from kfdsl.engine.state.evaluate import allowance, evaluate, lot_size
from kfdsl.engine.state.state import NOBODY, Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.actors import ARival, EachPlayer, EachRival, Neighbour, Owner, User
from kfdsl.language.ast.control import MOST_ROUNDS, CopyUse, If, May, Or, Then, UpTo
from kfdsl.language.ast.footprint import Asset, FromDeck, GoodsAt, Quantity, Unit, Where
from kfdsl.language.ast.goods import Bundle, Lot, Manner
from kfdsl.language.ast.unions import Effect
from kfdsl.model.pieces import kinds_in

_FREE_UPGRADE = 4.0
_TYPICAL_STOCK = 3
_HIDDEN_PIECES = 2  # of each kind, guessed to be behind a rival's screen


class Appraiser:
    """Values effects at fixed prices, for a player of whom little is known. Valuation knows more."""

    __slots__ = ("deck_worths", "pools", "prices", "seat", "table", "weights")

    def __init__(
        self,
        table: Table,
        seat: int,
        prices: list[float],
        pools: list[int],
        deck_worths: list[float],
        weights: Weights,
    ) -> None:
        self.deck_worths = deck_worths  # of an unknown card or attachment, by its deck
        self.table, self.seat, self.prices, self.pools, self.weights = table, seat, prices, pools, weights

    def worth(self, effect: Effect, scope: Scope) -> float:
        worth = self._if_paid(effect, scope)
        return 0.0 if worth is None else worth

    def _if_paid(self, effect: Effect, scope: Scope) -> float | None:
        """None for a price that cannot be paid. Only effects that steer others are known here by name."""
        match effect:
            case Then():
                return self._then(effect, scope)
            case Or():
                sides = [self._if_paid(side, scope) for side in effect.options]
                return max([worth for worth in sides if worth is not None], default=None)
            case If():
                branch = branch_of(effect, self.table, scope)
                return self._if_paid(branch, scope) if branch else 0.0
            case May():
                return max(0.0, self.worth(effect.effect, scope))
            case UpTo():
                return self._up_to(effect, scope)
            case EachRival():
                return self._by_rivals(effect.effect, scope)
            case EachPlayer():
                return self.worth(effect.effect, scope) + self._by_rivals(effect.effect, scope)
            case Owner():
                return self._by_owner(effect.effect, scope)
            case ARival() | Neighbour() | User():
                return self._by_rivals(effect.effect, scope) / max(1, len(self.table.players) - 1)
            case CopyUse():
                uses = [
                    (self.table.lookup_of(tile).effect, tile) for tile in copyable(effect, self.table, scope)
                ]
                return max(
                    [self.worth(use, copied_scope(self.table, scope, tile)) for use, tile in uses if use],
                    default=0.0,
                )
        return self._by_footprint(effect, scope)

    def _by_footprint(self, effect: Effect, scope: Scope) -> float | None:
        total = 0.0
        for cost in effect.own.costs:
            times, once = self.terms(cost, scope)
            if not times:
                return None
            total -= once
        for asset in effect.own.gives:
            total += (
                self._getting(asset, scope) if isinstance(asset, GoodsAt) else self._quantity(asset, scope)
            )
        if not effect.is_simple:
            total += fsum([self.worth(part, scope) for part in effect.parts() if isinstance(part, Effect)])
        return total

    def _quantity(self, quantity: Quantity | FromDeck, scope: Scope) -> float:
        if isinstance(quantity, FromDeck):
            return self.items_worth(quantity.deck, evaluate(quantity.amount, self.table, scope))
        unit, amount = quantity
        match unit:
            case Unit.THIS_CARD:
                return self.card_worth(scope.tile)
            case Unit.POINTS:
                return evaluate(amount, self.table, scope)
            case Unit.STEPS:
                return self.jobs_worth(allowance(unit, amount, self.table, scope), 0, scope)
            case Unit.UPGRADES:
                return self.jobs_worth(0, allowance(unit, amount, self.table, scope), scope)
            case Unit.FREE_UPGRADES:
                return self.free_upgrades_worth(allowance(unit, amount, self.table, scope))
            case _:
                assert_never(unit)

    def gaining(self, kind: int, count: float) -> float:
        return self.prices[kind] * count

    def losing(self, kind: int, count: int) -> float:
        return self.prices[kind] * count

    def items_worth(self, deck: int, count: int) -> float:
        return self.deck_worths[deck] * count

    def card_worth(self, card: int) -> float:
        return self.deck_worths[self.table.rules.tiles[card].deck]

    def jobs_worth(self, steps: int, upgrades: int, scope: Scope) -> float:
        """Of so many steps of transport, and then so many upgrades."""
        return self.weights.step * steps + self.weights.upgrading * sqrt(upgrades)

    def free_upgrades_worth(self, upgrades: int) -> float:
        return _FREE_UPGRADE * sqrt(upgrades)

    def spendable(self, price: GoodsAt, scope: Scope) -> Sequence[int]:
        return [_TYPICAL_STOCK] * len(self.prices)

    def can_afford(self, price: Quantity | FromDeck, scope: Scope) -> bool:
        return True

    def owns(self, tile: int) -> bool:
        return True

    def loot(self, goods: Bundle, scope: Scope, rival: int) -> float:
        table, on_tiles = self.table, self.table.rules.pieces.on_tiles
        seen = table.pieces_of(rival)
        stock = [count if on_tiles >> kind & 1 else _HIDDEN_PIECES for kind, count in enumerate(seen)]
        spite = 1 + self.weights.spite / (len(table.players) - 1)
        return spite * fsum([self._lot(lot, scope, lot.kinds.kinds, stock) for lot in goods.lots])

    def _lot(self, lot: Lot, scope: Scope, kinds: Sequence[int], stock: Sequence[int]) -> float:
        """The worth of getting it from a stock."""
        if lot.amount is None and lot.manner is not Manner.SAME:
            return fsum([self.gaining(kind, stock[kind]) for kind in kinds])
        count = lot_size(lot, self.table, scope, stock, kinds)
        if lot.manner is Manner.RANDOM:
            there = sum([stock[kind] for kind in kinds])
            share = min(count, there) / (there or 1)
            return fsum([self.gaining(kind, stock[kind] * share) for kind in kinds])
        return max([self.gaining(kind, min(count, stock[kind])) for kind in kinds])

    def _getting(self, given: GoodsAt, scope: Scope) -> float:
        if given.taken:
            return self._taking(given, scope)
        total = 0.0
        if given.goods.fixed is not None:
            for kind, count in given.goods.fixed:
                total += self.gaining(kind, min(count, self.pools[kind]))
        else:
            for lot in given.goods.lots:
                total += self._lot(lot, scope, lot.yields, self.pools)
        return total if given.where is Where.USUAL or self.owns(scope.tile) else 0.0

    def _taking(self, given: GoodsAt, scope: Scope) -> float:
        if given.where is Where.RIVAL:
            rivals = self.table.seats_from(self.seat)[1:]
            return max([self.loot(given.goods, scope, rival) for rival in rivals], default=0.0)
        stock = self.table.holds[scope.tile]
        total = fsum([self._lot(lot, scope, lot.kinds.kinds, stock) for lot in given.goods.lots])
        is_mine_already = self.table.owners[scope.tile] == self.seat
        return 0.0 if is_mine_already and not given.goods.mask & ~self.table.rules.pieces.on_tiles else total

    def terms(self, price: Asset, scope: Scope) -> tuple[int, float]:
        """How many times it can be paid, and what it costs once."""
        if isinstance(price, FromDeck):
            cost = self.deck_worths[price.deck] * evaluate(price.amount, self.table, scope)
            return int(self.can_afford(price, scope)), cost
        if isinstance(price, Quantity):
            return int(self.can_afford(price, scope)), self._quantity(price, scope)
        stock = self.spendable(price, scope)
        widen = self.table.powers[self.seat].when_paying.widen
        times, cost = MOST_ROUNDS, 0.0
        for lot in price.goods.lots:
            kinds = list(filter(stock.__getitem__, kinds_in(widen(lot.kinds.mask))))
            count = lot_size(lot, self.table, scope, stock, lot.kinds.kinds)
            if count and not kinds:
                return 0, 0.0
            if len(kinds) == 1 and count:
                times, cost = min(times, stock[kinds[0]] // count), cost + self.losing(kinds[0], count)
            elif count:
                each, there = [self.losing(kind, count) for kind in kinds], [stock[kind] for kind in kinds]
                times = min(times, (max(there) if lot.manner is Manner.SAME else sum(there)) // count)
                cost += fsum(each) / len(each) if lot.manner is Manner.RANDOM else min(each)
        return times, cost if price.where is Where.USUAL or self.owns(scope.tile) else 0.0

    def _then(self, chain: Then, scope: Scope) -> float:
        """Steps of transport are valued together with the upgrades that follow them."""
        total, steps = 0.0, 0
        for step in chain.steps:
            given = sole_quantity(step)
            if given and given.unit is Unit.STEPS:
                steps += allowance(given.unit, given.amount, self.table, scope)
            elif given and given.unit is Unit.UPGRADES:
                total += self.jobs_worth(steps, allowance(given.unit, given.amount, self.table, scope), scope)
                steps = 0
            elif (worth := self._if_paid(step, scope)) is not None:
                total += worth
            else:
                break
        return total + self.jobs_worth(steps, 0, scope) if steps else total

    def _up_to(self, effect: UpTo, scope: Scope) -> float:
        rounds = min(max(0, evaluate(effect.rounds, self.table, scope)), effect.repeats)
        if effect.footprint.costs:
            rounds = min(rounds, max(1, self.terms(effect.footprint.costs[0], scope)[0]))
        return rounds * max(0.0, self.worth(effect.effect, scope))

    def _by_rivals(self, effect: Effect, scope: Scope) -> float:
        anyone = Appraiser(self.table, self.seat, self.prices, self.pools, self.deck_worths, self.weights)
        return -self.weights.spite * anyone.worth(effect, scope)

    def _by_owner(self, effect: Effect, scope: Scope) -> float:
        if self.owns(scope.tile):
            return self.worth(effect, scope)
        if self.table.owner_of(scope.tile) == NOBODY:
            return 0.0
        return self._by_rivals(effect, scope) / (len(self.table.players) - 1)


def sole_asset(effect: Effect) -> Asset | None:
    """What a simple effect gives, if it is one thing and costs nothing."""
    own = effect.own
    return own.gives[0] if len(own.gives) == 1 and not own.costs and effect.is_simple else None


def sole_quantity(effect: Effect) -> Quantity | None:
    asset = sole_asset(effect)
    return asset if isinstance(asset, Quantity) else None
