"""kfdsl import"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click

from kfdsl.cli.options import json_option, names_in
from kfdsl.cli.output.diagnostics import as_json as diagnostic_json
from kfdsl.cli.output.diagnostics import report
from kfdsl.cli.output.terminal import print_json, remark, say
from kfdsl.cli.pack_arguments import check_editable, check_pack_name
from kfdsl.cli.statuses import BAD_CONTENT, exit_status
from kfdsl.packs.files import SUFFIXES, PackFiles, ships_with_kfdsl
from kfdsl.spreadsheets import sheets
from kfdsl.spreadsheets.changed_cells import Preference
from kfdsl.spreadsheets.headers import IGNORE
from kfdsl.spreadsheets.importing import Import, planned_import, save
from kfdsl.spreadsheets.sheet_file import SheetFile
from kfdsl.support.diagnostics import LocatedText, Span
from kfdsl.support.spelling import listing, shell_quoted
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.writing import one_line

_WAYS_OUT = {
    "encoding": "To name it, add --encoding cp1252 (Western Europe), cp1250 (Central Europe) or another",
    "sheet-conflict": "To let one side win each conflict, add --prefer sheet or --prefer pack",
}


@click.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--pack", required=True, metavar="PACK", help="Your pack. If there is none yet, it is made.")
@click.option(
    "--extends",
    multiple=True,
    metavar="PACK,...",
    help="Let your pack build on these too, such as an expansion.  [default for a new pack: base]",
)
@click.option("--sheet", multiple=True, metavar="NAME", help="Read only this sheet. It can be repeated.")
@click.option("--column", multiple=True, metavar="HEADER=KEY", help="What a column means: a key, or ignore.")
@click.option("--fix", is_flag=True, hidden=True, expose_value=False)  # it is always done
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@click.option("--encoding", metavar="NAME", help="For a CSV file that is not Unicode, such as cp1250.")
@click.option(
    "--prefer",
    type=click.Choice(get_args(Preference)),
    help="The side that wins where both have changed. With whole-sheet, every cell wins.",
)
@json_option
def command(
    file: Path,
    pack: str,
    extends: tuple[str, ...],
    sheet: tuple[str, ...],
    column: tuple[str, ...],
    dry_run: bool,
    encoding: str | None,
    prefer: Preference | None,
    as_json: bool,
) -> None:
    """Take tiles from a CSV or an Excel file into a pack.

    Each row is a tile, under headers such as Name, Season, Action, VP and Upgrade cost. Only the cells that
    you have changed count, and comments stay. An empty cell leaves its value as it is, and null takes it
    away. If there is any mistake, nothing is changed.
    """
    if not dry_run:
        check_editable(pack)
    with file.open("rb") as stream:
        source = SheetFile(stream.read(sheets.FILE_BYTES + 1), str(file), encoding, sheet, column)
    found = PackFiles({}, Mistakes()).find(pack, Path())
    path = found or _new_file(pack)
    new_file = None if found else path
    parents = _parents(names_in(extends), path if path.is_dir() else path.parent)
    builds_on = one_line(parents if parents[1:] else (*parents, "base")[0])
    overlays = {new_file: f"format: {limits.FORMAT}\nextends: {builds_on}\n"} if new_file else {}
    planned = planned_import(source, new_file or pack, overlays, parents, prefer)
    if not dry_run and any(map(ships_with_kfdsl, planned.after)):
        way_out = f"to make a variant, name a pack of your own, as in --pack my_{Path(pack).stem}"
        raise click.UsageError(f'"{pack}" ships with kfdsl, and is never changed: {way_out}')
    if planned.summary and not dry_run:
        save(planned)
        planned.remember()
    if as_json:
        diagnostics = list(map(diagnostic_json, planned.diagnostics))
        print_json(planned.data() | {"files": list(map(str, planned.after)), "diagnostics": diagnostics})
    else:
        _tell(planned)
    if not planned.summary:
        _suggest_options(planned)
        raise click.exceptions.Exit(exit_status(planned.diagnostics) or BAD_CONTENT)
    files = listing([str(each) for each in planned.after])
    if not files:
        same = f"Nothing differs from {listing(parents) or 'base'}, so {new_file} is not made."
        outcome = same if new_file else "Nothing to change."
    elif dry_run:
        outcome = f"Without --dry-run, this would {'make' if new_file else 'change'} {files}."
    else:
        outcome = f"{'Made' if new_file else 'Changed'} {files}. Next: kfdsl check {shell_quoted(pack)}"
    for line in (f"{file}: {planned.summary}.", outcome):
        (remark if as_json else say)(line)


def _parents(names: Sequence[str], folder: Path) -> Sequence[str]:
    files = PackFiles({}, Mistakes())
    for name in names:
        if not files.find(name, folder):
            mistake = files.not_found("unknown-pack", LocatedText.typed(name), folder)
            raise click.UsageError(f"{mistake.message}: {mistake.help}")
    return list(dict.fromkeys(names))


def _tell(planned: Import) -> None:
    """Print how the sheet was read, its mistakes and its changes."""
    file, data = planned.file, planned.data()
    for each in (each for each in file.columns if each.key not in (None, each.header)):
        sheet = f' of "{each.sheet}"' if len(file.sheets) > 1 else ""
        column = f"column {each.letter}{sheet} ({each.header or 'no header'})"
        say(f"Ignored {column}" if each.key == IGNORE else f"Read {column} as {each.key}")
    for line in (*(each["english"] for each in (*data["repairs"], *data["changes"])), *planned.kept):
        say(line)
    places = {Span(file.name): Span(f"{file.name}, as a whole")}  # which has no line to show
    report(replace(each, span=places.get(each.span, each.span)) for each in planned.diagnostics)


def _suggest_options(planned: Import) -> None:
    remark("Nothing is imported.")
    for code in _WAYS_OUT.keys() & {each.code for each in planned.diagnostics}:
        remark(_WAYS_OUT[code])
    if parents := planned.missing_parents:
        remark(f"To build on {listing(parents)}, add --extends {','.join(parents)}")
    for each in (each for each in planned.file.columns if each.key is None):
        answers = (shell_quoted(f"{each.handle}={key}") for key in (*(each.choices or ["KEY"]), IGNORE))
        remark(f"For column {each.letter}, add {listing([f'--column {each}' for each in answers], 'or')}")
    if len(planned.file.sheets) > 1 and not planned.file.picked:
        remark("To read only some of the sheets, add --sheet NAME for each")


def _new_file(pack: str) -> Path:
    check_pack_name(pack)
    path = Path(pack).expanduser()
    if pack.endswith(("/", os.sep)) or path.is_dir():
        return path / "pack.yaml"
    return path if path.suffix.lower() in SUFFIXES else Path(f"{path}{SUFFIXES[0]}")
