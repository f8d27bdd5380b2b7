"""How strong the bots are, and how fast greedy is beside catanatron's random players.

Name the parts to run: `speed`, `greedy`, `search`, `decoys` and `tiles`. Without a name, all run.
Training uses none of these seeds.
"""

import statistics
import sys
from collections import Counter

import kfdsl
from kfdsl.bots.registry import decide, make_bot
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.events import EventKind
from kfdsl.model.sorts import Sort
from tests.bench.speed import play_theirs, timed
from tests.bots.matches import DECOYS, challenge, play

PACKS = ("base", "harbour")
FIRST_SEED = 5_000_000
ROUNDS = 10
GAMES_A_ROUND = 30
GREEDY_GAMES = 400
SEARCH_GAMES = 40
SURVEY_GAMES = 100
SURVEYED = ("base", "tabletop", "harbour", "quick", "long", "open", "farmers", "merchants", "promos")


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


def decoys(games=SURVEY_GAMES):
    for name, pack in (("tabletop", "tabletop"), ("with decoys", DECOYS)):
        rules, seeds = kfdsl.load(pack), range(FIRST_SEED, FIRST_SEED + games)
        scores = [score for seed in seeds for score in play(rules, ["greedy"] * 4, seed).scores()]
        print(f"{name:12} mean score {statistics.mean(scores):.1f} in {games} games")


def count_events(rules, seed, counts):
    """Adds one game's events by their kind and tile, and its bred animals, finished cards and attachments."""
    game, bots = kfdsl.Game(rules, 4, seed), [make_bot("greedy", seed) for _ in range(4)]
    table = game.table
    counts.update((EventKind.OFFER, tile) for tile in table.offer)
    table.journal = []
    while not game.is_over:
        game.play(decide(bots[game.seat], game))
    is_using = False
    for event in table.journal:
        counts[event.what, event.tile] += 1
        if event.what in (EventKind.USE, EventKind.CARGO):
            is_using = event.what is EventKind.USE
        # An animal that comes from no use and no ability was bred.
        if event.what is EventKind.PRODUCE and not is_using and not table.side(event.tile).abilities:
            counts["animals bred"] += sum(
                count for kind, count in event.goods if rules.pieces.in_fields >> kind & 1
            )
        counts["attachments bought"] += event.what is EventKind.ATTACH and bool(event.goods)
    for seat, player in enumerate(table.players):
        entries = score_sheet(table, seat).entries
        counts["cards finished"] += sum(entry.tile in player.cards and entry.points > 0 for entry in entries)


def tiles(games=SURVEY_GAMES, packs=SURVEYED):
    """Which tiles four greedy bots neglect, and how much of the expansions they play."""
    for name in packs:
        rules, counts = kfdsl.load(name), Counter()
        for seed in range(FIRST_SEED, FIRST_SEED + games):
            count_events(rules, seed, counts)
        offered = [
            tile for tile in rules.tiles if counts[EventKind.OFFER, tile.index] and tile.sort is Sort.TILE
        ]
        unused = [tile.id for tile in offered if tile.has_use and not counts[EventKind.USE, tile.index]]
        wins = {
            tile.id: (counts[EventKind.WIN, tile.index], counts[EventKind.OFFER, tile.index])
            for tile in offered
        }
        rare = [f"{tile} {won} of {offers}" for tile, (won, offers) in wins.items() if 5 * won < offers]
        each = [
            f"{counts[what] / games:.1f} {what}" for what in counts if isinstance(what, str) and counts[what]
        ]
        print(
            f"{name:10} in {games} games: never used {unused}, seldom won {rare}, in a game {each}",
            flush=True,
        )


PARTS = {
    "speed": speed,
    "greedy": lambda: strength("greedy", "random", 4, GREEDY_GAMES),
    "search": lambda: strength("search", "greedy", 4, SEARCH_GAMES),
    "decoys": decoys,
    "tiles": tiles,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
