"""Signs: the words and icons of which a tile's lines are made."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from kfdsl.render.drawing import icons
from kfdsl.render.drawing.icons import ICONS, Icon, painted
from kfdsl.render.drawing.lettering import is_right_to_left, width_of
from kfdsl.render.drawing.palette import GILT, INK, POINTS, WHITE, ink_on
from kfdsl.render.drawing.shapes import Drawing, Label, VectorPath, circle, placed, rounded
from kfdsl.render.tile.looks import Appearance
from kfdsl.support.typeface import printable

ICON_SIZE = 30
ANY = "*"
_ICON_SCALE = ICON_SIZE / 25
_WORD_SIZE = 17
_LONGEST_WORD = 36


@dataclass(frozen=True, slots=True)
class Sign:
    """Something that a line does not break, drawn about the origin."""

    drawing: Drawing
    width: float
    height: float
    opens_clause: bool = False  # a line is best broken just before it
    is_right_to_left: bool = False


def clause(*signs: Sign) -> list[Sign]:
    return [replace(signs[0], opens_clause=True), *signs[1:]]


def words(text: str, colour: str = INK) -> list[Sign]:
    """A word with no direction of its own, such as a number, takes that of the word before it."""
    signs, direction = [], bool(is_right_to_left(text))
    for word in printable(text).split():
        direction = direction if (own := is_right_to_left(word)) is None else own
        for start in range(0, len(word), _LONGEST_WORD):
            sign = lettered(word[start : start + _LONGEST_WORD], _WORD_SIZE, colour)
            signs.append(replace(sign, is_right_to_left=True) if direction else sign)
    return signs


def lettered(text: str, size: float = 26, colour: str = INK) -> Sign:
    return Sign(Label(text, size, colour), width_of(text, size), size * 1.06)


def joined(signs: Iterable[Sign], gap: float = 1) -> Sign:
    row = list(signs)
    width = sum(sign.width + gap for sign in row) - gap
    parts, left = [], -width / 2
    for sign in _left_to_right(row):
        parts.append(placed(sign.drawing, x=left + sign.width / 2))
        left += sign.width + gap
    return Sign(placed(*parts), width, max(sign.height for sign in row), row[0].opens_clause)


def _left_to_right(row: list[Sign]) -> list[Sign]:
    """From the order in which the signs are read to the order in which they stand."""
    runs = [list(run) for _, run in groupby(row, lambda sign: sign.is_right_to_left)]
    ordered = [run[::-1] if run[0].is_right_to_left else run for run in runs]
    return [sign for run in (ordered[::-1] if row[0].is_right_to_left else ordered) for sign in run]


def pictured(icon: Icon, colour: str, share: float = 1) -> Sign:
    return Sign(
        placed(painted(icon, colour), scale=_ICON_SCALE * share), ICON_SIZE * share, ICON_SIZE * share
    )


def token(look: Appearance, mark: str = "") -> Sign:
    """A piece, a family or a deck. Its letter and the mark go on the icon if there is room, or on badges."""
    icon = ICONS[look.icon]
    parts: list[Drawing] = [painted(icon, look.colour)]
    writings = [writing for writing in (look.letter, mark) if writing]
    if icon.blank and writings:
        parts.append(placed(_written(writings.pop(0), ink_on(look.colour)), x=icon.blank[0], y=icon.blank[1]))
    for writing, y in zip(writings, (6.5, -6.5), strict=False):
        badge = VectorPath(circle(7.6), WHITE, INK, 1.2), _written(writing, INK)
        parts.append(placed(*badge, x=6.5, y=y, scale=0.75))
    return Sign(placed(*parts, scale=_ICON_SCALE), ICON_SIZE - 2, ICON_SIZE)


def _written(text: str, colour: str) -> Drawing:
    if text == ANY:
        return VectorPath("M0-3.9V3.9M-3.4-2L3.4 2M3.4-2L-3.4 2", None, colour, 1.8)
    size = 18 if text == "=" else 13.5
    return Label(text, min(size, 11.5 / width_of(text, 1)), colour)


def shield(text: str = "") -> Sign:
    """Points. With no text, it stands for a number that is worked out beside it."""
    if not text:
        star = placed(VectorPath(ICONS["star"].body, GILT), scale=0.6)
        return Sign(placed(painted(icons.SHIELD, POINTS), star, scale=_ICON_SCALE), ICON_SIZE - 2, ICON_SIZE)
    if len(text) > 3:
        width = width_of(text, 19) + 12
        plate = VectorPath(rounded(width, 26, 8), POINTS, INK, 1.4)
        return Sign(placed(plate, Label(text, 19, WHITE)), width, ICON_SIZE)
    number = Label(text, min(18, 17.5 / width_of(text, 1)), WHITE, y=-0.3)
    return Sign(placed(painted(icons.SHIELD, POINTS), number, scale=_ICON_SCALE), ICON_SIZE - 2, ICON_SIZE)
