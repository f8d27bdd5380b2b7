"""Effects on a village: transport, upgrades, and tiles that move or go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kfdsl.language.ast.auction import BIDS_GO_BACK
from kfdsl.language.ast.base import BaseEffect
from kfdsl.language.ast.footprint import Fact, Footprint, Quantity, Unit

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Expression


class Transport(BaseEffect):
    """Up to that many steps. A step moves one resource to a neighbouring tile, along a road that both show,
    or one animal to an adjacent field.

    Example: transport 2
    """

    steps: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(gives=(Quantity(Unit.STEPS, self.steps),), asks=True)


class Upgrade(BaseEffect):
    """Upgrade up to that many tiles. A cost's resources must lie on the tile itself, and the rest comes
    from the screen. Each may buy an attachment instead. With `free`, nothing is paid, and nothing is bought.

    Example: upgrade 1 free
    """

    tiles: Expression
    free: bool

    def own_footprint(self) -> Footprint:
        unit = Unit.FREE_UPGRADES if self.free else Unit.UPGRADES
        return Footprint(gives=(Quantity(unit, self.tiles),), asks=True)


class TransportMore(BaseEffect):
    """In `while transporting`: adds steps to the open transport. No rule changes this number.

    Example: while transporting (pay 1 gold then transport 1 more)
    """

    steps: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(gives=(Quantity(Unit.STEPS, self.steps),))


class Rebuild(BaseEffect):
    """The actor lifts this tile, with what lies on it, and places it again in its village. Animals stay in
    what is left of their field.

    Example: choose a tile where adjacent (rebuild this tile)
    """

    def own_footprint(self) -> Footprint:
        writes = Fact.TILES | Fact.LAYOUT | Fact.PIECES
        return Footprint(reads=Fact.HERE | Fact.RULES, writes=writes, asks=True)


class Downgrade(BaseEffect):
    """An upgraded tile turns back to its front. It keeps what lies on it, and its attachments.

    Example: produce 3 gold then downgrade this tile
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.RULES | Fact.RIVALS, writes=Fact.TILES, may_harm=True)


class RemoveTile(BaseEffect):
    """This tile leaves the game, unless it is a home. Its pieces, and the workers who have used it, go to
    their pools. Its bids go back behind their screens.

    Example: produce 3 gold at home then remove this tile
    """

    def own_footprint(self) -> Footprint:
        writes = BIDS_GO_BACK | Fact.MARKET | Fact.TILES | Fact.LAYOUT | Fact.ATTACHMENTS
        return Footprint(reads=Fact.HERE | Fact.RULES | Fact.RIVALS, writes=writes, may_harm=True)
