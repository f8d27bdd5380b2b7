"""kfdsl export png"""

from collections.abc import Sequence
from pathlib import Path

import click

from kfdsl.cli.options import Whole, pack_option, set_option
from kfdsl.cli.output.terminal import say
from kfdsl.cli.pack_arguments import sound_pack
from kfdsl.cli.picture_options import (
    art_for,
    bleed_option,
    changed_option,
    folder_option,
    names_argument,
    progress_bar,
    selected,
    size_option,
    write_folder,
)
from kfdsl.render.measures import FEWEST_DPI, MOST_DPI, USUAL_DPI, art_width
from kfdsl.render.selection import whole_game
from kfdsl.support.spelling import counted


@click.command("png")
@names_argument
@pack_option
@set_option
@folder_option
@changed_option
@size_option
@click.option(
    "--dpi", type=Whole(FEWEST_DPI, MOST_DPI), default=USUAL_DPI, show_default=True, help="Pixels to an inch."
)
@bleed_option
def png(
    names: Sequence[str],
    pack: str,
    settings: Sequence[str],
    output: Path,
    changed: bool,
    size: float,
    dpi: int,
    bleed: float,
) -> None:
    """Two pictures for each tile and piece: kiln.png and kiln_back.png."""
    from kfdsl.render.export.images import ImageSize, png_files

    image_size = ImageSize(size, dpi, bleed)
    opened, rules = sound_pack(pack, settings)
    selection = selected(opened, rules, names, changed, whole_game)
    art = art_for(opened, rules, selection, art_width(size, dpi))
    files = png_files(rules, selection, art, image_size, progress_bar)
    write_folder(output, files, opened)
    say(
        f"Wrote {counted(len(files), 'picture')} into {output}."
        if files
        else "No tile differs: wrote nothing."
    )
