"""The values of expressions and of named rules, which read each other, as a game stands."""

from typing import Final, assert_never

from kfdsl.engine.state.filters import passing, tiles_of, village_tiles
from kfdsl.engine.state.powers import Powers
from kfdsl.engine.state.state import Player, Scope, State
from kfdsl.language.ast.abilities import RuleChange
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
from kfdsl.language.ast.measures import (
    BestRival,
    BoatOrder,
    CountAttachments,
    CountCards,
    CountFields,
    CountPieces,
    CountPlaced,
    CountTiles,
    Distance,
    HighestBid,
    LongestLine,
    LongestLoop,
    LongestPath,
    NamedNumber,
    Players,
    PlayersPassed,
    Rank,
    Roll,
    SeasonIs,
    SeatNumber,
    Total,
    VisiblePoints,
)
from kfdsl.language.ast.unions import Expression, TileFilter
from kfdsl.language.ast.visits import CountTilesOf
from kfdsl.language.dice import outcomes
from kfdsl.model.named_rules import (
    NO_LIMIT,
    SCORE_FACTOR,
    SCORE_MAX,
    TRANSPORT_EXTRA,
    TRANSPORT_FACTOR,
    UPGRADE_EXTRA,
    UPGRADE_FACTOR,
)
from kfdsl.model.places import NOWHERE, side_place

_ANY_SCORE: Final = 10**40
_STEPS: Final = Unit.STEPS  # a member of an enum is slow to look up
_FREE_UPGRADES: Final = Unit.FREE_UPGRADES
_TRANSPORT_RULES: Final = (TRANSPORT_EXTRA, TRANSPORT_FACTOR)
_UPGRADE_RULES: Final = (UPGRADE_EXTRA, UPGRADE_FACTOR)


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
            kinds = expression.kinds
            counts = state.pieces_here(scope, kinds.mask) if expression.here else state.pieces_of(scope.seat)
            return sum([counts[kind] for kind in kinds.kinds])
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
            return max(_of_each_player(expression.measure, state, scope, 1), default=0)
        case Rank():
            values = _of_each_player(expression.measure, state, scope, 0)
            return 1 + len([value for value in values if value > values[0]])
        case VisiblePoints():
            return _visible_points(state, scope.seat)
        case HighestBid():
            site = state.sites.get(scope.tile)
            return site.stakes[-1].workers if site and site.stakes else 0
        case PlayersPassed():
            return len([player for player in state.players if player.has_passed])
        case CountTilesOf():
            return len(tiles_of(expression.whose, expression.filter, state, scope))
        case NamedNumber():
            return _named_number(expression.rule.index, state, scope)
        case CountPlaced():
            placed = scope.usage.workers if scope.usage else ()
            return sum([count for kind, count in placed if expression.kinds.mask >> kind & 1])
        case CountCards():
            return _count_passing(expression.filter, list(state.players[scope.seat].cards), state, scope)
        case CountAttachments():
            attached = [
                item for tile in state.village_of(scope).spots for item in state.attached.get(tile, ())
            ]
            return _count_passing(expression.filter, attached, state, scope)
        case CountFields():
            player = state.players[state.villager(scope)]
            if expression.kinds is None:
                return len(player.village.fields().all)
            return len(fields_with(1, expression.kinds.kinds, player))
        case LongestPath():
            village = state.village_of(scope)
            start = scope.tile if expression.start == "here" else village.home
            starts = [tile for tile in village.spots if tile == start or not expression.start]
            return max([village.longest_path(tile, expression.way) for tile in starts], default=0)
        case LongestLine():
            village = state.village_of(scope)
            return 1 + max(map(len, village.lines(scope.tile))) if scope.tile in village.spots else 0
        case Distance():
            village = state.village_of(scope)
            return village.distances(village.home, expression.way).get(scope.tile, 0) if village.spots else 0
        case SeatNumber():
            return scope.seat + 1
        case BoatOrder():
            order = state.boat_order
            return 1 + (order.index(scope.seat) if scope.seat in order else len(state.players))
        case Roll():  # an effect rolls its dice before it runs, so only an estimate comes here
            return (expression.sides + 1) // 2
        case Number() | Param() | RuleWord():
            return expression.number
        case _:
            assert_never(expression)


