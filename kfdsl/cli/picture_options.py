"""What `print` and the exports of pictures share: their options, and which tiles and pieces they take."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from kfdsl.cli.output.diagnostics import report
from kfdsl.cli.pack_arguments import parent_game, sound_art, tiles_named
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.art import art_paths
from kfdsl.packs.files import real_path
from kfdsl.packs.lints.appearance import letters_not_in_typeface
from kfdsl.packs.load import Pack
from kfdsl.render import Art
from kfdsl.render.measures import LARGEST_SIZE, SMALLEST_SIZE, USUAL_SIZE, WIDEST_BLEED
from kfdsl.render.selection import Components, changed_since
from kfdsl.render.tile.cutouts import faces_shown
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.outputs import write_outputs


class Millimetres(click.types.FloatParamType):
    name = "mm"

    def __init__(self, least: int, most: int) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        with suppress(ValueError):
            if self._least <= (length := float(value)) <= self._most:
                return length
        self.fail(f'give {self._least} to {self._most} millimetres as a number, not "{value}"', param, ctx)


class OutputFolder(click.Path):
    """A folder to write into. It need not exist, but the folder around it must."""

    def __init__(self) -> None:
        super().__init__(file_okay=False, writable=True, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not os.path.isdir(parent := Path(value).parent):
            self.fail(f'there is no folder "{parent}"', param, ctx)
        return super().convert(value, param, ctx)


names_argument = click.argument("names", nargs=-1, metavar="[TILE, DECK or PIECE]...")
folder_option = click.option(
    "-o", "--output", type=OutputFolder(), required=True, metavar="FOLDER", help="The folder to write into."
)
size_option = click.option(
    "--size",
    type=Millimetres(SMALLEST_SIZE, LARGEST_SIZE),
    default=USUAL_SIZE,
    show_default=True,
    help=f"From one edge of a tile to the opposite edge: {SMALLEST_SIZE} to {LARGEST_SIZE} millimetres.",
)
bleed_option = click.option(
    "--bleed",
    type=Millimetres(0, WIDEST_BLEED),
    default=0,
    help="Carry the picture on beyond each edge by this many millimetres. Print shops ask for about 3.",
)
changed_option = click.option(
    "--changed",
    is_flag=True,
    help="Only the tiles and pieces that the pack adds, and the tiles that it changes.",
)


def selected(
    pack: Pack, rules: Ruleset, names: Sequence[str], changed: bool, usual: Callable[[Ruleset], Components]
) -> Components:
    """The tiles and pieces that the call asks for, or the `usual` ones if it names none."""
    if not changed:
        return _named(rules, names) if names else usual(rules)
    before = parent_game(pack)
    different = changed_since(before, rules)
    if not names:
        return different
    named = _named(rules, names)
    pieces = tuple(kind for kind in different.pieces if kind in named.pieces)
    return Components(set(named.tiles) & set(different.tiles), pieces, before)


def _named(rules: Ruleset, names: Sequence[str]) -> Components:
    """The tiles, decks and pieces with these names. A tile comes before a piece of the same name."""
    kinds = {kind.id: kind for kind in rules.pieces.kinds if kind.id not in rules.tile_ids}
    named = dict.fromkeys(kinds[id] for id in map(identifier, names) if id in kinds)
    others = [name for name in names if identifier(name) not in kinds]
    tiles = tiles_named(rules, others) if others else set()
    return Components(tiles, tuple(kind for kind in named for _ in range(kind.count)))


def art_for(pack: Pack, rules: Ruleset, selection: Components, width: int) -> Art:
    """The art and the font for a selection. It warns of the letters that these tiles will lack."""
    faces = faces_shown(rules, selection.tiles)
    art = sound_art(pack, faces, width)
    report(finding.warning for finding in letters_not_in_typeface(pack, rules, rules.originals(faces)))
    return art


def progress_bar(files: Iterable[bytes], count: int) -> Iterator[bytes]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(files, count, "Drawing", hidden, show_pos=True, file=sys.stderr) as bar:
        yield from bar


def write_folder(folder: Path, files: Mapping[str, bytes], pack: Pack) -> None:
    """Write an export, unless the pack has since taken one of its pictures as art."""
    art = set(map(real_path, art_paths(pack).values()))
    if used := next((folder / name for name in files if real_path(folder / name) in art), None):
        raise click.UsageError(f"{used} is part of the pack, and would be replaced: choose another folder")
    write_outputs({folder / name: data for name, data in files.items()})
