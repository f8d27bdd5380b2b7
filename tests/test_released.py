"""What users wrote and stored with the first release keeps working.

The files in released/ never change, except commands.json. That lists the fixed commands, flags and JSON keys,
and may grow but never shrink.
"""

import json
import runpy
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from kfdsl.cli.main import kfdsl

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


def test_the_pack_loads_and_passes_its_test():
    assert [test["passed"] for test in json.loads(run("test pack.yaml --json"))["tests"]] == [True]


@pytest.mark.parametrize(
    ("command", "printed"),
    [("score position.yaml --json", "scored.json"), ("replay game.json --json", "replayed.json")],
)
def test_a_stored_file_gives_what_it_gave(command, printed):
    old = json.loads(Path(printed).read_text(encoding="utf-8"))
    assert only_keys_of(old, json.loads(run(command))) == old


def test_the_script_runs():
    assert runpy.run_path("script.py")["game"].is_over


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
