"""Writing an edit into the text of a pack's files, in the form that a person would write it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kfdsl.packs.editing.additions import additions, items_added_to
from kfdsl.packs.editing.own_files import OwnFiles
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import LIST_KEYS, FamilyForm, SideForm
from kfdsl.studio.workshop.editing.edits import Edit, other_faces, value_at
from kfdsl.studio.workshop.editing.forms import form_at, usual_order
from kfdsl.studio.workshop.editing.saved_pack import SavedPack
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.values import Keys, with_value, without
from kfdsl.yamlio.fields import as_names, as_text
from kfdsl.yamlio.nodes import MapNode, Null
from kfdsl.yamlio.reading import read_text
from kfdsl.yamlio.writing import InBrackets

_SPELLINGS = SideForm.spellings | FamilyForm.spellings
_WRITTEN_ON_ONE_LINE = ("Piece", "Family", "Deck")


class EditedFiles:
    """The texts of a pack's own files, which each method changes. All raise PackError."""

    def __init__(self, pack: SavedPack, texts: dict[Path, str]) -> None:
        self._pack, self._inherited, self._maps = pack, pack.inherited, pack.maps
        self._files = OwnFiles(pack.maps)
        self.texts = dict(texts)

    def apply(self, edit: Edit) -> None:
        address, value = edit.address, _tidied(edit.address, edit.value)
        if edit.removes_a_tile:
            self._remove_tile(address[1])
        elif address[0] != "tiles":
            is_own_entry = len(address) > 2 and value_at(self._inherited, address[:2]) is None
            self._set(address, value, value_at(self._inherited, address), prune=not is_own_entry)
        elif len(address) == 2:
            self._add_tile(address[1], value)
        else:
            self._set_field(address, value)

    def set_parents(self, names: Sequence[str]) -> None:
        """Any file of a folder may name some. Each keeps those of its own that stay."""
        named = {file: self._names(file, "extends") for file in self.texts}
        added = [name for name in names if not any(name in each for each in named.values())]
        for file, old in named.items():
            new = [name for name in old if name in names] + added * (file == self._files.main_file)
            if new != old:
                self._write(file, ("extends",), new if len(new) > 1 else next(iter(new), None), None)

    def restore_tile(self, faces: Sequence[str]) -> None:
        """Take back whatever in the files removes a tile."""
        for file in self.texts:
            mapping, names = self._read(file), self._names(file, "remove")
            if (kept := [name for name in names if identifier(name) not in faces]) != names:
                self._write(file, ("remove",), kept or None, None)
            for path in [(section, face) for section in ("tiles", "change") for face in faces]:
                if isinstance(mapping.at(*path), Null):
                    self._write(file, path, None, None)

    def _set_field(self, address: Address, value: Any) -> None:
        _, tile, *field = address
        if self._files.section_for(tile, field[0]) == "tiles":
            self._set(address, value, None, prune=len(field) > 1 and field[-2] != "upgraded")
        else:
            own = self._files.file_with(("tiles", tile))
            below = value_at(self._maps[own] if own else self._inherited, address)
            self._set(("change", tile, *field), value, below)

    def _add_tile(self, tile: str, fields: Any) -> None:
        """It goes after the last tile of its deck."""
        deck = fields.get("deck") if isinstance(fields, dict) else None
        file = self._files.file_for_new_tile(tile, str(deck), self._pack.pack.vocabulary.decks)
        # Those that were added before it are in the text, but not in the maps.
        written = self._read(file).map_at("tiles")
        earlier = [id for id in written if written.at(id, "deck") == deck]

        def order(path: Keys) -> Sequence[str]:
            return [*earlier, tile] if path == ("tiles",) else usual_order(path)

        self.texts[file] = with_value(self.texts[file], ("tiles", tile), fields, str(file), order=order)

    def _remove_tile(self, tile: str) -> None:
        """Both faces of a tile go together. Under `remove`, either one stands for both."""
        faces = [face for face in (tile, other_faces(self._pack.content).get(tile)) if face]
        for face in faces:
            self._set(("change", face), None, None)
            self._set(("tiles", face), None, None)
        if inherited := [face for face in faces if self._inherited.map_at("tiles").has(face)]:
            is_paired_below = other_faces(self._inherited).get(tile) in faces
            others = self._names(self._files.file_for(("remove",)), "remove")
            names = [*others, *(inherited[:1] if is_paired_below else inherited)]
            self._set(("remove",), list(dict.fromkeys(names)), None)

    def _set(self, path: Address, value: Any, below: Any, prune: bool = True) -> None:
        self._write(self._files.file_for(path), path, value, below, prune)

    def _write(self, file: Path, path: Address, value: Any, below: Any, prune: bool = True) -> None:
        """`below` is what holds if this pack says nothing. Only what differs from that is written."""
        text = self.texts[file]
        if (added := self._additions(file, path, value)) is not None:
            fits_a_line = path[0] == "change" and all(isinstance(each, str) for each in added.values())
            value, below = (InBrackets(added) if fits_a_line else added) or None, None
        if value == below:
            self.texts[file] = without(text, path, str(file), _SPELLINGS, prune=prune)
            return
        value = _difference(value, below)
        is_of_a_piece = len(path) == 3 and form_at(path[:2]) in _WRITTEN_ON_ONE_LINE
        if is_of_a_piece and self._read(file).at(*path[:2]) is None:
            path, value = path[:2], {path[2]: value}
        if isinstance(value, dict) and form_at(path) in _WRITTEN_ON_ONE_LINE:
            value = InBrackets(value)
        self.texts[file] = with_value(text, path, value, str(file), _SPELLINGS, order=usual_order)

    def _additions(self, file: Path, path: Address, value: Any) -> dict[str, Any] | None:
        """What the value adds to an inherited list. A list that the file gives whole stays whole."""
        mark, own = LIST_KEYS.at(path), self._maps[file].at(*path)
        if mark is None or not (own is None or isinstance(own, MapNode)):
            return None
        address = ("tiles", *path[1:]) if path[0] == "change" else path
        base = items_added_to(self._pack.content.at(*address), own, mark)
        if base is None or (own is None and base in ([], ["none"])):
            return None
        return additions(value, base, mark, own or ())

    def _read(self, file: Path) -> MapNode:
        node = read_text(self.texts[file], str(file), Mistakes())
        return node if isinstance(node, MapNode) else MapNode(node.span)

    def _names(self, file: Path, key: str) -> list[str]:
        mapping = self._read(file)
        if not mapping.has(key):
            return []
        written = value_at(mapping, (key,))
        if key == "extends":  # a path may hold spaces and commas
            return written if isinstance(written, list) else [written]
        return [str(as_text(name)) for name in as_names(mapping[key])]


def _difference(value: Any, below: Any) -> Any:
    """Maps are merged key by key, so a key that is no longer wanted must be written as null."""
    if not (isinstance(value, dict) and isinstance(below, dict)):
        return value
    changed = [key for key in value | below if value.get(key) != below.get(key)]
    return {key: _difference(value.get(key), below.get(key)) for key in changed}


def _tidied(path: Address, value: Any) -> Any:
    """New fields in their usual order, not the order in which they were typed."""
    order = list(usual_order(path))
    if not (isinstance(value, dict) and order):
        return value
    ranks = {key: order.index(key) if key in order else len(order) for key in value}
    return {key: _tidied((*path, key), value[key]) for key in sorted(value, key=ranks.__getitem__)}
