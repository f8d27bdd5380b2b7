from tests.table import typedefs


def test_the_pages_types_are_the_protocols():
    assert typedefs.FILE.read_text("utf-8") == typedefs.module(), "run python -m tests.table.typedefs"
