"""A line for each of many seeded games. The compiled build must print what pure Python does.

Pure Python pickles the rules into the file that is named, and the compiled build plays those.
"""

import pickle
import sys
from hashlib import blake2b
from pathlib import Path

import kfdsl
from kfdsl.bots.registry import decide, make_bot
from kfdsl.records.narration import play_scene
from kfdsl.support.mypyc_compat import build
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
    sent, mixes = Path(sys.argv[1]), [*([pack] for pack in SHIPPED), *map(list, COMBINED)]
    if wanted != "compiled":
        sent.write_bytes(pickle.dumps([kfdsl.load({"extends": packs}) for packs in mixes]))
    for packs, rules in zip(mixes, pickle.loads(sent.read_bytes()), strict=True):
        for seed in range(SEEDS):
            for bot in ("random", "greedy"):
                print(packs, bot, seed, digest(rules, [bot] * (2 + seed % 5), seed))
        print(packs, "search", digest(rules, ["search:4", "greedy"], 0))


if __name__ == "__main__":
    main()
