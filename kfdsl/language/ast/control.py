"""Effects that are made of other effects: in order, by choice, on a condition, or repeated."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import TYPE_CHECKING

from kfdsl.engine.effects.picking import Picking
from kfdsl.engine.moves.types import AGAIN, DONE, Again, ChooseFamilies, ChooseGoods, ChooseOption, Done, Move
from kfdsl.engine.state.table import Action, Choice, Table, Task
from kfdsl.language.ast.base import Binding, Effect, Expression
from kfdsl.language.ast.goods import Bundle
from kfdsl.model.pieces import Goods
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import counted, listing

if TYPE_CHECKING:
    from kfdsl.language.parsing.ast_builder import Reader

MOST_ROUNDS = 100
_SEVERAL_SIDES = 'several options name those goods: write "choose option" and a number'


@dataclass(frozen=True, slots=True)
class Then(Effect):
    """One after another. At a price that cannot be paid, the rest is skipped.

    Example: transport 2 then upgrade 1
    """

    is_chain = True

    steps: tuple[Effect, ...]

    def run(self, action: Action, done: int = 0) -> None:
        agenda = action.table.agenda
        waiting = len(agenda)
        for step in self.steps[done:]:
            if step.is_price and step.is_blocked(action):
                return
            step.run(action)
            done += 1
            if len(agenda) > waiting:
                if done < len(self.steps):
                    agenda.insert(waiting, Resume(action.seat, action.tile, self, done))
                return

    def is_blocked(self, action: Action) -> bool:
        for step in self.steps:
            if not step.is_blocked(action):
                return False
            if step.is_price:
                break
        return True

    def text(self) -> str:
        return " then ".join(step.link_text() for step in self.steps)

    def english(self) -> str:
        words = self.steps[0].link_english() + " if you can" * (len(self.steps) == 1)
        for before, step in zip(self.steps, self.steps[1:], strict=False):
            joint = ", then"
            if before.is_price and not step.is_price:
                joint = " to" if step.is_simple else ", and if you do,"
            is_open_ended = step is self.steps[-1] and (isinstance(step, Or) or not step.is_chain)
            words += f"{joint} {step.english() if is_open_ended else step.link_english()}"
        return words


class Resume(Task):
    __slots__ = ("done", "effect", "seat", "tile")

    def __init__(self, seat: int, tile: int, effect: Then, done: int) -> None:
        self.seat = seat
        self.tile = tile
        self.effect = effect
        self.done = done

    def run(self, table: Table) -> None:
        self.effect.run(Action(table, self.seat, self.tile), self.done)


@dataclass(frozen=True, slots=True)
class Or(Effect):
    """The actor chooses one. Goods with no verb of their own take the one before them. An option that starts
    with a price that cannot be paid is not offered.

    Example: produce 1 iron or 1 stone or gain 1 point
    """

    is_chain = True

    options: tuple[Effect, ...]

    def run(self, action: Action) -> None:
        if numbers := [number for number, side in enumerate(self.options, 1) if not side.is_blocked(action)]:
            action.table.agenda.append(PickingOption(action.seat, action.tile, self, tuple(numbers)))

    @property
    def is_price(self) -> bool:
        return all(option.is_price for option in self.options)

    def is_blocked(self, action: Action) -> bool:
        return all(option.is_blocked(action) for option in self.options)

    def text(self) -> str:
        return " or ".join(option.link_text() for option in self.options)

    def english(self) -> str:
        verbs, _, rests = zip(*(option.english().partition(" ") for option in self.options), strict=True)
        is_plain = all(option.is_simple for option in self.options) and " and " not in " ".join(rests)
        if is_plain and len(set(verbs)) == 1:
            return f"{verbs[0]} {listing(rests, 'or')}"
        return "either " + " or ".join(option.link_english() for option in self.options)

    def link_english(self) -> str:
        words = self.english()
        return f"({words})" if words.startswith("either ") else words


class PickingOption(Choice):
    __slots__ = ("effect", "numbers", "tile")

    def __init__(self, seat: int, tile: int, effect: Or, numbers: tuple[int, ...]) -> None:
        self.seat = seat
        self.tile = tile
        self.effect = effect
        self.numbers = numbers

    def prompt(self, table: Table) -> str:
        options = (f"({number}) {self.effect.options[number - 1].english()}" for number in self.numbers)
        return f"choose one: {'; '.join(options)}"

    def moves(self, table: Table) -> list[Move]:
        action, book = Action(table, self.seat, self.tile), table.rules.moves
        labels = [self.effect.options[number - 1].named_goods(action) for number in self.numbers]
        if all(labels) and len(set(labels)) == len(labels):
            return [ChooseOption(book, n, label) for n, label in zip(self.numbers, labels, strict=True)]
        return [ChooseOption(book, number, None) for number in self.numbers]

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, ChooseFamilies):
            return ChooseOption(table.rules.moves, self._naming_families(table, move), None)
        self._side(table, move)
        return move

    def _naming_families(self, table: Table, move: ChooseFamilies) -> int:
        action = Action(table, self.seat, self.tile)
        numbers = [
            number
            for number in self.numbers
            if any(
                isinstance(goods, Bundle) and goods.is_named_by(action, move.lots)
                for goods in self.effect.options[number - 1].walk()
            )
        ]
        if len(numbers) > 1:
            raise AmbiguousMove(_SEVERAL_SIDES)
        return numbers[0] if numbers else self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        side, picks_goods = self._side(table, move)
        side.run(Action(table, self.seat, self.tile))
        if picks_goods:
            picking = table.agenda.pop()
            assert isinstance(picking, Picking)
            picking.apply(table, move)

    def _side(self, table: Table, move: Move) -> tuple[Effect, bool]:
        """The side that a move means, and whether the move also answers that side's choice of goods."""
        options = self.effect.options
        if isinstance(move, ChooseOption):
            if move.number in self.numbers:
                return options[move.number - 1], False
            if 1 <= move.number <= len(options):
                raise IllegalMove(f"the price of option {move.number} cannot be paid")
        if not isinstance(move, ChooseGoods):
            self.refuse(table)
        offered = [options[number - 1] for number in self.numbers]
        sides = [
            (side, False) for side in offered if move.source is None and self._names(table, side, move.goods)
        ]
        sides = sides or [(side, True) for side in offered if self._could_pick(table, side, move)]
        if move.source is None and not sides:
            sides = [(side, False) for side in self._set_apart_by(table, offered, move.goods)]
        elif move.source is not None and not move.more and not sides:
            holds = table.holds[move.source]
            if all(holds[kind] >= count for kind, count in move.goods):
                sides = [(side, False) for side in offered if self._names(table, side, move.goods)]
        if len(sides) > 1:
            raise AmbiguousMove(_SEVERAL_SIDES)
        return sides[0] if sides else self.refuse(table)

    def _names(self, table: Table, side: Effect, goods: Goods) -> bool:
        action = Action(table, self.seat, self.tile)
        return any(isinstance(part, Effect) and part.named_goods(action) == goods for part in side.walk())

    def _set_apart_by(self, table: Table, offered: list[Effect], goods: Goods) -> list[Effect]:
        """What all sides share can be left out: "1 wood" picks from "1 gold and (1 iron or 1 wood)"."""
        action = Action(table, self.seat, self.tile)
        named = [Counter(dict(side.named_goods(action) or ())) for side in offered]
        shared = reduce(and_, named)
        return [
            side for side, own in zip(offered, named, strict=True) if goods and own - shared == dict(goods)
        ]

    def _could_pick(self, table: Table, side: Effect, move: ChooseGoods) -> bool:
        trial = table.copy()
        trial.agenda.clear()
        side.run(Action(trial, self.seat, self.tile))
        picking = trial.agenda[-1] if trial.agenda else None
        try:
            return isinstance(picking, Picking) and bool(picking.check(trial, move))
        except IllegalMove:
            return False


