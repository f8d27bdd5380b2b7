"""Builds goods, and checks them against what they are for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from lark import Token

from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.goods import Bundle, Kinds, Lot, Manner, Purpose
from kfdsl.language.ast.unions import Expression
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.ast_builder import Builder, Node, Reader
from kfdsl.language.vocabulary import EVERY_PIECE, find
from kfdsl.support.spelling import listing

MOST_ALTERNATIVES = 32
MOST_READINGS = 256

_MANNERS = {
    Purpose.COST: (Manner.ANY, Manner.SAME),
    Purpose.SCORE: (Manner.ANY, Manner.SAME),
    Purpose.CARGO: (Manner.RANDOM,),
}
_NOT_PIECES = {
    "point": ("points are not pieces", 'write "gain 2 points", or "gain -2 points"'),
    "tile": ("tiles are not pieces", 'count them, as in "2 * count(tiles where upgraded)"'),
}


class _All:
    """The word `all`, which a lot holds as no amount."""


@dataclass(frozen=True, slots=True)
class Alternatives:
    """Goods in brackets. Where they hold an `or`, the verb before them makes an effect of each side."""

    bundles: tuple[Bundle, ...]


def _kinds(reader: Reader, word: Token, *others: Token) -> Kinds:
    names = reader.vocabulary.pieces.names
    if find(word, names) is None and (mistaken := find(word, _NOT_PIECES)):
        reader.refuse("unknown-piece", *mistaken)
    name = reader.look_up(word, names, "piece")
    kinds = Kinds(name, tuple(reader.look_up(other, names, "piece") for other in others))
    for other, excepted in zip(others, kinds.excepted, strict=True):
        if not excepted.mask & name.mask:
            reader.refuse(
                "bad-except", f"{excepted.nouns} are not among {name.nouns}", "leave this out", other
            )
    if not kinds.mask:
        reader.refuse("bad-except", "no kind of piece is left to mean", "name a family that has other kinds")
    return kinds


def _lot(reader: Reader, amount: Expression | _All | None, manner: Token | None, kinds: Kinds) -> Lot:
    return Lot(None if isinstance(amount, _All) else amount or Number(1), Manner(manner or ""), kinds)


def _bundle(reader: Reader, *portions: Lot | Alternatives) -> Bundle | Alternatives:
    choices = [(Bundle((part,)),) if isinstance(part, Lot) else part.bundles for part in portions]
    if prod(map(len, choices)) > MOST_ALTERNATIVES:
        reader.refuse("too-large", f"goods offer at most {MOST_ALTERNATIVES} choices", 'use "any" or "then"')
    bundles = tuple(
        Bundle(tuple(lot for bundle in picked for lot in bundle.lots)) for picked in product(*choices)
    )
    return bundles[0] if len(bundles) == 1 else Alternatives(bundles)


def _alternatives(reader: Reader, *sides: Bundle | Alternatives) -> Alternatives:
    trees: list[Node] = reader.tree.children  # type: ignore[assignment]
    refuse_mixed_goods(reader, trees)
    return Alternatives(
        tuple(bundle for side in sides for bundle in ((side,) if isinstance(side, Bundle) else side.bundles))
    )


def checked(reader: Reader, goods: Bundle | Alternatives, purpose: Purpose) -> Bundle:
    """The goods with the manner that is meant: a bare family is `any`, and a single kind needs none."""
    if isinstance(goods, Alternatives):
        help = 'name a family, perhaps with "except"'
        reader.refuse("wrong-goods", f'{purpose.value} cannot say "or"', help, goods)
    if prod(len(lot.kinds.kinds) for lot in goods.lots if lot.manner is Manner.SAME) > MOST_READINGS:
        reader.refuse("too-large", 'these goods say "same" too often', 'split them with "then"', goods)
    return Bundle(tuple(_checked_lot(reader, lot, purpose) for lot in goods.lots))


def _checked_lot(reader: Reader, lot: Lot, purpose: Purpose) -> Lot:
    name, manners = lot.kinds.name, _MANNERS.get(purpose, tuple(Manner)[1:])
    marker = reader.vocabulary.pieces.marker
    if purpose is not Purpose.SCORE and (name.id == EVERY_PIECE or marker in lot.kinds.kinds):
        held = "just any piece" if name.id == EVERY_PIECE else "the marker"
        reader.refuse(
            "wrong-goods", f"{purpose.value} cannot hold {held}", "name another kind or family", lot
        )
    if lot.amount is None and purpose in _MANNERS:
        reader.refuse("wrong-goods", f'{purpose.value} cannot say "all"', "write a number", lot)
    if not name.is_family:
        is_blind_theft = lot.manner is Manner.RANDOM and purpose is Purpose.TAKE
        return lot if is_blind_theft else replace(lot, manner=Manner.NAMED)
    if lot.manner and lot.manner not in manners:
        message = f'{purpose.value} cannot say "{lot.manner}"'
        reader.refuse("wrong-goods", message, _write_one_of(lot, manners), lot)
    if not lot.manner and lot.amount and purpose in (Purpose.PRODUCE, Purpose.CARGO):
        likeliest = Manner.RANDOM if name.from_bag or purpose is Purpose.CARGO else Manner.ANY
        instead = canonical(replace(lot, manner=likeliest))
        reader.refuse("which-pieces", f"which {name.nouns}?", _write_one_of(lot, manners), lot, instead)
    return lot if lot.manner else replace(lot, manner=Manner.ANY)


def _write_one_of(lot: Lot, manners: Sequence[Manner]) -> str:
    return "write " + listing([f'"{canonical(replace(lot, manner=manner))}"' for manner in manners], "or")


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


BUILDERS: dict[str, Builder] = {
    "kinds": _kinds,
    "everything": lambda reader: _All(),
    "lot": _lot,
    "bundle": _bundle,
    "alternatives": _alternatives,
}
