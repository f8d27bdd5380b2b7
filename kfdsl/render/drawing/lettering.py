"""A line of text as runs of glyphs, each in the pack's own font or in the built-in typeface."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script

from kfdsl.render.drawing.direction import from_the_left, is_right_to_left, levels
from kfdsl.render.drawing.fonts import EM, Font, Glyph, opened
from kfdsl.support.typeface import JOINERS, font_file

BASELINE = 0.33
"""How far below the middle of a line its letters stand, as a share of their size."""
_RIGHT_TO_LEFT_ADVANCE = 700  # Hebrew and Arabic letters are narrower than a square
_NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")

_PACK_FONT: ContextVar[bytes | None] = ContextVar("font", default=None)


@contextmanager
def lettered_in(font: bytes | None) -> Iterator[None]:
    """A block in which text takes from this font every letter that the font has."""
    token = _PACK_FONT.set(font)
    try:
        yield
    finally:
        _PACK_FONT.reset(token)


def pack_font() -> bytes | None:
    return _PACK_FONT.get()


@dataclass(frozen=True, slots=True)
class Run:
    """Letters of one font and one direction. With no `glyphs`, they are the built-in ones, side by side."""

    text: str
    width: int
    glyphs: tuple[Glyph, ...] | None = None


class _LetterSetting(NamedTuple):
    level: int
    font: Font | None
    script: str


@lru_cache(maxsize=4096)
def runs(text: str, font: bytes | None, weight: str = "Bold", right_to_left: bool = False) -> tuple[Run, ...]:
    """The runs of a line, from the left. A letter that neither font has becomes a question mark."""
    if font is None and text.isascii() and not right_to_left:
        return (_plain(text, weight),)
    own = opened(font, weight == "Bold") if font else None
    settings = zip(_settings(text, own, right_to_left), text, strict=True)
    parts = [
        (setting, "".join(letter for _, letter in letters))
        for setting, letters in groupby(settings, lambda pair: pair[0])
    ]
    return tuple(_run(*part, weight) for part in from_the_left(parts, lambda part: part[0].level))


def _settings(text: str, own: Font | None, right_to_left: bool) -> Iterator[_LetterSetting]:
    """How each letter is set. A mark keeps its letter's font, and punctuation the script before it."""
    font, written = None, next((each for each in map(script, text) if each not in _NO_SCRIPT), "")
    for letter, level in zip(text, levels(text, right_to_left), strict=True):
        is_mark = unicodedata.category(letter)[0] == "M"
        if letter not in JOINERS and not (is_mark and font is None and letter in _glyphs("Bold")):
            font = own if own and own.has(letter) else None
        written = written if script(letter) in _NO_SCRIPT else script(letter)
        yield _LetterSetting(level, font, written)


def _run(setting: _LetterSetting, text: str, weight: str) -> Run:
    font, right_to_left = setting.font, bool(setting.level % 2)
    if font is None:
        text = "".join(each if each in _glyphs(weight) else "?" for each in text if each not in JOINERS)
        if not (text and right_to_left):
            return _plain(text, weight)
        font = _built_in(weight)  # for HarfBuzz to mirror its brackets
    glyphs, width = font.shaped(text, right_to_left)
    return Run(text, width, glyphs)


def _plain(text: str, weight: str) -> Run:
    return Run(text, sum(int(_glyphs(weight)[letter].width) for letter in text))


@cache
def _built_in(weight: str) -> Font:
    return Font(Path(font_file(weight)).read_bytes(), weight == "Bold")


@cache
def _glyphs(weight: str) -> dict[str, Any]:
    font = TTFont(font_file(weight), lazy=False)
    glyphs = font.getGlyphSet()
    return {chr(code): glyphs[name] for code, name in font.getBestCmap().items()}


def has_letters(text: str, font: bytes | None, weight: str = "Bold") -> bool:
    others = (letter for letter in text if letter not in _glyphs(weight) and letter not in JOINERS)
    return all(font and opened(font, True).has(letter) for letter in others)


def advance(text: str, font: bytes | None) -> int:
    """The width of a text. It is an estimate for missing letters, whose font an SVG viewer picks."""
    if has_letters(text, font):
        return sum(run.width for run in runs(text, font))
    return sum(advance(each, font) if has_letters(each, font) else _estimate(each) for each in text)


def _estimate(letter: str) -> int:
    if unicodedata.category(letter) == "Mn":  # a mark above or below another letter
        return 0
    return _RIGHT_TO_LEFT_ADVANCE if is_right_to_left(letter) else EM


def width_of(text: str, size: float) -> float:
    return advance(text, pack_font()) * size / EM


def glyphs_of(run: Run) -> Iterator[Glyph]:
    """The outlines of a run's letters, in bold."""
    if run.glyphs is not None:
        yield from run.glyphs
        return
    x = 0
    for letter in run.text:
        if path := _outline(letter):
            yield Glyph(path, x)
        x += int(_glyphs("Bold")[letter].width)


@lru_cache(maxsize=1024)
def _outline(letter: str) -> str:
    glyph = _glyphs("Bold")[letter]
    pen = SVGPathPen(glyph.glyphSet, ntos=lambda number: str(round(number)))
    glyph.draw(pen)
    return str(pen.getCommands())
