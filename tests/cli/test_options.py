import pkgutil
import socket
from pathlib import Path

import pytest

from kfdsl.cli import commands
from kfdsl.cli.main import COMMANDS, COMMANDS_BY_STEP, kfdsl
from tests.cli.calls import call, data, run


@pytest.mark.parametrize("command", ["check", "test", "diff"])
def test_pack_and_json_are_spelt_alike_where_packs_are_arguments(command):
    assert data(f"{command} --pack open") == data(f"{command} open")


@pytest.mark.parametrize("command", ["check", "test", "diff", "compare"])
def test_a_missing_pack_is_asked_for(command):
    assert "Error: name " in run(command, status=2).stderr


@pytest.mark.parametrize("command", ["play", "studio", "simulate", "show", "print"])
def test_a_pack_without_its_option_is_told_the_spelling(command):
    assert "write --pack harbour" in run(f"{command} harbour", status=2).stderr


def test_a_tag_names_its_tiles():
    tiles = data("show quay --pack harbour")["tiles"].values()
    assert len(tiles) > 1
    assert all("quay" in tile["tags"] for tile in tiles)


def test_nobody_is_told_to_add_the_pack_that_they_gave():
    assert "add --pack" in run("show xyzzy", status=2).stderr
    assert "add --pack" not in run("show xyzzy --pack open", status=2).stderr


def test_help_lists_every_command_once_under_a_step_with_its_summary_on_one_line():
    modules = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    steps = call("--help", terminal_width=80).stdout.split("\n\n")[-6:]
    assert [step.split(":")[0] for step in steps] == ["Write", "Check", "See", "Play", "Measure", "Share"]
    rows = [row for step in steps for row in step.splitlines()[1:]]
    assert sorted(row.split()[0] for row in rows) == modules
    assert [row for row in rows if row.endswith("...")] == []


def test_compare_takes_the_pack_option_as_its_last_pack():
    study = data("compare base --pack quick --games 2 --seats random --workers 1")
    assert study["variants"] == ["base", "quick"]
    assert "one pack or two" in run("compare base quick --pack open", status=2).stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_help_speaks_no_programmers_jargon(command):
    help = run(f"{command} -h").stdout
    assert help.startswith(f"Usage: kfdsl {command} ")
    assert not [word for word in ("INTEGER", "TEXT", "<=", ">=") if word in help]


@pytest.mark.parametrize("command", ["play", "simulate", "compare base quick"])
@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--players 0", 'from 1 to 99, not "0"'),
        ("--players four", 'not "four"'),
        ("--players 7", "players, not 7"),
        ("--players 3 --seats random,random", "2 seats for 3 players"),
        ("--seats gredy", 'did you mean "greedy"'),
        (f"--seed {10**29}", "give a whole number"),
    ],
)
def test_games_are_set_up_by_the_same_words(command, options, says):
    refusal = run(f"{command} {options}", status=2).stderr
    assert says in refusal
    assert refusal.startswith(f"Usage: kfdsl {command.split()[0]} ")


@pytest.mark.parametrize("option", ["simulate --csv", "simulate --html", "print --output", "play --save"])
def test_an_output_never_replaces_a_pack_and_needs_its_folder(option):
    Path("mine.yaml").write_text("extends: base\n")
    run(f"{option} mine.yaml", status=2)
    assert Path("mine.yaml").read_text() == "extends: base\n"
    suffix = option.split("--")[1].replace("output", "pdf")
    assert 'no folder "nowhere"' in run(f"{option} nowhere/out.{suffix}", status=2).stderr


def test_a_port_in_use_is_the_fault_of_the_call():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in run(f"studio --no-browser --port {taken.getsockname()[1]}", status=2).stderr


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("\x1b[2J", 2),
        ("play --seats \x1b[2J", 2),
        ("play --pack loud.yaml --players 7", 2),
        ("play --seats loud.py:Loud", 1),
        ("simulate --seats \x1b[2J", 2),
        ("new kiln --pack loud.yaml --deck \x1b[2J", 2),
    ],
)
def test_no_error_lets_a_users_text_command_the_terminal(line, status):
    Path("loud.yaml").write_text('extends: base\nname: "\\e[2J"\n')
    Path("loud.py").write_text("class Loud:\n def choose(self, view, moves): raise ValueError('\\x1b[2J')")
    said = run(line, status=status).stderr
    assert "\ufffd[2" in said and "\x1b[2J" not in said.upper()


def test_ctrl_c_ends_any_command_with_130(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr("kfdsl.cli.commands.schema.pack_schema", interrupt)
    assert run("schema", status=130).output == ""


def test_the_help_gives_each_commands_own_summary():
    for summaries in COMMANDS_BY_STEP.values():
        assert summaries == {
            name: kfdsl.get_command(None, name).get_short_help_str(200) for name in summaries
        }
