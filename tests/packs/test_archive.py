import random
import tracemalloc
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from kfdsl.packs import archive
from kfdsl.packs.archive import copy_into, unzipped
from kfdsl.packs.art import art_paths
from kfdsl.packs.font import font_path
from kfdsl.packs.load import load, open_pack
from kfdsl.packs.tools.export import resolved
from kfdsl.packs.tools.packing import packed
from kfdsl.support.diagnostics import PackError

GAME = {"game.yaml": "extends: base\n"}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)


def picture(colour):
    Image.new("RGB", (8, 8), colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := BytesIO(), "w", method) as written:
        for name, data in files.items():
            written.writestr(name, data)
    return file.getvalue()


def refusal(data):
    with pytest.raises(PackError) as raised:
        unzipped(data, "x.kfpack")
    return raised.value.diagnostics[0].message


@pytest.fixture
def family(tmp_path):
    """A pack whose two parents have one name, one grandparent, and pictures of one name."""
    write(
        tmp_path / "sender",
        {
            "mine/top.yaml": f"# Mine\nextends: [../a/old, '{tmp_path}/sender/b/old']  # both\nfont: f/x.ttf",
            "mine/f/x.ttf": b"font",
            "mine/secret.png": b"not named",
            "a/old.yaml": "extends: ../root.json\ntiles: {kiln: {deck: summer, score: 3, art: k.png}}\n",
            "a/k.png": picture("red"),
            "b/old/game.yaml": "Extends: [../../root.json, promos]\n".encode("utf-16"),
            "b/old/tiles.yaml": "tiles: {oven: {deck: summer, score: 4, art: k.png, copies: 2}}\n",
            "b/old/k.png": picture("blue"),
            "root.json": '{"extends": "base", "change": {"keythedral": {"score": 9}}}',
        },
    )
    return open_pack(tmp_path / "sender/mine/top.yaml")


def test_a_pack_file_is_the_same_pack_with_its_parents_art_and_font(family, tmp_path):
    data = packed(family)
    (tmp_path / "sender").rename(tmp_path / "gone")
    write(tmp_path, {"top.kfpack": data})
    opened = open_pack(tmp_path / "top.kfpack")
    assert not opened.diagnostics and resolved(opened.ruleset) == resolved(family.ruleset)
    art = {tile: path.read_bytes() for tile, path in art_paths(opened).items()}
    assert art == {"kiln": picture("red"), "oven": picture("blue")}
    assert font_path(opened).read_bytes() == b"font"
    files = unzipped(data, "top.kfpack")
    assert b"# Mine" in files["top.yaml"] and b"# both" in files["top.yaml"]
    assert "secret.png" not in files and str(tmp_path).encode() not in b"".join(files.values())
    assert packed(opened) == data


def test_a_pack_may_extend_a_pack_file_and_travels_with_it(family, tmp_path):
    write(tmp_path, {"top.kfpack": packed(family), "next.yaml": "extends: top.kfpack\n"})
    write(tmp_path, {"next.kfpack": packed(open_pack(tmp_path / "next.yaml"))})
    (tmp_path / "top.kfpack").unlink()
    assert "oven" in load(tmp_path / "next.kfpack").tile_ids


def test_a_pack_whose_picture_is_missing_is_not_packed(family, tmp_path):
    (tmp_path / "sender/a/k.png").unlink()
    with pytest.raises(PackError, match=r'no picture at "k\.png"'):
        packed(family)


@pytest.mark.parametrize(
    "path",
    ["../a.yaml", "/a.yaml", "a/../b.yaml", "C:/a.yaml", "a\\b.yaml", "a//b.png", "con.png", "nul/a.png",
     "a./b.png", ".git/a.yaml", "a\nb.png", "a.png:b.png"],
)  # fmt: skip
def test_a_path_must_stay_inside_on_every_system(path):
    assert "is no path that stays inside" in refusal(zip_of(GAME | {path: ""}))


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (GAME | {"bot.py": ""}, "is not named as YAML"),
        (GAME | {"base": "extends: /etc/x"}, "is not named as YAML"),
        (GAME | {"GAME.yaml": ""}, "the name of another"),
        (GAME | {"a.png": "", "a.png/b.png": ""}, "the name of another"),
        ({"inner/game.yaml": "extends: base"}, "no .yaml file outside"),
        ({"game.yaml": "extends: ../base"}, "neither inside it nor"),
        ({"game.yaml": "extends: ~/mine.yaml"}, "neither inside it nor"),
        ({"game.yaml": "Extends: [base, /mine.yaml]"}, "neither inside it nor"),
        ({"game.yaml": "extends: a.png", "a.png": "extends: ../mine"}, "neither inside it nor"),
        ({"game.yaml": "extends: ~/../a/b.yaml", "a/b.yaml": ""}, "no plain path"),
        ({"game.yaml": "extends: a", "a/b.yaml": "extends: ../../mine.yaml"}, "neither inside it nor"),
        ({"game.yaml": "extends:\n\t- ../mine.yaml"}, "tab"),
        (GAME | {f"{n}.png": "" for n in range(archive.MOST_FILES)}, "more files than"),
        (GAME | {"a" * 200 + ".png": ""}, "letters in a path"),
        (GAME | {"big.yaml": " " * 4_000_001}, "bytes of YAML"),
    ],
)
def test_what_a_pack_file_may_not_hold(files, reason):
    assert reason in refusal(zip_of(files))


def test_sizes_are_limited_before_anything_is_unpacked(monkeypatch):
    data = zip_of(GAME | {"a.png": bytes(20_000_000)})
    honest, small = (20_000_000).to_bytes(4, "little"), (10).to_bytes(4, "little")
    monkeypatch.setattr(archive, "LARGEST_UNPACKED", 1000)
    tracemalloc.start()
    reasons = refusal(data), refusal(data.replace(honest, small))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "when unpacked" in reasons[0] and "damaged" in reasons[1] and peak < 1_000_000
    assert "usual way" in refusal(zip_of(GAME, zipfile.ZIP_BZIP2))
    monkeypatch.setattr(archive, "LARGEST", 1000)
    assert "more bytes than" in refusal(data)


def test_a_damaged_file_is_refused_or_gives_the_same_contents():
    data, dice = zip_of(GAME | {"art/a.png": "picture"}), random.Random(1)
    for _ in range(1500):
        damaged = bytearray(data)
        damaged[dice.randrange(len(data))] = dice.randrange(256)
        with suppress(PackError):
            assert set(unzipped(bytes(damaged), "x").values()) <= {b"extends: base\n", b"picture"}
    assert "damaged" in refusal(data[:-30]) and "damaged" in refusal(b"")


def test_a_copy_replaces_nothing_and_hides_no_pack(tmp_path):
    files = unzipped(zip_of(GAME), "x")
    write(tmp_path, {"mill.yaml": "mine"})
    first = copy_into(tmp_path, "Mill.kfpack", files)
    assert first.name == "mill_2" and copy_into(tmp_path, "mill.kfpack", files) == first
    write(first, {"game.yaml": "edited"})
    assert copy_into(tmp_path, "mill.kfpack", files).name == "mill_3"
    assert Path(first, "game.yaml").read_text("utf-8") == "edited"
    assert copy_into(tmp_path, "../base.kfpack", files) == tmp_path / "base_2"
