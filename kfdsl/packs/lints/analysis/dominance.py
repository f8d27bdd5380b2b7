"""Whether one side of a tile is surely no better than another. In a matter of taste, it says no."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kfdsl.language.ast.abilities import Action, StandIn, Trigger
from kfdsl.language.ast.control import If, May, Or, Then, UpTo
from kfdsl.language.ast.expressions import Number, Operation
from kfdsl.language.ast.footprint import Asset, FromDeck, GoodsAt, Quantity, Unit
from kfdsl.language.ast.goods import Bundle, DeckLot, Manner
from kfdsl.language.ast.measures import (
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
    PlayersPassed,
    Rank,
    Roll,
    Total,
)
from kfdsl.language.ast.scores import Once, Per, PerField, PerUnfinished, Points
from kfdsl.language.ast.unions import Ability, Effect, Expression, Score
from kfdsl.language.ast.visits import CountTilesOf, Visit

# Known never to be below 0.
_COUNTS = (
    CountAttachments,
    CountCards,
    CountFields,
    CountPieces,
    CountPlaced,
    CountTiles,
    CountTilesOf,
    Distance,
    HighestBid,
    LongestLine,
    LongestLoop,
    LongestPath,
    NamedNumber,
    PlayersPassed,
    Rank,
    Roll,
    Total,
)


def is_benefit(effect: Effect) -> bool:
    """Whether it gives or does something for its actor, and asks nothing."""
    if isinstance(effect, Then | Or):
        return all(is_benefit(part) for part in effect.parts() if isinstance(part, Effect))
    if isinstance(effect, May | UpTo):
        return True
    if isinstance(effect, Visit):
        return is_benefit(effect.effect)
    own = effect.own
    points = [
        asset.amount for asset in own.gives if isinstance(asset, Quantity) and asset.unit is Unit.POINTS
    ]
    return (
        bool(own.gives or own.writes)
        and not (own.costs or own.may_harm)
        and all(at_most(Number(0), amount) for amount in points)
    )


def at_most(small: Expression, large: Expression) -> bool:
    (few, counted), (many, other) = _multiple(small), _multiple(large)
    if counted == other and (counted is None or isinstance(counted, _COUNTS)):
        return few <= many
    return small == large or (counted is None and isinstance(other, _COUNTS) and few <= 0 <= many)


def use_is_no_better(new: Effect | None, old: Effect | None) -> bool:
    if new is None or old is None or new == old:
        return new is None or new == old
    match new, old:
        case Or(), _:
            return all(use_is_no_better(option, old) for option in new.options)
        case _, Or():
            return any(use_is_no_better(new, option) for option in old.options)
        case (Then(), _) | (_, Then()):
            return _steps_are_no_better(_steps(new), _steps(old))
        case May(), May():
            return use_is_no_better(new.effect, old.effect)
        case Visit(), Visit() if replace(new, effect=old.effect) == old:
            return use_is_no_better(new.effect, old.effect)
        case UpTo(), UpTo():
            return at_most(new.rounds, old.rounds) and use_is_no_better(new.effect, old.effect)
        case If(), If() if new.condition == old.condition and bool(new.otherwise) == bool(old.otherwise):
            return use_is_no_better(new.then, old.then) and use_is_no_better(new.otherwise, old.otherwise)
    if (
        type(new) is not type(old)
        or not new.is_simple
        or new.own.writes
        or _other_fields(new) != _other_fields(old)
    ):
        return False
    return _all_within(new.own.gives, old.own.gives) and _all_within(old.own.costs, new.own.costs)


def _other_fields(effect: Effect) -> list[object]:
    """The fields of a construct of which its footprint does not tell whether more is better."""
    assets = effect.own.gives + effect.own.costs
    amounts = [asset.goods if isinstance(asset, GoodsAt) else asset.amount for asset in assets]
    others = [part for part in effect.parts() if not any(part is amount for amount in amounts)]
    return [part.is_random if isinstance(part, DeckLot) else part for part in others]


def _all_within(few: Sequence[Asset], many: Sequence[Asset]) -> bool:
    return len(few) == len(many) and all(map(_asset_within, few, many))


def _asset_within(few: Asset, many: Asset) -> bool:
    if isinstance(few, GoodsAt) and isinstance(many, GoodsAt):
        return few.where is many.where and _within(few.goods, many.goods)
    if isinstance(few, FromDeck) and isinstance(many, FromDeck):
        return few.deck == many.deck and at_most(few.amount, many.amount)
    if isinstance(few, Quantity) and isinstance(many, Quantity):
        is_freed = (few.unit, many.unit) == (Unit.UPGRADES, Unit.FREE_UPGRADES)
        return (few.unit is many.unit or is_freed) and at_most(few.amount, many.amount)
    return False


def score_is_no_better(new: Sequence[Score], old: Sequence[Score]) -> bool:
    unmatched = [line for line in old if line.fixed_points is None]
    for line in (line for line in new if line.fixed_points is None):
        match = next((other for other in unmatched if _line_is_no_better(line, other)), None)
        if match is None:
            return False
        unmatched.remove(match)
    lost_only_gains = all(
        isinstance(line, Per | Once | PerField)
        or (isinstance(line, Points) and at_most(Number(0), line.points))
        for line in unmatched
    )
    return lost_only_gains and sum(line.fixed_points or 0 for line in new) <= sum(
        line.fixed_points or 0 for line in old
    )


def abilities_are_no_better(new: Sequence[Ability], old: Sequence[Ability]) -> bool:
    kept = all(any(_ability_is_no_better(ability, other) for other in old) for ability in new)
    lost = [other for other in old if not any(_ability_is_no_better(ability, other) for ability in new)]
    lost_only_gains = all(
        isinstance(each, StandIn | Action) or (isinstance(each, Trigger) and is_benefit(each.effect))
        for each in lost
    )
    return len(new) <= len(old) and kept and lost_only_gains


def _ability_is_no_better(new: Ability, old: Ability) -> bool:
    if isinstance(new, Trigger) and isinstance(old, Trigger):
        return replace(new, effect=old.effect) == old and use_is_no_better(new.effect, old.effect)
    if isinstance(new, Action) and isinstance(old, Action):
        is_as_rare = old.limit is None or (new.limit is not None and at_most(new.limit, old.limit))
        is_as_rare = is_as_rare and new.is_for_a_season >= old.is_for_a_season
        return new.timing is old.timing and is_as_rare and use_is_no_better(new.effect, old.effect)
    return new == old


def _line_is_no_better(new: Score, old: Score) -> bool:
    if isinstance(new, Per) and isinstance(old, Per):
        capped = old.cap is None or (new.cap is not None and at_most(new.cap, old.cap))
        alike = new.here >= old.here and old.condition in (None, new.condition)
        return capped and alike and at_most(new.points, old.points) and _within(old.goods, new.goods)
    if isinstance(new, Once) and isinstance(old, Once):
        return new.here >= old.here and at_most(new.points, old.points) and _within(old.goods, new.goods)
    if isinstance(new, PerField) and isinstance(old, PerField):
        return new.kinds == old.kinds and at_most(new.points, old.points)
    if isinstance(new, PerUnfinished) and isinstance(old, PerUnfinished):
        return new.deck == old.deck and at_most(new.points, old.points)
    if isinstance(new, Points) and isinstance(old, Points):
        return at_most(new.points, old.points)
    return new == old


def _multiple(number: Expression) -> tuple[int, Expression | None]:
    """The number as so many times something, or as a constant."""
    if number.constant is not None:
        return number.constant, None
    if isinstance(number, Operation) and number.sign == "*":
        for factor, rest in ((number.left, number.right), (number.right, number.left)):
            if factor.constant is not None:
                return factor.constant, rest
    return 1, number


def _steps(effect: Effect) -> tuple[Effect, ...]:
    return effect.steps if isinstance(effect, Then) else (effect,)


def _steps_are_no_better(new: Sequence[Effect], old: Sequence[Effect]) -> bool:
    """The new steps may add prices and leave out benefits."""
    waiting = list(old)
    for step in new:
        at = next((at for at, other in enumerate(waiting) if use_is_no_better(step, other)), None)
        if at is not None and all(map(is_benefit, waiting[:at])):
            del waiting[: at + 1]
        elif not step.is_price:
            return False
    return all(map(is_benefit, waiting))


def _within(few: Bundle, many: Bundle) -> bool:
    amounts = [_amounts(few), _amounts(many)]
    return few == many or (amounts[0] is not None and amounts[1] is not None and amounts[0] <= amounts[1])


def _amounts(goods: Bundle) -> Counter[tuple[int, Manner]] | None:
    amounts: Counter[tuple[int, Manner]] = Counter()
    for lot in goods.lots:
        if lot.fixed_count is None:
            return None
        amounts[lot.kinds.mask, lot.manner] += lot.fixed_count
    return amounts
