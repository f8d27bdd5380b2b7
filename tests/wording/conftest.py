import pytest

from kfdsl.packs.load import open_pack
from kfdsl.wording.readings import EverydayReader


@pytest.fixture(scope="session")
def reader():
    return EverydayReader(open_pack({"extends": ["farmers", "merchants"]}).vocabulary)
