"""Greedy plays by the rules that a pack puts in force."""

import pytest

import kfdsl
from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.registry import decide
from kfdsl.engine.moves.types import PASS, Bid, Use
from tests.bots.greedy.positions import game_at
from tests.bots.matches import play


def with_rules(rules):
    prize = {"deck": "spring", "roads": [1, 4], "score": 30}
    return kfdsl.load({"extends": "base", "rules": rules, "tiles": {"prize": prize}})


@pytest.mark.parametrize(
    ("rules", "opening", "fewest", "most"),
    [
        ({"bid.min": 3}, "pass", 3, 6),
        ({"bid.max": 2}, "bid prize 1 red", 2, 2),
        ({"bid.raise": 3}, "bid prize 1 red", 4, 6),
    ],
)
def test_it_bids_for_a_prize_as_the_auction_allows(rules, opening, fewest, most):
    bob = {"name": "Bob", "screen": "6 red"}
    game = game_at(with_rules(rules), {"screen": "6 red"}, bob, offer=["prize"], start="Bob")
    game.play(opening)
    move = decide(Greedy(), game)
    assert isinstance(move, Bid)
    assert (move.tile, fewest <= move.workers <= most) == (game.rules.tile_ids["prize"], True)


def test_it_does_not_pass_early_where_a_pass_is_final():
    rules, kept = kfdsl.load("duel"), []
    for seed in range(4):
        game, bots = kfdsl.Game(rules, 2, seed), [Greedy(), Greedy()]
        while not game.is_over:
            move = decide(bots[game.seat], game)
            if move is PASS:
                kept.append(sum(game.view(game.seat).screen.get(one, 0) for one in ("red", "blue", "yellow")))
            game.play(move)
    assert len(kept) == 4 * 4 * 2
    assert sum(kept) / len(kept) < 3


def test_it_wins_and_uses_every_tile_of_market_day():
    rules = kfdsl.load("market_day")
    market = {tile.index for tile in rules.tiles if rules.decks[tile.deck].id == "market"}
    usable = {tile for tile in market if rules.tiles[tile].front.use}
    assert (len(market), len(usable)) == (9, 5)
    for seed in range(20):
        game = play(rules, ["greedy"] * 4, seed)
        usable -= {move.tile for _, move in game.history if isinstance(move, Use)}
        market -= {tile for player in game.table.players for tile in player.owned}
        if not market | usable:
            break
    assert (market, usable) == (set(), set())


def test_it_wins_some_games_of_solo_and_loses_some():
    rules = kfdsl.load("solo")
    assert 5 <= sum(len(play(rules, ["greedy"], seed).winners()) for seed in range(20)) <= 15
