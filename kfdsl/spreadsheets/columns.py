"""The columns of a sheet. They come from the model of a tile: one for each key that holds a value."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Any, get_args, get_origin

from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import TileForm
from kfdsl.packs.player_counts import PlayerCounts
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.fields import Text
from kfdsl.yamlio.forms import YamlForm, type_and_mark
from kfdsl.yamlio.nodes import MapNode

_FREE_TEXT = ("name", "note", "text", "art")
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

    @property
    def subject(self) -> str:
        """What it holds: the same for cargo.spring and cargo.summer, or for score and upgraded.score."""
        return self.path[self.path[0] == "upgraded"]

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


def kind_at(path: Address) -> CellKind:
    return next(column.kind for column in _model_columns() if path[: len(column.path)] == column.path)


def map_entry(header: str) -> Column | None:
    """The column of a header that leads into a map, such as cargo.spring, even if no tile has it yet."""
    keys = [identifier(key) for key in header.split(".")]
    for column in _model_columns():
        depth = len(column.path)
        if column.is_map and tuple(keys[:depth]) == column.path and keys[depth:] and all(keys):
            return column.entry(".".join(keys[depth:]))
    return None


@cache
def _model_columns() -> tuple[Column, ...]:
    return tuple(_columns_in(TileForm, ()))


def _columns_in(form: type[YamlForm], within: Address) -> Iterator[Column]:
    keys = form.key_names()
    for key in dict.fromkeys([*(key for key in _FIRST if key in keys), *keys]):
        path, held = (*within, key), type_and_mark(form.declared_keys()[key].annotation)[0]
        if isinstance(held, type) and issubclass(held, YamlForm):
            yield from _columns_in(held, path)
        elif get_origin(held) is dict:
            yield replace(_column(path, type_and_mark(get_args(held)[1])[0]), is_map=True)
        else:
            yield _column(path, held)


def _column(path: Address, held: Any) -> Column:
    if get_origin(held) is list and _is_scalar(type_and_mark(item := get_args(held)[0])[0]):
        return Column(path, CellKind.SENTENCES if item == Text else CellKind.LIST)
    if held is PlayerCounts:
        return Column(path, CellKind.LIST)
    if _is_scalar(held):
        return Column(path, CellKind.FREE_TEXT if path[-1] in _FREE_TEXT else CellKind.VALUE)
    raise TypeError(f"a cell cannot hold {'.'.join(path)}, which is {held}")


def _is_scalar(held: Any) -> bool:
    return isinstance(held, type) and issubclass(held, str | int)
