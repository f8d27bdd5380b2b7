"""Bytes to text and back, as editors really save them."""

import codecs
import re
from pathlib import Path

from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio import limits
from kfdsl.yamlio.file_kinds import binary_file_error, other_text_error

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
LINE_END = re.compile(r"\r*\n|\r")


def encoding_of(data: bytes) -> tuple[bytes, str]:
    """The byte order mark, if any, and the name of the encoding."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, encoding
    head = data[:200]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return b"", encoding
    return b"", "utf-8"


def decode(data: bytes, file: str) -> str:
    """Raises PackError if this is not Unicode text, or is in another format than YAML or JSON."""
    mark, encoding = encoding_of(data)
    head = data[:8000].decode(encoding, "replace")
    if other_format := binary_file_error(data, file) or other_text_error(head, file):
        raise PackError([other_format])
    data = data[len(mark) :]
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if "\0" in head:
            help = "name a .yaml file that was saved as plain text, with the encoding UTF-8"
            raise PackError([Diagnostic("encoding", "this is not a text file", Span(file), help)]) from None
        lines = LINE_END.split(data[: error.start].decode(encoding, "replace"))
        line, column = len(lines), len(lines[-1]) + 1
        message = "this file is not saved as UTF-8, so this letter cannot be read"
        help = "it may be in an old code page such as Windows-1250: save it again with the encoding UTF-8"
        span = Span(file, line, column, line, column + 1)
        raise PackError([Diagnostic("encoding", message, span, help)]) from None


def file_text(path: Path, most_bytes: int = limits.FILE_BYTES, *, lenient: bool = False) -> str:
    """The text of a file, with its own line ends. Raises PackError; if lenient, not for a wrong encoding."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or "that is no file name").lower()
        message = f"this file cannot be read: {cause}"
        raise PackError([Diagnostic("unreadable-file", message, Span(str(path)))]) from None
    if binary := binary_file_error(data, str(path)):
        raise PackError([binary])
    if len(data) > most_bytes:
        message = f"this file is larger than the limit of {most_bytes:,} bytes"
        raise PackError([limits.too_large(message, Span(str(path)), "split it into several files")])
    return data.decode(encoding_of(data)[1], "replace") if lenient else decode(data, str(path))
