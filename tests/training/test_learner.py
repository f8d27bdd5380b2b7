"""The trainer: that it climbs, that it repeats, and what it writes."""

import json
from math import log

import pytest

from kfdsl.bots.greedy.weights import Weights, flatten, from_figures, learned_weights
from kfdsl.lab.executors import open_executor
from kfdsl.support.shipped import WEIGHTS
from kfdsl.training.__main__ import main
from kfdsl.training.learner import TrainingSchedule, train
from kfdsl.training.matches import Match, play_match
from kfdsl.training.packs import SETTINGS, Setting, changed_numbers, rules_of
from tests.lab.studies import Here


def test_it_finds_the_weights_that_a_made_up_game_rewards():
    def play(match):
        merits = [-(log(one.spite / 0.3) ** 2 + log(one.worker[0] / 3.0) ** 2) / 10 for one in match.weights]
        return [merit - sum(merits) / len(merits) for merit in merits]

    *_, learned = train(Here(), TrainingSchedule(10, 48), Weights(), play)
    assert (learned.spite, learned.worker[0]) == pytest.approx((0.3, 3.0), rel=0.15)
    assert learned.lead == pytest.approx(Weights().lead, rel=0.15)


def test_it_learns_the_same_in_other_processes():
    schedule = TrainingSchedule(1, 2, [Setting("quick", 2)])
    with open_executor(2) as executor:
        elsewhere = list(train(executor, schedule, Weights()))
    assert elsewhere == list(train(Here(), schedule, Weights())) != [Weights()]


def test_a_match_favours_the_better_weights_and_no_seat():
    idle = Weights(worker=(99.0, 99.0, 99.0))
    assert play_match(Match(Setting("quick", 2), 1, (Weights(), Weights()))) == [0, 0]
    assert play_match(Match(Setting("quick", 2), 1, (Weights(), idle)))[0] > 0


def test_a_generated_pack_differs_from_its_parent_in_many_tiles():
    parent, generated = rules_of("base", 0), rules_of("base", 1)
    assert (
        sum(one.sides != other.sides for one, other in zip(parent.tiles, generated.tiles, strict=True)) > 10
    )
    assert changed_numbers(parent, 1) == changed_numbers(parent, 1) != changed_numbers(parent, 2)
    assert any(setting.variant for setting in SETTINGS)


def test_the_command_writes_weights_that_the_bots_can_read(tmp_path):
    output = tmp_path / "weights.json"
    main(["--rounds", "1", "--matches", "1", "--workers", "1", "--output", str(output)])
    written = json.loads(output.read_text())
    assert written["games"] == 4
    assert from_figures(written["weights"]) != Weights()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--rounds", "0"], "not a whole number above 0"),
        (["--output", "no/such/w.json"], "there is no folder"),
    ],
)
def test_the_command_refuses_bad_arguments_before_it_plays(arguments, complaint, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert complaint in capsys.readouterr().err


def test_the_shipped_weights_come_from_the_usual_schedule():
    shipped, usual = json.loads(WEIGHTS.read_text()), TrainingSchedule()
    assert (shipped["rounds"], shipped["matches"], shipped["games"]) == (
        usual.rounds,
        usual.matches,
        usual.games,
    )
    assert learned_weights() != Weights()


def test_a_weight_that_was_never_learned_is_an_error():
    figures = flatten(Weights())
    del figures["worker.late"]
    with pytest.raises(ValueError, match=r"worker\.late"):
        from_figures(figures)
