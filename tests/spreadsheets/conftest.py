from tests.cli.conftest import folder  # noqa: F401
