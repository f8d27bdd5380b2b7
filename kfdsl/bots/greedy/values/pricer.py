"""What the things that an effect costs and gives are worth, in points."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum, sqrt
from typing import Final, assert_never

from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.state.amounts import lot_size
from kfdsl.engine.state.evaluate import allowance, evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.control import MOST_ROUNDS
from kfdsl.language.ast.footprint import Asset, FromDeck, GoodsAt, Quantity, Unit, Where
from kfdsl.language.ast.goods import Bundle, Lot, Manner
from kfdsl.language.ast.unions import Effect
from kfdsl.model.pieces import Goods, kinds_in

_FREE_UPGRADE: Final = 4.0
_TYPICAL_STOCK: Final = 3
_HIDDEN_PIECES: Final = 2  # of each kind, guessed to be behind a rival's screen
_RANDOM: Final = Manner.RANDOM  # a member of an enum is slow to look up
_SAME: Final = Manner.SAME
_HERE: Final = Where.HERE


class Pricer:
    """Fixed prices, for a player of whom little is known. SeatValuation knows its player."""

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

    def for_anyone(self) -> Pricer:
        return Pricer(self.table, self.seat, self.prices, self.pools, self.deck_worths, self.weights)

    def try_out(self, effect: Effect, scope: Scope) -> float:
        """A trial needs a real game, so ListPrices notes such effects for each seat to try."""
        return 0.0

    def gaining(self, kind: int, count: float) -> float:
        return self.prices[kind] * count

    def losing(self, kind: int, count: int) -> float:
        return self.prices[kind] * count

    def items_worth(self, deck: int, count: int) -> float:
        return self.deck_worths[deck] * count

    def card_worth(self, card: int) -> float:
        return self.deck_worths[self.table.rules.tiles[card].deck]

    def jobs_worth(self, steps: int, upgrades: int, scope: Scope) -> float:
        """The worth of so many steps of transport, and then so many upgrades."""
        return self.weights.step * steps + self.weights.upgrading * sqrt(upgrades)

    def free_upgrades_worth(self, upgrades: int) -> float:
        return _FREE_UPGRADE * sqrt(upgrades)

    def spendable(self, price: GoodsAt, scope: Scope) -> Sequence[int]:
        return [_TYPICAL_STOCK] * len(self.prices)

    def can_afford(self, price: Quantity | FromDeck, scope: Scope) -> bool:
        return True

    def owns(self, tile: int) -> bool:
        return True

    def quantity_worth(self, quantity: Quantity | FromDeck, scope: Scope) -> float:
        if isinstance(quantity, FromDeck):
            return self.items_worth(quantity.deck, evaluate(quantity.amount, self.table, scope))
        unit, amount = quantity
        match unit:
            case Unit.THIS_CARD:
                return self.card_worth(scope.carrier)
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

    def produced_worth(self, goods: Goods) -> float:
        total, pools = 0.0, self.pools
        for kind, count in goods:
            total += self.gaining(kind, count if count < pools[kind] else pools[kind])
        return total

    def goods_worth(self, given: GoodsAt, scope: Scope) -> float:
        if given.taken:
            return self._taken_worth(given, scope)
        total = 0.0
        if given.where is not _HERE or self.owns(scope.tile):
            for lot in given.goods.lots:
                total += self._lot_worth(lot, scope, lot.yields, self.pools)
        return total

    def loot(self, goods: Bundle, scope: Scope, rival: int) -> float:
        """The worth of taking the goods from a rival, whose loss counts too."""
        table, on_tiles = self.table, self.table.rules.pieces.on_tiles
        seen = table.pieces_of(rival)
        stock = [count if on_tiles >> kind & 1 else _HIDDEN_PIECES for kind, count in enumerate(seen)]
        spite = 1 + self.weights.spite / (len(table.players) - 1)
        return spite * fsum([self._lot_worth(lot, scope, lot.kinds.kinds, stock) for lot in goods.lots])

    def _lot_worth(self, lot: Lot, scope: Scope, kinds: tuple[int, ...], stock: Sequence[int]) -> float:
        if lot.amount is None and lot.manner is not _SAME:
            return fsum([self.gaining(kind, stock[kind]) for kind in kinds])
        count = lot.fixed_count or lot_size(lot, self.table, scope, stock, kinds)
        if lot.manner is not _RANDOM:
            return max([self.gaining(kind, min(count, stock[kind])) for kind in kinds])
        total, there = 0.0, 0
        for kind in kinds:
            there += stock[kind]
        for kind in kinds if there else ():
            total += self.gaining(kind, stock[kind] * count / there if count < there else stock[kind])
        return total

    def _taken_worth(self, given: GoodsAt, scope: Scope) -> float:
        if given.where is Where.RIVAL:
            rivals = self.table.seats_from(self.seat)[1:]
            return max([self.loot(given.goods, scope, rival) for rival in rivals], default=0.0)
        stock = self.table.holds[scope.tile]
        total = fsum([self._lot_worth(lot, scope, lot.kinds.kinds, stock) for lot in given.goods.lots])
        is_mine_already = self.table.owners[scope.tile] == self.seat
        return 0.0 if is_mine_already and not given.goods.mask & ~self.table.rules.pieces.on_tiles else total

    def terms(self, price: Asset, scope: Scope) -> tuple[int, float]:
        """How many times a price can be paid, and what it costs once."""
        if not isinstance(price, GoodsAt):
            times = int(self.can_afford(price, scope))
            if isinstance(price, Quantity):
                return times, self.quantity_worth(price, scope)
            return times, self.deck_worths[price.deck] * evaluate(price.amount, self.table, scope)
        stock, powers = self.spendable(price, scope), self.table.powers[self.seat]
        times, cost = MOST_ROUNDS, 0.0
        for lot in price.goods.lots:
            kinds = lot.kinds.kinds
            count = lot.fixed_count or lot_size(lot, self.table, scope, stock, kinds)
            if not count:
                continue
            each: list[float] = []
            there = 0
            for kind in (
                kinds_in(powers.when_paying.widen(lot.kinds.mask)) if powers.pays_with_stand_ins else kinds
            ):
                if stock[kind]:
                    each.append(self.losing(kind, count))
                    there = max(there, stock[kind]) if lot.manner is _SAME else there + stock[kind]
            if there < count:
                return 0, 0.0
            times = min(times, there // count)
            cost += fsum(each) / len(each) if lot.manner is _RANDOM else min(each)
        return times, cost if price.where is not _HERE or self.owns(scope.tile) else 0.0
