import json
import shlex
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from kfdsl.cli.commands import check
from tests.cli.calls import call
from tests.folders import ROOT

WRONG = "extends: base\nchange:\n  inn:\n    use: produce 2 wod\n"


@pytest.fixture(autouse=True)
def wrong_pack(folder):
    Path("wrong.yaml").write_text(WRONG)


def run(*arguments):
    return call("check", *arguments)


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["base", "tabletop", "--strict"], 0, "tabletop: no mistakes"),
        (["base", "wrong.yaml"], 1, "wrong.yaml: 1 error; --fix can mend 1"),
        (["wrong"], 1, "wrong.yaml:4:20"),
        (["wrnog.yaml"], 2, 'did you mean "wrong.yaml"?'),
        (["base", "--set", "wel.score=1"], 2, 'did you mean "well"?'),
        (["wrong", "--format", "github", "--json"], 1, '"code": "unknown-'),
        ([], 2, "PACK"),
    ],
)
def test_the_exit_status_says_who_is_at_fault(arguments, status, says):
    result = run(*arguments)
    assert result.exit_code == status
    assert says in result.output


def test_only_strict_fails_on_a_warning():
    Path("odd.yaml").write_text("extends: base\nparams: {spare: 1}\n")
    assert (run("odd.yaml").exit_code, run("odd.yaml", "--strict").exit_code) == (0, 1)


def test_json():
    (error,) = json.loads(run("wrong.yaml", "--format", "json").stdout)
    place = {"file": "wrong.yaml", "line": 4, "column": 20, "end_line": 4, "end_column": 23}
    assert error == {
        "severity": "error",
        "code": "unknown-piece",
        "message": 'there is no piece called "wod"',
        "help": 'did you mean "wood"?',
        **place,
        "related": [],
        "fix": {"replacement": "wood", "certain": True, **place},
        "meanings": [],
    }
    assert json.loads(run("base", "--format", "json").stdout) == []


def test_github():
    assert run("wrong.yaml", "--format", "github").stdout.startswith("::error file=wrong.yaml,line=4,col=20,")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fix_changes_the_mistakes_and_no_other_byte(encoding, line_end):
    def saved(*words):
        text = "# Żuraw wod\n{}: base  # keep\n\nchange:\n  {}:\n    {}\n    use: >\n      {} 2\xa0{}\n"
        return text.format(*words).replace("\n", line_end).encode(encoding)

    path = Path("mine.yaml")
    path.write_bytes(saved("extneds", "keythedrall", "scroe:3", "prodce", "wod"))
    path.chmod(0o640)
    assert run("mine.yaml", "--fix").exit_code == 0
    assert path.read_bytes() == saved("extends", "keythedral", "score: 3", "produce", "wood")
    assert path.stat().st_mode & 0o777 == 0o640
    assert sorted(file.name for file in Path().iterdir()) == ["mine.yaml", "wrong.yaml"]


@pytest.mark.parametrize(
    "text",
    [
        "extends: base\nremove: [home_7]\n",
        "extends: base\nchange: {inn: {use: produce 2 workers}}\n",
        "extends: base\nchange:\n  well:\n    score: 1\n    scroe: 2\n",
        "extends: base\nrules:\n  bid: {losrs: lost}\n",
        "extends: base\nchange: {well: {deck: summer2}}\n",
        "extends: wrong.yaml\n",
    ],
)
def test_fix_leaves_what_is_uncertain_or_is_a_parents(text):
    Path("mine.yaml").write_text(text)
    assert run("mine.yaml", "--fix").exit_code == 1
    assert (Path("mine.yaml").read_text(), Path("wrong.yaml").read_text()) == (text, WRONG)


def test_watch_checks_again_after_each_save_of_the_pack_or_a_parent(monkeypatch):
    def stop():
        raise KeyboardInterrupt

    events = iter(
        [
            lambda: None,
            lambda: Path("mine.yaml").write_text("extends: wrong.yaml"),
            lambda: Path("wrong.yaml").write_text("extends: base"),
            lambda: None,
            stop,
        ]
    )
    monkeypatch.setattr(check.time, "sleep", lambda _: next(events)())
    result = run("mine.yaml", "--watch", "--format", "github")
    assert [line.split("title=")[1].split("::")[0] for line in result.stdout.splitlines()] == [
        "unknown-pack",
        "unknown-piece",
    ]
    assert (result.exit_code, result.stderr.count("Watching")) == (0, 3)


def test_the_pre_commit_hook_checks_whole_packs_and_skips_other_yaml():
    files = {
        "mine/game.yaml": "extends: base\nchange: {kiln: {score: 2}}",
        "mine/tiles.yaml": "tiles: {kiln: {deck: summer}}",
        "loose/a.yaml": "extends: base",
        "loose/b.yaml": "extends: tabletop",
        "position.yaml": "players: [{name: Ann}]",
        "workflow.yml": "on: push",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    (hook,) = YAML(typ="safe").load(ROOT / ".pre-commit-hooks.yaml")
    program, command, *options = shlex.split(hook["entry"])
    result = run(*options, *files)
    assert (program, command, result.exit_code) == ("kfdsl", "check", 0)
    assert [line.split(":")[0] for line in result.stdout.splitlines()] == [
        "mine",
        "loose/a.yaml",
        "loose/b.yaml",
    ]
    assert run(*options, "wrong.yaml").exit_code == 1
