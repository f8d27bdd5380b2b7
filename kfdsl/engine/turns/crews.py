"""The bids and uses whose workers are of several colours, for which the grid of moves has no cells."""

from typing import Final

from kfdsl.engine.moves.types import Bid, MixedBid, Move, Use
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.workers import movable_groups
from kfdsl.engine.turns.bidding import bid_colours, bid_sizes, bid_terms
from kfdsl.engine.turns.move_grid import GridColumns
from kfdsl.engine.turns.using import can_pay, use_colours, use_sizes
from kfdsl.model.named_rules import NO_LIMIT
from kfdsl.model.pieces import Goods, kinds_in, mask_of, tally

MOST_CREWS: Final = 2000

Crew = tuple[int, Goods, tuple[int, ...]]
"""The workers of one move: how many, which, and the outbid groups among them."""


def crews_of(table: Table, seat: int, colours: int, most: int) -> list[Crew]:
    """Every crew that a player can make of these colours. Past MOST_CREWS, only so many of each size."""
    screen = table.players[seat].screen
    parts: list[list[Crew]] = [
        [(count, ((colour, count),), ()) for count in range(1, min(most, screen[colour]) + 1)]
        for colour in kinds_in(colours)
    ]
    for tile, stake in sorted(movable_groups(table, seat), key=lambda group: group[0]):
        if not mask_of(colour for colour, _ in stake.goods) & ~colours:
            parts.append([(stake.workers, stake.goods, (tile,))])
    crews: list[Crew] = [(0, (), ())]
    for ways in parts:
        crews += [
            (count + more, tally(workers + also) if group else workers + also, groups + group)
            for count, workers, groups in crews
            for more, also, group in ways
            if count + more <= most
        ]
        if len(crews) > MOST_CREWS:
            crews = _some_of_each_size(crews)
    return crews[1:]


def _some_of_each_size(crews: list[Crew]) -> list[Crew]:
    by_size: dict[int, list[Crew]] = {}
    for crew in crews:
        by_size.setdefault(crew[0], []).append(crew)
    return [crew for alike in by_size.values() for crew in alike[: max(1, MOST_CREWS // 2 // len(by_size))]]


def mixed_uses(table: Table, seat: int, mixing: list[tuple[int, int, int]]) -> list[Move]:
    """The uses in two colours or more, of tiles that each come with their fewest and most workers."""
    every = crews_of(table, seat, table.lookups.workers, max([most for _, _, most in mixing]))
    crews = [crew for crew in every if len(crew[1]) > 1]
    return [use for tile, fewest, most in mixing for use in _uses(table, seat, tile, fewest, most, crews)]


def _uses(table: Table, seat: int, tile: int, fewest: int, most: int, crews: list[Crew]) -> list[Move]:
    is_free = not table.lookup_of(tile).has_price
    return [
        Use(table.lookups.names, tile, workers, groups)
        for count, workers, groups in crews
        if fewest <= count <= most and (is_free or can_pay(table, seat, tile, workers, groups))
    ]


class StandInMoves:
    """All the bids and uses of a player whose workers may stand in for each other."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._crews: dict[tuple[int, ...], list[Crew]] = {}

    def on(self, columns: GridColumns) -> list[Move]:
        bids = [bid for tile in columns.bids for bid in self._bids(tile)]
        return bids + [use for tile in columns.uses for use in self._uses(tile)]

    def _within(self, mixes: list[int]) -> list[Crew]:
        """The crews whose colours all lie in one of these bit masks."""
        table, key = self._table, tuple(mixes)
        if key not in self._crews:
            every = [crews_of(table, self._seat, mix & table.lookups.workers, NO_LIMIT) for mix in mixes]
            self._crews[key] = list(dict.fromkeys([crew for crews in every for crew in crews]))
        return self._crews[key]

    def _bids(self, tile: int) -> list[Move]:
        table, seat, names = self._table, self._seat, self._table.lookups.names
        site, stand_ins = table.sites.get(tile), table.powers[seat].when_bidding
        own = site.stake_of(seat) if site else None
        fewest, most = bid_sizes(bid_terms(table, seat, tile), seat, site)
        mixes = [stand_ins.widen(1 << colour) for colour in kinds_in(bid_colours(table, seat, tile, site))]
        moves: list[Move] = []
        for count, added, groups in self._within(mixes):
            if fewest <= count + (own.workers if own else 0) <= most and tile not in groups:
                workers = tally(own.goods + added) if own else added
                if len(workers) > 1:
                    moves.append(MixedBid(names, tile, workers, groups))
                else:
                    moves.append(Bid(names, tile, workers[0][0], workers[0][1], groups))
        return moves

    def _uses(self, tile: int) -> list[Move]:
        table, seat, site = self._table, self._seat, self._table.sites.get(tile)
        if table.lookup_of(tile).effect is None:
            return []
        fewest, most = use_sizes(table, seat, tile, site)
        colours, may_mix = use_colours(table, seat, tile, site)
        stand_ins = table.powers[seat].when_using
        mixes = [colours] if may_mix else [stand_ins.widen(1 << colour) for colour in kinds_in(colours)]
        return _uses(table, seat, tile, fewest, most, self._within(mixes))
