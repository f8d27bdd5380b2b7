from pathlib import Path

import pytest

from kfdsl.packs.load import load


@pytest.fixture(scope="session")
def base():
    return load("base")


@pytest.fixture(scope="session")
def awkward():
    return load(Path(__file__).with_name("awkward.yaml"))
