"""Effects on cards, attachments and boats."""

from __future__ import annotations

from kfdsl.language.ast.base import BaseEffect
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.footprint import Fact, Footprint, FromDeck, Quantity, Unit
from kfdsl.language.ast.goods import DeckLot


class Obtain(BaseEffect):
    """A card is one of the open row, which is refilled at once, or the top of the pile; with `random`, always
    the pile. An empty pile is made anew from the discards. An attachment goes on a tile that it fits, for
    nothing.

    Example: produce 1 contract
    """

    lot: DeckLot

    def own_footprint(self) -> Footprint:
        return Footprint(gives=(FromDeck(self.lot.deck, self.lot.amount),), asks=True)


class Discard(BaseEffect):
    """A price in cards, which the actor picks from their own.

    Example: pay 1 contract then gain 3 points
    """

    lot: DeckLot

    def own_footprint(self) -> Footprint:
        return Footprint(costs=(FromDeck(self.lot.deck, self.lot.amount),), asks=True)


class DiscardThis(BaseEffect):
    """On a card, a price: the card itself.

    Example: discard this card then produce 1 saw
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE, costs=(Quantity(Unit.THIS_CARD, Number(1)),))


class SwapBoat(BaseEffect):
    """On a boat that nobody has kept: the actor swaps it for any boat that is not in the game. Cargo stays.

    Example: swap this boat if season is autumn
    """

    def own_footprint(self) -> Footprint:
        return Footprint(
            reads=Fact.HERE | Fact.TILES | Fact.RIVALS,
            writes=Fact.MARKET | Fact.PIECES | Fact.ATTACHMENTS,
            asks=True,
        )
