"""Improve the bots' weights by self-play, and write them where the bots read them."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from kfdsl.bots.greedy.weights import flatten, learned_weights
from kfdsl.lab.executors import open_executor
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.shipped import WEIGHTS
from kfdsl.training.learner import FIRST_SEED, TrainingSchedule, train


def main(arguments: Sequence[str] | None = None) -> None:
    usual = TrainingSchedule()
    parser = argparse.ArgumentParser("python -m kfdsl.training", description=__doc__)
    parser.add_argument("--rounds", type=_positive, default=usual.rounds, help="default: %(default)s")
    parser.add_argument(
        "--matches", type=_positive, default=usual.matches, help="in a round; default: %(default)s"
    )
    parser.add_argument("--workers", type=_positive, help="default: one for each core")
    parser.add_argument("--cluster", metavar="ADDRESS", help="play on this Dask cluster")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="default: the file that the bots read")
    asked = parser.parse_args(arguments)
    if not asked.output.parent.is_dir():
        parser.error(f"there is no folder {asked.output.parent}")
    weights, played = learned_weights(), json.loads(WEIGHTS.read_text(encoding="utf-8"))["games"]
    schedule = TrainingSchedule(asked.rounds, asked.matches, first_seed=FIRST_SEED + played)
    try:
        with open_executor(asked.workers, asked.cluster, print) as executor:
            for number, learned in enumerate(train(executor, schedule, weights), 1):
                weights = learned
                print(f"round {number} of {schedule.rounds}", flush=True)
    except KfdslError as error:
        parser.exit(1, f"error: {error}\n")
    data = {
        "generated_by": "make train",
        "games": played + schedule.games,
        "figures": flatten(weights),
        "turns": weights.turns,
    }
    asked.output.write_text(json.dumps(data, indent=2) + "\n", encoding="utf-8", newline="\n")
    print(f"wrote {asked.output}, after {schedule.games} games")


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number above 0')
    return int(text)


if __name__ == "__main__":
    main()
