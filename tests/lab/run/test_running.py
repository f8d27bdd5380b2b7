from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from kfdsl.lab.report.exports import as_json
from kfdsl.lab.report.html import as_html
from kfdsl.lab.run.running import run_study
from kfdsl.records.saved_game import read_record
from tests.builds import changes_the_code
from tests.lab.studies import RANDOM, played_here, study_of, variant


def with_bot(name, games=12, **plan):
    return study_of(seats=(f"tests.lab.bots:{name}", *RANDOM[1:]), games=games, **plan)


def figures(findings):
    return [(each.estimates, each.scores, each.differences) for each in findings.outcomes]


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 3])
def test_the_number_of_workers_changes_nothing(workers):
    seats = ("greedy", *RANDOM[1:])
    study = study_of(variant(), variant(rules={"use.max": 3}), seats=seats, games=4, compares=True)
    assert as_json(run_study(study, workers=workers)) == as_json(played_here(study))


@pytest.mark.slow
def test_a_killed_worker_loses_no_game(witness):
    findings = run_study(with_bot("KilledOnce"), workers=2)
    assert witness.exists()
    assert figures(findings) == figures(played_here(with_bot("Steady")))


@pytest.mark.slow
def test_a_game_that_kills_every_worker_ends_the_study_with_what_came_before():
    findings = run_study(with_bot("AlwaysKilled", games=3), workers=1)
    assert findings.games == 2
    assert "died 4 times" in findings.cut_short


def test_another_thread_hears_of_progress_and_can_stop():
    stop, heard = Event(), []

    def progress(done, total):
        heard.append((done, total))
        if done:
            stop.set()

    with ThreadPoolExecutor() as thread:
        findings = thread.submit(
            run_study, study_of(games=10**6), progress=progress, stop=stop, workers=1
        ).result()
    assert heard[0] == (0, 10**6)
    assert heard[-1] == (findings.games, 10**6)
    assert findings.cut_short == "it was stopped"


def test_a_study_that_is_stopped_at_once_has_a_report_with_no_figures():
    stop = Event()
    stop.set()
    findings = run_study(study_of(variant(), variant(), compares=True), stop=stop)
    data, page = as_json(findings), as_html(findings)
    assert (data["games"], data["tiles"], data["differences"]) == (0, [], [])
    assert "No game was finished, so there are no figures" in page
    assert "<table" not in page


def test_a_failed_game_is_left_out_and_replays_up_to_its_failure():
    findings = run_study(with_bot("Faulty", games=6), workers=1)
    (failure,) = findings.failures
    assert (findings.games, findings.failed, failure.seed) == (5, 1, 10_000_003)
    assert "out of ideas" in failure.message
    game = read_record(failure.record, "failed.json").game()
    assert (game.view(0).season, game.seat) == ("summer", 0)


@changes_the_code
def test_a_move_that_fails_half_way_is_named_and_left_out_of_the_record(monkeypatch):
    def broken(table):
        table.chance.piece([1], [0])
        raise ZeroDivisionError

    study = study_of(games=2)
    monkeypatch.setattr("kfdsl.engine.phases.steps.settle_bids", broken)
    failure = played_here(study).failures[0]
    assert failure.message == 'ZeroDivisionError(), on the move "pass"'
    with pytest.raises(ZeroDivisionError):
        read_record(failure.record, "failed.json").game().play("pass")


def test_a_study_gives_up_if_its_first_games_all_fail():
    findings = run_study(with_bot("Hopeless", games=1000), workers=1)
    assert (findings.games, findings.failed) == (0, 5)
