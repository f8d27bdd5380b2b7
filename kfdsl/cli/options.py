"""Options, and kinds of value, that several commands share."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from kfdsl.support.spelling import listing, shell_quoted

_LARGEST_SEED = 10**20  # a saved game has room for this, and for the digits that a study adds for its rounds


class PackCommand(click.Command):
    """A command that takes --pack and no argument. Given a pack as an argument, it says to write --pack."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            word = shell_quoted(extra[0])
            ctx.fail(f"{word} follows no option: if it is a pack, write --pack {word}")
        return extra


class Whole(click.types.IntParamType):
    """A whole number in a range. Click's own type would speak to a designer of "1<=x<=99"."""

    name = "n"

    def __init__(self, least: int, most: int | None = None) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            number = int(value)
            if number >= self._least and (self._most is None or number <= self._most):
                return number
        end = "up" if self._most is None else f"to {self._most:,}"
        self.fail(f'give a whole number from {self._least:,} {end}, not "{value}"', param, ctx)


class OutputFile(click.Path):
    """A file to write, checked before the work begins. Its suffix keeps a typo from overwriting a pack."""

    def __init__(self, *suffixes: str) -> None:
        super().__init__(dir_okay=False, writable=True, path_type=Path)
        self._suffixes = suffixes

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from kfdsl.yamlio.atomic_write import check_writable

        path = Path(value)
        if self._suffixes and path.suffix.lower() not in self._suffixes:
            self.fail(f"give a name that ends in {listing(self._suffixes, 'or')}", param, ctx)
        if not os.path.isdir(path.parent):
            self.fail(f'there is no folder "{path.parent}"', param, ctx)
        super().convert(value, param, ctx)
        check_writable(path)
        return path


SEED = Whole(-_LARGEST_SEED, _LARGEST_SEED)


def comma_list(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def names_in(values: Iterable[str]) -> tuple[str, ...]:
    """The names given to an option that may be repeated, or may list several with commas."""
    return tuple(name for value in values for name in comma_list(value) if name)


def packs_named(arguments: Sequence[str], options: Sequence[str]) -> list[str]:
    """The packs of a command that takes them as arguments and with --pack. There must be one at least."""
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
