"""How strong the bots are, and how fast greedy is beside catanatron's random players.

Name the parts to run: `speed`, `greedy` and `search`. Without a name, all run.
No weight was tuned on these seeds.
"""

import statistics
import sys

import kfdsl
from tests.bench.speed import play_theirs, timed
from tests.bots.matches import challenge, play

PACKS = ("base", "harbour")
FIRST_SEED = 5_000_000
ROUNDS = 10
GAMES_A_ROUND = 30
GREEDY_GAMES = 400
SEARCH_GAMES = 40


def play_greedy(rules, seeds):
    for seed in seeds:
        play(rules, ["greedy"] * 4, seed).scores()


def speed():
    """In CPU time, in alternating rounds. Ours includes set-up, views, scoring and all first-time work."""
    packs = {name: kfdsl.load(name) for name in PACKS}
    seconds = {name: [] for name in (*packs, "catanatron")}
    for start in range(FIRST_SEED, FIRST_SEED + ROUNDS * GAMES_A_ROUND, GAMES_A_ROUND):
        seeds = range(start, start + GAMES_A_ROUND)
        seconds["catanatron"].append(timed(play_theirs, seeds)[0])
        for name, rules in packs.items():
            seconds[name].append(timed(play_greedy, rules, seeds)[0])
    for name, own in seconds.items():
        ratios = [theirs / ours for ours, theirs in zip(own, seconds["catanatron"], strict=True)]
        print(
            f"{name:10} {ROUNDS * GAMES_A_ROUND / sum(own):5.1f} games per second,"
            f" {sum(seconds['catanatron']) / sum(own):.2f} times catanatron's"
            f" (rounds from {min(ratios):.2f} to {max(ratios):.2f})"
        )


def strength(challenger, others, players, games):
    """A shared win counts as a loss."""
    from scipy.stats import binomtest

    for name in PACKS:
        match = challenge(
            kfdsl.load(name), challenger, others, players, range(FIRST_SEED, FIRST_SEED + games)
        )
        seconds, results = timed(list, match)
        wins = sum(share == 1 for share, _ in results)
        low, high = binomtest(wins, games).proportion_ci(method="wilson")
        print(
            f"{name:10} {challenger} against {players - 1} {others}: {wins} of {games} won"
            f" ({wins / games:.0%}, 95% interval {low:.0%} to {high:.0%}),"
            f" mean lead {statistics.mean(lead for _, lead in results):.1f}, {seconds / games:.2f} s a game",
            flush=True,
        )


PARTS = {
    "speed": speed,
    "greedy": lambda: strength("greedy", "random", 4, GREEDY_GAMES),
    "search": lambda: strength("search", "greedy", 2, SEARCH_GAMES),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
