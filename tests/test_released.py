"""What users wrote and stored with a release keeps working.

The files of the first release are in released/, and those of the second in released/second/.
They never change.
"""

import json
import runpy
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient
from ruamel.yaml import YAML

from kfdsl import load
from kfdsl.cli.main import kfdsl
from kfdsl.host.from_studio import StudioHost
from kfdsl.host.serving import Address, serving
from kfdsl.records.save_file import load_record
from kfdsl.render import Art
from kfdsl.studio.app import studio_app
from kfdsl.studio.workspace import Workspace
from kfdsl.table.opening import open_sitting
from tests.host.clients import Page, open_socket

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def run(command, status=0):
    result = CliRunner().invoke(kfdsl, command.split())
    assert result.exit_code == status, result.output
    return result.output


def only_keys_of(old, new):
    """The new JSON without the keys that later versions may add."""
    if isinstance(old, dict):
        return {key: only_keys_of(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [only_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("pack", ["pack.yaml", "second/pack.yaml"])
def test_the_pack_loads_and_passes_its_test(pack):
    assert [test["passed"] for test in json.loads(run(f"test {pack} --json"))["tests"]] == [True]


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("score position.yaml --json", "scored.json"),
        ("replay game.json --json", "replayed.json"),
        ("score position.yaml --pack pack.yaml --json", "second/scored.json"),
        ("replay game.json --json", "second/replayed.json"),
    ],
)
def test_a_stored_file_gives_what_it_gave(command, printed, monkeypatch):
    old = json.loads(Path(printed).read_text(encoding="utf-8"))
    monkeypatch.chdir(Path(printed).parent)
    assert only_keys_of(old, json.loads(run(command))) == old


@pytest.mark.parametrize("script", ["script.py", "second/script.py"])
def test_the_script_runs(script):
    assert runpy.run_path(script)["game"].is_over


SHEETS = ["second/tiles.csv", "second/tiles.xlsx", "third/sheets/tiles.csv", "third/sheets/tiles.xlsx"]


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_gives_the_tiles_that_it_was_exported_from(sheet):
    pack = YAML(typ="safe").load(Path("second/pack.yaml"))
    without_tiles = {key: pack[key] for key in ("extends", "families", "pieces", "decks", "numbers")}
    Path("mine.yaml").write_text(json.dumps(without_tiles), "utf-8")
    run(f"import {sheet} --pack mine.yaml")
    show = f"show {' '.join([*pack['tiles'], *pack['change']])} --json --pack "
    assert json.loads(run(show + "mine.yaml")) == json.loads(run(show + "second/pack.yaml"))


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_without_edits_may_be_exported_over(sheet):
    run(f"export {Path(sheet).suffix[1:]} -o {sheet} --pack second/pack.yaml")


@pytest.mark.parametrize("sheet", SHEETS[2:])
def test_the_fingerprints_of_a_sheet_still_tell_that_no_cell_was_changed(sheet):
    pack = YAML(typ="safe").load(Path("second/pack.yaml"))
    pack["tiles"]["pen"] |= {"name": "Fold", "roads": [2], "use": "produce 2 goat"}
    Path("second/pack.yaml").write_text(json.dumps(pack), "utf-8")
    said = run(f"import {sheet} --pack second/pack.yaml")
    assert said.count("Kept pen.") == 3 and "Nothing to change" in said


def test_a_table_that_stood_at_a_choice_with_one_answer_still_does():
    runner = open_sitting(load_record(Path("third/table/game-1.json"))).runner
    assert [move.text for move in runner.game.legal_moves()] == ["choose 1 pick"]
    assert (runner.steps, [remark.after for remark in runner.remarks]) == (1, [1])
    assert len(json.loads(run("replay third/table/game-1.json --json"))["moves"]) == 1


def test_a_hosted_table_goes_on_with_its_links_its_journal_and_its_remarks():
    """The host was killed after nine moves, of which the last three were only in the journal."""
    keys = json.loads(Path("second/keys.json").read_text("utf-8"))
    with (
        serving(Path("second/hosted"), lambda: (load("base"), Art()), Address(port=0)) as running,
        ExitStack() as sockets,
    ):
        links = [f"http://127.0.0.1:{running.port}/#{keys[who]}" for who in ("Ann", "Bob", "watch", "host")]
        ann, bob, onlooker, host = (
            Page(sockets.enter_context(open_socket(link)), link).welcomed() for link in links
        )
        assert host.welcome["is_host"] and onlooker.view["steps"] == 9
        assert [remark["text"] for remark in ann.ask("remarks")["remarks"]] == ["Za tanio: too cheap?"]
        assert ann.view["decision"] is None
        bob.play("pass")
    moves = json.loads(run("replay second/hosted/game-1.json --json"))["moves"]
    assert moves[8:] == ["Ann use miner 1 blue", "Bob pass"]


@pytest.mark.parametrize(
    ("command", "one", "two"),
    [
        ("check pack.yaml", "format: 1", "format: 2"),
        ("score position.yaml", "format: 1", "format: 2"),
        ("replay game.json", '"format": 1', '"format": 2'),
    ],
)
def test_a_newer_format_is_refused_as_such(command, one, two):
    file = Path(command.split()[1])
    file.write_text(file.read_text(encoding="utf-8").replace(one, two, 1), "utf-8")
    output = run(command, status=1)
    assert "error[newer-format]" in output and output.count("error[") == 1


def test_a_pack_file_opens_with_its_parent_its_art_and_its_font():
    run("check --strict third/pottery.kfpack")
    assert "1 test passed" in run("test third/pottery.kfpack")
    assert "<image" in run("show kiln --svg --pack third/pottery.kfpack")
    assert "never changed" in run("new oast --pack third/pottery.kfpack", status=2)


def test_a_playtest_keeps_its_opinions_and_a_remark_on_a_move_that_was_taken_back():
    report = json.loads(run("playtests third/playtest/saves --games 0 --json"))
    assert [(each["player"], each["tile"], each["felt"]) for each in report["opinions"]] == [
        ("Ann", "kiln", "weak"),
        ("Bob", "kiln", "strong"),
    ]
    assert [(each["after"], each["text"], each["taken_back"]) for each in report["remarks"]] == [
        (0, "Why pass?", "Ann passes.")
    ]


def test_a_table_from_the_lobby_is_served_again_with_its_featured_tiles():
    app = studio_app(Workspace(Path("third/lobby").resolve()), 8640, "key", StudioHost())
    with TestClient(app, "http://127.0.0.1:8640", headers={"Authorization": "Bearer key"}) as studio:
        listed = studio.get("/api/hosting").json()
    assert listed["served"] and listed["tables"][0]["featured"] == ["Clay pit", "Kiln", "Oven"]
