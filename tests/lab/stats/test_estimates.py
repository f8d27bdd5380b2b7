import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest

from kfdsl.lab.stats.estimates import Tally


def tally_of(values):
    tally = Tally()
    for value in values:
        tally.observe(value)
    return tally


@pytest.mark.parametrize(("hits", "games"), [(0, 1), (0, 7), (7, 7), (1, 3), (13, 200), (9999, 10000)])
def test_a_rate_has_the_exact_binomial_interval(hits, games):
    estimate = tally_of([1] * hits + [0] * (games - hits)).rate()
    assert estimate[1:3] == pytest.approx(tuple(binomtest(hits, games).proportion_ci()), abs=1e-7)


@pytest.mark.parametrize("games", [2, 5, 30])
@pytest.mark.parametrize("chance", [0.1, 0.25, 0.5])
def test_a_difference_of_rates_holds_its_level_when_it_is_mostly_zero(games, chance):
    intervals = [tally_of([1] * hits + [0] * (games - hits)).rate(floor=-1) for hits in range(games + 1)]
    held = [hits for hits, (_, low, high, _) in enumerate(intervals) if low <= chance <= high]
    assert binom.pmf(held, games, chance).sum() >= 0.95


@pytest.mark.parametrize("games", [3, 10, 40])
@pytest.mark.parametrize("draw", [lambda dice: dice.gauss(10, 15), lambda dice: dice.expovariate(0.1)])
def test_an_amount_holds_its_level_with_few_games(games, draw):
    dice = random.Random(games)
    estimates = [tally_of(draw(dice) for _ in range(games)).amount() for _ in range(1000)]
    assert sum(low <= 10 <= high for _, low, high, _ in estimates) >= 935  # 95%, less two standard errors


def test_games_that_all_agree_still_leave_doubt():
    few, many = tally_of([12] * 5).amount(), tally_of([12] * 500).amount()
    assert few.low < many.low < 12 < many.high < few.high


def test_a_tile_that_never_scored_may_yet_score_what_is_plausible():
    assert tally_of([0] * 10).amount(plausible=12).high == pytest.approx(
        12 * binomtest(0, 10).proportion_ci().high
    )


def test_only_a_signed_amount_is_allowed_below_zero():
    assert tally_of([0, 0, 9]).amount().low == 0
    assert tally_of([0, 0, 9]).amount(signed=True).low < 0


@given(st.lists(st.floats(-1e6, 1e6), min_size=1), st.integers(0, 20))
def test_tallies_add_up_alike_in_any_grouping(values, cut):
    joined = tally_of(values[cut:])
    joined.absorb(tally_of(values[:cut]))
    assert joined == tally_of(values)
    mean, low, high, _ = joined.amount()
    assert low <= mean <= high
