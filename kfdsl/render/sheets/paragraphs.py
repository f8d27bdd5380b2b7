"""Paragraphs in any script. ReportLab's own neither mix fonts nor keep a right-to-left line in order."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import NamedTuple

from reportlab.platypus import Flowable

from kfdsl.render.drawing.direction import from_the_left, is_right_to_left, levels, word_spans
from kfdsl.render.drawing.fonts import EM
from kfdsl.render.drawing.lettering import Run, has_letters, pack_font, runs
from kfdsl.render.drawing.palette import INK
from kfdsl.render.drawing.pdf import write
from kfdsl.support.typeface import printable

TEXT_SIZE = 9


class WeightedText(NamedTuple):
    text: str
    weight: str = "Regular"


class Paragraph(Flowable):
    """Phrases with a space between them. The pack's font is only for those that need it."""

    def __init__(
        self, *phrases: WeightedText, size: float = TEXT_SIZE, colour: str = INK, space: float = 0
    ) -> None:
        super().__init__()
        self._size, self._colour, self.spaceBefore = size, colour, space
        texts = [printable(phrase.text) for phrase in phrases]
        self._text = " ".join(texts)
        self._styles = [
            style
            for text, phrase in zip(texts, phrases, strict=True)
            for style in [_style(text, phrase.weight)] * (len(text) + 1)
        ]
        self._right_to_left = is_right_to_left(self._text)
        self._levels = levels(self._text, self._right_to_left)
        self._leading = size * (1.55 if any(font for font, _ in self._styles) else 1.3)
        self._words = list(word_spans(self._text))
        self._lines: list[Sequence[tuple[int, int]]] = []

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._lines, first = [], 0
        for index, (_, end) in enumerate(self._words):
            if index > first and self._width(self._words[first][0], end) > aW:
                self._lines.append(self._words[first:index])
                first = index
        self._lines += [self._words[first:]] if self._words else []
        self.width, self.height = aW, len(self._lines) * self._leading
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        self.wrap(aW, aH)
        kept = sum(map(len, self._lines[: max(0, int(aH / self._leading))]))
        if not 0 < kept < len(self._words):
            return []
        first, rest = copy(self), copy(self)
        first._words, rest._words = self._words[:kept], self._words[kept:]
        vars(rest).pop("_postponed", None)  # with that mark, ReportLab would not try the next column
        return [first, rest]

    def draw(self) -> None:
        self.canv.setFillColor(self._colour)
        for number, line in enumerate(self._lines):
            start, end = line[0][0], line[-1][1]
            x = self.width - self._width(start, end) if self._right_to_left else 0
            y = self.height - (number + 0.5) * self._leading - 0.33 * self._size
            for run, weight in self._runs(start, end):
                write(self.canv, run, weight, self._size, x, y)
                x += run.width * self._size / EM

    def _width(self, start: int, end: int) -> float:
        return sum(run.width for run, _ in self._runs(start, end)) * self._size / EM

    def _runs(self, start: int, end: int) -> Iterator[tuple[Run, str]]:
        groups = groupby(range(start, end), lambda index: (self._levels[index], self._styles[index]))
        parts = [(key, "".join(self._text[index] for index in indexes)) for key, indexes in groups]
        for (level, (font, weight)), text in from_the_left(parts, lambda part: part[0][0]):
            yield from ((run, weight) for run in runs(text, font, weight, bool(level % 2)))


def _style(text: str, weight: str) -> tuple[bytes | None, str]:
    """The font and the weight for a text. The italics lack Greek and Cyrillic, which stay upright."""
    if has_letters(text, None, weight):
        return None, weight
    return None if has_letters(text, None) else pack_font(), "Regular" if weight == "It" else weight
