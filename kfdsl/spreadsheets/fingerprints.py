"""Short hashes of a tile's fields, by which an import knows what each cell held when it was exported.

A row's *stamp* is its last cell, with one word for each field: a hash of the key, then a hash of the value.
The words are all consonants, so that no spreadsheet converts them and no "replace all" is likely to hit one.
Users keep their sheets, so the hashes must stay the same in every release.
"""

import hashlib
import json
import re
from functools import cache

from kfdsl.spreadsheets.columns import ID, NAME, Column, columns_of
from kfdsl.spreadsheets.notation import Value, meaning
from kfdsl.support.spelling import default_name
from kfdsl.yamlio.nodes import MapNode, value_of

HEADER = "x-exported"
_CONSONANTS = str.maketrans("0123456789abcdef", "bcdfghjkmnpqstvz")
_WORD = re.compile(r"\b([a-z]{5})([a-z]{7})\b")

Fingerprints = dict[str, str]
"""The hash of each field's value, under the hash of its key."""


def is_header(cell: object) -> bool:
    """Whether a cell heads the column of stamps, in any letter case and with any punctuation."""
    return re.sub(r"[\W_]", "", str(cell).lower()) == HEADER.replace("-", "")


def digest(value: object, letters: int = 7) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:letters].translate(_CONSONANTS)


@cache
def key_of(column: Column) -> str:
    return digest(column.path, 5)


NOTHING = digest(None)
TILE = key_of(ID)
ORIGIN = digest("the name of the pack", 5)


def fingerprint(id: str, column: Column, value: Value) -> str:
    """The hash of what a field of this tile means, however it is spelt."""
    if value is None or (column == NAME and value == default_name(id)):
        return NOTHING
    return digest(id if column == ID else meaning(value, column.kind))


def of_tile(id: str, tiles: MapNode) -> Fingerprints:
    """The fingerprints of the fields that a tile has. A tile that is not there has none."""
    if not tiles.has(id):
        return {}
    tile = tiles.map_at(id)
    values = {column: value_of(tile.at(*column.path)) for column in columns_of([tile])} | {ID: id}
    return {key_of(key): fingerprint(id, key, value) for key, value in values.items() if value is not None}


def stamp_of(fingerprints: Fingerprints) -> str:
    return " ".join(key + value for key, value in fingerprints.items())


def read_stamp(stamp: str | None) -> Fingerprints:
    return dict(_WORD.findall((stamp or "").lower()))
