"""The corners of YAML in which parsers differ. Stored packs may rely on each of them."""

import pytest

from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.fixes import with_fixes
from kfdsl.yamlio.nodes import plain
from kfdsl.yamlio.reading import read_text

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
    "a: &młyn b\nc: [*młyn, R &c.]": {"a": "b", "c": ["b", "R &c."]},
    "a:\n  -\tb\n  -\tc": {"a": ["b", "c"]},
    "a: b\n\tc\nd: |\n\te\n\t\tf": {"a": "b c", "d": "e\n\tf"},
    "a: |\n    \n  b\n  ? c": {"a": "b\n? c"},
    "a: {b: Why?}": {"a": {"b": "Why?"}},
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
    '// why\n{\n  "a": 1\n}': ("layout", 1, 1),
    "a: [b, c": ("unclosed", 1, 4),
}


def read(text):
    mistakes = Mistakes()
    return plain(read_text(text, "a.yaml", mistakes)), list(mistakes)


@pytest.mark.parametrize("text", CORNERS)
def test_a_corner_reads_as_it_always_has(text):
    assert read(text) == (CORNERS[text], [])


@pytest.mark.parametrize("text", MISTAKES)
def test_a_mistake_has_one_code_and_one_place(text):
    assert [(each.code, each.span.line, each.span.column) for each in read(text)[1]] == [MISTAKES[text]]


SPACED = "\ufeff# a\xa0b\na:\n  b:\n    - c: 1\n      d: |\n        e\tf\n\n  # g\n" + "".join(
    f"  k{n}: 1\n" for n in range(500)
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("hyphen", ["- ", "-\t"])
def test_indentation_with_tabs_is_one_error_and_its_repair_changes_nothing_else(line_end, hyphen):
    spaced = SPACED.replace("\n", line_end)
    tabbed = spaced.replace("  ", "\t").replace("- ", hyphen)
    (error,) = read(tabbed)[1]
    assert (error.code, error.fix.certain) == ("tab", True)
    assert with_fixes(tabbed, [error.fix]) == spaced


@pytest.mark.parametrize("text", ["a:\n  b:\n\tc: 1", "a:\n\tb:\n    c: 1", "a:\n  b:\n  \tc: 1"])
def test_tabs_among_spaces_are_not_repaired_by_a_guess(text):
    assert [(each.code, each.fix) for each in read(text)[1]] == [("tab", None)]


def test_a_comment_inside_json_is_named_as_the_cause():
    error = read('{\n  // why\n  "a": 1\n}')[1][-1]
    assert (error.message, error.span.line) == ('"//" starts no comment here', 2)
