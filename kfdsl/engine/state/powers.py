"""What a player's abilities add up to: rule values, stand-ins and triggers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Final, NamedTuple, assert_never

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.types import DoAction
from kfdsl.language.ast.abilities import Action, Occasion, RuleChange, StandIn, Trigger, When
from kfdsl.language.ast.unions import Ability
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.named_rules import (
    BID_EXTRA,
    BID_RECOLOUR,
    BID_TERMS,
    PAY_OUTBID,
    PRODUCE_ANYWHERE,
    RULES,
    USE_COLOUR,
    USE_FIRST_MAX,
    USE_MAX,
    USE_MIXED,
    USE_TIMES,
    USE_WHO,
)
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import Goods, kinds_in, mask_of
from kfdsl.model.places import NOWHERE, side_place
from kfdsl.model.sorts import Sort

_DEFAULTS: Final = [rule.default for rule in RULES.values()]

Sources = tuple[tuple[int, bool, int], ...]
"""A player's tiles, cards and attachments with abilities, in order of acquisition.

Each comes with whether it is upgraded, and with the tile that "here" means: an attachment's is its host,
and a shared card has none.
"""


class OwnedTrigger(NamedTuple):
    rank: int
    side: int  # NOWHERE for one of the pack's own
    here: int
    trigger: Trigger


class OwnedAction(NamedTuple):
    move: DoAction
    source: int
    here: int
    action: Action


@mypyc_attr(serializable=True)
class Cost:
    """What an upgrade asks of one player. `spendable` is the most of each kind that can go to it."""

    def __init__(self, readings: tuple[Wants, ...], spendable: Goods, needs_resources: bool) -> None:
        self.readings = readings
        self.spendable = spendable
        self.kinds = mask_of(kind for kind, _ in spendable)
        self.needs_resources = needs_resources
        # A cache of the ways to pay, by the discount and the stock packed into one number.
        self.ways: dict[int, tuple[Goods, ...]] = {}


@mypyc_attr(serializable=True)
class StandIns:
    """The kinds that may stand for others, for one purpose."""

    def __init__(self, kinds: int) -> None:
        self._for_kind = [0] * kinds
        self._for_mask: dict[int, int] = {}
        self.costs: dict[int, Cost] = {}  # a cache by tile, of the upgrade costs that never vary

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

    def colour_of(self, workers: Goods, colours: int) -> int | None:
        """The one of these colours that all the workers are or stand for, if any. Their own come first."""
        present = mask_of([colour for colour, _ in workers])
        for colour in kinds_in(colours & present) + kinds_in(colours & ~present):
            if not present & ~self.widen(1 << colour):
                return colour
        return None


@mypyc_attr(serializable=True)
class Powers:
    """A player's abilities, added up. Players with the same tiles share it, and a change replaces it."""

    def __init__(self, rules: Ruleset, sources: Sources, common: Powers | None) -> None:
        self.triggers: dict[Occasion, list[OwnedTrigger]] = {}
        self.actions: list[OwnedAction] = []
        self.changes: dict[int, list[tuple[int, RuleChange]]] = {}
        stand_ins: list[StandIn] = []
        for rank, (side, tile, ability) in enumerate(_abilities(rules, sources)):
            match ability:
                case RuleChange():
                    if not ability.here:
                        self.changes.setdefault(ability.rule.index, []).append((tile, ability))
                case Action():
                    pass
                case Trigger():
                    self.triggers.setdefault(ability.occasion, []).append(
                        OwnedTrigger(rank, side, tile, ability)
                    )
                case StandIn():
                    stand_ins.append(ability)
                case _:
                    assert_never(ability)
        self.stand_in_count: int = len(stand_ins)
        self.stand_ins: dict[When, StandIns]
        self.when_scoring_here: StandIns
        if common and common.stand_in_count == len(stand_ins):
            self.stand_ins, self.when_scoring_here = common.stand_ins, common.when_scoring_here
        else:
            self._add_up(stand_ins, rules, common)
        for name, ability in rules.abilities.items():
            self.actions += actions_of(name, NOWHERE, NOWHERE, (ability,))
        for source, upgraded, here in sources:
            printed = rules.tiles[source]
            if printed.sort is not Sort.CARD:
                shown = printed.back if upgraded and printed.back else printed.front
                self.actions += actions_of(printed.id, source, here, shown.abilities, rules)
        for changes in self.changes.values():
            changes.sort(key=lambda change: change[1].stage)
        self.fixed_rules: list[int | None] = (
            common.fixed_rules[:] if common else [None] * len(rules.rule_values)
        )
        for rule in list(self.changes) if common else list(range(len(rules.rule_values))):
            self.fixed_rules[rule] = self._fixed(rule, rules.rule_values[rule].constant)
        self.set_by_tiles: frozenset[int] = common.set_by_tiles if common else _set_by_tiles(rules)
        # A rival's bid may then be stronger than its workers.
        self.bids_vary: bool = common.bids_vary if common else _changes(rules.sentences(), BID_EXTRA)
        self.usual_rules = [  # the same, but None too for a rule that some tile sets
            None if rule in self.set_by_tiles else value for rule, value in enumerate(self.fixed_rules)
        ]
        self.when_paying = self.stand_ins[When.PAYING]
        self.when_upgrading = self.stand_ins[When.UPGRADING]
        self.when_scoring = self.stand_ins[When.SCORING]
        self.when_bidding = self.stand_ins[When.BIDDING]
        self.when_using = self.stand_ins[When.USING]
        self.mixes_workers = self.when_bidding.exist or self.when_using.exist
        self.has_usual_bids = (
            all(self.usual_rules[rule] == _DEFAULTS[rule] for rule in BID_TERMS) and not self.bids_vary
        )
        self.pays_with_stand_ins = self.when_paying.exist
        self.may_mix = self.fixed_rules[USE_MIXED] != 0
        self.may_pay_with_outbid = self.fixed_rules[PAY_OUTBID] != 0 or PAY_OUTBID in self.set_by_tiles
        self.may_land_anywhere = (
            self.fixed_rules[PRODUCE_ANYWHERE] != 0 or PRODUCE_ANYWHERE in self.set_by_tiles
        )
        self.use_limits = self._use_limits()
        # A bid in another colour outlasts an ability that an upgrade takes away.
        self.may_recolour = bool(
            self.fixed_rules[BID_RECOLOUR] != 0
            or BID_RECOLOUR in self.set_by_tiles
            or any(_changes(rules.tiles[tile].front.abilities, BID_RECOLOUR) for tile, _, _ in sources)
            or BID_RECOLOUR in self.changes
        )

    def _add_up(self, stand_ins: list[StandIn], rules: Ruleset, common: Powers | None) -> None:
        marker = 0 if rules.pieces.marker is None else 1 << rules.pieces.marker
        self.stand_ins = {when: StandIns(len(rules.pieces.kinds)) for when in When}
        self.when_scoring_here = StandIns(len(rules.pieces.kinds))
        for ability in stand_ins:
            for when in ability.whens:
                unspendable = 0 if when is When.SCORING else marker
                self.stand_ins[when].allow(ability.piece.mask & ~unspendable, ability.meant_mask)
            if When.SCORING in ability.whens and not ability.skips_here:
                self.when_scoring_here.allow(ability.piece.mask, ability.meant_mask)
        for when, own in self.stand_ins.items():
            if common and own.is_like(common.stand_ins[when]):
                self.stand_ins[when] = common.stand_ins[when]  # and with it, its caches

    def _use_limits(self) -> tuple[int, int] | None:
        """The most workers in a first use and in all, if nothing else limits the uses of an ordinary tile."""
        first, room, times = [self.fixed_rules[rule] for rule in (USE_FIRST_MAX, USE_MAX, USE_TIMES)]
        has_colour_rule = self.fixed_rules[USE_COLOUR] != 0 or USE_COLOUR in self.changes
        if (
            first is None
            or room is None
            or times is None
            or has_colour_rule
            or self.fixed_rules[USE_WHO] != 0
        ):
            return None
        return None if times < room or self.pays_with_stand_ins else (min(first, room), room)

    def _fixed(self, rule: int, value: int | None) -> int | None:
        """The value on a tile that does not set the rule, or None if it depends on the table."""
        for _, change in self.changes.get(rule, ()):
            operand = change.value.constant
            value = None if value is None or operand is None else change.applied(value, operand)
        return None if value is None else max(0, value)


