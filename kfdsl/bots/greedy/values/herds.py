"""What animals are worth in the fields where they stand, and where they would be worth more."""

from __future__ import annotations

from math import fsum
from typing import Final

from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.greedy.values.inventory import Inventory
from kfdsl.engine.effects.landing import may_stay
from kfdsl.engine.state.table import Table
from kfdsl.model.pieces import kinds_in

_PAIR: Final = 2
_FARTHEST: Final = 3
# The share of a field's points for each further animal in it, in the last season and before.
# They are not learned, as pairing and spreading out win equally often, and training would pick one by luck.
_SPARE_AT_THE_END: Final = 0.1
_SPARE: Final = 0.8

Drive = tuple[float, int, int, int, int]
"""Moving one animal: the gain, the steps, the kind, its field, and the next field on the way."""


class Herds:
    def __init__(self, holdings: Holdings, inventory: Inventory, table: Table) -> None:
        self._holdings, self._inventory, self._table = holdings, inventory, table
        self._herds = table.players[holdings.seat].herds
        self._spare = _SPARE if holdings.left else _SPARE_AT_THE_END

    def total(self) -> float:
        kinds = kinds_in(self._table.lookups.in_fields)
        return fsum(
            [self._worth(field, kind, herd[kind]) for field, herd in self._herds.items() for kind in kinds]
        )

    def entering(self, field: int, kind: int) -> float:
        """What one more animal in the field would add."""
        there = self._herds.get(field, self._table.nothing)[kind]
        return self._worth(field, kind, there + 1) - self._worth(field, kind, there)

    def _worth(self, field: int, kind: int, count: int) -> float:
        """The worth of a herd: one animal scores the field, others may yet get fields, and a pair breeds."""
        if not count:
            return 0.0
        if count >= _PAIR:
            count += sum([bred >> kind & 1 for bred in self._holdings.traits.bred[self._holdings.season :]])
        points, each = self._inventory.field_points[kind], 0.0
        for (tile, stored), rate in self._inventory.stores.items():
            if stored == kind and field in self._holdings.village.fields().of_tile(tile):
                each = max(each, rate)
        return max(points, each) + (count - 1) * max(points * self._spare, each)

    def drives(self) -> list[Drive]:
        """Moves that are all good together: each counts on those before it, and no two fill one field."""
        found: list[Drive] = []
        filled: set[int] = set()
        for field, herd in sorted(self._herds.items()):
            for kind in kinds_in(self._table.lookups.in_fields):
                for count in range(herd[kind], 0, -1):
                    best = self._best_drive(field, kind, count, filled)
                    if best is None:
                        break
                    found.append(best[0])
                    filled.update((field, best[1]))
        return found

    def _best_drive(self, field: int, kind: int, count: int, filled: set[int]) -> tuple[Drive, int] | None:
        fields = self._holdings.village.fields()
        loss = self._worth(field, kind, count) - self._worth(field, kind, count - 1)
        first_steps, edge = {field: field}, [field]
        best: tuple[Drive, int] | None = None
        for steps in range(1, _FARTHEST + 1):
            reached = []
            for near in edge:
                for target in fields.adjacent(near):
                    if target in first_steps:
                        continue
                    first_steps[target] = target if near == field else first_steps[near]
                    reached.append(target)
                    if target not in filled and may_stay(self._table, target, kind):
                        gain = self.entering(target, kind) - loss
                        if gain > 0.01 and (best is None or gain > best[0][0]):
                            best = ((gain, steps, kind, field, first_steps[target]), target)
            if best:
                break
            edge = reached
        return best
