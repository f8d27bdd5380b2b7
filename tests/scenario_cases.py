"""Scenario tests as pytest cases."""

import pytest

from kfdsl.packs.load import open_pack
from kfdsl.scenarios.runner import read_scenario, run_tests
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_value


def scenarios_of(*sources):
    """Parametrizes a test with `pack` and `name`, once for each of the packs' own tests."""
    packs = {str(getattr(source, "stem", source)): open_pack(source) for source in sources}
    for label, pack in packs.items():
        assert pack.ruleset and pack.tests, f"{label} has no tests to run: {pack.diagnostics}"
    cases = [
        pytest.param(pack, str(name), id=f"{label}: {name}")
        for label, pack in packs.items()
        for name in pack.tests.written.values()
    ]
    return pytest.mark.parametrize(("pack", "name"), cases)


def check_scenario(pack, name):
    [result] = run_tests(pack, lambda other: other == name)
    assert result.passed, result.message


def play(rules, given, *steps):
    """The game after the steps of a scenario. Raises PackError at one that does not hold."""
    return read_scenario(
        read_value({"given": given, "steps": list(steps)}, "<test>", Mistakes()), rules
    ).play()
