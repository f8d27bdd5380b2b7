from functools import cache

import pytest

from kfdsl.packs import files
from kfdsl.support.shipped import PACKS
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_text


@cache
def shipped_file(text, file):
    return read_text(text, file, Mistakes())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder. An import reads the parents thrice, so they are parsed once."""

    def read(text, file, mistakes):
        return shipped_file(text, file) if file.startswith(str(PACKS)) else read_text(text, file, mistakes)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "read_text", read)
