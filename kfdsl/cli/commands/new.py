"""kfdsl new"""

import os
from pathlib import Path

import click

from kfdsl.cli.output.terminal import say
from kfdsl.cli.pack_arguments import check_editable, check_pack_name, sound_pack
from kfdsl.language.ruleset import Deck, Ruleset
from kfdsl.packs.editing.draft import PackDraft
from kfdsl.packs.files import SUFFIXES, ships_with_kfdsl, yaml_files
from kfdsl.packs.tools.templates import first_deck, sample_tile
from kfdsl.support.diagnostics import LocatedText
from kfdsl.support.spelling import default_name, guess_or, identifier, listing, shell_quoted
from kfdsl.yamlio.atomic_write import rewrite
from kfdsl.yamlio.fields import bad_tile_id


@click.command("new")
@click.argument("name")
@click.option("--pack", metavar="PACK", help="Add a tile called NAME to this file or folder.")
@click.option(
    "--deck", metavar="DECK", help="With --pack: the new tile's deck.  [default: the first on offer]"
)
def command(name: str, pack: str | None, deck: str | None) -> None:
    """Start a pack, or add a tile to one. Nothing is overwritten.

    \b
    kfdsl new my_pack               writes my_pack.yaml, with a tile and a test
    kfdsl new my_pack/              the same, in a folder that can hold more files
    kfdsl new kiln --pack my_pack   adds a tile; comments and layout stay
    """
    if pack is not None:
        _add_tile(name, pack, deck)
    elif deck is not None:
        raise click.UsageError("--deck is for a new tile: name its pack with --pack")
    else:
        _start_pack(name)


def _start_pack(name: str) -> None:
    check_pack_name(name)
    path = Path(name)
    is_folder = name.endswith(("/", os.sep)) or path.is_dir()
    if is_folder:
        files = [path / "pack.yaml"]
    elif path.suffix.lower() in SUFFIXES:
        files = [path]
    else:
        files = [Path(name + suffix) for suffix in SUFFIXES]
    if taken := [file for file in (*files, *yaml_files(path)) if os.path.lexists(file)]:
        way_out = f"to add a tile, run kfdsl new TILE --pack {shell_quoted(name)}"
        raise click.UsageError(f"{taken[0]} exists already, and is left as it is: {way_out}")
    file = files[0]
    file.parent.mkdir(parents=True, exist_ok=True)
    rewrite(file, Path(__file__).with_name("first_pack.yaml").read_text("utf-8"))
    pack = shell_quoted(str(path if is_folder else file))
    say(f"Wrote {file}, with one tile and one test. Edit it, and try:")
    for call in ("check", "test", "show sample --pack", "play --pack", "studio --pack"):
        say(f"  kfdsl {call} {pack}")


def _add_tile(name: str, pack_name: str, deck_name: str | None) -> None:
    check_editable(pack_name)
    pack, rules = sound_pack(pack_name)
    if ships_with_kfdsl(pack.own_files[0]):
        raise click.UsageError(f'"{pack_name}" ships with kfdsl: start your own with "kfdsl new my_pack"')
    id = identifier(name)
    if mistake := bad_tile_id(LocatedText.typed(id)):
        if not mistake.fix:
            raise click.UsageError(f"{mistake.message}: {mistake.help}")
        id = mistake.fix.replacement
    if id in pack.content.map_at("tiles"):
        state = "is already" if id in rules.tile_ids else "was"
        raise click.UsageError(f'there {state} a tile called "{id}": pick another name')
    deck = _deck(rules, deck_name)
    printed = {} if name.strip() in (id, default_name(id)) else {"name": name.strip()}
    draft = PackDraft.of(pack, {}).with_values({("tiles", id): printed | sample_tile(rules, deck)})
    after = draft.pack
    if after.ruleset is None:
        raise click.UsageError(f"nothing is changed, since with that tile {after.diagnostics[0].message}")
    place = after.provenance["tiles", id]
    rewrite(Path(place.file), draft.texts[Path(place.file)])
    say(f"Added {id} to {place.file}, at line {place.line}.")


def _deck(rules: Ruleset, name: str | None) -> Deck:
    decks = {deck.id: deck for deck in rules.decks}
    if name is None:
        return first_deck(rules)
    if identifier(name) not in decks:
        way_out = guess_or(identifier(name), decks, f"write {listing(list(decks), 'or')}")
        raise click.UsageError(f'there is no deck called "{name}": {way_out}')
    return decks[identifier(name)]
