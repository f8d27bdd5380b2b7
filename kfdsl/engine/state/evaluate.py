"""The values of expressions, tile filters, named rules and amounts of goods, as a game stands."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import assert_never

from kfdsl.engine.state.powers import StandIns
from kfdsl.engine.state.state import Scope, State
from kfdsl.language.ast.expressions import (
    OPERATORS,
    Conditional,
    Lookup,
    MinMax,
    Negative,
    Not,
    Number,
    Operation,
    Param,
    RuleWord,
)
from kfdsl.language.ast.footprint import Unit
from kfdsl.language.ast.goods import Bundle, Lot, Manner
from kfdsl.language.ast.measures import (
    BestRival,
    CountPieces,
    CountTiles,
    LongestLoop,
    Players,
    SeasonIs,
    Total,
)
from kfdsl.language.ast.tile_filters import (
    Adjacent,
    JoinedFilters,
    Linked,
    OppositeFilter,
    Produces,
    Tagged,
    Upgraded,
)
from kfdsl.language.ast.unions import Expression, TileFilter
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_FACTOR, UPGRADE_FACTOR
from kfdsl.model.payments import Want, Wants
from kfdsl.model.pieces import kinds_in
from kfdsl.model.places import NOWHERE


def evaluate(expression: Expression, state: State, scope: Scope) -> int:
    constant = expression.constant
    if constant is not None:
        return constant
    match expression:
        case Operation():
            left, right = evaluate(expression.left, state, scope), evaluate(expression.right, state, scope)
            return int(OPERATORS[expression.sign].apply(left, right))
        case Players():
            return len(state.players)
        case CountTiles():
            return len(village_tiles(expression.filter, state, scope))
        case CountPieces():
            counts = state.holds[scope.tile] if expression.here else state.pieces_of(scope.seat)
            return sum([counts[kind] for kind in expression.kinds.kinds])
        case Conditional():
            branch = expression.then if evaluate(expression.condition, state, scope) else expression.otherwise
            return evaluate(branch, state, scope) if branch else 0
        case SeasonIs():
            return int(state.season == expression.season)
        case Total():
            return _total(expression, state, scope)
        case LongestLoop():
            return state.village_of(scope).longest_loop(expression.way)
        case Lookup():
            key = min(evaluate(expression.key, state, scope), len(expression.entries))
            return evaluate(expression.entries[key - 1], state, scope) if key > 0 else 0
        case MinMax():
            numbers = [evaluate(number, state, scope) for number in expression.numbers]
            return max(numbers) if expression.extreme == "max" else min(numbers)
        case Negative():
            return -evaluate(expression.operand, state, scope)
        case Not():
            return int(not evaluate(expression.condition, state, scope))
        case BestRival():
            rivals = [Scope(seat, scope.tile, seat) for seat in state.seats_from(scope.seat)[1:]]
            return max([evaluate(expression.measure, state, rival) for rival in rivals], default=0)
        case Number() | Param() | RuleWord():
            return expression.number
        case _:
            assert_never(expression)


def _total(total: Total, state: State, scope: Scope) -> int:
    units = (Unit.STEPS,) if total.verb == "transport" else (Unit.UPGRADES, Unit.FREE_UPGRADES)
    villager, result = state.villager(scope), 0
    for tile in village_tiles(total.filter, state, scope):
        largest = 0
        for unit, amount in state.use_of(tile).quantities:
            if unit in units:
                largest = max(largest, allowance(unit, amount, state, Scope(villager, tile)))
        result += largest
    return result


def allowance(unit: Unit, amount: Expression, state: State, scope: Scope) -> int:
    """A transport or an upgrade number, after the rules that change it."""
    number = evaluate(amount, state, scope)
    if number <= 0 or unit is Unit.FREE_UPGRADES:
        return max(0, number)
    factor = TRANSPORT_FACTOR if unit is Unit.STEPS else UPGRADE_FACTOR
    return number * rule_value(factor, state, scope.seat, scope.tile)


def rule_value(rule: int, state: State, seat: int, tile: int) -> int:
    """The tile's value replaces the pack's, and the player's abilities then change it."""
    on_tile = None if tile == NOWHERE else state.rules.tiles[tile].rules.get(rule)
    if on_tile:
        value = evaluate(on_tile, state, Scope(seat, tile))
    else:
        value = evaluate(state.rules.rule_values[rule], state, Scope(seat))
    for source, change in state.powers[seat].changes.get(rule, ()):
        value = change.applied(value, evaluate(change.value, state, Scope(seat, source)))
    return max(0, value)


def village_tiles(filter: TileFilter | None, state: State, scope: Scope) -> list[int]:
    tiles = list(state.village_of(scope).spots)
    return passing(filter, tiles, state, scope) if filter else tiles


def passing(filter: TileFilter, tiles: list[int], state: State, scope: Scope) -> list[int]:
    """Those of the tiles that pass, in the same order."""
    match filter:
        case Tagged():
            printed, tag = state.rules.tiles, filter.tag
            return [tile for tile in tiles if printed[tile].tags >> tag & 1]
        case Upgraded():
            return [tile for tile in tiles if state.is_upgraded(tile)]
        case Adjacent():
            village = state.village_of(scope)
            beside = village.neighbours(scope.tile, Way.ANY) if scope.tile in village.spots else ()
            return [tile for tile in tiles if tile in beside]
        case Linked():
            village = state.village_of(scope)
            anchor = scope.tile if filter.to_here else village.home
            linked = village.linked(anchor, filter.way) if anchor in village.spots else set()
            return [tile for tile in tiles if tile in linked]
        case Produces():
            return [tile for tile in tiles if state.use_of(tile).produces & filter.kinds.mask]
        case JoinedFilters():
            left = passing(filter.left, tiles, state, scope)
            if filter.joint == "and":
                return passing(filter.right, left, state, scope)
            right = passing(filter.right, tiles, state, scope)
            return [tile for tile in tiles if tile in left or tile in right]
        case OppositeFilter():
            failing = passing(filter.filter, tiles, state, scope)
            return [tile for tile in tiles if tile not in failing]
        case _:
            assert_never(filter)


def lot_size(
    lot: Lot, state: State, scope: Scope, stock: Sequence[int] = (), kinds: Sequence[int] = ()
) -> int:
    """`all` is what the stock has of these kinds."""
    if lot.amount is None:
        return sum([stock[kind] for kind in kinds])
    return max(0, evaluate(lot.amount, state, scope))


def readings(
    goods: Bundle, state: State, scope: Scope, stock: Sequence[int], stand_ins: StandIns | None = None
) -> tuple[Wants, ...]:
    """What the lots that are not random ask for: once for each kind that `same` could mean.

    Stand-ins are no part of `all`.
    """
    options = []
    for lot in goods.picked:
        wants = []
        for mask in (
            [1 << kind for kind in lot.kinds.kinds] if lot.manner is Manner.SAME else [lot.kinds.mask]
        ):
            size = lot_size(lot, state, scope, stock, kinds_in(mask))
            wants.append(Want(size, stand_ins.widen(mask) if stand_ins and lot.amount else mask))
        options.append(wants)
    return tuple(product(*options))
