"""The widths and outlines of letters. SVG gets the outlines, so that text fits alike wherever it is shown."""

import unicodedata
from functools import cache, lru_cache
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from kfdsl.support.typeface import font_file

EM = 1000
"""The units of an outline to one unit of a text's size."""
BASELINE = 0.33
"""How far below the middle of a line its letters stand, as a share of their size."""
_RIGHT_TO_LEFT_ADVANCE = 700  # Hebrew and Arabic letters are narrower than a square


@cache
def _glyphs() -> dict[str, Any]:
    font = TTFont(font_file("Bold"), lazy=False)
    glyphs = font.getGlyphSet()
    return {chr(code): glyphs[name] for code, name in font.getBestCmap().items()}


def has_letter(letter: str) -> bool:
    return letter in _glyphs()


def is_right_to_left(text: str) -> bool | None:
    """By its first letter that has a direction. Digits and punctuation have none."""
    directions = (unicodedata.bidirectional(letter) for letter in text)
    return next((each != "L" for each in directions if each in ("L", "R", "AL")), None)


@cache
def advance(letter: str) -> int:
    """For a letter that the typeface lacks it is an estimate, as the viewer chooses the font."""
    if has_letter(letter):
        return int(_glyphs()[letter].width)
    if unicodedata.category(letter) == "Mn":  # a mark above or below another letter
        return 0
    return _RIGHT_TO_LEFT_ADVANCE if is_right_to_left(letter) else EM


def width_of(text: str, size: float) -> float:
    return sum(map(advance, text)) * size / EM


@lru_cache(maxsize=1024)
def outline(letter: str) -> str:
    """The y axis of an outline points up."""
    glyph = _glyphs()[letter]
    pen = SVGPathPen(glyph.glyphSet, ntos=lambda number: str(round(number)))
    glyph.draw(pen)
    return str(pen.getCommands())
