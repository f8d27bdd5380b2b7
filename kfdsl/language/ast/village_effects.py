"""Effects on the actor's own village: transport and upgrades."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.engine.effects.transport import Transporting
from kfdsl.engine.effects.upgrade import Upgrading
from kfdsl.engine.state.table import Action
from kfdsl.language.ast.base import Effect, Expression
from kfdsl.language.ast.measures import Total
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_FACTOR, TRANSPORT_OVER, UPGRADE_FACTOR

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.language.parsing.ast_builder import Reader

_WAYS = tuple(Way)


@dataclass(frozen=True, slots=True)
class Transport(Effect):
    """Up to that many steps. A step moves one resource to a neighbouring tile, along a road that both show.

    Example: transport 2
    """

    steps: Expression

    @classmethod
    def read(cls, reader: Reader, steps: Expression) -> Transport:
        Total.forbid(reader, steps, "a transport number")
        return cls(steps)

    def allowance(self, action: Action) -> int:
        steps = self.steps.value(action)
        return steps * action.rule(TRANSPORT_FACTOR) if steps > 0 else 0

    def run(self, action: Action) -> None:
        if steps := self.allowance(action):
            action.table.agenda.append(Transporting(action.seat, _WAYS[action.rule(TRANSPORT_OVER)], steps))

    def text(self) -> str:
        return f"transport {self.steps.amount_text()}"

    def english(self) -> str:
        return f"transport resources up to {self.steps.of('step')}"


@dataclass(frozen=True, slots=True)
class Upgrade(Effect):
    """Upgrade up to that many tiles. A cost's resources must lie on the tile itself, and the rest comes
    from the screen. With `free`, nothing is paid.

    Example: upgrade 1 free
    """

    tiles: Expression
    free: bool

    @classmethod
    def read(cls, reader: Reader, tiles: Expression, free: Token | None) -> Upgrade:
        Total.forbid(reader, tiles, "an upgrade number")
        return cls(tiles, bool(free))

    def allowance(self, action: Action) -> int:
        tiles = self.tiles.value(action)
        return tiles * (1 if self.free else action.rule(UPGRADE_FACTOR)) if tiles > 0 else 0

    def run(self, action: Action) -> None:
        if tiles := self.allowance(action):
            action.table.agenda.append(Upgrading(action.seat, action.tile, self.free, tiles))

    def text(self) -> str:
        return f"upgrade {self.tiles.amount_text()}{' free' * self.free}"

    def english(self) -> str:
        return f"upgrade up to {self.tiles.of('tile')}{' for free' * self.free}"