@dataclass(frozen=True, slots=True)
class If(Effect):
    """Only if the condition holds. The condition is all that comes before `else`, a closing bracket or the
    end.

    Example: produce 3 wood if season is autumn else produce 1 wood
    """

    is_chain = True

    then: Effect
    condition: Expression
    otherwise: Effect | None

    def branch(self, action: Action) -> Effect | None:
        return self.then if self.condition.value(action) else self.otherwise

    def run(self, action: Action) -> None:
        if branch := self.branch(action):
            branch.run(action)

    @property
    def is_price(self) -> bool:
        return self.then.is_price and (self.otherwise is None or self.otherwise.is_price)

    def is_blocked(self, action: Action) -> bool:
        branch = self.branch(action)
        return branch is not None and branch.is_blocked(action)

    def text(self) -> str:
        text = f"{self.then.link_text()} if {self.condition.text_in(Binding.OR)}"
        if isinstance(self.otherwise, If):
            return f"{text} else {self.otherwise.text()}"
        return f"{text} else {self.otherwise.link_text()}" if self.otherwise else text

    def english(self) -> str:
        then = self.then.english() if isinstance(self.then, Then | Or) else self.then.link_english()
        words = f"if {self.condition.as_condition()}, {then}"
        return f"{words}; otherwise {self.otherwise.english()}" if self.otherwise else words


