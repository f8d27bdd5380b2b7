"""kfdsl print"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from kfdsl.cli.options import OutputFile, pack_option, set_option
from kfdsl.cli.output.terminal import say
from kfdsl.cli.pack_arguments import game_before, sound_pack
from kfdsl.cli.picture_options import (
    Millimetres,
    art_for,
    bleed_option,
    changed_option,
    names_argument,
    selected,
    size_option,
)
from kfdsl.render.measures import LARGEST_OFFSET, art_width
from kfdsl.render.selection import for_owners_of_the_box
from kfdsl.render.sheets.pages import PAPERS, BackPrinting, SheetLayout
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.outputs import write_outputs


@click.command("print")
@names_argument
@pack_option
@set_option
@click.option(
    "-o",
    "--output",
    type=OutputFile(".pdf"),
    default="tiles.pdf",
    show_default=True,
    help="The PDF file to write.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the sheets.",
)
@size_option
@changed_option
@bleed_option
@click.option("--fronts-only", is_flag=True, help="Print no backs.")
@click.option(
    "--fold-over", is_flag=True, help="Print fronts and backs on one side of the paper, to fold and glue."
)
@click.option(
    "--back-offset",
    type=Millimetres(-LARGEST_OFFSET, LARGEST_OFFSET),
    nargs=2,
    metavar="RIGHT DOWN",
    help="Move the backs by this many millimetres, if your printer shifts them, as in: 1.5 -1.",
)
@click.option("--little-ink", is_flag=True, help="Leave out the grass and the art, and print the rest paler.")
def command(
    names: Sequence[str],
    pack: str,
    settings: Sequence[str],
    output: Path,
    paper: str,
    size: float,
    changed: bool,
    bleed: float,
    fronts_only: bool,
    fold_over: bool,
    back_offset: tuple[float, float] | None,
    little_ink: bool,
) -> None:
    """Make a PDF of tiles to cut out, with backs and a rules sheet.

    Print it at actual size, on both sides, flipped on the long edge. Name tiles or decks to print only those,
    and pieces to get counters for them.
    """
    from kfdsl.render.sheets.printing import printout

    if fronts_only and (fold_over or back_offset):
        other = "--fold-over" if fold_over else "--back-offset"
        raise click.UsageError(
            f"{other} is for the backs, which --fronts-only leaves out: give one of the two"
        )
    backs = BackPrinting.NONE if fronts_only else BackPrinting.FOLDED if fold_over else BackPrinting.DUPLEX
    sheet = SheetLayout(*PAPERS[paper], size, bleed, backs, back_offset or (0, 0), little_ink)
    opened, rules = sound_pack(pack, settings)
    selection = selected(opened, rules, names, changed, for_owners_of_the_box)
    if not (names or changed):
        with suppress(PackError):  # a parent need not be a whole game
            selection = replace(selection, parent=game_before(pack, opened, settings))
    printed = printout(rules, selection, sheet, art_for(opened, rules, selection, art_width(size)))
    write_outputs({output: printed.pdf})
    say(f"Wrote {output}: {printed.contents}.")
