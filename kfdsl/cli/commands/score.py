"""kfdsl score"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from kfdsl.cli.options import json_option, pack_option, set_option
from kfdsl.cli.output.diagnostics import report
from kfdsl.cli.output.game import Printer, scores_json
from kfdsl.cli.output.terminal import print_json, remark
from kfdsl.cli.statuses import BAD_CONTENT, FINE
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import load
from kfdsl.records.positions import read_position
from kfdsl.records.saved_game import LARGEST_SAVE
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio import limits, nodes
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import LINE_END, file_text, yaml_text
from kfdsl.yamlio.reading import read_text

_STDIN = "<stdin>"
_UNKNOWN_NAMES = ("unknown-tile", "unknown-piece", "unknown-season")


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
    rules, status, printer = load(pack, settings), FINE, Printer()
    for file in files:
        name = _STDIN if file == "-" else file
        try:
            text = _standard_input() if file == "-" else file_text(Path(file), LARGEST_SAVE)
        except PackError as error:
            report(error.diagnostics)
            status = BAD_CONTENT
            continue
        for line, position in _positions(text):
            try:
                table = _read(position, name, line or 1, rules, settings)
                if as_json:
                    print_json({"file": name, "line": line or 1} | scores_json(table), on_one_line=True)
                    continue
                if line or len(files) > 1:
                    printer.heading(f"== {name}:{line} ==" if line else f"== {name} ==")
                printer.scores(table)
            except PackError as error:
                report(error.diagnostics, texts={name: text.lstrip("\ufeff")})
                if pack == "base" and any(each.code in _UNKNOWN_NAMES for each in error.diagnostics):
                    remark("If these names are from a pack of yours, add --pack.")
                status = BAD_CONTENT
    raise SystemExit(status)


def _standard_input() -> str:
    data = sys.stdin.buffer.read(LARGEST_SAVE + 1) if sys.stdin else b""
    if len(data) > LARGEST_SAVE:
        message = f"this input is larger than the limit of {LARGEST_SAVE:,} bytes"
        raise PackError([limits.too_large(message, Span(_STDIN), "score it in several parts")])
    return yaml_text(data, _STDIN)


def _positions(text: str) -> list[tuple[int, str]]:
    """The positions in a text, each with its line, or with 0 if the whole text is one position."""
    lines = [(number, line) for number, line in enumerate(LINE_END.split(text), 1) if line.strip()]
    one_a_line = len(lines) > 1 and all(line.startswith("{") for _, line in lines)
    return lines if one_a_line else [(0, text)]


def _read(text: str, file: str, line: int, rules: Ruleset, settings: Sequence[str]) -> Table:
    mistakes = Mistakes()
    node = read_text(text, file, mistakes, line)
    mistakes.refuse_errors()
    if isinstance(node, nodes.Null):
        raise PackError(
            [Diagnostic("empty-value", "there is no position here", node.span, 'start with "players:"')]
        )
    if isinstance(node, nodes.MapNode) and "kfdsl" in node:
        help = f'"kfdsl replay {file}" ends with its scores'
        raise PackError([Diagnostic("wrong-shape", "this is a saved game, not a position", node.span, help)])
    if isinstance(node, nodes.MapNode) and "position" in node:
        if node.has("pack"):
            pack = node["pack"]
            rules = load(nodes.plain(pack) if isinstance(pack, nodes.MapNode) else str(pack), settings)
        node = node["position"]
    return read_position(node, rules, for_play=False)
