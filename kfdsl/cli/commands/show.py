"""kfdsl show"""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import wrap
from typing import Any

import click

from kfdsl.cli.options import json_option, pack_option, set_option
from kfdsl.cli.output.files import output_option, print_or_write
from kfdsl.cli.output.terminal import harmless, remark
from kfdsl.cli.pack_arguments import parent_game, sound_art, sound_pack, tiles_named
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.packs.archive import as_named
from kfdsl.packs.art import art_paths
from kfdsl.packs.files import real_path
from kfdsl.packs.font import font_path
from kfdsl.packs.load import Pack
from kfdsl.packs.tools.export import resolved
from kfdsl.packs.tools.rules_sheet import SheetSection, rules_sheet
from kfdsl.support.diagnostics import Span
from kfdsl.support.shipped import PACKS
from kfdsl.text.tiles import TileLine, describe, facts, sort_remark

_WIDEST = 120
_NARROWEST_TEXT = 30
_GAPS = 6  # two spaces before each of the three columns


@click.command("show")
@click.argument("names", nargs=-1, metavar="[TILE or DECK]...")
@pack_option
@set_option
@json_option
@click.option("--svg", is_flag=True, help="Print a picture of the tiles, each with its upgraded side.")
@click.option("--rules", "as_sheet", is_flag=True, help="Print a variant's rules sheet, as `print` gives it.")
@output_option("the JSON or the picture")
def command(
    names: Sequence[str],
    pack: str,
    settings: Sequence[str],
    as_json: bool,
    svg: bool,
    as_sheet: bool,
    output: Path | None,
) -> None:
    """Say in English what tiles do, and which file set each field.

    Without names, it shows every tile, and --json prints the whole pack with its parents merged in.
    """
    if as_json and svg:
        raise click.UsageError("give --json or --svg, not both")
    if as_sheet and (names or svg):
        raise click.UsageError("--rules is the text of a whole variant: give it without names and --svg")
    if output and output.suffix.lower() != (".json" if as_json else ".svg" if svg else None):
        raise click.UsageError("write --svg -o NAME.svg, or --json -o NAME.json")
    opened, rules = sound_pack(pack, settings)
    if output and output.exists() and any(map(output.samefile, opened.files)):
        raise click.UsageError(f"{output} is part of the pack: give -o another name")
    tiles = rules.originals(rules.tiles[index] for index in sorted(tiles_named(rules, names)))
    if as_sheet:
        sections = rules_sheet(parent_game(opened), rules)
        if as_json:
            print_or_write(json.dumps({"sections": [asdict(each) for each in sections]}, indent=2), output)
        else:
            click.echo("\n\n".join("\n".join(_section(each)) for each in sections))
    elif as_json:
        whole = resolved(rules)
        ids, files = {tile.id for tile in tiles}, art_paths(opened).items()
        paths = [(whole["tiles"][id], "art", path) for id, path in files if id in ids]
        if not names and (font := font_path(opened)):
            paths.append((whole, "font", font))
        _rewrite_paths(opened, paths, output)
        shown = {"tiles": {tile.id: whole["tiles"][tile.id] for tile in tiles}} if names else whole
        print_or_write(json.dumps(shown, indent=2), output)
    elif svg:
        print_or_write(_picture(opened, rules, tiles), output)
    else:
        click.echo("\n\n".join("\n".join(_entry(opened, rules, tile)) for tile in tiles))


def _rewrite_paths(
    pack: Pack, paths: Sequence[tuple[dict[str, Any], str, Path]], output: Path | None
) -> None:
    """Make the paths of art and font start from one folder. Each comes with the map and key that hold it."""
    if not paths or pack.path is None:
        return
    here, beside_the_pack = real_path(Path.cwd()), real_path(pack.path).parent
    destination = real_path(output.parent) if output else here
    preferred = destination if output else beside_the_pack
    for folder in (preferred, here, beside_the_pack, *beside_the_pack.parents):
        if all(path.is_relative_to(folder) for *_, path in paths):
            for holder, key, path in paths:
                holder[key] = path.relative_to(folder).as_posix()
            if folder != destination:
                remark(f"Save this in {folder}, where the paths of its pictures start.")
            return
    remark("The pictures are on several drives, so their paths are left as written: copy them to one folder.")


def _picture(pack: Pack, rules: Ruleset, tiles: Sequence[Tile]) -> str:
    from kfdsl.render.pictures import sheet_svg
    from kfdsl.render.tile.art import SCREEN_WIDTH

    return sheet_svg(rules, tiles, art=sound_art(pack, tiles, SCREEN_WIDTH))


def _section(section: SheetSection) -> Iterator[str]:
    yield click.style(harmless(section.heading), bold=True)
    for passage in section.passages:
        text = f"{passage.subject}. {passage.text}" if passage.subject else passage.text
        yield from wrap(harmless(text), _width(), initial_indent="  ", subsequent_indent="    ")


def _width() -> int:
    return min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST)


def _entry(pack: Pack, rules: Ruleset, tile: Tile) -> Iterator[str]:
    lines = [*facts(rules, tile), *describe(rules, tile)]
    lines += [
        TileLine((key,), key.capitalize(), text)
        for key, text in (("art", tile.art), ("note", tile.note))
        if text
    ]
    sources = [_source(_place(pack, rules, tile, line.field)) for line in lines]
    label_width = max(len(line.label) for line in lines)
    room = _width() - label_width - max(map(len, sources)) - _GAPS
    texts = [wrap(harmless(line.english), max(room, _NARROWEST_TEXT)) or [""] for line in lines]
    text_width = max(len(text[0]) for text in texts)
    yield f"{click.style(harmless(tile.name), bold=True)} ({tile.id}){sort_remark(tile)}"
    for line, (first, *rest), source in zip(lines, texts, sources, strict=True):
        yield f"  {line.label:{label_width}}  {first:{text_width}}  {click.style(source, dim=True)}"
        yield from (f"  {'':{label_width}}  {more}" for more in rest)


def _place(pack: Pack, rules: Ruleset, tile: Tile, field: tuple[str, ...]) -> Span:
    """Where a field is set. The other face of a tile may set "other_face" and "copies" for both."""
    other = tile if tile.other_face is None else rules.tiles[tile.other_face]
    return pack.provenance.get(("tiles", tile.id, *field)) or pack.provenance["tiles", other.id, *field]


def _source(span: Span) -> str:
    """A short name for a place: a file and its line, or the text of a setting."""
    if not os.path.exists(span.file):
        return harmless(span.file)
    file = Path(span.file)
    folder = next((folder for folder in (PACKS, Path.cwd()) if file.is_relative_to(folder)), None)
    return harmless(f"{file.relative_to(folder) if folder else as_named(span.file)}:{span.line}")
