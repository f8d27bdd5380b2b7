"""Writing to a terminal, which must never take a user's text for commands."""

from __future__ import annotations

import errno
import io
import json
import sys
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from typing import TYPE_CHECKING, TextIO

import click

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_JOINERS = "\u200c\u200d"  # part of the spelling of Persian, and of many emoji


class _Pipe(io.FileIO):
    """Drops what is written once its reader has gone, as `head` does after a few lines."""

    def write(self, data: ReadableBuffer, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives EINVAL
                raise
            return memoryview(data).nbytes


def forgiving(stream: TextIO) -> TextIO:
    """A standard stream that fails neither on a character outside its encoding nor on a closed pipe.

    So a command whose output is cut short still writes its files, and ends with its true exit status.
    """
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")
    if stream.isatty() or stream.seekable():
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=True)


def harmless(text: str) -> str:
    """The text with no character that a terminal would obey or choke on, and of the same length."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text)


def say(line: str) -> None:
    """Print a result, to stdout."""
    click.echo(harmless(line))


def remark(line: str) -> None:
    """Print anything but a result, to stderr."""
    click.echo(harmless(line), err=True)


def stdout_kept_for(as_json: bool) -> AbstractContextManager[object]:
    """A context that sends all printing to stderr if JSON is to follow, even that of a user's bot."""
    return redirect_stdout(sys.stderr) if as_json else nullcontext()


def print_json(value: object, *, on_one_line: bool = False) -> None:
    """Print a value as JSON. Games and scores take one line each, to make a file of JSON lines."""
    click.echo(json.dumps(value, indent=None if on_one_line else 2))
