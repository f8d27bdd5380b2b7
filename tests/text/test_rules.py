import pytest

from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.measures import Players
from kfdsl.model.named_rules import RULES, RuleType
from kfdsl.packs.load import load
from kfdsl.text.rules import rule_statement


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_every_rule_has_a_sentence_of_its_own_for_every_value(rule):
    if rule.type is RuleType.NUMBER:
        values = [Number(2), Number(3), Number(rule.default if rule.default > 3 else 4), Players()]
    else:
        values = [Number(value) for value in range(len(rule.words) or 1)]
    statements = {rule_statement(rule, value) for value in values}
    assert len(statements) == len(values)
    assert not [
        each for each in statements if each.startswith(rule.meaning) or "99" in each or "1000" in each
    ]


@pytest.mark.parametrize(
    ("id", "value", "says"),
    [
        ("use.times", 1, "a tile can be used only once a season"),
        ("use.times", 2, "in a season, a tile can be used at most 2 times"),
        ("use.times", 500, "a tile can be used any number of times a season"),
        (
            "use.max",
            "players + 2",
            "over all its uses in a season, a tile has room for 2 workers plus 1 worker for each player",
        ),
        (
            "use.times",
            "1 if season is winter else 99",
            "if it is winter, a tile can be used only once a season; "
            "otherwise, a tile can be used any number of times a season",
        ),
        (
            "transport.over",
            "any if season is summer else road",
            "if it is summer, transport crosses any edge; otherwise, transport follows roads",
        ),
        ("upgrade.discount", 1, "an upgrade is cheaper by 1 resource"),
        ("use.colour", "red", "a use takes only red workers"),
    ],
)
def test_a_rule_is_stated_as_a_rulebook_would(id, value, says):
    rules = load({"extends": "base", "rules": {id: value}})
    assert rule_statement(RULES[id], rules.rules[RULES[id].index]) == says
