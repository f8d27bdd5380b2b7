"""A new thing with the name of a parent's gets one error, in the designer's own file."""

import json

import pytest

from kfdsl import Game
from kfdsl.language.canonical import canonical
from kfdsl.packs.load import load, open_pack

TAKEN = [
    "mason",
    "home",
    "keyflower",
    "boat_1a",
    "contract",
    "contract_1",
    "cabin",
    "wood",
    "workers",
    "summer",
]
NEW = {
    "tile": lambda id: {"tiles": {id: {"deck": "summer", "water": [1, 2, 3, 4, 5, 6], "score": 1}}},
    "card": lambda id: {"tiles": {id: {"deck": "contract", "score": 1}}},
    "copies": lambda id: {"tiles": {id: {"deck": "summer", "copies": 3, "score": 1}}},
    "piece": lambda id: {"pieces": {id: {"count": 3}}},
    "family": lambda id: {"families": {id: {"kept": "tiles"}}},
    "param": lambda id: {"params": {id: 2}},
    "deck": lambda id: {"decks": {id: {"holds": "attachments"}}},
}


def mistakes_in(write, pack):
    return open_pack(write(json.dumps({"extends": ["farmers", "merchants"]} | pack), "mine.yaml")).diagnostics


@pytest.mark.slow
@pytest.mark.parametrize("sort", NEW)
def test_no_clash_gets_several_errors_or_one_in_a_parent(write, sort):
    found = {id: [each.span.file for each in mistakes_in(write, NEW[sort](id))] for id in TAKEN}
    assert {tuple(files) for files in found.values()} == {(), ("mine.yaml",)}, found


def test_a_card_with_the_id_of_a_tile_is_a_duplicate_and_its_names_cause_no_more(write):
    tiles = {
        "mason": {"deck": "contract", "tags": "guild"},
        "hall": {"deck": "winter", "score": "count(tiles where guild)"},
    }
    assert [each.code for each in mistakes_in(write, {"tiles": tiles})] == ["duplicate-tile"]


def test_moving_a_parents_tile_among_the_cards_is_blamed_on_the_move(write):
    (error,) = mistakes_in(write, {"change": {"mason": {"deck": "contract"}}})
    assert (error.code, error.span.file) == ("wrong-sort", "mine.yaml")


def test_a_plural_that_takes_over_the_parents_sentences_is_told_but_still_opens():
    pack = open_pack({"extends": "base", "pieces": {"resources": {"count": 9, "family": "resource"}}})
    assert [(each.code, each.severity) for each in pack.diagnostics] == [("name-clash", "warning")]
    assert pack.ruleset


@pytest.mark.parametrize(
    ("name", "id"), [("3 Bridges", "3_bridges"), ("2nd mill", "2nd_mill"), ("7up", "7up")]
)
def test_a_tile_that_starts_with_a_digit_can_be_named_and_played(name, id):
    tile = {"deck": "spring", "use": "produce 2wood", "score": f"count(tiles where {id})"}
    rules = load({"extends": "base", "tiles": {name: tile}})
    side = rules.tiles[-1].front
    assert (canonical(side.use), canonical(side.score[0])) == ("produce 2 wood", tile["score"])
    game = Game(rules, 2, seed=1, offer=[id])
    move = next(str(move) for move in game.legal_moves() if str(move).startswith(f"bid {id} "))
    game.play(move)
    assert str(game.history[-1][1]) == move


def test_the_repair_of_an_id_keeps_its_first_digit():
    (error,) = open_pack({"extends": "base", "tiles": {"7 Dwarfs' Inn": {"deck": "spring"}}}).diagnostics
    assert error.fix.replacement == "7_dwarfs_inn"
