import pytest

import kfdsl
from kfdsl.records.positions import read_position


@pytest.mark.parametrize(
    ("use", "choices", "ending"),
    [
        ("produce 1 any skill", [], "of your choice."),
        ("produce 3 any skills", [], ": 3 left to choose."),
        ("produce 3 any skills", ["choose 1 saw", "choose 1 pick"], ": 1 left to choose."),
        ("produce 1 any skill and 2 any resources", ["choose 1 wood"], ": 2 left to choose."),
    ],
)
def test_a_pick_of_several_pieces_says_how_many_are_left(use, choices, ending):
    rules = kfdsl.load("base", [f"inn.use={use}"])
    given = {"players": [{"name": "Ann", "screen": "1 red"}, {"name": "Bob"}], "offer": ["inn"]}
    game = kfdsl.Game.at(read_position(given, rules, for_play=True))
    for move in ["use inn 1 red", *choices]:
        game.play(move)
    assert game.decision.present(game.table).hint.endswith(ending)
    assert f"{game.decision.prompt(game.table)}.".endswith(ending)
