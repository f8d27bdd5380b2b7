"""kfdsl import"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click

from kfdsl.cli.options import names_in
from kfdsl.cli.output.diagnostics import report
from kfdsl.cli.output.terminal import remark, say
from kfdsl.cli.statuses import BAD_CONTENT, exit_status
from kfdsl.packs.files import SUFFIXES, PackFiles, real_path
from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.changed_cells import Preference
from kfdsl.spreadsheets.importing import SheetError, planned_import
from kfdsl.spreadsheets.saving import save
from kfdsl.support.diagnostics import Diagnostic, LocatedText, PackError, Span
from kfdsl.support.shipped import PACKS
from kfdsl.support.spelling import counted, listing, shell_quoted
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.writing import one_line

_WAYS_OUT = {
    "encoding": "To name it, add --encoding cp1252 (Western Europe), cp1250 (Central Europe) or another",
    "sheet-conflict": "To let one side win each conflict, add --prefer sheet or --prefer pack",
}


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--pack", required=True, metavar="PACK", help="Your pack. If there is none of that name, it is made."
)
@click.option(
    "--extends",
    multiple=True,
    metavar="PACK,...",
    help="Let your pack build on these too, such as an expansion.  [default for a new pack: base]",
)
@click.option("--fix", is_flag=True, help="Read cells with the repairs that are certain. The file stays.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@click.option(
    "--encoding", metavar="NAME", help="The encoding of a CSV file that is not Unicode, such as cp1250."
)
@click.option(
    "--prefer",
    type=click.Choice(get_args(Preference)),
    help="The side that wins where both have changed. With whole-sheet, every cell wins.",
)
def command(
    file: Path,
    pack: str,
    extends: tuple[str, ...],
    fix: bool,
    dry_run: bool,
    encoding: str | None,
    prefer: Preference | None,
) -> None:
    """Take tiles from a CSV or an Excel file into a pack.

    Each row is a tile, and the headers are its keys: id, deck, roads, use, upgraded.cost and so on. Only the
    cells that you have changed count, and comments stay. An empty cell leaves its value as it is, and null
    takes it away. If there is any mistake, nothing is changed.
    """
    with file.open("rb") as stream:
        data = stream.read(sheets.FILE_BYTES + 1)
    found = PackFiles({}, Mistakes()).find(pack, Path())
    path = found or _new_file(pack)
    new_file = None if found else path
    parents = _parents(names_in(extends), path if path.is_dir() else path.parent)
    overlays = {new_file: _new_pack(parents)} if new_file else {}
    try:
        planned = planned_import(data, str(file), new_file or pack, overlays, parents, fix, encoding, prefer)
    except PackError as error:
        _report(error.diagnostics, file)
        remark("Nothing is imported.")
        _suggest_options(error, fix)
        raise click.exceptions.Exit(exit_status(error.diagnostics) or BAD_CONTENT) from None
    if not dry_run and any(real_path(each).is_relative_to(real_path(PACKS)) for each in planned.after):
        way_out = f"to make a variant, name a pack of your own, as in --pack my_{Path(pack).stem}"
        raise click.UsageError(f'"{pack}" ships with kfdsl, and is never changed: {way_out}')
    _report(planned.warnings, file)
    if not dry_run:
        save(planned)
        planned.remember()
    for line in (*planned.repairs, *planned.kept, *(edit.english() for edit in planned.edits)):
        say(line)
    say(f"{file}: {planned.summary}.")
    files = listing([str(each) for each in planned.after])
    if not files:
        say(
            "Nothing to change."
            if new_file is None
            else f"Nothing differs from {listing(parents) or 'base'}, so {new_file} is not made."
        )
    elif dry_run:
        say(f"Without --dry-run, this would {'make' if new_file else 'change'} {files}.")
    else:
        say(f"{'Made' if new_file else 'Changed'} {files}. Next: kfdsl check {shell_quoted(pack)}")


def _parents(names: Sequence[str], folder: Path) -> Sequence[str]:
    files = PackFiles({}, Mistakes())
    for name in names:
        if not files.find(name, folder):
            mistake = files.not_found("unknown-pack", LocatedText.typed(name), folder)
            raise click.UsageError(f"{mistake.message}: {mistake.help}")
    return list(dict.fromkeys(names))


def _new_pack(parents: Sequence[str]) -> str:
    extends = list(parents) if parents[1:] else next(iter(parents), "base")
    return f"format: {limits.FORMAT}\nextends: {one_line(extends)}\n"


def _suggest_options(error: PackError, has_fixed: bool) -> None:
    for code in _WAYS_OUT.keys() & {each.code for each in error.diagnostics}:
        remark(_WAYS_OUT[code])
    if not isinstance(error, SheetError):
        return
    if error.parents:
        remark(f"To build on {listing(error.parents)}, add --extends {','.join(error.parents)}")
    if error.repairs and not has_fixed:
        remark(f"To have {counted(error.repairs, 'mistake')} mended for you, add --fix")


def _new_file(pack: str) -> Path:
    if not pack.strip() or not pack.isprintable():
        raise click.UsageError("give the pack a name, such as my_pack")
    path = Path(pack).expanduser()
    if pack.endswith(("/", os.sep)) or path.is_dir():
        return path / "pack.yaml"
    return path if path.suffix.lower() in SUFFIXES else Path(f"{path}{SUFFIXES[0]}")


def _report(diagnostics: Iterable[Diagnostic], sheet: Path) -> None:
    """Print the mistakes. One in the file as a whole has no line to show."""
    whole = Span(f"{sheet}, as a whole")
    report(replace(each, span=whole) if each.span == Span(str(sheet)) else each for each in diagnostics)
