import pytest

from kfdsl.packs.lints import check_pack
from kfdsl.support import typeface


def unprintable(**changes):
    diagnostics = check_pack({"extends": "base", **changes}).diagnostics
    assert all(each.severity == "warning" for each in diagnostics)
    return [each.message.split('"')[1] for each in diagnostics if each.code == "unprintable-letters"]


@pytest.mark.parametrize(
    "changes",
    [
        {"change": {"well": {"name": "Old 陶窯"}}},
        {"change": {"well": {"note": "陶\n窯陶"}}},
        {"change": {"well": {"tags": ["陶窯"]}}},
        {"tiles": {"陶窯": {"deck": "spring", "score": 1, "copies": 2}}},
        {"pieces": {"陶窯": {"family": "resource", "count": 9}}},
        {"name": "陶窯"},
        {"note": "陶窯"},
    ],
)
def test_letters_that_the_typeface_lacks_get_one_warning(changes):
    assert unprintable(**changes) == ["陶窯"]


def test_latin_greek_and_cyrillic_get_none_and_a_tile_can_allow_others():
    assert unprintable(change={"well": {"name": "Żuławy Колодец πηγή Cafe\u0301"}}) == []
    assert unprintable(change={"well": {"name": "陶窯", "allow": ["unprintable-letters"]}}) == []


def test_western_text_is_checked_without_opening_the_font(monkeypatch):
    monkeypatch.setattr(typeface, "letters_of", lambda weight: pytest.fail("the font was opened"))
    assert unprintable(note="“Młyn” — café\nsecond line") == []


@pytest.mark.parametrize("weight", ["Bold", "Regular"])
def test_what_passes_without_opening_the_font_is_in_it(weight):
    letters = (chr(code) for code in range(0x3000))
    passed = {letter for letter in letters if not typeface.missing_letters(letter)}
    assert set("".join(map(typeface.printable, passed))) <= {*typeface.letters_of(weight), *typeface.JOINERS}
