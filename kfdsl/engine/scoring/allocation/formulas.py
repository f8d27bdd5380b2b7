"""The commonest groups of lines, whose best allocation needs no search."""

from collections.abc import Sequence
from typing import Final

from kfdsl.engine.scoring.allocation.problem import LinePlan, SetLine, most_times, pieces_in
from kfdsl.model.pieces import kinds_in

_FEW_NEEDS: Final = 4

Priced = tuple[int, int, int]
"""What each piece would score elsewhere, the stock, and how many pieces."""


def by_formula(stocks: Sequence[int], lines: list[SetLine]) -> list[LinePlan] | None:
    """The best plan for each line of a group, or None if no formula suits its shape."""
    if len(lines) == 1 and 1 < len(lines[0].needs) <= _FEW_NEEDS:
        return None if any(len(need.options) > 1 for need in lines[0].needs) else [_alone(stocks, lines[0])]
    if len(lines) == 1 and len(lines[0].needs) == 1 == len(lines[0].needs[0].options):
        return [LinePlan(most_times(stocks, lines[0]), lines[0].needs[0].options)]
    others = [index for index, line in enumerate(lines) if not _is_loose(line)] or [0]
    if len(others) == 1 and len(lines[others[0]].needs) == 1:
        return _beside_loose_lines(stocks, lines, others[0])
    return None


def _is_loose(line: SetLine) -> bool:
    """Whether it scores each piece of some stocks by itself, however many there are."""
    need = line.needs[0]
    return line.cap is None and len(line.needs) == 1 and need.count == 1 and len(need.options) == 1


def _alone(stocks: Sequence[int], line: SetLine) -> LinePlan:
    """The plan of a lone line, which scores as often as each set of its needs can be met."""
    times, sets = most_times(stocks, line), [(0, 0)]
    for need in line.needs:
        for count, mask in sets[:]:
            sets.append((count + need.count, mask | need.options[0]))
            times = min(times, pieces_in(stocks, mask | need.options[0]) // (count + need.count))
    return LinePlan(times, tuple([need.options[0] for need in line.needs]))


def _beside_loose_lines(stocks: Sequence[int], lines: list[SetLine], special: int) -> list[LinePlan]:
    """The plans for loose lines and one special line, which buys the pieces that they value least."""
    buyers: dict[int, int] = {}  # by stock: the best loose line
    for index, line in enumerate(lines):
        for stock in kinds_in(line.needs[0].options[0]) if index != special else ():
            if stock not in buyers or line.points > lines[buyers[stock]].points:
                buyers[stock] = index
    line, count = lines[special], lines[special].needs[0].count
    best_gain, best = -1, LinePlan(0, ())
    bought: list[Priced] = []
    for option in line.needs[0].options:
        heaps = [(lines[buyers[at]].points if at in buyers else 0, at, stocks[at]) for at in kinds_in(option)]
        heaps.sort()
        times = _sets_that_pay(heaps, line, pieces_in(stocks, option) // count)
        gain = times * line.points - _price(heaps, times * count)
        if gain > best_gain:
            best_gain, best, bought = gain, LinePlan(times, (option,)), heaps
    left, wanted, scored = list(stocks), best.times * count, [0] * len(lines)
    for _, stock, pieces in bought:
        left[stock], wanted = max(0, pieces - wanted), max(0, wanted - pieces)
    for stock, buyer in buyers.items():
        scored[buyer] += left[stock]
    plans = [LinePlan(scored[index], each.needs[0].options) for index, each in enumerate(lines)]
    plans[special] = best
    return plans


def _sets_that_pay(heaps: list[Priced], line: SetLine, possible: int) -> int:
    """How many sets score more than they cost. None is cheaper than the one before, so halving finds it."""
    count, fewest, most = line.needs[0].count, 0, possible if line.cap is None else min(possible, line.cap)
    while fewest < most:
        times = (fewest + most + 1) // 2
        if _price(heaps, times * count) - _price(heaps, (times - 1) * count) < line.points:
            fewest = times
        else:
            most = times - 1
    return fewest


def _price(heaps: list[Priced], wanted: int) -> int:
    """What the first so many pieces would score elsewhere."""
    total = 0
    for price, _, pieces in heaps:
        if pieces >= wanted:
            return total + price * wanted
        total, wanted = total + price * pieces, wanted - pieces
    return total
