"""Whether an effect has nothing to offer but a price that cannot be paid."""

from collections import Counter
from itertools import islice, product
from typing import Final, assert_never

from kfdsl.engine.state.amounts import lot_size, readings
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.filters import tiles_of
from kfdsl.engine.state.state import Scope, Usage
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.workers import movable_groups
from kfdsl.language.ast.actors import ByOthers, Neighbour
from kfdsl.language.ast.control import CopyUse, EachField, If, May, Or, Then, UpTo
from kfdsl.language.ast.footprint import Asset, FromDeck, GoodsAt, Unit, Where
from kfdsl.language.ast.goods import Bundle, FixedPrice
from kfdsl.language.ast.items import DiscardThis
from kfdsl.language.ast.unions import Effect
from kfdsl.language.ast.visits import Visit
from kfdsl.model.named_rules import PAY_OUTBID
from kfdsl.model.payments import Heap, Want, Wants, can_meet
from kfdsl.model.pieces import Counts
from kfdsl.model.places import group_place

_MOST_JOINT_WAYS: Final = 256


def is_blocked(effect: Effect, table: Table, scope: Scope) -> bool:
    if not effect.may_be_blocked:
        return False
    for cost in effect.own.costs:
        if not can_afford(cost, table, scope):
            return True
    return not effect.own.costs and _is_blocked_inside(effect, table, scope)


def _is_blocked_inside(effect: Effect, table: Table, scope: Scope) -> bool:
    match effect:
        case Then():
            for step, prices in zip(effect.steps, effect.joint_prices):  # noqa: B905  # a keyword is slower
                if prices:
                    return are_blocked(prices, table, scope)
                if not is_blocked(step, table, scope):
                    return False
            return True
        case Or():
            return all(is_blocked(option, table, scope) for option in effect.options)
        case If():
            branch = branch_of(effect, table, scope)
            return branch is not None and is_blocked(branch, table, scope)
        case May() | UpTo():
            return is_blocked(effect.effect, table, scope)
        case CopyUse():
            if scope.usage and scope.usage.is_copy:
                return False
            if scope.tile not in table.village_of(scope).spots:
                return True
            tiles = _with_uses(effect, table, scope)
            for tile in tiles:
                if _can_be_paid(tile, table, scope):
                    return False
            return bool(tiles)
        case Visit():
            tiles = tiles_of(effect.whose, effect.filter, table, scope)
            return bool(tiles) and all(
                is_blocked(effect.effect, table, visiting(scope, tile)) for tile in tiles
            )
        case ByOthers() | Neighbour() | EachField():
            return False  # each actor or field meets the price, or not, in its turn
    raise NotImplementedError(f"{type(effect).__name__} holds a price, and must say here when that blocks it")


def are_blocked(prices: tuple[Effect, ...], table: Table, scope: Scope) -> bool:
    """Whether prices in a row cannot all be paid. No piece and no card pays for two of them."""
    if len(prices) == 1 or table.lookups.has_first_rulings:
        return is_blocked(prices[0], table, scope)
    for ways in islice(product(*[_ways_to_meet(price, table, scope) for price in prices]), _MOST_JOINT_WAYS):
        if _can_afford_together([cost for way in ways for cost in way], table, scope):
            return False
    return True


def needs_this_card(prices: tuple[Effect, ...], table: Table) -> bool:
    return not table.lookups.has_first_rulings and any(isinstance(price, DiscardThis) for price in prices)


def _ways_to_meet(price: Effect, table: Table, scope: Scope) -> list[tuple[Asset, ...]]:
    """The costs of each side of a price that can be paid on its own."""
    if isinstance(price, Or):
        return [way for option in price.options for way in _ways_to_meet(option, table, scope)]
    if isinstance(price, If):
        branch = branch_of(price, table, scope)
        return _ways_to_meet(branch, table, scope) if branch else [()]
    return [] if is_blocked(price, table, scope) else [price.own.costs]


def _can_afford_together(costs: list[Asset], table: Table, scope: Scope) -> bool:
    due: Counter[int | Unit] = Counter()  # by deck or unit
    for cost in costs:
        if not isinstance(cost, GoodsAt):
            due[cost.deck if isinstance(cost, FromDeck) else cost.unit] += max(
                0, evaluate(cost.amount, table, scope)
            )
    if due[Unit.THIS_CARD] and scope.carrier in table.players[scope.seat].cards:
        due[table.rules.tiles[scope.carrier].deck] += 1
    goods = [cost for cost in costs if isinstance(cost, GoodsAt)]
    here = [cost for cost in goods if cost.where is Where.HERE]
    # What lies on a tile of the actor's is part of their stock for any price.
    usual = [cost for cost in goods if cost.where is Where.USUAL or _is_in_stock(cost, table, scope)]
    return (
        all(count <= _held(what, table, scope) for what, count in due.items())
        and _has_all(here, Where.HERE, table, scope)
        and _has_all(usual, Where.USUAL, table, scope)
    )


def _is_in_stock(cost: GoodsAt, table: Table, scope: Scope) -> bool:
    spendable = table.powers[scope.seat].when_paying.widen(cost.goods.mask)
    return scope.tile in table.players[scope.seat].village.spots and not spendable & table.lookups.on_screen


def _has_all(costs: list[GoodsAt], where: Where, table: Table, scope: Scope) -> bool:
    if len(costs) < 2:
        return True
    return _has_goods(Bundle(tuple([lot for cost in costs for lot in cost.goods.lots])), where, table, scope)


