import random
from collections import Counter

import pytest
from scipy.stats import binomtest

from kfdsl.lab.judge.sequential import LOOKS, TOLERANCE, Band, Worth, decide, steadied
from kfdsl.lab.stats.estimates import RISK

BAND = Band(3, 12)


def verdicts(mean, spread, trials):
    dice, found = random.Random(1), Counter()
    for _ in range(trials):
        leads = [dice.gauss(mean, spread) for _ in range(LOOKS[-1])]
        found[decide(lambda rounds, leads=leads: leads[:rounds], BAND)[0]] += 1
    return found


@pytest.mark.parametrize(("mean", "wrong"), [(3 - TOLERANCE, "fair"), (12 - TOLERANCE, "strong")])
def test_stopping_early_keeps_the_error_rate_where_it_is_hardest(mean, wrong):
    assert binomtest(verdicts(mean, 6, 300)[wrong], 300, RISK, alternative="greater").pvalue > 0.05


@pytest.mark.parametrize(("mean", "verdict"), [(-1, "weak"), (7, "fair"), (20, "strong")])
def test_a_clear_case_is_decided(mean, verdict):
    assert verdicts(mean, 6, 20) == {verdict: 20}


def test_it_plays_only_until_it_is_sure():
    asked = []
    assert decide(lambda rounds: asked.append(rounds) or [30] * rounds, BAND)[0] == "strong"
    assert asked == [LOOKS[0]]


def test_rounds_that_all_agree_leave_some_doubt():
    assert Worth.of([5] * 8).low < Worth.of([5] * 80).low < 5


@pytest.mark.parametrize("deck", [[4, 6, 8], [0, 1, 2, 12], [7] * 12, [0, 0]])
def test_nothing_is_weak_and_twice_the_best_is_not_fair(deck):
    band = Band.of(deck)
    assert band.verdict(Worth.of([0] * 18)) == "weak"
    assert band.side_of(max(deck)) != "strong"
    assert band.side_of(max(2 * max(deck), 5)) == "strong"


def test_a_noisy_worth_is_drawn_towards_its_deck_and_a_sure_one_is_not():
    noisy, sure, _ = steadied([[0, 30] * 4, [15] * 8, [0, 2] * 4])
    assert noisy < sure == 15


@pytest.mark.parametrize("sign", [1, -1])
def test_the_interval_reaches_further_on_the_side_of_a_long_tail(sign):
    mean, low, high = Worth.of([0] * 16 + [sign * 20] * 2)
    assert sign * ((high - mean) - (mean - low)) > 1
