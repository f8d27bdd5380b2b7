"""The pack as its files have it, and where in those files an edit belongs."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path
from typing import Any

from kfdsl.packs.list_keys import ADD
from kfdsl.packs.load import open_pack
from kfdsl.packs.merge.additions import ExtendedList
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import LIST_KEYS, SideForm
from kfdsl.scenarios.check import check_with_tests
from kfdsl.studio.workshop.edits import Edit, other_faces, value_at
from kfdsl.support.diagnostics import PackError, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing import with_value, without
from kfdsl.yamlio.encoding import LINE_END, file_text
from kfdsl.yamlio.fields import as_items, as_names, as_text
from kfdsl.yamlio.nodes import Faulty, MapNode, Node, Null, plain
from kfdsl.yamlio.reading import read_text
from kfdsl.yamlio.writing import one_line

_FIELD_ORDER = (
    "name", "deck", "tags", "copies", "players", "roads", "water", "cost", "use", "score", "ability",
)  # fmt: skip


class SavedPack:
    """The pack as it is on disk at one moment."""

    def __init__(self, path: Path, unwritten: Mapping[Path, str]) -> None:
        self._path, self._unwritten = path, unwritten
        self.pack = check_with_tests(path, overlays=unwritten)

    @cached_property
    def texts(self) -> dict[Path, str]:
        """Raises PackError if a file cannot be read."""
        return {file: self._unwritten.get(file) or file_text(file) for file in self.pack.own_files}

    @cached_property
    def _nodes(self) -> dict[Path, Node]:
        return {file: read_text(text, str(file), Mistakes()) for file, text in self.texts.items()}

    @cached_property
    def _maps(self) -> dict[Path, MapNode]:
        return {
            file: node if isinstance(node, MapNode) else MapNode(node.span)
            for file, node in self._nodes.items()
        }

    @cached_property
    def is_readable(self) -> bool:
        """Whether every own file is there and is YAML. Until then, nothing can be said of what they hold."""
        try:
            return bool(self._nodes) and not any(isinstance(node, Faulty) for node in self._nodes.values())
        except PackError:
            return False

    @cached_property
    def inherited(self) -> MapNode:
        """What the pack would hold if its own files said nothing but `extends`."""
        if not self.is_readable:
            return MapNode(Span(str(self._path)))
        headings = {
            file: one_line({"extends": plain(mapping["extends"])} if "extends" in mapping else {})
            for file, mapping in self._maps.items()
        }
        return open_pack(self._path, overlays=headings).content

    def edited(self, edits: Sequence[Edit]) -> dict[Path, str]:
        """The text of every own file with the edits in it. Raises PackError."""
        if not self.is_readable:
            raise PackError(self.pack.diagnostics)
        texts = dict(self.texts)
        faces = other_faces(self.pack.content)
        removed_faces = {faces.get(edit.address[1]) for edit in edits if edit.removes_a_tile}
        for edit in edits:
            if edit.address[0] != "tiles":
                self._set(texts, edit.address, edit.value, value_at(self.inherited, edit.address))
            elif len(edit.address) > 2:
                if edit.address[1] not in removed_faces:
                    self._set_field(texts, edit)
            elif edit.removes_a_tile:
                self._remove_tile(texts, edit.address[1])
            else:
                self._set(texts, edit.address, _in_order(edit.value), None)
        return texts

    def line_on_disk(self, span: Span, edited: Mapping[Path, str]) -> int:
        """The number in the saved file of a line of the edited text. A new line gets that of its place."""
        file, line = Path(span.file), span.line - 1
        if file not in edited:
            return span.line
        before, after = (LINE_END.split(texts[file]) for texts in (self.texts, edited))
        for _, first, last, start, end in SequenceMatcher(a=before, b=after, autojunk=False).get_opcodes():
            if start <= line < end:
                return 1 + min(first + line - start, max(first, last - 1))
        return span.line

    def _set_field(self, texts: dict[Path, str], edit: Edit) -> None:
        _, tile, *field = edit.address
        if self._file_with(("tiles", tile)) and not self._file_with(("change", tile, field[0])):
            self._set(texts, edit.address, _in_order(edit.value), None, prune=False)
        else:
            own = self._file_with(("tiles", tile))
            below = value_at(self._maps[own] if own else self.inherited, edit.address)
            self._set(texts, ("change", tile, *field), _in_order(edit.value), below)

    def _set(self, texts: dict[Path, str], path: Address, value: Any, below: Any, prune: bool = True) -> None:
        """`below` is what holds if this pack says nothing. Only what differs from that is written."""
        file = self._file_for(path)
        if (added := self._added(file, path, value)) is not None:
            value, below = {ADD: added[0] if len(added) == 1 else added} if added else None, None
        if value == below:
            texts[file] = without(texts[file], path, str(file), SideForm.spellings, prune=prune)
        else:
            texts[file] = with_value(
                texts[file], path, _difference(value, below), str(file), SideForm.spellings
            )

    def _added(self, file: Path, path: Address, value: Any) -> list[Any] | None:
        """If the file adds to this list, and the value keeps what it adds to: the rest of the value."""
        mark, own = LIST_KEYS.at(path), self._maps[file].at(*path, ADD)
        merged = self.pack.content.at("tiles", *path[1:])
        if mark is None or own is None or not isinstance(merged, ExtendedList):
            return None
        kept = plain(merged)[: len(merged) - len(as_items(own, mark.separator))]
        items = value if isinstance(value, list) else [] if value is None else [value]
        return items[len(kept) :] if items[: len(kept)] == kept else None

    def _remove_tile(self, texts: dict[Path, str], tile: str) -> None:
        """Both faces of a tile go together. Under `remove`, either one stands for both."""
        faces = [face for face in (tile, other_faces(self.pack.content).get(tile)) if face]
        for face in faces:
            self._set(texts, ("change", face), None, None)
            self._set(texts, ("tiles", face), None, None)
        if inherited := [face for face in faces if self.inherited.map_at("tiles").has(face)]:
            file = self._file_for(("remove",))
            node = read_text(texts[file], str(file), Mistakes())
            removed = node.get("remove") if isinstance(node, MapNode) else None
            others = as_names(removed) if removed and not isinstance(removed, Null) else ()
            is_paired_below = other_faces(self.inherited).get(tile) in faces
            names = [*map(as_text, others), *(inherited[:1] if is_paired_below else inherited)]
            self._set(texts, ("remove",), list(dict.fromkeys(names)), None)

    def _file_with(self, path: Address) -> Path | None:
        return next((file for file, mapping in self._maps.items() if mapping.at(*path) is not None), None)

    def _file_for(self, path: Address) -> Path:
        return self._file_with(path[:2]) or self._file_with(path[:1]) or next(iter(self.texts))


def _difference(value: Any, below: Any) -> Any:
    """Maps are merged key by key, so a key that is no longer wanted must be written as null."""
    if not (isinstance(value, dict) and isinstance(below, dict)):
        return value
    return {key: value.get(key) for key in value | below if value.get(key) != below.get(key)}


def _in_order(value: Any) -> Any:
    """A new tile's fields in the order of the shipped packs, not the order in which they were typed."""
    if not isinstance(value, dict):
        return value
    ranks = {key: _FIELD_ORDER.index(key) if key in _FIELD_ORDER else len(_FIELD_ORDER) for key in value}
    return {key: _in_order(value[key]) for key in sorted(value, key=ranks.__getitem__)}
