import pytest

import kfdsl
from kfdsl import load
from kfdsl.engine.moves.notation import read_move
from kfdsl.support.diagnostics import MalformedMove

TILES = {"lime_kiln": {"deck": "spring", "copies": 3}, "lime": {"deck": "spring"}, "kiln": {"deck": "spring"}}
TILES |= {id: {"deck": "spring"} for id in ("2nd_sea-wall", "007")}
RULES = load({"extends": "base", "tiles": TILES})


def read(text):
    return read_move(text, RULES, ["Ann", "Bob Jr"])


@pytest.mark.parametrize(
    "text",
    [
        "bid alehouse 3 yellow",
        "bid stable 3 yellow from alehouse",
        "use key_mine 2 red from inn and well",
        "use key_mine 1 blue and 1 red",
        "pass",
        "choose 1 saw",
        "choose option 2",
        "choose 1 wood from keywood",
        "choose 1 wood from keywood and 1 iron and 1 wood from inn",
        "bid inn 1 red and 1 blue",
        "bid 2nd_sea-wall 2 red from 007",
        "choose Bob Jr",
        "again",
        "move iron key_mine home_3",
        "upgrade well paying 2 gold and 1 iron",
        "done",
        "take keyflower",
        "place stable 1,0 turn 2",
        "offer jeweller and keythedral",
        "assign iron from barn to windmill",
        "bid lime_kiln 2 red",
        "bid lime_kiln_2 2 red",
        "use lime_kiln 3 red from lime_kiln_2",
        "place lime_kiln 2,-1",
        "place lime_kiln_3 2,-1",
        "move iron lime kiln",
    ],
)
def test_a_move_reads_back_as_it_is_written(text):
    assert str(read(text)) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  BID Key mine  2 Red workers", "bid key_mine 2 red"),
        ("bid lime kiln 2 red", "bid lime_kiln 2 red"),
        ("bid lime kiln 2 3 red", "bid lime_kiln_2 3 red"),
        ("use home 1 with 2 red", "use home_1 2 red"),
        ("bid inn with 2 red", "bid inn 2 red"),
        ("use home 1 red", "use home_1 1 red"),
        ("use home 1 2 red", "use home_1 2 red"),
        ("place lime kiln 2 (2, -1) turn 0", "place lime_kiln_2 2,-1"),
        ("move iron from lime kiln to home 3", "move iron lime_kiln home_3"),
        ("choose saw and 2 anvils and saw", "choose 2 anvil and 2 saw"),
        ("choose bob jr", "choose Bob Jr"),
    ],
)
def test_a_move_may_be_typed_loosely(typed, meant):
    assert str(read(typed)) == meant


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "a move starts with"),
        ("bif inn 1 red", 'did you mean "bid"'),
        ("bid alehose 1 red", 'did you mean "alehouse"'),
        ("bid inn 1", "a kind of piece is missing"),
        ("bid inn -1 red", "not a number of pieces"),
        ("place inn 1", "a number is missing"),
        ("pass now", '"now" stands where the end belongs'),
        ("pass " * 500, "at most"),
    ],
)
def test_a_malformed_move_says_what_is_wrong(text, says):
    with pytest.raises(MalformedMove, match=says):
        read(text)


def test_a_printed_name_will_do_for_an_id_but_never_hides_one():
    names = {"well": {"name": "Pasieka Żółta"}, "inn": {"name": "Barn"}}
    game = kfdsl.Game(kfdsl.load({"extends": "base", "change": names}), 2, 1, offer=["pasieka żółta", "Barn"])
    assert game.view(0).offer[:2] == ["well", "barn"]
    game.play(f"bid Pasieka Żółta 1 {next(iter(game.view(game.seat).screen))}")
    assert str(game.history[0][1]).startswith("bid well 1 ")
