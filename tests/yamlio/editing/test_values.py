import copy
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.editing.values import with_value, without

PACK = """\
# My pack
extends: base   # the game

x-shared: &shared
    deck: summer
    upgraded: &better {cost: 2 wood, score: 5}

tiles:
    # It bakes.
    Old kiln:
        deck: &deck summer
        roads: [1, 3]  # two roads
        use: >
            pay 1 skill
            then produce 2 wood
        score:  # both
        - 1   # first
        - 2 per iron here

    oven:
        <<: *shared
        name: 'Piec chlebowy 🍞'
    twin: *shared
    hut: {deck: *deck, upgraded: *better,
          tags: [small]}
rules:
    bid: {losers: lost}
# The end
"""
KILN = ("tiles", "old_kiln")


def changed_lines(before, after):
    before, after = before.splitlines(), after.splitlines()
    return [line for line in before if line not in after], [line for line in after if line not in before]


@pytest.mark.parametrize(
    ("path", "value", "gone", "come"),
    [
        (("extends",), "tabletop", ["extends: base   # the game"], ["extends: tabletop   # the game"]),
        ((*KILN, "roads"), [2], ["        roads: [1, 3]  # two roads"], ["        roads: [2]  # two roads"]),
        ((*KILN, "upgraded", "cost"), "2 iron", [], ["        upgraded:", "            cost: 2 iron"]),
        ((*KILN, "score"), [1, "min(1, 2)", "2 per iron here"], [], ["        - min(1, 2)"]),
        ((*KILN, "score"), [1], ["        - 2 per iron here"], []),
        ((*KILN, "note"), "hot: very", [], ['        note: "hot: very"']),
        (("tiles", "oven", "deck"), "spring", [], ["        deck: spring"]),
        (("rules", "bid.losers"), "returned", ["    bid: {losers: lost}"], ["    bid: {losers: returned}"]),
        (
            ("tiles", "hut", "score"),
            "min(1, 2)",
            ["          tags: [small]}"],
            ['          tags: [small], score: "min(1, 2)"}'],
        ),
        (
            KILN,
            {"deck": "summer", "roads": [1, 3], "score": [1, "2 per iron here"]},
            ["        use: >", "            pay 1 skill", "            then produce 2 wood"],
            [],
        ),
    ],
)
def test_an_edit_touches_only_its_own_lines(path, value, gone, come):
    assert changed_lines(PACK, with_value(PACK, path, value)) == (gone, come)


def test_a_comment_on_the_key_s_line_outlives_a_change_of_shape():
    text = with_value("a: 1 # why\nb: 2\n", ["a"], ["1 per gold", 2])
    assert text == "a: # why\n  - 1 per gold\n  - 2\nb: 2\n"
    assert with_value(text, ["a"], 1) == "a: 1 # why\nb: 2\n"


SCORES = """\
score:  # both
  # for the smith
  - 1 per iron  # first
  - 2 per gold  # second
"""
BRACKETS = "tags: [\n  mine,  # first\n  # by the sea\n  boat,\n]\n"


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        (SCORES, ["2 per gold"], "score:  # both\n  - 2 per gold  # second\n"),
        (SCORES, "2 per gold", "score:  # both\n  2 per gold  # second\n"),
        (SCORES, "1 per iron", "score:  # both\n  # for the smith\n  1 per iron  # first\n"),
        (SCORES, [5, "1 per iron", "2 per gold"], SCORES.replace("both\n", "both\n  - 5\n")),
        (
            SCORES,
            [5, "3 per iron", "2 per gold"],
            SCORES.replace("both\n", "both\n  - 5\n").replace("1 p", "3 p"),
        ),
        (SCORES, ["1 per iron", 7], SCORES.replace("2 per gold", "7")),
        (
            SCORES,
            ["2 per gold", "1 per iron"],
            "score:  # both\n  - 2 per gold  # second\n  # for the smith\n  - 1 per iron  # first\n",
        ),
        ("score:\n- 1  # first\n- 2  # second\n", 2, "score: 2  # second\n"),
        ("score: 2  # flat\n", ["1 per iron", 2], "score:\n  - 1 per iron\n  - 2  # flat\n"),
        ("score:\n  - 1\n\n  # extras\n\n  - 2\n  - 3\n", [1, 3], "score:\n  - 1\n\n  # extras\n\n  - 3\n"),
        ("score:\n  - 1  # a\xa0b\n  - 2\n", [2, 1], "score:\n  - 2\n  - 1  # a\xa0b\n"),
        (BRACKETS, ["boat", "hut"], "tags: [\n  # by the sea\n  boat,\n  hut,\n]\n"),
        ("tags: ['a', b]  # why\n", ["b", "a"], "tags: [b, 'a']  # why\n"),
        ("use: >  # remark\n  pay 1\n  then go\n", "pay 2 then go", "use: >  # remark\n  pay 2\n  then go\n"),
        ("note: |\n    one\n    two\n", "one\n\n# three", "note: |\n    one\n\n    # three\n"),
        ("note: one  # why\n", "one\ntwo", "note: |  # why\n  one\n  two\n"),
        ("use: >  # remark\n  pay 1\n", None, "use: null  # remark\n"),
    ],
)
def test_comments_and_styles_stay_with_their_values(before, value, after):
    assert with_value(before, [before.partition(":")[0]], value) == after


