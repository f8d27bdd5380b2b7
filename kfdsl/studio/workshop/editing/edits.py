"""What is not saved yet.

An edit names one field, so it can be laid over the files however they change meanwhile. A draft is a new text
for a whole file, for changes that are no one field. The edits lie on top of the drafts.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from kfdsl.packs.merge.merging import Address
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.atomic_write import write_atomically
from kfdsl.yamlio.nodes import MapNode, value_of


class Edit(BaseModel, frozen=True):
    """A new value at an address in the merged pack, such as ("tiles", "kiln", "use"). None is a removal.

    `was` is what the designer saw there when the edit began. A removal keeps the edits of what it removed in
    `covered`, and they come back if it is discarded.
    """

    address: Address = Field(min_length=1)
    value: Any
    was: Any
    covered: tuple["Edit", ...] = ()

    @property
    def removes_a_tile(self) -> bool:
        return self.address[0] == "tiles" and len(self.address) == 2 and self.value is None


class Draft(BaseModel, frozen=True):
    """`was` is the file's text when the draft began, and `reasons` say in English what changed it."""

    text: str
    was: str
    reasons: tuple[str, ...] = ()


class Unsaved(BaseModel, frozen=True):
    """Drafts are by the name of their file. The rest outlasts a Save, so that it can be brought back:
    the upgraded sides that were switched off, and the pack's own tiles that were removed, by tile."""

    format: Literal[1] = 1
    edits: list[Edit] = []
    drafts: dict[str, Draft] = {}
    removed_sides: dict[str, Any] = {}
    removed_tiles: dict[str, Any] = {}

    def but(self, **changes: object) -> "Unsaved":
        return self.model_copy(update=changes)


def value_at(content: MapNode, address: Address) -> Any:
    return value_of(content.at(*address))


def other_faces(content: MapNode) -> dict[str, str]:
    """For each face of a two-faced tile, the other face. Only one of the two needs to name the other."""
    tiles = content.map_at("tiles")
    faces: dict[str, str] = {}
    for tile in tiles:
        named = tiles.at(tile, "other_face")
        if isinstance(named, str) and tiles.has(other := identifier(named)):
            faces |= {tile: other, other: tile}
    return faces


def with_edit(edits: Sequence[Edit], new: Edit, saved: MapNode) -> list[Edit]:
    """No edit lies inside another, and none says what the files say already, unless it covers other edits."""
    address, value = new.address, new.value
    for outer in edits:
        depth = len(outer.address)
        if depth < len(address) and address[:depth] == outer.address:
            changed = outer.model_copy(update={"value": with_field(outer.value, address[depth:], value)})
            is_undone = changed.value == value_at(saved, outer.address) and not changed.covered
            return [changed if edit is outer else edit for edit in edits if not (edit is outer and is_undone)]
    on_disk = value_at(saved, address)
    inside = [edit for edit in edits if _is_within(edit, address)]
    rest = [edit for edit in edits if edit not in inside]
    covered = [edit for edit in inside if value is None and (new.removes_a_tile or edit.address != address)]
    if value == on_disk and not covered:
        return rest
    was = next((edit.was for edit in inside if edit.address == address), on_disk if inside else new.was)
    return [*rest, Edit(address=address, value=value, was=was, covered=tuple(covered))]


def without_edit(edits: Sequence[Edit], address: Address) -> list[Edit]:
    """Without the edits at this address and inside it. Those that a removal here covered are back."""
    uncovered = [inner for edit in edits if edit.address == address for inner in edit.covered]
    return [*(edit for edit in edits if not _is_within(edit, address)), *uncovered]


def _is_within(edit: Edit, address: Address) -> bool:
    return edit.address[: len(address)] == address


def with_field(outer: Any, path: Address, value: Any) -> Any:
    """A copy of nested maps with this value at the path. None deletes the key."""
    if not path:
        return value
    fields = outer if isinstance(outer, dict) else {}
    changed = fields | {path[0]: with_field(fields.get(path[0]), path[1:], value)}
    return {key: inner for key, inner in changed.items() if inner is not None}


def read_unsaved(path: Path) -> Unsaved:
    try:
        return Unsaved.model_validate_json(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Unsaved()
    except ValidationError:
        raise Refused(f"the unsaved edits in {path} are damaged: move that file away, or delete it") from None


def write_unsaved(path: Path, content: Unsaved) -> None:
    if content != Unsaved():
        write_atomically(path, content.model_dump_json(indent=1).encode())
    else:
        path.unlink(missing_ok=True)
