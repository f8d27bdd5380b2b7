"""Where pieces can be, as integers: a tile's index, a field, an outbid group, or one of these."""

from typing import Final

NOWHERE: Final = -1
SCREEN: Final = -2
POOL: Final = -3

_FIRST_FIELD: Final = 10_000
_AFTER_FIELDS: Final = 100_000


def field_place(tile: int, corner: int) -> int:
    """The place of the field at corner k (1 to 6), between the printed edges k and k + 1 at any turn."""
    return _FIRST_FIELD + 6 * tile + corner - 1


def is_field(place: int) -> bool:
    return _FIRST_FIELD <= place < _AFTER_FIELDS


def tile_and_corner(place: int) -> tuple[int, int]:
    return (place - _FIRST_FIELD) // 6, (place - _FIRST_FIELD) % 6 + 1


def group_place(tile: int) -> int:
    """Where a player's outbid workers stand, beside that tile."""
    return _AFTER_FIELDS + tile


def is_group(place: int) -> bool:
    return place >= _AFTER_FIELDS


def tile_of(place: int) -> int:
    """The tile that a place is on or beside. SCREEN and POOL stay as they are."""
    if place < _FIRST_FIELD:
        return place
    return place - _AFTER_FIELDS if place >= _AFTER_FIELDS else (place - _FIRST_FIELD) // 6


def side_place(tile: int, is_upgraded: bool = False) -> int:
    """One side of a tile, as a number of its own kind. No pieces lie there."""
    return 2 * tile + is_upgraded


def tile_of_side(side: int) -> int:
    return side >> 1
