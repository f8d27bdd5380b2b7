import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.packs.editing.line_merge import merged_lines, old_line
from kfdsl.packs.editing.three_way import merged

LINES = [f"line {number}\n" for number in range(12)]
NEW_LINES = st.lists(st.sampled_from(["a\n", "b\n", "\n"]), max_size=3)
OLD = """\
extends: base
name: Clay
tiles:
  pit: {deck: spring, score: 1}  # cheap
  kiln:
    deck: summer
    use: produce 2 wood
"""


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 5), NEW_LINES, st.integers(6, 11), NEW_LINES)
def test_changes_to_different_lines_are_both_kept(first, mine, second, theirs):
    def text(*changes):
        return "".join("".join(dict(changes).get(index, [line])) for index, line in enumerate(LINES))

    one, other = (first, mine), (second, theirs)
    assert {merged_lines(text(), text(one), text(other), wins) for wins in (True, False)} == {
        text(one, other)
    }
    assert old_line(text(), text(one), second + len(mine)) == second + 1


def changed(*changes):
    text = OLD
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (("base", "[base, quick]"), ("Clay", "Bricks")),
        (("score: 1", "score: 2"), ("spring", "autumn")),
        (("score: 1", "score: 2"), ("cheap", "too cheap")),
        (("2 wood\n", "2 wood\n  ash: {deck: winter}\n"), ("2 wood\n", "2 wood\n    score: 3\n")),
        (("kiln", "oven"), ("2 wood", "3 wood")),
    ],
)
def test_neighbouring_changes_are_no_conflict(mine, theirs):
    both = changed(mine, theirs)
    assert (
        merged(OLD, changed(mine), changed(theirs))
        == merged(OLD, changed(theirs), changed(mine))
        == (both, both)
    )


def test_a_section_that_both_sides_start_is_written_once():
    mine, theirs = (
        changed(("tiles:", "rules:\n  use.max: 5\ntiles:")),
        OLD + "rules:\n  bid.losers: lost  # harsh\n",
    )
    assert set(merged(OLD, mine, theirs)) == {theirs + "  use.max: 5\n"}


def test_either_way_out_of_a_conflict_keeps_the_other_work_of_both():
    others = [("Clay", "Bricks  # mine"), ("summer", "autumn  # theirs")]
    mine, theirs = ("2 wood", "3 wood"), ("2 wood", "2 iron")
    joined = merged(OLD, changed(mine, others[0]), changed(theirs, others[1]))
    assert joined == (changed(mine, *others), changed(theirs, *others))


def test_one_key_that_both_sides_add_is_a_conflict():
    assert merged(OLD, OLD + "    score: 1\n", OLD + "    score: 2\n") == (
        OLD + "    score: 1\n",
        OLD + "    score: 2\n",
    )


def test_what_they_wrote_beside_and_below_a_value_that_i_keep_stays_as_they_wrote_it():
    more = "  # better\ntests: {a: {steps: [Ann pass]}}  # new\n"
    joined = merged(OLD, changed(("2 wood", "3 wood")), changed(("2 wood\n", f"2 iron{more}")))
    assert joined == tuple(changed(("2 wood\n", value + more)) for value in ("3 wood", "2 iron"))
