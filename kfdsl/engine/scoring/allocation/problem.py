"""What the allocation is asked and what it answers. Sets of stocks are bit masks over their indexes."""

from collections.abc import Sequence
from typing import NamedTuple

from kfdsl.support.diagnostics import KfdslError

SEARCH_LIMIT = 2_000_000
"""The steps after which the search leaves a group of lines to the solver. A step is one number worked out."""
NODE_LIMIT = 20_000
"""The branches after which the solver gives up."""


class Need(NamedTuple):
    """`count` pieces for each time that a line scores, from one of `options`, picked for the whole line."""

    count: int  # type: ignore[assignment]  # hides tuple.count
    options: tuple[int, ...]


class SetLine(NamedTuple):
    """`points` for each time that all its needs are met, at most `cap` times."""

    points: int
    needs: tuple[Need, ...]
    cap: int | None


class Award(NamedTuple):
    """How often a line scores, and the (stock index, count) pairs that it uses up."""

    times: int
    spent: tuple[tuple[int, int], ...]


class LinePlan(NamedTuple):
    """How often a line scores, and the option picked for each of its needs."""

    times: int
    masks: tuple[int, ...]


class TooHard(KfdslError):
    """The best allocation was not found and proved within the limits."""


class Work:
    """The steps taken so far: a count and not a clock, so that every machine gives the same answer."""

    def __init__(self) -> None:
        self.steps = 0

    def add(self, steps: int) -> None:
        self.steps += steps
        if self.steps > SEARCH_LIMIT:
            raise TooHard


def pieces_in(stocks: Sequence[int], mask: int) -> int:
    pieces = 0
    while mask:
        index = mask.bit_length() - 1
        pieces += stocks[index]
        mask ^= 1 << index
    return pieces


def most_times(stocks: Sequence[int], line: SetLine) -> int:
    """How often the line could score if no need competed with another."""
    most = line.cap
    for count, options in line.needs:
        times = 0
        for mask in options:
            times = max(times, pieces_in(stocks, mask) // count)
        if most is None or times < most:
            most = times
    return most or 0
