"""kfdsl print"""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

import click

from kfdsl.cli.options import OutputFile, pack_option, set_option
from kfdsl.cli.output.terminal import say
from kfdsl.cli.pack_arguments import game_before, sound_art, sound_pack, tiles_named
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Kind
from kfdsl.packs.tools.diff import differences
from kfdsl.render.sheets.pages import LARGEST_SIZE, PAPERS, SMALLEST_SIZE, USUAL_SIZE, SheetLayout, cutouts_of
from kfdsl.support.spelling import counted, identifier, listing
from kfdsl.yamlio.atomic_write import write_atomically

_ART_DOTS_PER_MM = 12


@click.command("print")
@click.argument("names", nargs=-1, metavar="[TILE, DECK or PIECE]...")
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
@click.option(
    "--size",
    type=float,
    default=USUAL_SIZE,
    show_default=True,
    metavar="MM",
    help=f"From one edge of a tile to the opposite edge: {SMALLEST_SIZE} to {LARGEST_SIZE} millimetres.",
)
@click.option(
    "--changed",
    is_flag=True,
    help="Only the tiles and pieces that the pack adds, and the tiles that it changes.",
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
    """Make a PDF of tiles to cut out, with backs and English text.

    Print it at actual size, on both sides, flipped on the long edge. Name tiles or decks to print only those,
    and pieces to get counters for them.
    """
    from kfdsl.cli.output.diagnostics import report
    from kfdsl.packs.lints.appearance import letters_not_in_typeface
    from kfdsl.render.sheets.printing import tiles_pdf

    if not SMALLEST_SIZE <= size <= LARGEST_SIZE:
        raise click.BadParameter(f"give {SMALLEST_SIZE} to {LARGEST_SIZE} millimetres", param_hint=["--size"])
    opened, rules = sound_pack(pack, settings)
    wanted, pieces = _named(rules, names)
    changes: list[str] = []
    if changed:
        before = game_before(pack, opened, settings)
        if before is None:
            raise click.UsageError(
                f'"{pack}" extends nothing, so it changes nothing: name a variant with --pack'
            )
        different, changes = _changes(before, rules)
        wanted &= different
        pieces = [kind for kind in _added_pieces(before, rules) if not names or kind in pieces]
    sheet, cutouts = SheetLayout(*PAPERS[paper], size), cutouts_of(rules, wanted)
    faces = [face for cutout in cutouts for face in (cutout.front, cutout.other_face) if face]
    art = sound_art(opened, faces, round(2 * sheet.radius * _ART_DOTS_PER_MM))
    originals = dict.fromkeys(face.index if face.copy_of is None else face.copy_of for face in faces)
    unprintable = letters_not_in_typeface(opened, rules, [rules.tiles[index] for index in originals])
    report(finding.warning for finding in unprintable)
    write_atomically(output, tiles_pdf(rules, wanted, sheet, art, changes, pieces))
    sheets = ceil(len(cutouts) / len(sheet.fronts())) + ceil(len(pieces) / len(sheet.counters()))
    cut_out = listing(
        [counted(len(some), noun) for some, noun in ((cutouts, "tile"), (pieces, "piece")) if some]
    )
    if sheets:
        say(f"Wrote {output}: {cut_out} on {counted(sheets, 'sheet')}, and the text.")
    else:
        say(f"Wrote {output}: only the text, as no tile differs.")


def _named(rules: Ruleset, names: Sequence[str]) -> tuple[set[int], list[Kind]]:
    """The tiles, and each single piece. A tile comes before a piece of the same name."""
    kinds = {kind.id: kind for kind in rules.pieces.kinds if kind.id not in rules.tile_ids}
    named = dict.fromkeys(kinds[id] for id in map(identifier, names) if id in kinds)
    others = [name for name in names if identifier(name) not in kinds]
    tiles = tiles_named(rules, others) if others or not names else set()
    return tiles, [kind for kind in named for _ in range(kind.count)]


def _added_pieces(before: Ruleset, after: Ruleset) -> list[Kind]:
    """Each single piece that the older game's box lacks."""
    had = {kind.id: kind.count for kind in before.pieces.kinds}
    return [kind for kind in after.pieces.kinds for _ in range(kind.count - had.get(kind.id, 0))]


def _changes(before: Ruleset, after: Ruleset) -> tuple[set[int], list[str]]:
    """The tiles to print anew, and the other differences in English."""
    tiles: set[int] = set()
    others = []
    for difference in differences(before, after):
        if difference.kind == "tile" and difference.change != "removed":
            original = after.tile_ids[difference.id]
            tiles |= {tile.index for tile in after.tiles if original in (tile.index, tile.copy_of)}
        else:
            others.append(str(difference))
    return tiles, others
