"""What can follow `where`: ways to pick some of a village's tiles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kfdsl.language.ast.base import BaseFilter, Binding, Inert
from kfdsl.language.ast.footprint import Fact, Footprint
from kfdsl.language.ast.goods import Kinds
from kfdsl.model.hexes import Way
from kfdsl.model.sorts import Sort

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import TileFilter


class Tagged(Inert, BaseFilter):
    """Tiles with that tag. A deck counts as a tag.

    Example: count(tiles where boat)
    """

    name: str
    tag: int
    sort: Sort = Sort.TILE  # what the deck holds, if it names one


class Upgraded(BaseFilter):
    """Tiles that show their upgraded side.

    Example: count(tiles where upgraded)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES)


class Adjacent(BaseFilter):
    """Tiles that touch this one.

    Example: count(tiles where adjacent)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.LAYOUT)


class Linked(BaseFilter):
    """The other tiles that unbroken `road`, `water` or `any` edges join to the `home`, or to this tile
    (`here`).

    Example: count(tiles where linked(water, home))
    """

    way: Way
    to_here: bool

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.LAYOUT | Fact.HERE if self.to_here else Fact.LAYOUT)


class Produces(BaseFilter):
    """Tiles whose use, as they now lie, can produce that piece.

    Example: count(tiles where produces(iron))
    """

    kinds: Kinds

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES)


class JoinedFilters(Inert, BaseFilter):
    """Tiles that pass both filters (`and`), or either (`or`).

    Example: count(tiles where upgraded and (spring or summer))
    """

    left: TileFilter
    joint: str
    right: TileFilter

    @property
    def binding(self) -> Binding:
        return Binding.AND if self.joint == "and" else Binding.OR


class OppositeFilter(Inert, BaseFilter):
    """Tiles that do not pass the filter.

    Example: count(tiles where not upgraded)
    """

    filter: TileFilter

    @property
    def binding(self) -> Binding:
        return Binding.NOT


class IsTile(Inert, BaseFilter):
    """A tile's id counts as a tag, on its copies too.

    Example: count(tiles where keythedral)
    """

    id: str


class LinkedByField(BaseFilter):
    """The other tiles that have a part of some field of this tile, or of the `home`.

    Example: count(tiles where linked(field, here))
    """

    to_here: bool

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.LAYOUT | Fact.HERE if self.to_here else Fact.LAYOUT)


class Has(BaseFilter):
    """Tiles with such an attachment.

    Example: count(tiles where has(extension))
    """

    filter: TileFilter

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.ATTACHMENTS)


class Other(BaseFilter):
    """Any tile but this one.

    Example: count(tiles where other)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE)


class InLine(BaseFilter):
    """The other tiles on the three straight lines through this one, with no gap between.

    Example: count(tiles where in line)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.LAYOUT)


class HasBids(BaseFilter):
    """Tiles with any bid.

    Example: count(tiles on offer where has bids)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.BIDS)


class Leading(BaseFilter):
    """Tiles where the actor's bid leads.

    Example: count(tiles on offer where leading)
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.BIDS | Fact.SEAT)
