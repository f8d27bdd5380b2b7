"""Arithmetic and logic on whole numbers."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from kfdsl.language.ast.base import Binding, Expression
from kfdsl.language.vocabulary import find

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.engine.state.table import Action
    from kfdsl.language.parsing.ast_builder import Reader

LARGEST_NUMBER = 1_000_000
_NUMBER_WORDS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(("zero", "one", "two", "three", "four", "five", "six", "seven"))
}


@dataclass(frozen=True, slots=True)
class Number(Expression):
    """A whole number.

    Example: 12
    """

    number: int

    @classmethod
    def read(cls, reader: Reader, digits: Token) -> Number:
        if int(digits) > LARGEST_NUMBER:
            reader.refuse("out-of-range", f"a number goes up to {LARGEST_NUMBER:,}", "write a smaller one")
        return cls(int(digits))

    def value(self, action: Action) -> int:
        return self.number

    @property
    def constant(self) -> int:
        return self.number

    def text(self) -> str:
        return str(self.number)

    def english(self) -> str:
        return str(self.number)


@dataclass(frozen=True, slots=True)
class Param(Number):
    """A number that the pack names under `params`.

    Example: starting_workers
    """

    name: str

    @classmethod
    def read(cls, reader: Reader, word: Token) -> Param:
        params = reader.vocabulary.params
        if find(word, params) is None:
            if find(word, reader.vocabulary.pieces.names):
                help = f'write "count({word})" for how many there are; join goods with "and"'
                reader.refuse("not-a-number", f'"{word}" is a piece, and a number belongs here', help)
            if word in ("upgraded", "adjacent"):
                help = f'count them, as in "count(tiles where {word})"'
                reader.refuse("not-a-number", f'"{word}" picks tiles, and a number belongs here', help)
            if word in _NUMBER_WORDS:
                digits = str(_NUMBER_WORDS[word])
                reader.refuse(
                    "not-a-number", "numbers are written in digits", f"write {digits}", instead=digits
                )
        help = 'a number belongs here: write one, or declare this name under "params:"'
        keywords = ("players", "all", "random", "same")
        name = reader.look_up(word, {name: name for name in params}, "param", keywords, help)
        return cls(params[name], name)

    def text(self) -> str:
        return self.name


class Operator(NamedTuple):
    binding: Binding
    apply: Callable[[int, int], int]
    english: str


def _divide(left: int, right: int) -> int:
    return left // right if right else 0


OPERATORS = {
    "or": Operator(Binding.OR, lambda left, right: bool(left or right), "or"),
    "and": Operator(Binding.AND, lambda left, right: bool(left and right), "and"),
    "=": Operator(Binding.COMPARISON, operator.eq, "is"),
    "!=": Operator(Binding.COMPARISON, operator.ne, "is not"),
    "<": Operator(Binding.COMPARISON, operator.lt, "is less than"),
    "<=": Operator(Binding.COMPARISON, operator.le, "is at most"),
    ">": Operator(Binding.COMPARISON, operator.gt, "is more than"),
    ">=": Operator(Binding.COMPARISON, operator.ge, "is at least"),
    "+": Operator(Binding.SUM, operator.add, "plus"),
    "-": Operator(Binding.SUM, operator.sub, "minus"),
    "*": Operator(Binding.PRODUCT, operator.mul, "times"),
    "/": Operator(Binding.PRODUCT, _divide, "divided by"),
}


@dataclass(frozen=True, slots=True)
class Operation(Expression):
    """`+ - * /`, the comparisons `= != < <= > >=`, `and` and `or`. Division rounds down, and by 0 gives 0.
    What is true is 1, and what is false is 0.

    Example: count(gold) / 2 >= 3 and players > 2
    """

    left: Expression
    sign: str
    right: Expression

    @classmethod
    def read(cls, reader: Reader, left: Expression, sign: Token, right: Expression) -> Operation:
        return cls(left, str(sign), right)

    def value(self, action: Action) -> int:
        return int(OPERATORS[self.sign].apply(self.left.value(action), self.right.value(action)))

    @property
    def constant(self) -> int | None:
        left, right = self.left.constant, self.right.constant
        return None if left is None or right is None else int(OPERATORS[self.sign].apply(left, right))

    @property
    def binding(self) -> Binding:
        return OPERATORS[self.sign].binding

    def text(self) -> str:
        left = self.left.text_in(self.binding + (self.binding is Binding.COMPARISON))
        return f"{left} {self.sign} {self.right.text_in(self.binding + 1)}"

    def english(self) -> str:
        word = OPERATORS[self.sign].english
        if self.binding < Binding.COMPARISON:
            sides = [(side.as_condition(), side.binding) for side in (self.left, self.right)]
            return f" {word} ".join(
                f"({side})" if Binding.NOT > its != self.binding else side for side, its in sides
            )
        words = f"{self.left.english_in(self.binding)} {word} {self.right.english_in(self.binding + 1)}"
        return f"{words}, rounded down" if self.sign == "/" else words

    def of(self, noun: str, nouns: str = "") -> str:
        for number, count in ((self.left, self.right), (self.right, self.left)):
            if number.constant is None or count.constant is not None:
                continue
            each = count.counted(several=False)
            if self.sign == "*" and each:
                return f"{number.of(noun, nouns)} for each {each}"
            if self.sign == "/" and each and number is self.right and number.constant > 1:
                return f"1 {noun} for every {number.constant} {count.counted(several=True)}"
            if self.sign == "+" and count.binding > Binding.SUM:
                return f"{number.of(noun, nouns)} plus {count.of(noun, nouns)}"
        return Expression.of(self, noun, nouns)

    def as_condition(self) -> str:
        return self.english() if self.binding <= Binding.COMPARISON else Expression.as_condition(self)

    def as_denial(self) -> str:
        if self.binding <= Binding.COMPARISON:
            return f"it is not so that {self.english_in(Binding.COMPARISON)}"
        return Expression.as_denial(self)


@dataclass(frozen=True, slots=True)
class Negative(Expression):
    """A number below zero, such as a penalty.

    Example: -1 * count(workers)
    """

    of_what: Expression

    def value(self, action: Action) -> int:
        return -self.of_what.value(action)

    @property
    def constant(self) -> int | None:
        number = self.of_what.constant
        return None if number is None else -number

    @property
    def binding(self) -> Binding:
        return Binding.SIGNED

    def text(self) -> str:
        return f"-{self.of_what.text_in(Binding.SIGNED)}"

    def english(self) -> str:
        return (
            f"minus {self.of_what.english_in(Binding.ATOM)}" if self.constant is None else str(self.constant)
        )


@dataclass(frozen=True, slots=True)
class Not(Expression):
    """True where the condition is false.

    Example: not season is winter
    """

    condition: Expression

    def value(self, action: Action) -> int:
        return int(not self.condition.value(action))

    @property
    def binding(self) -> Binding:
        return Binding.NOT

    def text(self) -> str:
        return f"not {self.condition.text_in(Binding.NOT)}"

    def english(self) -> str:
        return self.condition.as_denial()

    def as_condition(self) -> str:
        return self.english()

    def as_denial(self) -> str:
        words = self.condition.as_condition()
        return words if self.condition.binding >= Binding.NOT else f"({words})"


@dataclass(frozen=True, slots=True)
class Conditional(Expression):
    """One number or another. Without `else`, the other is 0.

    Example: 5 if count(gold) >= 3 else 1
    """

    then: Expression
    condition: Expression
    otherwise: Expression | None

    def value(self, action: Action) -> int:
        if self.condition.value(action):
            return self.then.value(action)
        return self.otherwise.value(action) if self.otherwise else 0

    @property
    def binding(self) -> Binding:
        return Binding.CONDITIONAL

    def text(self) -> str:
        text = f"{self.then.text_in(Binding.OR)} if {self.condition.text_in(Binding.OR)}"
        return f"{text} else {self.otherwise.text()}" if self.otherwise else text

    def english(self) -> str:
        otherwise = self.otherwise.english() if self.otherwise else "0"
        return f"{self.then.english_in(Binding.OR)} if {self.condition.as_condition()}, otherwise {otherwise}"

    def of(self, noun: str, nouns: str = "") -> str:
        words = f"{self.then.of(noun, nouns)} if {self.condition.as_condition()}"
        return f"{words}, otherwise {self.otherwise.of(noun, nouns)}" if self.otherwise else words


@dataclass(frozen=True, slots=True)
class MinMax(Expression):
    """The smallest (`min`) or the largest (`max`) of some numbers.

    Example: min(count(gold), 5)
    """

    largest: bool
    numbers: tuple[Expression, ...]

    @classmethod
    def read(cls, reader: Reader, word: Token, *numbers: Expression) -> MinMax:
        return cls(word == "max", numbers)

    def value(self, action: Action) -> int:
        return (max if self.largest else min)([number.value(action) for number in self.numbers])

    def text(self) -> str:
        return f"{'max' if self.largest else 'min'}({', '.join(number.text() for number in self.numbers)})"

    def english(self) -> str:
        numbers = " and ".join(number.english_in(Binding.ATOM) for number in self.numbers)
        degree = "er" if len(self.numbers) == 2 else "est"
        return f"the {'larg' if self.largest else 'small'}{degree} of {numbers}"

    def of(self, noun: str, nouns: str = "") -> str:
        varying = [number for number in self.numbers if number.constant is None]
        limits = [number.constant for number in self.numbers if number.constant is not None]
        if len(varying) == 1 == len(limits):
            return f"{varying[0].of(noun, nouns)} (at {'least' if self.largest else 'most'} {limits[0]})"
        return Expression.of(self, noun, nouns)


@dataclass(frozen=True, slots=True)
class Lookup(Expression):
    """The first entry for 1, the second for 2, and so on: 0 for 0, and the last entry past the end.

    Example: table(count(green), 2, 5, 9)
    """

    key: Expression
    entries: tuple[Expression, ...]

    @classmethod
    def read(cls, reader: Reader, key: Expression, *entries: Expression) -> Lookup:
        return cls(key, entries)

    def value(self, action: Action) -> int:
        key = min(self.key.value(action), len(self.entries))
        return self.entries[key - 1].value(action) if key > 0 else 0

    def text(self) -> str:
        return f"table({', '.join(number.text() for number in (self.key, *self.entries))})"

    def english(self) -> str:
        return self.of("", "")

    def of(self, noun: str, nouns: str = "") -> str:
        entries = "/".join(entry.english_in(Binding.ATOM) for entry in self.entries)
        keys = "/".join(str(key + 1) for key in range(len(self.entries)))
        unit = f" {nouns or f'{noun}s'}" if noun else ""
        if things := self.key.counted(several=True):
            return f"{entries}{unit} for {keys} or more {things}"
        return f"{entries}{unit} when {self.key.english_in(Binding.SUM)} is {keys} or more"
