import random
from collections import Counter

import pytest
from scipy.stats import binomtest, t

from kfdsl.lab.executors.work import finish
from kfdsl.lab.judge.experiment import Experiment, Method
from kfdsl.lab.judge.scale import Measured, scale_of, steadied
from kfdsl.lab.judge.sequential import LOOKS, Band, Interval, Risks, locate, looks_for, student_quantile
from kfdsl.packs.load import load
from tests.lab.studies import Here

BAND, RISKS = Band(3, 12), Risks(0.05, 0.05)


def located(values):
    def values_up_to(rounds):
        yield from ()
        return values[:rounds]

    return finish(locate(values_up_to, BAND, RISKS, looks_for(4)), Here())


def positions(mean, spread, trials):
    dice = random.Random(1)
    return Counter(located([dice.gauss(mean, spread) for _ in range(135)]).position for _ in range(trials))


@pytest.mark.parametrize(("mean", "wrong"), [(2, "within"), (11, "above")])
def test_stopping_early_keeps_the_error_rate_where_it_is_hardest(mean, wrong):
    assert binomtest(positions(mean, 6, 200)[wrong], 200, 0.05, alternative="greater").pvalue > 0.05


@pytest.mark.parametrize(("mean", "position"), [(-1, "below"), (7, "within"), (20, "above")])
def test_a_clear_case_is_decided(mean, position):
    assert positions(mean, 6, 20) == {position: 20}


def test_it_plays_only_until_it_is_sure():
    assert located([30] * 135)[::2] == ("above", LOOKS[0])


def test_rounds_that_all_agree_leave_some_doubt():
    assert Interval.of([5] * 8, 0.01).low < Interval.of([5] * 80, 0.01).low < 5


@pytest.mark.parametrize("rounds", LOOKS)
@pytest.mark.parametrize("risk", [0.01, 1e-3, 1e-5])
def test_students_quantile_is_near_the_exact_one_and_errs_on_the_safe_side(rounds, risk):
    assert 0.999 < student_quantile(rounds - 1, risk) / t.isf(risk, rounds - 1) < 1.025


@pytest.mark.parametrize("sign", [1, -1])
def test_the_interval_reaches_further_on_the_side_of_a_long_tail(sign):
    mean, low, high = Interval.of([0] * 16 + [sign * 20] * 2, 0.01)
    assert sign * ((high - mean) - (mean - low)) > 1


@pytest.mark.parametrize("worths", [[4, 6, 8], [1, 1, 2, 12], [7] * 12, [1.5, 1.5]])
def test_a_decks_own_tiles_are_fair_by_their_worths_and_nothing_or_twice_the_best_is_not(worths):
    deck = [Experiment(load("base"), Method.OWNING, (0,), 4, "greedy")] * len(worths)
    band = scale_of(deck, [Measured(each, 0) for each in worths]).band
    assert {band.side_of(each) for each in worths} == {"within"}
    assert (band.side_of(0), band.side_of(max(2 * max(worths), 6))) == ("below", "above")


def test_a_noisy_worth_is_drawn_towards_its_deck_and_a_sure_one_is_not():
    noisy, sure, _ = steadied([Measured(15, 5), Measured(15, 0), Measured(1, 0.4)])
    assert noisy.mean < sure.mean == 15
