"""kfdsl import"""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import click

from kfdsl.cli.output.diagnostics import report
from kfdsl.cli.output.terminal import remark, say
from kfdsl.cli.statuses import BAD_CONTENT, exit_status
from kfdsl.packs.files import SUFFIXES, PackFiles, real_path
from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.importing import planned_import
from kfdsl.spreadsheets.saving import save
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.shipped import PACKS
from kfdsl.support.spelling import listing, shell_quoted
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes

_NEW_PACK = f"format: {limits.FORMAT}\nextends: base\n"


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--pack", required=True, metavar="PACK", help="Your pack. If there is none of that name, it is made."
)
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
def command(file: Path, pack: str, dry_run: bool) -> None:
    """Take tiles from a CSV or an Excel file into a pack.

    Each row is a tile, and the headers are its keys: id, deck, roads, use, upgraded.cost and so on. Only what
    differs is changed, and comments stay. An empty cell leaves its value as it is, and null takes it away.
    If there is any mistake, nothing is changed.
    """
    with file.open("rb") as stream:
        data = stream.read(sheets.FILE_BYTES + 1)
    new_file = None if PackFiles({}, Mistakes()).find(pack, Path()) else _new_file(pack)
    try:
        planned = planned_import(data, str(file), new_file or pack, {new_file: _NEW_PACK} if new_file else {})
    except PackError as error:
        _report(error.diagnostics, file)
        remark("Nothing is imported.")
        raise click.exceptions.Exit(exit_status(error.diagnostics) or BAD_CONTENT) from None
    if not dry_run and any(real_path(each).is_relative_to(real_path(PACKS)) for each in planned.after):
        way_out = f"to make a variant, name a pack of your own, as in --pack my_{Path(pack).stem}"
        raise click.UsageError(f'"{pack}" ships with kfdsl, and is never changed: {way_out}')
    _report(planned.warnings, file)
    if not dry_run:
        save(planned)
    for edit in planned.edits:
        say(edit.english())
    say(f"{file}: {planned.summary}.")
    files = listing([str(each) for each in planned.after])
    if not files:
        say(
            "Nothing to change."
            if new_file is None
            else f"Nothing differs from base, so {new_file} is not made."
        )
    elif dry_run:
        say(f"Without --dry-run, this would {'make' if new_file else 'change'} {files}.")
    else:
        say(f"{'Made' if new_file else 'Changed'} {files}. Next: kfdsl check {shell_quoted(pack)}")


def _new_file(pack: str) -> Path:
    if not pack.strip() or not pack.isprintable():
        raise click.UsageError("give the pack a name, such as my_pack")
    path = Path(pack).expanduser()
    if pack.endswith(("/", os.sep)) or path.is_dir():
        return path / "pack.yaml"
    return path if path.suffix.lower() in SUFFIXES else Path(f"{path}{SUFFIXES[0]}")


def _report(diagnostics: Iterable[Diagnostic], sheet: Path) -> None:
    """A mistake in the file as a whole has no line to show."""
    whole = Span(f"{sheet}, as a whole")
    report(replace(each, span=whole) if each.span.file == str(sheet) else each for each in diagnostics)
