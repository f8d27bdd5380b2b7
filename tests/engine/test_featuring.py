import json
from collections import Counter

import pytest

import kfdsl
from kfdsl.engine.game import BadSetUp, Game, tiles_called
from kfdsl.engine.phases.featuring import featured_in_game
from kfdsl.engine.phases.hands import Offering
from kfdsl.packs.files import shipped_packs
from kfdsl.records.record import Record
from kfdsl.records.saved_game import read_record
from kfdsl.scenarios.export import scenario_at
from kfdsl.support.diagnostics import IllegalMove
from tests.featured_games import check_game
from tests.games import combined, rules_of

BASE = rules_of("base")
ERRANDS = {
    "extends": "base",
    "decks": {"errand": {"holds": "cards"}, "attic": {}},
    "setup": {"add": "produce 1 random errand"},
    "tiles": {
        **{f"errand_{n}": {"deck": "errand", "score": n} for n in range(1, 13)},
        "trunk": {"deck": "attic", "score": 1},
    },
}


def holder(game, id, zone="hand"):
    tile = game.rules.tile_ids[id]
    return next(seat for seat, player in enumerate(game.table.players) if tile in getattr(player, zone))


def ids(rules, deck):
    return [tile.id for tile in rules.tiles if rules.decks[tile.deck].id == deck]


def at_offering(game):
    while not isinstance(game.decision, Offering):
        game.play(game.legal_moves()[-1])
    return game


@pytest.mark.parametrize("pack", ["base", "merchants_variant", "farmers_variant", "events", "quick", "duel"])
def test_a_featured_tile_of_each_deck_comes_up(pack):
    rules = combined(pack)
    for seed in range(3):
        check_game(rules, rules.player_counts[seed % len(rules.player_counts)], seed)


@pytest.mark.slow
@pytest.mark.parametrize("pack", shipped_packs())
def test_featured_tiles_come_up_in_200_games_of_each_shipped_pack(pack):
    rules = combined(pack)
    for seed in range(200):
        check_game(rules, rules.player_counts[seed % len(rules.player_counts)], seed)


def test_a_featured_tile_takes_one_place_and_leaves_other_decks_alone():
    plain, game = Game(BASE, 2, 5), Game(BASE, 2, 5, featured=["keythedral"])
    assert "keythedral" not in plain.view(0).hand + plain.view(1).hand
    assert "keythedral" in game.view(0).hand + game.view(1).hand
    assert game.view(0).offer == plain.view(0).offer and game.view(1).featured == ["keythedral"]


def test_any_seat_may_get_a_featured_home_hand_tile_or_secret_card():
    rules = kfdsl.load(ERRANDS)
    games = [Game(rules, 3, seed, featured=["home_2", "keythedral", "errand_4"]) for seed in range(240)]
    for id, zone in (("home_2", "owned"), ("keythedral", "hand"), ("errand_4", "cards")):
        counts = Counter(holder(game, id, zone) for game in games)
        assert len(counts) == 3 and min(counts.values()) > 55


def test_guesses_put_a_featured_tile_in_any_rival_hand():
    rules = kfdsl.load(ERRANDS)
    games = (Game(rules, 3, seed, featured=["keythedral", "errand_4"]) for seed in range(99))
    game = next(g for g in games if g.seat not in (holder(g, "keythedral"), holder(g, "errand_4", "cards")))
    guesses = [game.view(game.seat).sample(seed) for seed in range(120)]
    for id, zone in (("keythedral", "hand"), ("errand_4", "cards")):
        counts = Counter(holder(guess, id, zone) for guess in guesses)
        assert len(counts) == 2 and min(counts.values()) > 40


def test_a_featured_card_is_kept_for_the_open_row():
    rules = combined("merchants")
    contracts = ids(rules, "contract")[:5]
    for seed in range(20):
        table = Game(rules, 6, seed, featured=[*contracts, "sea_breese_ii"]).table
        assert table.face_down and not set(table.face_down) & set(table.featured)
        assert set(table.row) < set(table.featured)


def test_featured_tiles_that_need_several_draws_come_in_any_order():
    rules = combined("events")
    events = ids(rules, "event")[:4]
    rows = [Game(rules, 2, seed, featured=events).table.row for seed in range(30)]
    assert {rules.tiles[row[-1]].id for row in rows} == set(events)


def test_a_featured_tile_that_only_the_first_draw_can_bring_is_not_crowded_out():
    steps = ["offer 1 from spring", "offer 1 from spring where stable", "take turns"]
    rules = kfdsl.load({"extends": "base", "seasons": {"spring": steps}})
    for seed in range(10):
        assert Game(rules, 2, seed, featured=["miner", "stable"]).view(0).offer == ["miner", "stable"]


def test_the_featured_face_is_up_even_if_the_other_is_in_an_earlier_deck():
    tiles = {
        "dawn": {"deck": "spring", "score": 1},
        "dusk": {"deck": "summer", "score": 2, "other_face": "dawn"},
    }
    rules = kfdsl.load({"extends": "base", "tiles": tiles})
    assert not any("dawn" in Game(rules, 6, seed, featured=["dusk"]).view(0).offer for seed in range(10))


def test_a_featured_tile_of_a_hand_must_be_offered():
    game = Game(BASE, 2, 1, featured=ids(BASE, "winter")[:5])
    at_offering(game)
    (free,) = set(game.table.players[game.seat].hand) - set(game.table.featured)
    assert sorted(len(move.tiles) for move in game.legal_moves()) == [2, 3]
    with pytest.raises(IllegalMove, match="is featured, so it must be offered"):
        game.play(f"offer {BASE.tiles[free].id}")


def test_a_discreet_table_asks_a_player_whose_whole_hand_is_featured():
    game = Game(BASE, 2, 1, featured=ids(BASE, "winter")[:6])
    game.table.is_discreet = True
    assert at_offering(game).is_forced


@pytest.mark.parametrize(
    ("pack", "featured", "reason"),
    [
        ("base", ids(BASE, "spring")[:7], 'the deck "spring" has 6 places'),
        ("base", ["turn_order_4"], "not used with 2 players"),
        ("base", ["keythedrall"], 'did you mean "keythedral"'),
        ("merchants_variant", ["keyflower"], "nothing in this game brings it into play"),
        ("merchants", ["keyflower", "keyflower_ii"], "a game has only one of them"),
        (ERRANDS, ["trunk"], "nothing in this game brings it into play"),
    ],
)
def test_what_cannot_be_featured_is_refused(pack, featured, reason):
    with pytest.raises(BadSetUp, match=reason):
        Game(kfdsl.load(pack), 2, 1, featured=featured)


def test_too_many_tiles_take_turns():
    wanted = tiles_called(BASE, [*ids(BASE, "spring")[:9], "keythedral", "turn_order_4"])
    first, second, third = (featured_in_game(BASE, 2, wanted, number) for number in range(3))
    assert first == third == (*wanted[:6], wanted[9])
    assert set(second) == {*wanted[:3], *wanted[6:10]}


def test_a_save_and_a_test_made_from_it_keep_the_featured_tiles():
    game = check_game(combined("farmers_variant"), 2, 1)
    record = Record.of(game, ["random"] * 2)
    again = read_record(json.dumps(record.as_json()), "game.json")
    assert again.featured == record.featured and again.game().table.featured == game.table.featured
    assert again.game().scores() == game.scores()
    assert scenario_at(record, 3)["given"]["featured"] == list(record.featured)
