"""Bots that play at random, and go wrong in the ways that a study has to outlive."""

import os
import signal
from pathlib import Path

from kfdsl.bots.random import Random


class Steady:
    def __init__(self, seed):
        self.luck, self.round = Random(seed), seed // 4 % 1000

    def choose(self, view, moves):
        if view.season == "summer":
            self.mishap()
        return self.luck.pick(moves)

    def mishap(self):
        pass


class KilledOnce(Steady):
    def mishap(self):
        witness = Path(os.environ["KFDSL_TEST_WITNESS"])
        if self.round == 5 and not witness.exists():
            witness.touch()
            os.kill(os.getpid(), signal.SIGKILL)


class AlwaysKilled(Steady):
    def mishap(self):
        if self.round == 2:
            os.kill(os.getpid(), signal.SIGKILL)


class Faulty(Steady):
    def mishap(self):
        print("thinking aloud")
        if self.round == 3:
            raise ValueError("out of ideas")


class Hopeless(Steady):
    def mishap(self):
        raise ValueError("out of ideas")


class Stuck(Steady):
    def mishap(self):
        if self.round == 4:
            Path(os.environ["KFDSL_TEST_WITNESS"]).write_text(str(os.getpid()))
            signal.pause()
