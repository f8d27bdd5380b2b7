"""The zones of a game: each place where pieces or tiles can be, whose it is, and who may look.

Views, sampled games, positions and the invariants are made from this list. Only the two hidden zones of
pieces, the bag and the screens, need code of their own in `visibility.py`. A cache's key is a `snapshot`,
from `snapshots.py`.
"""

from enum import Enum, auto
from typing import Any, NamedTuple

from kfdsl.engine.state.state import State
from kfdsl.model.sorts import Sort


class Visibility(Enum):
    EVERYONE = auto()
    OWNER = auto()  # others see how many there are, of which family or deck
    NOBODY = auto()


class Contents(Enum):
    """How a zone's attribute holds what is in it."""

    TILES = auto()  # a tuple
    COUNTS = auto()  # a list, by kind
    GOODS = auto()
    COUNTS_BY_TILE = auto()
    SITES = auto()
    COUNTS_BY_FIELD = auto()
    TILES_BY_TILE = auto()


class Zone(NamedTuple):
    """One zone. Its `attribute` is one of each Player if it `is_per_player`, and else one of the State."""

    attribute: str
    contents: Contents
    is_per_player: bool = False
    visibility: Visibility = Visibility.NOBODY
    in_positions: bool = False  # for a player's hidden tiles: a position lists them under the same name
    is_screened: bool = False  # hidden only while its owner's screen is
    sort: Sort = Sort.TILE  # of what a position may list in it


ZONES = (
    Zone("bag", Contents.COUNTS),
    Zone("supply", Contents.COUNTS, visibility=Visibility.EVERYONE),
    Zone("spent", Contents.GOODS, visibility=Visibility.EVERYONE),
    Zone("order_bids", Contents.GOODS, visibility=Visibility.EVERYONE),
    Zone("holds", Contents.COUNTS_BY_TILE, visibility=Visibility.EVERYONE),
    Zone("sites", Contents.SITES, visibility=Visibility.EVERYONE),
    Zone("offer", Contents.TILES, visibility=Visibility.EVERYONE),
    Zone("turn_order", Contents.TILES, visibility=Visibility.EVERYONE),
    Zone("boats", Contents.TILES, visibility=Visibility.EVERYONE),
    Zone("arriving", Contents.GOODS, visibility=Visibility.EVERYONE),
    Zone("row", Contents.TILES, visibility=Visibility.EVERYONE),
    Zone("discards", Contents.TILES, visibility=Visibility.EVERYONE),
    Zone("face_down", Contents.TILES),
    Zone("attached", Contents.TILES_BY_TILE, visibility=Visibility.EVERYONE),
    Zone("screen", Contents.COUNTS, is_per_player=True, visibility=Visibility.OWNER, is_screened=True),
    Zone("herds", Contents.COUNTS_BY_FIELD, is_per_player=True, visibility=Visibility.EVERYONE),
    Zone(
        "cards",
        Contents.TILES,
        is_per_player=True,
        visibility=Visibility.OWNER,
        in_positions=True,
        is_screened=True,
        sort=Sort.CARD,
    ),
    Zone("owned", Contents.TILES, is_per_player=True, visibility=Visibility.EVERYONE),
    Zone("hand", Contents.TILES, is_per_player=True, visibility=Visibility.OWNER, in_positions=True),
    Zone("packet", Contents.TILES, is_per_player=True, visibility=Visibility.OWNER),
    Zone("chosen", Contents.TILES, is_per_player=True, visibility=Visibility.OWNER, in_positions=True),
)

HIDDEN = tuple(zone for zone in ZONES if zone.visibility is not Visibility.EVERYONE)
HIDDEN_TILES = tuple(zone for zone in HIDDEN if zone.contents is Contents.TILES)


def holders(state: State, zone: Zone) -> list[Any]:
    """The objects that have the zone's attribute: the players by seat, or else the state alone."""
    return list(state.players) if zone.is_per_player else [state]


def tiles_in(state: State, zone: Zone) -> list[int]:
    held = (getattr(holder, zone.attribute) for holder in holders(state, zone))
    if zone.contents is Contents.TILES_BY_TILE:
        return [tile for by_host in held for tiles in by_host.values() for tile in tiles]
    return [tile for tiles in held for tile in tiles] if zone.contents is Contents.TILES else []
