"""Drawings as pixels. PDFium renders them from a PDF, so that a PNG shows just what is printed.

PDFium and zlib take most of the time, and let go of Python's lock meanwhile. So threads use several cores.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

import png
import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from kfdsl.render.drawing.pdf import paint
from kfdsl.render.drawing.shapes import Drawing
from kfdsl.support.replaceable import replaceable

Progress = Callable[[Iterable[bytes], int], Iterable[bytes]]
"""Passes on the files as they are finished, given their number, and may show how far they have got."""

_REPORTLAB, _PDFIUM = Lock(), Lock()  # neither may run in two threads at once
_THREADS = 4  # any more would only wait for those locks
_INCHES_TO_A_METRE = 39.37


@dataclass(frozen=True)
class Picture:
    """The box about a drawing's origin, with `scale` pixels to a unit. What is not drawn is transparent."""

    drawing: Drawing
    width: float
    height: float
    scale: float
    dpi: int = 96


@replaceable
def thread_pool() -> Executor:
    return ThreadPoolExecutor(_THREADS)


def as_pngs(pictures: Iterable[Picture], progress: Progress | None = None) -> dict[Picture, bytes]:
    distinct = dict.fromkeys(pictures)  # many tiles have the same back
    threads = thread_pool()
    try:
        files = threads.map(_as_png, distinct)
        return dict(zip(distinct, progress(files, len(distinct)) if progress else files, strict=True))
    finally:
        threads.shutdown(cancel_futures=True)


def _as_png(picture: Picture) -> bytes:
    across, down = round(picture.width * picture.scale), round(picture.height * picture.scale)
    with _REPORTLAB:
        canvas = Canvas(page := BytesIO(), (across, down), pageCompression=0)
        paint(canvas, picture.drawing, across / 2, down / 2, picture.scale, outlined=True)
        canvas.save()
    with _PDFIUM:
        document = pypdfium2.PdfDocument(page.getvalue())
        try:
            bitmap = document[0].render(fill_color=(0, 0, 0, 0), rev_byteorder=True)
            pixels, stride = memoryview(bitmap.buffer), bitmap.stride
            bitmap.close()  # the pixels are Python's own, and stay
        finally:
            document.close()
    # Pillow would take three times as long, to choose filters that flat colours do not need.
    file, density = BytesIO(), round(picture.dpi * _INCHES_TO_A_METRE)
    resolution = {"x_pixels_per_unit": density, "y_pixels_per_unit": density, "unit_is_meter": True}
    writer = png.Writer(across, down, greyscale=False, alpha=True, compression=1, **resolution)
    writer.write_packed(file, (pixels[row * stride :][: 4 * across] for row in range(down)))
    return file.getvalue()
