"""The ways in which a player can pay for an upgrade."""

from __future__ import annotations

from typing import Final

from kfdsl.engine.state.evaluate import readings
from kfdsl.engine.state.powers import Cost
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.goods import Bundle
from kfdsl.model.named_rules import UPGRADE_DISCOUNT
from kfdsl.model.payments import Bill, ways_to_pay
from kfdsl.model.pieces import Goods, kinds_in

MOST_WAYS: Final = 120
"""With more ways to pay than this, they are not listed, and the player pays piece by piece."""
_STOCKS_KEPT: Final = 128


def payments(table: Table, scope: Scope, tile: int) -> tuple[Goods, ...]:
    """For the upgrade of `tile` by the effect of `scope`. Past MOST_WAYS, the list is cut short."""
    cost = _cost(table, scope.seat, tile)
    if cost is None:
        return ((),)
    discount, held = _discount(table, scope, tile), table.holds[tile]
    if cost.needs_resources and not discount and held == table.nothing:
        return ()
    screen, on_tiles, key = table.players[scope.seat].screen, table.lookups.on_tiles, discount
    for kind, most in cost.spendable:
        there = held[kind] if on_tiles >> kind & 1 else screen[kind]
        key = key * (most + 1) + (there if there < most else most)
    ways = cost.ways.get(key)
    if ways is None:
        ways = ways_to_pay(bill_for(table, scope, tile), MOST_WAYS)
        if len(cost.ways) < _STOCKS_KEPT:
            cost.ways[key] = ways
    return ways


def bill_for(table: Table, scope: Scope, tile: int) -> Bill:
    """Resources must lie on the tile, and the rest comes from behind the screen."""
    cost, on_tiles = _cost(table, scope.seat, tile), table.lookups.on_tiles
    assert cost is not None
    stock = [0] * len(table.bag)
    for kind, most in cost.spendable:
        there = table.holds[tile][kind] if on_tiles >> kind & 1 else table.players[scope.seat].screen[kind]
        stock[kind] = min(there, most)
    return Bill(cost.readings, tuple(stock), _discount(table, scope, tile), on_tiles)


def _discount(table: Table, scope: Scope, tile: int) -> int:
    """The upgraded tile's own discount comes before that of the tile whose effect this is."""
    has_own = UPGRADE_DISCOUNT in table.rules.tiles[tile].rules
    return table.rule(UPGRADE_DISCOUNT, scope.seat, tile if has_own else scope.tile)


def _cost(table: Table, seat: int, tile: int) -> Cost | None:
    known = table.powers[seat].when_upgrading.costs.get(tile)
    if known is not None:
        return known
    goods = table.rules.tiles[tile].cost
    return _read_cost(table, seat, tile, goods) if goods else None


def _read_cost(table: Table, seat: int, tile: int, goods: Bundle) -> Cost:
    stand_ins, on_tiles = table.powers[seat].when_upgrading, table.lookups.on_tiles
    asked = readings(goods, table, Scope(seat, tile), (), stand_ins)
    needs_resources = all(any(pieces and not kinds & ~on_tiles for pieces, kinds in wants) for wants in asked)
    spendable = [
        (kind, max([sum(want.pieces for want in wants if want.kinds >> kind & 1) for wants in asked]))
        for kind in kinds_in(stand_ins.widen(goods.mask))
    ]
    cost = Cost(asked, tuple(spendable), needs_resources)
    if not goods.footprint.reads:
        stand_ins.costs[tile] = cost
    return cost
