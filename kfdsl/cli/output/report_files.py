"""The files of --csv and --html. A failure to write one must not lose the games that were played."""

from contextlib import suppress
from pathlib import Path

from kfdsl.support.diagnostics import Diagnostic, PackError
from kfdsl.yamlio.outputs import check_replaceable, write_outputs


class ReportFiles:
    """A study's files, checked before its games. `errors` and `remarks` are told after the findings."""

    def __init__(self, csv: Path | None, html: Path | None) -> None:
        self.csv, self.html = csv, html
        self.remarks: list[str] = []
        self.errors: list[Diagnostic] = []
        for path in filter(None, (csv, html)):
            with suppress(FileNotFoundError):
                path.stat()  # fails if the system does not allow this name
            check_replaceable([path])

    def write(self, path: Path, text: str, encoding: str = "utf-8", told: str = "") -> None:
        try:
            write_outputs({path: text.encode(encoding, "replace")})
            self.remarks.append(told or f"Wrote {path}.")
        except PackError as error:
            self.errors.extend(error.diagnostics)
