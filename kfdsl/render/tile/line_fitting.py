"""Breaks signs into lines, at the largest size that fits a band across the tile."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from kfdsl.render.drawing.shapes import Group, placed
from kfdsl.render.tile.signs import Sign, joined, row_width, words

Paragraphs = Sequence[Sequence[Sign]]

CONTENT_RADIUS = 88
"""The radius of the hexagon that content keeps to, so that roads and water show all around it."""
PADDING = 3
SMALLEST = 0.3
"""Below this scale words cannot be read on a printed tile."""

_MOST_SIGNS = 1000  # more than a tile has room for
_SPACE = 3.8
_LEADING = 1
_PARAGRAPH_GAP = 6
_SLOPE = 1 / sqrt(3)


@dataclass(frozen=True, slots=True)
class SignBand:
    """A horizontal strip of a tile, in which signs are set."""

    top: float
    bottom: float
    largest: float  # signs are never scaled up beyond this
    widest: float = 130
    is_in_hexagon: bool = True

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def scale_for(self, width: float, height: float) -> float:
        room = CONTENT_RADIUS - PADDING - _SLOPE * (abs(self.middle) + PADDING)
        return min(
            self.largest,
            (self.widest - 2 * PADDING) / max(width, 1),
            (self.bottom - self.top - 2 * PADDING) / height,
            2 * room / (width + _SLOPE * height) if self.is_in_hexagon else self.largest,
        )


@dataclass(frozen=True, slots=True)
class SignRow:
    signs: Sequence[Sign]
    gap: float  # above it
    width: float
    height: float


@dataclass(frozen=True)
class Block:
    """Lines of signs. Its width and height are those at scale 1."""

    lines: Sequence[SignRow]
    width: float
    height: float

    @cached_property
    def neatness(self) -> float:
        """A score of the line breaks: 1 for none, less between clauses, and least inside them."""
        breaks = [line.signs[0].opens_clause for line in self.lines if line.gap == _LEADING]
        return 1 if not breaks else 0.88 if all(breaks) else 0.78

    def paragraph_breaks(self) -> Iterator[float]:
        """The heights at which one paragraph gives way to the next."""
        top = -self.height / 2
        for line in self.lines:
            if line.gap == _PARAGRAPH_GAP:
                yield top + line.gap / 2
            top += line.gap + line.height

    def drawn(self, scale: float) -> Group:
        rows, top = [], -self.height / 2
        for line in self.lines:
            rows.append(placed(joined(line.signs, _SPACE).drawing, y=top + line.gap + line.height / 2))
            top += line.gap + line.height
        return placed(*rows, scale=scale)


def _split(signs: Sequence[Sign], opens: Callable[[Sign], bool]) -> list[list[Sign]]:
    parts: list[list[Sign]] = []
    for sign in signs:
        if opens(sign) or not parts:
            parts.append([])
        parts[-1].append(sign)
    return parts


def _width(signs: Sequence[Sign]) -> float:
    return row_width(signs, _SPACE)


def wrapped(paragraphs: Paragraphs, limit: float) -> Block:
    """The signs in lines of a limited width. A clause is broken only if it is longer than a line."""
    lines: list[SignRow] = []
    for paragraph in (row for signs in paragraphs for row in _split(signs, lambda sign: sign.opens_row)):
        rows: list[list[Sign]] = []
        for clause in _split(paragraph, lambda sign: sign.opens_clause):
            for run in [clause] if _width(clause) <= limit else [[sign] for sign in clause]:
                if not rows or _width(rows[-1] + run) > limit:
                    rows.append([])
                rows[-1] += run
        for row in rows:
            gap = 0 if not lines else _PARAGRAPH_GAP if row is rows[0] else _LEADING
            lines.append(SignRow(row, gap, _width(row), max(sign.height for sign in row)))
    return Block(lines, max(line.width for line in lines), sum(line.gap + line.height for line in lines))


def wrappings(paragraphs: Paragraphs) -> list[Block]:
    """The ways to break the signs into lines, from the widest to the narrowest."""
    paragraphs = _first(_MOST_SIGNS, paragraphs)
    blocks = [wrapped(paragraphs, 900)]
    while (block := wrapped(paragraphs, blocks[-1].width * 0.96)).width < blocks[-1].width:
        blocks.append(block)
    return blocks


class Fit(NamedTuple):
    block: Block
    scale: float
    merit: float


def best(blocks: Sequence[Block], band: SignBand) -> Fit:
    """The block that reads best in a band. A break is taken only if it makes the signs much larger."""
    fits, enough = [], band.largest * 0.6
    for block in blocks:
        scale = band.scale_for(block.width, block.height)
        if block.neatness < 1:
            scale = min(scale, band.largest * 0.8)
        size = scale * sqrt(scale / enough) if scale < enough else enough + (scale - enough) / 3
        fits.append(Fit(block, scale, size * block.neatness))
    return max(fits, key=lambda fit: fit.merit)


def fitted(paragraphs: Paragraphs, band: SignBand, ink: str) -> Fit:
    """The signs fitted into a band. What would be too small to read ends early, with an ellipsis."""
    fit = best(wrappings(paragraphs), band)
    if fit.scale >= SMALLEST:
        return fit

    def shortened(kept: int) -> Fit:
        *rows, last = _first(kept, paragraphs) or [[]]
        return best(wrappings([*rows, last + words("[…]", ink)]), band)

    lengths = range(1, min(_MOST_SIGNS, sum(map(len, paragraphs))))
    return shortened(bisect(lengths, False, key=lambda kept: shortened(kept).scale < SMALLEST))


def _first(signs: int, paragraphs: Paragraphs) -> list[list[Sign]]:
    kept = []
    for paragraph in paragraphs:
        if signs > 0:
            kept.append(list(paragraph[:signs]))
        signs -= len(paragraph)
    return kept
