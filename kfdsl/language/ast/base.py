"""What every part of a sentence can do: be read, spell itself, explain itself, and run.

A class is found by its name in the grammar (UpTo reads `up_to`). Its docstring is its entry in the reference.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from kfdsl.engine.state.table import Action
    from kfdsl.language.parsing.ast_builder import Reader
    from kfdsl.model.pieces import Goods
    from kfdsl.model.village import Village

PHRASES: dict[str, type[Phrase]] = {}


class Phrase:
    """The reader of one rule of the grammar."""

    __slots__ = ()

    reads_trees: ClassVar[bool] = False
    """Whether `read` gets its children as Lark trees, rather than already read."""

    def __init_subclass__(cls) -> None:
        PHRASES[re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower()] = cls

    @classmethod
    def read(cls, reader: Reader, /, *children: Any, **_: Any) -> Any:
        """Check the children and make the object. A word arrives as a Token, and a missing one as None."""
        return cls(*children)


class Construct(Phrase):
    """An immutable part of a compiled sentence. Each is a frozen dataclass."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]] = ()

    def text(self) -> str:
        """The canonical spelling, which reads back as an equal object."""
        raise NotImplementedError

    def english(self) -> str:
        """For a player, with no capital and no full stop."""
        raise NotImplementedError

    def parts(self) -> Iterator[Construct]:
        for name in self.__match_args__:
            field = getattr(self, name)
            for part in field if isinstance(field, tuple) else (field,):
                if isinstance(part, Construct):
                    yield part

    def walk(self) -> Iterator[Construct]:
        yield self
        for part in self.parts():
            yield from part.walk()

    @property
    def repeats(self) -> int:
        """The most times that its parts run each time that it does."""
        return 1

    def work(self) -> int:
        return 1 + self.repeats * sum(part.work() for part in self.parts())


class Effect(Construct):
    __slots__ = ()

    is_chain: ClassVar[bool] = False

    def run(self, action: Action) -> None:
        """Do it now, or put what needs an answer on the table's agenda."""
        raise NotImplementedError

    @property
    def is_price(self) -> bool:
        """Whether what follows it happens only if it is paid."""
        return False

    def is_blocked(self, action: Action) -> bool:
        """Whether it has nothing to offer but a price that cannot be paid."""
        return False

    def named_goods(self, action: Action) -> Goods | None:
        """The pieces by which `choose` can name it."""
        return None

    def link_text(self) -> str:
        return f"({self.text()})" if self.is_chain else self.text()

    def link_english(self) -> str:
        return f"({self.english()})" if self.is_chain else self.english()

    @property
    def is_simple(self) -> bool:
        """Whether it holds no other effect. Then its English starts with its verb."""
        return not any(isinstance(part, Effect) for part in self.parts())


class Binding(IntEnum):
    """How tightly a part of an expression holds together. A looser one inside it needs brackets."""

    CONDITIONAL = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    SIGNED = 7
    ATOM = 8


class Formula(Construct):
    __slots__ = ()

    @property
    def binding(self) -> Binding:
        return Binding.ATOM

    def text_in(self, binding: int) -> str:
        return self.text() if self.binding >= binding else f"({self.text()})"

    def english_in(self, binding: int) -> str:
        return self.english() if self.binding >= binding else f"({self.english()})"


class Expression(Formula):
    __slots__ = ()

    def value(self, action: Action) -> int:
        raise NotImplementedError

    @property
    def constant(self) -> int | None:
        """Its value, if that is the same in every game."""
        return None

    def amount_text(self) -> str:
        return self.text_in(Binding.ATOM)

    def counted(self, several: bool) -> str | None:
        """What it is the number of, in English, if it counts things."""
        return None

    def of(self, noun: str, nouns: str = "") -> str:
        """That many of something, in English."""
        number, nouns = self.constant, nouns or f"{noun}s"
        if each := self.counted(several=False):
            return f"1 {noun} for each {each}"
        if number is None:
            return f"as many {nouns} as {self.english_in(Binding.ATOM)}"
        return f"{number} {noun if abs(number) == 1 else nouns}"

    def as_condition(self) -> str:
        return f"{self.english_in(Binding.SUM)} is not 0"

    def as_denial(self) -> str:
        return f"{self.english_in(Binding.SUM)} is 0"


class TileTest(Formula):
    """What follows `where`. Its English follows "tiles that"."""

    __slots__ = ()

    def passing(self, action: Action, village: Village) -> set[int]:
        raise NotImplementedError

    def english(self, several: bool = True) -> str:
        raise NotImplementedError


class Score(Construct):
    __slots__ = ()


class Step(Construct):
    """One step of the set-up or of a season. The engine's phases carry it out."""

    __slots__ = ()
