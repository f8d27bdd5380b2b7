"""The exact allocation beside HiGHS, on the same seeded villages, in CPU time. The totals must agree."""

import json
import random
import statistics
import time

import kfdsl
from kfdsl.engine.scoring.allocation import allocate
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.records.positions import read_position
from tests import allocations
from tests.folders import CASES

VILLAGES = {
    "4 to 7 scoring tiles": (allocations.ordinary_village, 100),
    "every scoring tile, 170 pieces": (allocations.full_village, 20),
    "the same and 5 invented lines": (allocations.invented_village, 20),
}


def timed(solve, *problem):
    start = time.process_time()
    answer = solve(*problem)
    return 1000 * (time.process_time() - start), answer


def with_six_contracts():
    """The worked villages of the expansions, each dealt six contracts in five ways, and scored whole."""
    pack = {"extends": ["farmers", "merchants", "promos"]}
    rules, times = kfdsl.load(pack), []
    contracts = [tile.index for tile in rules.tiles if rules.decks[tile.deck].id == "contract"]
    for case in map(json.loads, (CASES / "expansions.jsonl").read_text().splitlines()):
        if case["pack"] == pack:
            table = read_position(case["position"], rules, for_play=False)
            for seed in range(5):
                table.players[0].cards = tuple(random.Random(seed).sample(contracts, 6))
                times.append(timed(score_sheet, table, 0)[0])
    return times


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
    times = with_six_contracts()
    print(f"{'six contracts, and animals':32} {statistics.median(times):8.2f} {max(times):8.2f}")


if __name__ == "__main__":
    main()
