"""Numbers that are read off the table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.engine.state.state import MOST_PLAYERS
from kfdsl.engine.state.table import Action
from kfdsl.language.ast.base import Binding, Construct, Expression, TileTest
from kfdsl.language.ast.tile_filters import Adjacent, Tagged, way_english, way_named
from kfdsl.model.hexes import Way
from kfdsl.support.spelling import spoken

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.language.ast.goods import Kinds
    from kfdsl.language.parsing.ast_builder import Reader

MOST_RIVALS = MOST_PLAYERS - 1
_TILES_IN_A_VILLAGE = 30


@dataclass(frozen=True, slots=True)
class Players(Expression):
    """How many are playing.

    Example: players
    """

    def value(self, action: Action) -> int:
        return len(action.table.players)

    def text(self) -> str:
        return "players"

    def counted(self, several: bool) -> str:
        return "players" if several else "player"

    def english(self) -> str:
        return "the number of players"


@dataclass(frozen=True, slots=True)
class SeasonIs(Expression):
    """True in that season. The name of a deck will do, so a tile survives a variant that drops its season.

    Example: season is summer
    """

    name: str
    season: int | None

    @classmethod
    def read(cls, reader: Reader, word: Token) -> SeasonIs:
        seasons = reader.vocabulary.seasons
        name = reader.look_up(word, {name: name for name in (*seasons, *reader.vocabulary.decks)}, "season")
        return cls(name, seasons.index(name) if name in seasons else None)

    def value(self, action: Action) -> int:
        return int(action.table.season == self.season)

    @property
    def binding(self) -> Binding:
        return Binding.COMPARISON

    def text(self) -> str:
        return f"season is {self.name}"

    def english(self) -> str:
        return f"it is {spoken(self.name)}"

    def as_condition(self) -> str:
        return self.english()

    def as_denial(self) -> str:
        return self.english().replace("it is", "it is not", 1)


@dataclass(frozen=True, slots=True)
class CountPieces(Expression):
    """The actor's pieces, behind the screen and in the village; with `here`, those on this tile.

    Example: count(iron here)
    """

    kinds: Kinds
    here: bool

    @classmethod
    def read(cls, reader: Reader, kinds: Kinds, here: Token | None) -> CountPieces:
        if here:
            reader.need_tile(here)
        return cls(kinds, bool(here))

    def value(self, action: Action) -> int:
        counts = action.table.holds[action.tile] if self.here else action.table.pieces_of(action.seat)
        return sum([counts[kind] for kind in self.kinds.kinds])

    def text(self) -> str:
        return f"count({self.kinds.text()}{' here' * self.here})"

    def counted(self, several: bool) -> str:
        pieces = self.kinds.english() if several else self.kinds.name.noun + self.kinds.exceptions
        return f"{pieces} {'on this tile' if self.here else 'you have'}"

    def english(self) -> str:
        name = self.kinds.name
        return f"the {'amount' if name.noun == name.nouns else 'number'} of {self.counted(True)}"


def _tiles(action: Action, test: TileTest | None) -> list[int]:
    village = action.village
    return list(test.passing(action, village) if test else village.spots)


def _where(test: TileTest | None) -> str:
    return f" where {test.text()}" if test else ""


def _that(test: TileTest | None, several: bool = True) -> str:
    return f" that {test.english(several)}" if test else ""


@dataclass(frozen=True, slots=True)
class CountTiles(Expression):
    """The tiles of the village where this tile lies, or of the actor's if it lies in none.

    Example: count(tiles where upgraded)
    """

    test: TileTest | None

    def value(self, action: Action) -> int:
        return len(_tiles(action, self.test))

    def text(self) -> str:
        return f"count(tiles{_where(self.test)})"

    def counted(self, several: bool) -> str:
        tiles = "tiles" if several else "tile"
        if isinstance(self.test, Tagged):
            return f"{spoken(self.test.name)} {tiles} in the village"
        place = "" if isinstance(self.test, Adjacent) else " in the village"
        return f"{tiles}{place}{_that(self.test, several)}"

    def english(self) -> str:
        return f"the number of {self.counted(True)}"


@dataclass(frozen=True, slots=True)
class Total(Expression):
    """The sum of each tile's largest `transport` or `upgrade` number, as the village's owner would use it.

    Example: total(transport where upgraded)
    """

    verb: str
    test: TileTest | None

    @classmethod
    def read(cls, reader: Reader, word: Token, test: TileTest | None) -> Total:
        return cls(
            reader.look_up(word, {verb: verb for verb in ("transport", "upgrade")}, "a number to total"), test
        )

    @staticmethod
    def forbid(reader: Reader, construct: Construct, where: str) -> None:
        """A total is made of these very numbers, so it would depend on itself."""
        for part in construct.walk():
            if isinstance(part, Total):
                reader.refuse(
                    "circular-total", f"a total cannot be part of {where}", "count tiles instead", part
                )

    def value(self, action: Action) -> int:
        total = 0
        for tile in _tiles(action, self.test):
            side = action.table.side(tile)
            if effects := side.transports if self.verb == "transport" else side.upgrades:
                on_tile = Action(action.table, action.villager, tile)
                total += max([effect.allowance(on_tile) for effect in effects])
        return total

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE + Expression.work(self)

    def text(self) -> str:
        return f"total({self.verb}{_where(self.test)})"

    def english(self) -> str:
        tiles = f"on tiles{_that(self.test)}" if self.test else "in the village"
        return f"the sum of the {self.verb} numbers {tiles}"


@dataclass(frozen=True, slots=True)
class LongestLoop(Expression):
    """The most different tiles on a round trip by `road`, `water` or `any` edge that crosses no edge twice.

    Example: longest_loop(road)
    """

    way: Way

    @classmethod
    def read(cls, reader: Reader, way: Token) -> LongestLoop:
        return cls(way_named(reader, way))

    def value(self, action: Action) -> int:
        return action.village.longest_loop(self.way)

    def work(self) -> int:
        return _TILES_IN_A_VILLAGE**2

    def text(self) -> str:
        return f"longest_loop({self.way.name.lower()})"

    def counted(self, several: bool) -> str:
        return f"{'tiles' if several else 'tile'} on the longest round trip {way_english(self.way)}"

    def english(self) -> str:
        return f"the number of {self.counted(True)}"


@dataclass(frozen=True, slots=True)
class BestRival(Expression):
    """The highest value that any rival has, counting their pieces and their village. 0 without rivals.

    Example: best_rival(count(workers))
    """

    measure: Expression

    def value(self, action: Action) -> int:
        rivals = action.table.seats_from(action.seat)[1:]
        return max(
            [self.measure.value(Action(action.table, seat, action.tile, seat)) for seat in rivals], default=0
        )

    @property
    def repeats(self) -> int:
        return MOST_RIVALS

    def text(self) -> str:
        return f"best_rival({self.measure.text()})"

    def english(self) -> str:
        if (things := self.measure.counted(True) or "").endswith(" you have"):
            return f"the most {things.removesuffix(' you have')} that a rival has"
        theirs = self.measure.english_in(Binding.ATOM).replace("you have", "they have")
        return f"the highest, among rivals, of {theirs.replace('the village', 'their village')}"
