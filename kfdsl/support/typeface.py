"""The built-in typeface of pictures and printed text, and which letters it has."""

import re
import unicodedata
from functools import cache

# The typeface has all of these, so most packs are checked without opening it.
_WESTERN = re.compile("[ -~\xa1-\u017e\u2013\u2014\u2018\u2019\u201c\u201d\u2026]*")
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""They have no shape of their own, but Persian and the scripts of India are spelt with them."""


def font_file(weight: str) -> str:
    from importlib.resources import files

    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")


@cache
def letters_of(weight: str) -> frozenset[str]:
    from fontTools.ttLib import TTFont

    with TTFont(font_file(weight), lazy=True) as font:
        return frozenset(map(chr, font["cmap"].getBestCmap()))


def printable(text: str) -> str:
    """The text on one line, with accents joined to their letters and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter)[0] != "C" or letter in JOINERS)


def missing_letters(text: str) -> str:
    """The letters of the text that the typeface lacks, each once. Bold and Regular have the same."""
    if _WESTERN.fullmatch(text) or _WESTERN.fullmatch(text := printable(text)):
        return ""
    return "".join(
        each for each in dict.fromkeys(text) if each not in letters_of("Bold") and each not in JOINERS
    )
