"""Where every tile and piece is. Seats, tiles and kinds are small integers, and `zones.py` says who may look.

Whatever changes seldom is an immutable value that is replaced whole, so a copy only copies a few flat lists.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import add
from typing import Final, NamedTuple, Self

from mypy_extensions import mypyc_attr

from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.lookups import SideLookup, lookups_of
from kfdsl.engine.state.powers import Sources
from kfdsl.language.ruleset import Ruleset, Side
from kfdsl.model.payments import Heap, counts_of
from kfdsl.model.pieces import Counts, Goods, kinds_in
from kfdsl.model.places import NOWHERE, SCREEN, is_field, side_place, tile_of, tile_of_side
from kfdsl.model.village import Village
from kfdsl.support.mypyc_compat import Value, blank

NOBODY: Final = -1
SET_UP: Final = -1
NEUTRAL: Final = 99
"""The seat of a bid that is nobody's. It is past the last player, so that no list takes it for one."""


class Stake(Value):
    """One bid on one tile: a player's, or a NEUTRAL one.

    `mix` is its workers if some of them stand in for its colour, and otherwise empty. `extra` is what the
    rule bid.extra added when it was made.
    """

    __slots__ = ("colour", "extra", "mix", "seat", "workers")

    def __init__(self, seat: int, colour: int, workers: int, mix: Goods = (), extra: int = 0) -> None:
        self.seat = seat
        self.colour = colour
        self.workers = workers
        self.mix = mix
        self.extra = extra

    def key(self) -> tuple[object, ...]:
        return self.seat, self.colour, self.workers, self.mix, self.extra

    @property
    def goods(self) -> Goods:
        return self.mix or ((self.colour, self.workers),)

    @property
    def strength(self) -> int:
        return self.workers + self.extra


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


class Usage(Value):
    """The use of a tile that is going on. It `is_copy` inside a use that another tile has copied."""

    __slots__ = ("is_copy", "user", "workers")

    def __init__(self, user: int, workers: Goods, is_copy: bool = False) -> None:
        self.user = user
        self.workers = workers
        self.is_copy = is_copy

    def key(self) -> tuple[object, ...]:
        return self.user, self.workers, self.is_copy


class Scope(Value):
    """Who carries out an effect or is measured, and the tile, and perhaps the field, that "here" means.

    `side` is where the sentence is printed, if that may be elsewhere than on the side that the tile shows: on
    an attachment, say, or on a tile whose use is copied. `villager` is given only where it is not the tile's
    owner whose tiles an expression counts.
    """

    __slots__ = ("field", "seat", "side", "tile", "usage", "villager")

    def __init__(
        self,
        seat: int,
        tile: int = NOWHERE,
        usage: Usage | None = None,
        side: int = NOWHERE,
        field: int = NOWHERE,
        villager: int = NOBODY,
    ) -> None:
        self.seat = seat
        self.tile = tile
        self.usage = usage
        self.side = side
        self.field = field
        self.villager = villager

    def key(self) -> tuple[object, ...]:
        return self.seat, self.tile, self.usage, self.side, self.field, self.villager

    def by(self, seat: int) -> Scope:
        """This scope with another player acting."""
        return Scope(seat, self.tile, self.usage, self.side, self.field)

    @property
    def carrier(self) -> int:
        """The tile, card or attachment on which the sentence is printed."""
        return self.tile if self.side == NOWHERE else tile_of_side(self.side)


class Assignment(NamedTuple):
    """One piece, lying at `place`, that its owner gave to a scoring tile by hand."""

    place: int
    kind: int
    tile: int


