"""No command replaces a file that it did not write or that was changed since, and each can run twice."""

from pathlib import Path

import pytest
from PIL import Image

from tests.cli.calls import run
from tests.lab.playtests.saves import played, save

STUDY = "--players 2 --seats random --games 2 --workers 1"
# A call, the file that it writes, and what makes it write something else there.
CALLS = [
    ("print well", "tiles.pdf", "--size 60"),
    ("export png well --dpi 40 -o out", "out/well_back.png", "--bleed 2"),
    ("export tts well -o out", "out/Keyflower.json", "--set well.name=Spring"),
    ("show well --svg -o a.svg", "a.svg", "inn"),
    ("show --json -o a.json", "a.json", "--set well.name=Spring"),
    ("schema -o a.json", "a.json", ""),
    ("replay saves/game.json --as-test --at 3 -o a.yaml", "a.yaml", ""),
    (f"simulate {STUDY} --csv a.csv", "a.csv", "--seed 7"),
    ("playtests saves --games 0 --html a.html", "a.html", "--games 2 --seats random --workers 1"),
]


@pytest.fixture(autouse=True)
def cache(folder, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path_factory.mktemp("cache")))
    save(Path("saves/game.json"), played())
    return cache


def files():
    return {path: path.read_bytes() for path in Path().rglob("*.*")}


@pytest.mark.parametrize(("line", "name", "otherwise"), CALLS, ids=[line for line, *_ in CALLS])
def test_a_command_replaces_only_its_own_unchanged_file(line, name, otherwise):
    file = Path(name)
    file.parent.mkdir(exist_ok=True)

    def is_kept(content):
        file.write_bytes(content)
        before = files()
        return file.name in run(line, status=2).stderr and files() == before

    assert is_kept(b"the designer's own")
    file.unlink()
    run(line)
    first = file.read_bytes()
    run(f"{line} {otherwise}")
    assert (file.read_bytes() != first) == bool(otherwise)
    assert is_kept(first + b"and a note")


def test_a_command_runs_twice_where_nothing_can_be_cached(cache, monkeypatch):
    (cache / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache / "file"))
    for dpi in (40, 80):
        run(f"export png well wood --dpi {dpi} -o out")
    assert Image.open("out/well.png").width == 200


def test_another_moment_does_not_replace_a_test():
    run("replay saves/game.json --as-test --at 3 -o a.yaml")
    assert "a pack of yours" in run("replay saves/game.json --as-test --at 4 -o a.yaml", status=2).stderr
