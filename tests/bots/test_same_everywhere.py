"""A seed gives the same game of bots on every Python and every machine."""

import ast

import pytest

from kfdsl.bots.greedy import turns
from tests.bots.pinned_games import digests, pinned
from tests.exact_arithmetic import EXACT_MATH
from tests.folders import ROOT

DECIDING = [
    file
    for folder in ("bots", "lab/run", "lab/judge", "training")
    for file in (ROOT / "kfdsl" / folder).rglob("*.py")
]
POWERS_OF_INTEGERS = {"(colours - 1) ** (drawn - hits)", "colours ** max(0, drawn)"}


def test_seeded_games_are_as_pinned():
    assert digests() == pinned(), "if the bots' play has changed: python -m tests.bots.pinned_games --renew"


def test_a_sum_of_floats_fails_whichever_test_reaches_it():
    with pytest.raises(AssertionError, match="fsum"):
        turns.sum([0.1, 0.2])


def test_no_move_depends_on_how_the_c_library_rounds():
    nodes = [node for file in DECIDING for node in ast.walk(ast.parse(file.read_bytes()))]
    from_math = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == "math"]
    assert {alias.name for node in from_math for alias in node.names} <= EXACT_MATH
    assert "math" not in {
        alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names
    }
    powers = {ast.unparse(node) for node in nodes if isinstance(getattr(node, "op", None), ast.Pow)}
    assert powers == POWERS_OF_INTEGERS
    assert "pow" not in {node.id for node in nodes if isinstance(node, ast.Name)}
