"""Lists the legal uses.

This is the engine's innermost loop, so ordinary tiles have a short way of their own.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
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

    def setting_apart(self, tiles: Container[int]) -> Usable:
        """With those tiles among the intricate ones."""
        ordinary = (*self.free, *[toll[0] for toll in self.tolled])
        return Usable(
            self.upgraded,
            tuple([tile for tile in self.free if tile not in tiles]),
            tuple([toll for toll in self.tolled if toll[0] not in tiles]),
            (*[tile for tile in ordinary if tile in tiles], *self.intricate),
        )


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
    powers = table.powers[seat]
    if powers.use_limits is None:
        usable = usable.setting_apart(range(len(table.owners)))
    else:
        if powers.fixed_rules[USE_MIXED]:
            usable = usable.setting_apart(table.sites)
        _on_ordinary_tiles(
            table, table.players[seat].screen, at_hand, teams, usable, powers.use_limits, moves
        )
    for tile in usable.intricate:
        moves += _on_any_tile(table, seat, tile, at_hand, teams)


def _on_ordinary_tiles(
    table: Table,
    screen: list[int],
    at_hand: dict[int, int],
    teams: list[Team],
    usable: Usable,
    limits: tuple[int, int],
    moves: list[Move],
) -> None:
    affordable, room = list(usable.free), limits[1]
    for tile, price, kinds in usable.tolled:
        spare = -price
        for kind in kinds:
            spare += screen[kind]
        if spare < 0:
            continue
        if spare >= room or at_hand.keys().isdisjoint(kinds):
            affordable.append(tile)
            continue
        # Workers that are placed here cannot pay the price.
        for colour, behind in at_hand.items():
            _by_team(
                table, colour, (), 0, min(spare, behind) if colour in kinds else behind, [tile], limits, moves
            )
        for colour, groups, outbid in teams:
            behind = min(spare, screen[colour]) if colour in kinds else screen[colour]
            _by_team(table, colour, groups, outbid, behind, [tile], limits, moves)
    if at_hand:
        _from_screen(table, screen, affordable, limits, moves)
    for colour, groups, outbid in teams:
        if outbid <= room:
            _by_team(table, colour, groups, outbid, screen[colour], affordable, limits, moves)


def _from_screen(
    table: Table, screen: list[int], tiles: list[int], limits: tuple[int, int], moves: list[Move]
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
    tiles: list[int],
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
