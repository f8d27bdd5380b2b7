"""The steps that the set-up and the seasons are made of."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from kfdsl.language.ast.base import BaseStep, Inert
from kfdsl.model.pieces import MOST_PLAYERS

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Effect, Expression, TileFilter

LARGEST_HAND = 12


class PlainStep(BaseStep):
    """A step that is always spelt the same."""

    words: ClassVar[str]


class DealHomes(PlainStep):
    """Give each player a random home, and lay out the turn-order tiles. Whoever has the home that comes
    first in `order` takes the marker. The set-up starts with this step.

    Example: deal the homes
    """

    words = "deal the homes"


class TileChoice(Inert):
    """After a step that draws tiles: only those that pass the filter after `where`, and those that pass the
    filter after `preferring` before any others.

    Example: offer 4 from summer where not boat preferring produces(gold)
    """

    only: TileFilter | None = None
    preferred: TileFilter | None = None


class SetOutBoats(BaseStep):
    """Bring random boats into play.

    Example: set out players boats
    """

    boats: Expression
    among: TileChoice


class LoadBoats(PlainStep):
    """Put this season's `cargo` on each boat. If a pool is short, the boats get one piece each in turn.

    Example: load the boats
    """

    words = "load the boats"


class DeckStep(BaseStep):
    verb: ClassVar[str]

    tiles: Expression
    deck_name: str
    deck: int
    among: TileChoice


class Deal(DeckStep):
    """Deal tiles to each player's secret hand, which holds at most 12. A short deck gives what it has.

    Example: deal 3 from winter
    """

    verb = "deal"


class FillHands(DeckStep):
    """As `deal`, but only until each hand holds that many.

    Example: deal up to 4 from winter
    """

    verb = "deal up to"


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


class Do(BaseStep):
    """Carry out a run of steps that the pack names under `routines`.

    Example: do play_the_season
    """

    routine: str


class ForEveryone(BaseStep):
    """Any effect: each player carries it out, from the start player on. `each player (...)` around it says
    the same.

    Example: produce 2 random workers
    """

    effect: Effect

    @property
    def repeats(self) -> int:
        return MOST_PLAYERS


class LayOut(BaseStep):
    """Discard the open row of a deck of cards, and lay out that many anew.

    Example: lay out 3 from contract
    """

    cards: Expression
    deck_name: str
    deck: int


class ByStartPlayer(BaseStep):
    """An effect that happens once: the start player alone carries it out.

    Example: start player (choose a random tile on offer (neutral bids 2))
    """

    effect: Effect
