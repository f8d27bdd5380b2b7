"""Effects that are carried out on other tiles, and the tiles that a sentence can reach."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING

from kfdsl.language.ast.base import BaseEffect, BaseExpression
from kfdsl.language.ast.footprint import Fact, Footprint

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Effect, TileFilter

_TILES_VISITED = 40


class Whose(StrEnum):
    """Which tiles are meant. The value is how a sentence says it."""

    VILLAGE = ""  # those of the village where this tile lies, or else of the actor's
    OFFER = "on offer"
    OWN = "of yours"
    RIVALS = "of a rival"
    NEIGHBOURS = "of a neighbour"  # the players to the left and the right

    @property
    def facts(self) -> Fact:
        if self is Whose.OFFER:
            return Fact.MARKET
        return Fact.TILES | Fact.RIVALS if self in (Whose.RIVALS, Whose.NEIGHBOURS) else Fact.TILES


class Visit(BaseEffect):
    """An effect that is carried out as if it stood on another tile."""

    whose: Whose
    filter: TileFilter | None
    effect: Effect

    def own_footprint(self) -> Footprint:
        # A tile that is visited may have left the game meanwhile.
        return Footprint(reads=self.whose.facts | Fact.TILES | Fact.MARKET, asks=isinstance(self, ChooseTile))


class ChooseTile(Visit):
    """The actor picks a tile, or with `a random tile` chance does. The effect is carried out as if it stood
    on that tile, which is its `here` and its `this tile`. The tile is one of the village, unless it is `on
    offer`, `of yours`, `of a rival` or `of a neighbour`. Turn-order tiles are not on offer. With no such
    tile, nothing happens.

    Example: choose a tile on offer where has bids (return the bid)
    """

    is_random: bool


class EachTile(Visit):
    """As `choose a tile`, but on each such tile in turn.

    Example: each tile where adjacent (produce 1 wood here)
    """

    @property
    def repeats(self) -> int:
        return _TILES_VISITED


class CountTilesOf(BaseExpression):
    """The tiles `on offer`, `of yours`, `of a rival`, which is those of all rivals, or `of a neighbour`,
    which is those of the players to the left and the right.

    Example: count(tiles on offer where has bids)
    """

    whose: Whose
    filter: TileFilter | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=self.whose.facts)
