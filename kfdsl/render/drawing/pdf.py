"""Drawings on a PDF page.

Shapes are written as PDF's own operators, which can be kept, as tiles repeat the same few icons and trees.
"""

from dataclasses import replace
from functools import cache, lru_cache
from io import BytesIO
from math import cos, radians, sin

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from PIL import ImageColor
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from kfdsl.render.drawing.fonts import EM
from kfdsl.render.drawing.lettering import BASELINE, Run, glyphs_of, runs
from kfdsl.render.drawing.shapes import Backdrop, Drawing, Group, Label, Point, VectorPath
from kfdsl.support.replaceable import replaceable
from kfdsl.support.typeface import font_file

rl_config.useA85 = False  # spelling every stream in ASCII is slow, and makes the file a quarter larger


@cache
def font(weight: str) -> str:
    """The name of a weight of the typeface, which is embedded in the file where it is used."""
    name = f"kfdsl-{weight}"
    pdfmetrics.registerFont(TTFont(name, font_file(weight)))
    return name


def write(canvas: Canvas, run: Run, weight: str, size: float, x: float, y: float) -> None:
    """Write a run from its left end, on a baseline. Shaped glyphs are outlines, marked with their text."""
    if run.glyphs is None:
        canvas.setFont(font(weight), size)
        canvas.drawString(x, y, run.text)
        return
    canvas.addLiteral(f"/Span <</ActualText <feff{run.text.encode('utf-16-be').hex()}>>> BDC")
    scale = size / EM
    for glyph in run.glyphs:
        place = _numbers(scale, 0, 0, scale, x + glyph.x * scale, y + glyph.y * scale)
        canvas.addLiteral(f"q {place} cm {_path(glyph.path)} f Q")
    canvas.addLiteral("EMC")


def paint(canvas: Canvas, drawing: Drawing, x: float, y: float, scale: float, outlined: bool = False) -> None:
    """Paint a drawing with its origin at a point of the canvas, whose y axis points up.

    Its letters can be `outlined`, which saves embedding a font.
    """
    canvas.saveState()
    canvas.setLineJoin(1)
    canvas.setLineCap(1)
    canvas.transform(scale, 0, 0, -scale, x, y)
    _paint(canvas, drawing, outlined)
    canvas.restoreState()


def _paint(canvas: Canvas, drawing: Drawing, outlined: bool) -> None:
    match drawing:
        case VectorPath():
            canvas.addLiteral(_painted(drawing))
        case Label(text, size, colour, x, y, right_to_left, own_font):
            canvas.addLiteral(f"q {_numbers(1, 0, 0, -1, x, y + BASELINE * size)} cm {_rgb(colour)} rg")
            line = runs(text, own_font, right_to_left=right_to_left)
            left = -sum(run.width for run in line) / 2
            for run in line:
                shown = replace(run, glyphs=tuple(glyphs_of(run))) if outlined else run
                write(canvas, shown, "Bold", size, left * size / EM, 0)
                left += run.width
            canvas.addLiteral("Q")
        case Backdrop(png, width, height):
            canvas.addLiteral("q 1 0 0 -1 0 0 cm")
            canvas.drawImage(png_reader(png), -width / 2, -height / 2, width, height, "auto")
            canvas.addLiteral("Q")
        case Group(parts, x, y, scale, angle):
            along, aside = scale * cos(radians(angle)), scale * sin(radians(angle))
            canvas.addLiteral(f"q {_numbers(along, aside, -aside, along, x, y)} cm")
            for part in parts:
                _paint(canvas, part, outlined)
            canvas.addLiteral("Q")


@replaceable
def png_reader(png: bytes) -> ImageReader:
    return ImageReader(BytesIO(png))


@lru_cache(maxsize=4096)
def _painted(shape: VectorPath) -> str:
    fill = f"{_rgb(shape.fill)} rg " if shape.fill else ""
    stroke = f"{_rgb(shape.stroke)} RG {_numbers(shape.width)} w " if shape.stroke else ""
    operator = ("B" if stroke else "f") if fill else ("S" if stroke else "n")
    return f"q {fill}{stroke}{_path(shape.path)} {operator} Q"


def _rgb(colour: str) -> str:
    return _numbers(*(channel / 255 for channel in ImageColor.getrgb(colour)))


def _numbers(*numbers: float) -> str:
    return " ".join([f"{number:.6f}".rstrip("0").rstrip(".") for number in numbers])


@lru_cache(maxsize=1024)
def _path(notation: str) -> str:
    """The operators that trace a path in SVG's notation."""
    pen = _OperatorPen()
    parse_path(notation, pen)
    return " ".join(pen.operators)


class _OperatorPen(BasePen):  # type: ignore[misc]  # fontTools has no types
    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _moveTo(self, point: Point) -> None:
        self.operators.append(f"{_numbers(*point)} m")

    def _lineTo(self, point: Point) -> None:
        self.operators.append(f"{_numbers(*point)} l")

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.operators.append(f"{_numbers(*first, *second, *end)} c")

    def _closePath(self) -> None:
        self.operators.append("h")
