"""A limit on what one tile scores, put as demands that the allocation can solve exactly.

The points that a tile may still score are a stock of tokens, and each set uses up as many as it is worth. The
set that reaches the limit is worth only what is left, so each line has a demand for every such remainder too.
"""

from collections.abc import Iterator
from itertools import product

from kfdsl.engine.scoring.allocation.problem import Need, SetLine, most_times
from kfdsl.engine.scoring.stocks import Stocks

Asked = tuple[int, SetLine]
"""A demand, after the index of its score line."""


def within(room: int, asked: list[Asked], stocks: Stocks) -> list[list[Asked]]:
    """One tile's demands, held to so many points. There is a list for each way to settle its `same`."""
    times = [most_times(stocks.counts, demand) for _, demand in asked]
    if sum([demand.points * most for (_, demand), most in zip(asked, times, strict=True)]) <= room:
        return [asked]
    totals = 1  # a bit for each number of points that whole sets can come to
    for (_, demand), most in zip(asked, times, strict=True):
        for _ in range(min(most, room // demand.points)):
            totals |= totals << demand.points
    points = stocks.add_tokens(room)
    ways = [list(_ways(line, demand, room, totals, points, stocks)) for line, demand in asked]
    return [[one for way in picked for one in way] for picked in product(*ways)]


def _ways(
    line: int, demand: SetLine, room: int, totals: int, points: int, stocks: Stocks
) -> Iterator[list[Asked]]:
    worths = [worth for worth in range(1, min(demand.points, room + 1)) if totals >> room - worth & 1]
    worths += [demand.points] if demand.points <= room else []
    shared = () if demand.cap is None else (Need(1, (stocks.add_tokens(demand.cap),)),)
    for picked in product(*[need.options for need in demand.needs]):
        needs = tuple(
            [Need(need.count, (option,)) for need, option in zip(demand.needs, picked, strict=True)]
        )
        asked = []
        for worth in worths:
            cap = demand.cap if worth == demand.points else 1
            asked.append((line, SetLine(worth, (*needs, *shared, Need(worth, (points,))), cap)))
        yield asked
