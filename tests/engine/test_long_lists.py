"""Lists of moves that could grow without bound are cut short, or asked step by step."""

import pytest

import kfdsl
from kfdsl.engine.effects.upgrade_costs import MOST_WAYS
from kfdsl.engine.phases.building import lay
from kfdsl.records.positions import read_position
from tests.folders import CASES
from tests.games import rules_of
from tests.invariants import check_pieces, play_checked


def game_at(rules, *players, **position):
    return kfdsl.Game.at(read_position({"players": list(players), **position}, rules, True))


@pytest.fixture
def upgrading():
    rules = kfdsl.load(CASES / "upgrade_ways.yaml")
    holds = " and ".join(f"3 {kind.id}" for kind in rules.pieces.kinds if kind.on_tiles)
    game = game_at(rules, {"screen": "1 red", "village": [{"tile": "home_1", "holds": holds}]}, {})
    game.play("use home_1 1 red")
    return game


def test_an_upgrade_with_very_many_ways_is_paid_piece_by_piece(upgrading):
    assert list(map(str, upgrading.legal_moves())) == ["upgrade home_1", "done"]
    upgrading.play("upgrade home_1")
    for _ in range(10):  # twelve, less the discount
        assert 9 <= len(upgrading.legal_moves()) <= 12 < MOST_WAYS
        upgrading.play(upgrading.legal_moves()[0])
    home = upgrading.rules.tile_ids["home_1"]
    assert upgrading.table.is_upgraded(home) and sum(upgrading.table.holds[home]) == 26
    check_pieces(upgrading.table)


def test_a_whole_payment_is_still_taken_as_older_saves_have_it(upgrading):
    for wrong in ("3 silk and 3 coal and 3 salt", "4 silk and 3 coal and 3 salt"):
        with pytest.raises(kfdsl.IllegalMove, match="does not pay"):
            upgrading.play(f"upgrade home_1 paying {wrong}")
    upgrading.play("upgrade home_1 paying 3 silk and 3 coal and 3 salt and 1 wool")
    assert upgrading.table.is_upgraded(upgrading.rules.tile_ids["home_1"])


def test_a_game_with_such_upgrades_holds_the_invariants():
    assert play_checked(kfdsl.load(CASES / "upgrade_ways.yaml"), 2, seed=1).is_over


def test_many_outbid_groups_are_listed_alone_and_by_size_and_can_still_be_combined_freely():
    huts = ["hut", *(f"hut_{number}" for number in range(2, 17))]
    game = game_at(kfdsl.load(CASES / "outbid_groups.yaml"), *[{"screen": "40 red"}] * 2, offer=huts)
    for hut in huts[:15]:
        game.play(f"bid {hut} 1 red")
        game.play(f"bid {hut} 2 red")
    moves = game.legal_moves()
    assert len(moves) < 20_000
    groups = {move.groups for move in moves if str(move).startswith("bid hut_16 ")}
    assert {len(team) for team in groups} == set(range(16))
    assert sum(len(team) == 1 for team in groups) == 15
    game.play("bid hut_16 3 red from hut_3 and hut_9 and hut_14")


def test_mixed_uses_are_bounded_however_many_colours_there_are():
    colours = {f"colour_{letter}": {"family": "worker", "count": 20} for letter in "abcdefghij"}
    rules = kfdsl.load({"extends": "base", "pieces": colours, "rules": {"use.mixed": True, "use.max": 30}})
    game = game_at(rules, {"screen": "1 red"}, {"screen": " and ".join(f"9 {id}" for id in colours)})
    game.play("use home_1 1 red")
    assert len(game.legal_moves()) < 5000
    game.play("use home_1 3 colour_b and 4 colour_e and 5 colour_j")


def test_an_outbid_group_of_another_colour_is_refused_for_its_colour():
    game = game_at(rules_of("base"), *[{"screen": "3 red and 3 blue"}] * 2, offer=["inn", "miner"])
    for move in ("bid inn 1 red", "bid inn 2 red", "pass", "bid miner 1 blue"):
        game.play(move)
    with pytest.raises(kfdsl.IllegalMove, match="is 1 red worker, and this move is in blue"):
        game.play("bid miner 2 blue from inn")


def test_a_tile_that_is_laid_during_the_turns_is_listed():
    game = game_at(rules_of("base"), *[{"screen": "3 red"}] * 2)
    miner = game.rules.tile_ids["miner"]
    game.table.acquire(0, miner)
    lay(game.table, 0, miner, (0, -1), 0)
    game.play("pass")
    assert "use miner 1 red" in map(str, game.legal_moves())