def _of_each_player(measure: Expression, state: State, scope: Scope, first: int) -> list[int]:
    """A measure of each player's own pieces and village, from so many seats after the actor on."""
    seats = state.seats_from(scope.seat)[first:]
    return [
        evaluate(measure, state, Scope(seat, scope.tile, scope.usage, scope.side, scope.field, seat))
        for seat in seats
    ]


def _visible_points(state: State, seat: int) -> int:
    points = state.players[seat].points
    for tile in state.players[seat].owned:
        if fixed := _fixed_points(state, tile):
            points += min(fixed * rule_value(SCORE_FACTOR, state, seat, tile), score_limit(state, seat, tile))
        for item in state.attached.get(tile, ()):
            points += _fixed_points(state, item) * rule_value(SCORE_FACTOR, state, seat, NOWHERE)
    return points


def _fixed_points(state: State, tile: int) -> int:
    return sum([line.fixed_points or 0 for line in state.side(tile).score])


def score_limit(state: State, seat: int, tile: int) -> int:
    """The most that a tile can score."""
    limit = rule_value(SCORE_MAX, state, seat, tile)
    return limit if limit < NO_LIMIT else _ANY_SCORE


def _count_passing(filter: TileFilter | None, tiles: list[int], state: State, scope: Scope) -> int:
    return len(passing(filter, tiles, state, scope) if filter else tiles)


def fields_with(fewest: int, kinds: tuple[int, ...], player: Player) -> list[int]:
    return sorted(
        [field for field, herd in player.herds.items() if sum([herd[kind] for kind in kinds]) >= fewest]
    )


def _total(total: Total, state: State, scope: Scope) -> int:
    villager, tiles = state.villager(scope), village_tiles(total.filter, state, scope)
    if total.number:
        return sum([_numbers_on(tile, total.number.index, total.printed, state, villager) for tile in tiles])
    units = (Unit.STEPS,) if total.verb == "transport" else (Unit.UPGRADES, Unit.FREE_UPGRADES)
    result = 0
    for tile in tiles:
        largest = 0
        for unit, amount in state.lookup_of(tile).quantities:
            if unit in units:
                largest = max(largest, _average(unit, amount, state, Scope(villager, tile), total.printed))
        result += largest
    return result


def _numbers_on(tile: int, rule: int, printed: bool, state: State, seat: int) -> int:
    """The sum of a named number on a tile and its attachments. The pack's value alone counts for nothing."""
    is_first = state.lookups.has_first_rulings
    carriers = [tile] if rule in state.lookup_of(tile).numbers or changes_on(state, tile, rule) else []
    carriers += [
        item
        for item in state.attached.get(tile, ())
        if rule in state.lookup_of(item).numbers and not is_first
    ]
    scopes = [Scope(seat, tile, None, state.shown_side(carrier)) for carrier in carriers]
    return sum([_named_number(rule, state, scope, printed) for scope in scopes])


def _average(unit: Unit, amount: Expression, state: State, scope: Scope, printed: bool) -> int:
    """The mean of an allowance over all the ways in which its dice can fall, rounded down."""
    if amount.constant is not None or state.lookups.has_first_rulings:
        return allowance(unit, amount, state, scope, printed)
    throws = outcomes(amount)
    total = sum([allowance(unit, thrown, state, scope, printed) * times for thrown, times in throws.items()])
    return total // throws.total()


