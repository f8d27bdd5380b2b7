import json
import shlex

import pytest
from click.testing import CliRunner

from kfdsl.cli import main


def run(line):
    return CliRunner().invoke(main.kfdsl, shlex.split(line), catch_exceptions=False)


@pytest.mark.parametrize("command", ["check", "test", "diff"])
def test_pack_and_json_are_spelt_alike_where_packs_are_arguments(command):
    as_option = run(f"{command} --pack open --json")
    assert as_option.exit_code == 0
    assert json.loads(as_option.stdout) == json.loads(run(f"{command} open --json").stdout)


@pytest.mark.parametrize("command", ["check", "test", "diff", "compare"])
def test_a_missing_pack_is_asked_for(command):
    result = run(command)
    assert (result.exit_code, "Error: name " in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["play", "studio", "simulate", "show", "print"])
def test_a_pack_without_its_option_is_told_the_spelling(command):
    result = run(f"{command} harbour")
    assert (result.exit_code, "write --pack harbour" in result.stderr) == (2, True)


def test_a_tag_names_its_tiles():
    tiles = json.loads(run("show quay --pack harbour --json").stdout)["tiles"].values()
    assert len(tiles) > 1
    assert all("quay" in tile["tags"] for tile in tiles)


def test_nobody_is_told_to_add_the_pack_that_they_gave():
    assert "add --pack" in run("show xyzzy").stderr
    assert "add --pack" not in run("show xyzzy --pack open").stderr


def test_the_list_of_commands_cuts_no_summary_short():
    listed = CliRunner().invoke(main.kfdsl, ["--help"], terminal_width=80).stdout
    assert "..." not in listed.partition("Commands:")[2]


def test_compare_takes_the_pack_option_as_its_last_pack():
    study = run("compare base --pack quick --games 2 --seats random --workers 1 --json").stdout
    assert json.loads(study)["variants"] == ["base", "quick"]
    assert run("compare base quick --pack open").exit_code == 2
