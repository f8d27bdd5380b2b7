"""Effects that other players carry out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Action, Perform
from kfdsl.language.ast.base import Effect
from kfdsl.language.ast.measures import MOST_RIVALS

if TYPE_CHECKING:
    from kfdsl.language.parsing.ast_builder import Reader


@dataclass(frozen=True, slots=True)
class ByOthers(Effect):
    effect: Effect

    def actors(self, action: Action) -> Sequence[int]:
        raise NotImplementedError

    def run(self, action: Action) -> None:
        action.table.agenda += [
            Perform(seat, action.tile, self.effect) for seat in reversed(self.actors(action))
        ]

    @property
    def repeats(self) -> int:
        return MOST_RIVALS + 1

    def done_by(self, actors: str) -> str:
        if not self.effect.is_simple:
            return f"{actors} does this: {self.effect.english()}"
        verb, _, rest = self.effect.english().partition(" ")
        return (
            f"{actors} {verb}s {rest.replace('your choice', 'their choice').replace('you have', 'they have')}"
        )

    def link_english(self) -> str:
        return self.english() if self.effect.is_simple else f"({self.english()})"


@dataclass(frozen=True, slots=True)
class EachRival(ByOthers):
    """Each rival carries it out, in seat order from the actor.

    Example: each rival (pay 1 worker)
    """

    def actors(self, action: Action) -> Sequence[int]:
        return action.table.seats_from(action.seat)[1:]

    def text(self) -> str:
        return f"each rival ({self.effect.text()})"

    def english(self) -> str:
        return self.done_by("each rival")


@dataclass(frozen=True, slots=True)
class EachPlayer(ByOthers):
    """Each player carries it out, in seat order, the actor first.

    Example: each player (produce 1 random skill)
    """

    def actors(self, action: Action) -> Sequence[int]:
        return action.table.seats_from(action.seat)

    def text(self) -> str:
        return f"each player ({self.effect.text()})"

    def english(self) -> str:
        return self.done_by("each player")


@dataclass(frozen=True, slots=True)
class Owner(ByOthers):
    """This tile's owner carries it out. A tile on offer has none, and nothing happens.

    Example: produce 2 stone then owner (produce 1 gold)
    """

    @classmethod
    def read(cls, reader: Reader, effect: Effect) -> Owner:
        reader.need_tile("owner")
        return cls(effect)

    def actors(self, action: Action) -> Sequence[int]:
        return () if action.owner == NOBODY else (action.owner,)

    def text(self) -> str:
        return f"owner ({self.effect.text()})"

    def english(self) -> str:
        return self.done_by("the tile's owner")
