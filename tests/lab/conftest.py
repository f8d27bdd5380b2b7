import pytest


@pytest.fixture
def witness(tmp_path, monkeypatch):
    """The file by which a bot in another process says that its mishap has happened."""
    monkeypatch.setenv("KFDSL_TEST_WITNESS", str(tmp_path / "witness"))
    return tmp_path / "witness"
