"""A line for each of many seeded games. The compiled build must print what pure Python does."""

import sys
from hashlib import blake2b

import kfdsl
from kfdsl.bots.seats import decide, make_bot
from kfdsl.core.native import build
from kfdsl.engine.narration import play_scene
from tests.invariants import COMBINED, SHIPPED

SEEDS = 10


def digest(rules, bots, seed):
    """Of every list of legal moves, every move, all that came of it, and the scores."""
    game, seen = kfdsl.Game(rules, len(bots), seed), blake2b(digest_size=8)
    seats = [make_bot(name, seed + seat) for seat, name in enumerate(bots)]
    while not game.is_over:
        seen.update(repr(game.legal_moves()).encode())
        seen.update(repr(play_scene(game, decide(seats[game.seat], game))).encode())
    return f"{seen.hexdigest()} {game.scores()}"


def main():
    wanted = "compiled" if "--compiled" in sys.argv else "pure Python"
    if build() != wanted:
        sys.exit(f"this kfdsl is {build()}, not {wanted}")
    for packs in (*([pack] for pack in SHIPPED), *map(list, COMBINED)):
        rules = kfdsl.load({"extends": packs})
        for seed in range(SEEDS):
            for bot in ("random", "greedy"):
                print(packs, bot, seed, digest(rules, [bot] * (2 + seed % 5), seed))
        print(packs, "search", digest(rules, ["search:4", "greedy"], 0))


if __name__ == "__main__":
    main()
