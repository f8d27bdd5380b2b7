"""Bids on the offered and the turn-order tiles."""

from __future__ import annotations

from collections.abc import Collection

from kfdsl.core.diagnostics import IllegalMove
from kfdsl.core.moves import Bid
from kfdsl.core.rules import BID_RECOLOUR
from kfdsl.core.state import Site, Stake
from kfdsl.engine.workforce import field, from_screen
from kfdsl.language.table import FINISH, Occasion, Table


def bid_colours(table: Table, seat: int, tile: int, site: Site, own: Stake | None) -> Collection[int]:
    """The colours in which a player may bid on a tile that has one."""
    if own:
        return (own.colour,)
    if site.stakes and table.rule(BID_RECOLOUR, seat, tile) >> site.stakes[-1].colour & 1:
        return table.rules.pieces.colours
    return (site.colour,)


def check_bid(table: Table, seat: int, bid: Bid) -> Bid:
    name, kinds = table.rules.tiles[bid.tile].id, table.rules.pieces.kinds
    if bid.tile not in table.offer and bid.tile not in table.turn_order:
        raise IllegalMove(f"{name} is not up for bidding")
    if bid.workers < 1:
        raise IllegalMove("a bid takes at least 1 worker")
    site = table.sites.get(bid.tile)
    own = site.stake_of(seat) if site else None
    if site and bid.colour not in bid_colours(table, seat, bid.tile, site, own):
        raise IllegalMove(f"a bid on {name} must be {kinds[(own or site).colour].id} this season")
    if site and site.stakes and bid.workers <= site.stakes[-1].workers:
        leader, _, lead = site.stakes[-1]
        raise IllegalMove(
            f"{table.players[leader].name} leads at {name} with {lead}: bid at least {lead + 1}"
        )
    if own and bid.tile in bid.groups:
        groups = tuple(tile for tile in bid.groups if tile != bid.tile)
        bid = table.rules.moves.bid(bid.tile, bid.colour, bid.workers, groups)
    from_screen(table, seat, ((bid.colour, bid.workers - (own.workers if own else 0)),), bid.groups)
    return bid


def place_bid(table: Table, seat: int, bid: Bid) -> None:
    tile, colour, added = bid.tile, bid.colour, bid.workers
    stake, site = Stake(seat, colour, added), table.sites.get(tile)
    if site is None:
        table.sites[tile] = Site(colour, (stake,))
    else:
        stakes = site.stakes
        if own := site.stake_of(seat):
            stakes = tuple([other for other in stakes if other is not own])
            added -= own.workers
        table.sites[tile] = Site(site.colour, (*stakes, stake), *site[2:])
        if site.stakes and site.stakes[-1] is not own:
            table.fire(Occasion.OUTBID, site.stakes[-1].seat)
            if table.firings:
                table.agenda.append(FINISH)
    field(table, seat, ((colour, added),), bid.groups)
