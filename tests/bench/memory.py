"""Whether a study's memory stays flat from 1,000 games to 10,000, in its own process and in its workers."""

import subprocess
import sys

STUDY = """
import resource, sys
from kfdsl.lab.run.running import run_study
from tests.lab.studies import study_of

study = study_of(seats=("greedy", "random", "random", "random"), games=int(sys.argv[1]))
assert run_study(study).games == study.games
print(*(resource.getrusage(whose).ru_maxrss for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
"""
MOST_GROWTH = 1.1


def peaks(games):
    done = subprocess.run([sys.executable, "-c", STUDY, str(games)], capture_output=True, check=True)
    return [int(kilobytes) / 1024 for kilobytes in done.stdout.split()]


def main():
    is_flat = True
    for name, few, many in zip(("the study", "a worker"), peaks(1000), peaks(10_000), strict=True):
        print(f"{name}: {few:.0f} MB at 1,000 games, {many:.0f} MB at 10,000: ratio {many / few:.2f}")
        is_flat &= many / few <= MOST_GROWTH
    sys.exit(0 if is_flat else f"MISSED: the ratio may be at most {MOST_GROWTH}")


if __name__ == "__main__":
    main()
