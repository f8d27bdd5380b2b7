import ast
import shlex
from pathlib import Path

import pytest

import kfdsl
from kfdsl.packs.explanations import EXAMPLE_FILE, catalogue
from tests.cli.calls import call

RUNNABLE = [code for code, entry in catalogue().items() if entry.shown_by]


def run(command):
    return call(*shlex.split(command)[1:])


def codes_raised():
    """Each text passed to `Diagnostic`, or to any function (no command) whose parameter is called `code`."""
    files = Path(kfdsl.__file__).parent.rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    positions = {"Diagnostic": 0}
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        names = [argument.arg for argument in function.args.args if argument.arg not in ("self", "cls")]
        if "code" in names and not function.decorator_list:
            positions[function.name] = names.index("code")
    given = []
    for made in (node for node in nodes if isinstance(node, ast.Call)):
        at = positions.get(getattr(made.func, "id", None) or getattr(made.func, "attr", None))
        if at is not None:
            given += [*made.args[at : at + 1], *(word.value for word in made.keywords if word.arg == "code")]
    texts = (node.value for value in given for node in ast.walk(value) if isinstance(node, ast.Constant))
    return {
        text for text in texts if isinstance(text, str) and text.replace("-", "").isalpha() and text.islower()
    }


def test_every_code_is_explained():
    raised = codes_raised()
    assert {"tab", "conflict", "unknown-family", "needs-brackets"} <= raised
    assert raised - set(catalogue()) == set(), "add these to a file in kfdsl/packs/explanations"


@pytest.mark.parametrize("code", RUNNABLE)
def test_the_wrong_example_gives_the_code_and_the_right_one_does_not(code):
    entry = catalogue()[code]
    for file in entry.beside:
        Path(file.name).write_text(file.text, encoding="utf-8")
    Path(EXAMPLE_FILE).write_text(f"{entry.wrong}\n", encoding="utf-8")
    assert f"{entry.severity}[{code}]" in run(entry.shown_by).output
    Path(EXAMPLE_FILE).write_text(f"{entry.right or entry.wrong}\n", encoding="utf-8")
    mended = run(entry.right_command or entry.shown_by)
    assert mended.exit_code == 0, mended.output
    assert f"[{code}]" not in mended.output


@pytest.mark.parametrize("code", catalogue())
def test_every_explanation_shows_a_wrong_and_a_right_way(code):
    output = run(f"kfdsl explain {code}").stdout
    assert output.index(code) < output.index("\nWrong") < output.index("\nRight:")


@pytest.mark.parametrize("typed", ["'error[unknown-piece]'", "Unknown_Piece", "'[unknown-piece]'"])
def test_a_code_may_be_pasted(typed):
    assert "produce 2 wod" in run(f"kfdsl explain {typed}").stdout


def test_an_unknown_code_gets_a_guess():
    result = run("kfdsl explain unknown-peice")
    assert result.exit_code == 2
    assert 'did you mean "unknown-piece"' in result.stderr


def test_without_a_code_all_are_listed():
    assert [line.split()[0] for line in run("kfdsl explain").stdout.splitlines()] == list(catalogue())
