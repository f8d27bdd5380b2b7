"""Random games of the shipped packs, with every invariant checked at every decision, on all cores.

python -m tests.bench.soak [--games 10000] [--workers N] [--light] [PACK ...], where a+b combines two packs,
and "generated" stands for a hundred random packs.

With --light, one game in fifty gets every check. The others are checked for where their pieces and tiles are.
"""

import argparse
import os
import random
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from kfdsl import load
from tests.generated import generated_pack
from tests.invariants import COMBINED, EXPANSIONS, ORIGINALS, SHIPPED, VARIANTS, play_checked

# Most of the games go to the published game and its expansions.
PUBLISHED = ["base", "tabletop", *EXPANSIONS, "+".join(EXPANSIONS), "+".join(reversed(EXPANSIONS))]
PACKS = [*PUBLISHED * 2, *SHIPPED, *VARIANTS, *ORIGINALS, *map("+".join, COMBINED)]
GENERATED = [str(seed) for seed in range(1000, 1100)]
FULLY_CHECKED_IN = 50
EVERY_MOVE_PLAYED_IN = 97


@cache
def rules_of(pack):
    if pack.isdecimal():
        return load(generated_pack(int(pack)))
    return load({"name": pack, "extends": pack.split("+")})


def play(packs, is_light, seed):
    """The number of decisions, and what went wrong."""
    lap, pack = divmod(seed, len(packs))
    rules = rules_of(packs[pack])
    players = rules.player_counts[lap % len(rules.player_counts)]
    # Drawn, not counted off, so that the full checks fall on every pack and number of players.
    is_light = is_light and random.Random(seed).randrange(FULLY_CHECKED_IN) > 0
    try:
        game = play_checked(rules, players, seed, seed % EVERY_MOVE_PLAYED_IN == 0, is_light)
        return len(game.history), None
    except Exception:
        return 0, traceback.format_exc()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=PACKS)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--light", action="store_true")
    options = parser.parse_args()
    packs = [one for pack in options.packs for one in (GENERATED if pack == "generated" else [pack])]
    began, decisions, failures = time.monotonic(), 0, 0
    with ProcessPoolExecutor(options.workers) as pool:
        games = pool.map(partial(play, packs, options.light), range(options.games), chunksize=10)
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
