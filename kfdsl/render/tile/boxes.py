"""Boxes, which show on a face what belongs together. A face has no brackets."""

import re

from kfdsl.render.drawing.palette import INK, WHITE, mixed
from kfdsl.render.drawing.shapes import VectorPath, placed, rounded
from kfdsl.render.tile.line_fitting import wrapped
from kfdsl.render.tile.signs import Sign, Signs, has_rows, words

_LINE, _MARGIN = 190, 3  # a longer line would shrink the whole face


def box(*paragraphs: Signs) -> Sign:
    block = wrapped(paragraphs, _LINE)
    width, height = block.width + 2 * _MARGIN, block.height + _MARGIN
    frame = VectorPath(rounded(width, height, 6), None, mixed(INK, WHITE, 0.45), 1.1)
    return Sign(placed(frame, block.drawn(1)), width, height + 2)


def closed(signs: Signs) -> Signs:
    """The signs, in a box if they have several clauses, so that it is plain where they end."""
    return [box(signs)] if any(sign.opens_clause for sign in signs[1:]) else signs


def in_one_row(signs: Signs) -> Signs:
    return [box(signs)] if has_rows(signs) else signs


def prose(english: str, colour: str = INK) -> Signs:
    """English as signs, with a box for each pair of brackets."""
    groups: list[Signs] = [[]]
    for part in re.split(r"([()])", english):
        if part == "(":
            groups.append([])
        elif part == ")" and len(groups) > 1:
            inner = groups.pop()
            groups[-1] += [box(inner)] if inner else []
        else:
            groups[-1] += words(part, colour)
    return [sign for group in groups for sign in group]
