"""The typeface. Its letters go into SVG as outlines, so text fits in the same way wherever it is shown."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

EM = 1000
"""The units of an outline to one unit of a text's size."""
BASELINE = 0.33
"""How far below the middle of a line its letters stand, as a share of their size."""


def font_file(weight: str) -> str:
    return str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")


@cache
def _glyphs() -> dict[str, Any]:
    font = TTFont(font_file("Bold"), lazy=False)
    glyphs = font.getGlyphSet()
    return {chr(code): glyphs[name] for code, name in font.getBestCmap().items()}


def printable(text: str) -> str:
    """On one line, with accents joined to their letters and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if unicodedata.category(letter)[0] != "C")


def has_letter(letter: str) -> bool:
    return letter in _glyphs()


@cache
def advance(letter: str) -> int:
    return int(_glyphs()[letter].width) if has_letter(letter) else EM


def width_of(text: str, size: float) -> float:
    return sum(map(advance, text)) * size / EM


@lru_cache(maxsize=1024)
def outline(letter: str) -> str:
    """The y axis of an outline points up."""
    glyph = _glyphs()[letter]
    pen = SVGPathPen(glyph.glyphSet, ntos=lambda number: str(round(number)))
    glyph.draw(pen)
    return str(pen.getCommands())
