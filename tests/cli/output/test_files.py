"""Output that goes to a file or a pipe."""

import errno
import os
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.cli.calls import run
from tests.folders import ROOT


@pytest.mark.parametrize(
    ("line", "file"), [("schema", "a.json"), ("show inn --svg", "a.svg"), ("show inn --json", "a.json")]
)
def test_a_file_gets_what_would_be_printed(line, file):
    assert run(f"{line} -o {file}").stdout == ""
    assert Path(file).read_bytes() == run(line).stdout_bytes


@pytest.mark.parametrize(
    "line",
    ["schema -o a.yaml", "show --svg -o a.yaml", "show -o a.json", "show --pack a.json --json -o a.json"],
)
def test_a_pack_is_not_overwritten(line):
    for name in ("a.yaml", "a.json"):
        Path(name).write_text('{"extends": "base"}')
    run(line, status=2)
    assert {file.read_text() for file in Path().iterdir()} == {'{"extends": "base"}'}


def test_a_moment_of_a_game_goes_only_to_a_new_file():
    line = f"replay {shlex.quote(str(ROOT / 'tests/released/game.json'))} --at 5 --as-test"
    run(f"{line} -o moment.yaml")
    assert "exists already" in run(f"{line} --at 6 -o moment.yaml", status=2).stderr
    assert Path("moment.yaml").read_bytes() == run(line).stdout_bytes


def test_a_new_pack_can_be_tried_again_after_a_full_disk(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
        assert "no space left" in run("new 'my pack'", status=2).stderr
    assert list(Path().iterdir()) == []
    assert 'kfdsl check "my pack.yaml"' in run("new 'my pack'").stdout


@pytest.mark.parametrize(
    ("line", "status"), [("play --players 2 --seats random", 0), ("--version", 0), ("check nothing", 2)]
)
def test_a_closed_pipe_leaves_the_exit_status_as_it_is(line, status):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", "kfdsl", *line.split()], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (status, b"")
