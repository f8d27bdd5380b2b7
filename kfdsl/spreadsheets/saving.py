"""Writing an import into a pack's files: all of them, or none."""

import os
from contextlib import ExitStack

from kfdsl.spreadsheets.importing import Import
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.atomic_write import rewrite_all
from kfdsl.yamlio.encoding import file_text


def save(planned: Import) -> None:
    """Write an import's files, and make the folders of a new pack. Raises PackError."""
    with ExitStack() as undo:
        for file, text in planned.before.items():
            for folder in reversed([folder for folder in file.parents if not os.path.lexists(folder)]):
                folder.mkdir()
                undo.callback(folder.rmdir)
            if file.exists() and file_text(file) != text:
                message, help = "this file has just changed elsewhere", "import the sheet again"
                raise PackError([Diagnostic("unwritable-file", message, Span(str(file)), help)])
        rewrite_all(planned.after)
        undo.pop_all()
