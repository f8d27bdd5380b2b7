import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from kfdsl.records import save_file
from kfdsl.records.position_forms import LONGEST_GAME
from kfdsl.records.save_file import SaveFile, load_record
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio import atomic_write
from tests.games import recorded, rules_of


@pytest.fixture
def runner(tmp_path):
    runner = RecordingRunner(new_record(rules_of("base"), ["Żaneta", "Bob"], ["random"] * 2, 1, []))
    runner.save_as(tmp_path / "g.json")
    return runner


def play(runner, moves):
    for _ in range(moves):
        runner.play_bots(lambda: False)
        runner.save()


def on_disk(runner):
    return load_record(runner.file.path).as_json()


def test_the_journal_gives_back_every_move_and_draw(runner):
    play(runner, 60)
    document = json.loads(runner.file.path.read_text("utf-8"))
    assert len(document["moves"]) == 32 and len(document["draws"]) < len(runner.record.outcomes)
    assert on_disk(runner) == runner.record.as_json()


def test_a_journal_that_is_cut_anywhere_gives_its_whole_lines(runner):
    play(runner, 3)
    document, journal = runner.file.path.read_text("utf-8"), runner.file.journal.read_bytes()
    for length in range(len(journal) + 1):
        runner.file.journal.write_bytes(journal[:length])
        moves = [json.loads(line) for line in save_file.journal_lines(runner.file.path, document)]
        assert moves == runner.record.notation[: max(journal[:length].count(b"\n") - 1, 0)]


def test_a_journal_that_outlives_its_document_is_ignored(runner, tmp_path):
    play(runner, 3)
    shutil.copy(runner.file.journal, tmp_path / "old")
    runner.save(whole=True)
    assert not runner.file.journal.exists()
    shutil.copy(tmp_path / "old", runner.file.journal)
    assert on_disk(runner) == runner.record.as_json()
    play(runner, 1)
    assert on_disk(runner) == runner.record.as_json()


def test_a_damaged_journal_is_named_with_the_way_out(runner):
    play(runner, 1)
    with runner.file.journal.open("a") as journal:
        journal.write('"Nobody pass"\n')
    with pytest.raises(PackError) as raised:
        on_disk(runner)
    (mistake,) = raised.value.diagnostics
    assert mistake.span.file.endswith("g.json.journal") and "after move 0" in mistake.help


def test_the_journal_takes_the_moves_while_the_document_cannot_be_replaced(runner, monkeypatch):
    def locked(path, data, private):
        raise PackError([Diagnostic("unwritable-file", "it is locked", Span(str(path)))])

    monkeypatch.setattr(save_file, "write_atomically", locked)
    play(runner, 40)
    assert runner.save_error is None and on_disk(runner) == runner.record.as_json()


def test_moves_that_could_not_be_saved_are_saved_with_the_next(runner):
    runner.file.journal.mkdir()
    play(runner, 2)
    assert "cannot be saved" in str(runner.save_error)
    runner.file.journal.rmdir()
    play(runner, 1)
    assert runner.save_error is None and len(on_disk(runner)["moves"]) == 3


@pytest.fixture
def synced(monkeypatch):
    """The inodes that are synced from now on."""
    inodes = []
    monkeypatch.setattr(atomic_write, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: inodes.append(os.fstat(descriptor).st_ino))
    return inodes


on_posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes, and cannot sync a folder")


@on_posix
def test_a_durable_save_syncs_the_journal_and_at_first_its_folder(runner, tmp_path, synced):
    play(runner, 2)
    assert synced == []
    runner.save(durable=True)
    runner.play_bots(lambda: False)
    runner.save(durable=True)
    journal = runner.file.journal.stat().st_ino
    assert synced == [journal, tmp_path.stat().st_ino, journal]
    runner.save(whole=True, durable=True)
    assert synced[3:] == [runner.file.path.stat().st_ino, tmp_path.stat().st_ino]


@on_posix
def test_macos_is_asked_to_empty_the_drives_cache(runner, synced, monkeypatch):
    calls = []
    monkeypatch.setattr(atomic_write, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda descriptor, call: calls.append(call))
    runner.play_bots(lambda: False)
    runner.save(durable=True)
    assert (calls, synced) == ([51, 51], [])


@on_posix
def test_only_the_owner_can_read_a_save_also_one_that_all_could(runner):
    play(runner, 1)
    files = runner.file.path, runner.file.journal
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600, 0o600]
    for file in files:
        file.chmod(0o644)
    play(RecordingRunner(load_record(files[0]), files[0]), 2)
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600, 0o600]


@on_posix
def test_new_folders_of_saves_are_private_and_old_ones_stay(tmp_path):
    tmp_path.chmod(0o755)
    atomic_write.make_private_folder(folder := tmp_path / "saves" / "hosted")
    assert [each.stat().st_mode & 0o777 for each in (folder, folder.parent, tmp_path)] == [
        0o700,
        0o700,
        0o755,
    ]


def test_a_good_save_is_never_replaced_by_one_that_would_not_open(tmp_path):
    record, file = recorded()[1], SaveFile(tmp_path / "g.json")
    file.write(record)
    good = file.path.read_bytes()
    with pytest.raises(PackError, match="past the limits"):
        file.write(replace(record, moves=record.moves[:1] * (LONGEST_GAME + 1)))
    assert file.path.read_bytes() == good


@pytest.mark.parametrize("told", [31, 75])
def test_a_killed_game_opens_with_every_move_that_was_told(tmp_path, told):
    """The first kill comes about when the document is replaced, and the second between two such times."""
    path = tmp_path / "g.json"
    command = ["-u", "-m", "kfdsl", "play", "--seed", "1", "--seats", "random", "--save", str(path)]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE) as process:
        numbers = (int(line[:4]) for line in process.stdout if line[:4].strip().isdigit())
        last = next(number for number in numbers if number >= told)
        process.kill()
    assert json.loads(path.read_text("utf-8"))["kfdsl"] == "saved game"
    assert len(load_record(path).moves) >= last
