"""-o FILE, for output that is meant for a file. `>` would write UTF-16 in Windows PowerShell 5."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from kfdsl.cli.options import OutputFile
from kfdsl.cli.output.terminal import remark
from kfdsl.yamlio.outputs import write_outputs

Command = TypeVar("Command", bound=Callable[..., Any])


def output_option(what: str, *suffixes: str) -> Callable[[Command], Command]:
    return click.option("-o", "--output", type=OutputFile(*suffixes), help=f"Write {what} to this file.")


def print_or_write(text: str, file: Path | None) -> None:
    """Print a text or write it to a file, in UTF-8 and with one line end after it."""
    data = text.removesuffix("\n").encode() + b"\n"
    if file is None:
        click.echo(data, nl=False)
    else:
        write_outputs({file: data})
        remark(f"Wrote {file}.")
