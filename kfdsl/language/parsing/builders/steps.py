"""Builds the steps that name a deck or a routine."""

from functools import partial

from lark import Token

from kfdsl.language.ast.actors import EachPlayer
from kfdsl.language.ast.steps import LARGEST_HAND, Deal, DeckStep, Do, Draft, ForEveryone, OfferTiles
from kfdsl.language.ast.unions import Effect, Expression
from kfdsl.language.parsing.ast_builder import Builder, Reader


def _from_deck(step: type[DeckStep], reader: Reader, tiles: Expression, word: Token) -> DeckStep:
    if step is not OfferTiles and (tiles.constant or 0) > LARGEST_HAND:
        reader.refuse("too-large", f"a hand holds at most {LARGEST_HAND} tiles", "write fewer", tiles)
    decks = reader.vocabulary.decks
    deck = reader.look_up(word, {name: deck for deck, name in enumerate(decks)}, "deck")
    return step(tiles, decks[deck], deck)


def _do(reader: Reader, word: Token) -> Do:
    return Do(reader.look_up(word, {name: name for name in reader.vocabulary.routines}, "routine"))


def _for_everyone(reader: Reader, effect: Effect) -> ForEveryone:
    return ForEveryone(effect.effect if isinstance(effect, EachPlayer) else effect)


BUILDERS: dict[str, Builder] = {
    "deal": partial(_from_deck, Deal),
    "draft": partial(_from_deck, Draft),
    "offer_tiles": partial(_from_deck, OfferTiles),
    "do": _do,
    "for_everyone": _for_everyone,
}
