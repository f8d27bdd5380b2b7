"""What all constructs have in common.

A construct is a dataclass, never changed, that is named after its rule in the grammar (UpTo for `up_to`), and
listed in a union of `unions.py`. Its docstring is its entry in the manual.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, dataclass_transform

from kfdsl.language.ast.footprint import NOTHING, ZONE_FACTS, Fact, Footprint, Where
from kfdsl.support.derived import derived


@dataclass_transform(frozen_default=True)
class Construct:
    """A part of a compiled sentence. Each subclass is a dataclass, which mypy holds frozen."""

    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        # Generating `==`, `hash` and `repr` for each class would take a tenth of every command's start.
        dataclass(eq=False, repr=False)(cls)

    @abstractmethod
    def own_footprint(self) -> Footprint:
        """Without the footprints of its parts, which `footprint` adds."""
        raise NotImplementedError(f"{type(self).__name__} must declare its own_footprint")

    @derived
    def _fields(self) -> tuple[object, ...]:
        return tuple([getattr(self, name) for name in self.__match_args__])

    @derived
    def _parts(self) -> tuple[Construct, ...]:
        held = (field if isinstance(field, tuple) else (field,) for field in self._fields)
        return tuple([part for parts in held for part in parts if isinstance(part, Construct)])

    @derived
    def _descendants(self) -> tuple[Construct, ...]:
        return tuple([inner for part in self._parts for inner in (part, *part._descendants)])

    @derived
    def own(self) -> Footprint:
        return self.own_footprint()

    @derived
    def footprint(self) -> Footprint:
        footprint = self.own
        for part in self.parts():
            footprint |= part.footprint
        return footprint

    def parts(self) -> Iterator[Construct]:
        return iter(self._parts)

    def walk(self) -> Iterator[Construct]:
        return iter((self, *self._descendants))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._fields == self._fields

    def __hash__(self) -> int:
        return hash(self._fields)

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
        return f"{type(self).__name__}({', '.join(fields)})"

    @property
    def repeats(self) -> int:
        """The most times that its parts run each time that it does."""
        return 1

    def work(self) -> int:
        """A bound on the parts that are carried out, by which a sentence that is too slow is refused."""
        return 1 + self.repeats * sum(part.work() for part in self.parts())


class Inert(Construct):
    """A construct that itself reads and changes nothing, so that its footprint is that of its parts."""

    def own_footprint(self) -> Footprint:
        return NOTHING


def facts_of(where: Where) -> Fact:
    return Fact.HERE if where is Where.HERE else Fact.RIVALS if where is Where.RIVAL else Fact.NONE


class BaseEffect(Construct):
    is_chain: ClassVar[bool] = False
    """Whether it is written with `then`, `or` or `if`, and so needs brackets inside another chain."""

    @derived
    def is_simple(self) -> bool:
        """Whether it holds no other effect."""
        return not any(isinstance(part, BaseEffect) for part in self.parts())

    @derived
    def rolls(self) -> bool:
        """Whether its own numbers hold a die, apart from those of the effects inside it."""
        return any(
            Fact.CHANCE in part.footprint.reads for part in self.parts() if not isinstance(part, BaseEffect)
        )

    @derived
    def may_be_blocked(self) -> bool:
        return self.footprint.may_be_blocked

    @property
    def is_price(self) -> bool:
        """Whether what follows it happens only if it is paid."""
        return bool(self.own.costs)


class Binding(IntEnum):
    """How tightly a part of a formula holds together. A looser one inside it needs brackets."""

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
    @property
    def binding(self) -> Binding:
        return Binding.ATOM


class BaseExpression(Formula):
    def fold(self) -> int | None:
        """Its value, if that is the same in every game."""
        return None

    @derived
    def constant(self) -> int | None:
        return self.fold()


class BaseFilter(Formula):
    """What follows `where`."""


class BaseScore(Construct):
    @property
    def fixed_points(self) -> int | None:
        """What it scores, if that is the same in every game."""
        return None


class BaseAbility(Inert):
    """What a tile does for its owner without being used."""


class BaseStep(Construct):
    """One step of the set-up or of a season. It may change anything, and no player weighs it up."""

    def own_footprint(self) -> Footprint:
        return Footprint(reads=ZONE_FACTS | Fact.RULES | Fact.RIVALS, writes=ZONE_FACTS, asks=True)
