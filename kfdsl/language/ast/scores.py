"""Points: those gained in play, and the lines that score at the end."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from kfdsl.language.ast.base import BaseEffect, BaseScore, facts_of
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.footprint import Fact, Footprint, GoodsAt, Quantity, Unit, Where
from kfdsl.language.ast.goods import Bundle, Kinds, Lot, Manner, Purpose

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Expression


class Gain(BaseEffect):
    """Score points now and keep them until the end. A negative number loses points.

    Example: gain 2 points
    """

    points: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(gives=(Quantity(Unit.POINTS, self.points),))


class Points(BaseScore):
    """That many points. Pieces that it counts can still score elsewhere, and stand-ins are not counted.

    Example: 2 * count(tiles where upgraded)
    """

    points: Expression

    def own_footprint(self) -> Footprint:
        factor = Fact.NONE if self.fixed_points is None else Fact.RULES
        return Footprint(reads=factor, gives=(Quantity(Unit.POINTS, self.points),))

    @property
    def fixed_points(self) -> int | None:
        return self.points.constant


class ForGoods(BaseScore):
    """A line that gives points for goods, and uses them up."""

    purpose: ClassVar[Purpose] = Purpose.SCORE
    points: Expression
    goods: Bundle
    here: bool

    def own_footprint(self) -> Footprint:
        where = Where.HERE if self.here else Where.USUAL
        points = Quantity(Unit.POINTS, self.points)
        return Footprint(reads=facts_of(where), costs=(GoodsAt(self.goods, where),), gives=(points,))


class Per(ForGoods):
    """Points for each set of goods, which it uses up: a piece scores once. With `here`, only pieces on this
    tile count, though one from behind the screen may stand in. `at most` limits the number of sets, and `if`
    adds a condition.

    Example: 7 per 2 iron here at most 3 times
    """

    cap: Expression | None
    condition: Expression | None


class Once(ForGoods):
    """Points for one set of goods, which it uses up. A card whose `for` line scores is *finished*.

    Example: 7 for saw and 2 resources
    """


class PerField(BaseScore):
    """Points for each field with such an animal, of which it uses up one. A stand-in from behind the screen
    may be that animal, in any field.

    Example: 2 per field with pigs
    """

    points: Expression
    kinds: Kinds

    @property
    def one_animal(self) -> Bundle:
        return Bundle(
            (Lot(Number(1), Manner.ANY if self.kinds.name.is_family else Manner.NAMED, self.kinds),)
        )

    def own_footprint(self) -> Footprint:
        points = Quantity(Unit.POINTS, self.points)
        return Footprint(reads=Fact.TILES | Fact.LAYOUT, costs=(GoodsAt(self.one_animal),), gives=(points,))


class PerUnfinished(BaseScore):
    """Points for each of the player's cards of that deck that is not finished.

    Example: 3 per unfinished contract
    """

    points: Expression
    deck_name: str
    deck: int

    def own_footprint(self) -> Footprint:
        return Footprint(reads=Fact.CARDS, gives=(Quantity(Unit.POINTS, self.points),))
