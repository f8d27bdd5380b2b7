"""The best times for lines that compete for pieces: branch and cut.

The only unknowns are how often each line scores. Pieces can be found for those times exactly if no set
of stocks is asked for more than it holds (Hall's theorem). There are too many sets to list, so each
becomes a limit only when sharing out the pieces runs into it.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from itertools import count
from operator import or_
from typing import NamedTuple

from kfdsl.engine.scoring.allocation.problem import LinePlan, SetLine, Work, most_times, pieces_in
from kfdsl.engine.scoring.allocation.simplex import Corner, Limit, bound, limit
from kfdsl.model.max_flow import share_out

CUTS = 2


class _AxisNeed(NamedTuple):
    """A need of the line on `axis`. Until one of its options is picked it may mix them all, as `mask`."""

    axis: int
    pieces: int
    mask: int
    options: tuple[int, ...]


class _Subproblem(NamedTuple):
    corner: Corner
    limits: tuple[Limit, ...]
    demands: tuple[_AxisNeed, ...]
    cuts: int


def search(stocks: Sequence[int], lines: Sequence[SetLine], work: Work) -> list[LinePlan]:
    """The best plan for each line. The most promising branch goes first, so the first whole answer is it."""
    merged, kept = _merge_alike(stocks, lines)
    demands = tuple(
        _AxisNeed(axis, pieces, reduce(or_, options) & kept, options)
        for axis, line in enumerate(lines, 1)
        for pieces, options in line.needs
    )
    corner = Corner.at_most([line.points for line in lines], [most_times(stocks, line) for line in lines])
    size = len(corner.point)
    limits = (*corner.limits, *[bound(size, axis, -1, 0) for axis in range(1, size)])
    newest_first = count(0, -1)
    queue = [(-corner.point[0], next(newest_first), _Subproblem(corner, limits, demands, 0))]
    while True:
        branch = heappop(queue)[-1]
        settled = _settle(merged, branch, work)
        if settled is None:
            continue
        promise = settled.corner.point[0] // settled.corner.scale
        parts = list(_divide(settled, kept))
        if not parts:
            if not queue or promise >= -queue[0][0]:
                return _choices(settled)
            parts = [settled]
        for part in parts:
            heappush(queue, (-promise, next(newest_first), part))


def _merge_alike(stocks: Sequence[int], lines: Sequence[SetLine]) -> tuple[list[int], int]:
    """Heap the stocks that no need tells apart on the first of them. Also gives the mask of those kept."""
    masks = {mask for line in lines for need in line.needs for mask in need.options}
    heaps = [reduce(or_, masks)]
    for mask in masks:
        heaps = [part for heap in heaps for part in (heap & mask, heap & ~mask) if part]
    merged = [0] * len(stocks)
    kept = 0
    for heap in heaps:
        first = heap & -heap
        merged[first.bit_length() - 1] = pieces_in(stocks, heap)
        kept |= first
    return merged, kept


def _settle(stocks: Sequence[int], branch: _Subproblem, work: Work) -> _Subproblem | None:
    """Move to the best corner for which there are pieces, or fractions of them; None if there is none."""
    corner, limits, demands, cuts = branch
    size = len(corner.point)
    while True:
        work.add(size * (size + len(limits)))
        broken = corner.most_broken(limits)
        if broken is None:
            work.add(len(demands) * len(stocks))
            _, bottleneck = share_out(
                [pieces * corner.scale for pieces in stocks],
                [(mask, pieces * corner.point[axis]) for axis, pieces, mask, _ in demands],
            )
            if not bottleneck:
                return _Subproblem(corner, limits, demands, cuts)
            weights = [0] * size
            for axis, pieces, mask, _ in demands:
                if not mask & ~bottleneck:
                    weights[axis] += pieces
            broken = limit(weights, pieces_in(stocks, bottleneck))
            limits += (broken,)
        moved = corner.within(broken)
        if moved is None:
            return None
        corner = moved


def _divide(branch: _Subproblem, kept: int) -> Iterator[_Subproblem]:
    """Narrower branches that between them hold every whole answer of this one; none if it is one itself."""
    corner, limits, demands, cuts = branch
    point, scale = corner.point, corner.scale
    for index, (axis, pieces, _, options) in enumerate(demands):
        if len(options) > 1 and point[axis]:
            for option in reversed(options):
                picked = _AxisNeed(axis, pieces, option & kept, (option,))
                yield _Subproblem(corner, limits, (*demands[:index], picked, *demands[index + 1 :]), cuts)
            return
    for axis in range(1, len(point)):
        if point[axis] % scale:
            if cuts < CUTS:
                yield _Subproblem(corner, (*limits, corner.cut(axis)), demands, cuts + 1)
                return
            times = point[axis] // scale
            yield _Subproblem(corner, (*limits, bound(len(point), axis, -1, -times - 1)), demands, 0)
            yield _Subproblem(corner, (*limits, bound(len(point), axis, 1, times)), demands, 0)
            return


def _choices(branch: _Subproblem) -> list[LinePlan]:
    corner = branch.corner
    masks: list[list[int]] = [[] for _ in corner.point]
    for demand in branch.demands:
        masks[demand.axis].append(demand.options[0])
    return [LinePlan(corner.point[axis] // corner.scale, tuple(masks[axis])) for axis in range(1, len(masks))]
