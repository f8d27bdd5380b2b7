"""Greedy's choices and valuations, on tiles that it has never seen."""

import pytest

import kfdsl
from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.greedy.trials import by_trial
from kfdsl.bots.greedy.values import abilities
from kfdsl.bots.registry import decide
from kfdsl.engine.moves.types import PASS, Bid, Use
from kfdsl.engine.state.state import Scope
from kfdsl.language.ast.abilities import Occasion
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.footprint import Footprint, Quantity, Unit
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import RULES, TRANSPORT_OVER
from tests.bots.greedy.positions import HOME, answers, game_at, with_novelty
from tests.bots.matches import play
from tests.games import rules_of


def worth_of(**fields):
    rules = with_novelty(**fields)
    table = game_at(rules, {}, offer=["novelty"]).table
    return Greedy().valuation(table, 0).tile_worth(rules.tile_ids["novelty"])


def moves_on_novelty(**fields):
    rules = with_novelty(**fields)
    games = [play(rules, ["greedy"] * 4, seed, offer=["novelty"]) for seed in range(3)]
    moves = [move for game in games for _, move in game.history if isinstance(move, Bid | Use)]
    return [move for move in moves if move.tile == rules.tile_ids["novelty"]]


def test_a_tile_of_40_points_is_bid_up():
    assert max(move.workers for move in moves_on_novelty(score=40)) >= 4


@pytest.mark.parametrize(
    "fields",
    [
        {"score": "40 if players > 1"},
        {"score": "10 * players"},
        {"ability": "on win do gain 40 points"},
        {"ability": "on win bid do gain 40 points"},
        {"score": 10, "ability": "on win do gain 10 points then gain 20 points"},
    ],
    ids=str,
)
def test_points_draw_the_same_bids_however_they_are_spelt(fields):
    assert list(map(str, moves_on_novelty(**fields))) == list(map(str, moves_on_novelty(score=40)))


def test_what_a_winning_bid_brings_counts_in_the_last_season_too():
    rules = with_novelty(deck="winter", ability="on win bid do gain 9 points")
    table = game_at(rules, {}, season="winter", offer=["novelty"]).table
    assert Greedy().valuation(table, 0).tile_worth(rules.tile_ids["novelty"]) == 9


def test_a_mine_of_6_gold_is_bid_up_and_used():
    moves = moves_on_novelty(use="produce 6 gold")
    assert max(move.workers for move in moves if isinstance(move, Bid)) >= 3
    assert sum(isinstance(move, Use) for move in moves) >= 15


@pytest.mark.parametrize("fields", [{}, {"score": -3}, {"use": "gain -1 points"}], ids=str)
def test_a_tile_that_does_no_good_is_left_alone(fields):
    assert moves_on_novelty(**fields) == []


@pytest.mark.parametrize(
    ("field", "better", "worse"),
    [
        ("use", "produce 2 iron", "produce 1 iron"),
        ("use", "produce 2 any resources", "produce 2 random resources"),
        ("use", "produce 3 gold", "pay 1 skill then produce 3 gold"),
        ("use", "gain 1 point or gain 3 points", "gain 2 points"),
        ("use", "gain 3 points if not season is summer", "gain 3 points if season is summer"),
        ("use", "gain 2 points then may (gain -1 points)", "gain 2 points then gain -1 points"),
        ("use", "up to 3 times (pay 1 wood then gain 3 points)", "pay 1 wood then gain 3 points"),
        ("use", "gain 3 points", "each player (gain 3 points)"),
        ("use", "each rival (pay 1 worker)", "each rival (produce 1 gold)"),
        ("use", "produce 1 iron then owner (gain 1 point)", "produce 1 iron"),
        ("use", "take 1 random worker from a rival", "produce 1 random worker"),
        ("use", "take all resources from here", "gain 0 points"),
        ("use", "transport 4 then upgrade 1", "transport 4"),
        ("use", "upgrade 1 free", "upgrade 1"),
        ("use", "gain (count(tiles)) points", "gain 1 point"),
        ("score", "3 per gold", "2 per gold"),
        ("score", "3 per skill", "3 per skill at most 1 times"),
        ("score", "2 * count(tiles where upgraded)", "1"),
        ("score", "5", "5 - count(gold)"),
        ("ability", "on season start do gain 2 points", "on win do gain 2 points"),
        ("ability", "on produce do gain 1 point", "on produce iron do gain 1 point"),
        ("ability", "on outbid do gain 1 point", "on outbid do gain -1 points"),
        ("ability", "rule transport.factor *= 3", "rule transport.factor *= 2"),
        ("ability", "rule use.max += 0", "rule use.max -= 2"),
        ("ability", "rule transport.over = any", "rule transport.over = water"),
        ("ability", "rule bid.losers = returned", "rule bid.losers = lost"),
        ("ability", "iron counts as wood when upgrading", "gold counts as wood when upgrading"),
    ],
)
def test_the_better_sentence_is_worth_more(field, better, worse):
    assert worth_of(**{field: better}) > worth_of(**{field: worse})


