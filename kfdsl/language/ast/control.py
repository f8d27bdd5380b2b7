"""Effects that are made of other effects: in order, by choice, on a condition, or repeated."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from kfdsl.language.ast.base import BaseEffect, Inert
from kfdsl.language.ast.footprint import Fact, Footprint
from kfdsl.language.ast.goods import Kinds
from kfdsl.language.ast.measures import fields_footprint
from kfdsl.language.ast.visits import Whose
from kfdsl.support.derived import derived

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Effect, Expression, TileFilter

MOST_ROUNDS = 100
_FIELDS_IN_A_VILLAGE = 30


class Then(Inert, BaseEffect):
    """One after another. At a price that cannot be paid, the rest is skipped. Prices in a row count as one,
    so none is paid unless all can be.

    Example: transport 2 then upgrade 1
    """

    is_chain = True

    steps: tuple[Effect, ...]

    @derived
    def prices(self) -> tuple[bool, ...]:
        """Whether each step is a price."""
        return tuple(step.is_price for step in self.steps)

    @derived
    def joint_prices(self) -> tuple[tuple[Effect, ...], ...]:
        """For each step, the prices in a row that start there."""
        return tuple(
            (step, *takewhile(_is_settled_price, self.steps[at + 1 :])) if step.is_price else ()
            for at, step in enumerate(self.steps)
        )


def _is_settled_price(step: Effect) -> bool:
    """Whether it is a price that no payment before it can change."""
    lots = (lot for cost in step.footprint.goods_charged for lot in cost.goods.lots)
    counts_what_is_left = step.footprint.reads & (Fact.PIECES | Fact.CARDS | Fact.POINTS)
    return step.is_price and not counts_what_is_left and all(lot.amount for lot in lots)


class Or(BaseEffect):
    """The actor chooses one. Goods with no verb of their own take the one before them. An option that starts
    with a price that cannot be paid is not offered.

    Example: produce 1 iron or 1 stone or gain 1 point
    """

    is_chain = True

    options: tuple[Effect, ...]

    def own_footprint(self) -> Footprint:
        return Footprint(asks=True)

    @property
    def is_price(self) -> bool:
        return all(option.is_price for option in self.options)


class If(Inert, BaseEffect):
    """Only if the condition holds. The condition is all that comes before `else`, a closing bracket or the
    end.

    Example: produce 3 wood if season is autumn else produce 1 wood
    """

    is_chain = True

    then: Effect
    condition: Expression
    otherwise: Effect | None

    @property
    def is_price(self) -> bool:
        return self.then.is_price and (self.otherwise is None or self.otherwise.is_price)


class May(BaseEffect):
    """The actor accepts with `again`, or declines with `done`.

    Example: may (pay 1 gold then gain 3 points)
    """

    effect: Effect

    def own_footprint(self) -> Footprint:
        return Footprint(asks=True)


class UpTo(BaseEffect):
    """The actor starts each round with `again`, and stops with `done`. There are at most 100 rounds.

    Example: up to 3 times (pay 1 wood then gain 2 points)
    """

    rounds: Expression
    effect: Effect

    def own_footprint(self) -> Footprint:
        return Footprint(asks=True)

    @property
    def repeats(self) -> int:
        return MOST_ROUNDS if self.rounds.constant is None else max(1, self.rounds.constant)


class EachField(BaseEffect):
    """Once for each field of the village, or for each that has at least those animals. Inside it, `here` is
    that field for animals, and its first tile for all else.

    Example: each field with 2 sheep (produce 1 sheep here)
    """

    fewest: int
    kinds: Kinds | None
    effect: Effect

    def own_footprint(self) -> Footprint:
        return fields_footprint(self.kinds)

    @property
    def repeats(self) -> int:
        return _FIELDS_IN_A_VILLAGE


class CopyUse(BaseEffect):
    """The actor picks another tile of this tile's village, and carries out its use as if this tile had it,
    price included, but with the named numbers that are printed on the original. A copied use copies nothing.
    It can say whose tile, as `choose a tile` does. A tile copies nothing while it is itself on offer.

    Example: use a tile where adjacent
    """

    filter: TileFilter | None
    whose: Whose

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.HERE | Fact.TILES | self.whose.facts, asks=True, borrows=True)
