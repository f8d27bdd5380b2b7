"""Where every tile and piece is. Seats, tiles and kinds are small integers.

Whatever changes seldom is an immutable value that is replaced whole, so a copy only copies a few flat lists.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Self

from kfdsl.core.chance import Chance
from kfdsl.core.pieces import Counts, Goods, Kind
from kfdsl.core.village import Village

NOBODY = -1
NOWHERE = -1
SCREEN = -2
POOL = -3
"""A place for pieces is a tile's index, SCREEN or POOL."""

SET_UP = -1


class Stake(NamedTuple):
    """One player's bid on one tile."""

    seat: int
    colour: int
    workers: int


class Site(NamedTuple):
    """The workers at and on one tile this season. Stakes go from the lowest to the lead."""

    colour: int
    stakes: tuple[Stake, ...] = ()
    workers: Goods = ()
    placed: int = 0
    last_use: int = 0
    uses: int = 0

    def stake_of(self, seat: int) -> Stake | None:
        for stake in self.stakes:
            if stake.seat == seat:
                return stake
        return None


class Assignment(NamedTuple):
    """One piece, lying at `place`, that its owner gave to a scoring tile by hand."""

    place: int
    kind: int
    tile: int


class Player:
    __slots__ = ("assigned", "chosen", "hand", "name", "owned", "packet", "points", "screen", "village")

    def __init__(self, name: str, kinds: int) -> None:
        self.name = name
        self.screen = [0] * kinds
        self.points = 0
        self.village = Village()
        self.owned: tuple[int, ...] = ()  # in order of acquisition, placed or not
        self.hand: tuple[int, ...] = ()
        self.packet: tuple[int, ...] = ()  # being drafted from
        self.chosen: tuple[int, ...] = ()  # picked from the hand, not yet on offer
        self.assigned: tuple[Assignment, ...] = ()

    def copy(self) -> Player:
        twin = Player.__new__(Player)
        twin.name = self.name
        twin.screen = self.screen[:]
        twin.points = self.points
        twin.village = self.village
        twin.owned = self.owned
        twin.hand = self.hand
        twin.packet = self.packet
        twin.chosen = self.chosen
        twin.assigned = self.assigned
        return twin

    @property
    def unplaced(self) -> list[int]:
        spots = self.village.spots
        return [tile for tile in self.owned if tile not in spots]


class State:
    __slots__ = (
        "bag", "boats", "chance", "dealt", "holds", "offer", "order_bids", "owners", "players", "precedence",
        "season", "shown", "sites", "spent", "start", "supply", "turn_order", "upgraded",
    )  # fmt: skip

    def __init__(self, names: Sequence[str], kinds: Sequence[Kind], tiles: int, chance: Chance) -> None:
        self.chance = chance
        self.players = [Player(name, len(kinds)) for name in names]
        self.start = 0
        self.season = SET_UP
        self.bag = [kind.count if kind.blind else 0 for kind in kinds]
        self.supply = [0 if kind.blind else kind.count for kind in kinds]
        self.spent: Goods = ()  # paid, and back in the pools when the effect ends
        self.order_bids: Goods = ()  # won turn-order tiles, and back in the pools when the boats are taken
        self.holds: list[Counts] = [(0,) * len(kinds)] * tiles  # a boat holds its cargo
        self.owners = [NOBODY] * tiles
        self.upgraded = 0  # this and the next two are bit masks over tiles
        self.dealt = 0  # out of their decks
        self.shown = 0  # seen by everyone
        self.offer: tuple[int, ...] = ()
        self.turn_order: tuple[int, ...] = ()
        self.boats: tuple[int, ...] = ()
        self.sites: dict[int, Site] = {}
        self.precedence: tuple[tuple[int, int], ...] = ()  # turn-order tile and winning seat

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.chance = self.chance.copy()
        twin.players = [player.copy() for player in self.players]
        twin.start = self.start
        twin.season = self.season
        twin.bag = self.bag[:]
        twin.supply = self.supply[:]
        twin.spent = self.spent
        twin.order_bids = self.order_bids
        twin.holds = self.holds[:]
        twin.owners = self.owners[:]
        twin.upgraded = self.upgraded
        twin.dealt = self.dealt
        twin.shown = self.shown
        twin.offer = self.offer
        twin.turn_order = self.turn_order
        twin.boats = self.boats
        twin.sites = self.sites.copy()
        twin.precedence = self.precedence
        return twin

    def seats_from(self, first: int) -> list[int]:
        return [*range(first, len(self.players)), *range(first)]

    def is_upgraded(self, tile: int) -> bool:
        return bool(self.upgraded >> tile & 1)
