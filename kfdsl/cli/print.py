"""kfdsl print"""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

import click

from kfdsl.cli.naming import sound_pack, tiles_named
from kfdsl.cli.options import pack_option, set_option
from kfdsl.cli.report import harmless
from kfdsl.core.diagnostics import PackError
from kfdsl.core.spelling import counted
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.differences import differences, inherited_game
from kfdsl.packs.saving import write_atomically
from kfdsl.render import read_art
from kfdsl.render.pages import LARGEST_SIZE, PAPERS, SMALLEST_SIZE, USUAL_SIZE, Sheet, cards_of

_ART_DOTS_PER_MM = 12


@click.command("print")
@click.argument("names", nargs=-1, metavar="[TILE or DECK]...")
@pack_option
@set_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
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
@click.option(
    "--size",
    type=float,
    default=USUAL_SIZE,
    show_default=True,
    metavar="MM",
    help=f"From one edge of a tile to the opposite edge: {SMALLEST_SIZE} to {LARGEST_SIZE} millimetres.",
)
@click.option(
    "--changed", is_flag=True, help="Only the tiles that the pack adds to or changes in what it extends."
)
def command(
    names: Sequence[str],
    pack: str,
    settings: Sequence[str],
    output: Path,
    paper: str,
    size: float,
    changed: bool,
) -> None:
    """Make a PDF of tiles to cut out, with their backs and their English text.

    Print it at actual size, on both sides, flipped on the long edge. Name tiles or decks to print only those.
    """
    from kfdsl.render.printing import tiles_pdf

    if not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise click.BadParameter(f"give {SMALLEST_SIZE} to {LARGEST_SIZE} millimetres", param_hint="--size")
    if output.suffix.lower() != ".pdf":
        raise click.BadParameter("give a name that ends in .pdf", param_hint="--output")
    opened, rules = sound_pack(pack, settings)
    wanted = tiles_named(rules, names)
    changes: list[str] = []
    if changed:
        before = inherited_game(opened) or (sound_pack(pack)[1] if settings else None)
        if before is None:
            raise click.UsageError(
                harmless(f'"{pack}" extends nothing, so it changes nothing. Name a variant with --pack.')
            )
        different, changes = _changes(before, rules)
        wanted &= different
    sheet = Sheet(*PAPERS[paper], size)
    art, mistakes = read_art(opened, width=round(2 * sheet.radius * _ART_DOTS_PER_MM))
    if mistakes:
        raise PackError(mistakes)
    write_atomically(output, tiles_pdf(rules, wanted, sheet, art, changes))
    cards = len(cards_of(rules, wanted))
    sheets = counted(ceil(cards / len(sheet.fronts())), "sheet")
    content = (
        f"{counted(cards, 'tile')} on {sheets}, and the text"
        if cards
        else "only the text, as no tile differs"
    )
    click.echo(harmless(f"Wrote {output}: {content}."))


def _changes(before: Ruleset, after: Ruleset) -> tuple[set[int], list[str]]:
    """The tiles to print anew, and the other differences in English."""
    tiles: set[int] = set()
    others = []
    for difference in differences(before, after):
        if difference.kind == "tile" and difference.change != "removed":
            tiles |= {
                tile.index
                for tile in after.tiles
                if after.tile_ids[difference.id] in (tile.index, tile.copy_of)
            }
        else:
            others.append(str(difference))
    return tiles, others