def allowance(unit: Unit, amount: Expression, state: State, scope: Scope, printed: bool = False) -> int:
    """A transport or an upgrade number, with what rules add to it, and unless `printed` with their factor."""
    number = amount.constant or evaluate(amount, state, scope)
    if number <= 0 or unit is _FREE_UPGRADES:
        return max(0, number)
    extra, factor = _TRANSPORT_RULES if unit is _STEPS else _UPGRADE_RULES
    usual = state.powers[scope.seat].usual_rules
    if usual[extra] == 0 and usual[factor] == 1:
        return number
    number += rule_value(extra, state, scope.seat, scope.tile)
    return number if printed else number * rule_value(factor, state, scope.seat, scope.tile)


def rule_value(rule: int, state: State, seat: int, tile: int) -> int:
    """A rule or a named number for a player who acts on a tile, whose own value replaces the pack's."""
    powers = state.powers[seat]
    usual = powers.usual_rules[rule]
    if usual is not None:
        return usual
    fixed = powers.fixed_rules[rule]
    is_local = tile != NOWHERE and (state.lookups.tiles[tile].has_own_rules or tile in state.attached)
    if fixed is not None and not is_local:
        return fixed
    if not is_local:
        return _changed(rule, None, [], powers, state, Scope(seat, tile))
    own = state.lookup_of(tile).numbers.get(rule) or state.rules.tiles[tile].rules.get(rule)
    return _changed(rule, own, changes_on(state, tile, rule), powers, state, Scope(seat, tile))


def rule_for_everyone(rule: int, state: State, seat: int, tile: int) -> int:
    """A rule on a tile as it is without the abilities of the player's own tiles and cards."""
    own, powers = state.rules.tiles[tile].rules.get(rule), state.lookups.powers[state.shared_sources()]
    return _changed(rule, own, changes_on(state, tile, rule), powers, state, Scope(seat, tile))


def _named_number(rule: int, state: State, scope: Scope, printed: bool = False) -> int:
    """The number of the side that the sentence is printed on. No change `here` reaches an attachment's."""
    if scope.side == NOWHERE or state.lookups.has_first_rulings:
        return rule_value(rule, state, scope.seat, scope.tile)
    carrier = scope.carrier
    lookup = state.lookups.tiles[carrier]
    side = lookup.front if scope.side == side_place(carrier) else lookup.back
    own = side.numbers.get(rule) or state.rules.tiles[carrier].rules.get(rule)
    is_copy = scope.usage is not None and scope.usage.is_copy
    is_visiting = scope.tile not in (carrier, NOWHERE) and carrier not in state.attached.get(scope.tile, ())
    if own is None and is_visiting and not is_copy and scope.field == NOWHERE:
        return rule_value(rule, state, scope.seat, scope.tile)
    place = scope.tile if is_copy or lookup.is_attachment else carrier
    local = [] if lookup.is_attachment else changes_on(state, place, rule)
    return _changed(rule, own, local, state.powers[scope.seat], state, Scope(scope.seat, place), printed)


def _changed(
    rule: int,
    own: Expression | None,
    local: list[RuleChange],
    powers: Powers,
    state: State,
    scope: Scope,
    printed: bool = False,
) -> int:
    """A side's own value or else the pack's, after the tile's and the player's changes.

    If `printed`, factors are left out.
    """
    seat = scope.seat
    value = (
        evaluate(own, state, scope) if own else evaluate(state.rules.rule_values[rule], state, Scope(seat))
    )
    changes = [(scope.tile, change) for change in local] + powers.changes.get(rule, [])
    if local and not state.lookups.has_first_rulings:
        changes.sort(key=lambda pair: pair[1].stage)
    for here, change in changes:
        if not (printed and change.sign == "*="):
            value = change.applied(value, evaluate(change.value, state, Scope(seat, here)))
    return max(0, value)


def changes_on(state: State, tile: int, rule: int) -> list[RuleChange]:
    """The changes to a rule that say "here", on the tile and on its attachments."""
    changes = [
        change
        for source in (tile, *state.attached.get(tile, ()))
        for change in state.lookup_of(source).changes_here
        if change.rule.index == rule
    ]
    return sorted(changes, key=lambda change: change.stage) if len(changes) > 1 else changes
