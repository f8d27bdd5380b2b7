"""Dividing an allocation into groups of lines that can be settled apart."""

from collections.abc import Sequence

from kfdsl.engine.scoring.allocation.branch_and_cut import search
from kfdsl.engine.scoring.allocation.formulas import by_formula
from kfdsl.engine.scoring.allocation.highs import solve
from kfdsl.engine.scoring.allocation.problem import Award, LinePlan, Need, SetLine, TooHard, Work, most_times
from kfdsl.model.max_flow import share_out

_NOTHING = Award(0, ())


def allocate(stocks: Sequence[int], lines: Sequence[SetLine]) -> list[Award]:
    """Spend the stocks on the lines for the most points. Gives an award for each line.

    Raises TooHard rather than give an answer that may not be the best.
    """
    awards = [_NOTHING] * len(lines)
    possible = {index: _tidied(line) for index, line in enumerate(lines) if most_times(stocks, line)}
    for group in _groups(possible, 0):
        plans = _choose(stocks, group)
        demands = [
            (mask, need.count * plans[index].times)
            for index, line in group.items()
            for need, mask in zip(line.needs, plans[index].masks, strict=True)
        ]
        shares = iter(share_out(stocks, demands)[0])
        for index, line in group.items():
            spent = next(shares)
            for _ in line.needs[1:]:
                for stock, pieces in next(shares).items():
                    spent[stock] = spent.get(stock, 0) + pieces
            awards[index] = Award(plans[index].times, tuple(sorted(spent.items())))
    return awards


def best_points(stocks: Sequence[int], lines: Sequence[SetLine]) -> int:
    """What `allocate` scores, without working out which piece goes where."""
    if len(lines) == 1 and len(lines[0].needs) == 1:
        return lines[0].points * most_times(stocks, lines[0])
    possible = {index: _tidied(line) for index, line in enumerate(lines) if most_times(stocks, line)}
    points = 0
    for group in _groups(possible, 0):
        for index, plan in _choose(stocks, group).items():
            points += lines[index].points * plan.times
    return points


def _tidied(line: SetLine) -> SetLine:
    """The line without options that another one contains."""
    for need in line.needs:
        if len(need.options) > 1:
            break
    else:
        return line
    needs = []
    for count, options in line.needs:
        distinct = dict.fromkeys(options)
        widest = [mask for mask in distinct if not any(mask != other == mask | other for other in distinct)]
        needs.append(Need(count, tuple(widest)))
    return SetLine(line.points, tuple(needs), line.cap)


def _reach(line: SetLine) -> int:
    reach = 0
    for need in line.needs:
        for mask in need.options:
            reach |= mask
    return reach


def _groups(lines: dict[int, SetLine], ignored: int) -> list[dict[int, SetLine]]:
    """The lines in groups that have no stock in common, the ignored ones apart."""
    if len(lines) == 1:
        return [lines]
    groups: list[tuple[int, list[int]]] = []
    for index, line in lines.items():
        reach, members = _reach(line) & ~ignored, [index]
        apart = []
        for group in groups:
            if group[0] & reach:
                reach |= group[0]
                members += group[1]
            else:
                apart.append(group)
        groups = [*apart, (reach, members)]
    return [{index: lines[index] for index in sorted(members)} for _, members in groups]


def _choose(stocks: Sequence[int], group: dict[int, SetLine]) -> dict[int, LinePlan]:
    """The best plans for a group. A lone piece that all its lines can use is tried with each part."""
    if plans := by_formula(stocks, list(group.values())):
        return dict(zip(group, plans, strict=True))
    common = -1 if len(group) > 1 else 0
    for line in group.values():
        common &= _reach(line)
    while common:
        stock = common.bit_length() - 1
        common ^= 1 << stock
        if stocks[stock] == 1 and len(parts := _groups(group, 1 << stock)) > 1:
            return _choose_around(stocks, stock, parts)
    return _choose_together(stocks, group)


def _choose_around(stocks: Sequence[int], piece: int, parts: list[dict[int, SetLine]]) -> dict[int, LinePlan]:
    without = [*stocks[:piece], 0, *stocks[piece + 1 :]]
    plans: dict[int, LinePlan] = {}
    best: dict[int, LinePlan] = {}
    best_gain = 0
    for part in parts:
        plans |= _choose_together(without, part)
        helped = _choose_together(stocks, part)
        gain = sum(line.points * (helped[index].times - plans[index].times) for index, line in part.items())
        if gain > best_gain:
            best, best_gain = helped, gain
    return plans | best


def _choose_together(stocks: Sequence[int], group: dict[int, SetLine]) -> dict[int, LinePlan]:
    lines = list(group.values())
    try:
        plans = by_formula(stocks, lines) or search(stocks, lines, Work())
    except TooHard:
        plans = solve(stocks, lines)
    return dict(zip(group, plans, strict=True))
