"""A game of an earlier release opens as it was played, also where a sentence now plays otherwise."""

import json
from dataclasses import replace

import pytest

import kfdsl
from kfdsl.engine.state.chance import ImpossibleDraw
from kfdsl.records.save_file import load_record
from kfdsl.records.saved_game import read_record, record_text
from tests.folders import ROOT
from tests.games import recorded

RELEASED = ROOT / "tests" / "released"


def test_a_game_that_needs_the_first_rulings_keeps_them_when_it_is_saved_again():
    record = load_record(RELEASED / "second" / "first_rulings.json")
    again = read_record(record_text(record, "again.json"), "again.json")
    for opened in (record, again):
        assert (len(opened.moves), opened.game().scores()) == (156, [182, 46])


def test_that_game_could_not_be_played_today():
    record = load_record(RELEASED / "second" / "first_rulings.json")
    with pytest.raises((kfdsl.IllegalMove, ImpossibleDraw)):
        replace(record, rules=replace(record.rules, has_first_rulings=False)).game()


@pytest.mark.parametrize("file", ["game.json", "second/hosted/game-1.json"])
def test_any_other_game_goes_on_under_the_rulings_of_today(file):
    assert load_record(RELEASED / file).as_json()["rulings"] == 2


def test_newer_rulings_are_refused_as_such():
    with pytest.raises(kfdsl.PackError) as refusal:
        read_record(json.dumps(recorded()[1].as_json() | {"rulings": 3}), "game.json")
    assert [mistake.code for mistake in refusal.value.diagnostics] == ["newer-format"]
