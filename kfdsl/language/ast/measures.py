"""Numbers that are read off the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kfdsl.language.ast.base import BaseExpression, Binding
from kfdsl.language.ast.footprint import Fact, Footprint
from kfdsl.language.ast.goods import Kinds
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import Rule
from kfdsl.model.pieces import MOST_PLAYERS

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Expression, TileFilter

_TILES_IN_A_VILLAGE = 30


class Players(BaseExpression):
    """How many are playing.

    Example: players
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.PLAYERS)


class SeasonIs(BaseExpression):
    """True in that season. The name of a deck will do, so a tile survives a variant that drops its season.

    Example: season is summer
    """

    name: str
    season: int | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.SEASON)

    @property
    def binding(self) -> Binding:
        return Binding.COMPARISON


class CountPieces(BaseExpression):
    """The actor's pieces, behind the screen and in the village; with `here`, those stored on this tile.
    Workers who bid for a tile or use it are not stored on it. Animals here are those in its fields.

    Example: count(iron here)
    """

    kinds: Kinds
    here: bool

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.PIECES | Fact.HERE if self.here else Fact.PIECES, counts=self.kinds.mask)


class CountTiles(BaseExpression):
    """The tiles of the village where this tile lies, or of the actor's if it lies in none.

    Example: count(tiles where upgraded)
    """

    filter: TileFilter | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES)


class Total(BaseExpression):
    """The sum of each tile's largest `transport` or `upgrade` number, as the village's owner would use it, or
    of a named number on those tiles that give it and on their attachments. With `printed`, it is the number
    before any factor.

    Example: total(transport where upgraded)
    """

    printed: bool
    number: Rule | None  # the named number, if `verb` is one
    verb: str
    filter: TileFilter | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES | Fact.RULES)

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE + super().work()


class LongestLoop(BaseExpression):
    """The most different tiles on a round trip by `road`, `water` or `any` edge that crosses no edge twice.

    Example: longest_loop(road)
    """

    way: Way

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES | Fact.LAYOUT)

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE**2


class BestRival(BaseExpression):
    """The highest value that any rival has, counting their pieces and their village. 0 without rivals.

    Example: best_rival(count(workers))
    """

    measure: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.RIVALS)

    @property
    def repeats(self) -> int:
        return MOST_PLAYERS - 1


class Rank(BaseExpression):
    """1, and 1 more for each rival whose value is higher. Each counts their own pieces and village.

    Example: table(rank(count(skills)), 8, 4, 0)
    """

    measure: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.RIVALS)

    @property
    def repeats(self) -> int:
        return MOST_PLAYERS


class VisiblePoints(BaseExpression):
    """The actor's points that all can see: those gained in play, and the fixed scores of their tiles and
    attachments.

    Example: points < best_rival(points)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.POINTS | Fact.TILES | Fact.ATTACHMENTS | Fact.RULES)

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE


class HighestBid(BaseExpression):
    """The workers in the leading bid on this tile, or 0.

    Example: highest_bid + 1
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.BIDS)


class PlayersPassed(BaseExpression):
    """How many players have passed this season, even if they acted again.

    Example: players_passed = 1
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.BIDS | Fact.RIVALS)


class NamedNumber(BaseExpression):
    """A name from `numbers`: this side's value, or else the pack's, or else 0. A card and an attachment have
    their own. On a tile that a sentence picks, it is that tile's, unless this side gives it. Abilities change
    it as they do a rule. It cannot be part of a rule's value.

    Example: contract_points
    """

    rule: Rule

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.RULES)


class SeatNumber(BaseExpression):
    """The actor's seat, counted from 1.

    Example: 1 if seat <= 2
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.SEAT)


class BoatOrder(BaseExpression):
    """1 for the player who was first to take a boat, the last time that they were taken, and so on. It is 1
    more than the number of players for one who has had none.

    Example: -boat_order
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.SEAT | Fact.ORDER)


class Roll(BaseExpression):
    """A die with that many sides, written in digits. Only in an effect, and never in a price, nor in a
    condition on a price or on a copied use. A `total` counts a tile's number as its average, rounded down.

    Example: produce roll(6) wood
    """

    sides: int

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.CHANCE)


class CountPlaced(BaseExpression):
    """In a use, or a trigger on a use or a bid: the workers of that use, or of that whole bid.

    Example: produce count(workers placed) wood
    """

    kinds: Kinds

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.USE)


class CountCards(BaseExpression):
    """The actor's cards. `count(contracts)` is short for this example.

    Example: count(cards where contract)
    """

    filter: TileFilter | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.CARDS)


class CountAttachments(BaseExpression):
    """The attachments in the village. `count(extensions)` is short for this example.

    Example: count(attachments where extension)
    """

    filter: TileFilter | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES | Fact.ATTACHMENTS)


def fields_footprint(animals: Kinds | None) -> Footprint:
    """The footprint of picking a village's fields: all of them, or those with these animals."""
    layout = Footprint(reads=Fact.TILES | Fact.LAYOUT)
    return layout | Footprint(reads=Fact.PIECES, counts=animals.mask) if animals else layout


class CountFields(BaseExpression):
    """The fields of the village, or those that hold such an animal.

    Example: count(fields where sheep)
    """

    kinds: Kinds | None

    def own_footprint(self) -> Footprint:
        return fields_footprint(self.kinds)


class LongestPath(BaseExpression):
    """As `longest_loop`, but an open walk that starts `here` or at the `home`, which counts too.
    `longest_path(road)` starts anywhere.

    Example: longest_path(road, here)
    """

    way: Way
    start: str  # "here", "home", or empty for anywhere

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES | Fact.LAYOUT | (Fact.HERE if self.start == "here" else Fact.NONE))

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE**2


class LongestLine(BaseExpression):
    """The tiles in the longest straight line through this one, itself included, with no gap.

    Example: 2 * longest_line
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.TILES | Fact.LAYOUT)


class Distance(BaseExpression):
    """The fewest steps from this tile to the home by `road`, `water` or `any` edge. 0 if there is no way.

    Example: distance(road)
    """

    way: Way

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.TILES | Fact.LAYOUT)
