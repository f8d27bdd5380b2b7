"""`kfdsl print`: tiles to print, cut out and play with."""

from collections.abc import Sequence
from pathlib import Path

import click

from kfdsl.cli.options import pack_option, set_option
from kfdsl.cli.report import exit_status, harmless, report
from kfdsl.core.diagnostics import PackError
from kfdsl.core.spelling import closest, counted, identifier
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import open_pack
from kfdsl.packs.saving import write_atomically
from kfdsl.render.pages import LARGEST_SIZE, PAPERS, SMALLEST_SIZE, USUAL_SIZE, Sheet, cards_of

_ART_DOTS_PER_MM = 12


@click.command()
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
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True
)
@click.option(
    "--size",
    type=float,
    default=USUAL_SIZE,
    show_default=True,
    metavar="MM",
    help=f"From one edge of a tile to the opposite edge: {SMALLEST_SIZE} to {LARGEST_SIZE} millimetres.",
)
def command(
    names: Sequence[str], pack: str, settings: Sequence[str], output: Path, paper: str, size: float
) -> None:
    """Make a PDF of tiles to cut out, with their backs and their English text.

    Print it at actual size, on both sides, flipped on the long edge. Name tiles or decks to print only those.
    """
    from kfdsl.render import read_art
    from kfdsl.render.printing import tiles_pdf

    if not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise click.BadParameter(f"give {SMALLEST_SIZE} to {LARGEST_SIZE} millimetres", param_hint="--size")
    if output.suffix.lower() != ".pdf":
        raise click.BadParameter("give a name that ends in .pdf", param_hint="--output")
    opened = open_pack(pack, settings)
    rules, sheet = opened.ruleset, Sheet(*PAPERS[paper], size)
    if rules is None:
        report(opened.diagnostics)
        raise SystemExit(exit_status(opened.diagnostics))
    wanted = _named(rules, names)
    art, mistakes = read_art(opened, width=round(2 * sheet.radius * _ART_DOTS_PER_MM))
    if mistakes:
        raise PackError(mistakes)
    write_atomically(output, tiles_pdf(rules, wanted, sheet, art))
    cards = len(cards_of(rules, wanted))
    sheets = -(-cards // len(sheet.fronts()))
    click.echo(f"Wrote {output}: {counted(cards, 'tile')} on {counted(sheets, 'sheet')}, and their text.")


def _named(rules: Ruleset, names: Sequence[str]) -> set[int]:
    """The tiles with these ids, their copies, and the tiles of these decks. With no names, every tile."""
    meant: dict[str, set[int]] = {}
    for tile in rules.tiles:
        first = tile if tile.copy_of is None else rules.tiles[tile.copy_of]
        for name in (tile.id, first.id, identifier(tile.name), rules.decks[tile.deck].id):
            meant.setdefault(name, set()).add(tile.index)
    for name in names:
        if identifier(name) not in meant:
            guess = closest(identifier(name), meant)
            hint = f' Did you mean "{guess}"?' if guess else ""
            raise click.UsageError(f'There is no tile or deck called "{harmless(name)}".{hint}')
    return set().union(*(meant[name] for name in map(identifier, names or meant)))
