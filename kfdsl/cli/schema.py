"""kfdsl schema"""

import json

import click

from kfdsl.packs.schema import pack_schema


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of a pack, for your editor."""
    click.echo(json.dumps(pack_schema(), indent=2))
