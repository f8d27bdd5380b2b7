import random

import pytest

from kfdsl.lab.stats.estimates import RISK
from kfdsl.lab.stats.verdicts import FairRange, judge_deck
from tests.lab.stats.test_estimates import tally_of
from tests.lab.studies import DUDS, played_here, study_of, variant


def judged(means, games, seed=0, unmeasured=()):
    dice = random.Random(seed)
    yields = {
        tile: tally_of(mean * dice.expovariate(1) for _ in range(games)) for tile, mean in enumerate(means)
    }
    return judge_deck(yields, unmeasured, RISK / len(means), games)


def rulings(*arguments, **options):
    return [verdict.ruling for verdict in judged(*arguments, **options).values()]


def test_the_band_ignores_the_top_quarter_of_a_deck():
    assert FairRange.of([10] * 9 + [500] * 3) == (2, 20)
    assert FairRange.of([0] * 7 + [10] * 5) == (1, 15)
    assert FairRange.of([1, 1, 99]) == (0.2, 6)
    assert FairRange.of([10]) == (2, 20)


def test_ordinary_differences_stay_fair_however_many_games_are_played():
    assert set(rulings([4, 6, 8, 10, 12, 14, 16], 3000)) == {"fair"}


def test_tiles_on_the_very_ends_of_the_band_are_seldom_flagged():
    decks = [rulings([2, 10, 10, 10, 10, 10, 10, 20], 60, seed) for seed in range(40)]
    assert sum("strong" in deck or "weak" in deck for deck in decks) <= RISK * len(decks)


def test_a_few_games_decide_nothing():
    assert set(rulings([0, 10, 10, 10, 1000], 9)) == {"undecided"}


def test_the_forecast_is_enough_games_for_a_verdict():
    means = [10] * 7 + [30]
    early = judged(means, 40)[7]
    assert early.ruling == "undecided"
    assert rulings(means, early.games_needed)[7] == "strong"


def test_a_tile_with_an_ability_is_never_called_weak_or_fair():
    found = rulings([0, 10, 90, 10, 10, 10], 300, unmeasured={0, 1, 2})
    assert found == ["unmeasured", "unmeasured", "strong", "fair", "fair", "fair"]


def test_a_tile_in_a_deck_of_two_can_be_strong():
    assert rulings([10, 40], 1000)[1] == "strong"
    assert rulings([10, 14], 1000) == ["fair", "fair"]


def test_a_tile_with_nothing_to_be_measured_against_is_not_called_fair():
    assert rulings([500], 300) == ["alone"]
    assert rulings([500, 0], 300, unmeasured={1}) == ["alone", "unmeasured"]


@pytest.fixture(scope="module")
def planted():
    change = {"keythedral": {"score": 40}, "gold_mine": {"use": "produce 6 gold"}}
    return played_here(study_of(variant(change=change, tiles=DUDS), games=200)).outcomes[0]


def test_planted_tiles_are_flagged_and_their_neighbours_are_not(planted):
    found = {tile.id: planted.verdicts[tile.id].ruling for tile in planted.flagged}
    assert (
        found.items()
        >= {"keythedral": "strong", "gold_mine": "strong", **dict.fromkeys(DUDS, "weak")}.items()
    )
    assert not found.keys() & {"key_mine", "home_1", "keyflower", "scholar", "forge", "boat_2a"}


def test_the_interval_that_is_shown_for_a_flagged_tile_lies_outside_the_band(planted):
    for tile in planted.flagged:
        shown, band = planted.about("tile", tile.id)["yield"], planted.verdicts[tile.id].band
        assert shown.high < band.weak_below or shown.low > band.strong_above