def test_a_deleted_entry_takes_its_own_comments_and_no_other():
    text = "tiles:\n  # Summer\n\n  # hot\n  kiln: 1  # too good\n    # really\n  # cold\n  well: 2\n"
    assert without(text, ("tiles", "kiln")) == "tiles:\n  # Summer\n\n  # cold\n  well: 2\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "tiles:\n  a: 1\n"),
        ("# only this", "# only this\ntiles:\n  a: 1\n"),
        ("tiles:\n", "tiles:\n  a: 1\n"),
        ("tiles: # none yet\nb: 1", "tiles: # none yet\n  a: 1\nb: 1"),
        ("\ufeffb: 1\r\n", "\ufeffb: 1\r\n\r\ntiles:\r\n  a: 1\r\n"),
        ("tiles: {}\n", "tiles: {a: 1}\n"),
        ("---\nb: 1\n...\n", "---\nb: 1\n\ntiles:\n  a: 1\n...\n"),
    ],
)
def test_missing_parents_are_made(before, after):
    assert with_value(before, ("tiles", "a"), 1) == after


def test_the_other_spelling_of_a_key_is_found():
    text = "tiles:\n  a:\n    abilities: x\n"
    assert with_value(
        text, ("tiles", "a", "ability"), "y", spellings={"abilities": "ability"}
    ) == text.replace("x", "y")


def test_pruning_takes_the_parents_that_are_left_empty():
    text = "extends: base\nchange:\n  inn:\n    score: 1\n"
    assert without(text, ("change", "inn", "score")) == "extends: base\nchange:\n  inn: {}\n"
    assert without(text, ("change", "inn", "score"), prune=True) == "extends: base\n"


@pytest.mark.parametrize(
    ("text", "code"), [("a: [1", "unclosed"), ("a: 1\na: 2", "duplicate-key"), ("- a", "uneditable")]
)
def test_a_text_that_is_no_map_is_refused(text, code):
    with pytest.raises(PackError) as refusal:
        with_value(text, ["a"], 3)
    assert refusal.value.diagnostics[0].code == code


def meaning(text):
    """By a YAML loader that shares no code with the editor."""

    def spelt(value):
        if isinstance(value, dict):
            return {key.lower().replace(" ", "_"): spelt(inner) for key, inner in value.items()}
        return [spelt(item) for item in value] if isinstance(value, list) else str(value).strip()

    return spelt(YAML(typ="safe", pure=True).load(text.lstrip("\ufeff")) or {})


def paths_in(table, path=()):
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from paths_in(value, (*path, key))


TEXTS = st.text("ab ż🍞,:#[]{}'\"\\&*-(\n\xa0", min_size=1, max_size=6).filter(lambda s: s == s.strip())
KEYS = st.sampled_from(["new", "deck", "cost"])
VALUES = st.recursive(
    TEXTS | st.integers(-3, 9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


def as_read(value):
    if isinstance(value, dict):
        return {key: as_read(inner) for key, inner in value.items()}
    return [as_read(item) for item in value] if isinstance(value, list) else str(value)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(["\n", "\r\n"]))
def test_any_edits_change_their_own_values_and_no_other(data, line_end):
    text = PACK.replace("\n", line_end)
    wanted = meaning(text)
    for _ in range(3):
        path = data.draw(st.sampled_from(list(paths_in(wanted))))
        deleting = data.draw(st.booleans())
        path += () if deleting else tuple(data.draw(st.lists(KEYS, max_size=2)))
        holder = wanted = copy.deepcopy(wanted)
        for key in path[:-1]:
            if not isinstance(holder.get(key), dict):
                holder[key] = {}
            holder = holder[key]
        if deleting:
            text = without(text, path)
            del holder[path[-1]]
        else:
            value = data.draw(VALUES)
            text = with_value(text, path, value)
            holder[path[-1]] = as_read(value)
        assert meaning(text) == wanted
        assert set(re.findall(r"\r?\n", text)) == {line_end}
        assert "# My pack" in text
        assert "# The end" in text


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from([(), ("tiles",), KILN, ("tiles", "oven"), ("tiles", "hut")]), VALUES)
def test_deleting_what_was_added_gives_back_every_byte(path, value):
    assert without(with_value(PACK, (*path, "new"), value), (*path, "new")) == PACK
