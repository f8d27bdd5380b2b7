"""kfdsl export FORMAT. A format's module is imported only when it is called."""

from importlib import import_module

import click

from kfdsl.support.spelling import guess_or

_MODULE_OF_FORMAT = {"pack": "pack", "csv": "spreadsheet", "xlsx": "spreadsheet", "png": "png", "tts": "tts"}
FORMATS = tuple(_MODULE_OF_FORMAT)


class Formats(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(FORMATS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in FORMATS:
            format: click.Command = getattr(import_module(f"{__name__}.{_MODULE_OF_FORMAT[name]}"), name)
            return format
        if ctx.resilient_parsing:
            return None
        way_out = guess_or(name, FORMATS, '"kfdsl export --help" lists them all')
        ctx.fail(f'there is no format "{cmd_name}": {way_out}')


@click.group("export", cls=Formats, options_metavar="", subcommand_metavar="FORMAT [OPTIONS]")
def command() -> None:
    """Write a pack as one file, or its tiles for other programs."""
