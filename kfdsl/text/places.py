"""Places in English, by what a player sees of a village: its tiles' names, and how they lie."""

from collections.abc import Iterable

from kfdsl.language.ruleset import Ruleset
from kfdsl.model.hexes import AROUND, Cell, opposite
from kfdsl.model.places import is_field, is_group, tile_and_corner, tile_of
from kfdsl.model.village import Village

_CORNERS = ("upper right", "right", "lower right", "lower left", "left", "upper left")
_BEYOND_EDGES = (
    "above",
    "to the upper right of",
    "to the lower right of",
    "below",
    "to the lower left of",
    "to the upper left of",
)


def corner_as_it_lies(village: Village, field: int) -> int:
    """The corner after which a field is named, from 0 at the top right."""
    tile, corner = tile_and_corner(field)
    return (corner - 1 + village.spots[tile].turn) % 6


def place_name(ruleset: Ruleset, place: int, villages: Iterable[Village]) -> str:
    """A place in words, such as "Key mine", or "the upper left field of Key mine"."""
    name = ruleset.tiles[tile_of(place)].name
    if not is_field(place):
        return f"those outbid at {name}" if is_group(place) else name
    for village in villages:
        if tile_of(place) in village.spots:
            return f"the {_CORNERS[corner_as_it_lies(village, place)]} field of {name}"
    return f"a field of {name}"


def cell_name(ruleset: Ruleset, village: Village, cell: Cell) -> str:
    """Where a cell lies from its oldest neighbour, such as "below Home 1"."""
    for tile, spot in village.spots.items():
        if spot.cell in AROUND[cell]:
            return f"{_BEYOND_EDGES[opposite(AROUND[cell].index(spot.cell))]} {ruleset.tiles[tile].name}"
    return "on its own"
