"""Arithmetic and logic on whole numbers."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from kfdsl.language.ast.base import BaseExpression, Binding, Inert

if TYPE_CHECKING:
    from kfdsl.language.ast.goods import Kinds
    from kfdsl.language.ast.unions import Expression

LARGEST_NUMBER = 1_000_000
LARGEST_RESULT = 10**18
"""A product stops here, on either side of zero, so that bots and studies can still reckon with it."""


class Number(Inert, BaseExpression):
    """A whole number.

    Example: 12
    """

    number: int

    def fold(self) -> int:
        return self.number


class Param(Inert, BaseExpression):
    """A number that the pack names under `params`.

    Example: starting_workers
    """

    number: int
    name: str

    def fold(self) -> int:
        return self.number


class RuleWord(Inert, BaseExpression):
    """A rule's value that is written in words, such as `road` or `workers except green`."""

    number: int
    words: str
    kinds: Kinds | None = None

    def fold(self) -> int:
        return self.number


class Operator(NamedTuple):
    binding: Binding
    apply: Callable[[int, int], int]


def is_condition(expression: Expression) -> bool:
    """Whether it is written as something that is true or false, and not as an amount."""
    return Binding.CONDITIONAL < expression.binding <= Binding.COMPARISON


def multiply(left: int, right: int) -> int:
    return max(-LARGEST_RESULT, min(left * right, LARGEST_RESULT))


def _divide(left: int, right: int) -> int:
    return left // right if right else 0


OPERATORS = {
    "or": Operator(Binding.OR, lambda left, right: bool(left or right)),
    "and": Operator(Binding.AND, lambda left, right: bool(left and right)),
    "=": Operator(Binding.COMPARISON, operator.eq),
    "!=": Operator(Binding.COMPARISON, operator.ne),
    "<": Operator(Binding.COMPARISON, operator.lt),
    "<=": Operator(Binding.COMPARISON, operator.le),
    ">": Operator(Binding.COMPARISON, operator.gt),
    ">=": Operator(Binding.COMPARISON, operator.ge),
    "+": Operator(Binding.SUM, operator.add),
    "-": Operator(Binding.SUM, operator.sub),
    "*": Operator(Binding.PRODUCT, multiply),
    "/": Operator(Binding.PRODUCT, _divide),
}


class Operation(Inert, BaseExpression):
    """`+ - * /`, the comparisons `= != < <= > >=`, `and` and `or`. Division rounds down, and by 0 gives 0.
    What is true is 1, and what is false is 0. A product stops at 10^18.

    Example: count(gold) / 2 >= 3 and players > 2
    """

    left: Expression
    sign: str
    right: Expression

    def fold(self) -> int | None:
        left, right = self.left.constant, self.right.constant
        return None if left is None or right is None else int(OPERATORS[self.sign].apply(left, right))

    @property
    def binding(self) -> Binding:
        return OPERATORS[self.sign].binding


class Negative(Inert, BaseExpression):
    """A number below zero, such as a penalty.

    Example: -1 * count(workers)
    """

    operand: Expression

    def fold(self) -> int | None:
        return None if self.operand.constant is None else -self.operand.constant

    @property
    def binding(self) -> Binding:
        return Binding.SIGNED


class Not(Inert, BaseExpression):
    """True where the condition is false.

    Example: not season is winter
    """

    condition: Expression

    @property
    def binding(self) -> Binding:
        return Binding.NOT


class Conditional(Inert, BaseExpression):
    """One number or another. Without `else`, the other is 0.

    Example: 5 if count(gold) >= 3 else 1
    """

    then: Expression
    condition: Expression
    otherwise: Expression | None

    @property
    def binding(self) -> Binding:
        return Binding.CONDITIONAL


class MinMax(Inert, BaseExpression):
    """The smallest (`min`) or the largest (`max`) of some numbers.

    Example: min(count(gold), 5)
    """

    extreme: str  # "min" or "max"
    numbers: tuple[Expression, ...]


class Lookup(Inert, BaseExpression):
    """The first entry for 1, the second for 2, and so on: 0 for 0, and the last entry past the end.

    Example: table(count(green), 2, 5, 9)
    """

    key: Expression
    entries: tuple[Expression, ...]
