"""Rules and named numbers in English: their values, and changes to them."""

from collections.abc import Mapping
from typing import NamedTuple

from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ast.base import Binding
from kfdsl.language.ast.expressions import Conditional, Number, RuleWord
from kfdsl.language.ast.unions import Expression
from kfdsl.model.named_rules import (
    BID_RECOLOUR,
    RULES,
    SCORE_FACTOR,
    TRANSPORT_EXTRA,
    UPGRADE_EXTRA,
    USE_COLOUR,
    Rule,
    RuleType,
)
from kfdsl.support.spelling import spoken
from kfdsl.text.numbers import amount, condition, number
from kfdsl.text.phrases import POINT, TIME, WORKER, Noun, pieces_noun

ADDED_TO = {
    TRANSPORT_EXTRA: "every transport number",
    UPGRADE_EXTRA: "every upgrade number that is not free",
}


class Statement(NamedTuple):
    """How a rulebook states a rule that is a number: in general, and for values with words of their own."""

    general: str
    unit: Noun
    special: Mapping[int, str] = {}
    unlimited: str = ""  # for the default and above, where that stands for no limit


_STATEMENTS = {
    "use.first_max": Statement("in its first use of a season, {tile} takes at most {amount}", WORKER),
    "use.max": Statement("over all its uses in a season, {tile} has room for {amount}", WORKER),
    "use.times": Statement(
        "in a season, {tile} can be used at most {amount}",
        TIME,
        {0: "{tile} cannot be used", 1: "{tile} can be used only once a season"},
        "{tile} can be used any number of times a season",
    ),
    "bid.min": Statement("a bid for {tile} takes at least {amount}", WORKER),
    "bid.max": Statement(
        "a bid for {tile} takes at most {amount}",
        WORKER,
        {0: "nobody can bid for {tile}"},
        "a bid for {tile} can be of any size",
    ),
    "bid.extra": Statement(
        "a bid for {tile} counts as {amount} more than it has",
        WORKER,
        {0: "a bid for {tile} counts as just its workers"},
    ),
    "bid.raise": Statement(
        "a bid for {tile} must beat the leading one by at least {amount}",
        WORKER,
        {0: "an equal bid for {tile} takes the lead"},
    ),
    "score.max": Statement(
        "at the end, {tile} scores at most {amount}", POINT, {}, "{tile} can score any number of points"
    ),
    "upgrade.discount": Statement(
        "an upgrade is cheaper by {amount}", Noun.regular("resource"), {0: "an upgrade costs its full price"}
    ),
}

# How a rulebook states that such a rule is raised or lowered.
_SHIFTS = {
    "use.first_max": "in its first use of a season, {tile} takes {amount} {more}",
    "use.max": "over all its uses in a season, {tile} has room for {amount} {more}",
    "use.times": "in a season, {tile} can be used {amount} {more}",
    "bid.min": "the smallest bid for {tile} is {amount} {more}",
    "bid.extra": "a bid for {tile} counts as {amount} {more}",
    "bid.raise": "a bid for {tile} must beat the leading one by {amount} {more} than usual",
    "upgrade.discount": "an upgrade costs {amount} {less}",
}


def rule_statement(rule: Rule, value: Expression, tile: str = "a tile") -> str:
    """A clause that states a rule of a pack, or of a `tile`, as a rulebook would."""
    if isinstance(value, Conditional) and rule.id in RULES:
        then, otherwise = (
            rule_statement(rule, each, tile) for each in (value.then, value.otherwise or Number(0))
        )
        then = f"({then})" if isinstance(value.then, Conditional) else then
        return f"if {condition(value.condition)}, {then}; otherwise, {otherwise}"
    if rule.id not in RULES or rule.type is not RuleType.NUMBER:
        return rule_english(rule, value)
    if numbers := rule.factor_on or ADDED_TO.get(rule.index):
        change = RuleChange(rule, "*=" if rule.factor_on else "+=", value, here=False)
        return f"{numbers} is as printed" if value.constant == rule.default else change_english(change)
    general, unit, special, unlimited = _STATEMENTS[rule.id]
    if value.constant is not None:
        value = Number(max(0, value.constant))
        general = (
            unlimited if unlimited and value.number >= rule.default else special.get(value.number, general)
        )
    return general.format(tile=tile, amount=amount(value, unit).text)


def is_unlimited_by_default(rule: Rule) -> bool:
    return rule.id in _STATEMENTS and bool(_STATEMENTS[rule.id].unlimited)


def ability_english(change: RuleChange, own: str) -> str:
    """An ability that changes a rule, with where or for whom it holds. `own` names the tile that has it."""
    rule, value, tile = change.rule, change.value, own if change.here else "a tile"
    said = change_english(change)
    if rule.id in _STATEMENTS and value.constant is not None and value.constant >= 0:
        if change.sign == "=" and not (is_unlimited_by_default(rule) and value.constant >= rule.default):
            said = rule_statement(rule, value, tile)
        elif change.sign in ("+=", "-=") and rule.id in _SHIFTS:
            more, less = ("more", "less") if change.sign == "+=" else ("less", "more")
            by = amount(value, _STATEMENTS[rule.id].unit).text
            said = _SHIFTS[rule.id].format(tile=tile, amount=by, more=more, less=less)
        if change.here and own in said:
            return said
    return f"on {own}, {said}" if change.here else f"for you, {said.replace(' for a tile', '')}"


def rule_english(rule: Rule, value: Expression) -> str:
    """A clause that gives a rule or a named number this value, as an ability does."""
    if rule.sayings and value.constant is not None:
        return rule.sayings[value.constant]
    kinds = value.kinds if isinstance(value, RuleWord) else None
    if rule.index == BID_RECOLOUR and value.constant is not None:
        bids = f"a bid of {pieces_noun(kinds).many}" if kinds else "no bid"
        return f"{bids} may be outbid in another colour"
    if rule.index == USE_COLOUR and value.constant is not None:
        return f"a use takes only {pieces_noun(kinds).many}" if kinds else "a use may be in any colour"
    return f"{_subject(rule)} {number(value)}"


def change_english(change: RuleChange) -> str:
    rule = change.rule
    if change.sign == "=":
        return rule_english(rule, change.value)
    subject = _subject(rule)
    if change.sign == "*=" and rule.factor_on:
        subject = f"{'the fixed score' if rule.index == SCORE_FACTOR and change.here else rule.factor_on} is"
    elif change.sign != "*=" and rule.index in ADDED_TO:
        subject = f"{ADDED_TO[rule.index]} is"
    verb = {"+=": "raised", "-=": "lowered", "*=": "multiplied"}[change.sign]
    return f"{subject} {verb} by {number(change.value, within=Binding.SUM)}"


def _subject(rule: Rule) -> str:
    """A rule as the subject of a clause, with its "is" or "are"."""
    if rule.id in RULES:
        return f"{rule.meaning} {'are' if rule.type is RuleType.KINDS else 'is'}"
    is_plural = rule.id.endswith("s") and not rule.id.endswith(("ss", "us"))
    return f"the {spoken(rule.id)} {'are' if is_plural else 'is'}"
