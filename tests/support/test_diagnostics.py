import pytest

from kfdsl.support.diagnostics import Fix, Span


@pytest.mark.parametrize(
    ("replaced", "replacement", "title"),
    [
        ("wod", "wood", "Write “wood”"),
        (".", "", "Delete “.”"),
        ("\u200b", "", "Delete the invisible character"),
        (":", ": ", "Mend the spacing"),
        ("\t", "  ", "Write spaces"),
    ],
)
def test_the_title_of_a_fix_says_what_it_does(replaced, replacement, title):
    assert Fix(Span("pack.yaml"), replacement).title(replaced) == title
