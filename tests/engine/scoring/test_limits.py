"""A tile's limit on points, against trying every way to give the pieces out."""

import random
from itertools import product

import pytest

import kfdsl
from tests.scenario_cases import play

KINDS = ("anvil", "pick", "saw")


def random_tile(dice):
    """Fixed points, a limit, and lines of (points, pieces a set, a kind or a manner, most sets)."""
    lines = [
        (dice.randint(1, 7), dice.randint(1, 2), dice.choice((*KINDS, "same", "any")), dice.choice((1, 2, 9)))
        for _ in range(dice.randint(1, 2))
    ]
    return dice.randint(-2, 4), dice.randint(0, 12), lines


def sentence(points, size, kind, most):
    return f"{points} per {size} {kind if kind in KINDS else f'{kind} skills'} at most {most} times"


def line_points(line, given):
    points, size, kind, most = line
    pieces = sum(given) if kind == "any" else max(given) if kind == "same" else given[KINDS.index(kind)]
    return points * min(most, pieces // size)


def best_by_trying(tiles, held):
    count = sum(len(lines) for _, _, lines in tiles)
    shares = [[way for way in product(range(n + 1), repeat=count) if sum(way) == n] for n in held]
    totals = []
    for by_kind in product(*shares):
        given = iter(zip(*by_kind, strict=True))
        scores = [
            min(limit, fixed + sum(line_points(line, next(given)) for line in lines))
            for fixed, limit, lines in tiles
        ]
        totals.append(sum(scores))
    return max(totals)


@pytest.mark.parametrize("seed", range(40))
def test_the_score_is_the_best_within_the_limits(seed):
    dice = random.Random(seed)
    tiles, held = [random_tile(dice) for _ in range(2)], [dice.randint(0, 3) for _ in KINDS]
    written = {
        f"shop_{at}": {
            "deck": "winter",
            "score": [fixed, *(sentence(*line) for line in lines)],
            "rules": {"score.max": limit},
        }
        for at, (fixed, limit, lines) in enumerate(tiles)
    }
    village = ["home_2", *({"tile": id, "at": [0, 1 + at]} for at, id in enumerate(written))]
    screen = " and ".join(f"{count} {kind}" for count, kind in zip(held, KINDS, strict=True))
    given = {"players": [{}, {"screen": screen, "village": village}]}
    game = play(kfdsl.load({"extends": "base", "tiles": written}), given, "P1 is next")
    assert game.scores()[1] == best_by_trying(tiles, held)
