import pytest

import kfdsl
from kfdsl.scenarios.runner import read_scenario
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_text

RULES = kfdsl.load(
    {
        "extends": "base",
        "tiles": {"alms": {"deck": "spring", "use": "each player (may (gain 1 point))"}},
        "change": {"stable": {"upgraded": {"cost": "1 wood"}}},
    }
)
GIVEN = """\
given:
  offer: [alms, workshop]
  players:
    - name: Ann
      screen: 3 red
      village: [{tile: home_1, at: [0, 0]}, {tile: stable, at: [0, -1], holds: 1 wood and 1 gold}]
    - {name: Ann Lee, screen: 2 blue}
steps:
"""


def faults(steps):
    text = GIVEN + "".join(f"  - {step}\n" for step in steps.split("; "))
    try:
        read_scenario(read_text(text, "t.yaml", Mistakes()), RULES).play()
    except kfdsl.PackError as error:
        return [(each, text.splitlines()[each.span.line - 1]) for each in error.diagnostics]
    return []


@pytest.mark.parametrize(
    "steps",
    [
        "Ann use alms 1 red; Ann Lee pass; Ann scores 2; Ann Lee scores 0",
        "Ann use alms 1 red; Ann Lee again; Ann scores 2; Ann Lee scores 1",
        "Ann use alms 1 red; Ann Lee done; Ann Lee is next",
        "Ann use alms 1 red; Ann Lee cannot use alms 1 blue; Ann again; Ann scores 3 points",
        "Ann use stable 1 red; Ann has 2 red; stable is not upgraded; Ann move wood stable home_1",
        "Ann use stable 1 red; Ann done; Ann upgrade stable paying 1 gold; stable holds 1 wood and 0 gold",
        "ANN  USE Workshop 1 Red; ann choose 1 iron; Home 1 holds 1 Iron; The season is Spring",
        "Ann owns home_1 and stable; home_2 holds nothing; Ann wins",
    ],
)
def test_these_steps_hold(steps):
    assert faults(steps) == []


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        ("Ann has 2 red", "Ann has 3 red"),
        ("Ann has nothing", "Ann has 4 pieces"),
        ("Ann has 1 wood", '"TILE holds"'),
        ("Ann has 1 gold", "stable holds 1 gold"),
        ("stable holds 1 resource", "stable holds 2 resources"),
        ("stable is upgraded", "stable is not upgraded"),
        ("Ann owns alms", "still on offer"),
        ("Ann owns home_2", "Ann Lee owns it"),
        ("Ann scores 5", "Spare gold"),
        ("Ann Lee wins", "Ann 2, Ann Lee 0"),
        ("Ann Lee is next", "Ann must bid"),
        ("season is winter", "season is spring"),
        ("game is over", "Ann must bid"),
        ("Ann bid alms 4 red", "Ann has 3"),
        ("Ann Lee pass", "Ann must bid"),
        ("Ann done", "made at once"),
        ("Ann use workshop 1 red; Ann Lee pass", "Ann must choose"),
        ("Ann use stable 1 red; Ann move iron stable home_1", "no iron on stable"),
        ("Ann use stable 1 red; Ann upgrade stable", "say how to pay"),
        ("Ann cannot pass", "it is legal"),
        ("Ann Lee cannot bid alms 9 blue", "not Ann Lee's decision"),
        ("Ann use alms 1 red; Ann Lee cannot again", "it is legal"),
        ("Ann use alms 1 red; Ann Lee cannot pass", "it is legal"),
        ("Ann use stable 1 red; Ann cannot upgrade stable", "more than one way"),
        ("Ann use alms 1 red; Ann Lee is next; Ann again", "Ann Lee must bid"),
    ],
)
def test_a_failure_gives_the_step_and_what_was_there(steps, found):
    ((failure, line),) = faults(steps)
    assert (failure.code, line) == ("test-failed", f"  - {steps.split('; ')[-1]}")
    expected, *rest = failure.help.splitlines()
    assert expected.startswith("expected: ") and found in "\n".join(rest)


@pytest.mark.parametrize(
    ("step", "code", "at"),
    [
        ("Anne pass", "unknown-player", "Anne"),
        ("Ann bids alms 1 red", "bad-step", "bids"),
        ("Ann cannot bid alsm 1 red", "bad-move", "alsm"),
        ("Ann bid alms 1 rde", "bad-move", "rde"),
        ("Ann has 2 red and 1 wokrer", "unknown-piece", "wokrer"),
        ("Ann has", "bad-goods", ""),
        ("Ann scores many", "bad-step", "many"),
        ("Ann is first", "bad-step", "first"),
        ("stabel holds 1 wood", "unknown-tile", "stabel"),
        ("season is fall", "unknown-season", "fall"),
        ("stable is big", "bad-step", "stable is big"),
    ],
)
def test_a_malformed_step_is_told_at_its_word_before_anything_runs(step, code, at):
    ((mistake, line),) = faults(f"Ann has 9 red; {step}")
    assert (mistake.code, line[mistake.span.column - 1 : mistake.span.end_column - 1]) == (code, at)


@pytest.mark.parametrize(
    ("step", "more"),
    [
        ("stable holds 2 wood and 1 gold and 1 iron", []),
        ("home_1 holds 1 wood", []),
        ("stable holds 2 wood", ["in all, stable holds 1 gold and 1 wood"]),
        ("stable holds 3 resources", ["in all, stable holds 1 gold and 1 wood"]),
    ],
)
def test_a_wrong_count_lists_all_the_pieces_only_if_that_says_more(step, more):
    ((failure, _),) = faults(step)
    assert failure.help.splitlines()[2:] == more


def test_all_the_mistakes_of_a_test_come_in_one_run():
    assert [each.code for each, _ in faults("Bob pass; Ann has 1 rde")] == ["unknown-player", "unknown-piece"]


def test_a_test_without_steps_is_refused():
    with pytest.raises(kfdsl.PackError, match="no steps"):
        read_scenario(read_text(GIVEN.strip() + " []", "t.yaml", Mistakes()), RULES)
