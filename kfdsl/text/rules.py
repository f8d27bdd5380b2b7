"""Rules and named numbers in English: their values, and changes to them."""

from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ast.base import Binding
from kfdsl.language.ast.expressions import RuleWord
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
from kfdsl.text.numbers import number
from kfdsl.text.phrases import pieces_noun

_ADDED_TO = {
    TRANSPORT_EXTRA: "every transport number",
    UPGRADE_EXTRA: "every upgrade number that is not free",
}


def rule_english(rule: Rule, value: Expression) -> str:
    """A clause that states the rule with this value."""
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
    elif change.sign != "*=" and rule.index in _ADDED_TO:
        subject = f"{_ADDED_TO[rule.index]} is"
    verb = {"+=": "raised", "-=": "lowered", "*=": "multiplied"}[change.sign]
    return f"{subject} {verb} by {number(change.value, within=Binding.SUM)}"


def _subject(rule: Rule) -> str:
    """With its "is" or "are"."""
    if rule.id in RULES:
        return f"{rule.meaning} {'are' if rule.type is RuleType.KINDS else 'is'}"
    is_plural = rule.id.endswith("s") and not rule.id.endswith(("ss", "us"))
    return f"the {spoken(rule.id)} {'are' if is_plural else 'is'}"
