"""The steps that the set-up and the seasons are made of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from kfdsl.language.ast.actors import EachPlayer
from kfdsl.language.ast.base import Effect, Expression, Step
from kfdsl.language.ast.measures import MOST_RIVALS
from kfdsl.support.spelling import spoken

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.language.parsing.ast_builder import Reader

LARGEST_HAND = 12


@dataclass(frozen=True, slots=True)
class PlainStep(Step):
    """A step that is always spelt the same."""

    words: ClassVar[str]

    def text(self) -> str:
        return self.words

    def english(self) -> str:
        return self.words


class DealHomes(PlainStep):
    """Give each player a random home, and lay out the turn-order tiles. Whoever has the home that was
    declared first takes the marker. The set-up starts with this step.

    Example: deal the homes
    """

    words = "deal the homes"


@dataclass(frozen=True, slots=True)
class SetOutBoats(Step):
    """Bring random boats into play.

    Example: set out players boats
    """

    boats: Expression

    def text(self) -> str:
        return f"set out {self.boats.amount_text()} boats"

    def english(self) -> str:
        return f"set out {self.boats.of('boat')}"


class LoadBoats(PlainStep):
    """Put this season's `cargo` on each boat. If a pool is short, the boats get one piece each in turn.

    Example: load the boats
    """

    words = "load the boats"


@dataclass(frozen=True, slots=True)
class DeckStep(Step):
    verb: ClassVar[str]
    most: ClassVar[int | None] = LARGEST_HAND

    tiles: Expression
    deck_name: str
    deck: int

    @classmethod
    def read(cls, reader: Reader, tiles: Expression, word: Token) -> Self:
        if cls.most and (tiles.constant or 0) > cls.most:
            reader.refuse("too-large", f"a hand holds at most {cls.most} tiles", "write fewer", tiles)
        decks = reader.vocabulary.decks
        deck = reader.look_up(word, {name: deck for deck, name in enumerate(decks)}, "deck")
        return cls(tiles, decks[deck], deck)

    def text(self) -> str:
        return f"{self.verb} {self.tiles.amount_text()} from {self.deck_name}"

    def english(self) -> str:
        return f"{self.verb} {self.tiles.of('tile')} from the {spoken(self.deck_name)} deck"


class Deal(DeckStep):
    """Deal tiles to each player's secret hand, which holds at most 12. A short deck gives what it has.

    Example: deal 3 from winter
    """

    verb = "deal"


class Draft(DeckStep):
    """Deal each player a packet. Each takes one tile into their hand and passes the rest on, until none is
    left.

    Example: draft 3 from winter
    """

    verb = "draft"


class OfferTiles(DeckStep):
    """Put random tiles of a deck up for bidding. A short deck gives what it has.

    Example: offer (players + 4) from spring
    """

    verb = "offer"
    most = None


class ChooseOffers(PlainStep):
    """Each player secretly chooses at least one tile of their hand. The rest leave the game.

    Example: choose tiles to offer
    """

    words = "choose tiles to offer"


class OfferChosen(PlainStep):
    """Put the chosen tiles up for bidding. Anyone who still has a hand chooses first.

    Example: offer the chosen tiles
    """

    words = "offer the chosen tiles"


class TakeTurns(PlainStep):
    """From the start player on, bid, use or pass, until all have passed in a row.

    Example: take turns
    """

    words = "take turns"


class SettleBids(PlainStep):
    """Clear losing bids and tiles without a bid, hand out the tiles that were won, and collect the workers.

    Example: settle the bids
    """

    words = "settle the bids"


class TakeCargo(PlainStep):
    """Each player empties one boat, the winners of turn-order tiles first. The marker moves.

    Example: take the cargo
    """

    words = "take the cargo"


class TakeBoats(PlainStep):
    """As `take the cargo`, but players keep the boat itself, and the turn-order tiles that they won.

    Example: take the boats
    """

    words = "take the boats"


class Build(PlainStep):
    """From the start player on, each player places their new tiles.

    Example: build
    """

    words = "build"


@dataclass(frozen=True, slots=True)
class Do(Step):
    """Carry out a run of steps that the pack names under `routines`.

    Example: do play_the_season
    """

    routine: str

    @classmethod
    def read(cls, reader: Reader, word: Token) -> Do:
        return cls(reader.look_up(word, {name: name for name in reader.vocabulary.routines}, "routine"))

    def text(self) -> str:
        return f"do {self.routine}"

    def english(self) -> str:
        return spoken(self.routine)


@dataclass(frozen=True, slots=True)
class ForEveryone(Step):
    """Any effect: each player carries it out, from the start player on. `each player (...)` around it says
    the same.

    Example: produce 2 random workers
    """

    effect: Effect

    @classmethod
    def read(cls, reader: Reader, effect: Effect) -> ForEveryone:
        return cls(effect.effect if isinstance(effect, EachPlayer) else effect)

    @property
    def repeats(self) -> int:
        return MOST_RIVALS + 1

    def text(self) -> str:
        return EachPlayer(self.effect).text() if isinstance(self.effect, EachPlayer) else self.effect.text()

    def english(self) -> str:
        return EachPlayer(self.effect).english()
