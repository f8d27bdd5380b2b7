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
    """Up to that many steps. A step moves one resource to a neighbouring tile, along a road that both show.

    Example: transport 2
    """

    steps: Expression

    def own_footprint(self) -> Footprint:
        return Footprint(gives=(Quantity(Unit.STEPS, self.steps),), asks=True)


@dataclass(frozen=True)
class Upgrade(BaseEffect):
    """Upgrade up to that many tiles. A cost's resources must lie on the tile itself, and the rest comes
    from the screen. With `free`, nothing is paid.

    Example: upgrade 1 free
    """

    tiles: Expression
    free: bool

    def own_footprint(self) -> Footprint:
        unit = Unit.FREE_UPGRADES if self.free else Unit.UPGRADES
        return Footprint(gives=(Quantity(unit, self.tiles),), asks=True)
