"""The engine beside catanatron: four random players, in CPU time, in alternating rounds of one run.

Our side uses the public API, lists every legal move at each decision, and includes set-up and final scoring.
Every game has a seed of its own. No round is left out as a warm-up.
"""

import random
import statistics
import time

import catanatron

import kfdsl
from kfdsl.support.mypyc_compat import build

ROUNDS = 7
OUR_GAMES = 300
THEIR_GAMES = 15
COPIES = 2000
EXPANSIONS = {"extends": ["farmers", "merchants", "promos"]}
EXPANSION_GAMES = 100


def their_game(seed):
    return catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed + 1)


def play_ours(rules, seeds):
    decisions = moves = 0
    for seed in seeds:
        game, choose = kfdsl.Game(rules, players=4, seed=seed), random.Random(seed).choice
        while not game.is_over:
            legal = game.legal_moves()
            decisions += 1
            moves += len(legal)
            game.play(choose(legal))
        game.scores()
    return decisions, moves


def play_theirs(seeds):
    decisions = moves = 0
    for seed in seeds:
        game = their_game(seed)
        while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
            decisions += 1
            moves += len(game.state.playable_actions)
            game.play_tick()
    return decisions, moves


def our_mid_game(rules, seed):
    game, choose = kfdsl.Game(rules, players=4, seed=seed), random.Random(seed).choice
    moments = []
    while not game.is_over:
        moments.append(game.copy())
        game.play(choose(game.legal_moves()))
    return moments[len(moments) // 2]


def their_mid_game(seed):
    game = their_game(seed)
    for _ in range(play_theirs([seed])[0] // 2):
        if game.winning_color() is None:
            game.play_tick()
    return game


def copy_often(game):
    for _ in range(COPIES):
        game.copy()


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def measure(play, games, mid_game):
    seconds, (decisions, moves) = timed(play)
    return {
        "decisions per second": decisions / seconds,
        "games per second": games / seconds,
        "moves per decision": moves / decisions,
        "copies per second": COPIES / timed(copy_often, mid_game)[0],
    }


def one_round(rules, number):
    ours = range(number * OUR_GAMES, (number + 1) * OUR_GAMES)
    theirs = range(number * THEIR_GAMES, (number + 1) * THEIR_GAMES)
    return (
        measure(lambda: play_ours(rules, ours), OUR_GAMES, our_mid_game(rules, number)),
        measure(lambda: play_theirs(theirs), THEIR_GAMES, their_mid_game(number)),
    )


def decisions_per_second(rules, number):
    seeds = range(number * EXPANSION_GAMES, (number + 1) * EXPANSION_GAMES)
    seconds, (decisions, _) = timed(play_ours, rules, seeds)
    return decisions / seconds


def main():
    rules, expanded = kfdsl.load("base"), kfdsl.load(EXPANSIONS)
    rounds, shares = [], []
    for number in range(ROUNDS):
        rounds.append(one_round(rules, number))
        shares.append(decisions_per_second(expanded, number) / rounds[-1][0]["decisions per second"])
    print(f"kfdsl is {build()}")
    print(f"{f'median of {ROUNDS} rounds':22} {'kfdsl':>10} {'catanatron':>11} {'ratio':>7}  range")
    for figure in rounds[0][0]:
        ours, theirs = ([side[figure] for side in sides] for sides in zip(*rounds, strict=True))
        ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
        print(
            f"{figure:22} {statistics.median(ours):10,.1f} {statistics.median(theirs):11,.1f}"
            f" {statistics.median(ratios):7.2f}  {min(ratios):.2f} to {max(ratios):.2f}"
        )
    print(
        f"With all three expansions: {statistics.median(shares):.2f} of those decisions per second,"
        f" {min(shares):.2f} to {max(shares):.2f}"
    )


if __name__ == "__main__":
    main()
