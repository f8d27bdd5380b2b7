"""Whether an effect has nothing to offer but a price that cannot be paid."""

from __future__ import annotations

from typing import assert_never

from kfdsl.engine.state.evaluate import evaluate, lot_size, readings
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.control import If, May, Or, Then, UpTo
from kfdsl.language.ast.footprint import Asset, GoodsAt, Unit, Where
from kfdsl.language.ast.goods import Bundle
from kfdsl.language.ast.unions import Effect
from kfdsl.model.payments import Want, Wants, can_meet
from kfdsl.model.pieces import Counts


def is_blocked(effect: Effect, table: Table, scope: Scope) -> bool:
    if not effect.footprint.costs:
        return False
    match effect:
        case Then():
            for step, is_price in zip(effect.steps, effect.prices):  # noqa: B905  # a keyword slows the call
                if not is_blocked(step, table, scope):
                    return False
                if is_price:
                    break
            return True
        case Or():
            return all(is_blocked(option, table, scope) for option in effect.options)
        case If():
            branch = branch_of(effect, table, scope)
            return branch is not None and is_blocked(branch, table, scope)
        case May() | UpTo():
            return is_blocked(effect.effect, table, scope)
    return not all(can_afford(cost, table, scope) for cost in effect.own.costs)


def branch_of(effect: If, table: Table, scope: Scope) -> Effect | None:
    return effect.then if evaluate(effect.condition, table, scope) else effect.otherwise


def can_afford(cost: Asset, table: Table, scope: Scope) -> bool:
    if isinstance(cost, GoodsAt):
        return _has_goods(cost.goods, cost.where, table, scope)
    match cost.unit:
        case Unit.POINTS:
            return table.players[scope.seat].points >= evaluate(cost.amount, table, scope)
        case Unit.STEPS | Unit.UPGRADES | Unit.FREE_UPGRADES:
            raise NotImplementedError(f"nobody keeps {cost.unit.name.lower()} to pay with")
        case _:
            assert_never(cost.unit)


def _has_goods(goods: Bundle, where: Where, table: Table, scope: Scope) -> bool:
    price = goods.fixed_price
    if price and where is Where.USUAL and not table.powers[scope.seat].pays_with_stand_ins:
        missing, screen = price.pieces, table.players[scope.seat].screen
        for kind in price.kinds:
            missing -= screen[kind]
        return missing <= 0
    return bool(payable(goods, table, scope, stock_for(goods, where, table, scope))[1])


def stock_for(goods: Bundle, where: Where, table: Table, scope: Scope) -> Counts:
    """The pieces from which a price can be paid."""
    if where is Where.HERE:
        return table.holds[scope.tile]
    spendable = table.powers[scope.seat].when_paying.widen(goods.mask)
    is_from_screen = not spendable & table.lookups.on_tiles
    return tuple(table.players[scope.seat].screen if is_from_screen else table.pieces_of(scope.seat))


def payable(goods: Bundle, table: Table, scope: Scope, stock: Counts) -> tuple[Wants, tuple[Wants, ...]]:
    """What is to be drawn blind, and the readings of the rest that can be paid along with it."""
    blind = tuple(
        [Want(lot_size(lot, table, scope, stock, lot.kinds.kinds), lot.kinds.mask) for lot in goods.drawn]
    )
    picked = readings(goods, table, scope, stock, table.powers[scope.seat].when_paying)
    return blind, along_with(blind, picked, stock)


def along_with(blind: Wants, picked: tuple[Wants, ...], stock: Counts) -> tuple[Wants, ...]:
    return tuple([wants for wants in picked if can_meet(blind + wants, stock)])
