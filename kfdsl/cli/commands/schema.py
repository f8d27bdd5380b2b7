"""kfdsl schema"""

import click

from kfdsl.cli.output.terminal import print_json
from kfdsl.packs.tools.schema import pack_schema


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of a pack, for your editor."""
    print_json(pack_schema())
