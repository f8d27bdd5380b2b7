"""Where every tile and piece is. Seats, tiles and kinds are small integers.

Whatever changes seldom is an immutable value that is replaced whole, so a copy only copies a few flat lists.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple, Self

from mypy_extensions import mypyc_attr

from kfdsl.engine.state.chance import Chance
from kfdsl.model.pieces import Counts, Goods, Kind
from kfdsl.model.village import Village
from kfdsl.support.mypyc_compat import Value, blank

NOBODY: Final = -1
NOWHERE: Final = -1
SCREEN: Final = -2
POOL: Final = -3
"""A place for pieces is a tile's index, SCREEN or POOL."""

SET_UP: Final = -1
MOST_PLAYERS: Final = 12


class Stake(Value):
    """One player's bid on one tile."""

    __slots__ = ("colour", "seat", "workers")

    def __init__(self, seat: int, colour: int, workers: int) -> None:
        self.seat = seat
        self.colour = colour
        self.workers = workers

    def key(self) -> tuple[object, ...]:
        return self.seat, self.colour, self.workers


class Site(Value):
    """The workers at and on one tile this season. Stakes go from the lowest to the lead."""

    __slots__ = ("colour", "last_use", "placed", "stakes", "uses", "workers")

    def __init__(
        self,
        colour: int,
        stakes: tuple[Stake, ...] = (),
        workers: Goods = (),
        placed: int = 0,
        last_use: int = 0,
        uses: int = 0,
    ) -> None:
        self.colour = colour
        self.stakes = stakes
        self.workers = workers
        self.placed = placed
        self.last_use = last_use
        self.uses = uses

    def key(self) -> tuple[object, ...]:
        return self.colour, self.stakes, self.workers, self.placed, self.last_use, self.uses

    def with_stakes(self, colour: int, stakes: tuple[Stake, ...]) -> Site:
        return Site(colour, stakes, self.workers, self.placed, self.last_use, self.uses)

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


@mypyc_attr(serializable=True)
class Player:
    __slots__ = (
        "assigned",
        "chosen",
        "hand",
        "name",
        "owned",
        "packet",
        "points",
        "screen",
        "staked",
        "village",
    )

    def __init__(self, name: str, kinds: int) -> None:
        self.name = name
        self.screen = [0] * kinds
        self.points = 0
        self.village = Village({}, {}, {})
        self.owned: tuple[int, ...] = ()  # in order of acquisition, placed or not
        self.hand: tuple[int, ...] = ()
        self.packet: tuple[int, ...] = ()  # being drafted from
        self.chosen: tuple[int, ...] = ()  # picked from the hand, not yet on offer
        self.staked: tuple[int, ...] = ()  # the tiles where they have a bid
        self.assigned: tuple[Assignment, ...] = ()

    def copy(self) -> Player:
        twin = blank(Player)
        twin.name = self.name
        twin.screen = self.screen[:]
        twin.points = self.points
        twin.village = self.village
        twin.owned = self.owned
        twin.hand = self.hand
        twin.packet = self.packet
        twin.chosen = self.chosen
        twin.staked = self.staked
        twin.assigned = self.assigned
        return twin

    @property
    def unplaced(self) -> list[int]:
        spots = self.village.spots
        return [tile for tile in self.owned if tile not in spots]


@mypyc_attr(serializable=True)
class State:
    __slots__ = (
        "bag", "boats", "chance", "dealt", "holds", "nothing", "offer", "order_bids", "owners", "players",
        "precedence", "season", "shown", "sites", "spent", "start", "supply", "turn_order", "upgraded",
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
        self.nothing: Counts = (0,) * len(kinds)
        self.holds = [self.nothing] * tiles  # a boat holds its cargo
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
        twin = blank(type(self))
        twin.chance = self.chance.copy()
        twin.players = [player.copy() for player in self.players]
        twin.start = self.start
        twin.season = self.season
        twin.bag = self.bag[:]
        twin.supply = self.supply[:]
        twin.spent = self.spent
        twin.order_bids = self.order_bids
        twin.nothing = self.nothing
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

    def seats_from(self, first: int) -> tuple[int, ...]:
        return _seats_from(first, len(self.players))

    def is_upgraded(self, tile: int) -> bool:
        return bool(self.upgraded >> tile & 1)


def without(tiles: tuple[int, ...], tile: int) -> tuple[int, ...]:
    at = tiles.index(tile)
    return tiles[:at] + tiles[at + 1 :]


@cache
def _seats_from(first: int, players: int) -> tuple[int, ...]:
    return (*range(first, players), *range(first))
