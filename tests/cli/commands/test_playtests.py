import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest

import kfdsl
from kfdsl.lab.executors.base import WorkersFailed
from kfdsl.records.record import Opinion, Record
from tests.cli.calls import data, run
from tests.lab.playtests.saves import HOSTILE, played, remarked, save, unfinished
from tests.lab.studies import played_here


@pytest.fixture(autouse=True)
def no_worker_processes(monkeypatch):
    monkeypatch.setattr("kfdsl.cli.study_options.run_study", lambda study, **how: played_here(study))


def test_the_bots_stand_beside_the_people_and_remarks_stay_text():
    save(Path("saves/game.json"), remarked(played()))
    save(Path("saves/cut.json"), '{"kfdsl": "saved game", ')
    shown = run("playtests saves --games 3 --seats random --csv out.csv --html out.html", status=1).stdout
    shown = " ".join(shown.split())
    for told in (
        "from 1 finished game",
        "3 games of random bots",
        "Bob on Inn, after move 5",
        "cut.json: this saved game is damaged",
        HOSTILE,
    ):
        assert told in shown
    assert "1: people 1 " in shown and "1: bots 3 " in shown and "verdict" not in shown

    page = Path("out.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "<script" not in page and "--at 5" in page
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["text"] for row in rows if row["table"] == "remarks"] == [f"'{HOSTILE}"]
    moves = {row["played_by"]: row for row in rows if row["metric"] == "moves"}
    assert (float(moves["people"]["mean"]), moves["people"]["low"]) == (len(played().moves), "")
    assert float(moves["bots"]["low"]) < float(moves["bots"]["mean"]) and moves["bots"]["games"] == "3"


def test_a_file_that_cannot_be_written_is_refused_before_the_bots_play(monkeypatch):
    monkeypatch.setattr("kfdsl.cli.study_options.run_study", lambda study, **how: pytest.fail("they played"))
    save(Path("saves/game.json"), played())
    Path("link.csv").symlink_to("no_such_folder/file")
    assert "link.csv" in run("playtests saves --csv link.csv", status=2).stderr


def test_the_command_of_a_remark_opens_its_moment():
    save(Path("-first try.json"), remarked(played()))
    [remark] = data("playtests . --games 0")["remarks"]
    assert len(data(remark["command"].removeprefix("kfdsl "))["moves"]) == remark["after"] == 5


def test_no_report_has_the_remarks_of_a_game_that_goes_on():
    for name in ("game.json", "copy.json"):
        save(Path("saves", name), remarked(unfinished(played()), text="I am after the Keythedral"))
    report = data("playtests saves")
    assert (report["games"], report["variants"], report["remarks"]) == (0, [], [])
    assert sorted(file["status"] for file in report["files"]) == ["copy", "unfinished"]
    told = run("playtests saves --csv r.csv --html r.html").stdout
    for text in (told, Path("r.csv").read_text("utf-8"), Path("r.html").read_text("utf-8")):
        assert "not finished" in text and "I am after" not in text


def test_a_folder_without_games_and_a_wrong_call_are_told():
    assert "no finished game" in run("playtests .", status=1).stdout
    assert json.loads(run("playtests . --json", status=1).stdout)["files"] == []
    assert "0 for no bots" in run("playtests . --games 1", status=2).output
    assert "one bot for all" in run("playtests . --seats random,greedy", status=2).output


def test_the_report_opens_with_the_tiles_under_test():
    tiles = {"folly": {"deck": "autumn", "score": 3}, "cow_shed": {"deck": "summer", "players": [6]}}
    game = kfdsl.Game(kfdsl.load({"extends": "quick", "name": "Mine", "tiles": tiles}), 2, 1, offer=["folly"])
    while not game.is_over:
        game.play(game.legal_moves()[-1])
    record = replace(Record.of(game, ("human",) * 2, ["folly"]), opinions=(Opinion(1, "folly", "weak"),))
    save(Path("saves/game.json"), remarked(record, tile="folly"))
    shown = run("playtests saves --games 0 --html out.html --csv out.csv").stdout
    page = Path("out.html").read_text(encoding="utf-8")
    for text in (shown, page.partition("<main>")[2]):
        told = ["Folly", "1 weak, 0 fair, 0 strong", "game.json", "nobody bid for it", "weak to ", "too dear"]
        places = [text.index(each) for each in (*told, "Cow shed", "did not come up", "The game", "Method")]
        assert places == sorted(places)
    assert page.count("<img") == 2 and ",opinions,folly," in Path("out.csv").read_text("utf-8")
    [opinion] = data("playtests saves --games 0")["opinions"]
    assert (opinion["player"], opinion["tile"], opinion["felt"]) == (game.names[1], "folly", "weak")


def test_the_report_is_made_if_the_judges_workers_fail(monkeypatch):
    def fail(*work):
        raise WorkersFailed("no memory")

    monkeypatch.setattr("kfdsl.cli.commands.playtests.finish", fail)
    save(Path("saves/game.json"), played(featured=("inn",)))
    shown = " ".join(run("playtests saves --games 2 --seats random").stdout.split())
    assert "Judge: not measured, as its games failed: no memory" in shown
