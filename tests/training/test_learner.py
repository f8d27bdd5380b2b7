"""The trainer: that it climbs, that it repeats, and what it writes."""

import json
from math import fsum, log

import numpy as np
import pytest

import kfdsl
from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.greedy.turns import USE, Option, best_rated
from kfdsl.bots.greedy.weights import flatten, from_figures, learned_weights
from kfdsl.bots.registry import decide
from kfdsl.lab.executors import open_executor
from kfdsl.support.shipped import WEIGHTS
from kfdsl.training.__main__ import main
from kfdsl.training.exploring import Explorer, moments_of
from kfdsl.training.learner import TrainingSchedule, train
from kfdsl.training.matches import DEALS, Match, Result, play_match
from kfdsl.training.packs import SETTINGS, Setting, changed_numbers, rules_of
from tests.lab.studies import Here

START = learned_weights()
QUICK = Setting("quick", 2)


def test_it_finds_the_figures_that_a_made_up_game_rewards():
    no_picks = moments_of([], [], START)

    def play(match):
        merits = [-(log(one.spite / 0.3) ** 2 + log(one.worker[0] / 3.0) ** 2) / 10 for one in match.weights]
        return Result([merit - fsum(merits) / len(merits) for merit in merits], no_picks)

    start = START._replace(spite=1.0, worker=(1.85, *START.worker[1:]))
    *_, learned = train(Here(), TrainingSchedule(16, 48), start, play)
    assert (learned.spite, learned.worker[0]) == pytest.approx((0.3, 3.0), rel=0.15)
    assert learned.lead == pytest.approx(START.lead, rel=0.15)
    assert learned.turns == START.turns


def test_it_raises_the_weight_of_the_feature_whose_picks_pay():
    size = len(START.turns[0][USE])
    good, idle = (
        Option(USE, (0.0, 0, 0.0, 0, 0), (0, 0, 0, ()), [float(at == own) for at in range(size)], 0.0)
        for own in (3, None)
    )

    def play(match):
        explorer = Explorer(str(match.seed))
        leads = [0.01 if explorer([good, idle], 1) is good else 0.0 for _ in range(50)]
        return Result([0.0] * len(match.weights), moments_of(explorer.picks, leads, START))

    *_, learned = train(Here(), TrainingSchedule(1, 8), START, play)
    gains = np.concatenate([np.concatenate(stage) for stage in learned.turns])
    gains -= np.concatenate([np.concatenate(stage) for stage in START.turns])
    assert learned.turns[1][USE][3] - START.turns[1][USE][3] > 0.2
    assert np.count_nonzero(gains) == 1


def test_it_learns_the_same_in_other_processes():
    schedule = TrainingSchedule(1, 2, [QUICK])
    with open_executor(2) as executor:
        elsewhere = list(train(executor, schedule, START))
    assert elsewhere == list(train(Here(), schedule, START))
    assert flatten(elsewhere[0]) != flatten(START) and elsewhere[0].turns != START.turns


def test_a_match_favours_the_better_weights_in_whichever_place_they_stand():
    idle = START._replace(worker=(99.0, 99.0, 99.0))
    assert play_match(Match(QUICK, 1, (START, idle))).leads[0] > 0
    assert play_match(Match(QUICK, 1, (idle, START))).leads[1] > 0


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
    assert written["games"] == json.loads(WEIGHTS.read_text())["games"] + 4 * DEALS
    assert from_figures(written["figures"], written["turns"]) != START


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


def test_each_feature_of_a_turn_has_one_weight():
    seen = set()

    def pick(options, stage):
        seen.update((stage, option.sort, len(option.features)) for option in options)
        return best_rated(options, stage)

    game, bot = kfdsl.Game(rules_of("base", 0), 2, 1), Greedy(START, pick)
    while not game.is_over:
        game.play(decide(bot, game))
    stages = enumerate(START.turns)
    assert seen == {(stage, sort, len(its)) for stage, sorts in stages for sort, its in enumerate(sorts)}


@pytest.mark.parametrize("name", ["worker.late", "lead"])
def test_a_figure_that_was_never_learned_is_an_error(name):
    figures = flatten(START)
    del figures[name]
    with pytest.raises(ValueError, match=name):
        from_figures(figures, START.turns)
