"""A refusal names tiles as they are printed."""

import pytest

import kfdsl
from kfdsl.table.reasons import reason_against


@pytest.fixture(scope="module")
def rules():
    return kfdsl.load("farmers")


def test_a_tile_has_its_printed_name_and_a_player_keeps_theirs(rules):
    game = kfdsl.Game(rules, ["inn keeper", "key_mine"], 1, offer=["key_mine", "inn"])
    leader = game.names[game.seat]
    game.play(next(move for move in game.legal_moves() if move.text.startswith("bid inn 1")))
    colour = game.last_move[1].text.split()[-1]
    assert reason_against(game, f"bid inn 1 {colour}") == f"{leader} leads at Inn with 1: bid at least 2"
    assert reason_against(game, "pass") is None


def test_a_field_is_named_after_its_tile(rules):
    game = kfdsl.Game(rules, 2, 1, offer=["sheep_fold"])
    game.play(next(move for move in game.legal_moves() if move.text.startswith("use sheep_fold")))
    assert reason_against(game, "choose inn/2").startswith("field 2 of Inn cannot be chosen: choose field ")


def test_help_with_a_typed_move_keeps_the_ids_to_type(rules):
    assert '"key_mine"' in reason_against(kfdsl.Game(rules, 2, 1), "bid key_min 1 red")
