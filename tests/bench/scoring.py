"""The exact allocation beside HiGHS, on the same seeded villages, in CPU time. The totals must agree."""

import random
import statistics
import time

from kfdsl.engine.scoring.allocation import allocate
from tests import allocations

VILLAGES = {
    "4 to 7 scoring tiles": (allocations.ordinary_village, 100),
    "every scoring tile, 170 pieces": (allocations.full_village, 20),
    "the same and 5 invented lines": (allocations.invented_village, 20),
}


def timed(solve, *problem):
    start = time.process_time()
    answer = solve(*problem)
    return 1000 * (time.process_time() - start), answer


def main():
    print(f"{'ms for one village':32} {'median':>8} {'worst':>8} {'HiGHS':>8} {'ratio':>7}")
    for title, (village, count) in VILLAGES.items():
        ours, theirs = [], []
        for seed in range(count):
            stocks, lines = village(random.Random(seed))
            our_time, awards = timed(allocate, stocks, lines)
            their_time, best = timed(allocations.best_by_highs, stocks, lines)
            assert allocations.score(lines, awards) == best
            ours.append(our_time)
            theirs.append(their_time)
        median, highs = statistics.median(ours), statistics.median(theirs)
        print(f"{title:32} {median:8.2f} {max(ours):8.2f} {highs:8.2f} {highs / median:7.1f}")


if __name__ == "__main__":
    main()
