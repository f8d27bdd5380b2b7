import pytest

from kfdsl import load
from kfdsl.records.positions import read_position
from kfdsl.records.verdict import verdict

ANN = {"name": "Ann", "points": 23, "screen": "1 saw"}
BOB = {"name": "Bob", "points": 23, "screen": "3 saw"}
TIE = "The tie is broken by the number of saws they have, where the {} wins: 1 for Ann and 3 for Bob"


@pytest.mark.parametrize(
    ("pack", "players", "told"),
    [
        ({}, [ANN, BOB], ["Ann and Bob share the win with 23 points"]),
        ({"tiebreak": "count(saw)"}, [ANN, BOB | {"points": 5}], ["Ann wins with 23 points"]),
        (
            {"tiebreak": ["count(pick)", "count(saw)"]},
            [ANN, BOB],
            ["Bob wins with 23 points", TIE.format("highest")],
        ),
        ({"tiebreak": "-count(saw)"}, [ANN, BOB], ["Ann wins with 23 points", TIE.format("lowest")]),
        (
            {"goal": "count(saw) > 1"},
            [ANN, BOB | {"points": 5}],
            ["Bob wins with 5 points", "Ann did not meet the goal"],
        ),
        ({"goal": 30}, [ANN, BOB], ["Nobody wins: the goal was not met"]),
        ({"extends": "solo", "goal": []}, [ANN], ["Ann ends with 23 points"]),
    ],
)
def test_the_verdict_says_why_when_the_points_do_not(pack, players, told):
    assert (
        verdict(read_position({"players": players}, load({"extends": "base"} | pack), for_play=False)) == told
    )
