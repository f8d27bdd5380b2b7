"""Effects that other players carry out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kfdsl.language.ast.base import BaseEffect
from kfdsl.language.ast.footprint import Fact, Footprint
from kfdsl.model.pieces import MOST_PLAYERS

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Effect


class ByOthers(BaseEffect):
    effect: Effect

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.RIVALS)

    @property
    def repeats(self) -> int:
        return MOST_PLAYERS


class EachRival(ByOthers):
    """Each rival carries it out, in seat order from the actor.

    Example: each rival (pay 1 worker)
    """


class EachPlayer(ByOthers):
    """Each player carries it out, in seat order, the actor first.

    Example: each player (produce 1 random skill)
    """


class Owner(ByOthers):
    """This tile's owner carries it out. A tile on offer has none, and nothing happens.

    Example: produce 2 stone then owner (produce 1 gold)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.TILES | Fact.RIVALS)


class ARival(ByOthers):
    """A rival of the actor's choice carries it out.

    Example: a rival (pay 1 worker)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.RIVALS, asks=True)


class Neighbour(BaseEffect):
    """`left player` is the next seat, and `right player` the one before. Alone, nobody does it.

    Example: left player (produce 1 stone)
    """

    side: str
    effect: Effect

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.RIVALS)


class User(ByOthers):
    """In a trigger on a use: whoever used the tile carries it out.

    Example: on rival use do user (pay 1 gold)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.USE | Fact.RIVALS)
