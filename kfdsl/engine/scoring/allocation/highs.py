"""The rare allocation that is too tangled for the search, as an integer programme for HiGHS."""

from collections.abc import Sequence
from math import inf
from typing import Literal

from kfdsl.engine.scoring.allocation import problem
from kfdsl.engine.scoring.allocation.problem import LinePlan, SetLine, TooHard, most_times
from kfdsl.model.max_flow import share_out
from kfdsl.support.replaceable import replaceable

Constraint = tuple[dict[int, int], float, float]
"""The weights of some unknowns, and the least and the most that their sum may be."""


def solve(stocks: Sequence[int], lines: Sequence[SetLine]) -> list[LinePlan]:
    """The best plan for each line. If the times and the options are whole, whole pieces can be found."""
    most = [most_times(stocks, line) for line in lines]
    whole: list[Literal[0, 1]] = [1] * len(lines)
    rows: list[Constraint] = []
    spending: list[dict[int, int]] = [{} for _ in stocks]

    def unknown(at_most: int, is_whole: bool) -> int:
        most.append(at_most)
        whole.append(1 if is_whole else 0)
        return len(most) - 1

    picks = [[[unknown(1, True) for _ in need.options] for need in line.needs] for line in lines]
    for times, line in enumerate(lines):
        for need, options in zip(line.needs, picks[times], strict=True):
            met = {times: -need.count}
            for pick, mask in zip(options, need.options, strict=True):
                for stock, held in enumerate(stocks):
                    if held and mask >> stock & 1:
                        spent = unknown(held, False)
                        met[spent] = spending[stock][spent] = 1
                        rows.append(({spent: 1, pick: -held}, -inf, 0))
            rows += [(met, 0, 0), (dict.fromkeys(options, 1), 1, 1)]
    rows += [(row, 0, held) for row, held in zip(spending, stocks, strict=True)]

    points = [line.points for line in lines] + [0] * (len(most) - len(lines))
    if values := proven_optimum(points, rows, most, whole, problem.NODE_LIMIT):
        plans = []
        for times, line in enumerate(lines):
            flags = [[values[pick] for pick in options] for options in picks[times]]
            masks = (
                need.options[each.index(max(each))] for need, each in zip(line.needs, flags, strict=True)
            )
            plans.append(LinePlan(values[times], tuple(masks)))
        if _can_be_met(stocks, lines, plans):
            return plans
    raise TooHard(
        "too many score lines compete for the same pieces: their best allocation "
        f"cannot be proved within {problem.NODE_LIMIT:,} branches"
    )


@replaceable
def proven_optimum(
    points: list[int], rows: list[Constraint], most: list[int], whole: list[Literal[0, 1]], nodes: int
) -> list[int] | None:
    """The rounded values of the unknowns that give the most points, unless so many nodes do not prove it."""
    from scipy.optimize import Bounds, LinearConstraint, milp  # slow to import, and seldom needed
    from scipy.sparse import dok_array

    matrix = dok_array((len(rows), len(most)))
    for index, (row, _, _) in enumerate(rows):
        for column, weight in row.items():
            matrix[index, column] = weight
    answer = milp(
        [-each for each in points],
        constraints=LinearConstraint(matrix.tocsr(), [row[1] for row in rows], [row[2] for row in rows]),
        integrality=whole,
        bounds=Bounds(0, most),
        options={"mip_rel_gap": 0, "node_limit": nodes},
    )
    return None if answer.status or answer.x is None else [round(float(value)) for value in answer.x]


def _can_be_met(stocks: Sequence[int], lines: Sequence[SetLine], plans: list[LinePlan]) -> bool:
    """The solver rounds, so its answer is checked in whole numbers."""
    demands = [
        (mask, need.count * times)
        for line, (times, masks) in zip(lines, plans, strict=True)
        for need, mask in zip(line.needs, masks, strict=True)
    ]
    return not share_out(stocks, demands)[1]
