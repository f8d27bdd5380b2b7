"""Builds the steps that name a deck or a routine."""

from functools import partial

from lark import Token

from kfdsl.language.ast.actors import EachPlayer
from kfdsl.language.ast.auction import OfferNow
from kfdsl.language.ast.steps import (
    LARGEST_HAND,
    Deal,
    DeckStep,
    Do,
    Draft,
    FillHands,
    ForEveryone,
    LayOut,
    OfferTiles,
    TileChoice,
)
from kfdsl.language.ast.unions import Effect, Expression
from kfdsl.language.parsing.ast_builder import Builder, Reader
from kfdsl.model.sorts import Sort


def deck_of(reader: Reader, word: Token, sort: Sort) -> tuple[str, int]:
    decks = reader.vocabulary.decks
    deck = reader.look_up(word, {name: deck for deck, name in enumerate(decks)}, "deck")
    holds = reader.vocabulary.sorts.get(decks[deck], Sort.TILE)
    if holds is not sort:
        declare = f'name a deck of {sort}s, which has "holds: {sort}s" under "decks"'
        help = f'to hand them out, write "produce 1 {decks[deck]}"' if sort is Sort.TILE else declare
        reader.refuse("wrong-sort", f'the deck "{decks[deck]}" holds {holds}s, not {sort}s', help, word)
    return decks[deck], deck


def _from_deck(
    step: type[DeckStep], reader: Reader, tiles: Expression, word: Token, among: TileChoice
) -> DeckStep:
    if (tiles.constant or 0) > LARGEST_HAND:
        reader.refuse("too-large", f"a hand holds at most {LARGEST_HAND} tiles", "write fewer", tiles)
    return step(tiles, *deck_of(reader, word, Sort.TILE), among)


def _do(reader: Reader, word: Token) -> Do:
    return Do(reader.look_up(word, {name: name for name in reader.vocabulary.routines}, "routine"))


def _offer_now(reader: Reader, tiles: Expression, word: Token, among: TileChoice) -> OfferNow:
    return OfferNow(tiles, *deck_of(reader, word, Sort.TILE), among)


def _for_everyone(reader: Reader, effect: Effect) -> ForEveryone | OfferTiles:
    if isinstance(effect, OfferNow):
        return OfferTiles(effect.tiles, effect.deck_name, effect.deck, effect.among)
    return ForEveryone(effect.effect if isinstance(effect, EachPlayer) else effect)


BUILDERS: dict[str, Builder] = {
    "deal": partial(_from_deck, Deal),
    "fill_hands": partial(_from_deck, FillHands),
    "lay_out": lambda reader, cards, word: LayOut(cards, *deck_of(reader, word, Sort.CARD)),
    "selection": lambda reader, only, preferred: TileChoice(only, preferred),
    "draft": partial(_from_deck, Draft),
    "offer_now": _offer_now,
    "do": _do,
    "for_everyone": _for_everyone,
}
