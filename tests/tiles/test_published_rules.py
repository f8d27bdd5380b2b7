"""The rules of the expansions that a scenario cannot say: set-up, the row, ties and secrets."""

from itertools import permutations

import pytest

from kfdsl import Game, load
from kfdsl.engine.state.state import NOBODY
from kfdsl.records.narration import ALL_SEEING, ONLOOKER, narrate, play_scene
from tests.games import combined
from tests.invariants import EXPANSIONS, check_tiles
from tests.scenario_cases import play

PLAYERS = range(2, 7)
FLEET = ["keyflower", "sea_bastion", "sea_breese", "flipper", "ianvincible", "white_wind"]
CONTRACTS = [f"contract_{number}" for number in range(1, 37)]


def ids(game, tiles):
    return [game.rules.tiles[tile].id for tile in tiles]


def hand_sizes(packs):
    if any(pack.startswith("farmers") for pack in packs):
        return [4, 4, 4, 3, 3]
    return [4, 4, 3, 3, 2] if any(pack.startswith("merchants") for pack in packs) else [3, 3, 3, 2, 2]


def pass_until(game, season):
    while game.table.season < season:
        game.play("pass" if "pass" in map(str, game.legal_moves()) else game.legal_moves()[0])
    return game


@pytest.mark.parametrize(
    "packs",
    [
        *(packs for count in (1, 2, 3) for packs in permutations(EXPANSIONS, count)),
        ("farmers_variant",),
        ("merchants_variant",),
        ("merchants", "farmers_variant"),
        ("farmers", "merchants_variant"),
    ],
    ids="+".join,
)
def test_hands_offers_and_the_row_at_set_up(packs):
    for players, size in zip(PLAYERS, hand_sizes(packs), strict=True):
        table = Game(combined(*packs), players, seed=players).table
        assert {len(player.hand) for player in table.players} == {size}
        assert len(table.offer) == players + 4
        assert len(table.row) == 3 * any(pack.startswith("merchants") for pack in packs)


@pytest.mark.parametrize("players", PLAYERS)
def test_each_boat_of_the_player_count_comes_as_itself_or_as_its_ii(players):
    seen = set()
    for seed in range(12):
        game = Game(combined("merchants"), players, seed)
        boats = ids(game, game.table.boats)
        assert sorted(boat.removesuffix("_ii") for boat in boats) == sorted(FLEET[:players])
        seen.update(boats)
    assert len(seen) == 2 * players


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize(("pack", "offered", "dealt"), [("farmers", 4, 6), ("merchants", 1, 3)])
def test_a_variant_brings_every_tile_of_its_expansion(pack, offered, dealt, players):
    game, old = Game(combined(f"{pack}_variant"), players, seed=1), combined("tabletop").tile_ids
    hands = [name for player in game.table.players for name in ids(game, player.hand)]
    assert len([name for name in hands if name not in old]) == dealt
    assert all(boat.endswith("_ii") == (pack == "merchants") for boat in ids(game, game.table.boats))
    for season in range(3):
        offer = ids(game, pass_until(game, season).table.offer)
        assert (len(offer), len([name for name in offer if name not in old])) == (players + 4, offered)


def test_a_variant_s_winter_tiles_can_go_to_any_seat():
    games = [Game(combined("merchants_variant"), 6, seed) for seed in range(12)]
    holders = {
        (seat - game.table.start) % 6
        for game in games
        for seat, player in enumerate(game.table.players)
        if "muleteer" in ids(game, player.hand) or "builder" in ids(game, player.hand)
    }
    assert holders == set(range(6))


@pytest.mark.parametrize(
    "packs",
    [["mixed_ability"], ["merchants_variant", "mixed_ability"], ["mixed_ability", "merchants_variant"]],
    ids="+".join,
)
def test_beginners_start_with_a_green_worker(packs):
    game = Game(load({"extends": packs}, ["beginners=2"]), 4, seed=1)
    screens = [game.view(seat).screen for seat in range(4)]
    assert [screen.get("green", 0) for screen in screens] == [1, 1, 0, 0]
    assert [sum(screen.values()) - screen.get("start_marker", 0) for screen in screens] == [9, 9, 8, 8]


def test_a_short_supply_breeds_from_the_new_start_player():
    herds = [{"village": [{"tile": f"home_{seat}", "fields": {1: "3 cows"}}]} for seat in (1, 2, 3)]
    herds[0]["village"][0]["fields"][1] = "4 cows"  # which leaves two
    steps = ["P1 pass", "P2 pass", "P3 pass", "P2 is next"]
    counts = ["home_1 holds 4 cows", "home_2 holds 4 cows", "home_3 holds 4 cows"]
    play(combined("farmers"), {"boats": {}, "players": herds}, *steps, *counts)


