import random
from itertools import compress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest, multinomial, t

from kfdsl.lab.stats.estimates import Tally


def tally_of(values):
    tally = Tally()
    for value in values:
        tally.observe(value)
    return tally


@pytest.mark.parametrize(("hits", "games"), [(0, 1), (0, 7), (7, 7), (1, 3), (13, 200), (9999, 10000)])
def test_a_rate_has_wilsons_interval_and_half_a_game(hits, games):
    estimate = tally_of([1] * hits + [0] * (games - hits)).rate()
    low, high = binomtest(hits, games).proportion_ci(method="wilson")
    assert estimate[1:3] == pytest.approx((max(low - 0.5 / games, 0), min(high + 0.5 / games, 1)), abs=1e-6)


@pytest.mark.parametrize("games", [1, 2, 5, 12, 30, 200])
def test_a_rate_holds_its_level_at_every_chance(games):
    intervals = [tally_of([1] * hits + [0] * (games - hits)).rate() for hits in range(games + 1)]
    for chance in (step / 500 for step in range(501)):
        held = [hits for hits, (_, low, high, _) in enumerate(intervals) if low <= chance <= high]
        assert binom.pmf(held, games, chance).sum() >= 0.95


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
        12 * binomtest(0, 10).proportion_ci().high, rel=0.05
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


def test_pairs_that_never_differ_leave_some_doubt():
    _, low, high, _ = tally_of([0] * 200).rate(6e-5, floor=-1)
    assert -low == high > 1 - 3e-5 ** (1 / 200)  # so likely a difference may just have failed to turn up


@pytest.mark.parametrize("risk", [0.05, 1e-3, 6e-5])
@pytest.mark.parametrize("games", [12, 200])
def test_a_difference_of_rates_holds_the_corrected_levels(games, risk):
    """Exactly, over every outcome. Those with many pairs that differ are left out, and count as misses."""
    outcomes = [
        (lost, games - lost - won, won) for lost in range(7) for won in range(37) if lost + won <= games
    ]
    intervals = [
        tally_of([-1] * lost + [0] * same + [1] * won).rate(risk, floor=-1) for lost, same, won in outcomes
    ]
    for loses, wins in [(0, 0.01), (0, 0.03), (0, 0.045), (0, 0.06), (0.001, 0.03), (0.002, 0.07)]:
        held = list(compress(outcomes, (low <= wins - loses <= high for _, low, high, _ in intervals)))
        assert multinomial.pmf(held, games, [loses, 1 - loses - wins, wins]).sum() >= 1 - risk


@pytest.mark.parametrize("value", [-(10**18), 10**18, -(10**180)])
def test_huge_amounts_have_an_interval(value):
    for values in ([value] * 9, [value, value + 1, value + 5], [value, 0, 3]):
        mean, low, high, _ = tally_of(values).amount()
        assert low <= mean <= high
        assert mean == pytest.approx(sum(values) / len(values))


def test_the_interval_of_many_ordinary_games_is_little_wider_than_students():
    dice = random.Random(1)
    tally = tally_of(dice.gauss(60, 5) for _ in range(200))
    mean, low, high, _ = tally.amount(signed=True)
    student = t.ppf(0.975, 199) * tally.deviation / 199**0.5
    assert student < min(mean - low, high - mean) <= max(mean - low, high - mean) < 4 / 3 * student
