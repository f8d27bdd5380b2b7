import socket

import pytest


@pytest.fixture
def silent_address():
    """A port of our own, on which nothing listens."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{port.getsockname()[1]}"


@pytest.fixture
def witness(tmp_path, monkeypatch):
    """The file by which a bot in another process says that its mishap has happened."""
    monkeypatch.setenv("KFDSL_TEST_WITNESS", str(tmp_path / "witness"))
    return tmp_path / "witness"
