from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.studio.workshop.editing.text_merge import merged, old_line

OLD = [f"line {number}\n" for number in range(12)]
NEW_LINES = st.lists(st.sampled_from(["a\n", "b\n", "\n"]), max_size=3)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 4), NEW_LINES, st.integers(6, 11), NEW_LINES)
def test_changes_to_lines_that_lie_apart_are_both_kept(first, mine, second, theirs):
    def text(*changes):
        return "".join("".join(dict(changes).get(index, [line])) for index, line in enumerate(OLD))

    one, other = (first, mine), (second, theirs)
    assert merged(text(), text(one), text(other)) == text(one, other)
    assert old_line(text(), text(one), second + len(mine)) == second + 1


def test_two_changes_to_one_line_clash_unless_they_agree():
    assert merged("a\nb\n", "a\nc\n", "a\nd\n") is None
    assert merged("a\nb\n", "a\nc\n", "a\nc\n") == "a\nc\n"
