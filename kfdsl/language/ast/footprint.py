"""What a construct reads, writes, costs, gives and may ask.

Lints, the listing of moves, caches and bots go by the footprint, so that they need not know every construct.
A test holds each footprint against what its construct really reads and writes.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, Flag, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from kfdsl.language.ast.goods import Bundle
    from kfdsl.language.ast.unions import Expression


class Fact(Flag):
    """Something about a game that a construct can read or write. Most stand for some zones of the table."""

    NONE = 0
    PLAYERS = auto()  # how many are playing
    SEAT = auto()  # where the actor sits
    HERE = auto()  # which tile the sentence is on, so that it can only be written on one
    USE = auto()  # the workers of the use that is going on, and whose they are
    CHANCE = auto()  # a die
    SEASON = auto()
    ORDER = auto()  # the start player, and the order in which the boats were taken
    PIECES = auto()  # behind the screen, on tiles and in fields, of the kinds in `Footprint.counts`
    TILES = auto()  # which tiles a player has, and which side of each is up
    LAYOUT = auto()  # where those tiles lie
    ATTACHMENTS = auto()
    CARDS = auto()  # and the tiles in a hand
    POINTS = auto()  # those gained in play
    BIDS = auto()  # and the workers that have used tiles this season
    MARKET = auto()  # the offer, the boats, the open cards and the decks
    POOLS = auto()
    RULES = auto()  # named rules and numbers, and the amounts that a total adds up, with all that they read
    RIVALS = auto()  # any of these, but of another player


FIXED_FOR_A_SEASON = Fact.PLAYERS | Fact.SEASON
ZONE_FACTS = ~(Fact.PLAYERS | Fact.SEAT | Fact.HERE | Fact.USE | Fact.CHANCE | Fact.RULES | Fact.RIVALS)


class Where(StrEnum):
    """Where pieces come from or go to. The value is how a sentence says it."""

    USUAL = ""
    HERE = "here"
    RIVAL = "from a rival"
    HOME = "at home"
    ANYWHERE = "anywhere"


class GoodsAt(NamedTuple):
    """Pieces that are given come from the pools, unless they are `taken` from `where`."""

    goods: Bundle
    where: Where = Where.USUAL
    taken: bool = False


class Unit(Enum):
    POINTS = auto()
    STEPS = auto()  # of transport
    UPGRADES = auto()
    FREE_UPGRADES = auto()
    THIS_CARD = auto()  # the card that the sentence is on


class Quantity(NamedTuple):
    unit: Unit
    amount: Expression


class FromDeck(NamedTuple):
    """Cards or attachments."""

    deck: int
    amount: Expression


Asset = GoodsAt | Quantity | FromDeck
"""Something that a player can be given or charged."""


@dataclass(frozen=True, slots=True)
class Footprint:
    """All that may happen, whichever way a choice or a condition goes.

    `reads` and `writes` leave out what follows from `costs` and `gives`, such as the pools that goods
    come from. So an effect that `writes` does something that has no price, and bots try it out.
    """

    reads: Fact = Fact.NONE
    writes: Fact = Fact.NONE
    counts: int = 0  # a bit mask of kinds
    costs: tuple[Asset, ...] = ()
    gives: tuple[Asset, ...] = ()
    asks: bool = False  # somebody may have to decide
    borrows: bool = False  # it carries out another tile's use, so it may cost and give anything
    may_harm: bool = False  # what it writes may be something that its actor would rather do without

    def __or__(self, other: Footprint) -> Footprint:
        if other is NOTHING or self is NOTHING:
            return other if self is NOTHING else self
        return Footprint(
            self.reads | other.reads,
            self.writes | other.writes,
            self.counts | other.counts,
            self.costs + other.costs,
            self.gives + other.gives,
            self.asks or other.asks,
            self.borrows or other.borrows,
            self.may_harm or other.may_harm,
        )

    @property
    def may_be_blocked(self) -> bool:
        return self.borrows or bool(self.costs)

    def reads_only(self, facts: Fact) -> bool:
        return self.reads in facts

    def gives_any(self, *units: Unit) -> bool:
        return any(isinstance(asset, Quantity) and asset.unit in units for asset in self.gives)

    @property
    def goods_given(self) -> list[GoodsAt]:
        return [asset for asset in self.gives if isinstance(asset, GoodsAt)]

    @property
    def goods_charged(self) -> list[GoodsAt]:
        return [asset for asset in self.costs if isinstance(asset, GoodsAt)]

    @property
    def produces(self) -> int:
        """The kinds that it can take from the pools, as a bit mask."""
        mask = 0
        for given in self.goods_given:
            mask |= 0 if given.taken else given.goods.yields
        return mask

    @property
    def spends(self) -> int:
        """The kinds that its costs name, as a bit mask."""
        mask = 0
        for charged in self.goods_charged:
            mask |= charged.goods.mask
        return mask


NOTHING = Footprint()
