"""Bids on the offered and the turn-order tiles."""

from __future__ import annotations

from kfdsl.engine.moves.types import Bid
from kfdsl.engine.state.state import Site, Stake
from kfdsl.engine.state.table import FINISH, Table
from kfdsl.engine.state.workers import from_screen, gather, withdraw_stake
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.named_rules import BID_RECOLOUR
from kfdsl.support.diagnostics import IllegalMove


def bid_colour(table: Table, seat: int, tile: int, site: Site) -> int | None:
    """The colour in which a player must bid on a tile that has one, or None if any will do."""
    if own := site.stake_of(seat):
        return own.colour
    if site.stakes and table.rule(BID_RECOLOUR, seat, tile) >> site.stakes[-1].colour & 1:
        return None
    return site.colour


def check_bid(table: Table, seat: int, bid: Bid) -> Bid:
    name, kinds = table.rules.tiles[bid.tile].id, table.rules.pieces.kinds
    if bid.tile not in table.offer and bid.tile not in table.turn_order:
        raise IllegalMove(f"{name} is not up for bidding")
    if bid.workers < 1:
        raise IllegalMove("a bid takes at least 1 worker")
    site = table.sites.get(bid.tile)
    own = site.stake_of(seat) if site else None
    if site and bid_colour(table, seat, bid.tile, site) not in (None, bid.colour):
        raise IllegalMove(f"a bid on {name} must be {kinds[(own or site).colour].id} this season")
    if site and site.stakes and bid.workers <= site.stakes[-1].workers:
        leader, lead = table.players[site.stakes[-1].seat].name, site.stakes[-1].workers
        raise IllegalMove(f"{leader} leads at {name} with {lead}: bid at least {lead + 1}")
    if own and bid.tile in bid.groups:
        groups = tuple(tile for tile in bid.groups if tile != bid.tile)
        bid = Bid(table.rules.names, bid.tile, bid.colour, bid.workers, groups)
    from_screen(table, seat, ((bid.colour, bid.workers - (own.workers if own else 0)),), bid.groups)
    return bid


def place_bid(table: Table, seat: int, bid: Bid) -> None:
    tile, colour, player = bid.tile, bid.colour, table.players[seat]
    stake, site = Stake(seat, colour, bid.workers), table.sites.get(tile)
    if site is None:
        table.sites[tile] = Site(colour, (stake,))
        player.staked += (tile,)
    else:
        stakes = site.stakes
        if tile in player.staked:
            stakes = withdraw_stake(site, seat, player)
        else:
            player.staked += (tile,)
        table.sites[tile] = site.with_stakes(site.colour, (*stakes, stake))
        if site.stakes and site.stakes[-1].seat != seat:
            table.fire(Occasion.OUTBID, site.stakes[-1].seat)
            if table.firings:
                table.agenda.append(FINISH)
    if bid.groups:
        gather(table, seat, bid.groups)
    player.lose(colour, bid.workers)
