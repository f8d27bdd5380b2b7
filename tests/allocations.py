"""Seeded allocation problems, and an integer programme for HiGHS that shares no code with ours."""

from collections import Counter

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from kfdsl.engine.scoring.allocation import Need, SetLine

FAMILIES = {
    "worker": ("blue", "red", "yellow", "green"),
    "skill": ("anvil", "pick", "saw"),
    "resource": ("iron", "stone", "wood", "gold"),
}
NAMES = [*FAMILIES, *(kind for kinds in FAMILIES.values() for kind in kinds)]
SCREEN = -1

# Points, goods as (count, name), the cap, and the tile for a `here` line.
GOLD = (1, [(1, "gold")], None, None)
TILE_LINES = [
    (2, [(1, "resource")], None, 0),
    (3, [(1, "iron")], None, 1),
    (2, [(1, "stone")], None, 2),
    (3, [(1, "wood")], None, 3),
    (3, [(5, "worker")], None, None),
    (3, [(1, "blue"), (1, "red"), (1, "yellow")], None, None),
    (2, [(1, "gold")], None, None),
    (10, [(5, "skill")], None, None),
    (2, [(1, "green")], None, None),
    (5, [(1, "iron"), (1, "stone"), (1, "wood")], None, None),
    (3, [(1, "same skill")], None, None),
    (10, [(1, "anvil"), (1, "pick"), (1, "saw")], None, None),
    (1, [(1, "same worker")], None, None),
    (1, [(1, "same resource")], None, None),
    (5, [(5, "resource")], None, None),
    (1, [(1, "worker")], None, None),
]
COUPLING_LINES = [
    (13, [(1, "iron"), (2, "same skill"), (3, "worker")], 3, None),
    (11, [(3, "red"), (2, "pick")], None, None),
    (8, [(2, "stone"), (2, "gold")], None, 4),
    (9, [(1, "gold"), (2, "stone")], None, 5),
]


def invented_line(rng):
    """A line worth about as much per piece as the tiles' own, which is what makes the choice hard."""
    names = rng.sample(NAMES, rng.randint(1, 3))
    goods = [(rng.randint(1, 4), f"same {n}" if n in FAMILIES and rng.random() < 0.5 else n) for n in names]
    points = round(sum(count for count, _ in goods) * rng.uniform(1.2, 3.2))
    return points, goods, rng.choice([None, None, 3, 5]), None


def village(rng, written, workers, skills, resources, marker=True, any_resource=False):
    """The stocks and lines of a village with these score lines and pieces of random kinds."""
    heaps = Counter((rng.choice(FAMILIES["worker"]), SCREEN) for _ in range(workers))
    heaps.update((rng.choice(FAMILIES["skill"]), SCREEN) for _ in range(skills))
    heaps.update((rng.choice(FAMILIES["resource"]), rng.randrange(7)) for _ in range(resources))
    if marker:
        heaps["marker", SCREEN] = 1

    def mask(name, tile):
        kinds = {*FAMILIES.get(name, [name])}
        if kinds & {*FAMILIES["resource"]}:
            kinds |= {*FAMILIES["resource"]} if any_resource else {"gold"}
        return sum(
            1 << index
            for index, (kind, place) in enumerate(heaps)
            if kind == "marker" or (kind in kinds and tile in (None, place))
        )

    def need(count, name, tile):
        names = FAMILIES[name.removeprefix("same ")] if name.startswith("same ") else [name]
        return Need(count, tuple(mask(each, tile) for each in names))

    lines = [
        SetLine(points, tuple(need(count, name, tile) for count, name in goods), cap)
        for points, goods, cap, tile in [*written, GOLD]
    ]
    return list(heaps.values()), lines


def sparse_village(rng):
    pieces = rng.randint(0, 6), rng.randint(0, 3), rng.randint(0, 8)
    return village(rng, rng.sample(TILE_LINES, rng.randint(0, 2)), *pieces, marker=rng.random() < 0.25)


def ordinary_village(rng):
    pieces = rng.randint(3, 15), rng.randint(2, 8), rng.randint(5, 20)
    written = rng.sample(TILE_LINES, rng.randint(4, 7))
    return village(rng, written, *pieces, marker=rng.random() < 0.5, any_resource=rng.random() < 0.2)


def full_village(rng, extra=()):
    return village(rng, [*TILE_LINES, *extra], 60, 30, 80, any_resource=rng.random() < 0.5)


def coupled_village(rng):
    return full_village(rng, COUPLING_LINES)


def invented_village(rng):
    return full_village(rng, [invented_line(rng) for _ in range(5)])


def shapeless_problem(rng):
    """Masks with none of a village's structure, empty masks and stocks included."""
    stocks = [rng.choice([0, 1, 1, 2, 3, 5, 9, 20]) for _ in range(rng.randint(1, 8))]

    def mask():
        return rng.getrandbits(len(stocks)) & rng.choice([-1, rng.getrandbits(len(stocks))])

    def need():
        return Need(rng.randint(1, 4), tuple(mask() for _ in range(rng.choice([1, 1, 1, 2, 3]))))

    def line():
        needs = tuple(need() for _ in range(rng.choice([1, 1, 2, 3])))
        return SetLine(rng.randint(1, 15), needs, rng.choice([None, None, None, 0, 1, 3]))

    return stocks, [line() for _ in range(rng.randint(1, 6))]


def best_by_highs(stocks, lines):
    """The best score, with a variable for each line, each option, and each stock that an option can use."""
    most = [np.inf if line.cap is None else line.cap for line in lines]
    rows = []
    spending = [{} for _ in stocks]

    def variable(at_most):
        most.append(at_most)
        return len(most) - 1

    for times, line in enumerate(lines):
        for need in line.needs:
            met = {times: -need.count}
            picks = {variable(1): 1 for _ in need.options}
            for pick, mask in zip(picks, need.options, strict=True):
                for stock, held in enumerate(stocks):
                    if mask >> stock & 1:
                        spent = variable(held)
                        met[spent] = spending[stock][spent] = 1
                        rows.append(({spent: 1, pick: -held}, -np.inf, 0))
            rows += [(met, 0, 0), (picks, 1, 1)]
    rows += [(row, 0, held) for row, held in zip(spending, stocks, strict=True)]
    matrix = np.zeros((len(rows), len(most)))
    for index, (row, _, _) in enumerate(rows):
        matrix[index, list(row)] = list(row.values())
    costs = np.zeros(len(most))
    costs[: len(lines)] = [-line.points for line in lines]
    result = milp(
        costs,
        constraints=LinearConstraint(matrix, [row[1] for row in rows], [row[2] for row in rows]),
        integrality=np.ones(len(most)),
        bounds=Bounds(0, most),
        options={"mip_rel_gap": 0},
    )
    assert result.success, result.message
    return round(-result.fun)


def score(lines, awards):
    return sum(line.points * award.times for line, award in zip(lines, awards, strict=True))
