"""A refusal names tiles as they are printed."""

import random
import re

import pytest

import kfdsl
from kfdsl.records.positions import read_position
from kfdsl.table.reasons import reason_against
from tests.games import combined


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
    assert reason_against(game, "choose inn/2").startswith("a field of Inn cannot be chosen: choose the ")


def test_help_with_a_typed_move_keeps_the_ids_to_type(rules):
    assert '"key_mine"' in reason_against(kfdsl.Game(rules, 2, 1), "bid key_min 1 red")


def clicks(game, dice):
    """Moves that a click could stand for, whatever is being decided."""
    table, village = game.table, game.table.players[game.seat].village
    own = [table.rules.tiles[tile].id for tile in village.spots]
    anywhere = [*own, *(table.rules.tiles[tile].id for tile in (*table.offer, *table.boats))]
    one, other = dice.choice(own), dice.choice(anywhere)
    yield from (f"{verb} {tile}" for verb in ("take", "upgrade", "choose") for tile in (one, other))
    yield from (f"{verb} {other} {dice.randint(1, 4)} red" for verb in ("bid", "use"))
    yield from (
        f"choose {one}/3",
        f"move sheep {own[0]}/1 {one}/4",
        f"move pig {own[0]}/1 {one}",
        f"move gold {one} {other}",
    )
    for tile in table.players[game.seat].unplaced:
        yield "place {} {},{}".format(table.rules.tiles[tile].id, *dice.choice(list(village.gaps)))


def test_no_refusal_of_a_click_speaks_notation():
    game, dice, reasons = (
        kfdsl.Game(combined("farmers", "merchants", "promos"), 3, 2),
        random.Random(2),
        set(),
    )
    while not game.is_over:
        lit = {" ".join(move.text.split()[:2]) for move in game.legal_moves()}  # these open a dialog
        reasons |= {reason_against(game, move) for move in clicks(game, dice) if move not in lit} - {None}
        game.play(dice.choice(game.legal_moves()))
    assert len(reasons) > 100
    assert [reason for reason in reasons if re.search(r'["_/]|\d,-?\d', reason)] == []


def test_a_tile_that_takes_no_free_attachment_says_so():
    rules = kfdsl.load("merchants", ["inn.use=produce 1 extension"])
    village = [{"tile": "home_1", "at": [0, 0], "upgraded": True}, {"tile": "miner", "at": [0, 1]}]
    given = {"offer": ["inn"], "players": [{"screen": "1 red", "village": village}, {}]}
    game = kfdsl.Game.at(read_position(given, rules, for_play=True))
    game.play("use inn 1 red")
    assert reason_against(game, "upgrade miner") == "no extension can go on Miner now"
