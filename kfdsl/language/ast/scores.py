"""Points: those gained in play, and the lines that score at the end."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.engine.state.events import Happening
from kfdsl.language.ast.base import Binding, Effect, Expression, Score
from kfdsl.language.ast.goods import Alternatives, Bundle, Purpose
from kfdsl.support.spelling import listing

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.engine.state.table import Action
    from kfdsl.language.parsing.ast_builder import Reader


@dataclass(frozen=True, slots=True)
class Gain(Effect):
    """Score points now and keep them until the end. A negative number loses points.

    Example: gain 2 points
    """

    points: Expression

    def run(self, action: Action) -> None:
        points = self.points.value(action)
        action.player.points += points
        action.table.note(Happening.GAIN, action.seat, action.tile, number=points)

    def text(self) -> str:
        amount = self.points.amount_text()
        return f"gain {amount} {'point' if amount == '1' else 'points'}"

    def english(self) -> str:
        words = self.points.of("point")
        return f"lose {words[1:]}" if (self.points.constant or 0) < 0 else f"gain {words}"


@dataclass(frozen=True, slots=True)
class Measure(Score):
    """That many points. Pieces that it counts can still score elsewhere, and stand-ins are not counted.

    Example: 2 * count(tiles where upgraded)
    """

    points: Expression

    def text(self) -> str:
        return self.points.text()

    def english(self) -> str:
        return self.points.of("point")


@dataclass(frozen=True, slots=True)
class Per(Score):
    """Points for each set of goods, which it uses up: a piece scores once. With `here`, only pieces on this
    tile count, though one from behind the screen may stand in. `at most` limits the number of sets, and `if`
    adds a condition.

    Example: 7 per 2 iron here at most 3 times
    """

    points: Expression
    goods: Bundle
    here: bool
    cap: Expression | None
    condition: Expression | None

    @classmethod
    def read(
        cls,
        reader: Reader,
        points: Expression,
        goods: Bundle | Alternatives,
        here: Token | None,
        cap: Expression | None,
        condition: Expression | None,
    ) -> Per:
        if here:
            reader.need_tile(here)
        bundle = goods.checked(reader, Purpose.SCORE)
        if (points.constant or 0) < 0:
            penalty = f"{points.text()} * count({bundle.lots[0].kinds.text()}{' here' * bool(here)})"
            message = "nobody would give pieces to a line that loses points"
            reader.refuse("negative-per", message, f'for a penalty, write "{penalty}"', points)
        if all(
            lot.amount and lot.amount.constant is not None and lot.amount.constant <= 0 for lot in bundle.lots
        ):
            reader.refuse("wrong-goods", "this line would score for no pieces", "ask for at least 1", goods)
        return cls(points, bundle, bool(here), cap, condition)

    def text(self) -> str:
        text = f"{self.points.text_in(Binding.SUM)} per {self.goods.text()}{' here' * self.here}"
        text += f" at most {self.cap.amount_text()} times" if self.cap else ""
        return f"{text} if {self.condition.text_in(Binding.OR)}" if self.condition else text

    def english(self) -> str:
        goods = listing([lot.english(say_choice=False) for lot in self.goods.lots])
        each = f"each set of {goods}" if len(self.goods.lots) > 1 else f"every {goods.removeprefix('1 ')}"
        words = f"{self.points.of('point')} for {each}{' on this tile' * self.here}"
        words += f", at most {self.cap.of('time')}" if self.cap else ""
        return f"{words}, if {self.condition.as_condition()}" if self.condition else words
