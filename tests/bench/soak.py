"""Random games of the shipped packs, with every invariant checked at every decision, on all cores.

python -m tests.bench.soak [--games 10000] [--workers N] [PACK ...], where a+b combines two packs.
"""

import argparse
import os
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from kfdsl import load
from tests.invariants import COMBINED, SHIPPED, play_checked

# Half of the games go to the two packs that RULES.md describes.
PACKS = ["base", "tabletop"] * 3 + [*SHIPPED, *map("+".join, COMBINED)]
EVERY_MOVE_PLAYED_IN = 97


@cache
def rules_of(pack):
    return load({"name": pack, "extends": pack.split("+")})


def play(packs, seed):
    """The number of decisions, and what went wrong."""
    lap, pack = divmod(seed, len(packs))
    rules = rules_of(packs[pack])
    players = rules.player_counts[lap % len(rules.player_counts)]
    try:
        return len(play_checked(rules, players, seed, seed % EVERY_MOVE_PLAYED_IN == 0).history), None
    except Exception:
        return 0, traceback.format_exc()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=PACKS)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    began, decisions, failures = time.monotonic(), 0, 0
    with ProcessPoolExecutor(options.workers) as pool:
        games = pool.map(partial(play, options.packs), range(options.games), chunksize=10)
        for done, (count, failure) in enumerate(games, 1):
            decisions += count
            failures += bool(failure)
            if failure or done % 500 == 0:
                print(failure or f"{done:,} games", file=sys.stderr)
    seconds = time.monotonic() - began
    print(f"{options.games:,} games, {decisions:,} decisions, {failures} broken, in {seconds:.0f} s")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
