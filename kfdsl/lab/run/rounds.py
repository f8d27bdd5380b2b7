"""Playing some rounds of a study, wherever that happens, and adding up what they show."""

from __future__ import annotations

import pickle
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from kfdsl.engine.game import Game, new_table, tiles_called
from kfdsl.engine.moves.types import Move
from kfdsl.lab.run.measuring import GameObserver, MeasureKey, Measurements
from kfdsl.lab.stats.estimates import Tally
from kfdsl.lab.study import Study
from kfdsl.runner.runner import Runner
from kfdsl.support.diagnostics import KfdslError

FAILURES_KEPT = 5


class Failure(NamedTuple):
    """A game that failed. `record` is the saved game up to that move, if it came so far."""

    variant: str
    seed: int
    message: str
    record: str | None

    @property
    def file(self) -> str | None:
        """A name for the record that no other game has."""
        return self.record and f"failed-{self.seed}-{sha256(self.record.encode()).hexdigest()[:6]}.json"


class GameFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


@dataclass
class Tallies:
    """All that is kept of the games. Its size does not depend on their number. Keys start with a variant."""

    rounds: int = 0
    failed: int = 0
    seconds: float = field(default=0, compare=False)
    failures: list[Failure] = field(default_factory=list)
    measures: dict[tuple[int, MeasureKey], Tally] = field(default_factory=lambda: defaultdict(Tally))
    differences: dict[tuple[int, MeasureKey], Tally] = field(default_factory=lambda: defaultdict(Tally))
    scores: Counter[tuple[int, int]] = field(default_factory=Counter)

    def absorb(self, later: Tallies) -> None:
        self.rounds += later.rounds
        self.failed += later.failed
        self.seconds += later.seconds
        self.failures = (self.failures + later.failures)[:FAILURES_KEPT]
        self.scores.update(later.scores)
        for mine, theirs in ((self.measures, later.measures), (self.differences, later.differences)):
            for key, tally in theirs.items():
                mine[key].absorb(tally)


def play_batch(pickled_study: bytes, rounds: range) -> Tallies:
    """Play rounds on a worker. The study is unpacked once, so what bots work out about the rules is kept."""
    return play_rounds(_unpickled(pickled_study), rounds)


@lru_cache(maxsize=2)
def _unpickled(pickled_study: bytes) -> Study:
    study: Study = pickle.loads(pickled_study)
    return study


def play_rounds(study: Study, rounds: range) -> Tallies:
    """Plays and tallies rounds. Each counts whole or not at all, so that pairs stay pairs."""
    tallies, began = Tallies(), time.perf_counter()
    for round in rounds:
        try:
            played = [_play(study, variant, round) for variant in range(len(study.variants))]
        except GameFailed as failed:
            tallies.absorb(Tallies(failed=1, failures=[failed.failure]))
            continue
        tallies.rounds += 1
        first = played[0][0]
        for variant, (measurements, totals) in enumerate(played):
            tallies.scores.update((variant, total) for total in totals)
            for measure, value in measurements.items():
                tallies.measures[variant, measure].observe(value)
                if study.compares and variant and measure in first:
                    tallies.differences[variant, measure].observe(value - first[measure])
    tallies.seconds = time.perf_counter() - began
    return tallies


class _MeasuredGame(Runner):
    """A game with an observer. `move` is the one that is being made, so that a failure can name it."""

    def __init__(self, game: Game, seats: Sequence[str]) -> None:
        super().__init__(game, seats)
        self.observer = GameObserver(game)
        self.move: Move | None = None

    def _apply(self, move: Move | str) -> None:
        assert not isinstance(move, str)  # only people type their moves
        self.move = move
        self.observer.follow(move)
        self.game.play(move)
        self.move = None


def _play(study: Study, variant: int, round: int) -> tuple[Measurements, list[int]]:
    (name, rules, _), seed = study.variants[variant], study.seed_of(variant, round)
    runner = None
    try:
        table = new_table(
            rules, len(study.seats), seed, journal=True, featured=tiles_called(rules, study.featured)
        )
        runner = _MeasuredGame(Game.at(table, seed), study.seats)
        runner.play_bots()
        return runner.observer.measurements(), runner.observer.totals
    except Exception as error:
        message = str(error) if isinstance(error, KfdslError) else repr(error)
        message += f', on the move "{runner.move}"' if runner and runner.move else ""
        record = _record(runner.game, study.seats) if runner else None
        raise GameFailed(Failure(name, seed, message, record)) from error


def _record(game: Game, seats: Sequence[str]) -> str | None:
    """The saved game, as far as it replays: without the move that failed."""
    from kfdsl.records.record import Record
    from kfdsl.records.saved_game import record_text

    record, played = Record.of(game, seats), 0
    with suppress(Exception):
        replay = record.start()
        for seat, move in record.moves:
            if replay.seat != seat:
                break
            replay.play(move)
            played += 1
    with suppress(Exception):
        return record_text(Record.of(record.game(played), seats), "")
    return None
