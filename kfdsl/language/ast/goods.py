"""Goods: which pieces, how many, and how they are picked."""

from __future__ import annotations

from enum import Enum, StrEnum
from typing import TYPE_CHECKING, NamedTuple

from kfdsl.language.ast.base import Construct, Inert
from kfdsl.language.ast.footprint import NOTHING, Footprint
from kfdsl.language.vocabulary import PieceName
from kfdsl.model.pieces import Goods, kinds_in, mask_of, tally
from kfdsl.model.sorts import Sort
from kfdsl.support.derived import derived

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Expression


class Manner(StrEnum):
    NAMED = ""  # one kind, so there is nothing to pick
    RANDOM = "random"
    ANY = "any"
    SAME = "same"
    DIFFERENT = "different"


class Purpose(Enum):
    """What goods are for. The value is how a message speaks of them."""

    PRODUCE = "what is produced"
    PAY = "a price"
    TAKE = "what is taken"
    COST = "an upgrade's cost"
    CARGO = "a boat's cargo"
    SCORE = "a score line"


class Kinds(Inert):
    """A kind or a family, less any kinds after `except`. In scores, counts and stand-ins, `piece` is every
    kind. For several exceptions, repeat `except`.

    Example: produce 1 any resource except gold
    """

    name: PieceName
    excepted: tuple[PieceName, ...] = ()

    @derived
    def mask(self) -> int:
        mask = self.name.mask
        for excepted in self.excepted:
            mask &= ~excepted.mask
        return mask

    @derived
    def kinds(self) -> tuple[int, ...]:
        return kinds_in(self.mask)


class Lot(Construct):
    """`[amount] [random | any | same | different] name`. The amount is 1 if left out, or a number, `all`, a
    param or an expression in brackets. `random` draws blind, `any` is the player's mix, `same` is one kind
    of their choice, and `different` is one each of several kinds. A stand-in counts as the kind
    that it stands for.

    Example: produce (players - 1) random workers
    """

    amount: Expression | None  # None is `all`
    manner: Manner
    kinds: Kinds

    def own_footprint(self) -> Footprint:
        return Footprint(asks=True) if self.manner not in (Manner.NAMED, Manner.RANDOM) else NOTHING

    @derived
    def fixed_count(self) -> int | None:
        """How many pieces, if that is the same in every game."""
        return None if self.amount is None or self.amount.constant is None else max(0, self.amount.constant)

    @derived
    def yields(self) -> tuple[int, ...]:
        """The kinds that it can give when it comes from the pools."""
        if self.manner is Manner.RANDOM:
            return tuple(kind for kind in self.kinds.name.blind if self.kinds.mask >> kind & 1)
        return self.kinds.kinds

    @derived
    def masks(self) -> tuple[int, ...]:
        """The kinds that it can mean, as a bit mask for each way to settle a `same`."""
        kinds = self.kinds
        return tuple(1 << kind for kind in kinds.kinds) if self.manner is Manner.SAME else (kinds.mask,)

    @derived
    def is_from_bag(self) -> bool:
        return self.manner is Manner.RANDOM and self.kinds.name.from_bag


class DeckLot(Inert):
    """So many cards or attachments, named by their deck. They can be produced or be cargo. Cards can also be
    paid, or be `random`.

    Example: produce 2 random contracts
    """

    amount: Expression
    is_random: bool
    deck_name: str
    deck: int
    sort: Sort


class FixedPrice(NamedTuple):
    """So many pieces from behind the screen, in any mix of these kinds."""

    pieces: int
    kinds: tuple[int, ...]


class Bundle(Inert):
    """Goods joined by `and`. Goods that mix `and` with `or` need brackets.

    Example: produce 1 gold and (1 iron or 1 stone)
    """

    lots: tuple[Lot, ...]
    items: tuple[DeckLot, ...] = ()  # only in cargo: an effect has a step of its own for each

    @derived
    def fixed(self) -> Goods | None:
        """The pieces, if they are the same every time."""
        if any(lot.manner or lot.fixed_count is None for lot in self.lots):
            return None
        return tally((lot.kinds.kinds[0], lot.fixed_count or 0) for lot in self.lots)

    @derived
    def fixed_price(self) -> FixedPrice | None:
        """Most prices are of this shape, which can be checked by adding up."""
        if len(self.lots) != 1:
            return None
        lot = self.lots[0]
        if lot.fixed_count and lot.kinds.name.on_screen and lot.manner in (Manner.NAMED, Manner.ANY):
            return FixedPrice(lot.fixed_count, lot.kinds.kinds)
        return None

    @derived
    def mask(self) -> int:
        return mask_of(kind for lot in self.lots for kind in lot.kinds.kinds)

    @derived
    def yields(self) -> int:
        """The kinds that it can give when it comes from the pools, as a bit mask."""
        return mask_of(kind for lot in self.lots for kind in lot.yields)

    @derived
    def drawn(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.lots if lot.manner is Manner.RANDOM)

    @derived
    def picked(self) -> tuple[Lot, ...]:
        return tuple(lot for lot in self.lots if lot.manner is not Manner.RANDOM)
