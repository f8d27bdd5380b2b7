"""The rules that a scenario cannot state: the set-up, the pools, and how many moves there are."""

import pickle
import random
from collections import Counter

import pytest
from numpy import int64

from kfdsl import Game, IllegalMove, load
from kfdsl.engine.game import BadSetUp
from kfdsl.engine.state.table import Decision
from tests.games import CONSTRUCTS, with_every_construct
from tests.invariants import check_pieces, play_out, thrifty_move
from tests.scenario_cases import play

BASE = load("base")
KINDS = {kind.id: kind.index for kind in BASE.pieces.kinds}


def decks_of(tiles):
    return Counter(BASE.decks[BASE.tiles[tile].deck].id for tile in tiles)


def pass_until(game, season):
    while game.table.season < season:
        game.play(game.legal_moves()[-1])


def test_the_pieces():
    table = Game(BASE, 2, 1).table
    counts = {kind.id: kind.count for kind in BASE.pieces.kinds}
    assert counts == {
        "blue": 40, "red": 40, "yellow": 40, "green": 20, "anvil": 16, "pick": 16, "saw": 16,
        "gold": 48, "iron": 24, "stone": 24, "wood": 24, "start_marker": 1,
    }  # fmt: skip
    assert [id for id, kind in KINDS.items() if table.supply[kind]] == [
        "green",
        "gold",
        "iron",
        "stone",
        "wood",
    ]


@pytest.mark.parametrize(
    ("players", "turn_order", "offered", "hand"),
    [(2, 1, 6, 3), (3, 2, 7, 3), (4, 3, 8, 3), (5, 4, 9, 2), (6, 4, 10, 2)],
)
def test_the_set_up_and_the_offers(players, turn_order, offered, hand):
    game = Game(BASE, players, seed=players)
    table = game.table
    homes = [player.village.home for player in table.players]
    assert decks_of(homes) == {"home": players}
    assert game.seat == homes.index(min(homes))
    assert (len(table.boats), len(table.turn_order)) == (players, turn_order)
    for seat, player in enumerate(table.players):
        assert decks_of(player.hand) == {"winter": hand}
        assert sum(player.screen[KINDS[colour]] for colour in ("blue", "red", "yellow")) == 8
        assert sum(player.screen) == 8 + (seat == game.seat)
    for season, deck in enumerate(("spring", "summer", "autumn")):
        pass_until(game, season)
        assert decks_of(table.offer) == {deck: offered}
    pass_until(game, 3)
    assert decks_of(table.offer) == {"winter": hand * players}
    assert list(table.offer) == sorted(table.offer), "the order must not tell who offered what"
    assert not any(any(table.holds[boat]) for boat in table.boats)


def test_a_summer_boat_shows_either_face_and_never_both():
    faces = {BASE.tile_ids["boat_1a"], BASE.tile_ids["boat_1b"]}
    offers = set()
    for seed in range(30):
        pass_until(game := Game(BASE, 2, seed), 1)
        offers.add(frozenset(faces.intersection(game.table.offer)))
    assert sorted(map(len, offers)) == [0, 1, 1]


def test_a_short_bag_is_shared_among_the_boats():
    ann = {"name": "Ann", "screen": "40 blue and 40 red and 35 yellow"}
    given = {"boats": {"keyflower": None, "white_wind": None}, "players": [ann, {"name": "Bob"}]}
    loads = "keyflower holds 3 workers and 1 skill", "white_wind holds 2 workers and 2 skills"
    play(BASE, given, "Ann pass", "Bob pass", "Ann take keyflower", *loads)


def test_a_tile_is_discarded_only_when_no_unplaced_tile_fits():
    rules = load(
        {
            "extends": "base",
            "tiles": {"lake": {"deck": "spring", "water": [1, 2, 3, 4, 5, 6]}},
            "change": {"home_1": {"water": []}, "miner": {"water": [2]}},
        }
    )
    given = {"offer": ["lake", "miner"], "boats": {}, "players": [{"name": "Ann", "screen": "2 red"}]}
    won = "Ann bid lake 1 red", "Ann bid miner 1 red", "Ann pass"
    play(rules, given, *won, "Ann place miner 0,-1", "Ann owns lake and miner", "season is summer")
    game = play(rules, given, "Ann bid lake 1 red", "Ann pass", "season is summer")
    assert game.view(0).villages == [["home_1"]]
    check_pieces(game.table)


def positions_after(game, depth):
    if not depth or game.is_over:
        return 1
    total = 0
    for move in game.legal_moves():
        (twin := game.copy()).play(move)
        total += positions_after(twin, depth - 1)
    return total


def two_players(ann, bob="1 red", **position):
    return {"boats": {}, "players": [{"name": "Ann"} | ann, {"name": "Bob", "screen": bob}]} | position


@pytest.mark.parametrize(
    ("given", "steps", "counts"),
    [
        # 2 tiles x 6 bids, 3 tiles x 5 uses, and a pass
        (two_players({"screen": "4 red and 2 blue"}, offer=["miner"]), [], [28]),
        # Ann has 2 bids, 3 uses and a pass. Bob answers in 5 ways, or in 6 after the pass.
        (two_players({"screen": "1 red"}, offer=["miner"]), [], [6, 31]),
        # Bids: miner 3, turn order 1, 2, and 1 to 3 with the group. Uses: 3 tiles x the same 5. A pass.
        (
            two_players({"screen": "3 red"}, "2 red", offer=["miner"]),
            ["Ann bid miner 1 red", "Bob bid miner 2 red"],
            [22],
        ),
        # 2 tiles x 2 bids, 2 homes x 2 uses, the peddler with 1 yellow only, and a pass
        (two_players({"screen": "2 yellow"}, offer=["peddler"]), [], [10]),
        # 5 roads x 4 turns, of which 2 look different
        (
            two_players({"screen": "1 red"}, offer=["keywood"]),
            ["Ann bid keywood 1 red", "Bob pass", "Ann pass"],
            [10],
        ),
        # every choice of at least one of three tiles
        (
            two_players({"hand": ["scholar", "scribes", "windmill"]}, season="autumn"),
            ["Ann pass", "Bob pass"],
            [7],
        ),
        # stone and wood, gold for either, gold for both, and done
        (
            two_players(
                {"screen": "1 red", "village": [{"tile": "home_1", "holds": "2 gold and stone and wood"}]}
            ),
            ["Ann use home_1 1 red"],
            [5],
        ),
    ],
)
def test_the_number_of_legal_moves(given, steps, counts):
    game = play(BASE, given, "Ann is next", *steps)
    assert [positions_after(game, depth + 1) for depth in range(len(counts))] == counts


