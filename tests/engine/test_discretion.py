"""A discreet game asks a forced choice too, wherever skipping it would give a secret away."""

import random

import pytest

import kfdsl
from kfdsl.engine.turns.turn import Turn
from tests.games import combined
from tests.generated import generated_pack
from tests.invariants import EXPANSIONS, snapshot, thrifty_move, with_other_secrets


def discreet(rules, players, seed):
    game = kfdsl.Game(rules, players, seed)
    game.table.is_discreet = True
    return game


def at_the_brewer(**skills):
    game = kfdsl.Game(kfdsl.load("base"), 2, seed=1, offer=["brewer"])
    game.table.is_discreet = True
    kinds = {kind.id: kind.index for kind in game.rules.pieces.kinds}
    for skill, count in skills.items():
        game.table.give(game.seat, game.table.from_pools(((kinds[skill], count),)), in_sight=False)
    game.play(f"use brewer 1 {next(iter(game.view(game.seat).screen))}")
    return game


def test_two_picks_are_asked_for_as_a_pick_and_a_saw_are():
    forced, free = at_the_brewer(pick=2), at_the_brewer(pick=1, saw=1)
    assert (forced.is_forced, free.is_forced) == (True, False)
    assert list(map(str, forced.legal_moves())) == ["choose 1 pick"]
    for game in (forced, free):
        game.play("choose 1 pick")
    assert (len(forced.history), len(free.history)) == (1, 2)


@pytest.mark.parametrize("seed", range(6))
def test_the_history_of_a_discreet_game_plays_in_a_plain_one(seed):
    rules = kfdsl.load(generated_pack(seed)) if seed else combined(*EXPANSIONS)
    game, plain, dice = discreet(rules, 3, seed), kfdsl.Game(rules, 3, seed), random.Random(seed)
    while not game.is_over:
        game.play(thrifty_move(game.legal_moves(), dice))
    for _, move in game.history:
        plain.play(str(move))
    plain.table.is_discreet = True
    assert snapshot(plain.table) == snapshot(game.table)


@pytest.mark.parametrize("packs", [("base",), ("harbour",), EXPANSIONS])
def test_which_decision_comes_next_follows_from_what_a_rival_sees(packs):
    forced = 0
    for seed in range(3):
        game, dice = discreet(combined(*packs), 3, seed), random.Random(seed)
        while not game.is_over:
            forced += game.is_forced
            move, twin = thrifty_move(game.legal_moves(), dice), game.copy()
            if isinstance(game.decision, Turn):
                twin = with_other_secrets(twin, (game.seat + 1) % 3, dice)
                twin.table.chance = game.table.chance.copy()
            game.play(move)
            if move in twin.legal_moves():
                twin.play(move)
                assert open_decision(twin) == open_decision(game), move
    assert forced


def open_decision(game):
    return None if game.is_over else (game.seat, type(game.decision))
