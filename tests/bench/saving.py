"""What `play --save` costs in a game of ten times the usual length, and whether a late move costs more."""

import io
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

import kfdsl
from kfdsl.cli.play_loop import TerminalGame
from kfdsl.runner.recording import RecordingRunner, new_record

TIMES_USUAL = 10
MOST_RATIO = 3
ROUNDS = 5


def new_game(rules, seed):
    return new_record(rules, ["Ann", "Bob", "Cleo", "Dan"], ["random"] * 4, seed, [])


def length(record):
    runner = RecordingRunner(record)
    runner.play_bots()
    return runner.steps


def long_game(moves):
    """The base game, with its first season played over and over until it has that many moves."""
    turns = ["offer 1 from spring", "take turns", "settle the bids", "produce 4 random workers"]
    for repeats in range(5, 120, 5):
        record = new_game(kfdsl.load({"extends": "base", "seasons": {"spring": turns * repeats}}), 1)
        if length(record) >= moves:
            return record
    sys.exit("no game was long enough")


def seconds(record, path):
    """By the wall clock, as waiting for the disk counts. With --json there is no story to hide the cost."""
    began = time.perf_counter()
    with redirect_stdout(io.StringIO()):
        game = TerminalGame(record, None, as_json=True)
        if path:
            game.save_as(path)
        assert game.run() == 0
    return time.perf_counter() - began


def costs_of_saving(record, path):
    runner, costs = RecordingRunner(record), []
    runner.save_as(path)
    while runner.bot_decides:
        runner.play_bots(lambda: False)
        began = time.perf_counter()
        runner.save()
        costs.append(time.perf_counter() - began)
    return costs


def main():
    usual = median(length(new_game(kfdsl.load("base"), seed)) for seed in range(9))
    record = long_game(TIMES_USUAL * usual)
    with tempfile.TemporaryDirectory() as folder:
        pairs = [(seconds(record, Path(folder, f"{n}.json")), seconds(record, None)) for n in range(ROUNDS)]
        costs = costs_of_saving(record, Path(folder, "costs.json"))
    ratio, tenth = median(saved / unsaved for saved, unsaved in pairs), len(costs) // 10
    saved, unsaved = map(median, zip(*pairs, strict=True))
    print(f"{len(costs):,} moves, where {usual} are usual: {saved:.2f} s saved, {unsaved:.2f} s unsaved")
    print(f"ratio {ratio:.2f}")
    early, late = (1e6 * median(part) for part in (costs[:tenth], costs[-tenth:]))
    print(f"saving a move: {early:.0f} microseconds in the first tenth, and {late:.0f} in the last")
    sys.exit(0 if ratio <= MOST_RATIO else f"MISSED: the ratio may be at most {MOST_RATIO}")


if __name__ == "__main__":
    main()
