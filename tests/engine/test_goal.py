import pytest

from kfdsl import load
from kfdsl.packs.tools.diff import differences
from kfdsl.packs.tools.export import resolved
from kfdsl.packs.tools.rules_sheet import rules_sheet
from tests.scenario_cases import play

ANN, BOB = {"points": 20, "screen": "1 saw"}, {"points": 10, "screen": "3 saw"}


@pytest.mark.parametrize(
    ("goal", "winners"),
    [
        ([], [0]),
        (21, [0]),  # the marker is worth 1
        (22, []),
        ("count(saw) >= 2", [1]),
        ("count(saw) >= 2 or seat = 1", [0]),
        (["count(saw) >= 2", 10], [1]),
        (["count(saw) >= 2", 11], []),
        ("30 - 7 * count(saw)", [1]),
    ],
    ids=str,
)
def test_the_winner_is_the_best_of_those_who_meet_the_goal(goal, winners):
    game = play(load({"extends": "base", "goal": goal}), {"players": [ANN, BOB]}, "P1 is next")
    assert game.winners() == winners


def test_a_goal_is_exported_compared_and_told():
    base, rules = load("base"), load({"extends": "base", "goal": [40, "count(gold) >= 3"]})
    assert load(resolved(rules)).goals == rules.goals
    assert "goal" not in resolved(base)
    assert [field.name for each in differences(base, rules) for field in each.fields] == ["goal"]
    told = [passage.text for section in rules_sheet(base, rules) for passage in section.passages]
    assert any(text.startswith("You can win only if your final score is at least 40, and") for text in told)


def test_a_pack_adds_to_the_goal_of_its_parent():
    assert len(load({"extends": "solo", "goal": {"add": "count(gold) >= 3"}}).goals) == 2
