import json
from dataclasses import replace
from statistics import fmean

import pytest

from kfdsl.lab.playtests.findings import read_playtests
from kfdsl.lab.playtests.folder import read_folder
from kfdsl.lab.run.rounds import play_rounds
from kfdsl.lab.study import Study, Variant
from kfdsl.records.record import Record
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.runner.runner import Runner
from tests.lab.playtests.saves import played, remarked, save, unfinished


def test_every_file_is_accounted_for(tmp_path):
    whole = save(tmp_path / "whole.json", remarked(played())).read_text(encoding="utf-8")
    save(tmp_path / "hosted" / "again.save", remarked(remarked(played()), text="one more"))
    save(tmp_path / "half.json", remarked(unfinished(played())))
    save(tmp_path / "bots.json", played(2, ("random", "evil.py:Bot")))
    save(tmp_path / "cut.json", whole[:900])
    save(tmp_path / "later.json", json.dumps(json.loads(whole) | {"format": 99}))
    for name in ("other.json", "notes.txt", "lost.json.journal", "whole.json.journal", ".git/game.json"):
        save(tmp_path / name, "{}")
    found = {file.path.name: file for file in read_folder(tmp_path)}
    assert {name: file.status for name, file in found.items()} == {
        "whole.json": "counted", "again.save": "copy", "half.json": "unfinished", "bots.json": "only_bots",
        "cut.json": "damaged", "later.json": "newer", "other.json": "foreign", "notes.txt": "foreign",
        "lost.json.journal": "foreign", ".git": "foreign",
    }  # fmt: skip
    assert all(file.reason for file in found.values() if file.status != "counted")
    assert [remark.text for remark in found["again.save"].remarks] == ["one more"]
    assert [remark[2:6] for remark in found["whole.json"].remarks] == [("Bob", 5, "spring", "inn")]
    assert found["half.json"].remarks == ()


def test_kfdsls_own_files_are_passed_over(tmp_path):
    save(tmp_path / "hosted" / "game-1.json", played())
    for name in ("host.links", "host.lock", "../unsaved-edits.json"):
        save(tmp_path / "hosted" / name, "{}")
    assert [file.path.name for file in read_folder(tmp_path)] == ["game-1.json"]


def test_a_game_whose_end_is_only_in_its_journal_counts(tmp_path):
    runner = RecordingRunner(new_record(played().rules, ["Ann", "Bob"], ["human"] * 2, 1, []))
    runner.save_as(tmp_path / "game.json")
    for _, move in played().moves:
        runner.play(move)
        runner.save()
    assert (tmp_path / "game.json.journal").exists()
    assert [file.status for file in read_folder(tmp_path)] == ["counted"]


def test_a_saved_game_is_measured_as_the_lab_measures_it(tmp_path):
    study = Study([Variant("quick", played().rules)], ("greedy", "random"))
    runner = Runner(
        new_record(played().rules, ["A", "B"], study.seats, study.seed_of(0, 0), []).start(), study.seats
    )
    runner.play_bots()
    save(tmp_path / "game.json", Record.of(runner.game, ["human"] * 2))
    in_the_lab = {key: tally.mean for (_, key), tally in play_rounds(study, range(1)).measures.items()}
    assert read_folder(tmp_path)[0].game.measurements == pytest.approx(in_the_lab)


def test_packs_and_player_counts_are_kept_apart(tmp_path):
    alike = [played(1), replace(played(2), seats=("greedy", "human"))]
    for number, record in enumerate(
        [*alike, played(1, settings=("inn.score=3",)), played(1, ("human",) * 3)]
    ):
        save(tmp_path / f"{number}.json", record)
    first, changed, _ = sets = read_playtests(tmp_path).sets
    assert [(each.name.split(" ", 2)[2], len(each.games), each.seats_of_people) for each in sets] == [
        ("version 1, 2 players", 2, 3), ("version 2, 2 players", 1, 2), ("version 1, 3 players", 1, 3),
    ]  # fmt: skip
    scores = [record.game().scores() for record in alike]
    assert first.people.about("game")["mean_score"].mean == pytest.approx(fmean(map(fmean, scores)))
    assert [first.people.about("seat", who)["score"].mean for who in ("bots", "people")] == scores[1]
    assert changed.study(2).variants[0].rules is changed.games[0].rules is not first.games[0].rules
