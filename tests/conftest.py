import gc
import sys

import pytest

from kfdsl.language.parsing.sentences import Sentences
from kfdsl.packs.load import open_pack
from kfdsl.support.diagnostics import LocatedText
from tests.exact_arithmetic import PACKAGES, sum_of_integers


@pytest.hookimpl(tryfirst=True)  # before -m and -k choose
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium_browser" in item.fixturenames:
            item.add_marker(pytest.mark.chromium_test)
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Looking for garbage among all that the tests import would take a tenth of their time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def no_sums_of_floats():
    """Any test fails in which the bots, their training or the lab add floats with `sum`."""
    for name, module in list(sys.modules.items()):
        if name.startswith(PACKAGES):
            module.sum = sum_of_integers


@pytest.fixture(scope="session")
def vocabulary():
    return open_pack("harbour").vocabulary


@pytest.fixture
def read(vocabulary):
    """Compiles a sentence of a field, such as "use". One with mistakes gives their list instead."""

    def read(field, text, *place):
        mistakes = []
        built = getattr(Sentences(vocabulary, mistakes), field)(LocatedText.typed(text), *place)
        assert (built is None) == bool(mistakes)
        return built or mistakes

    return read