@dataclass(frozen=True, slots=True)
class May(Effect):
    """The actor accepts with `again`, or declines with `done`.

    Example: may (pay 1 gold then gain 3 points)
    """

    effect: Effect

    def run(self, action: Action) -> None:
        action.table.agenda.append(Rounds(action.seat, action.tile, self.effect, 1))

    def is_blocked(self, action: Action) -> bool:
        return self.effect.is_blocked(action)

    def text(self) -> str:
        return f"may ({self.effect.text()})"

    def english(self) -> str:
        return f"if you wish, {self.effect.english()}"

    def link_english(self) -> str:
        return f"({self.english()})"


@dataclass(frozen=True, slots=True)
class UpTo(Effect):
    """The actor starts each round with `again`, and stops with `done`. There are at most 100 rounds.

    Example: up to 3 times (pay 1 wood then gain 2 points)
    """

    rounds: Expression
    effect: Effect

    @classmethod
    def read(cls, reader: Reader, rounds: Expression, effect: Effect) -> UpTo:
        if (rounds.constant or 0) > MOST_ROUNDS:
            reader.refuse(
                "too-large", f"an effect repeats at most {MOST_ROUNDS} times", "write fewer", rounds
            )
        return cls(rounds, effect)

    def run(self, action: Action) -> None:
        rounds = min(self.rounds.value(action), MOST_ROUNDS)
        action.table.agenda.append(Rounds(action.seat, action.tile, self.effect, rounds))

    def is_blocked(self, action: Action) -> bool:
        return self.effect.is_blocked(action)

    @property
    def repeats(self) -> int:
        return MOST_ROUNDS if self.rounds.constant is None else max(1, self.rounds.constant)

    def text(self) -> str:
        return f"up to {self.rounds.amount_text()} times ({self.effect.text()})"

    def english(self) -> str:
        return f"up to {self.rounds.of('time')}, {self.effect.english()}"

    def link_english(self) -> str:
        return f"({self.english()})"


class Rounds(Choice):
    __slots__ = ("effect", "left", "tile")

    is_optional = True

    def __init__(self, seat: int, tile: int, effect: Effect, left: int) -> None:
        self.seat = seat
        self.tile = tile
        self.effect = effect
        self.left = left

    def prompt(self, table: Table) -> str:
        return f'say "again" to {self.effect.english()} ({counted(self.left, "time")} left), or "done"'

    def moves(self, table: Table) -> list[Move]:
        is_over = self.left <= 0 or self.effect.is_blocked(Action(table, self.seat, self.tile))
        return [DONE] if is_over else [AGAIN, DONE]

    def check(self, table: Table, move: Move) -> Move:
        return move if isinstance(move, Again | Done) else self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        if isinstance(move, Again):
            table.agenda.append(Rounds(self.seat, self.tile, self.effect, self.left - 1))
            self.effect.run(Action(table, self.seat, self.tile))
