import pytest

import kfdsl
from kfdsl.records.narration import ALL_SEEING, ONLOOKER, narrate, play_scene
from kfdsl.records.positions import read_position
from tests.games import PACKS, recorded, rules_of

PLAYERS = [{"name": "Ann", "screen": "1 red"}, {"name": "Bob", "screen": "1 blue"}, {"name": "Cy"}]


def told(rules, given, *moves):
    """The last move, as Ann, Bob, Cy and an onlooker hear of it."""
    game = kfdsl.Game.at(read_position({"players": PLAYERS} | given, rules, for_play=True))
    scene = [play_scene(game, move) for move in moves][-1]
    return [" ".join(line.text for line in narrate(scene, game.table, at)) for at in (0, 1, 2, ONLOOKER)]


def test_a_blind_draw_is_told_to_rivals_by_family():
    ann, *others = told(rules_of("base"), {"offer": ["alehouse"], "draws": ["blue"]}, "use alehouse 1 red")
    assert ann == "Ann uses Alehouse with 1 red worker. Ann gets 1 blue worker."
    assert others == ["Ann uses Alehouse with 1 red worker. Ann gets 1 worker."] * 3


def test_a_draw_behind_an_open_screen_is_no_secret():
    stories = told(rules_of("open"), {"offer": ["alehouse"], "draws": ["blue"]}, "use alehouse 1 red")
    assert all(story.endswith("1 blue worker.") for story in stories)


def test_a_theft_is_known_to_the_thief_and_the_victim():
    stories = told(rules_of("odd"), {"offer": ["red"]}, "use red 1 red", "choose Bob")
    assert ["1 blue worker from Bob" in story for story in stories] == [True, True, False, False]


def test_an_option_is_named_and_a_free_upgrade_is_free():
    rules = kfdsl.load("base", ["inn.use=gain 1 point or upgrade 1 free"])
    moves = ["use inn 1 red", "choose option 2", "upgrade home_1"]
    assert told(rules, {"offer": ["inn"]}, *moves[:2]) == ['Ann chooses "upgrade up to 1 tile for free".'] * 4
    assert told(rules, {"offer": ["inn"]}, *moves) == ["Ann upgrades Home 1 for free."] * 4


@pytest.mark.parametrize("pack", ["base", "open"])
def test_no_rival_hears_of_a_tile_in_a_hand(pack):
    game, record = recorded(pack)
    secret = [scene for scene in record.replay()[1] if scene.is_secret]
    assert len(secret) >= {"base": 3, "open": 9}[pack]
    for scene in secret:
        tile = game.rules.tiles[game.rules.tile_ids[scene.move.text.split()[1]]]
        for viewer in (0, 1, 2, ONLOOKER, ALL_SEEING):
            may_know = viewer in (scene.seat, ALL_SEEING)
            assert (tile.name in narrate(scene, game.table, viewer)[0].text) == may_know
            assert (scene.notation(viewer) is not None) == may_know


@pytest.mark.parametrize("pack", PACKS)
def test_every_move_but_done_and_again_is_told_and_every_season(pack):
    game, record = recorded(pack)
    stories = [(scene, narrate(scene, game.table, ONLOOKER)) for scene in record.replay()[1]]
    assert {scene.move.text for scene, lines in stories if not lines} <= {"done", "again"}
    seasons = [line.season for _, lines in stories for line in lines if line.season is not None]
    assert seasons == list(range(len(game.rules.seasons)))
