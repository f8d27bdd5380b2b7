"""Users' scripts rest on each commands.json under released/. A release lists what it adds in a new one.

Those files never change. What a release takes away is one of the `BREAKS`, with its row in the changelog.
"""

import json
import re
import shutil
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import click
import pytest

from kfdsl.cli.commands.export import FORMATS
from kfdsl.cli.main import COMMANDS, kfdsl
from tests.cli.calls import data, run
from tests.folders import ROOT
from tests.lab.judge.packs import SHED, on_short
from tests.lab.playtests.saves import played, remarked, save
from tests.lab.studies import Here, played_here

FOLDER = Path(__file__).parents[1] / "released"
NOT_RELEASED = {"--owners"}  # for the pre-commit hook, which comes with its own version of kfdsl
FILE_FORMATS = {"position", "tiles.well"}  # tests/test_released.py holds what is inside these


class Break(NamedTuple):
    """What some commands have lost: flags that took a value, and keys of their JSON with all below them."""

    release: str  # its folder
    row: str  # how its row in the changelog starts
    commands: tuple[str, ...]
    flags: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()


BREAKS = [
    Break(
        "third",
        "`simulate` and `compare` give no verdicts",
        ("simulate", "compare"),
        flags=("--worth",),
        keys=(
            "worth",
            "flagged",
            "tiles[].verdict",
            "tiles[].games_needed",
            "tiles[].weak_below",
            "tiles[].strong_above",
        ),
    ),
]


def take_away(released, lost):
    for command in lost.commands:
        for flag in lost.flags:
            del released["commands"][command][flag]
    for sample in released["json"]:
        if sample["call"].split()[0] in lost.commands:
            for flag in lost.flags:
                sample["call"] = re.sub(rf" {flag} \S+", "", sample["call"])
            for gone in lost.keys:
                below = (f"{gone}.", f"{gone}[]")
                sample["keys"] = [key for key in sample["keys"] if key != gone and not key.startswith(below)]


def all_releases():
    released = {"commands": {}, "json": [], "metrics": [], "csv": []}
    for file in sorted(FOLDER.rglob("commands.json")):
        for lost in BREAKS:
            if lost.release == file.parent.name:
                take_away(released, lost)
        added = json.loads(file.read_text(encoding="utf-8"))
        for name, flags in added.pop("commands").items():
            known = released["commands"].setdefault(name, {})
            for flag, terms in flags.items():
                known.setdefault(flag, []).extend(terms)
        samples = {sample["call"]: sample for sample in released["json"]}
        for sample in added.pop("json", ()):
            if sample["call"] in samples:  # a later release has added keys
                samples[sample["call"]]["keys"] += sample["keys"]
            else:
                released["json"].append(sample)
        for key, items in added.items():
            released[key] += items
    return released


RELEASED = all_releases()


@pytest.fixture(autouse=True)
def samples(folder, monkeypatch):
    shutil.copytree(FOLDER, Path(), dirs_exist_ok=True)
    shutil.copy(FOLDER.parent / "lab" / "bots.py", "bots.py")
    save(Path("saves/game.json"), remarked(played(seats=("human", "random"))))
    Path("wrong.yaml").write_text(
        "extends: base\nchange: {inn: {use: produce 2 wod}}\nparams: {a: 1, A: 2}\n"
    )
    feeding = {"kiln": SHED | {"score": 20}, "oven": SHED | {"score": ["5", "25 * count(tiles where kiln)"]}}
    on_short(Path(), tiles=feeding)
    monkeypatch.setattr("kfdsl.cli.study_options.run_study", lambda study, **how: played_here(study))
    monkeypatch.setattr("kfdsl.cli.commands.judge.open_executor", lambda *how: nullcontext(Here()))
    monkeypatch.setattr("kfdsl.lab.judge.bench.looks_for", lambda players: [4])  # any verdict has the keys
    monkeypatch.setattr("kfdsl.cli.commands.host._wait_for", lambda thread: None)


def terms_of(parameter):
    """What a script may count on: whether it takes a value or several, which ones, and the default."""
    if getattr(parameter, "is_flag", False):
        return {"a switch"}
    terms = {"a value", *(f"choice {choice}" for choice in getattr(parameter.type, "choices", ()))}
    if parameter.multiple or parameter.nargs == -1:
        terms.add("several")
    if not parameter.required:
        terms.add("optional")
    if isinstance(parameter.default, str | int | float) and parameter.default != "":
        terms.add(f"default {parameter.default}")
    return terms


def parameters_of(name):
    command = kfdsl
    for word in name.split():
        command = command.get_command(click.Context(command), word)
    return {
        flag if isinstance(parameter, click.Option) else "ARGUMENT": terms_of(parameter)
        for parameter in command.params
        for flag in parameter.opts
        if flag not in NOT_RELEASED
    }


def keys_of(value, path=""):
    """Such as players[].name."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, f"{path}[]")}
    if not isinstance(value, dict) or path in FILE_FORMATS:
        return set()
    paths = {f"{path}.{key}".lstrip("."): inner for key, inner in value.items()}
    return set(paths).union(*(keys_of(inner, path) for path, inner in paths.items()))


def assert_kept_and_listed(released, now):
    assert set(released) - set(now) == set(), "this was released, and must keep working"
    assert set(now) - set(released) == set(), "list this in a new commands.json, if it is to work for ever"


@pytest.mark.parametrize("lost", BREAKS, ids=lambda lost: lost.commands[0])
def test_the_changelog_names_all_that_a_break_takes_away_and_gives_the_upgrade_step(lost):
    rows = re.findall(r"^\| (.*) \| (.*) \|$", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    ((change, step),) = (row for row in rows if row[0].startswith(lost.row))
    names = [*lost.commands, *lost.flags, *(key.rpartition(".")[2] for key in lost.keys)]
    assert [name for name in names if f"`{name}`" not in change] == []
    assert step.strip()


def test_the_commands():
    assert_kept_and_listed(RELEASED["commands"], [*COMMANDS, *(f"export {name}" for name in FORMATS)])


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_the_flags_of_a_command(name):
    def pairs(parameters):
        return [(flag, term) for flag, terms in parameters.items() for term in terms]

    assert_kept_and_listed(pairs(RELEASED["commands"][name]), pairs(parameters_of(name)))


@pytest.mark.parametrize("sample", RELEASED["json"], ids=lambda sample: sample["call"].split()[0])
def test_the_keys_of_the_json(sample):
    assert_kept_and_listed(
        sample["keys"], keys_of(json.loads(run(sample["call"], status=sample["status"]).stdout))
    )


def test_each_command_that_prints_json_has_a_sample():
    printing = {name for name, parameters in RELEASED["commands"].items() if "--json" in parameters}
    assert {sample["call"].split()[0] for sample in RELEASED["json"]} == printing


def test_the_metrics_of_a_game_and_the_columns_of_the_csv():
    summary = data("simulate --games 2 --seats random --csv out.csv")["summary"]
    assert_kept_and_listed(RELEASED["metrics"], [row["metric"] for row in summary])
    assert Path("out.csv").read_text("utf-8-sig").splitlines()[0].split(",") == RELEASED["csv"]
