"""Writing a file so that a crash leaves either the old one or the new one."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from kfdsl.packs.files import real_path
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.encoding import encoding_of


def write_atomically(path: Path, data: bytes) -> None:
    """A link stays a link, and the file keeps its permissions. Raises PackError."""
    target = real_path(path)
    draft = target.parent / f".kfdsl-{secrets.token_hex(8)}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "it is read-only, or not a file")
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        message = f"this file cannot be saved: {(error.strerror or str(error)).lower()}"
        raise PackError(
            [
                Diagnostic(
                    "unwritable-file",
                    message,
                    Span(str(path)),
                    "nothing was changed; check the folder and its permissions",
                )
            ]
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def rewrite(path: Path, text: str) -> None:
    """Save text in the encoding that the file has now, or in UTF-8 if it is new."""
    mark, encoding = b"", "utf-8"
    with suppress(OSError), path.open("rb") as file:
        mark, encoding = encoding_of(file.read(200))
    write_atomically(path, mark + text.encode(encoding, "replace"))
