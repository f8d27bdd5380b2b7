"""What greedy plans for: fields, cards, attachments, contested bids and tiles that are still to come."""

import pytest

import kfdsl
from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.greedy.rivals import Rivals
from kfdsl.bots.greedy.values.pack_traits import pack_traits_of
from kfdsl.bots.registry import decide, promise
from kfdsl.engine.moves.types import PASS
from tests.bots.greedy.positions import HOME, answers, game_at, with_novelty
from tests.bots.matches import DECOYS

NOVELTY = {"tile": "novelty", "at": [0, -1]}


def extended(pack, **fields):
    return kfdsl.load({"extends": pack, "tiles": {"novelty": {"deck": "spring", "roads": [1, 4], **fields}}})


def gain_of(game, kind, bot=None):
    index = [one.id for one in game.rules.pieces.kinds].index(kind)
    return (bot or Greedy()).valuation(game.table, 0).gaining(index, 1)


def in_winter(rules, ann, **position):
    """Bob has the marker, which could stand in for a piece, and has passed."""
    game = game_at(rules, ann, season="winter", start="Bob", **position)
    game.play(PASS)
    return game


def herds(game):
    return sorted(sum(herd) for herd in game.table.players[0].herds.values())


@pytest.mark.parametrize(("season", "expected"), [("spring", [2]), ("winter", [1, 1])])
def test_animals_are_paired_while_they_can_breed_and_spread_out_in_the_end(season, expected):
    ann = {"village": [{**HOME, "fields": {1: "1 cow"}}]}
    game = game_at(extended("farmers", use="produce 1 cow"), ann, season=season, offer=["novelty"])
    answers(game, "use novelty 1 red")
    assert herds(game) == expected


def test_it_pays_wheat_for_the_steps_that_a_herd_needs():
    ann = {"screen": "1 red and 2 wheat", "village": [{**HOME, "fields": {1: "4 cows"}}]}
    game = game_at(kfdsl.load("farmers"), ann, season="winter")
    assert "do wheat" in answers(game, "use home_1 1 red")
    assert herds(game) == [1, 1, 1, 1]


def test_it_takes_the_contract_that_it_can_finish():
    ann = {"screen": "1 red and 1 saw", "village": [{**HOME, "holds": "1 wood"}]}
    row = ["contract_26", "contract_14", "contract_4"]
    game = game_at(kfdsl.load("merchants"), ann, season="winter", offer=["merchant"], row=row)
    assert answers(game, "use merchant 1 red") == ["take contract_14"]


def test_it_trades_in_a_hopeless_contract_for_the_piece_that_another_lacks():
    ann = {"screen": "1 saw", "cards": ["contract_14", "contract_28"]}
    game = in_winter(kfdsl.load("merchants"), ann)
    assert answers(game)[0].startswith("do contract_28")
    assert game.scores()[0] == 7


def test_the_workers_of_a_finished_contract_are_dear_but_no_others():
    rules = kfdsl.load("merchants")
    red = [kind.id for kind in rules.pieces.kinds].index("red")
    ann = {"screen": "5 red", "cards": ["contract_2"]}
    valuation = Greedy().valuation(in_winter(rules, ann).table, 0)
    assert valuation.losing(red, 1) == valuation.prices[red]
    assert valuation.losing(red, 2) > 2 * valuation.prices[red] + 1


def test_a_tile_that_copies_a_use_is_worth_having():
    rules = kfdsl.load("promos")
    holdings = Greedy().valuation(game_at(rules, {}, season="summer").table, 0).holdings
    assert holdings.tiles[rules.tile_ids["sorcerer"]].front > 1


def test_it_extends_the_tile_with_most_points():
    village = [{**HOME, "upgraded": True}, {**NOVELTY, "upgraded": True}]
    rules = extended("merchants", upgraded={"cost": "1 iron", "score": 10})
    game = game_at(rules, {"village": village}, season="winter")
    answers(game, "use home_1 1 red")
    assert rules.tile_ids["novelty"] in game.table.attached


def test_a_tile_that_changes_a_named_number_is_worth_what_it_adds():
    rules = kfdsl.load("farmers")
    ann = {"village": [{**HOME, "fields": {1: "1 cow", 2: "1 cow"}}]}
    valuation = Greedy().valuation(in_winter(rules, ann).table, 0)
    assert [valuation.tile_worth(rules.tile_ids[tile]) for tile in ("dairy", "weaver")] == [8, 0]


@pytest.mark.parametrize("kind", ["gold", "saw", "wood"])
def test_sets_that_nobody_can_finish_raise_no_price(kind):
    plain, decoyed = (game_at(kfdsl.load(pack), {}) for pack in ("tabletop", DECOYS))
    assert gain_of(decoyed, kind) == gain_of(plain, kind)


@pytest.mark.parametrize(
    "fields", [{"score": "5 per wood here"}, {"upgraded": {"cost": "2 wood", "score": 20}}]
)
def test_it_gathers_for_a_tile_that_it_is_promised_until_that_season_is_over(fields):
    rules, told = with_novelty(**fields), Greedy()
    promise(told, 0, rules.tile_ids["novelty"], season=1)
    before, after = (game_at(rules, {}, season=season) for season in ("summer", "autumn"))
    assert gain_of(before, "wood", told) > gain_of(before, "wood")
    assert gain_of(after, "wood", told) == gain_of(after, "wood")


def test_it_bids_in_the_colour_that_it_has_seen_no_rival_take():
    rules = with_novelty(score=15)
    kinds = [kind.id for kind in rules.pieces.kinds]
    for theirs, safe in (("red", "blue"), ("blue", "red")):
        bob = {"name": "Bob", "screen": f"6 {theirs}"}
        game = game_at(rules, {"screen": "4 red and 4 blue"}, bob, offer=["novelty"])
        game.table.players[1].known = game.table.players[1].screen[:]
        assert str(decide(Greedy(), game)) == f"bid novelty 1 {safe}"
        view = game.view(0)
        assert Rivals(view.table, 0, view.backs, pack_traits_of(rules, 2)).able(kinds.index(theirs), 6) == 1


def test_it_spends_its_last_worker_on_a_small_gain_when_a_pass_would_end_the_game():
    game = in_winter(with_novelty(use="gain 1 point"), {"screen": "1 red"}, offer=["novelty"])
    assert decide(Greedy(), game) is not PASS
