"""Writing an import into a pack's files: all of them, or none."""

import os
from contextlib import ExitStack
from pathlib import Path

from kfdsl.spreadsheets.importing import Import
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.atomic_write import check_writable, rewrite, write_atomically
from kfdsl.yamlio.encoding import file_text


def save(planned: Import) -> None:
    """If a file cannot be written, those before it are put back. Raises PackError."""
    with ExitStack() as undo:
        for file, text in planned.before.items():
            for folder in reversed([folder for folder in file.parents if not os.path.lexists(folder)]):
                folder.mkdir()
                undo.callback(folder.rmdir)
            check_writable(file)
            if file.exists() and file_text(file) != text:
                raise _changed_meanwhile(file)
        for file, text in planned.after.items():
            old = file.read_bytes() if file.exists() else None
            undo.callback(_put_back, file, old)
            rewrite(file, text)
        undo.pop_all()


def _put_back(file: Path, old: bytes | None) -> None:
    if old is None:
        file.unlink(missing_ok=True)
    elif file.read_bytes() != old:
        write_atomically(file, old)


def _changed_meanwhile(file: Path) -> PackError:
    message, help = "this file has just changed elsewhere", "nothing was changed; import the sheet again"
    return PackError([Diagnostic("unwritable-file", message, Span(str(file)), help)])
