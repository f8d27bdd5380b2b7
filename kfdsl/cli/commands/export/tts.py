"""kfdsl export tts"""

from collections.abc import Sequence
from pathlib import Path

import click

from kfdsl.cli.options import pack_option, set_option
from kfdsl.cli.output.terminal import say
from kfdsl.cli.pack_arguments import sound_pack
from kfdsl.cli.picture_options import (
    art_for,
    changed_option,
    folder_option,
    names_argument,
    progress_bar,
    selected,
    write_folder,
)
from kfdsl.render.selection import whole_game


@click.command("tts")
@names_argument
@pack_option
@set_option
@folder_option
@changed_option
@click.option(
    "--url",
    metavar="ADDRESS",
    help="The web address at which you will put the folder, so that other players see its pictures.",
)
def tts(
    names: Sequence[str], pack: str, settings: Sequence[str], output: Path, changed: bool, url: str | None
) -> None:
    """A saved object for Tabletop Simulator, with its pictures."""
    from kfdsl.render.export.tabletop_simulator import ART_WIDTH, address_of, object_name, tts_files

    address = address_of(output, url)
    opened, rules = sound_pack(pack, settings)
    selection = selected(opened, rules, names, changed, whole_game)
    if not (selection.tiles or selection.pieces):
        say("No tile differs: wrote nothing.")
        return
    art = art_for(opened, rules, selection, ART_WIDTH)
    write_folder(output, tts_files(rules, selection, art, address, progress_bar), opened)
    say(f"Wrote {output / object_name(rules)}.json and its pictures.")
    say("Copy the .json file into Tabletop Simulator's folder Saves/Saved Objects.")
