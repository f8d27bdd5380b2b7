"""Builds the expressions and tile filters that name something."""

from lark import Token

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.expressions import LARGEST_NUMBER, Number, Param
from kfdsl.language.ast.measures import SeasonIs, Total
from kfdsl.language.ast.tile_filters import Linked, Tagged
from kfdsl.language.ast.unions import TileFilter
from kfdsl.language.parsing.ast_builder import Builder, Reader
from kfdsl.language.parsing.builders.default import way_named
from kfdsl.language.vocabulary import find

_NUMBER_WORDS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(("zero", "one", "two", "three", "four", "five", "six", "seven"))
}


def _number(reader: Reader, digits: Token) -> Number:
    if int(digits) > LARGEST_NUMBER:
        reader.refuse("out-of-range", f"a number goes up to {LARGEST_NUMBER:,}", "write a smaller one")
    return Number(int(digits))


def _param(reader: Reader, word: Token) -> Param:
    params = reader.vocabulary.params
    if find(word, params) is None:
        _refuse_what_is_no_number(reader, word)
    help = 'a number belongs here: write one, or declare this name under "params:"'
    keywords = ("players", "all", "random", "same")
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


def _total(reader: Reader, word: Token, filter: TileFilter | None) -> Total:
    verbs = {verb: verb for verb in ("transport", "upgrade")}
    return Total(reader.look_up(word, verbs, "a number to total"), filter)


def forbid_totals(reader: Reader, construct: Construct, what: str) -> None:
    """For the numbers that a total adds up, which would then depend on themselves."""
    for part in construct.walk():
        if isinstance(part, Total):
            reader.refuse("circular-total", f"a total cannot be part of {what}", "count tiles instead", part)


def _tagged(reader: Reader, word: Token) -> Tagged:
    tags = reader.vocabulary.tags
    tag = reader.look_up(word, {name: tag for tag, name in enumerate(tags)}, "tag", ("upgraded", "adjacent"))
    return Tagged(tags[tag], tag)


def _linked(reader: Reader, way: Token, anchor: Token) -> Linked:
    to_here = reader.look_up(anchor, {"home": False, "here": True}, "a tile to link to")
    if to_here:
        reader.need_tile()
    return Linked(way_named(reader, way), to_here)


BUILDERS: dict[str, Builder] = {
    "number": _number,
    "param": _param,
    "season_is": _season_is,
    "total": _total,
    "tagged": _tagged,
    "linked": _linked,
}
