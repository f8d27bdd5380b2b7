"""A study's findings as tables in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from kfdsl.cli.report import harmless
from kfdsl.lab.findings import Findings
from kfdsl.lab.sections import Cell, Figure, Section, preamble, sections, title

_STYLES = {"strong": "bold red", "weak": "bold blue", "changed": "bold"}
_WIDTH_OF_PROSE = 100
_UNBOUNDED = 1000


def print_findings(findings: Findings) -> None:
    """The answer comes last, where it stays on the screen."""
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _UNBOUNDED
    shown = [section for section in sections(findings) if not section.is_detail]
    _say(console, title(findings), "bold")
    for section in sorted(shown, key=lambda section: section.is_answer):
        console.print()
        _say(console, section.title, "bold")
        if section.rows:
            console.print(_fitted(console, section), crop=False)
        for line in section.note.splitlines():
            _say(console, line)
    console.print()
    for line in preamble(findings):
        _say(console, line)


def _say(console: Console, line: str, style: str = "") -> None:
    console.print(Text(harmless(line), style), width=min(console.width, _WIDTH_OF_PROSE))


def _fitted(console: Console, section: Section) -> Table:
    """Intervals go under their means if they do not fit beside them. No figure is ever cut."""
    room = console.options.update_width(_UNBOUNDED)
    table = _table(section, " ")
    if console.measure(table, options=room).maximum > min(console.width, _WIDTH_OF_PROSE):
        table = _table(section, "\n")
    return table


def _table(section: Section, joint: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for index, column in enumerate(section.columns):
        table.add_column(Text(column), justify="right" if index else "left", overflow="fold")
    for row in section.rows:
        table.add_row(*(_text(cell, joint) for cell in row.cells), style=_STYLES.get(row.tone))
    return table


def _text(cell: Cell, joint: str) -> Text:
    if not isinstance(cell, Figure):
        return Text(harmless(cell))
    return Text.assemble(cell.mean, joint, (f"({cell.interval})" if joint == " " else cell.interval, "dim"))
