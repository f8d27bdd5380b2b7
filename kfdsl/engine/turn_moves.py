"""The legal bids and uses at one tile, under any rules. `openings` lists the ordinary cases faster."""

from __future__ import annotations

from kfdsl.core.moves import Bid, Move, Use
from kfdsl.core.pieces import Goods
from kfdsl.core.rules import USE_MIXED
from kfdsl.engine.bidding import bid_colours
from kfdsl.engine.using import is_blocked, use_sizes
from kfdsl.engine.workforce import Team
from kfdsl.language.table import Action, Table

Crew = tuple[int, Goods, tuple[int, ...], Goods]
"""The workers of one use: how many, which, the outbid groups among them, and the part from the screen."""


def bids_at(table: Table, seat: int, tile: int, teams: list[Team]) -> list[Move]:
    """`teams` has one with no outbid group for each colour behind the screen."""
    site, screen = table.sites.get(tile), table.players[seat].screen
    own = site.stake_of(seat) if site else None
    colours = bid_colours(table, seat, tile, site, own) if site else table.rules.pieces.colours
    lead, there = site.stakes[-1].workers if site and site.stakes else 0, own.workers if own else 0
    return [
        Bid(table.rules.moves, tile, colour, workers, groups)
        for colour, groups, outbid in teams
        if colour in colours and tile not in groups
        for workers in range(max(lead + 1, there + outbid), there + outbid + screen[colour] + 1)
    ]


def uses_of(table: Table, seat: int, tile: int, teams: list[Team]) -> list[Move]:
    site, side = table.sites.get(tile), table.side(tile)
    fewest, most = use_sizes(table, seat, tile, site)
    if fewest > most or side.use is None:
        return []
    action, screen = Action(table, seat, tile), table.players[seat].screen
    price_varies = side.has_price and (side.minds_workers or table.powers[seat].pays_with_stand_ins)
    if side.has_price and not price_varies and side.use.is_blocked(action):
        return []
    mixed = site and table.rule(USE_MIXED, seat, tile)
    by_colour: dict[int, list[Crew]] = {}
    for colour, groups, outbid in teams:
        if mixed or not site or colour == site.colour:
            crews = by_colour.setdefault(colour, [])
            for count in range(outbid or 1, min(most, outbid + screen[colour]) + 1):
                crews.append((count, ((colour, count),), groups, ((colour, count - outbid),)))
    fielded: list[Crew] = []
    for colour in sorted(by_colour):
        fielded += _joined(fielded, by_colour[colour], most) if mixed and fielded else ()
        fielded += by_colour[colour]
    return [
        Use(table.rules.moves, tile, workers, groups)
        for count, workers, groups, placed in fielded
        if count >= fewest and not (price_varies and is_blocked(action, side.use, placed))
    ]


def _joined(crews: list[Crew], others: list[Crew], most: int) -> list[Crew]:
    return [
        (count + more, workers + their_workers, tuple(sorted(groups + their_groups)), placed + their_placed)
        for count, workers, groups, placed in crews
        for more, their_workers, their_groups, their_placed in others
        if count + more <= most
    ]
