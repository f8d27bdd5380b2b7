"""Short tests from recordings."""

import pytest

from kfdsl.packs.load import load
from kfdsl.records.name_lookup import outcome_name
from kfdsl.scenarios.recording import Recording, checks_for, outcome_of
from kfdsl.scenarios.shortening import CannotRecord, scenario_of

HOME = {"tile": "home_1", "holds": "1 wood and 2 gold"}
PLAYERS = [
    {"name": "Ann", "screen": "3 red and 2 blue and 1 saw", "village": [HOME]},
    {"name": "Bob", "screen": "4 red and 1 yellow", "hand": ["keythedral"]},
    {"name": "Cleo", "screen": "2 blue"},
]
GIVEN = {"offer": ["inn", "keywood", "miner"], "players": PLAYERS}


@pytest.fixture(scope="module")
def rules():
    return load("base")


def test_every_check_on_offer_holds_and_the_new_ones_are_marked(rules):
    recording = Recording(rules, GIVEN, None, ["Ann use keywood 1 red"])
    checks = checks_for(recording)
    assert {text for text, is_new in checks if is_new} == {
        "Ann has 2 red",
        "home_1 holds 2 wood",
        "Bob is next",
    }
    assert outcome_of(rules, GIVEN, [*recording.moves, *(check.text for check in checks)])


def test_a_table_laid_out_by_hand_stays_and_gains_only_the_luck_that_a_check_needs(rules):
    given = {"offer": ["alehouse", "miner"], "players": PLAYERS}
    recording = Recording(rules, given, None, ["Ann use alehouse 1 red"])
    colour = outcome_name(rules, recording.game_after(1).table.chance.outcomes[-1])
    [lucky] = [text for text, _ in checks_for(recording) if text.startswith("Ann has") and colour in text]
    assert scenario_of(recording, ["Bob is next"])["given"] == given
    assert scenario_of(recording, [lucky])["given"] == given | {"draws": [colour]}


def test_a_moment_of_a_game_keeps_only_what_the_checks_need(rules):
    lead_in = ["Ann bid inn 1 blue", "Bob use miner 1 red", "Cleo pass"]
    recording = Recording(rules, GIVEN, lead_in, ["Ann use keywood 1 red"])
    players = [
        {"name": "Ann", "screen": "3 red", "village": [{"tile": "home_1", "at": [0, 0], "holds": "1 wood"}]}
    ]
    assert scenario_of(recording, ["home_1 holds 2 wood"]) == {
        "given": {"offer": ["keywood"], "players": [*players, {"name": "Bob"}]},
        "steps": ["Ann use keywood 1 red", "home_1 holds 2 wood"],
    }
    whole = scenario_of(recording, ["home_1 holds 2 wood"], shorten=False)
    assert (whole["given"]["players"], whole["steps"][:3]) == (PLAYERS, lead_in)


def test_a_check_that_something_does_not_happen_keeps_its_cause():
    toll = {"deck": "spring", "use": "produce 1 iron", "ability": "on rival use of a tile do gain 1 point"}
    rules = load({"extends": "base", "tiles": {"toll": toll}})
    ann = PLAYERS[0] | {"village": [HOME, {"tile": "toll", "at": [0, 1]}]}
    recording = Recording(rules, {"players": [ann, PLAYERS[1]]}, [], ["Ann use home_1 1 red", "Ann done"])
    [same] = [text for text, is_new in checks_for(recording) if text.startswith("Ann scores") and not is_new]
    assert "toll" in str(scenario_of(recording, [same])["given"])


def test_an_earlier_move_stays_if_a_check_depends_on_it(rules):
    lead_in = ["Ann bid inn 1 blue", "Bob use miner 1 red", "Cleo pass"]
    lead_in += ["Ann bid keywood 1 red", "Bob pass", "Cleo pass"]
    steps = scenario_of(Recording(rules, GIVEN, lead_in, ["Ann pass"]), ["Ann owns inn"])["steps"]
    assert steps == ["Ann bid inn 1 blue", "Bob pass", "Cleo pass", "Ann pass", "Ann owns inn"]


@pytest.mark.parametrize(("ticked", "reason"), [([], "at least one"), (["Ann has 9 red"], "is not true")])
def test_checks_that_are_missing_or_untrue_are_refused(rules, ticked, reason):
    with pytest.raises(CannotRecord, match=reason):
        scenario_of(Recording(rules, GIVEN, None, []), ticked)
