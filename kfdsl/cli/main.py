"""The `kfdsl` command. Each subcommand is a module here, imported only when it is called."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from kfdsl.core.diagnostics import KfdslError, PackError

COMMANDS = (
    "new", "check", "explain", "show", "diff", "test", "play", "replay", "score",
    "simulate", "compare", "studio", "print", "schema", "lsp",
)  # fmt: skip
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from kfdsl.core.spelling import closest

            guess = None if ctx.resilient_parsing else closest(cmd_name, COMMANDS)
            return ctx.fail(f'there is no command "{cmd_name}": did you mean "{guess}"?') if guess else None
        command: click.Command = import_module(f"kfdsl.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PackError as error:
            from kfdsl.cli.report import exit_status, report

            report(error.diagnostics)
            ctx.exit(exit_status(error.diagnostics) or 1)
        except KfdslError as error:
            if isinstance(error, ValueError):
                raise click.UsageError(str(error)) from None
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(
                f"{error.filename}: {error.strerror}" if error.filename else str(error)
            ) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kfdsl")
def kfdsl() -> None:
    """Design Keyflower tiles and variants in YAML: check, draw, play and balance them.

    Start with: kfdsl new my_pack
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Searching the imported modules for garbage, as they load and at exit, would slow every short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        kfdsl(prog_name="kfdsl")
    except Exception as error:
        if os.environ.get("KFDSL_DEBUG"):
            raise
        click.echo(f"Error: a fault in kfdsl, not in your files: {error!r}", err=True)
        click.echo("Set KFDSL_DEBUG=1 to see where it happened, and please report it.", err=True)
        sys.exit(1)
