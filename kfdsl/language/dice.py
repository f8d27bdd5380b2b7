"""The dice in a construct: putting numbers in their place, and all the ways in which they can fall."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from math import prod
from random import Random
from typing import Any

from kfdsl.language.ast.base import BaseEffect, Construct
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ast.measures import Roll
from kfdsl.language.ast.unions import Expression

_MOST_THROWS = 1296  # four usual dice


def with_dice_rolled(construct: Any, roll: Callable[[int], int]) -> Any:
    """The construct with `roll(sides)` in place of each die. The effects inside it keep their dice."""
    if isinstance(construct, Roll):
        return Number(roll(construct.sides))
    return replace(
        construct, **{name: _field(getattr(construct, name), roll) for name in construct.__match_args__}
    )


def _field(field: object, roll: Callable[[int], int]) -> object:
    if isinstance(field, tuple):
        return tuple([_field(part, roll) for part in field])
    has_dice = isinstance(field, Construct) and Fact.CHANCE in field.footprint.reads
    return with_dice_rolled(field, roll) if has_dice and not isinstance(field, BaseEffect) else field


@lru_cache(256)
def outcomes(number: Expression) -> Counter[Expression]:
    """What a number becomes once its dice have fallen, each with the count of throws that give it."""
    found: Counter[Expression] = Counter()
    for throw in _throws([part.sides for part in number.walk() if isinstance(part, Roll)]):
        thrown = with_dice_rolled(number, partial(next, iter(throw)))
        found[thrown if thrown.constant is None else Number(thrown.constant)] += 1
    return found


def _throws(dice: list[int]) -> Iterator[tuple[int, ...]]:
    """Every throw, or else a fixed sample of throws and their opposites, in which sums average exactly."""
    if prod(dice) <= _MOST_THROWS:
        yield from product(*[range(1, sides + 1) for sides in dice])
        return
    luck = Random(0)
    for _ in range(_MOST_THROWS // len(dice)):
        throw = [1 + int(luck.random() * sides) for sides in dice]
        yield tuple(throw)
        yield tuple([sides + 1 - face for sides, face in zip(dice, throw, strict=True)])
