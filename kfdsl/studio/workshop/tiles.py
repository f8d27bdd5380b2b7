"""What a designer does to a whole tile: add it, rename it, restore it, and switch its upgraded side."""

import re
from collections.abc import Collection
from itertools import chain, count
from typing import Any

from kfdsl.packs.tools.rename import with_tile_renamed
from kfdsl.scenarios.check import check_with_tests
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.editing.edits import other_faces, value_at, without_edit
from kfdsl.studio.workshop.editing.placing import EditedFiles
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import PackError
from kfdsl.support.refusals import NotFound, Refused
from kfdsl.support.spelling import default_name, identifier

_BLANK: Json = {"roads": ["1", "3", "5"]}
_BLANK_SIDE = {"cost": "none"}
# A picture's path is relative to the file that names it, which may be another.
_NOT_COPIED = ("name", "other_face", "instead_of", "art")


def id_for(name: str, noun: str) -> str:
    """The id that a typed name gives."""
    id = identifier(re.sub(r"[\W_]+", " ", name.replace("'", "")))
    if not id:
        raise Refused(f"the name of a {noun} needs a letter or a digit")
    return id if id[0].isalpha() else f"{identifier(noun)}_{id}"


def add_tile(workshop: Workshop, name: str, deck: str, like: str | None) -> str:
    """A blank tile, or a duplicate. Gives its id."""
    name = " ".join(name.split())
    stem, taken = id_for(name, "tile"), _taken_ids(workshop)
    # kiln_2 is what a copy of kiln would be called.
    id = next(id for id in chain([stem], (f"{stem}_v{number}" for number in count(2))) if id not in taken)
    has_edges = value_at(workshop.pack.content, ("decks", deck, "holds")) in (None, "tiles")
    model = workshop.fields_of(like) if like is not None else _BLANK if has_edges else {}
    fields = {key: value for key, value in model.items() if key not in _NOT_COPIED} | {"deck": deck}
    workshop.set(("tiles", id), fields if name == default_name(id) else {"name": name} | fields)
    return id


def _taken_ids(workshop: Workshop) -> Collection[str]:
    return {
        *workshop.pack.content.map_at("tiles"),
        *workshop.drafted.content.map_at("tiles"),
        *(edit.address[1] for edit in workshop.edits if edit.removes_a_tile),
        *(workshop.drawn.tile_ids if workshop.drawn else ()),
    }


def rename_tile(workshop: Workshop, old: str, name: str) -> str:
    """Gives the new id."""
    workshop.need_tile(old)
    new = id_for(name, "tile")
    if new == old:
        return new
    if workshop.edit_errors:
        raise PackError(workshop.edit_errors)
    if workshop.drafted.inherited.map_at("tiles").has(old):
        raise Refused(f'"{old}" comes from a pack that you extend, so it keeps its id: duplicate it instead')
    if new in _taken_ids(workshop):
        raise Refused(f'there is already a tile called "{new}"')
    texts = with_tile_renamed(workshop.texts, old, new, workshop.pack.content.map_at("tiles"))
    # In a test, the old id may also be a player's name, a piece or a word of the language.
    before = [each for each in workshop.pack.diagnostics if each.severity == "error"]
    after = check_with_tests(workshop.workspace.pack, overlays=texts).diagnostics
    if len(errors := [each for each in after if each.severity == "error"]) > len(before):
        first = next((each for each in errors if each not in before), errors[0])
        raise Refused(f'"{old}" cannot be renamed to "{new}" without a mistake: {first.message}')
    unsaved = workshop.with_texts(texts, f"Renamed {old} to {new}")
    sides = {new if id == old else id: side for id, side in unsaved.removed_sides.items()}
    workshop.change(unsaved.but(removed_sides=sides))
    return new


def removed_tiles(workshop: Workshop) -> dict[str, Any]:
    """The fields of each tile that can be restored, by its id."""
    drafted, unsaved = workshop.drafted, workshop.unsaved
    present = workshop.pack.content.map_at("tiles")
    sources = [mapping.map_at("tiles") for mapping in (drafted.inherited, *drafted.maps.values())]
    written = {id: value_at(tiles, (id,)) for tiles in sources for id in tiles if not present.has(id)}
    never_saved = {
        inner.address[1]: inner.value
        for edit in workshop.edits
        for inner in edit.covered
        if edit.removes_a_tile and inner.address == edit.address
    }
    found = unsaved.removed_tiles | {id: fields for id, fields in written.items() if fields} | never_saved
    return {id: fields for id, fields in found.items() if isinstance(fields, dict) and not present.has(id)}


def restore_tile(workshop: Workshop, tile: str) -> None:
    """With its other face, if it has one."""
    removed, drafted = removed_tiles(workshop), workshop.drafted
    if tile not in removed:
        raise NotFound(f'no tile called "{tile}" was removed')
    pairs = [{id, identifier(str(fields.get("other_face", id)))} for id, fields in removed.items()]
    paired = other_faces(drafted.content).get(tile, tile)
    faces = {face for pair in (*pairs, {tile, paired}) if tile in pair for face in pair}
    unsaved = workshop.unsaved
    if removals := [edit for edit in workshop.edits if edit.removes_a_tile and edit.address[1] in faces]:
        for removal in removals:
            unsaved = unsaved.but(edits=without_edit(unsaved.edits, removal.address))
    elif tile in unsaved.removed_tiles:
        for face in [face for face in unsaved.removed_tiles if face in faces]:
            unsaved = workshop.with_value(unsaved, ("tiles", face), removed[face])
    else:
        files = EditedFiles(workshop.drafted, workshop.texts)
        files.restore_tile(list(faces))
        unsaved = workshop.with_texts(files.texts, f"Restored {tile}")
    workshop.change(unsaved)


def switch_upgraded_side(workshop: Workshop, tile: str, is_on: bool, seen: Any = None) -> None:
    """A side that is switched on again comes back as it was, even after a Save."""
    address = ("tiles", tile, "upgraded")
    side, inherited = value_at(workshop.pack.content, address), value_at(workshop.drafted.inherited, address)
    if is_on == (side is not None):
        return
    sides = dict(workshop.unsaved.removed_sides)
    removed = sides.pop(tile, None)
    if not is_on and side != inherited:
        sides[tile] = side
    unsaved = workshop.unsaved.but(removed_sides=sides)
    if not is_on:
        workshop.change(workshop.with_value(unsaved, address, None, seen))
    elif any(edit.address == address for edit in workshop.edits):
        workshop.change(unsaved.but(edits=without_edit(workshop.edits, address)))
    else:
        workshop.change(workshop.with_value(unsaved, address, removed or inherited or _BLANK_SIDE))