@pytest.mark.parametrize(
    ("village", "upgrades"),
    [([], 3), ([{"tile": "boat_2b", "at": [0, 1]}], 6), ([{"tile": "sorcerer", "at": [0, -1]}], 1)],
)
def test_cabins_are_doubled_by_boat_2b_and_are_not_copied(village, upgrades):
    home = {"tile": "home_1", "attached": ["cabin", "cabin"]}
    mine = {"screen": "1 red and 1 saw", "village": [home, *village, {"tile": "keywood", "at": [3, 0]}]}
    use = f"P1 use {'sorcerer' if upgrades == 1 else 'home_1'} 1 red"
    assert play(combined(*EXPANSIONS), {"players": [mine, {}]}, use).decision.left == upgrades


def test_an_extension_takes_the_upgrade():
    village = [{"tile": "home_1", "holds": "2 gold"}, {"tile": "forge", "at": [0, 3], "upgraded": True}]
    given = {"players": [{"screen": "2 red", "village": village}, {}]}
    steps = ["P1 use home_1 1 red", "P1 upgrade forge with red_extension_1"]
    assert play(combined("merchants"), given, *steps).seat == 1


@pytest.mark.parametrize(("season", "is_replaced"), [("spring", True), ("autumn", True), ("winter", False)])
def test_the_open_contracts_are_replaced_at_a_season_s_end(season, is_replaced):
    given = {"season": season, "boats": {}, "row": CONTRACTS[:3], "players": [{}, {}]}
    game = play(combined("merchants"), given, "P1 pass", "P2 pass")
    assert len(game.table.row) == 3
    assert ids(game, game.table.discards if is_replaced else game.table.row) == CONTRACTS[:3]


def at_the_merchant(row, discards, *steps):
    players = [{"screen": "1 red"}, {"cards": [card for card in CONTRACTS if card not in row + discards]}]
    given = {"offer": ["merchant"], "boats": {}, "row": row, "discards": discards, "players": players}
    return play(combined("merchants"), given, "P1 use merchant 1 red", *steps)


def test_the_discards_become_the_pile_when_it_is_empty():
    game = at_the_merchant(CONTRACTS[:3], CONTRACTS[3:5], "P1 take contract_2")
    first, new, third = ids(game, game.table.row)
    assert (first, third, game.table.discards) == ("contract_1", "contract_3", ())
    assert new in CONTRACTS[3:5]


def test_a_card_from_the_reshuffled_pile_is_a_secret_again():
    game = at_the_merchant(CONTRACTS[:3], CONTRACTS[3:5], "P1 draw")
    assert len(game.table.players[0].cards) == 1
    assert game.view(1).table.players[0].cards == ()


def test_with_no_pile_only_open_contracts_are_left_and_then_none():
    assert len(at_the_merchant(CONTRACTS[:2], [], "P1 cannot draw", "P1 take contract_1").table.row) == 1
    assert at_the_merchant([], [], "P2 is next").table.players[0].cards == ()


@pytest.mark.parametrize(("pack", "winners"), [("farmers", [1]), ("merchants", [1]), ("promos", [0, 1])])
def test_a_tie_goes_to_whoever_took_a_boat_earlier_in_winter(pack, winners):
    rules = load({"extends": pack, "abilities": {"wild_marker": None}})
    given = {"season": "winter", "start": "P2", "boats": {"keyflower": None, "flipper": None}}
    players = [{"points": 0}, {"points": 1}]  # Flipper scores 2, and Keyflower 1
    game = play(rules, given | {"players": players}, "P2 pass", "P1 pass", "P2 take keyflower")
    while not game.is_over:
        game.play(game.legal_moves()[-1])
    assert (game.scores(), game.winners()) == ([2, 2], winners)


def with_a_face_down_contract():
    given = {"boats": {"sea_breese_ii": "contract_7", "keyflower": None}, "row": [], "players": [{}, {}]}
    return play(combined("merchants"), given, "P1 pass", "P2 pass")


def test_a_face_down_contract_is_hidden_from_every_view_and_sample():
    game = with_a_face_down_contract()
    for view in map(game.view, (0, 1)):
        assert (view.table.face_down, view.backs[NOBODY].count("face_down")) == ((), 1)
    samples = [game.view(0).sample(seed) for seed in range(8)]
    for sample in samples:
        check_tiles(sample.table)
    assert len({sample.table.face_down for sample in samples}) > 3


def test_only_its_taker_learns_a_face_down_contract():
    game = with_a_face_down_contract()
    scene = play_scene(game, "take sea_breese_ii")
    for viewer, knows in ((0, True), (ALL_SEEING, True), (1, False), (ONLOOKER, False)):
        log = " ".join(line.text for line in narrate(scene, game.table, viewer))
        assert ("P1 gets Contract 7." in log, "P1 gets a contract." in log) == (knows, not knows)
        assert knows or "Contract 7" not in log
        [next_cargo] = game.table.face_down
        assert f"{game.rules.tiles[next_cargo].name}." not in log
    assert ids(game, game.view(0).table.players[0].cards) == ["contract_7"]
    assert game.view(1).table.players[0].cards == ()