@pytest.mark.parametrize(
    ("field", "one", "other"),
    [
        ("use", "produce 2 iron", "produce 1 iron then produce 1 iron"),
        ("use", "produce 2 iron", "up to 2 times (produce 1 iron)"),
        ("use", "produce 1 iron and 1 wood", "produce 1 wood then produce 1 iron"),
        ("use", "produce 2 iron", "may (produce 2 iron)"),
        ("use", "produce 2 iron", "produce 2 iron or produce 1 iron"),
        ("use", "produce 2 iron", "produce (1 + 1) iron"),
        (
            "use",
            "produce 1 any resource",
            "produce 1 iron or produce 1 wood or produce 1 stone or produce 1 gold",
        ),
        ("use", "transport 3 then upgrade 2", "transport 1 then (transport 2 then upgrade 1) then upgrade 1"),
        ("use", "transport 3 then upgrade 1", "up to 3 times (transport 1) then upgrade 1"),
        ("use", "pay 1 saw and 1 pick then gain 6 points", "pay 1 saw then pay 1 pick then gain 6 points"),
        ("use", "gain 3 points", "gain 1 point then gain 2 points"),
        ("score", "5", "2 + 3"),
        ("score", "5", ["2", "3"]),
    ],
)
def test_sentences_that_play_alike_are_worth_the_same(field, one, other):
    def worths(sentence):
        rules = with_novelty(**{field: sentence})
        village = [{**HOME, "holds": "1 wood and 1 stone"}, {"tile": "keythedral", "at": [0, -1]}]
        village += [{"tile": "well", "at": [0, 1]}, {"tile": "sawmill", "at": [1, 0]}]
        ann = {"screen": "4 red and 1 saw and 1 pick and 1 anvil", "village": village}
        valuation = Greedy().valuation(game_at(rules, ann, offer=["novelty"]).table, 0)
        return valuation.tile_worth(rules.tile_ids["novelty"]), valuation.use_worth(rules.tile_ids["novelty"])

    assert worths(one) == pytest.approx(worths(other))
    assert worths(one)[0] > 0


def test_a_cheap_upgrade_is_worth_more_than_a_dear_one():
    cheap, dear = (worth_of(upgraded={"cost": cost, "score": 19}) for cost in ("1 wood", "4 wood"))
    assert cheap > dear > 0


def test_it_carts_the_cost_to_a_tile_and_upgrades_it():
    village = [
        {**HOME, "holds": "1 wood and 1 iron"},
        {"tile": "novelty", "at": [0, -1], "holds": "1 iron"},
    ]
    game = game_at(with_novelty(upgraded={"cost": "2 iron", "score": 9}), {"village": village})
    assert answers(game) == ["use home_1 1 red", "move iron home_1 novelty", "upgrade novelty"]


def test_it_declines_an_upgrade_that_makes_a_tile_worse():
    village = [HOME, {"tile": "novelty", "at": [0, -1], "holds": "1 iron"}]
    game = game_at(with_novelty(score=6, upgraded={"cost": "1 iron", "score": 1}), {"village": village})
    assert answers(game, "use home_1 1 red") == ["done", "done"]


