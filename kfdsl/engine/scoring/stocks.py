"""A player's pieces as the stocks of an allocation, and which of them can serve which score line."""

from collections import defaultdict
from typing import Final, NamedTuple

from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.model.named_rules import MARKER_SCORES
from kfdsl.model.payments import Heap
from kfdsl.model.places import NOWHERE, SCREEN, is_field


class StockGroup(NamedTuple):
    """Pieces that differ only in kind.

    `place` matters to `here` and to fields, and `tile` to allocation by hand.
    """

    place: int = SCREEN  # and with the screen, all tiles that have no line with `here`
    tile: int = NOWHERE


_LOOSE: Final = StockGroup()


def scoring_heaps(table: Table, seat: int) -> list[Heap]:
    """All that lies behind a player's screen, on their tiles and in their fields."""
    player = table.players[seat]
    places = [(SCREEN, tuple(player.screen)), *[(tile, table.holds[tile]) for tile in player.village.spots]]
    places += sorted(player.herds.items())
    return [
        Heap(place, kind, count) for place, counts in places for kind, count in enumerate(counts) if count
    ]


def serving(table: Table, seat: int, tile: int, here: bool, wanted: int, place: int) -> int:
    """The kinds that, lying at a place, can count as one of the wanted kinds for a line on a tile."""
    return _within_reach(table, seat, tile, here, wanted, place) & ~idle_marker(table, seat)


def idle_marker(table: Table, seat: int) -> int:
    """The marker as a bit mask, if it cannot score as nobody won it. Otherwise 0."""
    marker = table.rules.pieces.marker
    return 0 if table.is_marker_won or marker is None or not table.rule(MARKER_SCORES, seat) else 1 << marker


def _within_reach(table: Table, seat: int, tile: int, here: bool, wanted: int, place: int) -> int:
    powers, lookups = table.powers[seat], table.lookups
    if here:
        stand_ins = powers.when_scoring_here.standing_for(wanted)
        if place == tile or (is_field(place) and place in table.fields_here(Scope(seat, tile))):
            return wanted | stand_ins
        return stand_ins & lookups.on_screen if place < 0 else 0
    kinds = powers.when_scoring.widen(wanted)
    return kinds if place < 0 or is_field(place) else kinds & lookups.on_tiles


class Stocks:
    """A player's pieces, counted by group and kind. A set of stocks is a bit mask over `counts`."""

    def __init__(self, table: Table, seat: int, stores: list[int]) -> None:
        """`stores` are the tiles with a line that says `here`."""
        player = table.players[seat]
        self._table, self._seat, self._stores, self._kinds = table, seat, stores, len(table.nothing)
        loose = table.pieces_of(seat)
        self._groups = groups = {_LOOSE: loose}
        for tile in stores:
            if (store := StockGroup(tile)) not in groups:
                groups[store] = list(table.holds[tile])
                for kind in table.lookups.carted:
                    loose[kind] -= table.holds[tile][kind]
        for field, herd in sorted(player.herds.items()):
            groups[StockGroup(field)] = list(herd)
            for kind, count in enumerate(herd):
                loose[kind] -= count
        for place, kind, tile in player.assigned:
            group = self._group_of(place)
            groups[group][kind] -= 1
            groups.setdefault(StockGroup(group.place, tile), [0] * self._kinds)[kind] += 1
        self.counts: list[int] = []
        self._starts: list[tuple[int, int]] = []
        for group, counts in groups.items():
            self._starts.append((len(self.counts), group.place))
            self.counts += counts
        self._present = 0
        for stock, pieces in enumerate(self.counts):
            if pieces:
                self._present |= 1 << stock

    def _group_of(self, place: int) -> StockGroup:
        return StockGroup(place) if place in self._stores or is_field(place) else _LOOSE

    def _open_to(self, tile: int) -> list[tuple[int, int]]:
        """The first stock and the place of each group that a line on this tile may draw on."""
        if tile == NOWHERE or not self._table.by_hand >> self._seat & 1:
            return self._starts
        return [start for start, group in zip(self._starts, self._groups, strict=True) if group.tile == tile]

    def serving(self, tile: int, here: bool, wanted: int) -> int:
        """The stocks that can serve as one of the wanted kinds, and are not empty."""
        stocks = 0
        for first, place in self._open_to(tile):
            stocks |= serving(self._table, self._seat, tile, here, wanted, place) << first
        return stocks & self._present

    def by_field(self, tile: int, wanted: int) -> tuple[dict[int, int], int]:
        """The stocks that can serve in each field, and apart from those the stand-ins behind the screen."""
        kinds = self._table.powers[self._seat].when_scoring.widen(wanted) & ~idle_marker(
            self._table, self._seat
        )
        fields: dict[int, int] = {}
        behind = 0
        for first, place in self._open_to(tile):
            if place == SCREEN:
                behind |= (kinds & self._table.lookups.on_screen) << first & self._present
            elif is_field(place) and (stocks := kinds << first & self._present):
                fields[place] = fields.get(place, 0) | stocks
        return fields, behind

    def add_tokens(self, count: int) -> int:
        """A stock of no pieces, with which several demands share one limit."""
        self.counts.append(count)
        return 1 << len(self.counts) - 1

    def heaps(self) -> dict[int, list[Heap]]:
        """Where the pieces of each stock lie."""
        groups, heaps = list(self._groups), defaultdict(list)
        for place, kind, count in scoring_heaps(self._table, self._seat):
            group = self._group_of(place)
            for piece in self._table.players[self._seat].assigned:
                if piece[:2] == (place, kind):
                    stock = groups.index(StockGroup(group.place, piece.tile)) * self._kinds + kind
                    heaps[stock].append(Heap(place, kind, 1))
                    count -= 1
            if count and (group is not _LOOSE or place == SCREEN or self._table.lookups.on_tiles >> kind & 1):
                heaps[groups.index(group) * self._kinds + kind].append(Heap(place, kind, count))
        return dict(heaps)
