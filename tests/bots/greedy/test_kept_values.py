"""What greedy keeps between moves never changes a move."""

import random

import pytest

import kfdsl
from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.bots.registry import decide
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.turns.turn import Turn
from tests.builds import changes_the_code
from tests.games import combined
from tests.generated import generated_pack

HOME = {"use": "transport count(workers) then upgrade 1"}
CENSUS = {
    "extends": "base",
    "tiles": {"census": {"deck": "spring", "roads": [1, 4], "score": "total(transport)"}},
    "change": {f"home_{number}": HOME for number in range(1, 7)},
}
"""The census's points change with the workers behind the screen, although it names none."""


def worths(bot, game):
    """More than the move shows: the worth of each tile that can be won, and of each use."""
    table = game.view(game.seat).table
    valuation = bot.valuation(table, game.seat)
    built = [tile for player in table.players for tile in player.village.spots]
    unowned = [tile for tile in (*table.offer, *table.boats, *table.row) if table.owners[tile] == NOBODY]
    return [*map(valuation.tile_worth, unowned), *map(valuation.use_worth, [*table.offer, *built])]


def compare_with_new_bots(game, seed):
    """A third of the moves are random, to reach what greedy would avoid."""
    veteran, dice = Greedy(), random.Random(seed)
    while not game.is_over:
        move, novice = decide(veteran, game), Greedy()
        assert decide(novice, game) == move
        if isinstance(game.decision, Turn):
            assert worths(novice, game) == worths(veteran, game)
        game.play(dice.choice(game.legal_moves()) if dice.random() < 1 / 3 else move)


@pytest.mark.parametrize("seed", range(6))
def test_in_generated_packs(seed):
    compare_with_new_bots(kfdsl.Game(kfdsl.load(generated_pack(seed)), 2 + seed % 2, seed), seed)


@pytest.mark.parametrize("seed", range(2))
def test_with_all_expansions(seed):
    compare_with_new_bots(kfdsl.Game(combined("farmers", "merchants", "promos"), 3, seed), seed)


@pytest.mark.parametrize("seed", range(3))
def test_with_a_total_of_amounts_that_change(seed):
    compare_with_new_bots(kfdsl.Game(kfdsl.load(CENSUS), 4, seed, offer=["census"]), seed)


@changes_the_code
def test_the_comparison_notices_a_value_that_is_kept_too_long(monkeypatch):
    monkeypatch.setattr(
        Holdings, "suits", lambda kept, table: kept.village is table.players[kept.seat].village
    )
    with pytest.raises(AssertionError):
        compare_with_new_bots(kfdsl.Game(kfdsl.load(CENSUS), 4, 0, offer=["census"]), 0)
