"""A study's findings in the terminal: a summary, or every table."""

from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from kfdsl.cli.output.terminal import harmless
from kfdsl.lab.report.sections import contents, preamble, title
from kfdsl.lab.report.summary import summary
from kfdsl.lab.report.tables import Figure, ReportSection, TableCell
from kfdsl.lab.stats.findings import Findings

_STYLES = {"changed": "bold"}
_LABELS = ("variant", "tile", "measure", "seat", "place")
_WIDTH_OF_PROSE = 100
_WIDTH_OF_A_FILE = 120
_UNBOUNDED = 1000


def report_console() -> Console:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_OF_A_FILE
    return console


def print_summary(findings: Findings) -> None:
    console = report_console()
    print_prose(console, title(findings), "bold")
    for heading, lines in summary(findings):
        if heading:
            print_prose(console, heading, "bold")
        for line in lines:
            print_prose(console, f"  {line}" if heading else line)
    print_prose(console, "For every table, add --full or --html.")


def print_findings(findings: Findings) -> None:
    """Print every table, with the highlights last, where they stay on the screen."""
    console = report_console()
    highlights, background, _ = contents(findings)
    print_prose(console, title(findings), "bold")
    for section in background:
        print_section(console, section)
    console.print()
    for line in preamble(findings):
        print_prose(console, line)
    for section in reversed(highlights):
        print_section(console, section)


def print_section(console: Console, section: ReportSection) -> None:
    console.print()
    print_prose(console, section.title, "bold")
    if section.rows:
        _print_table(console, section)
    for line in section.note.splitlines():
        print_prose(console, line)


def print_prose(console: Console, line: str, style: str = "") -> None:
    """Print a line, wrapped so that it keeps its indent."""
    words = harmless(line).lstrip(" ")
    indent = " " * (len(line) - len(line.lstrip(" ")))
    for row in Text(words).wrap(console, max(1, min(console.width, _WIDTH_OF_PROSE) - len(indent))):
        console.print(Text(indent + row.plain.rstrip(), style), soft_wrap=True)


def _print_table(console: Console, section: ReportSection) -> None:
    labels = [index for index, name in enumerate(section.columns) if name in _LABELS]
    others = [index for index, name in enumerate(section.columns) if name not in _LABELS]
    console.print(*_tables_that_fit(console, section, labels, others))


def _tables_that_fit(
    console: Console, section: ReportSection, labels: list[int], columns: list[int]
) -> Iterator[Table]:
    """A section as tables that cut no figure: intervals go under their means, or else it is split."""
    room = console.options.update_width(_UNBOUNDED)
    for separator in (" ", "\n"):
        table = _table(section, [*labels, *columns], separator)
        if console.measure(table, options=room).maximum <= console.width:
            yield table
            return
    if len(columns) == 1:
        yield table
    else:
        half = (len(columns) + 1) // 2
        yield from _tables_that_fit(console, section, labels, columns[:half])
        yield from _tables_that_fit(console, section, labels, columns[half:])


def _table(section: ReportSection, columns: list[int], separator: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for index in columns:
        is_number = section.holds_figures(index)
        heading = Text(section.columns[index])
        table.add_column(
            heading, justify="right" if is_number else "left", overflow="fold", no_wrap=is_number
        )
    for row in section.rows:
        if any(row.cells[index] for index in columns if section.columns[index] not in _LABELS):
            table.add_row(
                *(_text(row.cells[index], separator) for index in columns), style=_STYLES.get(row.tone)
            )
    return table


def _text(cell: TableCell, separator: str) -> Text:
    if not isinstance(cell, Figure):
        return Text(harmless(cell))
    if not cell.interval:
        return Text(cell.mean)
    return Text.assemble(
        cell.mean, separator, (f"({cell.interval})" if separator == " " else cell.interval, "dim")
    )
