"""What a player's abilities add up to: rule values, stand-ins and triggers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from kfdsl.engine.state.state import NOWHERE
from kfdsl.engine.state.table import Action, Occasion
from kfdsl.language.ast.abilities import Ability, RuleChange, StandIn, Trigger, When
from kfdsl.model.named_rules import BID_RECOLOUR, USE_FIRST_MAX, USE_MAX, USE_MIXED, USE_TIMES
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import Goods, kinds_in

if TYPE_CHECKING:
    from kfdsl.language.ruleset import Ruleset

Sources = tuple[tuple[int, bool], ...]
"""A player's tiles with abilities, in order of acquisition, and whether each is upgraded."""


@mypyc_attr(serializable=True)
class Cost:
    """What an upgrade asks of one player. `spendable` is the most of each kind that can go to it."""

    def __init__(self, readings: tuple[Wants, ...], spendable: Goods, needs_resources: bool) -> None:
        self.readings = readings
        self.spendable = spendable
        self.needs_resources = needs_resources
        self.ways: dict[int, tuple[Goods, ...]] = {}  # to pay, by the discount and the stock as one number


@mypyc_attr(serializable=True)
class StandIns:
    """The kinds that may stand for others, for one purpose."""

    def __init__(self, kinds: int) -> None:
        self._for_kind = [0] * kinds
        self._for_mask: dict[int, int] = {}
        self.costs: dict[int, Cost] = {}  # by tile, for upgrades whose cost is the same all game

    @property
    def exist(self) -> bool:
        return any(self._for_kind)

    def is_like(self, other: StandIns) -> bool:
        return self._for_kind == other._for_kind

    def allow(self, stand_ins: int, meant: int) -> None:
        for kind in kinds_in(meant):
            self._for_kind[kind] |= stand_ins & ~(1 << kind)

    def standing_for(self, mask: int) -> int:
        if mask not in self._for_mask:
            self._for_mask[mask] = reduce(or_, (self._for_kind[kind] for kind in kinds_in(mask)), 0)
        return self._for_mask[mask]

    def widen(self, mask: int) -> int:
        return mask | self.standing_for(mask)


@mypyc_attr(serializable=True)
class Powers:
    """Never changed once made.

    It is replaced when its player gains, loses or upgrades a tile with an ability.
    """

    def __init__(self, rules: Ruleset, sources: Sources) -> None:
        self.stand_ins = {when: StandIns(len(rules.pieces.kinds)) for when in When}
        self.triggers: dict[Occasion, list[tuple[int, int, Trigger]]] = {}
        self._changes: dict[int, list[tuple[int, RuleChange]]] = {}
        marker = 0 if rules.pieces.marker is None else 1 << rules.pieces.marker
        for rank, (tile, ability) in enumerate(_abilities(rules, sources)):
            if isinstance(ability, RuleChange):
                self._changes.setdefault(ability.rule.index, []).append((tile, ability))
            elif isinstance(ability, Trigger):
                self.triggers.setdefault(ability.occasion, []).append((rank, tile, ability))
            elif isinstance(ability, StandIn):
                for when in ability.whens:
                    unspendable = 0 if when is When.SCORING else marker
                    self.stand_ins[when].allow(ability.piece.mask & ~unspendable, ability.meant.mask)
        for when, stand_ins in self.stand_ins.items():
            if sources and stand_ins.is_like(usual := rules.common_powers.stand_ins[when]):
                self.stand_ins[when] = usual
        for changes in self._changes.values():
            changes.sort(key=lambda change: change[1].stage)
        self.fixed_rules = [self._fixed(rule, value.constant) for rule, value in enumerate(rules.rule_values)]
        self.set_by_tiles = rules.set_by_tiles
        self.when_paying = self.stand_ins[When.PAYING]
        self.when_upgrading = self.stand_ins[When.UPGRADING]
        self.when_scoring = self.stand_ins[When.SCORING]
        self.pays_with_stand_ins = self.when_paying.exist
        self.may_mix = self.fixed_rules[USE_MIXED] != 0
        self.use_limits = self._use_limits()
        # A bid in another colour outlasts an ability that an upgrade takes away.
        self.may_recolour = bool(
            self.fixed_rules[BID_RECOLOUR] != 0
            or BID_RECOLOUR in self.set_by_tiles
            or any(BID_RECOLOUR in rules.tiles[tile].front.changed_rules for tile, _ in sources)
            or BID_RECOLOUR in self._changes
        )

    def _use_limits(self) -> tuple[int, int] | None:
        """The most workers in a first use and in all, if nothing else limits the uses of an ordinary tile."""
        first, room, times = [self.fixed_rules[rule] for rule in (USE_FIRST_MAX, USE_MAX, USE_TIMES)]
        if first is None or room is None or times is None:
            return None
        return None if times < room or self.pays_with_stand_ins else (min(first, room), room)

    def _fixed(self, rule: int, value: int | None) -> int | None:
        """The value on a tile that does not set the rule, or None if it depends on the table."""
        for _, change in self._changes.get(rule, ()):
            operand = change.value.constant
            value = None if value is None or operand is None else change.applied(value, operand)
        return None if value is None else max(0, value)

    def rule(self, rule: int, action: Action) -> int:
        table = action.table
        on_tile = action.tile != NOWHERE and table.rules.tiles[action.tile].rules.get(rule)
        value = (
            on_tile.value(action)
            if on_tile
            else table.rules.rule_values[rule].value(Action(table, action.seat))
        )
        for tile, change in self._changes.get(rule, ()):
            value = change.applied(value, change.value.value(Action(table, action.seat, tile)))
        return max(0, value)


def _abilities(rules: Ruleset, sources: Sources) -> Iterator[tuple[int, Ability]]:
    for ability in rules.abilities.values():
        yield NOWHERE, ability
    for index, upgraded in sources:
        tile = rules.tiles[index]
        shown = (tile.back if upgraded and tile.back else tile.front).abilities
        for ability in tile.front.abilities:
            # The side that promises something on upgrade is face down by the time that it is due.
            if isinstance(ability, Trigger) and ability.occasion is Occasion.UPGRADE and ability not in shown:
                yield index, ability
        for ability in shown:
            yield index, ability