def has_price_to_copy(copy: CopyUse, table: Table, scope: Scope) -> bool:
    """Whether every use that it can copy has a price. If not, no pieces decide whether it is blocked."""
    if scope.tile not in table.village_of(scope).spots:
        return False
    tiles = _with_uses(copy, table, scope)
    return bool(tiles) and all(table.lookup_of(tile).has_price for tile in tiles)


def _can_be_paid(tile: int, table: Table, scope: Scope) -> bool:
    use = table.lookup_of(tile).effect
    return use is not None and not (
        use.may_be_blocked and is_blocked(use, table, copied_scope(table, scope, tile))
    )


def _with_uses(copy: CopyUse, table: Table, scope: Scope) -> list[int]:
    """The tiles with a use to copy. One that only copies is left out, as it would do nothing."""
    uses = [(tile, table.lookup_of(tile).effect) for tile in tiles_of(copy.whose, copy.filter, table, scope)]
    return [tile for tile, use in uses if tile != scope.tile and use and not isinstance(use, CopyUse)]


def copyable(copy: CopyUse, table: Table, scope: Scope) -> list[int]:
    """The tiles whose use can be copied, and paid for."""
    if (scope.usage and scope.usage.is_copy) or scope.tile not in table.village_of(scope).spots:
        return []
    return [tile for tile in _with_uses(copy, table, scope) if _can_be_paid(tile, table, scope)]


def copied_scope(table: Table, scope: Scope, original: int) -> Scope:
    usage = scope.usage or Usage(scope.seat, ())
    copy = Usage(usage.user, usage.workers, is_copy=True)
    return Scope(scope.seat, scope.tile, copy, table.shown_side(original), scope.field)


def visiting(scope: Scope, tile: int) -> Scope:
    """The scope of an effect that is carried out as if it stood on another tile."""
    return Scope(scope.seat, tile, scope.usage, scope.side)


def branch_of(effect: If, table: Table, scope: Scope) -> Effect | None:
    return effect.then if evaluate(effect.condition, table, scope) else effect.otherwise


def can_afford(cost: Asset, table: Table, scope: Scope) -> bool:
    if isinstance(cost, GoodsAt):
        return _has_goods(cost.goods, cost.where, table, scope)
    held = _held(cost.deck if isinstance(cost, FromDeck) else cost.unit, table, scope)
    return held >= evaluate(cost.amount, table, scope)


def _held(what: int | Unit, table: Table, scope: Scope) -> int:
    """How much the actor has to pay with: cards of a deck, or of a unit."""
    player = table.players[scope.seat]
    match what:
        case int():
            return len([card for card in player.cards if table.rules.tiles[card].deck == what])
        case Unit.THIS_CARD:
            card = scope.tile if table.lookups.has_first_rulings else scope.carrier
            return int(card in player.cards or card in table.shared_cards())
        case Unit.POINTS:
            return player.points
        case Unit.STEPS | Unit.UPGRADES | Unit.FREE_UPGRADES:
            raise NotImplementedError(f"nobody keeps {what.name.lower()} to pay with")
        case _:
            assert_never(what)


def _has_goods(goods: Bundle, where: Where, table: Table, scope: Scope) -> bool:
    if price := plain_price(goods, where, table, scope):
        missing, screen = price.pieces, table.players[scope.seat].screen
        for kind in price.kinds:
            missing -= screen[kind]
        return missing <= 0
    return bool(payable(goods, table, scope, stock_for(goods, where, table, scope))[1])


def plain_price(goods: Bundle, where: Where, table: Table, scope: Scope) -> FixedPrice | None:
    """The price, if nothing but its own kinds from behind the screen can pay it."""
    powers = table.powers[scope.seat]
    if where is not Where.USUAL or powers.pays_with_stand_ins:
        return None
    return (
        None if powers.may_pay_with_outbid and outbid_heaps(table, scope, goods.mask) else goods.fixed_price
    )


def outbid_heaps(table: Table, scope: Scope, mask: int) -> list[Heap]:
    """The actor's outbid groups of these kinds, if the rules let them pay."""
    seat, heaps = scope.seat, []
    if table.powers[seat].may_pay_with_outbid and table.players[seat].staked:
        for tile, stake in movable_groups(table, seat):
            if mask >> stake.colour & 1 and not stake.mix:
                heaps.append(Heap(group_place(tile), stake.colour, stake.workers))
    return heaps if heaps and table.rule(PAY_OUTBID, seat, scope.tile) else []


def stock_for(goods: Bundle, where: Where, table: Table, scope: Scope) -> Counts:
    """The pieces from which a price can be paid."""
    spendable = table.powers[scope.seat].when_paying.widen(goods.mask)
    if where is Where.HERE:
        return table.pieces_here(scope, spendable)
    is_from_screen = not spendable & ~table.lookups.on_screen
    stock = table.players[scope.seat].screen[:] if is_from_screen else table.pieces_of(scope.seat)
    for _, kind, workers in [] if goods.drawn else outbid_heaps(table, scope, spendable):
        stock[kind] += workers
    return tuple(stock)


def payable(goods: Bundle, table: Table, scope: Scope, stock: Counts) -> tuple[Wants, tuple[Wants, ...]]:
    """What is to be drawn blind, and the readings of the rest that can be paid along with it."""
    blind = tuple(
        [Want(lot_size(lot, table, scope, stock, lot.kinds.kinds), lot.kinds.mask) for lot in goods.drawn]
    )
    picked = readings(goods, table, scope, stock, table.powers[scope.seat].when_paying)
    return blind, along_with(blind, picked, stock)


def along_with(blind: Wants, picked: tuple[Wants, ...], stock: Counts) -> tuple[Wants, ...]:
    return tuple([wants for wants in picked if can_meet(blind + wants, stock)])
