"""The ways in which a player can pay for an upgrade."""

from typing import Final

from kfdsl.engine.effects.prices import outbid_heaps
from kfdsl.engine.state.amounts import readings
from kfdsl.engine.state.evaluate import changes_on
from kfdsl.engine.state.powers import Cost
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.goods import Bundle
from kfdsl.model.named_rules import UPGRADE_DISCOUNT
from kfdsl.model.payments import Bill, Heap, ways_to_pay
from kfdsl.model.pieces import Goods, kinds_in

MOST_WAYS: Final = 120
"""With more ways to pay than this, they are not listed, and the player pays piece by piece."""
_STOCKS_KEPT: Final = 128


def payments(table: Table, scope: Scope, tile: int, item: int) -> tuple[Goods, ...]:
    """The ways to pay for `item`, which is `tile` or an attachment for it. Past MOST_WAYS, only some."""
    powers = table.powers[scope.seat]
    cost = powers.when_upgrading.costs.get(item) or _cost(table, scope.seat, tile, item)
    if cost is None:
        return ((),)
    held, on_tiles = table.holds[tile], table.lookups.on_tiles
    discount = key = 0 if powers.usual_rules[UPGRADE_DISCOUNT] == 0 else _discount(table, scope, tile)
    if cost.needs_resources and not discount and held == table.nothing:
        return ()
    loose = _loose_pieces(table, scope, tile, cost)
    for kind, most in cost.spendable:
        there = held[kind] if on_tiles >> kind & 1 else loose[kind]
        key = key * (most + 1) + (there if there < most else most)
    ways = cost.ways.get(key)
    if ways is None:
        ways = ways_to_pay(bill_for(table, scope, tile, item), MOST_WAYS)
        if len(cost.ways) < _STOCKS_KEPT:
            cost.ways[key] = ways
    return ways


def bill_for(table: Table, scope: Scope, tile: int, item: int) -> Bill:
    cost, on_tiles = _cost(table, scope.seat, tile, item), table.lookups.on_tiles
    assert cost is not None
    stock, loose = [0] * len(table.nothing), _loose_pieces(table, scope, tile, cost)
    for kind, most in cost.spendable:
        stock[kind] = min(most, table.holds[tile][kind] if on_tiles >> kind & 1 else loose[kind])
    return Bill(cost.readings, tuple(stock), _discount(table, scope, tile), on_tiles)


def other_heaps(table: Table, scope: Scope, tile: int, kinds: int) -> list[Heap]:
    """What can pay beside the screen and the tile's resources: animals in its fields, and outbid groups."""
    animals = kinds & table.lookups.in_fields
    heaps = table.heaps_here(Scope(scope.seat, tile), animals) if animals else []
    return [heap for heap in heaps if heap.place != tile] + outbid_heaps(table, scope, kinds)


def _loose_pieces(table: Table, scope: Scope, tile: int, cost: Cost) -> list[int]:
    screen = table.players[scope.seat].screen
    may_use_groups = table.powers[scope.seat].may_pay_with_outbid and cost.kinds & table.lookups.workers
    if not (may_use_groups or cost.kinds & table.lookups.in_fields):
        return screen
    pieces = screen[:]
    for _, kind, count in other_heaps(table, scope, tile, cost.kinds):
        pieces[kind] += count
    return pieces


def _discount(table: Table, scope: Scope, tile: int) -> int:
    """The discount on an upgrade: the upgraded tile's own, or else that of the tile whose effect this is."""
    has_own = UPGRADE_DISCOUNT in table.rules.tiles[tile].rules or (
        bool(changes_on(table, tile, UPGRADE_DISCOUNT)) and not table.lookups.has_first_rulings
    )
    return table.rule(UPGRADE_DISCOUNT, scope.seat, tile if has_own else scope.tile)


def _cost(table: Table, seat: int, tile: int, item: int) -> Cost | None:
    stand_ins = table.powers[seat].when_upgrading
    known = stand_ins.costs.get(item)
    if known is not None:
        return known
    goods = table.rules.tiles[item].cost
    if goods is None:
        return None
    cost = _read_cost(table, Scope(seat, tile, None, table.shown_side(item)), goods)
    if not goods.footprint.reads:
        stand_ins.costs[item] = cost
    return cost


def _read_cost(table: Table, scope: Scope, goods: Bundle) -> Cost:
    stand_ins, on_tiles = table.powers[scope.seat].when_upgrading, table.lookups.on_tiles
    asked = readings(goods, table, scope, (), stand_ins)
    needs_resources = all(any(pieces and not kinds & ~on_tiles for pieces, kinds in wants) for wants in asked)
    spendable = [
        (kind, max([sum(want.pieces for want in wants if want.kinds >> kind & 1) for wants in asked]))
        for kind in kinds_in(stand_ins.widen(goods.mask))
    ]
    return Cost(asked, tuple(spendable), needs_resources)
