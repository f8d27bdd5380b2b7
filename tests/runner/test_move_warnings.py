import pytest

import kfdsl
from kfdsl.runner.move_warnings import warning_for
from kfdsl.scenarios.runner import read_scenario
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_value

USES = {
    "transport 2": True,
    "upgrade 1": True,
    "produce (count(tiles where winter)) wood": True,
    "gain (count(tiles where winter)) points": True,
    "may (transport 1)": True,
    "pay 1 saw then transport 1": True,
    "produce 1 wood": False,
    "gain 1 point": False,
    "transport 1 or gain 1 point": False,
    "may (produce 1 any resource)": False,
    "take 1 random worker from a rival": False,
}


@pytest.fixture(scope="module")
def rules():
    tiles = {f"hut_{number}": {"deck": "spring", "use": use} for number, use in enumerate(USES)}
    tiles["spy"] = {"deck": "spring", "use": "gain (best_rival(count(blue))) points"}
    return kfdsl.load({"extends": "base", "tiles": tiles, "rules": {"transport.over": "any"}})


def game_at(rules, given, *steps):
    test = {"given": given, "steps": steps or ["Ann is next"]}
    return read_scenario(read_value(test, "<test>", Mistakes()), rules).play()


def offering(tile, rival="2 yellow", **ann):
    return {
        "offer": [tile],
        "players": [{"name": "Ann", "screen": "2 red and 1 saw", **ann}, {"screen": rival}],
    }


@pytest.mark.parametrize(("number", "use"), list(enumerate(USES)))
def test_a_use_is_judged_by_what_comes_of_it(rules, number, use):
    game = game_at(rules, offering(f"hut_{number}"))
    assert bool(warning_for(game, f"use hut_{number} 1 red")) == USES[use]
    assert game.history == [] and game.view(0).screen["red"] == 2


def test_a_transport_that_can_move_something_is_not_questioned(rules):
    village = [
        {"tile": "home_3", "at": [0, 0], "holds": "1 gold"},
        {"tile": "scribes", "at": [1, -1], "turn": 3},
    ]
    assert warning_for(game_at(rules, offering("hut_0", village=village)), "use hut_0 1 red") is None


def test_a_warning_does_not_depend_on_a_rivals_screen(rules):
    games = [game_at(rules, offering("spy", rival)) for rival in ("2 blue", "2 yellow")]
    assert [warning_for(game, "use spy 1 red") for game in games] == [None, None]


@pytest.mark.parametrize("move", ["pass", "use nowhere 1 red", "use hut_0 3 red"])
def test_other_moves_are_left_to_the_game(rules, move):
    assert warning_for(game_at(rules, offering("hut_0")), move) is None


@pytest.mark.parametrize(("screen", "warns"), [("1 anvil and 1 pick and 1 saw", True), ("2 anvil", False)])
def test_done_is_questioned_while_pieces_could_score_more(screen, warns):
    rules = kfdsl.load("base", ["score.allocation=by_hand"])
    village = [{"tile": "home_3", "at": [0, 0]}, {"tile": "scribes", "at": [1, -1]}]
    players = [{"name": "Bob"}, {"name": "Ann", "screen": screen, "village": village}]
    game = game_at(rules, {"season": "winter", "players": players}, "Bob is next")
    while not any(move.text.startswith("assign") for move in game.legal_moves()):
        game.play(game.legal_moves()[-1])
    assert bool(warning_for(game, "done")) == warns
