"""What is kept from one load to the next never shows: not after an edit, nor in another pack."""

import os
import shutil
import subprocess
import sys

import pytest

from kfdsl.language.canonical import canonical
from kfdsl.packs.compile import sentence_cache
from kfdsl.packs.load import load, open_pack
from kfdsl.support.cache_folder import cache_folder
from kfdsl.support.shipped import GRAMMARS, PACKAGE, PACKS
from kfdsl.yamlio import reading
from kfdsl.yamlio.nodes import plain, texts_in
from tests.builds import changes_the_code
from tests.games import without_skills

KILN = "extends: base\nparams: {{fee: {fee}}}\ntiles:\n  kiln: {{deck: spring, score: {score}}}\n"


def kiln(fee=1, score="fee"):
    return KILN.format(fee=fee, score=score)


def score_of_kiln(pack):
    (line,) = next(tile for tile in load(pack).tiles if tile.id == "kiln").sides[0].score
    return line


def test_an_edited_file_is_read_afresh(write):
    assert [canonical(score_of_kiln(write(kiln(score=score)))) for score in "121"] == ["1", "2", "1"]


def test_a_sentence_follows_the_value_of_its_param(write):
    first, second, third = (score_of_kiln(write(kiln(fee))) for fee in (1, 2, 1))
    assert first == third != second


def test_a_sentence_that_names_a_tile_needs_that_tile_each_time(write):
    pack = kiln(score="count(tiles where oven)")
    assert open_pack(write(pack + "  oven: {deck: spring}\n")).diagnostics == ()
    assert [each.code for each in open_pack(write(pack)).diagnostics] == ["unknown-tag"]


def test_a_mistake_is_reported_each_time_and_in_its_own_file(write):
    for name in ("a.yaml", "a.yaml", "b.yaml"):
        found = open_pack(write(kiln(score="2 per wod") + "note: a\nnote: b\n", name)).diagnostics
        assert [(each.code, each.span.file) for each in found] == [
            ("unknown-piece", name),
            ("duplicate-key", name),
        ]


def test_changing_what_was_loaded_leaves_the_next_load_alone(write):
    name = write(kiln() + "tests:\n  fires: {expect: [a]}\n")
    open_pack(name).tests.at("fires", "expect").clear()
    assert plain(open_pack(name).tests) == {"fires": {"expect": ["a"]}}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    load("base")  # so that the grammar is not built again
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "kfdsl"


def as_in_a_new_process(pack):
    """The rules, and the place of each letter."""
    reading._sound_tree.cache_clear()
    sentence_cache._shared_sentences.cache_clear()
    opened = open_pack(pack)
    assert opened.diagnostics == ()
    return opened.ruleset, [text.locate(len(text) // 2, len(text)) for text in texts_in(opened.content)]


def contents(folder):
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}


@pytest.mark.parametrize("pack", ["base", {"extends": ["farmers", "merchants", "promos"]}])
def test_the_next_process_gets_the_same_from_the_disk(cache, pack, monkeypatch):
    rules, places = as_in_a_new_process(pack)
    kept = contents(cache)
    monkeypatch.setattr(reading, "read_text", None)
    again, places_again = as_in_a_new_process(pack)
    assert (repr(again), again.tiles, places_again) == (repr(rules), rules.tiles, places)
    assert contents(cache) == kept


def test_a_users_own_text_is_not_kept(cache, write):
    as_in_a_new_process(write(kiln(score="2 * fee + 77") + "note: a secret\n"))
    kept = b"".join(file.read_bytes() for file in cache.iterdir())
    assert b"transport" in kept and b"fee + 77" not in kept and b"a secret" not in kept


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"wood", b"iron")]
)
def test_a_damaged_entry_is_worked_out_again(cache, damage):
    rules, places = as_in_a_new_process("base")
    for file in cache.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    again, places_again = as_in_a_new_process("base")
    assert (again.tiles, places_again) == (rules.tiles, places)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such permissions")
def test_a_folder_that_others_can_use_is_left_alone(cache):
    cache.mkdir()
    cache.chmod(0o777)
    assert cache_folder() is None
    assert as_in_a_new_process("base")[0].tiles and not contents(cache)


def test_a_pack_loads_where_no_cache_can_be_made(cache):
    cache.write_text("a file in the way")
    assert as_in_a_new_process("base")[0].tiles


@pytest.mark.slow
@changes_the_code
def test_a_change_to_a_shipped_pack_or_to_the_code_is_seen(tmp_path):
    for folder in (PACKAGE, GRAMMARS, PACKS):
        shutil.copytree(
            folder, tmp_path / folder.name, ignore=shutil.ignore_patterns("static", "__pycache__")
        )

    def after_replacing(file, old, new):
        text = (tmp_path / file).read_text("utf-8")
        assert old in text
        (tmp_path / file).write_text(text.replace(old, new), "utf-8")
        code = "import kfdsl; print(kfdsl.load('quick').tiles)"
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, "-B", "-c", code], cwd=tmp_path, env=environment)

    well = next(
        file for file in (tmp_path / "tiles/base").iterdir() if "  well:\n" in file.read_text("utf-8")
    )
    first = after_replacing(well, "  well:\n", "  well:\n    note: dry\n")
    assert b"dry" in first and b"wet" in after_replacing(well, "note: dry", "note: wet")
    lexer = "kfdsl/language/parsing/lexer.py"
    assert first.count(b"iron") != after_replacing(lexer, '"==": "=",', '"==": "=", "wood": "iron",').count(
        b"iron"
    )


def test_what_only_a_shipped_sentence_may_say_is_not_allowed_by_the_cache():
    wild = str(open_pack("base").content.at("abilities", "wild_marker"))
    pack = without_skills()
    assert open_pack(pack).diagnostics == ()
    assert [each.code for each in open_pack(pack | {"abilities": {"mine": wild}}).diagnostics] == [
        "unknown-piece"
    ]
