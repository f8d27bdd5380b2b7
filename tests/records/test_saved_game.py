import json
import random
from dataclasses import replace

import pytest

import kfdsl
from kfdsl.records.position_writing import position_of
from kfdsl.records.record import Record
from kfdsl.records.save_file import SaveFile, load_record
from kfdsl.records.saved_game import read_record
from tests.games import PACKS, recorded, rules_of


def saved(**changes):
    return json.dumps(recorded()[1].as_json() | changes, indent=1)


def refusal(text):
    with pytest.raises(kfdsl.PackError) as raised:
        read_record(text, "g.json")
    return raised.value.diagnostics[0]


@pytest.mark.parametrize("pack", PACKS)
def test_a_save_replays_to_the_same_table(pack, tmp_path):
    game, record = recorded(pack)
    SaveFile(tmp_path / "g.json").write(record)
    again = load_record(tmp_path / "g.json")
    assert again.as_json() == record.as_json()
    assert position_of(again.game().table) == position_of(game.table)


def test_a_save_does_not_depend_on_the_random_generator():
    assert read_record(saved(seed=999), "g.json").game().scores() == recorded()[0].scores()


@pytest.mark.parametrize("names", [("Żaneta \U0001f3b2", "null"), ("Ann", "Ann pass"), ("7", 'a: "b" #c')])
def test_any_name_is_saved(names):
    _, record = recorded("base", names)
    assert read_record(json.dumps(record.as_json(), ensure_ascii=False), "g.json").names == names


def test_featured_tiles_are_saved():
    game = kfdsl.Game(rules_of("base"), 2, 1, offer=["scholar"])
    text = json.dumps(Record.of(game, ["human"] * 2, ["scholar"]).as_json())
    assert "scholar" in read_record(text, "g.json").game().view(0).offer


def test_a_game_goes_on_in_another_way_from_any_move_and_is_saved_again():
    record = replace(recorded()[1], seed=5)
    game, dice = record.game(40), random.Random(2)
    while not game.is_over:
        game.play(dice.choice(game.legal_moves()))
    again = read_record(json.dumps(Record.of(game, record.seats).as_json()), "g.json")
    assert again.moves[:40] == record.moves[:40] and again.moves != record.moves
    assert again.game().scores() == game.scores()


def test_a_save_whose_keys_were_sorted_says_so():
    assert "keys were sorted" in refusal(json.dumps(json.loads(saved()), sort_keys=True)).message


def test_a_save_whose_keys_were_reordered_says_so():
    backwards = json.loads(saved(), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    assert "another order" in refusal(json.dumps(backwards)).message


def test_an_illegal_move_is_told_at_its_line():
    moves = recorded()[1].notation
    moves[7] = moves[7][:3] + "take keythedral"
    text = saved(moves=moves)
    assert "take keythedral" in text.splitlines()[refusal(text).span.line - 1]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"format": 2}, "saved in format 2"),
        ({"format": "one"}, "is not a whole number"),
        ({"kfdsl": None}, "not a saved game"),
        ({"pack": {"extends": "base"}}, "whole pack"),
        ({"pack": {"tiles": {}}}, "damaged"),
        ({"moves": []}, "its moves take"),
        ({"moves": ["Nobody pass"]}, "decision"),
        ({"draws": ["gold"]}, "could not have been drawn"),
        ({"draws": ["lead"]}, '"lead"'),
        ({"players": []}, "not 0"),
        ({"seed": "x"}, "whole number"),
    ],
)
def test_a_damaged_save_is_refused(changes, says):
    assert says in refusal(saved(**changes)).message


@pytest.mark.parametrize("length", [0, 1, 30, 500, 5000, -3])
def test_a_save_that_is_cut_short_says_so(length):
    assert "stops too soon" in refusal(saved()[:length]).message


@pytest.mark.parametrize("text", ["[" * 100_000, "9" * 10_000, "extends: base", "[]"], ids=range(4))
def test_other_files_are_no_saves(text):
    assert refusal(text).code == "damaged-save"
