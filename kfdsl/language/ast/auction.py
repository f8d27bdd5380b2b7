"""Effects on the auction: its bids, and the tiles on offer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kfdsl.language.ast.base import BaseEffect
from kfdsl.language.ast.footprint import Fact, Footprint
from kfdsl.language.ast.goods import Kinds
from kfdsl.language.ast.steps import TileChoice

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Expression

BIDS_GO_BACK = Fact.BIDS | Fact.PIECES | Fact.POOLS
"""What changes when bids go back behind their screens, and a neutral one to its pool."""


class ReturnBid(BaseEffect):
    """The leading bid on this tile goes back behind its screen, or with `your` the actor's own. The next one
    then leads. A tile with no workers left has no colour.

    Example: return the bid
    """

    is_own: bool

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE if self.is_own else Fact.HERE | Fact.RIVALS, writes=BIDS_GO_BACK)


class NeutralBid(BaseEffect):
    """Nobody's bid on this tile, from the pools, if it is a legal bid. Without a colour it has the tile's, or
    else that of a worker drawn from the bag. It outbids as any bid does. If it wins, the tile leaves the
    game.

    Example: neutral bids 2 red
    """

    workers: Expression
    colour: Kinds | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.MARKET | Fact.RULES, writes=Fact.BIDS | Fact.POOLS)


class WinTile(BaseEffect):
    """If this tile is on offer, the actor wins it at once, and places it when they next build. Its bids go
    back behind their screens.

    Example: pay 3 gold then win this tile
    """

    def own_footprint(self) -> Footprint:
        return Footprint(
            reads=Fact.HERE | Fact.RULES | Fact.RIVALS, writes=BIDS_GO_BACK | Fact.MARKET | Fact.TILES
        )


class SettleTile(BaseEffect):
    """If this tile is on offer and has bids, they are settled now: the leader pays for it and wins it.

    Example: settle this tile if highest_bid >= 5
    """

    def own_footprint(self) -> Footprint:
        return WinTile().own_footprint()


class BecomeStartPlayer(BaseEffect):
    """The actor takes the marker. Turns that have begun keep their order.

    Example: become start player if rank(points) = players
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.SEAT | Fact.RIVALS, writes=Fact.ORDER | Fact.PIECES | Fact.POOLS)


class OfferNow(BaseEffect):
    """Put random tiles of a deck up for bidding, as the step does.

    Example: offer 1 from autumn
    """

    tiles: Expression
    deck_name: str
    deck: int
    among: TileChoice

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.PLAYERS | Fact.ORDER | Fact.RIVALS, writes=Fact.MARKET)
