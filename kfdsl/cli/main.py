"""The `kfdsl` command. Each subcommand is a module of `commands`, imported only when it is called."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from typing import Any

import click

from kfdsl.cli.output.terminal import forgiving, harmless, remark
from kfdsl.cli.statuses import BAD_CONTENT, INTERRUPTED, exit_status
from kfdsl.support.diagnostics import KfdslError, PackError, own_fault
from kfdsl.support.mypyc_compat import build
from kfdsl.support.spelling import guess_or

# The summaries stand here too, as importing every command for --help would take longer than a check.
COMMANDS_BY_STEP = {
    "Write": {
        "new": "Start a pack, or add a tile to one.",
        "import": "Take tiles from a CSV or an Excel file into a pack.",
        "studio": "Edit a pack and play games in the browser.",
        "schema": "Print the JSON Schema of a pack, for your editor.",
        "lsp": "Help your editor to show mistakes while you type.",
    },
    "Check": {
        "check": "Find every mistake in a pack, and say how to mend it.",
        "explain": "Explain an error or a warning, with an example.",
        "test": "Run the scenario tests of a pack.",
    },
    "See": {
        "show": "Say in English what tiles do, and which file set each field.",
        "diff": "Say what a variant changes, in the game's terms.",
    },
    "Play": {
        "play": "Play a game in the terminal, or watch bots play one.",
        "replay": "Tell a saved game again, or export a moment of it as a test.",
        "score": "Score positions exactly, and say what scored where.",
    },
    "Measure": {
        "judge": "Say whether what a pack adds is fair, and what would make it so.",
        "simulate": "Let bots play, and describe the scores, the seats and each tile.",
        "compare": "Let bots play two packs on the same seeds, and say what changed.",
        "playtests": "Say from saved games how your tiles did, and how they felt.",
    },
    "Share": {
        "host": "Host games for people who are somewhere else.",
        "print": "Make a PDF of tiles to cut out, with backs and a rules sheet.",
        "export": "Write a pack as one file, or its tiles for other programs.",
    },
}
COMMANDS = tuple(name for names in COMMANDS_BY_STEP.values() for name in names)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))  # so that the summaries of all steps line up
        for step, summaries in COMMANDS_BY_STEP.items():
            with formatter.section(step):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in summaries.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"kfdsl.cli.commands.{cmd_name}").command
            return command
        if ctx.resilient_parsing:
            return None
        way_out = guess_or(cmd_name, COMMANDS, '"kfdsl --help" lists them all')
        ctx.fail(f'there is no command "{cmd_name}": {way_out}')

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and give each error its wording and its exit status."""
        try:
            return super().invoke(ctx)
        except PackError as error:
            from kfdsl.cli.output.diagnostics import report

            report(error.diagnostics)
            ctx.exit(exit_status(error.diagnostics) or BAD_CONTENT)
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            if error.ctx and error.ctx.parent not in (None, ctx):  # it knows the usage of one format
                raise click.UsageError(harmless(error.format_message()), error.ctx) from None
            raise self._usage_error(ctx, error.format_message()) from None
        except KfdslError as error:
            if isinstance(error, ValueError):
                raise self._usage_error(ctx, str(error)) from None
            raise click.ClickException(harmless(str(error))) from None
        except OSError as error:
            message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise self._usage_error(ctx, message) from None
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)

    def _usage_error(self, ctx: click.Context, message: str) -> click.UsageError:
        name = ctx.invoked_subcommand
        if name and (command := self.get_command(ctx, name)):
            ctx = click.Context(command, ctx, name)
        return click.UsageError(harmless(message), ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kfdsl", message=f"%(prog)s %(version)s ({build()})")
def kfdsl() -> None:
    """Design Keyflower tiles and variants in YAML: check, draw, play and balance them.

    Start with: kfdsl new my_pack
    """


def main() -> None:
    sys.stdout, sys.stderr = forgiving(sys.stdout), forgiving(sys.stderr)
    try:
        kfdsl(prog_name="kfdsl")
    except Exception as error:
        if os.environ.get("KFDSL_DEBUG"):
            raise
        remark(f"Error: {own_fault(error)}")
        remark("Set KFDSL_DEBUG=1 to see where it happened, and please report it.")
        sys.exit(1)
