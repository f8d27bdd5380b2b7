import pytest

import kfdsl
from kfdsl.records.narration import ALL_SEEING, ONLOOKER, narrate, play_scene
from kfdsl.records.positions import read_position
from tests.games import PACKS, combined, recorded, rules_of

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
    headings = [line.text.lower() for _, lines in stories for line in lines if line.is_heading]
    assert [each for each in headings if "end of" not in each] == [each.id for each in game.rules.seasons]


def test_a_gain_that_is_no_use_has_its_cause():
    abilities = {"idle_pay": "on pass do gain 1 point"}
    tiles = {"toll": {"deck": "spring", "ability": "on pass do produce 1 red"}}
    rules = kfdsl.load({"extends": "base", "abilities": abilities, "tiles": tiles})
    ann = {"name": "Ann", "village": ["home_1", {"tile": "toll", "at": [0, 1]}]}
    story = told(rules, {"players": [ann, *PLAYERS[1:]]}, "pass")[1]
    assert "Ann gains 1 point (Idle pay)." in story and "Ann gets 1 red worker (Toll)." in story


def test_a_secret_card_is_a_cause_to_its_holder_alone():
    tiles = {"charm": {"deck": "omen", "ability": "on pass do gain 1 point"}}
    rules = kfdsl.load({"extends": "base", "decks": {"omen": {"holds": "cards"}}, "tiles": tiles})
    ann, *others = told(rules, {"players": [{"name": "Ann", "cards": ["charm"]}, *PLAYERS[1:]]}, "pass")
    assert ann == "Ann passes. Ann gains 1 point (Charm)."
    assert others == ["Ann passes. Ann gains 1 point (an omen)."] * 3


def test_a_lamb_has_its_rule_and_a_field_is_named_as_its_tile_lies():
    home = {"tile": "home_1", "at": [0, 0], "turn": 2, "fields": {1: "2 sheep"}}
    given = {"boats": {}, "players": [{"name": "Ann", "village": [home]}, *PLAYERS[1:]]}
    assert (
        "End of Spring Bob becomes the start player. "
        "Ann gets 1 sheep (by the rule: for each field with at least 2 sheep, produce 1 sheep in that field)."
        " Ann puts 1 sheep in the lower right field of Home 1."
    ) in told(combined("farmers"), given, "pass", "pass", "pass")[1]


def test_a_tile_is_placed_beside_another_and_not_at_numbers():
    rules = kfdsl.load("base", ["build.match_edges=false"])
    given = {"boats": {}, "players": [{"name": "Ann", "owns": ["inn", "miner"]}, *PLAYERS[1:]]}
    moves = ["pass", "pass", "pass", "place inn 0,1", "place miner -1,2"]
    assert told(rules, given, *moves[:4])[1] == "Ann places Inn below Home 1."
    assert told(rules, given, *moves)[1].startswith("Ann places Miner to the lower left of Inn.")
