"""The pack and the tiles that a command line names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.pieces import kinds_in
from kfdsl.packs.archive import is_archive
from kfdsl.packs.load import Pack, load, open_pack
from kfdsl.packs.tools.diff import inherited_game
from kfdsl.support.diagnostics import PackError
from kfdsl.support.spelling import guess_or, identifier, shell_quoted
from kfdsl.yamlio.outputs import file_stem

if TYPE_CHECKING:
    from kfdsl.render import Art


def sound_pack(name: str, settings: Sequence[str] = ()) -> tuple[Pack, Ruleset]:
    """The opened pack and its rules. Raises PackError if it has errors."""
    pack = open_pack(name, settings)
    return pack, pack.sound_rules()


def check_editable(pack: str) -> None:
    """Refuse a pack file, as a change to what was unpacked from it would be lost."""
    if is_archive(Path(pack).expanduser()):
        way_out = f"unzip it, or edit a copy with kfdsl studio --pack {shell_quoted(pack)}"
        raise click.UsageError(f"a pack file is never changed: {way_out}")


def check_pack_name(name: str) -> None:
    """Refuse a name for a new pack that cannot be a file's on every system."""
    if not name.strip() or not name.isprintable():
        raise click.UsageError("give the pack a name, such as my_pack")
    if file_stem(stem := Path(name).stem) != stem:
        raise click.UsageError(f'Windows cannot open a file called "{stem}": pick another name')


def game_before(name: str, pack: Pack, settings: Sequence[str]) -> Ruleset | None:
    """What a variant is a variant of: the game that it extends, or else itself without the settings."""
    return inherited_game(pack) or (load(name) if settings else None)


def parent_game(pack: Pack) -> Ruleset:
    """The game that the running command's pack is a variant of. Raises UsageError if there is none."""
    called = click.get_current_context().params
    if before := game_before(called["pack"], pack, called["settings"]):
        return before
    raise click.UsageError(
        f'"{called["pack"]}" extends nothing, so it changes nothing: name a variant with --pack'
    )


def sound_art(pack: Pack, tiles: Iterable[Tile], width: int) -> Art:
    """The art of these tiles. Raises PackError for art that cannot be read, as a picture was asked for."""
    from kfdsl.render import read_art

    art, mistakes = read_art(pack, width, tiles)
    if mistakes:
        raise PackError([replace(mistake, severity="error") for mistake in mistakes])
    return art


def _tile_names(rules: Ruleset) -> dict[str, set[int]]:
    """The tiles that each id, printed name, deck or tag stands for, with their copies."""
    meant: dict[str, set[int]] = {}
    tagged: dict[str, set[int]] = {}
    for tile in rules.tiles:
        for name in (tile.id, rules.original(tile).id, identifier(tile.name), rules.decks[tile.deck].id):
            meant.setdefault(name, set()).add(tile.index)
        for tag in kinds_in(tile.tags):
            tagged.setdefault(rules.tags[tag], set()).add(tile.index)
    return tagged | meant


def tiles_named(rules: Ruleset, names: Sequence[str]) -> set[int]:
    """The tiles that these ids, printed names, decks or tags stand for, or all if none is given."""
    meant = _tile_names(rules)
    for name in names:
        if identifier(name) not in meant:
            raise click.UsageError(f'there is no tile or deck called "{name}": {_way_out(name, meant)}')
    return set().union(*(meant[name] for name in map(identifier, names or meant)))


def _way_out(name: str, known: Iterable[str]) -> str:
    is_base = click.get_current_context().params["pack"] == "base"
    if is_base and open_pack(name).path:
        return f"for the pack of that name, write --pack {shell_quoted(name)}"
    advice = "if it is in a pack of yours, add --pack" if is_base else '"kfdsl show" lists the pack\'s tiles'
    return guess_or(identifier(name), known, advice)
