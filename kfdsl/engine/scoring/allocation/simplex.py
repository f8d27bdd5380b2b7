"""The best way to score if lines could score a fraction of a time: the dual simplex method, in integers."""

from collections.abc import Sequence
from math import gcd
from operator import mul
from typing import NamedTuple

Limit = tuple[int, ...]
"""`(0, a1, ..., an, b)` says that a1 * times1 + ... + an * timesn <= b. The first weight is the score's."""


def limit(weights: Sequence[int], most: int) -> Limit:
    """A limit on the score and the times, rounded down as far as whole numbers allow."""
    divisor = gcd(*weights)
    if divisor > 1:
        return (*[weight // divisor for weight in weights], most // divisor)
    return (*weights, most)


def bound(size: int, axis: int, sign: int, most: int) -> Limit:
    """The limit `sign * point[axis] <= most`, for points of `size` numbers."""
    return (0,) * axis + (sign,) + (0,) * (size - axis - 1) + (most,)


class Corner(NamedTuple):
    """The best point within as many limits as there are lines.

    `point` is the score followed by each line's times. Leaving `limits[i]` by one while keeping to
    the others moves it by `edges[i]`. Both are multiplied by `scale`, which keeps them whole. Every edge
    leads to a lower score, or else to fewer times for the earliest line that it changes, so the method
    cannot go round in circles.
    """

    point: list[int]
    edges: list[list[int]]
    limits: list[Limit]
    scale: int

    @staticmethod
    def at_most(points: Sequence[int], times: Sequence[int]) -> "Corner":
        """The corner at which every line scores as often as it may."""
        size = len(points) + 1
        limits = [bound(size, axis, 1, most) for axis, most in enumerate(times, 1)]
        edges = [[-each, *bound(size, axis, -1, 0)[1:-1]] for axis, each in enumerate(points, 1)]
        return Corner([sum(map(mul, points, times)), *times], edges, limits, 1)

    def most_broken(self, limits: Sequence[Limit]) -> Limit | None:
        point = [*self.point, -self.scale]
        excesses = [sum(map(mul, each, point)) for each in limits]
        worst = max(excesses)
        return limits[excesses.index(worst)] if worst > 0 else None

    def within(self, broken: Limit) -> "Corner | None":
        """The next corner, which keeps to a limit that this one breaks; None if no point can."""
        point, edges, limits, scale = self
        reliefs = [-sum(map(mul, broken, edge)) for edge in edges]
        leaving, best, best_relief = 0, point, 0
        for index, relief in enumerate(reliefs):
            if relief > 0 and (not best_relief or _loses_less(edges[index], relief, best, best_relief)):
                leaving, best, best_relief = index, edges[index], relief
        if not best_relief:
            return None

        def moved(start: list[int], distance: int) -> list[int]:
            if not distance and best_relief == scale:
                return start
            return [(a * best_relief + b * distance) // scale for a, b in zip(start, best, strict=True)]

        excess = sum(map(mul, broken, point)) - broken[-1] * scale
        return Corner(
            moved(point, excess),
            [
                best if edge is best else moved(edge, -relief)
                for edge, relief in zip(edges, reliefs, strict=True)
            ],
            [*limits[:leaving], broken, *limits[leaving + 1 :]],
            best_relief,
        )

    def cut(self, axis: int) -> Limit:
        """Gomory's cut: every whole point keeps to it, but not this one, a fraction on `axis`."""
        row = list(bound(len(self.point), axis, 1, self.point[axis] // self.scale))
        for edge, each in zip(self.edges, self.limits, strict=True):
            if multiple := -edge[axis] // self.scale:
                row = [a - multiple * b for a, b in zip(row, each, strict=True)]
        return limit(row[:-1], row[-1])


def _loses_less(edge: list[int], relief: int, other: list[int], other_relief: int) -> bool:
    for a, b in zip(edge, other, strict=True):
        if difference := a * other_relief - b * relief:
            return difference > 0
    return False
