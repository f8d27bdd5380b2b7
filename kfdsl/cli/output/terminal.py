"""Writing to a terminal, which must never take a user's text for commands."""

import json
import sys
from contextlib import AbstractContextManager, nullcontext, redirect_stdout

import click

_JOINERS = "\u200c\u200d"  # part of the spelling of Persian, and of many emoji


def harmless(text: str) -> str:
    """The text with no character that a terminal would obey or choke on, and of the same length."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text)


def say(line: str) -> None:
    """A result, to stdout."""
    click.echo(harmless(line))


def remark(line: str) -> None:
    """Anything but a result, to stderr."""
    click.echo(harmless(line), err=True)


def stdout_kept_for(as_json: bool) -> AbstractContextManager[object]:
    """Meanwhile, all that is printed goes to stderr if JSON is to follow, even what a user's bot prints."""
    return redirect_stdout(sys.stderr) if as_json else nullcontext()


def print_json(value: object, *, on_one_line: bool = False) -> None:
    """Games and scores take one line each, so that many of them make a file of JSON lines."""
    click.echo(json.dumps(value, indent=None if on_one_line else 2))
