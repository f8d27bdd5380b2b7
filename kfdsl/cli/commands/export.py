"""kfdsl export FORMAT. Each format is a module export_FORMAT beside this one, imported only when called."""

from importlib import import_module

import click

from kfdsl.support.spelling import guess_or

FORMATS = ("csv", "xlsx", "png", "tts")


class Formats(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(FORMATS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in FORMATS:
            format: click.Command = import_module(f"kfdsl.cli.commands.export_{name}").command
            return format
        if ctx.resilient_parsing:
            return None
        way_out = guess_or(name, FORMATS, '"kfdsl export --help" lists them all')
        ctx.fail(f'there is no format "{cmd_name}": {way_out}')


@click.group("export", cls=Formats, subcommand_metavar="FORMAT [OPTIONS]")
def command() -> None:
    """Write a pack's tiles in a format for other programs."""
