"""Adding a tile, and giving one another id."""

from collections.abc import Collection
from itertools import chain, count

from kfdsl.packs.editing.draft import is_a_tile
from kfdsl.packs.editing.rename import TileRenaming
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.actions import id_for
from kfdsl.studio.workshop.requests import (
    Key,
    Line,
)
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import default_name
from kfdsl.yamlio import limits

_BLANK: Json = {"roads": ["1", "3", "5"]}
# A picture's path is relative to the file that names it, which may be another.
_NOT_COPIED = ("name", "other_face", "instead_of", "art")


def add_tile(workshop: Workshop, name: Line, deck: Line, like: Line | None = None) -> str:
    """Add a blank tile or a duplicate, and give its id."""
    name = " ".join(name.split())
    stem, taken = id_for(name, "tile"), _taken_ids(workshop)
    # kiln_2 is what a copy of kiln would be called.
    versions = (f"{stem[: limits.NAME_LETTERS - 5].rstrip('_')}_v{number}" for number in count(2))
    id = next(id for id in chain([stem], versions) if id not in taken)
    model = _BLANK if workshop.draft.value_at(("decks", deck, "holds")) in (None, "tiles") else {}
    if like is not None:
        workshop.need_tile(like)
        model = fields_of(workshop, like)
    fields = {key: value for key, value in model.items() if key not in _NOT_COPIED} | {"deck": deck}
    named = fields if name == default_name(id) else {"name": name} | fields
    workshop.change(workshop.draft.with_values({("tiles", id): named}).texts)
    return id


def fields_of(workshop: Workshop, tile: str) -> Json:
    fields = workshop.draft.value_at(("tiles", tile))
    return fields if isinstance(fields, dict) else {}


def _taken_ids(workshop: Workshop) -> Collection[str]:
    """The ids of tiles and their copies, and of the tiles whose removal is not saved yet."""
    removed = {at[1] for each in workshop.unsaved.removals for at in each.addresses if is_a_tile(at)}
    copies = (tile.id for tile in workshop.drawn.tiles if tile.copy_of is not None) if workshop.drawn else ()
    saved, present = (each.content.map_at("tiles") for each in (workshop.saved, workshop.draft))
    return {*present, *copies, *removed.intersection(saved)}


def rename_tile(workshop: Workshop, tile: Key, name: Line) -> str:
    """Give a tile of the pack's own another id, and give that id."""
    workshop.need_tile(tile)
    old, new, draft = tile, id_for(name, "tile"), workshop.draft
    if new == old:
        return new
    if not draft.files.file_with(("tiles", old)):
        raise Refused(f'"{old}" comes from a pack that you extend, so it keeps its id: duplicate it instead')
    if new in _taken_ids(workshop):
        raise Refused(f'there is already a tile called "{new}"')
    renaming = TileRenaming(draft, old, new)
    texts = renaming.of(draft.texts)
    # In a test, the old id may also be a player's name, a piece or a word of the language.
    if draft.pack.ruleset:
        known = [each.message.replace(old, new) for each in draft.pack.diagnostics]
        for each in workshop.checked(texts).pack.diagnostics:
            if each.severity == "error" and each.message.replace(old, new) not in known:
                raise Refused(f'"{old}" cannot be renamed to "{new}" without a mistake: {each.message}')
    workshop.change(
        texts, removals=[each.renamed(old, new, renaming.of) for each in workshop.unsaved.removals]
    )
    return new
