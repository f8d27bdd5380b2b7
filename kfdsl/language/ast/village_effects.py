"""Effects on the actor's own village: transport and upgrades."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.language.ast.base import (
    BaseEffect,
)
from kfdsl.language.ast.footprint import Footprint, Quantity, Unit

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Expression


@dataclass(frozen=True)
class Transport(BaseEffect):
    """Up to that many steps. A step moves one resource to a neighbouring tile, along a road that both show,
    or one animal to an adjacent field.

    Example: transport 2
    """

    steps: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(gives=(Quantity(Unit.STEPS, self.steps),), asks=True)


@dataclass(frozen=True)
class Upgrade(BaseEffect):
    """Upgrade up to that many tiles. A cost's resources must lie on the tile itself, and the rest comes
    from the screen. Each may buy an attachment instead. With `free`, nothing is paid, and nothing is bought.

    Example: upgrade 1 free
    """

    tiles: Expression
    free: bool

    def own_footprint(self) -> Footprint:
        unit = Unit.FREE_UPGRADES if self.free else Unit.UPGRADES
        return Footprint(gives=(Quantity(unit, self.tiles),), asks=True)


@dataclass(frozen=True)
class TransportMore(BaseEffect):
    """In `while transporting`: adds steps to the open transport. No rule changes this number.

    Example: while transporting (pay 1 gold then transport 1 more)
    """

    steps: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(gives=(Quantity(Unit.STEPS, self.steps),))
