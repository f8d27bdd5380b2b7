"""The bot that does not think."""

from __future__ import annotations

import random
from collections.abc import Sequence

from kfdsl.engine.game import View
from kfdsl.engine.moves.types import Move


class Random:
    """A bot to which every legal move is as likely as any other."""

    def __init__(self, seed: int) -> None:
        self._roll = random.Random(seed).random

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        return self.pick(moves)

    def pick(self, moves: Sequence[Move]) -> Move:
        return moves[int(self._roll() * len(moves))]
