"""What can follow `where`: ways to pick some of a village's tiles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.language.ast.base import Binding, TileTest
from kfdsl.model.hexes import Way
from kfdsl.support.spelling import spoken

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.engine.state.table import Action
    from kfdsl.language.ast.goods import Kinds
    from kfdsl.language.parsing.ast_builder import Reader
    from kfdsl.model.village import Village


def way_named(reader: Reader, word: Token) -> Way:
    return reader.look_up(word, {way.name.lower(): way for way in Way}, "a kind of edge")


def way_english(way: Way) -> str:
    return "over any edges" if way is Way.ANY else f"by {way.name.lower()}"


@dataclass(frozen=True, slots=True)
class Tagged(TileTest):
    """Tiles with that tag. A deck counts as a tag.

    Example: count(tiles where boat)
    """

    name: str
    tag: int

    @classmethod
    def read(cls, reader: Reader, word: Token) -> Tagged:
        tags = reader.vocabulary.tags
        tag = reader.look_up(
            word, {name: tag for tag, name in enumerate(tags)}, "tag", ("upgraded", "adjacent")
        )
        return cls(tags[tag], tag)

    def passing(self, action: Action, village: Village) -> set[int]:
        tiles = action.table.rules.tiles
        return {tile for tile in village.spots if tiles[tile].tags >> self.tag & 1}

    def text(self) -> str:
        return self.name

    def english(self, several: bool = True) -> str:
        name = spoken(self.name)
        return f"are {name} tiles" if several else f"is {'an' if name[0] in 'aeiou' else 'a'} {name} tile"


@dataclass(frozen=True, slots=True)
class Upgraded(TileTest):
    """Tiles that show their upgraded side.

    Example: count(tiles where upgraded)
    """

    def passing(self, action: Action, village: Village) -> set[int]:
        return {tile for tile in village.spots if action.table.is_upgraded(tile)}

    def text(self) -> str:
        return "upgraded"

    def english(self, several: bool = True) -> str:
        return "are upgraded" if several else "is upgraded"


@dataclass(frozen=True, slots=True)
class Adjacent(TileTest):
    """Tiles that touch this one.

    Example: count(tiles where adjacent)
    """

    @classmethod
    def read(cls, reader: Reader) -> Adjacent:
        reader.need_tile("adjacent")
        return cls()

    def passing(self, action: Action, village: Village) -> set[int]:
        return set(village.neighbours(action.tile, Way.ANY) if action.tile in village.spots else ())

    def text(self) -> str:
        return "adjacent"

    def english(self, several: bool = True) -> str:
        return "touch this tile" if several else "touches this tile"


@dataclass(frozen=True, slots=True)
class Linked(TileTest):
    """The other tiles that unbroken `road`, `water` or `any` edges join to the `home`, or to this tile
    (`here`).

    Example: count(tiles where linked(water, home))
    """

    way: Way
    to_here: bool

    @classmethod
    def read(cls, reader: Reader, way: Token, anchor: Token) -> Linked:
        to_here = reader.look_up(anchor, {"home": False, "here": True}, "a tile to link to")
        if to_here:
            reader.need_tile("here")
        return cls(way_named(reader, way), to_here)

    def passing(self, action: Action, village: Village) -> set[int]:
        anchor = action.tile if self.to_here else village.home
        return village.linked(anchor, self.way) if anchor in village.spots else set()

    def text(self) -> str:
        return f"linked({self.way.name.lower()}, {'here' if self.to_here else 'home'})"

    def english(self, several: bool = True) -> str:
        anchor = "this tile" if self.to_here else "the home"
        return f"{'are' if several else 'is'} joined to {anchor} {way_english(self.way)}"


@dataclass(frozen=True, slots=True)
class Produces(TileTest):
    """Tiles whose use, as they now lie, can produce that piece.

    Example: count(tiles where produces(iron))
    """

    kinds: Kinds

    def passing(self, action: Action, village: Village) -> set[int]:
        return {tile for tile in village.spots if action.table.side(tile).produces & self.kinds.mask}

    def text(self) -> str:
        return f"produces({self.kinds.text()})"

    def english(self, several: bool = True) -> str:
        return f"{'produce' if several else 'produces'} {self.kinds.english()}"


@dataclass(frozen=True, slots=True)
class JoinedTests(TileTest):
    """Tiles that pass both tests (`and`), or either (`or`).

    Example: count(tiles where upgraded and (spring or summer))
    """

    left: TileTest
    joint: str
    right: TileTest

    @classmethod
    def read(cls, reader: Reader, left: TileTest, joint: Token, right: TileTest) -> JoinedTests:
        return cls(left, str(joint), right)

    def passing(self, action: Action, village: Village) -> set[int]:
        left, right = self.left.passing(action, village), self.right.passing(action, village)
        return left & right if self.joint == "and" else left | right

    @property
    def binding(self) -> Binding:
        return Binding.AND if self.joint == "and" else Binding.OR

    def text(self) -> str:
        return f"{self.left.text_in(self.binding)} {self.joint} {self.right.text_in(self.binding + 1)}"

    def english(self, several: bool = True) -> str:
        sides = [(side.english(several), side.binding) for side in (self.left, self.right)]
        return f" {self.joint} ".join(
            f"({side})" if Binding.NOT > its != self.binding else side for side, its in sides
        )


@dataclass(frozen=True, slots=True)
class OppositeTest(TileTest):
    """Tiles that fail the test.

    Example: count(tiles where not upgraded)
    """

    test: TileTest

    def passing(self, action: Action, village: Village) -> set[int]:
        return village.spots.keys() - self.test.passing(action, village)

    @property
    def binding(self) -> Binding:
        return Binding.NOT

    def text(self) -> str:
        return f"not {self.test.text_in(Binding.NOT)}"

    def english(self, several: bool = True) -> str:
        be, do = ("are", "do") if several else ("is", "does")
        if self.test.binding < Binding.ATOM:
            return f"{be} not among those that ({self.test.english()})"
        verb, _, rest = self.test.english(several).partition(" ")
        return f"{be} not {rest}" if verb == be else f"{do} not {self.test.english()}"
