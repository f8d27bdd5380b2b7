"""What an ability is worth to its owner, in points."""

from __future__ import annotations

from math import fsum
from typing import assert_never

from kfdsl.bots.greedy.values.appraisals import priced_worth
from kfdsl.bots.greedy.values.pricer import Pricer
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.language.ast.abilities import Action, Occasion, RuleChange, StandIn, Trigger, When
from kfdsl.language.ast.unions import Ability
from kfdsl.model import named_rules
from kfdsl.model.pieces import kinds_in

TIMES_A_SEASON = {
    Occasion.WIN: 0.0,  # this and the next happen once, and are valued with the tile
    Occasion.UPGRADE: 0.0,
    Occasion.WIN_BID: 0.3,
    Occasion.TAKE_THIS_CARGO: 0.0,
    Occasion.VILLAGE_USE: 1.5,
    Occasion.RIVAL_VILLAGE_USE: 1.0,
    Occasion.OWN_USE: 3.0,
    Occasion.VILLAGE_UPGRADE: 1.0,
    Occasion.BID: 3.0,
    Occasion.PASS: 1.0,
    Occasion.BUILD: 2.0,
    Occasion.USE: 0.6,
    Occasion.RIVAL_USE: 0.8,
    Occasion.TAKE_BOAT: 1.0,
    Occasion.PRODUCE: 2.0,
    Occasion.OUTBID: 1.5,
    Occasion.SEASON_START: 1.0,
    Occasion.SEASON_END: 1.0,
}
_AFTER_THE_BIDS = (Occasion.TAKE_BOAT, Occasion.SEASON_END)

# For a season, of raising a rule's value by 1. No change counts for more than _LARGEST_CHANGE.
RULE_WORTHS = {
    named_rules.BID_LOSERS: 1.0,
    named_rules.BID_RECOLOUR: 0.5,
    named_rules.USE_FIRST_MAX: 0.1,
    named_rules.USE_MAX: 0.2,
    named_rules.USE_TIMES: 0.3,
    named_rules.USE_MIXED: 1.1,
    named_rules.TRANSPORT_FACTOR: 1.5,
    named_rules.UPGRADE_FACTOR: 0.5,
    named_rules.UPGRADE_DISCOUNT: 1.5,
    named_rules.BUILD_MATCH_EDGES: -0.3,
    named_rules.TRANSPORT_EXTRA: 0.7,
    named_rules.UPGRADE_EXTRA: 0.4,
    named_rules.SCORE_FACTOR: 2.0,
    named_rules.USE_COLOUR: -0.1,
    named_rules.FIELD_MIXED: 0.5,
    named_rules.PRODUCE_ANYWHERE: 1.0,
    named_rules.PAY_OUTBID: 0.2,
    named_rules.BID_PAID: 0.0,
    named_rules.BID_PRICE: 0.5,
    named_rules.BID_UNSOLD: 0.0,
    named_rules.MARKER_SCORES: -0.2,
    named_rules.BID_MIN: -1.0,
    named_rules.BID_MAX: 0.2,
    named_rules.BID_EXTRA: 1.5,
    named_rules.BID_RAISE: -0.7,
    named_rules.BID_MOVABLE: 0.7,
    named_rules.USE_WHO: -1.0,
    named_rules.PASS_FINAL: -0.3,
    named_rules.SCORE_MAX: 0.3,
    named_rules.SCREEN_OPEN: -0.2,
    named_rules.SCORE_ALLOCATION: 0.0,  # a bot allocates as well by hand
}
_NAMED_NUMBER = 1.0
_LARGEST_CHANGE = 2
_OVER_WATER = -1.5  # for a season, of transport over water in the place of roads
# For each kind that stands in.
_STAND_INS = {When.PAYING: 0.15, When.UPGRADING: 0.3, When.BIDDING: 0.2, When.USING: 0.2}


def times_of(ability: Trigger | Action, seasons: int) -> float:
    """How often it comes in so many seasons, without what happens once: on winning or upgrading the tile."""
    if isinstance(ability, Action):
        return seasons
    times = TIMES_A_SEASON[ability.occasion] * (seasons + (ability.occasion in _AFTER_THE_BIDS) / 2)
    return times * min(1.0, len(ability.kinds.kinds) / 4) if ability.kinds else times


def ability_worth(ability: Ability, pricer: Pricer, scope: Scope, seasons: int) -> float:
    """The worth over the seasons that are left. An effect that needs a trial is left to each seat."""
    weights = pricer.weights
    match ability:
        case Trigger() | Action():
            worth = priced_worth(ability.effect, pricer, scope)
            worth = max(0.0, worth) if isinstance(ability, Action) else worth
            return weights.trigger * times_of(ability, seasons) * worth
        case RuleChange():
            return weights.rule * seasons * _rule_change(ability, pricer, scope)
        case StandIn():
            return fsum([_stand_in(ability, when, pricer, seasons) for when in ability.whens])
        case _:
            assert_never(ability)


def _rule_change(change: RuleChange, pricer: Pricer, scope: Scope) -> float:
    rule, table = change.rule, pricer.table
    if change.here and rule.index == named_rules.SCORE_FACTOR and table.rules.tiles[scope.tile].fits:
        return 0.0  # its points are found by trying it on each host
    old = evaluate(table.rules.rule_values[rule.index], table, scope)
    new = max(0, change.applied(old, evaluate(change.value, table, scope)))
    if rule.index == named_rules.TRANSPORT_OVER:
        by_way = (0.0, _OVER_WATER, pricer.weights.crossing)
        return by_way[new] - by_way[old]
    if rule.type is named_rules.RuleType.KINDS:
        old, new = old.bit_count(), new.bit_count()
    worth = _NAMED_NUMBER if rule in table.rules.numbers else RULE_WORTHS[rule.index]
    return worth * max(-_LARGEST_CHANGE, min(_LARGEST_CHANGE, new - old))


def _stand_in(ability: StandIn, when: When, pricer: Pricer, seasons: int) -> float:
    known = pricer.table.lookups.common_powers.stand_ins[when]
    new = 0
    for meant in kinds_in(ability.meant_mask):
        new |= ability.piece.mask & ~known.widen(1 << meant)
    if when is When.SCORING:
        return pricer.weights.scoring_stand_in * len(kinds_in(new)) * min(1, seasons)
    return pricer.weights.stand_in * _STAND_INS[when] * len(kinds_in(new)) * seasons
