"""What the page is told of fields, cards and attachments."""

import json
import random
import re
from functools import cache

import pytest

from kfdsl.engine.game import View
from kfdsl.packs.load import load
from kfdsl.records.narration import ONLOOKER
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.table.scores import score_view
from kfdsl.table.views import BoardViews

ALL_THREE = {"extends": ["farmers", "merchants", "promos"], "rules": {"score.allocation": "by_hand"}}


views_of = cache(BoardViews)


def view_now(runner, viewer):
    return views_of(runner).view(viewer, runner.steps, 0)


@pytest.fixture(scope="module")
def rules():
    return load(ALL_THREE)


def random_game(rules, seed):
    """The runner, before each move and at the end."""
    record = new_record(
        rules, ["Ann", "Bob", "Cleo"], ["human"] * 3, seed, ["assayer", "sheep_fold", "merchant"]
    )
    runner, dice = RecordingRunner(record), random.Random(seed)
    while not runner.game.is_over:
        yield runner
        moves = [move for move in runner.game.legal_moves() if not move.text.startswith("do ")]
        wished = [move for move in moves if move.text.startswith(("draw", "use merchant", "use sheep_fold"))]
        runner.play(dice.choice(wished or moves))
    yield runner


def test_a_card_that_lies_face_down_is_sent_only_as_a_back(rules):
    met = set()
    for runner in random_game(rules, 4):
        table = runner.game.table
        if runner.steps % 4 or table.by_hand or runner.game.is_over:
            continue
        for viewer in (ONLOOKER, runner.game.seat):
            view = view_now(runner, viewer)
            held = [card for seat, each in enumerate(table.players) if seat != viewer for card in each.cards]
            hidden = [card for card in held if not table.shown >> card & 1]
            for card in (*hidden, *table.face_down):
                assert not re.search(rf"{rules.tiles[card].id.replace('_', '.')}\b", json.dumps(view), re.I)
            assert sum(len(player["hidden_cards"]) for player in view["players"]) == len(hidden)
            on_boats = [boat for boat in view["boats"] for _ in view["tiles"][boat]["face_down"]]
            assert sorted(on_boats) == sorted(rules.tiles[boat].id for boat in table.face_down_on)
            met |= {"in hand"} if hidden else set()
            met |= {"on a boat"} if on_boats else set()
    assert met == {"in hand", "on a boat"}


def test_pieces_are_allocated_by_hand_to_cards_and_from_fields(rules):
    targets, sources = set(), set()
    for runner in random_game(rules, 4):
        if runner.game.table.by_hand and not runner.game.is_over:
            view = view_now(runner, runner.game.seat)
            targets |= {entry["tile"] for entry in view["decision"]["scoring"]}
            sources |= {spare["source"] for spare in view["decision"]["spare"]} & view["fields"].keys()
    assert sources
    assert any(tile.startswith("contract") for tile in targets)


def test_each_corner_of_a_village_lies_in_the_field_that_the_engine_says(rules):
    *_, runner = random_game(rules, 4)
    for player, shown in zip(runner.game.table.players, view_now(runner, 0)["players"], strict=True):
        for spot in shown["village"]:
            drawn = {corner: arc["field"] for arc in spot["arcs"] for corner in arc["corners"]}
            fields = [player.village.fields().at(rules.tile_ids[spot["tile"]], at) for at in range(1, 7)]
            assert [drawn[(at + spot["turn"]) % 6] for at in range(6)] == list(map(rules.names.place, fields))


def test_the_cards_of_a_deck_have_one_back_and_every_listed_piece_has_a_picture(open_studio):
    studio = open_studio("merchants")
    game = f"/api/games/{studio.ask('/games', players=[{'name': 'Ann'}, {'name': 'Bob'}])['id']}"
    backs = {studio.get(f"{game}/tile.svg?tile=contract_{number}&upgraded=true").text for number in (1, 2)}
    assert len(backs) == 1
    for piece in studio.get(f"{game}/pack").json()["pieces"]:
        assert studio.get(f"{game}/piece.svg?piece={piece}").status_code == 200
    assert studio.get(f"{game}/piece.svg?piece=piece").status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("score", [{}, {"envy": "best_rival(count(workers) + count(resources))"}])
def test_a_score_that_is_kept_from_the_last_view_is_never_stale(score):
    for runner in random_game(load(ALL_THREE | {"score": score}), 2):
        viewer = runner.steps // 2 % 3
        seen = View(runner.game.table, viewer).table
        for seat, shown in enumerate(view_now(runner, viewer)["players"]):
            assert score_view(seen, seat).items() <= shown.items()
