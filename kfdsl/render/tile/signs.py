"""Signs: the words and icons of which a tile's lines are made."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from kfdsl.render.drawing import icons
from kfdsl.render.drawing.direction import from_the_left, is_right_to_left, levels, word_spans
from kfdsl.render.drawing.icons import ICONS, Icon, painted
from kfdsl.render.drawing.lettering import has_letters, width_of
from kfdsl.render.drawing.palette import GILT, INK, POINTS, WHITE, ink_on
from kfdsl.render.drawing.shapes import Drawing, Label, VectorPath, circle, placed, rounded
from kfdsl.render.tile.looks import Appearance
from kfdsl.support.typeface import printable

ICON_SIZE = 30
ANY = "*"
MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"
_ICON_SCALE = ICON_SIZE / 25
_WORD_SIZE = 17


@dataclass(frozen=True, slots=True)
class Sign:
    """Something that a line does not break, drawn about the origin."""

    drawing: Drawing
    width: float
    height: float
    opens_clause: bool = False  # a line is best broken just before it
    opens_row: bool = False  # it starts a row of its own, as each case of a condition does
    level: int = 0  # see drawing/direction.py
    follows_closely: bool = False  # no space comes before it


Signs = list[Sign]


def clause(*signs: Sign) -> list[Sign]:
    return [replace(signs[0], opens_clause=True), *signs[1:]]


def as_row(signs: Signs) -> Signs:
    return [replace(signs[0], opens_clause=True, opens_row=True), *signs[1:]]


def has_rows(signs: Sequence[Sign]) -> bool:
    return any(sign.opens_row for sign in signs)


def words(text: str, colour: str = INK) -> list[Sign]:
    text = printable(text)
    of_letters = levels(text, is_right_to_left(text))
    signs, last_end = [], -1
    for start, end in word_spans(text):
        word, own = text[start:end], of_letters[start:end]
        level = next((level for level, letter in zip(own, word, strict=True) if letter.isalnum()), own[0])
        sign = lettered(word, _WORD_SIZE, colour, right_to_left=bool(level % 2 or min(own) % 2))
        signs.append(replace(sign, level=level, follows_closely=start == last_end))
        last_end = end
    return signs


def lettered(text: str, size: float = 26, colour: str = INK, right_to_left: bool = False) -> Sign:
    """A text as one sign. It is taller in a script that the built-in typeface lacks."""
    height = size * (1.06 if has_letters(text, None) else 1.3)
    return Sign(Label(text, size, colour, is_right_to_left=right_to_left), width_of(text, size), height)


def row_width(signs: Sequence[Sign], gap: float) -> float:
    return signs[0].width + sum(sign.width + (0 if sign.follows_closely else gap) for sign in signs[1:])


def joined(signs: Iterable[Sign], gap: float = 1) -> Sign:
    row = list(signs)
    width = row_width(row, gap)
    parts, left = [], -width / 2
    order = from_the_left(range(len(row)), lambda index: row[index].level)
    for before, index in zip([None, *order], order, strict=False):
        if before is not None and not (abs(index - before) == 1 and row[max(index, before)].follows_closely):
            left += gap
        parts.append(placed(row[index].drawing, x=left + row[index].width / 2))
        left += row[index].width
    return Sign(
        placed(*parts), width, max(sign.height for sign in row), row[0].opens_clause, row[0].opens_row
    )


def pictured(icon: Icon, colour: str, share: float = 1) -> Sign:
    return Sign(
        placed(painted(icon, colour), scale=_ICON_SCALE * share), ICON_SIZE * share, ICON_SIZE * share
    )


def token(look: Appearance, mark: str = "") -> Sign:
    """The sign of a piece, a family or a deck. Its letter and the mark go on the icon or on badges."""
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
    size = 18 if text in "=≠" else 13.5
    return Label(text, min(size, 11.5 / max(width_of(text, 1), 0.1)), colour)


def shield(text: str = "") -> Sign:
    """The sign for points. With no text, it stands for any number of them."""
    if not text:
        star = placed(VectorPath(ICONS["star"].body, GILT), scale=0.6)
        return Sign(placed(painted(icons.SHIELD, POINTS), star, scale=_ICON_SCALE), ICON_SIZE - 2, ICON_SIZE)
    if len(text) > 3:
        width = width_of(text, 19) + 12
        plate = VectorPath(rounded(width, 26, 8), POINTS, INK, 1.4)
        return Sign(placed(plate, Label(text, 19, WHITE)), width, ICON_SIZE)
    number = Label(text, min(18, 17.5 / width_of(text, 1)), WHITE, y=-0.3)
    return Sign(placed(painted(icons.SHIELD, POINTS), number, scale=_ICON_SCALE), ICON_SIZE - 2, ICON_SIZE)


def figure(number: int) -> str:
    return str(number).replace("-", MINUS)


def between(joint: Sequence[Sign], parts: Iterable[Signs]) -> Signs:
    return [sign for part in parts for sign in (*joint, *part)][len(joint) :]


def aside(text: str, *signs: Sign) -> Signs:
    return clause(*words(text), *signs)


def ending_in(mark: str, signs: Signs) -> Signs:
    return [*signs[:-1], joined([signs[-1], *words(mark)])]
