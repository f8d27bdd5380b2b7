"""Options that several commands share."""

import click

pack_option = click.option(
    "--pack",
    default="base",
    show_default=True,
    metavar="PACK",
    help="A shipped pack's name, a file or a folder.",
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change a tile's field, a param or a rule for this run, as in keythedral.score=10.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