def test_it_carts_goods_to_the_tile_that_scores_them():
    village = [{**HOME, "holds": "1 iron and 1 wood"}, {"tile": "novelty", "at": [0, -1]}]
    game = game_at(with_novelty(score="9 per wood here"), {"village": village})
    assert answers(game, "use home_1 1 red") == ["move wood home_1 novelty"]


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("gain 1 point or gain 4 points or gain 2 points", ["choose option 2"]),
        ("may (pay 1 saw then gain 5 points)", ["again"]),
        ("may (pay 2 saws then gain 1 point)", ["done"]),
        ("up to 3 times (pay 1 saw then gain 5 points)", ["again", "again"]),
        ("produce 1 any skill", ["choose 1 pick"]),
        ("pay 1 skill then gain 5 points", ["choose 1 saw"]),
        ("take 2 iron from a rival", ["choose Cat"]),
    ],
)
def test_it_answers_the_questions_of_a_use(use, expected):
    ann = {"screen": "1 red and 2 saws and 1 pick", "village": [HOME, {"tile": "novelty", "at": [0, -1]}]}
    cat = {"name": "Cat", "village": [{"tile": "home_3", "at": [0, 0], "holds": "2 iron"}]}
    game = game_at(with_novelty(use=use, score="4 per pick"), ann, {"name": "Bob"}, cat)
    assert answers(game, "use novelty 1 red") == expected


def test_it_gathers_what_a_tile_of_its_hand_scores():
    rules = with_novelty(deck="winter", score="9 per stone")
    game = game_at(rules, {"hand": ["novelty"]}, offer=["workshop"])
    assert answers(game, "use workshop 1 red") == ["choose 1 stone"]


def test_it_offers_the_tile_that_suits_it():
    ann = {"screen": "4 anvils and 4 picks and 4 saws", "hand": ["jeweller", "scribes", "watermill"]}
    game = game_at(rules_of("base"), ann, season="autumn")
    while not str(move := decide(Greedy(), game)).startswith("offer"):
        game.play(PASS if PASS in game.legal_moves() else move)
    assert str(move) == "offer scribes"


def test_it_drafts_the_best_tile():
    rules = kfdsl.load("open", ["keythedral.score=40"])
    best = rules.tile_ids["keythedral"]
    games = [kfdsl.Game(rules, 4, seed) for seed in range(12)]
    picks = [decide(Greedy(), game).tile for game in games if best in game.table.players[game.seat].packet]
    assert set(picks) == {best}


def test_it_builds_villages_that_are_joined_by_road():
    rules, needy, joined = rules_of("base"), 0, 0
    games = [play(rules, ["greedy"] * 4, seed) for seed in range(4)]
    for village in (player.village for game in games for player in game.table.players):
        tiles = {tile for tile in village.spots if rules.tiles[tile].back} - {village.home}
        needy += len(tiles)
        joined += len(tiles & village.linked(village.home, Way.ROAD))
    assert joined >= 0.9 * needy > 40


def test_a_price_that_depends_on_a_rivals_secrets_gives_no_illegal_move():
    rules = with_novelty(use="pay (best_rival(count(skills))) saws then gain 30 points")
    game = game_at(rules, {}, {"name": "Bob", "screen": "2 picks"}, offer=["novelty"])
    assert decide(Greedy(), game) in game.legal_moves()


def test_an_effect_that_it_has_never_heard_of_is_valued_by_its_footprint():
    class Wager:
        """Costs a point, and gives five."""

        is_simple = True
        parts = tuple
        own = Footprint(costs=(Quantity(Unit.POINTS, Number(1)),), gives=(Quantity(Unit.POINTS, Number(5)),))

    for points, worth in ((0, 0), (1, 4)):
        table = game_at(rules_of("base"), {"points": points}).table
        assert Greedy().valuation(table, 0).worth(Wager(), Scope(0)) == worth


def test_a_decision_without_an_answer_of_its_own_is_settled_by_trying_its_moves():
    game = game_at(with_novelty(use="gain 1 point or gain 5 points or produce 1 wood"), {}, offer=["novelty"])
    game.play("use novelty 1 red")
    valuation = Greedy().valuation(game.table, 0)
    assert str(by_trial(valuation, game.decision, game.legal_moves())) == "choose option 2"


def test_every_rule_and_occasion_has_a_worth():
    assert {*abilities.RULE_WORTHS, TRANSPORT_OVER} == {rule.index for rule in RULES.values()}
    assert set(abilities.TIMES_A_SEASON) == set(Occasion)
