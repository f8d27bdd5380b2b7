"""What rows would change in a pack, as a list of edits."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from kfdsl.packs.merge.merging import Address
from kfdsl.spreadsheets.columns import DECK, ID, NAME, kind_at
from kfdsl.spreadsheets.notation import same
from kfdsl.spreadsheets.rows import TileRow
from kfdsl.spreadsheets.sheets import unread
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.support.spelling import closest, default_name, identifier, shortlist
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import bad_tile_id
from kfdsl.yamlio.nodes import MapNode, value_of
from kfdsl.yamlio.writing import one_line

_IF_A_REMARK = "if the row is a remark, start it with # and a space"


@dataclass(frozen=True, slots=True)
class TileEdit:
    """A new value at an address in the merged pack, such as ("tiles", "kiln", "upgraded", "cost").

    A value is text, a list or a map, or None where the key is not there. A new tile is one edit.
    """

    address: Address
    value: Any
    was: Any

    @property
    def tile(self) -> str:
        return self.address[1]

    @property
    def path(self) -> Address:
        """The keys inside the tile."""
        return self.address[2:]

    def data(self) -> dict[str, Any]:
        values = {"before": self.was, "after": self.value}
        return {"tile": self.tile, "key": ".".join(self.path) or None, **values, "english": self.english()}

    def english(self) -> str:
        if not self.path:
            return f"Added {self.tile}"
        new, old = ("nothing" if value is None else one_line(value) for value in (self.value, self.was))
        return f"Changed {'.'.join(self.address[1:])}: {new} (before: {old})"


def differences(old: Any, new: Any, address: Address) -> Iterator[TileEdit]:
    """The fewest edits that make the one value into the other. Spelling does not count."""
    path = address[2:]
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key), new.get(key), (*address, key))
    elif isinstance(old, dict) or isinstance(new, dict):
        if old or new:
            yield TileEdit(address, new, old)
    elif old != new:
        # An empty list differs from none only on the upgraded side, which then lacks that of the front.
        is_emptied = len(path) > 1 and None in (old, new)
        if is_emptied or not same(old, new, kind_at(path)):
            yield TileEdit(address, new, old)


def rows_by_tile(rows: Sequence[TileRow], tiles: MapNode, mistakes: Mistakes) -> dict[str, TileRow]:
    """Each row under its tile's id, which is made from its name if it has none."""
    named = {identifier(name): id for id in tiles if isinstance(name := tiles.at(id, "name"), str)}
    found: dict[str, TileRow] = {}
    for row in rows:
        column = ID if row.values.get(ID) else NAME
        written, place = row.values.get(column), row.place(column.path)
        if not isinstance(written, str):
            help = f"write one, such as kiln; {_IF_A_REMARK}"
            mistakes.append(Diagnostic("missing-key", "this row has no id", row.place(ID.path), help))
            continue
        id = identifier(written)
        if column == NAME and id not in tiles:
            id = named.get(id, id)
        if column == NAME and bad_tile_id(LocatedText(id, place)):
            id = "_".join(re.findall(r"[^\W_]+", id.replace("'", ""))) or id
        if id not in tiles and len(row.values) == 1:
            message = f'this row has nothing but "{written[:60]}", which is no tile, so it is not read'
            mistakes.append(unread(message, place, "a new tile needs a deck"))
        elif mistake := bad_tile_id(LocatedText(id, place)):
            mistakes.append(mistake)
        elif id in found:
            first = ((found[id].place(ID.path), "this is the first"),)
            message, help = f'"{id}" has two rows', "delete one of the two, or give it another id"
            if found[id].sheet is not row.sheet:
                help += "\nif one sheet is no list of tiles, pick the others"
            mistakes.append(Diagnostic("duplicate-tile", message, row.place(ID.path), help, related=first))
        else:
            found[id] = row
        if len(found) > limits.TILES:
            mistakes.give_up(
                limits.too_large(f"there are more tiles than the limit of {limits.TILES:,}", place)
            )
    return found


def edits_of(rows: Mapping[str, TileRow], tiles: MapNode) -> list[TileEdit]:
    edits: list[TileEdit] = []
    for id, row in rows.items():
        old = value_of(tiles.get(id))
        new = deepcopy(old) if isinstance(old, dict) else {}
        for column, value in row.values.items():
            is_usual_name = column == NAME and value == default_name(id) and "name" not in new
            if column != ID and not is_usual_name:
                _put(new, column.path, value)
        _drop_defaults(new, old if isinstance(old, dict) else {})
        edits += differences(old, new, ("tiles", id))
    return edits


def _drop_defaults(new: dict[str, Any], old: dict[str, Any]) -> None:
    """Take out what a sheet has only because its cells are filled in, such as a score of 0."""
    for key, default in (("score", "0"), ("copies", "1")):
        if new.get(key) == default and key not in old:
            del new[key]
    back = new.get("upgraded", {})
    is_new_zero = back.get("score") == "0" and "score" not in old.get("upgraded", {})
    if is_new_zero and (
        "score" not in new or len(back) == 1
    ):  # else it keeps the front's score from the back
        _put(new, ("upgraded", "score"), None)


def why_not_addable(id: str, row: TileRow, tiles: MapNode) -> Diagnostic | None:
    """The mistake of a row whose tile the pack has removed, or that is new and has no deck."""
    place = row.place(ID.path)
    if id in tiles and not tiles.has(id):
        help = 'delete this row, give it another id, or take the tile out of "remove"'
        return Diagnostic("removed-tile", f'"{id}" is removed from this pack', place, help)
    if id not in tiles and not row.values.get(DECK):
        message = f'there is no tile called "{id}", and a new one needs a deck'
        help = f'name one in a column "deck"; {_IF_A_REMARK}'
        if guess := closest(id, shortlist(id, list(tiles))):
            help += f'\nif it is no new tile: did you mean "{guess}"?'
        return Diagnostic("missing-key", message, row.place(DECK.path), help)
    return None


def _put(fields: dict[str, Any], path: Address, value: Any) -> None:
    """Set a value. None takes the key away, and with it a map that is left empty."""
    key = path[0]
    if path[1:]:
        inner = fields[key] if isinstance(fields.get(key), dict) else {}
        _put(inner, path[1:], value)
        value = inner or None
    if value is None:
        fields.pop(key, None)
    else:
        fields[key] = value
