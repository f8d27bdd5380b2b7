import pytest

from kfdsl.lab.judge.experiment import Session
from tests.lab.studies import Here


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.judge.known_worths.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("kfdsl.cli.commands.judge.open_executor", lambda *how: Here())
    return tmp_path


@pytest.fixture
def session():
    return Session(Here())
