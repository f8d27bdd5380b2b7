"""Where pieces can be, as integers: a tile's index, a corner of a tile for its field, or one of these."""

from typing import Final

NOWHERE: Final = -1
SCREEN: Final = -2
POOL: Final = -3

_FIRST_FIELD: Final = 10_000
_AFTER_FIELDS: Final = 100_000


def field_place(tile: int, corner: int) -> int:
    """Corner k, from 1 to 6, lies between the printed edges k and k + 1, however the tile is turned."""
    return _FIRST_FIELD + 6 * tile + corner - 1


def is_field(place: int) -> bool:
    return _FIRST_FIELD <= place < _AFTER_FIELDS


def tile_and_corner(place: int) -> tuple[int, int]:
    return (place - _FIRST_FIELD) // 6, (place - _FIRST_FIELD) % 6 + 1
