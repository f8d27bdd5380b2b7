import pytest

from kfdsl.lab.study import BadStudy, sweep
from tests.lab.studies import played_here, study_of, variant


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ([], ["base"]),
        (["well.score=8..9"], ["base, well.score=8", "base, well.score=9"]),
        (["well.score=1..-2:2"], ["base, well.score=1", "base, well.score=-1"]),
        (["inn.use=produce 1..2 gold"], ["base, inn.use=produce 1 gold", "base, inn.use=produce 2 gold"]),
        (
            ["use.max=5..6", "well.score=1"],
            ["base, use.max=5, well.score=1", "base, use.max=6, well.score=1"],
        ),
    ],
)
def test_a_range_makes_a_variant_of_each_value(settings, names):
    assert [each.name for each in sweep("base", "base", settings)] == names


@pytest.mark.parametrize(
    "settings",
    [
        ["well.score=1..999999999"],
        ["well.score=1..9:0"],
        ["well.score=1..9", "inn.score=1..9"],
        ["a=1..2 + 1..2"],
    ],
)
def test_an_unreasonable_sweep_is_refused(settings):
    with pytest.raises(BadStudy):
        sweep("base", "base", settings)


def test_neighbouring_seeds_share_no_game():
    assert study_of(seed=1).seed_of(0, 9_999_999) < study_of(seed=2).seed_of(0, 0)


def differences(second, games=15, **plan):
    study = study_of(variant(), second, games=games, compares=True, **plan)
    return {each.metric: each for each in played_here(study).outcomes[1].differences}


def test_a_pack_does_not_differ_from_itself():
    paired, unpaired = differences(variant()).values(), differences(variant(), second_seed=2).values()
    assert {each.estimate.mean for each in paired} == {0}
    assert len({each.estimate.mean for each in unpaired}) > 50
    assert not any(each.is_significant for each in [*paired, *unpaired])


def test_pairing_finds_a_small_change_exactly():
    found = differences(variant(score={"bonus": 1}), games=20)
    assert found["mean_score"].estimate.mean == 1
    assert {metric for metric, each in found.items() if each.is_significant} == {
        "mean_score",
        "winning_score",
    }