def test_the_number_of_positions_from_the_start_of_a_seeded_game():
    """A change here means that saved seeds no longer give the games that they gave."""
    game = Game(BASE, 4, seed=1)
    assert [positions_after(game, depth) for depth in (1, 2)] == [173, 26254]


def test_a_game_survives_pickling_with_its_luck():
    game = Game(BASE, 3, seed=4)
    pass_until(game, 1)
    twin = pickle.loads(pickle.dumps(game))
    for each in (game, twin):
        pass_until(each, 3)
    assert (twin.history, twin.table.offer, twin.table.bag) == (
        game.history,
        game.table.offer,
        game.table.bag,
    )


def concrete(sort):
    """The engine's sorts of decision, without those that only serve as a base."""
    for subclass in sort.__subclasses__():
        if subclass.__module__.startswith("kfdsl."):
            yield from concrete(subclass) if subclass.__subclasses__() else [subclass]


def at_a_rare_decision(tile, *steps):
    village = [
        {"tile": "home_1", "fields": {1: "1 pig"}},
        {"tile": "mimic", "at": [0, -1]},
        {"tile": "miner", "at": [0, -2]},
        {"tile": "palace", "at": [1, 0], "holds": "9 gold and 9 iron and 9 stone and 9 wood"},
    ]
    mine = {"screen": "1 red", "cards": ["contract_1", "contract_2"], "village": village}
    given = {"offer": "bailiff, courier, notary, joiner, merchant", "players": [mine, {}, {}]}
    return play(with_every_construct(), given, f"P1 use {tile} 1 red", *steps)


def at_a_choice_of_tiles():
    village = ["home_1", {"tile": "mover", "at": [0, 1]}, {"tile": "miner", "at": [0, 2]}]
    given = {"players": [{"screen": "1 red", "village": village}, {}]}
    return play(load(CONSTRUCTS.with_stem("combinations")), given, "P1 use mover 1 red")


def at_a_gift():
    rules = load("base", ["inn.use=give 1 saw to a rival"])
    given = {"offer": "inn", "players": [{"screen": "1 red and 1 saw"}, {}, {}]}
    return play(rules, given, "P1 use inn 1 red")


def at_a_swap():
    given = {"season": "autumn", "boats": {"sea_bastion_ii": None}, "players": [{}, {}]}
    return play(with_every_construct(), given, "P1 pass", "P2 pass")


def test_a_game_can_be_pickled_at_every_kind_of_decision():
    rules, sorts = load({"extends": ["harbour", "open"]}, ["score.allocation=by_hand"]), set()
    games = [Game(rules, 4, seed) for seed in range(6)]
    games += [
        at_a_rare_decision(use) for use in ("bailiff", "mimic", "courier", "notary", "joiner", "merchant")
    ]
    games += [
        at_a_rare_decision("home_1", "P1 done", "P1 upgrade palace"),
        at_a_swap(),
        at_a_gift(),
        at_a_choice_of_tiles(),
    ]
    for seed, game in enumerate(games):
        dice = random.Random(seed)
        while not game.is_over:
            move = thrifty_move(game.legal_moves(), dice)
            if type(game.decision) in sorts:
                game.play(move)
                continue
            sorts.add(type(game.decision))
            twin = pickle.loads(pickle.dumps(game))
            for each in (game, twin):
                each.play(move)
            assert (twin.legal_moves(), twin.scores()) == (game.legal_moves(), game.scores())
    assert sorts == set(concrete(Decision))


def test_a_game_takes_whole_numbers_of_other_types_and_can_be_subclassed():
    class Mine(Game):
        def first_move(self):
            return self.legal_moves()[0]

    game, usual = Mine(BASE, int64(3), int64(5), offer="keythedral"), Game(BASE, 3, 5, offer=["keythedral"])
    assert game.first_move() == usual.legal_moves()[0]
    assert game.view(int64(game.seat)).sample(int64(1)).seat == usual.seat


@pytest.mark.parametrize("workers", [10, 11, 35])
def test_any_number_of_workers_can_be_bid(workers):
    game = play(BASE, two_players({"screen": f"{workers} red"}, offer=["miner"]), "Ann is next")
    listed = [str(move) for move in game.legal_moves() if str(move).startswith("bid miner")]
    assert listed == [f"bid miner {count + 1} red" for count in range(workers)]


def test_a_game_that_is_over_takes_no_move():
    with pytest.raises(IllegalMove, match="the game is over"):
        play_out(BASE, 2, 1).play("pass")


@pytest.mark.parametrize(
    ("players", "says"), [(7, "not 7"), (1, "not 1"), (["Ann", "ann"], "name of their own")]
)
def test_a_game_refuses_players_that_it_cannot_seat(players, says):
    with pytest.raises(BadSetUp, match=says):
        Game(BASE, players)
