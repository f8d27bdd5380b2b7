import pytest

from kfdsl.yamlio.editing.fixes import with_fixes

# The field, the sentence as typed and as mended, and whether the fix is certain.
FIXES = [
    ("use", "produce \uff12 gold", "produce 2 gold", True),
    ("use", "produce 1\u0662\u0660 gold", "produce 120 gold", True),
    ("use", "may \uff08gain 1 point)", "may (gain 1 point)", True),
    ("use", "produce 2 \uff47\uff4f\uff4c\uff44", "produce 2 gold", True),
    ("use", "produce 2 go\u200bld", "produce 2 gold", True),
    ("score", "count(gold) \u00f7 2", "count(gold) / 2", True),
    ("use", "produce 2 gold.", "produce 2 gold", True),
    ("use", "produce 2 gold...", "produce 2 gold", True),
    ("use", "produce 2 gold!", "produce 2 gold", True),
    ("use", "produce 2 gold,", "produce 2 gold", False),
    ("score", "max(1\uff0c2)", "max(1,2)", False),
    ("score", "1,000", "1000", True),
    ("use", "gain 1_000 points", "gain 1000 points", True),
    ("score", "1 000", "1000", False),
    ("score", "1.500", "1500", False),
    ("score", "count(tiles here summer)", "count(tiles where summer)", True),
]


@pytest.mark.parametrize(("field", "typed", "mended", "certain"), FIXES)
def test_the_fix_gives_a_sentence_that_compiles(read, field, typed, mended, certain):
    [mistake] = read(field, typed)
    assert (with_fixes(typed, [mistake.fix]), mistake.fix.certain) == (mended, certain)
    assert not isinstance(read(field, mended), list)
