"""What a construct reads, costs, gives and may ask.

Lints, the listing of moves, caches and bots go by the footprint, so that they need not know every construct.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, Flag, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from kfdsl.language.ast.goods import Bundle
    from kfdsl.language.ast.unions import Expression


class Fact(Flag):
    """Something about a game that a construct can depend on."""

    NONE = 0
    PLAYERS = auto()  # how many are playing
    SEASON = auto()
    HERE = auto()  # which tile the sentence is on, so that it can only be written on one
    PIECES = auto()  # how many pieces there are of the kinds in `Footprint.counts`
    TILES = auto()  # which tiles a village has, and which side of each is up
    LAYOUT = auto()  # where those tiles lie
    RIVALS = auto()  # any of these, but of another player
    NUMBERS = auto()  # the pack's named numbers, as the actor's abilities change them
    USE = auto()  # the workers of the use that is going on, and whose they are
    CHANCE = auto()  # a die
    OTHER = auto()  # anything else, such as bids, cards, fields or points


FIXED_FOR_A_SEASON = Fact.PLAYERS | Fact.SEASON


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
    """All that may happen, whichever way a choice or a condition goes."""

    reads: Fact = Fact.NONE
    counts: int = 0  # a bit mask of kinds
    costs: tuple[Asset, ...] = ()
    gives: tuple[Asset, ...] = ()
    asks: bool = False  # somebody may have to decide
    borrows: bool = False  # it carries out another tile's use, so it may cost and give anything

    def __or__(self, other: Footprint) -> Footprint:
        if other is NOTHING or self is NOTHING:
            return other if self is NOTHING else self
        return Footprint(
            self.reads | other.reads,
            self.counts | other.counts,
            self.costs + other.costs,
            self.gives + other.gives,
            self.asks or other.asks,
            self.borrows or other.borrows,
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
