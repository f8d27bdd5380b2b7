"""Builds goods, and checks them against what they are for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import comb, prod
from typing import NamedTuple

from lark import Token

from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.goods import Bundle, DeckLot, Kinds, Lot, Manner, Purpose
from kfdsl.language.ast.unions import Expression
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.ast_builder import Builder, Node, Reader
from kfdsl.language.vocabulary import EVERY_PIECE, find
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import listing

MOST_ALTERNATIVES = 32
MOST_READINGS = 256

_MANNERS = {
    Purpose.COST: (Manner.ANY, Manner.SAME, Manner.DIFFERENT),
    Purpose.SCORE: (Manner.ANY, Manner.SAME, Manner.DIFFERENT),
    Purpose.CARGO: (Manner.RANDOM,),
}
_NOT_PIECES = {
    "point": ("points are not pieces", 'write "gain 2 points", or "gain -2 points"'),
    "tile": ("tiles are not pieces", 'count them, as in "2 * count(tiles where upgraded)"'),
    "field": ("fields are not pieces", 'write "2 per field with" and an animal, or "2 * count(fields)"'),
    "card": ("cards go by the name of their deck", 'name a deck that has "holds: cards" under "decks"'),
    "attachment": ("attachments go by the name of their deck", 'name a deck that has "holds: attachments"'),
}


class _All:
    """The word `all`, which a lot holds as no amount."""


@dataclass(frozen=True, slots=True)
class Alternatives:
    """Goods in brackets. Where they hold an `or`, the verb before them makes an effect of each side."""

    bundles: tuple[Bundle, ...]


class DeckName(NamedTuple):
    """A deck of cards or attachments, named where a piece could be."""

    name: str
    deck: int
    sort: Sort


def deck_named(reader: Reader, word: str) -> DeckName | None:
    sorts = reader.vocabulary.sorts
    name = find(word, {name: name for name in sorts})
    return None if name is None else DeckName(name, reader.vocabulary.decks.index(name), sorts[name])


def _kinds(reader: Reader, word: Token, *others: Token) -> Kinds | DeckName:
    names = reader.vocabulary.pieces.names
    if find(word, names) is None and (deck := deck_named(reader, word)):
        if others or reader.parent not in ("lot", "count_pieces"):
            help = "they can only be produced, paid, counted, or be cargo"
            reader.refuse("wrong-goods", f"{deck.sort}s are not pieces", help)
        return deck
    if find(word, names) is None and (mistaken := find(word, _NOT_PIECES)):
        reader.refuse("unknown-piece", *mistaken)
    name = reader.look_up(word, names, "piece", reader.vocabulary.sorts)
    kinds = Kinds(name, tuple(reader.look_up(other, names, "piece") for other in others))
    for other, excepted in zip(others, kinds.excepted, strict=True):
        if not excepted.mask & name.mask:
            reader.refuse(
                "bad-except", f"{excepted.nouns} are not among {name.nouns}", "leave this out", other
            )
    if not kinds.mask:
        reader.refuse("bad-except", "no kind of piece is left to mean", "name a family that has other kinds")
    return kinds


def _lot(
    reader: Reader, amount: Expression | _All | None, manner: Token | None, kinds: Kinds | DeckName
) -> Lot | DeckLot:
    number = None if isinstance(amount, _All) else amount or Number(1)
    if isinstance(kinds, Kinds):
        return Lot(number, Manner(manner or ""), kinds)
    is_random = manner == Manner.RANDOM
    if (
        number is None
        or manner in (Manner.SAME, Manner.DIFFERENT)
        or (is_random and kinds.sort is not Sort.CARD)
    ):
        word, plain = manner if number else "all", canonical(DeckLot(number or Number(1), False, *kinds))
        reader.refuse("wrong-goods", f'{kinds.sort}s cannot be "{word}"', f'write "{plain}"')
    return DeckLot(number, is_random, *kinds)


def _bundle(reader: Reader, *portions: Lot | DeckLot | Alternatives) -> Bundle | Alternatives:
    choices = [part.bundles if isinstance(part, Alternatives) else (_alone(part),) for part in portions]
    if prod(map(len, choices)) > MOST_ALTERNATIVES:
        reader.refuse("too-large", f"goods offer at most {MOST_ALTERNATIVES} choices", 'use "any" or "then"')
    bundles = tuple(
        Bundle(sum((one.lots for one in picked), ()), sum((one.items for one in picked), ()))
        for picked in product(*choices)
    )
    return bundles[0] if len(bundles) == 1 else Alternatives(bundles)


def _alone(lot: Lot | DeckLot) -> Bundle:
    return Bundle((lot,)) if isinstance(lot, Lot) else Bundle((), (lot,))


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
    if goods.items and purpose is not Purpose.CARGO:
        message = f"{purpose.value} cannot hold {goods.items[0].sort}s"
        counting = f'count them, as in "3 * count({goods.items[0].deck_name})"'
        help = counting if purpose is Purpose.SCORE else "name pieces"
        reader.refuse("wrong-goods", message, help, goods.items[0])
    if prod(map(_readings, goods.lots)) > MOST_READINGS:
        word = "different" if any(lot.manner is Manner.DIFFERENT for lot in goods.lots) else "same"
        reader.refuse("too-large", f'these goods say "{word}" too often', 'split them with "then"', goods)
    return Bundle(tuple(_checked_lot(reader, lot, purpose) for lot in goods.lots), goods.items)


def _readings(lot: Lot) -> int:
    """The number of ways in which the kinds of a lot can be settled."""
    kinds = len(lot.kinds.kinds)
    if lot.manner is Manner.DIFFERENT:
        return max(1, comb(kinds, kinds // 2 if lot.fixed_count is None else lot.fixed_count))
    return kinds if lot.manner is Manner.SAME else 1


def _checked_lot(reader: Reader, lot: Lot, purpose: Purpose) -> Lot:
    name, manners = lot.kinds.name, _MANNERS.get(purpose, tuple(Manner)[1:])
    marker, is_any_piece = reader.vocabulary.pieces.marker, name.id == EVERY_PIECE and not lot.kinds.excepted
    if purpose is not Purpose.SCORE and (is_any_piece or marker in lot.kinds.kinds):
        held = "just any piece" if is_any_piece else "the marker"
        reader.refuse(
            "wrong-goods", f"{purpose.value} cannot hold {held}", "name another kind or family", lot
        )
    if lot.amount is None and purpose in _MANNERS:
        reader.refuse("wrong-goods", f'{purpose.value} cannot say "all"', "write a number", lot)
    if lot.manner is Manner.DIFFERENT and (
        lot.amount is None or (lot.fixed_count or 0) > len(lot.kinds.kinds)
    ):
        help = f"write a number up to {len(lot.kinds.kinds)}"
        reader.refuse("wrong-goods", f"there are not so many different {name.nouns}", help, lot)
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
    usual = [manner for manner in manners if manner is not Manner.DIFFERENT]
    return "write " + listing([f'"{canonical(replace(lot, manner=manner))}"' for manner in usual], "or")


def refuse_mixed_goods(reader: Reader, sides: Sequence[Node]) -> None:
    """Refuse goods that mix `and` with `or`, given the trees of the bundles that `or` joins."""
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
