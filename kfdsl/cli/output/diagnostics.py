"""Diagnostics for people: the mistake, its place underlined, and the way out."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Any

import click

from kfdsl.cli.output.terminal import harmless
from kfdsl.cli.statuses import is_in_the_call
from kfdsl.packs.archive import as_named
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.spelling import counted, listing
from kfdsl.yamlio.encoding import LINE_END, file_text

_WIDEST = 120
_GITHUB_SHOWS = 10  # annotations of each severity, in one step
_COLOURS = {"error": "red", "warning": "yellow"}


def report(
    diagnostics: Iterable[Diagnostic], *, err: bool = True, texts: Mapping[str, str] | None = None
) -> None:
    """Print each diagnostic, by default to stderr. `texts` gives the text of sources that are not on disk."""
    lines_of = cache(partial(_lines_of, texts or {}))
    for diagnostic in diagnostics:
        click.echo(_rendered(diagnostic, lambda span: lines_of(span.file).get(span.line)) + "\n", err=err)


def as_json(diagnostic: Diagnostic) -> dict[str, Any]:
    fix = diagnostic.fix
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        **asdict(diagnostic.span),
        "related": [{"message": remark, **asdict(span)} for span, remark in diagnostic.related],
        "fix": fix and {"replacement": fix.replacement, "certain": fix.certain, **asdict(fix.span)},
        "meanings": [{"sentences": each.sentences, "english": each.english} for each in diagnostic.meanings],
    }


def report_to_github(diagnostics: Sequence[Diagnostic]) -> None:
    """Print annotations to stdout and their count to stderr, with a list if GitHub will hide some."""
    for diagnostic in diagnostics:
        click.echo(as_annotation(diagnostic))
    counts = {kind: sum(each.severity == kind for each in diagnostics) for kind in _COLOURS}
    parts = [counted(count, kind) for kind, count in counts.items() if count]
    total = listing(parts) if parts else "no mistakes"
    if max(counts.values()) > _GITHUB_SHOWS:
        for diagnostic in diagnostics:
            # "::" at the start of a line, or "##[" anywhere, would make a pack's text a command to GitHub.
            line = harmless(" ".join(str(diagnostic).splitlines())).replace("##[", "# #[")
            click.echo(f"- {line}", err=True)
        click.echo(f"::notice title=kfdsl::{total}. Only some are marked: the log lists them all.", err=True)
    click.echo(total, err=True)


def as_annotation(diagnostic: Diagnostic) -> str:
    """A workflow command of GitHub Actions."""
    span = diagnostic.span
    file = _escaped(harmless(span.file), "%:,")
    columns = f",col={span.column},endColumn={span.end_column}" if span.line == span.end_line else ""
    others = (f"{place}: {remark}" for place, remark in diagnostic.related)
    lines = [harmless(line) for line in (diagnostic.message, *diagnostic.help.splitlines(), *others)]
    place = f"file={file},line={span.line}{columns},endLine={span.end_line}"
    return f"::{diagnostic.severity} {place},title={diagnostic.code}::" + _escaped("\n".join(lines), "%\n")


def _escaped(text: str, special: str) -> str:
    return "".join(f"%{ord(c):02X}" if c in special else c for c in text)


def _lines_of(texts: Mapping[str, str], file: str) -> dict[int, str]:
    """A source's lines by their numbers. One that cannot be read has none."""
    lines = [file] if is_in_the_call(Span(file)) else []
    with suppress(PackError):
        if file in texts or os.path.isfile(file):
            lines = LINE_END.split(texts[file] if file in texts else file_text(Path(file)))
    return dict(enumerate(lines, 1))


def _rendered(diagnostic: Diagnostic, line_at: Callable[[Span], str | None]) -> str:
    colour = _COLOURS[diagnostic.severity]
    margin = max(2, *(len(str(span.line)) for span, _ in ((diagnostic.span, ""), *diagnostic.related)))
    label = click.style(f"{diagnostic.severity}[{diagnostic.code}]", fg=colour, bold=True)
    lines = [label + click.style(f": {harmless(diagnostic.message)}", bold=True)]
    lines += _place(diagnostic.span, line_at(diagnostic.span), diagnostic.help, margin, "^", colour)
    for span, remark in diagnostic.related:
        lines += _place(span, line_at(span), remark, margin, "-", "blue")
    return "\n".join(lines)


def _place(span: Span, line: str | None, remark: str, margin: int, mark: str, colour: str) -> list[str]:
    from rich.cells import cell_len

    def gutter(text: str) -> str:
        return click.style(text.rjust(margin + 2), fg="blue", bold=True)

    in_file = not is_in_the_call(span)
    has_lines = in_file and (line is not None or (span.line, span.column) > (1, 1))
    where = str(span) if has_lines else span.file if in_file else "the command line"
    arrow = f"{' ' * margin}{click.style('-->', fg='blue', bold=True)} {harmless(as_named(where))}"
    remarks = [harmless(text) for text in remark.splitlines()]
    if line is None:
        return [arrow, *(f"{gutter('=')} {text}" for text in remarks)]
    end = span.end_column - 1 if span.end_line == span.line else len(line.rstrip())
    shown, start, end = _window(harmless(line), span.column - 1, end)
    underline = " " * cell_len(shown[:start]) + mark * max(cell_len(shown[start:end]), 1)
    if len(remarks) == 1 and len(underline) + len(remarks[0]) < _WIDEST:
        underline += f" {remarks.pop()}"
    return [
        arrow,
        gutter("|"),
        f"{gutter(f'{span.line} |' if in_file else '|')} {shown}".rstrip(),
        f"{gutter('|')} {click.style(underline, fg=colour, bold=True)}",
        *(f"{gutter('=')} {text}" for text in remarks),
    ]


def _window(line: str, start: int, end: int) -> tuple[str, int, int]:
    """The part of a long line around the underline, and where the underline lies in it."""
    left = max(0, start - _WIDEST // 3) if len(line) > _WIDEST else 0
    lead = "..." if left else ""
    shown = lead + line[left : left + _WIDEST] + ("..." if len(line) > left + _WIDEST else "")
    return shown, start - left + len(lead), min(end - left, _WIDEST) + len(lead)
