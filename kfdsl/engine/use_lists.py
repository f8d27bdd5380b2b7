"""Lists the legal uses.

This is the engine's innermost loop, so ordinary tiles have a short way of their own.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from kfdsl.core.moves import Move, Use
from kfdsl.core.pieces import Goods, size
from kfdsl.core.rules import USE_MIXED
from kfdsl.engine.using import is_blocked, use_sizes
from kfdsl.engine.workforce import Team
from kfdsl.language.table import Action, Table


class Usable(NamedTuple):
    """The tiles that have a use, while the same tiles are `upgraded`."""

    upgraded: int
    free: tuple[int, ...]
    tolled: tuple[tuple[int, int, tuple[int, ...]], ...]  # the tile, and its Side.toll
    intricate: tuple[int, ...]  # with any other price, or with rules of their own


def usable_tiles(table: Table) -> Usable:
    in_play = [*table.offer, *table.turn_order]
    for player in table.players:
        in_play += player.village.spots
    free, tolled, intricate = [], [], []
    tiles = table.rules.tiles
    for tile in in_play:
        side = table.side(tile)
        if side.use is None:
            continue
        if tiles[tile].rules or (side.has_price and not side.toll):
            intricate.append(tile)
        elif side.toll:
            tolled.append((tile, *side.toll))
        else:
            free.append(tile)
    return Usable(table.upgraded, tuple(free), tuple(tolled), tuple(intricate))


def list_uses(
    table: Table, seat: int, at_hand: dict[int, int], teams: list[Team], usable: Usable, moves: list[Move]
) -> None:
    """`at_hand` counts the workers behind the screen, by colour."""
    _, free, tolled, intricate = usable
    limits, sites = table.powers[seat].use_limits, table.sites
    if limits is None:
        free, tolled, intricate = (), (), (*free, *[toll[0] for toll in tolled], *intricate)
    elif table.powers[seat].fixed_rules[USE_MIXED]:
        intricate += tuple([tile for tile in (*free, *(toll[0] for toll in tolled)) if tile in sites])
        free = tuple([tile for tile in free if tile not in sites])
        tolled = tuple([toll for toll in tolled if toll[0] not in sites])
    if limits:
        screen = table.players[seat].screen
        dear = []
        for tile, price, kinds in tolled:
            spare = -price
            for kind in kinds:
                spare += screen[kind]
            if spare >= limits[1] or (spare >= 0 and at_hand.keys().isdisjoint(kinds)):
                free += (tile,)
            elif spare >= 0:
                dear.append((tile, spare, kinds))
        if at_hand:
            _from_screen(table, screen, free, limits, moves)
        for colour, groups, outbid in teams:
            if outbid <= limits[1]:
                _by_team(table, colour, groups, outbid, screen[colour], free, limits, moves)
        for tile, spare, kinds in dear:
            for colour, count in at_hand.items():
                count = spare if colour in kinds and spare < count else count
                _by_team(table, colour, (), 0, count, (tile,), limits, moves)
            for colour, groups, outbid in teams:
                count = min(spare, screen[colour]) if colour in kinds else screen[colour]
                _by_team(table, colour, groups, outbid, count, (tile,), limits, moves)
    for tile in intricate:
        moves += _on_any_tile(table, seat, tile, at_hand, teams)


def _from_screen(
    table: Table, screen: list[int], tiles: tuple[int, ...], limits: tuple[int, int], moves: list[Move]
) -> None:
    first_max, room = limits
    book, sites = table.rules.moves, table.sites
    first_uses = book.first_uses[
        tuple([screen[c] if screen[c] < first_max else first_max for c in table.rules.pieces.colours])
    ]
    for tile in tiles:
        if tile not in sites:
            moves += first_uses[tile]
            continue
        colour, _, _, placed, last, uses = sites[tile]
        most = room - placed if uses else first_max
        if screen[colour] < most:
            most = screen[colour]
        if most > last:
            moves += book.uses[colour][most][tile][last:]


def _by_team(
    table: Table,
    colour: int,
    groups: tuple[int, ...],
    outbid: int,
    behind: int,
    tiles: tuple[int, ...],
    limits: tuple[int, int],
    moves: list[Move],
) -> None:
    first_max, room = limits
    book, sites, all_told = table.rules.moves, table.sites, outbid + behind
    for tile in tiles:
        last, most = 0, first_max
        if tile in sites:
            site = sites[tile]
            if site.colour != colour:
                continue
            if site.uses:
                last, most = site.last_use, room - site.placed
        if all_told < most:
            most = all_told
        if not groups:
            moves += book.uses[colour][most][tile][last:] if most > last else ()
            continue
        count = outbid if outbid > last else last + 1
        while count <= most:
            moves.append(Use(book, tile, ((colour, count),), groups))
            count += 1


def _on_any_tile(
    table: Table, seat: int, tile: int, at_hand: dict[int, int], teams: list[Team]
) -> list[Move]:
    site, side, action = table.sites.get(tile), table.side(tile), Action(table, seat, tile)
    fewest, most = use_sizes(table, seat, tile, site)
    if fewest > most or side.use is None:
        return []
    each_use_is_priced = side.has_price and (side.minds_workers or table.powers[seat].pays_with_stand_ins)
    if side.has_price and not each_use_is_priced and side.use.is_blocked(action):
        return []
    crews: dict[int, list[Crew]] = {}
    for colour, groups, outbid in [*((colour, (), 0) for colour in at_hand), *teams]:
        counts = range(outbid or 1, min(most, outbid + at_hand.get(colour, 0)) + 1)
        crews.setdefault(colour, []).extend(
            [(((colour, count),), groups, ((colour, count - outbid),)) for count in counts]
        )
    if site and table.rule(USE_MIXED, seat, tile):
        fielded = list(_mixes([crews[colour] for colour in sorted(crews)], most))
    else:
        fielded = [crew for colour in crews if not site or colour == site.colour for crew in crews[colour]]
    return [
        Use(table.rules.moves, tile, workers, groups)
        for workers, groups, placed in fielded
        if size(workers) >= fewest and not (each_use_is_priced and is_blocked(action, side.use, placed))
    ]


Crew = tuple[Goods, tuple[int, ...], Goods]
"""The workers of one use, the outbid groups among them, and the part that comes from the screen."""


def _mixes(colours: list[list[Crew]], most: int) -> Iterator[Crew]:
    """Every way to join at most one crew of each colour."""
    mixes: list[tuple[int, Crew]] = [(0, ((), (), ()))]
    for crews in colours:
        mixes += [
            (count + more[0][1], (workers + more, tuple(sorted(groups + others)), placed + taken))
            for count, (workers, groups, placed) in mixes
            for more, others, taken in crews
            if count + more[0][1] <= most
        ]
    return (crew for _, crew in mixes)
