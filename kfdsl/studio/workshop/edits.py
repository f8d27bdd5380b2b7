"""Unsaved edits. Each names one field, so it can be laid over the files however they change meanwhile."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from kfdsl.packs.merge.merging import Address
from kfdsl.studio.errors import Refused
from kfdsl.yamlio.atomic_write import write_atomically
from kfdsl.yamlio.nodes import Table, plain


class Edit(BaseModel, frozen=True):
    """`address` leads through the merged pack, as ("tiles", "kiln", "use"). A `value` of None drops what is
    there. `was` is what the designer saw there when the edit began."""

    address: Address = Field(min_length=2)
    value: Any
    was: Any


class _Kept(BaseModel):
    format: Literal[1] = 1
    edits: list[Edit]


def value_at(content: Table, address: Address) -> Any:
    """As lists, text and maps whose keys are in their one spelling."""
    node = content.at(*address)
    if isinstance(node, Table):
        return {key: value for key in node if (value := value_at(node, (key,))) is not None}
    return None if node is None else plain(node)


def with_edit(edits: Sequence[Edit], new: Edit, saved: Table) -> list[Edit]:
    """No edit lies inside another, and none says what the files say already."""
    address, value = new.address, new.value
    for outer in edits:
        depth = len(outer.address)
        if depth < len(address) and address[:depth] == outer.address:
            changed = outer.model_copy(update={"value": _with(outer.value, address[depth:], value)})
            return [changed if edit is outer else edit for edit in edits]
    on_disk = value_at(saved, address)
    rest = without_edit(edits, address)
    # A map, such as an upgraded side, is only ever switched on, and the one in the files then comes back.
    if value == on_disk or (isinstance(value, dict) and isinstance(on_disk, dict)):
        return rest
    inside = [edit for edit in edits if edit not in rest]
    was = next((edit.was for edit in inside if edit.address == address), on_disk if inside else new.was)
    return [*rest, Edit(address=address, value=value, was=was)]


def without_edit(edits: Sequence[Edit], address: Address) -> list[Edit]:
    return [edit for edit in edits if edit.address[: len(address)] != address]


def _with(outer: Any, path: Address, value: Any) -> Any:
    if not path:
        return value
    fields = outer if isinstance(outer, dict) else {}
    changed = fields | {path[0]: _with(fields.get(path[0]), path[1:], value)}
    return {key: inner for key, inner in changed.items() if inner is not None}


def read_edits(path: Path) -> list[Edit]:
    try:
        return _Kept.model_validate_json(path.read_bytes()).edits
    except (FileNotFoundError, NotADirectoryError):
        return []
    except ValidationError:
        raise Refused(f"the unsaved edits in {path} are damaged: move that file away, or delete it") from None


def write_edits(path: Path, edits: list[Edit]) -> None:
    if edits:
        write_atomically(path, _Kept(edits=edits).model_dump_json(indent=1).encode())
    else:
        path.unlink(missing_ok=True)
