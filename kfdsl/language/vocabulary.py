"""The names that a pack gives its sentences to work with."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from kfdsl.language.keywords import RESERVED
from kfdsl.model.named_rules import Rule
from kfdsl.model.pieces import Family, Goods, Kind, kinds_in, mask_of
from kfdsl.model.sorts import Sort
from kfdsl.support.derived import derived
from kfdsl.support.spelling import listing, plural, spoken

EVERY_PIECE = "piece"
Named = TypeVar("Named")


def find(word: str, names: Mapping[str, Named]) -> Named | None:
    """What a word stands for among the names. A plural is optional, and an exact name beats one."""
    if word in names:
        return names[word]
    singulars = (word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    for spelling in (*singulars, word + "s"):
        if spelling in names:
            return names[spelling]
    return None


@dataclass(frozen=True, slots=True)
class PieceName:
    """A kind or a family, as a sentence names it. `blind` are the kinds of it that a random draw can give."""

    id: str
    kinds: tuple[int, ...]
    mask: int
    is_family: bool
    noun: str
    nouns: str
    blind: tuple[int, ...] = ()
    from_bag: bool = False
    bids: bool = False  # some of its kinds are workers
    on_screen: bool = False  # all of its kinds are kept behind the screen
    ids: str = ""  # how a sentence spells several of them
    in_fields: bool = False  # all of its kinds are animals

    def counted(self, count: int) -> str:
        return f"{count} {self.noun if count == 1 else self.nouns}"


@dataclass(frozen=True)
class Pieces:
    families: tuple[Family, ...]
    kinds: tuple[Kind, ...]
    bidder: Family | None  # None only while a pack with a mistake in its roles is being checked
    marker: int | None = None

    @derived
    def colours(self) -> tuple[int, ...]:
        """The kinds that bid."""
        return self.kinds_of(self.bidder)

    @derived
    def screened_families(self) -> tuple[tuple[str, tuple[int, ...]], ...]:
        """The id and the kinds of each family that a screen hides."""
        return tuple((family.id, self.kinds_of(family)) for family in self.families if family.on_screen)

    @derived
    def on_tiles(self) -> int:
        """The kinds that are kept on tiles, as a bit mask."""
        return mask_of(kind.index for kind in self.kinds if kind.on_tiles)

    @derived
    def in_fields(self) -> int:
        return mask_of(kind.index for kind in self.kinds if kind.in_fields)

    @derived
    def on_screen(self) -> int:
        return mask_of(kind.index for kind in self.kinds if kind.on_screen)

    @derived
    def carted(self) -> tuple[int, ...]:
        """The kinds that are kept on tiles, one by one."""
        return kinds_in(self.on_tiles)

    @derived
    def names(self) -> Mapping[str, PieceName]:
        every = tuple(range(len(self.kinds)))
        named = [
            *(self._kind_name(kind) for kind in self.kinds),
            *(self._family_name(family) for family in self.families),
            PieceName(EVERY_PIECE, every, mask_of(every), True, EVERY_PIECE, plural(EVERY_PIECE), every),
        ]
        ids = dict.fromkeys(RESERVED, "") | {name.id: name.id for name in named}
        plurals = {name.id: plural(name.id) for name in named if name.is_family}
        plurals = {id: many for id, many in plurals.items() if find(many, ids) == id}
        return {
            name.id: replace(
                name,
                bids=bool(name.mask & mask_of(self.colours)),
                on_screen=not name.mask & ~self.on_screen,
                in_fields=not name.mask & ~self.in_fields,
                ids=plurals.get(name.id, name.id),
            )
            for name in named
        }

    def kinds_of(self, family: Family | None) -> tuple[int, ...]:
        return tuple(kind.index for kind in self.kinds if family and kind.family == family)

    def english(self, goods: Goods) -> str:
        """Goods in words, such as "2 red workers and 1 saw"."""
        return listing([self.names[self.kinds[kind].id].counted(count) for kind, count in goods]) or "nothing"

    def _kind_name(self, kind: Kind) -> PieceName:
        noun = spoken(kind.id)
        if kind.family and kind.family == self.bidder:
            noun = f"{noun} {spoken(kind.family.id)}"
        noun = kind.name or noun
        nouns = kind.plural or (noun if kind.on_tiles else plural(noun))
        return PieceName(
            kind.id, (kind.index,), 1 << kind.index, False, noun, nouns, (kind.index,), kind.blind
        )

    def _family_name(self, family: Family) -> PieceName:
        kinds = self.kinds_of(family)
        noun = family.name or spoken(family.id)
        in_bag = tuple(kind for kind in kinds if self.kinds[kind].blind or self.kinds[kind].returns_blind)
        from_bag = family.blind and bool(in_bag)
        blind = in_bag if from_bag else kinds
        return PieceName(
            family.id, kinds, mask_of(kinds), True, noun, family.plural or plural(noun), blind, from_bag
        )


@dataclass(frozen=True)
class Vocabulary:
    """The names that a pack declares. `tags`, `decks` and `seasons` are in the order of the Ruleset."""

    pieces: Pieces
    params: Mapping[str, int] = field(default_factory=dict)
    tags: Sequence[str] = ()
    decks: Sequence[str] = ()
    seasons: Sequence[str] = ()
    routines: Collection[str] = ()
    open_screens: bool = False
    numbers: Mapping[str, Rule] = field(default_factory=dict)
    sorts: Mapping[str, Sort] = field(default_factory=dict)  # of the decks that hold no tiles
    tiles: Collection[str] = ()
    also: Mapping[str, Sequence[str]] = field(default_factory=dict)  # what players call pieces and decks
    broken: Collection[str] = ()
    """Names whose declaration has a mistake. A sentence that uses one fails without a further message."""

    @derived
    def _names(self) -> Mapping[str, bool]:
        names = (*self.pieces.names, *self.params, *self.tags, *self.decks, *self.seasons, *self.routines)
        return dict.fromkeys((*names, *self.numbers, *self.broken), True)

    def knows(self, word: str) -> bool:
        return bool(find(word, self._names))

    @derived
    def compounds(self) -> frozenset[str]:
        """The names that people may type as several words, and the ids of tiles that start with a digit."""
        numbered = (id for id in self.tiles if id[:1].isdigit() and not id.isdigit())
        return frozenset((*(name for name in self._names if "_" in name), *numbered))
