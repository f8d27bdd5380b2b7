"""kfdsl score"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from kfdsl.cli.game_output import Printer, scores_json
from kfdsl.cli.options import json_option, pack_option, set_option
from kfdsl.cli.report import report
from kfdsl.core.diagnostics import Diagnostic, PackError
from kfdsl.engine.positions import read_position
from kfdsl.engine.records import LARGEST_SAVE
from kfdsl.language.ruleset import Ruleset
from kfdsl.language.table import Table
from kfdsl.packs import nodes
from kfdsl.packs.encoding import LINE_END, decode, file_text
from kfdsl.packs.load import load
from kfdsl.packs.mistakes import Mistakes
from kfdsl.packs.reading import read_text

_STDIN = "<stdin>"


@click.command("score")
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
)
@pack_option
@set_option
@json_option
def command(files: Sequence[str], pack: str, settings: Sequence[str], as_json: bool) -> None:
    """Score positions exactly, and say what scored where.

    FILE is a position in YAML or JSON, what "kfdsl play --json" prints, or one of these as JSON on each line.
    - reads the standard input.
    """
    rules, faults = load(pack, settings), 0
    for file in files:
        name = _STDIN if file == "-" else file
        text = (
            decode(sys.stdin.buffer.read(LARGEST_SAVE), name)
            if file == "-"
            else file_text(Path(file), LARGEST_SAVE)
        )
        for line, position in _positions(text):
            place = f"{name}:{line}" if line else name
            try:
                table = _read(position, name, line or 1, rules, settings)
                if as_json:
                    click.echo(json.dumps({"file": place} | scores_json(table)))
                    continue
                if line or len(files) > 1:
                    Printer().heading(f"== {place} ==")
                Printer().scores(table)
            except PackError as error:
                report(error.diagnostics, texts={name: text.lstrip("\ufeff")})
                faults += 1
    raise SystemExit(1 if faults else 0)


def _positions(text: str) -> Iterator[tuple[int, str]]:
    """Each with its line, or with 0 if the whole text is one position."""
    lines = [(number, line) for number, line in enumerate(LINE_END.split(text), 1) if line.strip()]
    one_a_line = len(lines) > 1 and all(line.startswith("{") for _, line in lines)
    return iter(lines if one_a_line else [(0, text)])


def _read(text: str, file: str, line: int, rules: Ruleset, settings: Sequence[str]) -> Table:
    mistakes = Mistakes()
    node = read_text(text, file, mistakes, line)
    mistakes.refuse_errors()
    if isinstance(node, nodes.Null):
        raise PackError(
            [Diagnostic("empty-value", "there is no position here", node.span, 'start with "players:"')]
        )
    if isinstance(node, nodes.Table) and "kfdsl" in node:
        help = f'"kfdsl replay {file}" ends with its scores'
        raise PackError([Diagnostic("wrong-shape", "this is a saved game, not a position", node.span, help)])
    if isinstance(node, nodes.Table) and "position" in node:
        if node.has("pack"):
            rules = load(
                nodes.plain(node["pack"]) if isinstance(node["pack"], nodes.Table) else str(node["pack"]),
                settings,
            )
        node = node["position"]
    return read_position(node, rules, for_play=False)