def _changes(sentences: Iterable[object], rule: int) -> bool:
    return any(isinstance(each, RuleChange) and each.rule.index == rule for each in sentences)


def _set_by_tiles(rules: Ruleset) -> frozenset[int]:
    """The rules and named numbers that can have another value on some tile."""
    found = {rule.index for rule in rules.numbers}
    for tile in rules.tiles:
        found.update(tile.rules)
        for side in tile.sides:
            found.update(change.rule.index for change in changes_here(side.abilities))
    return frozenset(found)


def changes_here(abilities: tuple[Ability, ...]) -> tuple[RuleChange, ...]:
    return tuple([ability for ability in abilities if isinstance(ability, RuleChange) and ability.here])


def actions_of(
    name: str, source: int, here: int, abilities: tuple[Ability, ...], rules: Ruleset | None = None
) -> list[OwnedAction]:
    """The actions among some abilities. With `rules`, their numbers follow the pack's own of that name."""
    first = 2 if rules and isinstance(rules.abilities.get(name), Action) else 1
    actions = [ability for ability in abilities if isinstance(ability, Action)]
    return [
        OwnedAction(DoAction(name, first + at), source, here, action) for at, action in enumerate(actions)
    ]


def _abilities(rules: Ruleset, sources: Sources) -> Iterator[tuple[int, int, Ability]]:
    for ability in rules.abilities.values():
        yield NOWHERE, NOWHERE, ability
    for index, upgraded, here in sources:
        tile = rules.tiles[index]
        shown = (tile.back if upgraded and tile.back else tile.front).abilities
        for ability in tile.front.abilities:
            # The side that promises something on upgrade is face down by the time that it is due.
            if isinstance(ability, Trigger) and ability.occasion is Occasion.UPGRADE and ability not in shown:
                yield side_place(index), here, ability
        for ability in shown:
            yield side_place(index, upgraded), here, ability
