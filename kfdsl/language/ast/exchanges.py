"""Effects that move pieces between the pools, the players and the tiles."""

from __future__ import annotations

from enum import StrEnum
from typing import ClassVar

from kfdsl.language.ast.base import BaseEffect, facts_of
from kfdsl.language.ast.footprint import Fact, Footprint, GoodsAt, Where
from kfdsl.language.ast.goods import Bundle, Purpose


class Exchange(BaseEffect):
    purpose: ClassVar[Purpose]

    goods: Bundle
    where: Where


class Produce(Exchange):
    """Take pieces from the pools; a pool that runs short gives what it has. Resources land on this tile if
    it is in the actor's village, else on their home. With `here`, everything lands on this tile, whoever
    owns it. `at home` puts them on the actor's home, and `anywhere` on a tile of theirs that they pick.
    Animals enter a field of the tile on which they land.

    Example: produce 1 gold and 2 random workers
    """

    purpose = Purpose.PRODUCE

    def own_footprint(self) -> Footprint:
        return Footprint(reads=facts_of(self.where), gives=(GoodsAt(self.goods, self.where),), asks=True)


class Pay(Exchange):
    """A price, from the screen and from any tiles of the actor's village; with `here`, from this tile. It
    is paid whole or not at all. If it cannot be paid, what follows it is skipped, to the end of the
    brackets that it stands in. The pieces return to their pools when the whole effect has ended.

    Example: pay 1 skill then produce 2 gold
    """

    purpose = Purpose.PAY

    def own_footprint(self) -> Footprint:
        return Footprint(reads=facts_of(self.where), costs=(GoodsAt(self.goods, self.where),), asks=True)


class Take(Exchange):
    """Move what is there, `from here` or `from a rival` of the actor's choice. It lands as if produced.
    From behind a hidden screen, only `random` pieces can be taken.

    Example: take 1 random worker from a rival
    """

    purpose = Purpose.TAKE

    def own_footprint(self) -> Footprint:
        taken = GoodsAt(self.goods, self.where, taken=True)
        return Footprint(reads=facts_of(self.where), gives=(taken,), asks=self.where is Where.RIVAL)


class Payee(StrEnum):
    OWNER = "the owner"
    USER = "the user"
    RIVAL = "a rival"
    LEFT = "the left player"
    RIGHT = "the right player"


class Give(BaseEffect):
    """A price, as with `pay`, that goes to `the owner` of this tile, `the user`, `the left player`, `the
    right player`, or `a rival` of the actor's choice. With no such player it goes to the pools. With `for`,
    the actor first takes that from the player.

    Example: give 1 skill to a rival for 1 random skill
    """

    goods: Bundle
    payee: Payee
    wanted: Bundle | None

    def own_footprint(self) -> Footprint:
        who = {Payee.OWNER: Fact.HERE, Payee.USER: Fact.USE}.get(self.payee, Fact.SEAT)
        reads = who | Fact.RIVALS | Fact.TILES | Fact.LAYOUT | Fact.RULES
        taken = (GoodsAt(self.wanted, Where.RIVAL, taken=True),) if self.wanted else ()
        return Footprint(reads, Fact.PIECES, costs=(GoodsAt(self.goods),), gives=taken, asks=True)
