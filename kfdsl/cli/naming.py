"""The pack and the tiles that a command line names."""

from collections.abc import Sequence

import click

from kfdsl.cli.report import exit_status, harmless, report
from kfdsl.core.spelling import closest, identifier
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import Pack, open_pack


def sound_pack(name: str, settings: Sequence[str] = ()) -> tuple[Pack, Ruleset]:
    """If it has errors, they are reported and the command ends."""
    pack = open_pack(name, settings)
    if pack.ruleset is None:
        report(pack.diagnostics)
        raise SystemExit(exit_status(pack.diagnostics))
    return pack, pack.ruleset


def tiles_named(rules: Ruleset, names: Sequence[str]) -> set[int]:
    """The tiles with these ids or names, their copies, and the tiles of these decks. With no names, all."""
    meant: dict[str, set[int]] = {}
    for tile in rules.tiles:
        first = tile if tile.copy_of is None else rules.tiles[tile.copy_of]
        for name in (tile.id, first.id, identifier(tile.name), rules.decks[tile.deck].id):
            meant.setdefault(name, set()).add(tile.index)
    for name in names:
        if identifier(name) not in meant:
            guess = closest(identifier(name), meant)
            hint = f'Did you mean "{guess}"?' if guess else "If it is in a pack of yours, add --pack."
            if open_pack(name).path:
                hint = f"For the pack of that name, write: --pack {name}"
            raise click.UsageError(harmless(f'There is no tile or deck called "{name}". {hint}'))
    return set().union(*(meant[name] for name in map(identifier, names or meant)))
