"""Numbers that are read off the table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.language.ast.base import (
    BaseExpression,
    Binding,
)
from kfdsl.language.ast.footprint import Fact, Footprint
from kfdsl.language.ast.goods import Kinds
from kfdsl.model.hexes import Way
from kfdsl.model.pieces import MOST_PLAYERS

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Expression, TileFilter

_TILES_IN_A_VILLAGE = 30


@dataclass(frozen=True)
class Players(BaseExpression):
    """How many are playing.

    Example: players
    """

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.PLAYERS)


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class CountPieces(BaseExpression):
    """The actor's pieces, behind the screen and in the village; with `here`, those stored on this tile.
    Workers who bid for a tile or use it are not stored on it.

    Example: count(iron here)
    """

    kinds: Kinds
    here: bool

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.PIECES | Fact.HERE if self.here else Fact.PIECES, counts=self.kinds.mask)


@dataclass(frozen=True)
class CountTiles(BaseExpression):
    """The tiles of the village where this tile lies, or of the actor's if it lies in none.

    Example: count(tiles where upgraded)
    """

    filter: TileFilter | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES)


@dataclass(frozen=True)
class Total(BaseExpression):
    """The sum of each tile's largest `transport` or `upgrade` number, as the village's owner would use it.

    Example: total(transport where upgraded)
    """

    verb: str
    filter: TileFilter | None

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES)

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE + super().work()


@dataclass(frozen=True)
class LongestLoop(BaseExpression):
    """The most different tiles on a round trip by `road`, `water` or `any` edge that crosses no edge twice.

    Example: longest_loop(road)
    """

    way: Way

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.TILES | Fact.LAYOUT)

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE**2


@dataclass(frozen=True)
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
