"""The columns of a sheet. They come from the model of a tile: one for each key that holds a value."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import TileForm
from kfdsl.packs.player_counts import PlayerCounts
from kfdsl.support.diagnostics import Span
from kfdsl.support.spelling import closest, identifier
from kfdsl.yamlio.fields import Text
from kfdsl.yamlio.forms import YamlForm
from kfdsl.yamlio.nodes import MapNode, Null

_FREE_TEXT = ("name", "note", "text", "art")
_LIKELY_KEYS = {"season": "deck", "notes": "note"}
# The order in which people write a tile. Other keys follow in the order of the model.
_FIRST = ("name", "deck", "roads", "water", "cost", "use", "score", "ability", "upgraded")


class CellKind(Enum):
    FREE_TEXT = auto()  # its letter case and spacing count
    VALUE = auto()  # one sentence, name or number
    SENTENCES = auto()
    LIST = auto()  # of names or numbers


@dataclass(frozen=True, slots=True)
class Column:
    path: Address  # the keys inside a tile, such as ("upgraded", "cost") or ("rules", "use.max")
    kind: CellKind
    is_map: bool = False  # it stands for one column for each name in the map

    @property
    def header(self) -> str:
        return ".".join(self.path)

    def is_like(self, other: "Column") -> bool:
        """Whether both hold the same thing, as cargo.spring and cargo.summer, or score and upgraded.score."""
        one, two = (each.path[each.path[0] == "upgraded" :] for each in (self, other))
        return one[0] == two[0]

    def entry(self, name: str) -> "Column":
        return Column((*self.path, name), self.kind)


ID = Column(("id",), CellKind.VALUE)
NAME = Column(("name",), CellKind.FREE_TEXT)
DECK = Column(("deck",), CellKind.VALUE)


def columns_of(tiles: Iterable[MapNode]) -> list[Column]:
    """Every column of a fixed key, and one for each name that these tiles have in a map."""
    tiles = list(tiles)
    columns = [ID]
    for column in _model_columns():
        if column.is_map:
            names = dict.fromkeys(name for tile in tiles for name in tile.map_at(*column.path))
            columns += map(column.entry, names)
        else:
            columns.append(column)
    return columns


def in_order(fields: Mapping[str, Any], within: Address = ()) -> dict[str, Any]:
    """A tile's fields in the order of the columns."""
    depth = len(within)
    keys = [column.path[depth] for column in _model_columns() if column.path[:-1][:depth] == within]
    ordered = {key: fields[key] for key in (*keys, *fields) if key in fields}
    return {
        key: in_order(value, (*within, key)) if isinstance(value, dict) else value
        for key, value in ordered.items()
    }


def kind_at(path: Address) -> CellKind:
    return next(column.kind for column in _model_columns() if path[: len(column.path)] == column.path)


class Headers:
    """Finds the column that a header means, in any letter case, and with spaces in place of dots."""

    def __init__(self, content: MapNode) -> None:
        tiles = content.map_at("tiles")
        self._columns = {_loose(each.header): each for each in columns_of(map(tiles.map_at, tiles))}

    def column(self, header: str) -> Column | None:
        words = [TileForm.spellings.get(word, word) for word in _loose(header).split("_")]
        if known := self._columns.get("_".join(words)):
            return known
        keys = [identifier(key) for key in header.split(".")]
        for column in _model_columns():
            depth = len(column.path)
            if column.is_map and tuple(keys[:depth]) == column.path and keys[depth:] and all(keys):
                return column.entry(".".join(keys[depth:]))
        return None

    def likely_column(self, header: str) -> Column | None:
        """The column of a header that is no key but has only one reading, such as "Season"."""
        word = _loose(header)
        return self._columns.get(_LIKELY_KEYS.get(word) or re.sub("^upgrade_", "upgraded_", word))

    def advice(self, header: str) -> str | None:
        """A "did you mean" for a header that comes near a key."""
        word = _loose(header)
        for column in _model_columns():
            if column.is_map and word.startswith(_loose(column.header)):
                name = word.removeprefix(_loose(column.header)).strip("_") or "NAME"
                return f'did you mean "{column.header}.{name}"?'
        endings = (known for known in self._columns if known.endswith(f"_{word}"))
        guess = next(endings, None) or _usual_key(word) or closest(word, self._columns)
        return f'did you mean "{self._columns[guess].header}"?' if guess in self._columns else None


def _usual_key(word: str) -> str | None:
    """The key that the model names in its advice, as "score" for "points"."""
    named = re.fullmatch(r'write "(\w+)"', TileForm.home_of(word, Null(Span(word))) or "")
    return named[1] if named else None


def _loose(header: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", header).lower()))


@cache
def _model_columns() -> tuple[Column, ...]:
    return tuple(_columns_in(TileForm, ()))


def _columns_in(form: type[YamlForm], within: Address) -> Iterator[Column]:
    keys = form.key_names()
    for key in dict.fromkeys([*(key for key in _FIRST if key in keys), *keys]):
        path, held = (*within, key), _bare(form.declared_keys()[key].annotation)
        if isinstance(held, type) and issubclass(held, YamlForm):
            yield from _columns_in(held, path)
        elif get_origin(held) is dict:
            yield replace(_column(path, _bare(get_args(held)[1])), is_map=True)
        else:
            yield _column(path, held)


def _column(path: Address, held: Any) -> Column:
    if get_origin(held) is list and _is_scalar(_bare(item := get_args(held)[0])):
        return Column(path, CellKind.SENTENCES if item == Text else CellKind.LIST)
    if held is PlayerCounts:
        return Column(path, CellKind.LIST)
    if _is_scalar(held):
        return Column(path, CellKind.FREE_TEXT if path[-1] in _FREE_TEXT else CellKind.VALUE)
    raise TypeError(f"a cell cannot hold {'.'.join(path)}, which is {held}")


def _is_scalar(held: Any) -> bool:
    return isinstance(held, type) and issubclass(held, str | int)


def _bare(annotation: Any) -> Any:
    """The type without `Annotated` and `| None`."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        choices = [choice for choice in get_args(annotation) if choice is not NoneType]
        return _bare(choices[0]) if len(choices) == 1 else annotation
    return annotation
