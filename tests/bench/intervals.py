"""Whether a study's intervals keep their word. Arguments name the parts to run; the default is all."""

import random
import sys
from concurrent.futures import ProcessPoolExecutor

from scipy.stats import binomtest

from kfdsl.lab.stats.estimates import RISK, Tally
from tests.lab.studies import played_here, study_of, variant

SHAPES = {  # the true mean, what other tiles make plausible, and one game
    "normal": (10, 0, lambda dice: dice.gauss(10, 15)),
    "exponential": (10, 0, lambda dice: dice.expovariate(0.1)),
    "12 points half of the time": (6, 12, lambda dice: 12 * (dice.random() < 0.5)),
    "12 points one time in ten": (1.2, 12, lambda dice: 12 * (dice.random() < 0.1)),
    "the same, where no other tile scores": (1.2, 0, lambda dice: 12 * (dice.random() < 0.1)),
}


def coverage():
    """How often the interval of an amount holds the true mean."""
    dice, repeats = random.Random(1), 4000
    for name, (mean, plausible, draw) in SHAPES.items():
        shares = {}
        for games in (3, 10, 30, 200):
            held = 0
            for _ in range(repeats):
                tally = Tally()
                for _ in range(games):
                    tally.observe(draw(dice))
                _, low, high, _ = tally.amount(plausible=plausible)
                held += low <= mean <= high
            shares[games] = held / repeats
        figures = ", ".join(f"{share:.1%} of {games} games" for games, share in shares.items())
        yield f"coverage, {name}: {figures}", min(shares.values()) >= 1 - RISK - 0.007  # two standard errors


def raises_an_alarm(seats, games, repeat):
    base = variant()
    seeds = {"seed": 2 * repeat, "second_seed": 2 * repeat + 1}
    findings = played_here(study_of(base, base, seats=seats, games=games, compares=True, **seeds))
    return any(difference.is_significant for difference in findings.outcomes[1].differences)


def alarms():
    """The base pack against itself on other seeds. One significant difference of some 400 is an alarm."""
    for bot, games, repeats in (("random", 20, 200), ("random", 200, 40), ("greedy", 30, 40)):
        with ProcessPoolExecutor() as pool:
            count = sum(pool.map(raises_an_alarm, [(bot,) * 4] * repeats, [games] * repeats, range(repeats)))
        is_too_many = binomtest(count, repeats, RISK, alternative="greater").pvalue < RISK
        yield f"false alarms, {games} games of {bot} bots: {count} in {repeats} comparisons", not is_too_many


def main():
    parts = {part.__name__: part for part in (coverage, alarms)}
    missed = 0
    for name in sys.argv[1:] or parts:
        for line, is_met in parts[name]():
            print(line + "  MISSED" * (not is_met), flush=True)
            missed += not is_met
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
