"""kfdsl schema"""

import json
from pathlib import Path

import click

from kfdsl.cli.output.files import output_option, print_or_write
from kfdsl.packs.tools.schema import pack_schema


@click.command("schema")
@output_option("the schema", ".json")
def command(output: Path | None) -> None:
    """Print the JSON Schema of a pack, for your editor."""
    print_or_write(json.dumps(pack_schema(), indent=2), output)
