"""The one place where the bytes of a user's file become text."""

import json
import re
from pathlib import Path

from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio import limits
from kfdsl.yamlio.file_kinds import binary_file_error, other_text_error

LINE_END = re.compile(r"\r*\n|\r")
_SAVE_AS_UTF_8 = "it may be in an old code page such as Windows-1250: save it again with the encoding UTF-8"


def decode(data: bytes, file: str, encoding: str | None = None, way_out: str = _SAVE_AS_UTF_8) -> str:
    """The text of Unicode bytes, or of those in a named encoding, without a byte order mark.

    Raises PackError, with `way_out` as its help, at the first letter that cannot be read. Raises LookupError
    if Python has no such encoding.
    """
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        lines = LINE_END.split(error.object[: error.start].decode(encoding or error.encoding))
        line, column = len(lines), len(lines[-1].lstrip("\ufeff")) + 1
        letter = (
            f'the letter after "{lines[-1][-20:].lstrip()}"' if column > 1 else "this line's first letter"
        )
        message = f"this file is not saved as {encoding or 'UTF-8'}, so {letter} cannot be read"
        if error.encoding == "utf-8" and b"\0" in data:
            raise PackError(
                [Diagnostic("encoding", "this is not a text file", Span(file), way_out)]
            ) from None
        span = Span(file, line, column, line, column + 1)
        raise PackError([Diagnostic("encoding", message, span, way_out)]) from None


def yaml_text(data: bytes, file: str) -> str:
    """The text of a YAML or JSON file's bytes. A file in another format is refused as what it is."""
    if binary := binary_file_error(data, file):
        raise PackError([binary])
    text = decode(data, file)
    if other_format := other_text_error(text, file):
        raise PackError([other_format])
    return text


def file_text(path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    """The text of a YAML or JSON file, with its own line ends. Raises PackError."""
    return yaml_text(file_bytes(path, most_bytes), str(path))


def file_bytes(path: Path, most_bytes: int = limits.FILE_BYTES) -> bytes:
    """The bytes of a file. Raises PackError if it cannot be read, or is too large."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or "that is no file name").lower()
        message = f"this file cannot be read: {cause}"
        raise PackError([Diagnostic("unreadable-file", message, Span(str(path)))]) from None
    if len(data) > most_bytes:
        message = f"this file is larger than the limit of {most_bytes:,} bytes"
        too_large = limits.too_large(message, Span(str(path)), "split it into several files")
        raise PackError([binary_file_error(data, str(path)) or too_large])
    return data