@mypyc_attr(serializable=True)
class Player:
    __slots__ = (
        "assigned",
        "cards",
        "chosen",
        "done",
        "hand",
        "has_passed",
        "herds",
        "known",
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
        self.known = [0] * kinds  # how many of those anyone who has watched can be sure of
        self.points = 0
        self.village = Village({}, {}, {})
        self.owned: tuple[int, ...] = ()  # in order of acquisition, placed or not
        self.hand: tuple[int, ...] = ()
        self.cards: tuple[int, ...] = ()
        self.herds: dict[int, Counts] = {}  # by field, none of them empty; replaced whole
        self.packet: tuple[int, ...] = ()  # being drafted from
        self.chosen: tuple[int, ...] = ()  # picked from the hand, not yet on offer
        self.staked: tuple[int, ...] = ()  # the tiles where they have a bid
        self.assigned: tuple[Assignment, ...] = ()
        self.done: tuple[object, ...] = ()  # this season: the actions and triggers that have a limit for it
        self.has_passed = False  # at any time in this season

    def copy(self) -> Player:
        twin = blank(Player)
        twin.name = self.name
        twin.screen = self.screen[:]
        twin.known = self.known[:]
        twin.points = self.points
        twin.village = self.village
        twin.owned = self.owned
        twin.hand = self.hand
        twin.cards = self.cards
        twin.herds = self.herds
        twin.packet = self.packet
        twin.chosen = self.chosen
        twin.staked = self.staked
        twin.assigned = self.assigned
        twin.done = self.done
        twin.has_passed = self.has_passed
        return twin

    def lose(self, kind: int, count: int) -> None:
        """Take pieces from behind the screen, in plain sight."""
        self.screen[kind] -= count
        known = self.known[kind]
        if known:
            self.known[kind] = known - count if known > count else 0

    def regain(self, goods: Goods) -> None:
        """Put pieces behind the screen, in plain sight."""
        for kind, count in goods:
            self.screen[kind] += count
            self.known[kind] += count

    def add_herd(self, field: int, herd: Counts) -> None:
        there = self.herds.get(field)
        self.change_herd(field, herd if there is None else tuple(map(add, there, herd)))

    def change_herd(self, field: int, herd: Counts) -> None:
        herds = self.herds.copy()
        if any(herd):
            herds[field] = herd
        else:
            del herds[field]
        self.herds = herds

    @property
    def unplaced(self) -> list[int]:
        spots = self.village.spots
        return [tile for tile in self.owned if tile not in spots]


@mypyc_attr(serializable=True)
class State:
    __slots__ = (
        "arriving", "attached", "awaited", "bag", "boat_order", "boats", "chance", "dealt", "discards",
        "face_down", "face_down_on", "featured", "holds", "is_marker_won", "lookups", "nothing", "offer",
        "order_bids", "owners", "players", "powers", "precedence", "row", "rules", "season", "shown", "sites",
        "spent", "start", "supply", "turn_order", "upgraded",
    )  # fmt: skip

    def __init__(self, rules: Ruleset, names: Sequence[str], chance: Chance) -> None:
        kinds, tiles = rules.pieces.kinds, len(rules.tiles)
        self.rules, self.lookups = rules, lookups_of(rules)
        self.powers = [self.lookups.common_powers] * len(names)
        self.chance = chance
        self.players = [Player(name, len(kinds)) for name in names]
        self.start = 0
        self.is_marker_won = True  # and did not merely pass to its holder
        self.season = SET_UP
        self.bag = [kind.count if kind.blind else 0 for kind in kinds]
        self.supply = [0 if kind.blind else kind.count for kind in kinds]
        self.spent: Goods = ()  # paid, and back in the pools when the effect ends
        self.order_bids: Goods = ()  # won turn-order tiles, and back in the pools when the boats are taken
        self.nothing: Counts = (0,) * len(kinds)
        self.holds = [self.nothing] * tiles  # a boat holds its cargo
        self.owners = [NOBODY] * tiles
        self.upgraded = 0  # this and the next three are bit masks over tiles
        self.dealt = 0  # out of their decks
        self.shown = 0  # seen by everyone
        self.awaited = 0  # featured, and never yet shown
        self.featured: tuple[int, ...] = ()  # sure to come up, as everyone knows
        self.offer: tuple[int, ...] = ()
        self.turn_order: tuple[int, ...] = ()
        self.boats: tuple[int, ...] = ()
        self.sites: dict[int, Site] = {}
        self.precedence: tuple[tuple[int, Stake], ...] = ()  # each turn-order tile that was won, and its bid
        self.boat_order: tuple[int, ...] = ()  # the seats, as they last took boats
        self.arriving: Goods = ()  # gained, and waiting to be given a tile or a field
        self.row: tuple[int, ...] = ()  # the open cards, of all decks
        self.discards: tuple[int, ...] = ()
        self.face_down: tuple[int, ...] = ()  # cards that are cargo
        self.face_down_on: tuple[int, ...] = ()  # the boat of each
        self.attached: dict[int, tuple[int, ...]] = {}  # by the tile or boat that has them; replaced whole

    def copy(self) -> Self:
        twin = blank(type(self))
        twin.rules, twin.lookups = self.rules, self.lookups
        twin.powers = self.powers[:]
        twin.chance = self.chance.copy()
        twin.players = [player.copy() for player in self.players]
        twin.start = self.start
        twin.is_marker_won = self.is_marker_won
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
        twin.awaited = self.awaited
        twin.featured = self.featured
        twin.offer = self.offer
        twin.turn_order = self.turn_order
        twin.boats = self.boats
        twin.sites = self.sites.copy()
        twin.precedence = self.precedence
        twin.boat_order = self.boat_order
        twin.arriving = self.arriving
        twin.row = self.row
        twin.discards = self.discards
        twin.face_down = self.face_down
        twin.face_down_on = self.face_down_on
        twin.attached = self.attached
        return twin

    def seats_from(self, first: int) -> tuple[int, ...]:
        return _seats_from(first, len(self.players))

    def is_upgraded(self, tile: int) -> bool:
        return bool(self.upgraded >> tile & 1)

    def side(self, tile: int) -> Side:
        printed = self.rules.tiles[tile]
        return (printed.back or printed.front) if self.upgraded >> tile & 1 else printed.front

    def shown_side(self, tile: int) -> int:
        return NOWHERE if tile == NOWHERE else side_place(tile, self.is_upgraded(tile))

    def lookup_of(self, tile: int) -> SideLookup:
        lookup = self.lookups.tiles[tile]
        return lookup.back if self.upgraded >> tile & 1 else lookup.front

    def owner_of(self, tile: int) -> int:
        return NOBODY if tile == NOWHERE else self.owners[tile]

    def name_of(self, seat: int) -> str:
        return "a neutral bid" if seat == NEUTRAL else self.players[seat].name

    def is_in_play(self, tile: int) -> bool:
        return (
            self.owners[tile] != NOBODY or tile in self.offer or tile in self.turn_order or tile in self.boats
        )

    def shared_cards(self) -> list[int]:
        """The open cards that hold for everyone."""
        shared = self.lookups.shared_cards
        return [card for card in self.row if shared >> card & 1] if shared else []

    def shared_sources(self) -> Sources:
        tiles = self.lookups.tiles
        return tuple([(card, False, NOWHERE) for card in self.shared_cards() if tiles[card].has_abilities])

    def drop_stake(self, tile: int, seat: int) -> None:
        """Take a bid off a tile. A tile with no workers left has no colour."""
        site = self.sites[tile]
        stakes = tuple([stake for stake in site.stakes if stake.seat != seat])
        if site.uses or any(stake.colour == site.colour for stake in stakes):
            self.sites[tile] = site.with_stakes(site.colour, stakes)
        elif stakes:
            self.sites[tile] = site.with_stakes(stakes[-1].colour, stakes)
        else:
            del self.sites[tile]

    def villager(self, scope: Scope) -> int:
        """Whose tiles an expression counts."""
        if scope.villager != NOBODY:
            return scope.villager
        owner = self.owner_of(scope.tile)
        return scope.seat if owner == NOBODY else owner

    def village_of(self, scope: Scope) -> Village:
        return self.players[self.villager(scope)].village

    def pieces_of(self, seat: int) -> list[int]:
        """A player's pieces by kind: behind the screen, on their tiles, and in their fields."""
        player = self.players[seat]
        counts = player.screen[:]
        for tile in player.village.spots:
            held = self.holds[tile]
            if held != self.nothing:
                for kind in self.lookups.carted:
                    counts[kind] += held[kind]
        for herd in player.herds.values():
            for kind in kinds_in(self.lookups.in_fields):
                counts[kind] += herd[kind]
        return counts

    def heaps_of(self, seat: int, mask: int) -> list[Heap]:
        """A player's pieces of some kinds, place by place."""
        player = self.players[seat]
        heaps = []
        for kind in kinds_in(mask):
            if player.screen[kind]:
                heaps.append(Heap(SCREEN, kind, player.screen[kind]))
        if mask & self.lookups.in_fields:
            heaps += self._heaps_in(player, tuple(player.herds), mask)
        if mask := mask & self.lookups.on_tiles:
            for tile in player.village.spots:
                if self.holds[tile] != self.nothing:
                    heaps += self.heaps_on(tile, mask)
        return heaps

    def heaps_on(self, tile: int, mask: int) -> list[Heap]:
        held = self.holds[tile]
        return [Heap(tile, kind, held[kind]) for kind in kinds_in(mask) if held[kind]]

    def fields_here(self, scope: Scope) -> tuple[int, ...]:
        """The field of an `each field`, or else those of this tile, if it lies in a village."""
        owner = self.owner_of(scope.tile)
        if owner == NOBODY or scope.tile not in self.players[owner].village.spots:
            return ()
        fields = self.players[owner].village.fields()
        return fields.of_tile(scope.tile) if scope.field == NOWHERE else (fields.containing(scope.field),)

    def heaps_here(self, scope: Scope, mask: int) -> list[Heap]:
        heaps = self.heaps_on(scope.tile, mask)
        if mask & self.lookups.in_fields and (fields := self.fields_here(scope)):
            heaps += self._heaps_in(self.players[self.owners[scope.tile]], fields, mask)
        return heaps

    def pieces_here(self, scope: Scope, mask: int) -> Counts:
        """The pieces on this tile, by kind. Only the kinds of the mask are sure to be counted."""
        if mask & self.lookups.in_fields:
            return counts_of(self.heaps_here(scope, mask), len(self.nothing))
        return self.holds[scope.tile]

    def _heaps_in(self, player: Player, fields: tuple[int, ...], mask: int) -> list[Heap]:
        herds = [(field, player.herds[field]) for field in sorted(fields) if field in player.herds]
        return [
            Heap(field, kind, herd[kind]) for field, herd in herds for kind in kinds_in(mask) if herd[kind]
        ]

    def whole_field(self, place: int) -> int:
        """The place that stands for a field, from any of its corners. Any other place stays as it is."""
        if not is_field(place) or (owner := self.owners[tile_of(place)]) == NOBODY:
            return place
        village = self.players[owner].village
        return village.fields().containing(place) if tile_of(place) in village.spots else place

    def in_pool(self, kind: int) -> int:
        """How many can be taken by name. An open kind that was spent into the bag can only be drawn."""
        return self.supply[kind] + (self.bag[kind] if self.lookups.starts_blind[kind] else 0)


def without(tiles: tuple[int, ...], tile: int) -> tuple[int, ...]:
    at = tiles.index(tile)
    return tiles[:at] + tiles[at + 1 :]


@cache
def _seats_from(first: int, players: int) -> tuple[int, ...]:
    return (*range(first, players), *range(first))
