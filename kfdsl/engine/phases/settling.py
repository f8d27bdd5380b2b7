"""The end of the bidding: who gets which tile, and where the workers go."""

from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import NEUTRAL, NOBODY, Site, Stake, Usage
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.named_rules import BID_LOSERS, BID_PAID


def settle_bids(table: Table) -> None:
    forget_turn_order(table)
    sites = table.sites
    for tile, site in sites.items():
        for stake in site.stakes[:-1]:
            _lose(table, tile, stake)
    for tile in table.offer + table.turn_order:
        lead = sites[tile].stakes[-1] if tile in sites and sites[tile].stakes else None
        if lead and lead.seat != NEUTRAL:
            _win(table, tile, lead)
            continue
        if lead:
            table.release(lead.goods)
        if tile in table.offer:
            table.withdraw(tile, EventKind.NEUTRAL_WIN if lead else EventKind.DISCARD)
    for tile, site in sites.items():
        if site.workers:
            _collect(table, tile, site)
    table.sites, table.offer = {}, ()
    for player in table.players:
        player.staked = ()


def _lose(table: Table, tile: int, stake: Stake) -> None:
    if stake.seat == NEUTRAL:
        table.release(stake.goods)
        return
    bid, returned = stake.goods, table.rule(BID_LOSERS, stake.seat, tile)
    if returned:
        table.give(stake.seat, bid)
    else:
        table.release(bid)
    table.note(EventKind.LOSE, stake.seat, tile, bid, returned)


def _win(table: Table, tile: int, stake: Stake) -> None:
    bid = stake.goods
    if table.journal is not None:
        table.note(EventKind.WIN, stake.seat, tile, bid)
    if tile in table.offer:
        table.release(bid)
        table.acquire(stake.seat, tile)
        if table.powers[stake.seat].triggers:
            table.fire(Occasion.WIN_BID, stake.seat, tile, usage=Usage(stake.seat, bid))
    else:
        if table.rule(BID_PAID, stake.seat, tile):
            table.release(bid)
        else:
            table.order_bids += bid
        table.precedence += ((tile, stake),)


def _collect(table: Table, tile: int, site: Site) -> None:
    seat = site.stakes[-1].seat if site.stakes else table.owners[tile]
    if seat in (NOBODY, NEUTRAL):
        table.release(site.workers)
        return
    table.give(seat, site.workers)
    if table.journal is not None:
        table.note(EventKind.COLLECT, seat, tile, site.workers)


def forget_turn_order(table: Table) -> None:
    """The bids that won turn-order tiles go to their pools."""
    table.release(table.order_bids)
    table.order_bids, table.precedence = (), ()
