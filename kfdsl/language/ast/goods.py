"""Goods: which pieces, how many, and how they are picked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from itertools import product
from math import prod
from typing import TYPE_CHECKING, NoReturn

from kfdsl.language.ast.base import Construct, Expression, Phrase
from kfdsl.language.ast.expressions import Number
from kfdsl.language.vocabulary import EVERY_PIECE, PieceName, find
from kfdsl.model.payments import Want, Wants
from kfdsl.model.pieces import Goods, kinds_in, tally
from kfdsl.support.derived import derived
from kfdsl.support.spelling import listing, spoken

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.engine.state.table import Action
    from kfdsl.language.parsing.ast_builder import Node, Reader

MOST_ALTERNATIVES = 32
MOST_READINGS = 256


class Manner(StrEnum):
    NAMED = ""  # one kind, so there is nothing to pick
    RANDOM = "random"
    ANY = "any"
    SAME = "same"


class Purpose(Enum):
    """What goods are for. The value is how a message speaks of them."""

    PRODUCE = "what is produced"
    PAY = "a price"
    TAKE = "what is taken"
    COST = "an upgrade's cost"
    CARGO = "a boat's cargo"
    SCORE = "a score line"


_MANNERS = {
    Purpose.COST: (Manner.ANY, Manner.SAME),
    Purpose.SCORE: (Manner.ANY, Manner.SAME),
    Purpose.CARGO: (Manner.RANDOM,),
}
_NOT_PIECES = {
    "point": ("points are not pieces", 'write "gain 2 points", or "gain -2 points"'),
    "tile": ("tiles are not pieces", 'count them, as in "2 * count(tiles where upgraded)"'),
}


@dataclass(frozen=True)
class Kinds(Construct):
    """A kind or a family, less any kinds after `except`. In scores, counts and stand-ins, `piece` is every
    kind.

    Example: produce 1 any resource except gold
    """

    name: PieceName
    excepted: tuple[PieceName, ...] = ()

    @classmethod
    def read(cls, reader: Reader, word: Token, *others: Token) -> Kinds:
        names = reader.vocabulary.pieces.names
        if find(word, names) is None and (mistaken := find(word, _NOT_PIECES)):
            reader.refuse("unknown-piece", *mistaken)
        name = reader.look_up(word, names, "piece")
        kinds = cls(name, tuple(reader.look_up(other, names, "piece") for other in others))
        for other, excepted in zip(others, kinds.excepted, strict=True):
            if not excepted.mask & name.mask:
                reader.refuse(
                    "bad-except", f"{excepted.nouns} are not among {name.nouns}", "leave this out", other
                )
        if not kinds.mask:
            reader.refuse(
                "bad-except", "no kind of piece is left to mean", "name a family that has other kinds"
            )
        return kinds

    @derived
    def mask(self) -> int:
        mask = self.name.mask
        for excepted in self.excepted:
            mask &= ~excepted.mask
        return mask

    @derived
    def kinds(self) -> tuple[int, ...]:
        return kinds_in(self.mask)

    def text(self, several: bool = True) -> str:
        return " except ".join(
            [self.name.ids if several else self.name.id, *(name.id for name in self.excepted)]
        )

    @property
    def exceptions(self) -> str:
        ids = [spoken(name.id) for name in self.excepted]
        return f" (not {listing(ids, 'or')})" if ids else ""

    def english(self) -> str:
        return self.name.nouns + self.exceptions


class Everything(Phrase):
    """Reads `all`, which a lot holds as no amount."""


@dataclass(frozen=True)
class Lot(Construct):
    """`[amount] [random | any | same] name`. The amount is 1 if left out, or a number, `all`, a param or an
    expression in brackets. `random` draws blind, `any` is the player's mix, and `same` is one kind of their
    choice.

    Example: produce (players - 1) random workers
    """

    amount: Expression | None  # None is `all`
    manner: Manner
    kinds: Kinds

    @classmethod
    def read(
        cls, reader: Reader, amount: Expression | Everything | None, manner: Token | None, kinds: Kinds
    ) -> Lot:
        return cls(
            None if isinstance(amount, Everything) else amount or Number(1), Manner(manner or ""), kinds
        )

    def checked(self, reader: Reader, purpose: Purpose) -> Lot:
        """With the manner that is meant: a bare family is `any`, and a single kind needs none."""
        name, manners = self.kinds.name, _MANNERS.get(purpose, tuple(Manner)[1:])
        marker = reader.vocabulary.pieces.marker
        if purpose is not Purpose.SCORE and (name.id == EVERY_PIECE or marker in self.kinds.kinds):
            held = "just any piece" if name.id == EVERY_PIECE else "the marker"
            message = f"{purpose.value} cannot hold {held}"
            reader.refuse("wrong-goods", message, "name another kind or family", self)
        if self.amount is None and purpose in _MANNERS:
            reader.refuse("wrong-goods", f'{purpose.value} cannot say "all"', "write a number", self)
        if not name.is_family:
            return (
                self
                if self.manner is Manner.RANDOM and purpose is Purpose.TAKE
                else replace(self, manner=Manner.NAMED)
            )
        ways = listing([f'"{replace(self, manner=manner).text()}"' for manner in manners], "or")
        if self.manner and self.manner not in manners:
            reader.refuse("wrong-goods", f'{purpose.value} cannot say "{self.manner}"', f"write {ways}", self)
        if not self.manner and self.amount and purpose in (Purpose.PRODUCE, Purpose.CARGO):
            drawn = replace(
                self, manner=Manner.RANDOM if name.from_bag else manners[min(1, len(manners) - 1)]
            )
            reader.refuse("which-pieces", f"which {name.nouns}?", f"write {ways}", self, drawn.text())
        return self if self.manner else replace(self, manner=Manner.ANY)

    @derived
    def yields(self) -> tuple[int, ...]:
        """The kinds that it can give when it comes from the pools."""
        if self.manner is Manner.RANDOM:
            return tuple(kind for kind in self.kinds.name.blind if self.kinds.mask >> kind & 1)
        return self.kinds.kinds

    @derived
    def is_from_bag(self) -> bool:
        return self.manner is Manner.RANDOM and self.kinds.name.from_bag

    def count(self, action: Action, stock: Sequence[int], kinds: Sequence[int]) -> int:
        return max(0, self.amount.value(action)) if self.amount else sum([stock[kind] for kind in kinds])

    def text(self) -> str:
        amount = self.amount.amount_text() if self.amount else "all"
        return " ".join(filter(None, (amount, self.manner, self.kinds.text(amount != "1"))))

    def english(self, say_choice: bool = True) -> str:
        name, random = self.kinds.name, "random " * (self.manner is Manner.RANDOM)
        words = (
            self.amount.of(random + name.noun, random + name.nouns) if self.amount else f"all {name.nouns}"
        )
        if self.manner is Manner.SAME:
            words += " of one kind"
        elif self.manner is Manner.ANY and self.amount and say_choice:
            words += " of your choice"
        return words + self.kinds.exceptions


@dataclass(frozen=True)
class Bundle(Construct):
    """Goods joined by `and`. Goods that mix `and` with `or` need brackets.

    Example: produce 1 gold and (1 iron or 1 stone)
    """

    lots: tuple[Lot, ...]

    @classmethod
    def read(cls, reader: Reader, *portions: Lot | Alternatives) -> Bundle | Alternatives:
        choices = [(cls((part,)),) if isinstance(part, Lot) else part.bundles for part in portions]
        if prod(map(len, choices)) > MOST_ALTERNATIVES:
            reader.refuse(
                "too-large", f"goods offer at most {MOST_ALTERNATIVES} choices", 'use "any" or "then"'
            )
        bundles = tuple(
            cls(tuple(lot for bundle in picked for lot in bundle.lots)) for picked in product(*choices)
        )
        return bundles[0] if len(bundles) == 1 else Alternatives(bundles)

    def checked(self, reader: Reader, purpose: Purpose) -> Bundle:
        if prod(len(lot.kinds.kinds) for lot in self.lots if lot.manner is Manner.SAME) > MOST_READINGS:
            reader.refuse("too-large", 'these goods say "same" too often', 'split them with "then"', self)
        return Bundle(tuple(lot.checked(reader, purpose) for lot in self.lots))

    @derived
    def fixed(self) -> Goods | None:
        """The pieces, if they are the same every time."""
        counts = [lot.amount.constant if lot.amount and not lot.manner else None for lot in self.lots]
        if None in counts:
            return None
        return tally(
            (lot.kinds.kinds[0], max(0, count or 0)) for lot, count in zip(self.lots, counts, strict=True)
        )

    @derived
    def mask(self) -> int:
        mask = 0
        for lot in self.lots:
            mask |= lot.kinds.mask
        return mask

    @derived
    def drawn(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.lots if lot.manner is Manner.RANDOM)

    @derived
    def picked(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.lots if lot.manner is not Manner.RANDOM)

    def is_named_by(self, action: Action, lots: Sequence[tuple[int, str]]) -> bool:
        counted = [(lot.count(action, (), ()), lot.kinds.name.id) for lot in self.lots if lot.amount]
        return sorted(counted) == sorted(lots)

    def readings(
        self, action: Action, stock: Sequence[int], widen: Callable[[int], int] | None = None
    ) -> tuple[Wants, ...]:
        """What the lots that are not random ask for: once for each way to settle what `same` means.

        `widen` adds the stand-ins to a mask of kinds. They are no part of `all`.
        """
        options = []
        for lot in self.picked:
            masks = [1 << kind for kind in lot.kinds.kinds] if lot.manner is Manner.SAME else [lot.kinds.mask]
            options.append(
                [
                    Want(
                        lot.count(action, stock, kinds_in(mask)),
                        widen(mask) if widen and lot.amount else mask,
                    )
                    for mask in masks
                ]
            )
        return tuple(product(*options))

    def text(self) -> str:
        return " and ".join(lot.text() for lot in self.lots)

    def english(self) -> str:
        return listing([lot.english() for lot in self.lots])


@dataclass(frozen=True, slots=True)
class Alternatives(Phrase):
    """Goods in brackets. Where they hold an `or`, the verb before them makes an effect of each side."""

    bundles: tuple[Bundle, ...]

    @classmethod
    def read(cls, reader: Reader, *sides: Bundle | Alternatives) -> Alternatives:
        trees: list[Node] = reader.tree.children  # type: ignore[assignment]
        refuse_mixed_goods(reader, trees)
        return cls(tuple(bundle for side in sides for bundle in sides_of(side)))

    def checked(self, reader: Reader, purpose: Purpose) -> NoReturn:
        reader.refuse(
            "wrong-goods", f'{purpose.value} cannot say "or"', 'name a family, perhaps with "except"', self
        )


def sides_of(goods: Bundle | Alternatives) -> tuple[Bundle, ...]:
    return (goods,) if isinstance(goods, Bundle) else goods.bundles


def refuse_mixed_goods(reader: Reader, sides: Sequence[Node]) -> None:
    """The sides are the trees of bundles that `or` joins."""
    if len(sides) == 1 or all(len(side.children) == 1 for side in sides):
        return
    words = [
        [" ".join(reader.text[slice(*reader.extent(part))].split()) for part in side.children]
        for side in sides
    ]
    and_first = " or ".join(f"({' and '.join(side)})" if len(side) > 1 else side[0] for side in words)
    groups = " or ".join("\n".join(side) for side in words).split("\n")
    or_first = " and ".join(f"({group})" if " or " in group else group for group in groups)
    mixed = next(side for side in sides if len(side.children) > 1)
    message = 'these goods mix "and" with "or", and can be read in two ways'
    reader.refuse("needs-brackets", message, f'write "{and_first}", or "{or_first}"', mixed)
