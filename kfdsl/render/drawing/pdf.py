"""Drawings on a PDF page."""

from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from fontTools.pens.reportLabPen import ReportLabPen
from fontTools.svgLib.path import parse_path
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from kfdsl.render.drawing.fonts import EM
from kfdsl.render.drawing.lettering import BASELINE, Run, runs
from kfdsl.render.drawing.shapes import Backdrop, Drawing, Group, Label, VectorPath
from kfdsl.support.typeface import font_file

_NON_ZERO = 1  # the rule by which SVG fills a path


@cache
def font(weight: str) -> str:
    """The name of a weight of the typeface, which is embedded in the file where it is used."""
    name = f"kfdsl-{weight}"
    pdfmetrics.registerFont(TTFont(name, font_file(weight)))
    return name


def write(canvas: Canvas, run: Run, weight: str, size: float, x: float, y: float) -> None:
    """From its left end, on a baseline. Shaped glyphs are outlines, marked with their text for searching."""
    if run.glyphs is None:
        canvas.setFont(font(weight), size)
        canvas.drawString(x, y, run.text)
        return
    canvas.addLiteral(f"/Span <</ActualText <feff{run.text.encode('utf-16-be').hex()}>>> BDC")
    scale = size / EM
    for glyph in run.glyphs:
        canvas.saveState()
        canvas.transform(scale, 0, 0, scale, x + glyph.x * scale, y + glyph.y * scale)
        canvas.drawPath(_path(glyph.path), stroke=False, fill=True, fillMode=_NON_ZERO)
        canvas.restoreState()
    canvas.addLiteral("EMC")


def paint(canvas: Canvas, drawing: Drawing, x: float, y: float, scale: float) -> None:
    """With its origin at a point of the canvas, whose y axis points up."""
    canvas.saveState()
    canvas.setLineJoin(1)
    canvas.setLineCap(1)
    canvas.transform(scale, 0, 0, -scale, x, y)
    _paint(canvas, drawing)
    canvas.restoreState()


def _paint(canvas: Canvas, drawing: Drawing) -> None:
    canvas.saveState()
    match drawing:
        case VectorPath(path, fill, stroke, width):
            if fill:
                canvas.setFillColor(fill)
            if stroke:
                canvas.setStrokeColor(stroke)
                canvas.setLineWidth(width)
            canvas.drawPath(_path(path), stroke=bool(stroke), fill=bool(fill), fillMode=_NON_ZERO)
        case Label(text, size, colour, x, y, right_to_left, own_font):
            canvas.transform(1, 0, 0, -1, x, y + BASELINE * size)
            canvas.setFillColor(colour)
            line = runs(text, own_font, right_to_left=right_to_left)
            left = -sum(run.width for run in line) / 2
            for run in line:
                write(canvas, run, "Bold", size, left * size / EM, 0)
                left += run.width
        case Backdrop(png, width, height):
            canvas.scale(1, -1)
            canvas.drawImage(ImageReader(BytesIO(png)), -width / 2, -height / 2, width, height, "auto")
        case Group(parts, x, y, scale, angle):
            canvas.translate(x, y)
            canvas.rotate(angle)
            canvas.scale(scale, scale)
            for part in parts:
                _paint(canvas, part)
    canvas.restoreState()


class _Path(PDFPathObject):
    """fontTools calls `closePath`, where ReportLab has only `close`."""

    def closePath(self) -> Any:
        self.close()


@lru_cache(maxsize=1024)
def _path(notation: str) -> PDFPathObject:
    path = _Path()
    parse_path(notation, ReportLabPen(None, path))
    return path
