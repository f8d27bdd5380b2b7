import pytest

from tests.lab.studies import Here


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.judge.scale.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("kfdsl.cli.commands.judge.open_executor", lambda *how: Here())
    return tmp_path
