"""Breaks signs into lines, at the largest size that fits a band across the tile."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from kfdsl.render.shapes import Group, placed
from kfdsl.render.signs import Sign, joined, words

Paragraphs = Sequence[Sequence[Sign]]

CLEARING = 88
"""The radius of the hexagon that content keeps to, so that roads and water show all around it."""
PADDING = 3.5
SMALLEST = 0.3
"""Below this scale words cannot be read on a printed tile."""

_SPACE = 3.8
_LEADING = 1
_PARAGRAPH_GAP = 3
_SLOPE = 1 / sqrt(3)


@dataclass(frozen=True, slots=True)
class Band:
    top: float
    bottom: float
    largest: float  # the scale that is large enough
    widest: float = 130

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def scale_for(self, width: float, height: float) -> float:
        room = CLEARING - PADDING - _SLOPE * (abs(self.middle) + PADDING)
        return min(
            self.largest,
            (self.widest - 2 * PADDING) / width,
            (self.bottom - self.top - 2 * PADDING) / height,
            2 * room / (width + _SLOPE * height),
        )


@dataclass(frozen=True, slots=True)
class Line:
    signs: Sequence[Sign]
    gap: float  # above it
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Block:
    """Lines of signs. Its width and height are those at scale 1."""

    lines: Sequence[Line]
    width: float
    height: float

    def drawn(self, scale: float) -> Group:
        rows, top = [], -self.height / 2
        for line in self.lines:
            rows.append(placed(joined(line.signs, _SPACE).drawing, y=top + line.gap + line.height / 2))
            top += line.gap + line.height
        return placed(*rows, scale=scale)


def wrapped(paragraphs: Paragraphs, limit: float) -> Block:
    lines: list[Line] = []
    for paragraph in paragraphs:
        rows: list[list[Sign]] = []
        width = limit
        for sign in paragraph:
            width += _SPACE + sign.width
            if width > limit:
                rows.append([])
                width = sign.width
            rows[-1].append(sign)
        for row in rows:
            gap = 0 if not lines else _PARAGRAPH_GAP if row is rows[0] else _LEADING
            width = sum(sign.width + _SPACE for sign in row) - _SPACE
            lines.append(Line(row, gap, width, max(sign.height for sign in row)))
    return Block(lines, max(line.width for line in lines), sum(line.gap + line.height for line in lines))


def wrappings(paragraphs: Paragraphs) -> list[Block]:
    """From the widest to the narrowest."""
    blocks = [wrapped(paragraphs, 900)]
    while (block := wrapped(paragraphs, blocks[-1].width * 0.96)).width < blocks[-1].width:
        blocks.append(block)
    return blocks


def best(blocks: Sequence[Block], band: Band) -> tuple[Block, float]:
    """With its scale. A break must buy a good deal of size, for it makes a line of icons harder to read."""
    scaled = [(block, band.scale_for(block.width, block.height)) for block in blocks]
    return max(scaled, key=lambda pair: pair[1] / len(pair[0].lines) ** 0.3)


def fitted(paragraphs: Paragraphs, band: Band, ink: str) -> tuple[Block, float]:
    """What would be too small to read ends early, with an ellipsis."""
    block, scale = best(wrappings(paragraphs), band)
    kept = count = sum(map(len, paragraphs))
    while scale < SMALLEST and kept > 1:
        kept = min(kept - 1, max(1, int(kept * max(0.5, scale / SMALLEST))))
        shortened, count = [], kept
        for paragraph in paragraphs:
            if count > 0:
                shortened.append(list(paragraph[:count]))
            count -= len(paragraph)
        shortened[-1] += words("…", ink)
        block, scale = best(wrappings(shortened), band)
    return block, scale
