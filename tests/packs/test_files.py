"""Files that are not read, and files that are no packs."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest

from kfdsl.packs.load import load, open_pack
from kfdsl.packs.pack_of_file import owner_of
from kfdsl.packs.tools.export import resolved
from kfdsl.yamlio.encoding import decode

KILN = "tiles:\n  kiln: {deck: summer, score: 3}\n"


def zipped(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, "extends: base")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("summer/kiln.yaml", KILN, "in a subfolder"),
        ("tiles/summer/kiln.yml", "extends: base\n" + KILN, "in a subfolder"),
        ("oast.json", '{"tiles": {"oast": {"deck": "summer"}}}', "does not end in .yaml"),
        ("byre.yaml.txt", KILN, "does not end in .yaml"),
        ("byre.yaml.rtf", "{\\rtf1 tiles}", "does not end in .yaml"),
        ("byre.ymal", "rules: {bid.losers: lost}", "does not end in .yaml"),
        ("old/byre.yaml", "name: Młyn".encode("cp1250"), "in a subfolder"),
        ("byre", KILN, "does not end in .yaml"),
    ],
)
def test_a_file_that_is_left_out_of_a_folder_pack_gets_a_warning(write, name, text, cause):
    write("extends: base", "mine/game.yaml")
    write(text, f"mine/{name}")
    for pack in (open_pack("mine"), open_pack(write("extends: mine"))):
        (warning,) = pack.diagnostics
        assert (warning.code, warning.severity) == ("unread-file", "warning")
        assert Path(warning.span.file) == Path("mine", name)
        assert cause in warning.message
        assert pack.ruleset


def test_what_else_belongs_in_a_folder_pack_gets_none(write):
    write("extends: parents/pottery.yaml", "mine/game.yaml")
    others = {
        "parents/pottery.yaml": "extends: base\n" + KILN,
        "saves/draft.yaml": KILN,
        "art/kiln.png": b"\x89PNG",
        "kfdsl.schema.json": '{"$schema": "x", "properties": {"tiles": {}}}',
        "flat.json": json.dumps(resolved(load("quick"))),
        "game.json": '{"kfdsl": "game", "pack": {"tiles": {}}}',
        "positions/end.yaml": "players:\n  - name: Ann",
        "variants/cheap.yaml": "extends: ..\nchange: {kiln: {score: 1}}",
        "__old/kiln.yaml": KILN,
        ".github/workflows/check.yaml": KILN,
        "game.yaml.bak": KILN,
        "notes.txt": "ideas: many",
    }
    for name, text in others.items():
        write(text, f"mine/{name}")
    assert open_pack("mine").diagnostics == ()


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("pack.zip", zipped("pack.yaml"), "a zip archive"),
        ("big.zip", zipped("pack.yaml") + bytes(1_000_000), "a zip archive"),
        ("pack.docx", zipped("word/document.xml"), "a word processor's document"),
        ("renamed.yaml", zipped("xl/workbook.xml"), "a spreadsheet"),
        ("pack.yaml.gz", gzip.compress(b"extends: base"), "an archive"),
        ("pack.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "a Word or Excel file"),
        ("pack.pdf", b"%PDF-1.7\n", "a PDF"),
        ("kiln.png", b"\x89PNG\r\n\x1a\n", "a picture"),
        ("kiln.jpg", b"\xff\xd8\xff\xe0", "a picture"),
        ("pack.yaml", b"{\\rtf1\\ansi\n\\f0\\fs24 \\cf0 extends: base\\\n}", "rich text"),
        ("pack.yaml", b"\n<!DOCTYPE html>\n<html>", "a web page"),
        ("tiles.csv", b"name,deck\nkiln,summer\n", "CSV"),
        ("tiles.txt", "name;deck\nf\xf6hn;summer\n".encode(), "CSV"),
        ("tiles.txt", "name\tdeck\nkiln\tsummer\n".encode("utf-16"), "CSV"),
        ("program", b"\x7fELF\x02\x01\x00\xff", "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_called_what_it_is(write, name, data, kind):
    (error,) = open_pack(write(data, name)).diagnostics
    assert kind in error.message


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_file_in_an_old_code_page_is_refused_at_its_first_such_letter(write, mark):
    (error,) = open_pack(write(mark + "extends: base\r\nname: Młyn".encode("cp1250"))).diagnostics
    assert (error.code, error.span.line, error.span.column) == ("encoding", 2, 8)
    assert 'after "name: M"' in error.message
    assert "UTF-8" in error.help


def test_a_named_encoding_is_used():
    assert decode("Młyn".encode("cp1250"), "a.csv", "cp1250") == "Młyn"


def test_a_pack_is_read_whatever_its_file_is_called(write):
    assert open_pack(write("extends: base\nname: a, b", "pack.csv")).ruleset


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".yamllint.yaml", "extends: default\nrules:\n  line-length: disable"),
        (".yamllint.yaml", "extends: relaxed"),
        ("yamllint.yaml", "extends: default\nrules:\n  line-length: {max: 120}"),
        ("eslint.yml", "env: {browser: true}\nextends: eslint:recommended"),
        ("azure-pipelines.yml", "extends:\n  template: start.yml"),
        ("requirements.yml", "roles:\n  - name: nginx"),
        ("semgrep.yaml", "rules:\n  - id: no-print"),
        ("dvc.yaml", "params: {}\nstages: {}"),
    ],
)
def test_the_yaml_of_another_tool_is_no_pack(write, name, text):
    assert owner_of(Path(write(text, name))) is None


@pytest.mark.parametrize(
    "text",
    [
        "extends: bsae",
        "extends: base\nrules: {nonsense: 1}\nauthor: Ann",
        "extends: gone.yaml\nparams: {a: 1}",
        "extends: gone.yaml\nrules:\n  bid.loser: lost",
        "tiles:\n\tkiln: [",
        '{"extends": "base"}',
    ],
)
def test_a_pack_with_mistakes_is_still_a_pack(write, text):
    assert owner_of(Path(write(text))) == Path("pack.yaml")
