"""Drawings as pixels. PDFium renders them from a PDF, so that a PNG shows just what is printed."""

from io import BytesIO
from threading import Lock

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from kfdsl.render.drawing.pdf import paint
from kfdsl.render.drawing.shapes import Drawing

_PDFIUM = Lock()  # it must not run in two threads at once, and the studio has several


def png(drawing: Drawing, width: float, height: float, scale: float, dpi: int = 96) -> bytes:
    """The box about the origin, with `scale` pixels to a unit. It is transparent where nothing is drawn."""
    across, down = round(width * scale), round(height * scale)
    page, file = BytesIO(), BytesIO()
    canvas = Canvas(page, (across, down), pageCompression=0)
    paint(canvas, drawing, across / 2, down / 2, scale)
    canvas.save()
    with _PDFIUM:
        document = pypdfium2.PdfDocument(page.getvalue())
        try:
            bitmap = document[0].render(fill_color=(0, 0, 0, 0))
            picture = bitmap.to_pil().copy()
            bitmap.close()
        finally:
            document.close()
    picture.save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    return file.getvalue()
