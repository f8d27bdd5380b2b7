"""kfdsl compare"""

from typing import Any

import click

from kfdsl.cli.options import SEED, more_packs_option, packs_named, set_option
from kfdsl.cli.study_options import play_and_report, study_options
from kfdsl.lab.study import sweep


@click.command("compare")
@click.argument("packs", metavar="PACK [PACK]", nargs=-1)
@more_packs_option
@set_option
@click.option("--second-seed", type=SEED, help="Play the second pack on other seeds, instead of in pairs.")
@study_options
def command(
    packs: tuple[str, ...], more_packs: tuple[str, ...], settings: tuple[str, ...], **options: Any
) -> None:
    """Let bots play two packs on the same seeds, and say what changed.

    A difference is the second pack less the first. --set changes the second pack, which is the first again
    if it is left out. A range in --set, as in keythedral.score=8..16, compares each value with the first.
    """
    first, *others = packs_named(packs, more_packs)
    if len(others) > 1:
        raise click.UsageError("name one pack or two")
    if not others and not settings and options["second_seed"] is None:
        raise click.UsageError("name a second pack, or change this one with --set")
    second = others[0] if others else first
    name = f"{second} again" if second == first and not settings else second
    play_and_report(sweep(first, first) + sweep(name, second, settings), compares=True, **options)
