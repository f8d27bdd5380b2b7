from concurrent.futures import Future

import pytest

from kfdsl.lab.executors.base import Executor
from kfdsl.lab.judge.experiment import Session


class Here(Executor):
    workers = 1

    def _submit(self, job):
        future = Future()
        future.set_result(job())
        return future

    def close(self):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.judge.known_worths.cache_folder", lambda: tmp_path)
    monkeypatch.setattr("kfdsl.cli.commands.judge.open_executor", lambda *how: Here())
    return tmp_path


@pytest.fixture
def session():
    return Session(Here())
