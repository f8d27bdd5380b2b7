"""Options that several commands share."""

import shlex
from collections.abc import Sequence

import click


class PackCommand(click.Command):
    """Takes --pack and no argument. A pack given as `check` takes it gets the right spelling in answer."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            from kfdsl.cli.report import harmless

            word = harmless(shlex.quote(extra[0]))
            ctx.fail(f"{word} follows no option: if it is a pack, write --pack {word}")
        return extra


def packs_named(arguments: Sequence[str], options: Sequence[str]) -> list[str]:
    """For the commands that take packs as arguments, and --pack too."""
    if not arguments and not options:
        raise click.UsageError("name a pack: a YAML file, a folder of them, or a shipped pack such as base")
    return [*arguments, *options]


pack_option = click.option(
    "--pack",
    default="base",
    show_default=True,
    metavar="PACK",
    help="A shipped pack's name, a file or a folder.",
)
more_packs_option = click.option(
    "--pack", "more_packs", multiple=True, metavar="PACK", help="The same as giving PACK last."
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change a tile's field, a param or a rule for this run, as in keythedral.score=10.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
