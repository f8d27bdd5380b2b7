"""Both of ruamel.yaml's parsers must give the same events, and so the same packs and the same messages."""

import random
import subprocess
import sys

import pytest

from kfdsl.support.shipped import PACKS
from kfdsl.yamlio import events
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import plain, texts_in
from kfdsl.yamlio.reading import read_text

needs_both = pytest.mark.skipif(not events.HAS_C_PARSER, reason="ruamel.yaml.clib is not installed")

CORNERS = {
    "a:\tb\tc\t# d": {"a": "b\tc"},
    "a: b\n  \tc\td": {"a": "b c\td"},
    "a: !!str\tb": {"a": "b"},
    'a: "b\tc\\n\td"': {"a": "b\tc\n\td"},
    '{\n\t"a": [\n\t\tb\n\t\tc\n\t]\n}': {"a": ["b c"]},
    "a: |\n  b\t\n  \tc\td\n  e": {"a": "b\t\n\tc\td\ne"},
    "a: >\n  b\n  \tc\n  d\n  e": {"a": "b\n\tc\nd e"},
    "a: |\n  \tb\n  c\td": {"a": "b\nc\td"},
    "a: |\n \n    b\n": {"a": "b"},
    "a: |#remark\n  b": {"a": "b"},
    "a: |\n  b: |#c\n  *d: e": {"a": "b: |#c\n*d: e"},
    '---\na: ["b":1]': {"a": [{"b": "1"}]},
    '%YAML 1.2\n---\na: ["b":1]': {"a": [{"b": "1"}]},
    "a: &name b\n*name: c": {"a": "b", "b": "c"},
    '{"a": "\\ud83d\\ude00 \\\\ud83d"}': {"a": "\U0001f600 \\ud83d"},
    "a: '\\ud83d\\ude00'\nb: C:\\udo": {"a": "\\ud83d\\ude00", "b": "C:\\udo"},
}
MISTAKES = {
    "a:\nb: 1": ("empty-value", 1, 3),
    "a:\n\tb: 1": ("tab", 2, 1),
    "a:\n  b: 1\n \tc: 2": ("tab", 3, 2),
    "a: {b:1}": ("missing-space", 1, 6),
    "a: {2:3 goats}": ("missing-space", 1, 6),
    "a: {1: goat, 2:3 goats}": ("missing-space", 1, 15),
    'a: "\\ud83d"': ("layout", 1, 5),
    'a: "\\UFFFFFFFF"': ("layout", 1, 5),
    "a: [b, c": ("unclosed", 1, 4),
}
SAMPLES = (
    'a: b c\nd:\n  - e f\n  - {g: 1, h: [i j, "k l"]}\n',
    "t:\n  note: |\n    x y\n\n      z w\n  u: >-\n    p q\n    r\n  v: s\n    t u\n",
    "---\nx: &a 'b c'\ny: *a\nz: 3 # c\nw:\n- a\n- b: 1\n  c: 2\n",
    '{\n"a": [1, 2],\n"b": "c\\nd e"\n}\n',
)
TYPOS = (*"\t\t\t \n:-#\"'|>[]{},?\\\xe9%", "\n  ", ": ", "- ", "*a", "&a ", "\n---\n")


@pytest.fixture(params=[pytest.param(True, marks=needs_both, id="C"), pytest.param(False, id="Python")])
def either_parser(request, monkeypatch):
    monkeypatch.setattr(events, "HAS_C_PARSER", request.param)


def read(text):
    mistakes = Mistakes()
    node = read_text(text, "a.yaml", mistakes)
    return plain(node), [each.span for each in texts_in(node)], list(mistakes)


@pytest.mark.parametrize("text", CORNERS)
def test_a_corner_in_which_the_parsers_differ_reads_the_same(either_parser, text):
    value, _, mistakes = read(text)
    assert (value, mistakes) == (CORNERS[text], [])


@pytest.mark.parametrize("text", MISTAKES)
def test_a_mistake_has_one_code_and_one_place(either_parser, text):
    assert [(each.code, each.span.line, each.span.column) for each in read(text)[2]] == [MISTAKES[text]]


@needs_both
def test_shipped_files_and_mistyped_texts_read_alike(monkeypatch):
    chance = random.Random(1)
    texts = [path.read_text(encoding="utf-8") for path in sorted(PACKS.rglob("*.yaml"))]
    for _ in range(600):
        text = chance.choice(SAMPLES)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(TYPOS) + text[at + chance.randint(0, 1) :]
        texts.append(text)
    with_c = [read(text) for text in texts]
    monkeypatch.setattr(events, "HAS_C_PARSER", False)
    for text, expected in zip(texts, with_c, strict=True):
        assert read(text) == expected, text


def test_a_pack_is_checked_where_the_c_parser_cannot_be_imported():
    program = (
        "import sys; sys.modules['_ruamel_yaml'] = None\n"
        "from kfdsl.yamlio.events import HAS_C_PARSER; assert not HAS_C_PARSER\n"
        "from kfdsl.cli.main import main; main()"
    )
    ended = subprocess.run([sys.executable, "-c", program, "check", "base"], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    assert "no mistakes" in ended.stdout
