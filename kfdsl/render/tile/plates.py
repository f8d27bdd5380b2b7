"""The plates on which names and signs are set."""

from kfdsl.render.drawing.palette import INK, WHITE, ink_on, mixed
from kfdsl.render.drawing.shapes import Drawing, Group, VectorPath, placed, rounded, scenery, short
from kfdsl.render.tile.line_fitting import PADDING, Paragraphs, SignBand, fitted
from kfdsl.render.tile.signs import Signs, words

_ROUNDING = 7


def _plate(width: float, height: float, fill: str) -> list[Drawing]:
    path = rounded(width, height, _ROUNDING)
    return [placed(VectorPath(path, INK), y=1.3), VectorPath(path, fill, INK, 1.2)]


def name_plate(name: str, colour: str, band: SignBand) -> Group:
    fill = mixed(colour, WHITE, 0.35) if ink_on(colour) == INK else colour
    ink = ink_on(fill)
    block, scale, _ = fitted([words(name, ink) or words("?", ink)], band, ink)
    width, height = max(60, block.width * scale + 3 * PADDING), block.height * scale + PADDING
    return placed(scenery(*_plate(width, max(18, height), fill), block.drawn(scale)), y=band.middle)


def tab(signs: Signs, band: SignBand) -> Group:
    """A small dark plate for white signs. With no signs it is left out."""
    if not signs:
        return placed()
    block, scale, _ = fitted([signs], band, WHITE)
    plate = VectorPath(rounded(block.width * scale + 7, block.height * scale + 2, 4), INK)
    return placed(scenery(plate, block.drawn(scale)), y=band.middle)


def panel(paragraphs: Paragraphs, band: SignBand, paper: str, heading: str | None = None) -> Group:
    """A plate of paragraphs with hairlines between them. `heading` is a colour for the first."""
    block, scale, _ = fitted(paragraphs, band, INK)
    width, height = max(56, block.width * scale + 2 * PADDING + 2), block.height * scale + 2 * PADDING
    paragraph_breaks = [y * scale for y in block.paragraph_breaks()]
    parts = _plate(width, height, heading or paper)
    if heading and paragraph_breaks:
        rest = height / 2 - paragraph_breaks[0]
        body = (
            VectorPath(rounded(width, rest, _ROUNDING), paper),
            placed(VectorPath(rounded(width, rest / 2, 0), paper), y=-rest / 4),
        )
        parts += [
            placed(*body, y=paragraph_breaks[0] + rest / 2),
            VectorPath(rounded(width, height, _ROUNDING), None, INK, 1.2),
        ]
    parts = [scenery(*parts)]
    hairlines = "".join(f"M{short(-width / 2)} {short(y)}h{short(width)}" for y in paragraph_breaks)
    if paragraph_breaks:
        parts.append(VectorPath(hairlines, None, mixed(paper, INK, 0.45), 0.5))
    return placed(*parts, block.drawn(scale), y=band.middle)
