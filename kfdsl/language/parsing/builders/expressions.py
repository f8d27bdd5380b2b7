"""Builds the expressions and tile filters that name something."""

from lark import Token

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.expressions import LARGEST_NUMBER, Number, Param
from kfdsl.language.ast.goods import Kinds
from kfdsl.language.ast.measures import (
    CountAttachments,
    CountCards,
    CountFields,
    CountPieces,
    CountPlaced,
    LongestPath,
    NamedNumber,
    Roll,
    SeasonIs,
    Total,
)
from kfdsl.language.ast.tile_filters import IsTile, Linked, LinkedByField, Tagged
from kfdsl.language.ast.unions import Expression, TileFilter
from kfdsl.language.parsing.ast_builder import Builder, Reader
from kfdsl.language.parsing.builders.default import by_fields, way_named
from kfdsl.language.parsing.builders.goods import DeckName
from kfdsl.language.vocabulary import find
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import closest

MOST_SIDES = 1000
_NUMBER_WORDS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(("zero", "one", "two", "three", "four", "five", "six", "seven"))
}


def _number(reader: Reader, digits: Token) -> Number:
    if int(digits) > LARGEST_NUMBER:
        reader.refuse("out-of-range", f"a number goes up to {LARGEST_NUMBER:,}", "write a smaller one")
    return Number(int(digits))


def _param(reader: Reader, word: Token) -> Param | NamedNumber:
    params, numbers = reader.vocabulary.params, reader.vocabulary.numbers
    if word not in params and (
        rule := numbers.get(word) if find(word, params) is not None else find(word, numbers)
    ):
        return NamedNumber(rule)
    if find(word, params) is None:
        _refuse_what_is_no_number(reader, word)
    help = 'a number belongs here: write one, or declare this name under "params:"'
    keywords = (*numbers, "players", "all", "random", "same")
    name = reader.look_up(word, {name: name for name in params}, "param", keywords, help)
    return Param(params[name], name)


def _refuse_what_is_no_number(reader: Reader, word: Token) -> None:
    if find(word, reader.vocabulary.pieces.names):
        help = f'write "count({word})" for how many there are; join goods with "and"'
        reader.refuse("not-a-number", f'"{word}" is a piece, and a number belongs here', help)
    if word in ("upgraded", "adjacent"):
        help = f'count them, as in "count(tiles where {word})"'
        reader.refuse("not-a-number", f'"{word}" picks tiles, and a number belongs here', help)
    if word in _NUMBER_WORDS:
        digits = str(_NUMBER_WORDS[word])
        reader.refuse("not-a-number", "numbers are written in digits", f"write {digits}", instead=digits)


def _season_is(reader: Reader, word: Token) -> SeasonIs:
    seasons = reader.vocabulary.seasons
    name = reader.look_up(word, {name: name for name in (*seasons, *reader.vocabulary.decks)}, "season")
    return SeasonIs(name, seasons.index(name) if name in seasons else None)


def _total(reader: Reader, printed: Token | None, word: Token, filter: TileFilter | None) -> Total:
    numbers = reader.vocabulary.numbers
    name = reader.look_up(
        word, {name: name for name in ("transport", "upgrade", *numbers)}, "a number to total"
    )
    return Total(bool(printed), None if name in ("transport", "upgrade") else numbers[name], name, filter)


def _roll(reader: Reader, digits: Token) -> Roll:
    if not 2 <= int(digits) <= MOST_SIDES:
        reader.refuse(
            "out-of-range", f"a die has 2 to {MOST_SIDES:,} sides", 'write "roll(6)" for a usual one'
        )
    return Roll(int(digits))


def _count_pieces(reader: Reader, kinds: Kinds | DeckName, here: Token | None) -> Expression:
    if isinstance(kinds, Kinds):
        count: CountPieces = by_fields(CountPieces, reader, kinds, here)
        return count
    if here:
        reader.refuse("wrong-place", f'{kinds.sort}s are not counted "here"', "leave that out", here)
    of_the_deck = Tagged(kinds.name, kinds.deck, kinds.sort)
    return CountCards(of_the_deck) if kinds.sort is Sort.CARD else CountAttachments(of_the_deck)


def _count_placed(reader: Reader, kinds: Kinds) -> CountPlaced:
    if not kinds.name.bids:
        help = "name the pieces that bid, or one of their colours"
        reader.refuse("wrong-goods", f"nobody uses a tile with {kinds.name.nouns}", help, kinds)
    return CountPlaced(kinds)


def animals(reader: Reader, kinds: Kinds) -> Kinds:
    if kinds.mask & ~reader.vocabulary.pieces.in_fields:
        help = 'name pieces of a family with "kept: fields"'
        reader.refuse("wrong-goods", f"{kinds.name.nouns} do not stand in fields", help, kinds)
    return kinds


def forbid_totals(reader: Reader, construct: Construct, what: str) -> None:
    """Refuse a total inside a number that totals add up, which would then depend on itself."""
    for part in construct.walk():
        if isinstance(part, Total):
            reader.refuse("circular-total", f"a total cannot be part of {what}", "count tiles instead", part)


def _tagged(reader: Reader, word: Token) -> Tagged | IsTile:
    tags, tiles = reader.vocabulary.tags, reader.vocabulary.tiles
    named = {name: tag for tag, name in enumerate(tags)}
    if find(word, named) is None and (id := find(word, {id: id for id in tiles})):
        return IsTile(id)
    tag = reader.look_up(word, named, "tag", ("upgraded", "adjacent", *filter(None, [closest(word, tiles)])))
    return Tagged(tags[tag], tag, reader.vocabulary.sorts.get(tags[tag], Sort.TILE))


def _anchor(reader: Reader, word: Token | None = None) -> str:
    anchor = reader.look_up(word, {"home": "home", "here": "here"}, "a tile to link to") if word else ""
    if anchor == "here":
        reader.need_tile()
    return anchor


def _linked(reader: Reader, way: Token, anchor: Token) -> Linked | LinkedByField:
    to_here = _anchor(reader, anchor) == "here"
    return LinkedByField(to_here) if way in ("field", "fields") else Linked(way_named(reader, way), to_here)


BUILDERS: dict[str, Builder] = {
    "number": _number,
    "param": _param,
    "season_is": _season_is,
    "total": _total,
    "roll": _roll,
    "count_pieces": _count_pieces,
    "count_placed": _count_placed,
    "count_fields": lambda reader, kinds: CountFields(kinds and animals(reader, kinds)),
    "longest_path": lambda reader, way, *start: LongestPath(way_named(reader, way), _anchor(reader, *start)),
    "tagged": _tagged,
    "linked": _linked,
}
