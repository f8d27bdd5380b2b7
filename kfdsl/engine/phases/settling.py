"""The end of the bidding: who gets which tile, and where the workers go."""

from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import NEUTRAL, NOBODY, Site, Stake, Usage, without
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns.bidding import bid_sizes, bid_terms
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.named_rules import BID_LOSERS, BID_PAID, BID_PRICE, BID_UNSOLD
from kfdsl.model.pieces import Goods, tally


def settle_bids(table: Table) -> None:
    forget_turn_order(table)
    sites = table.sites
    for tile, site in sites.items():
        for stake in site.stakes[:-1]:
            _lose(table, tile, stake)
    unsold = [tile for tile in table.offer if tile not in sites or not sites[tile].stakes]
    staying = tuple([tile for tile in unsold if table.rule(BID_UNSOLD, table.start, tile)])
    for tile in table.offer + table.turn_order:
        if tile not in staying:
            _award(table, tile, sites.get(tile))
    for tile, site in sites.items():
        if site.workers:
            _collect(table, tile, site)
    table.sites, table.offer = {}, staying
    for player in table.players:
        player.staked = ()


def settle_now(table: Table, tile: int) -> None:
    """Settle one tile on offer. Those who have used it stay on it until the others are settled."""
    site = table.sites.get(tile)
    if tile in table.offer and site and site.stakes:
        for stake in site.stakes[:-1]:
            _lose(table, tile, stake)
        _award(table, tile, site)
        table.offer = without(table.offer, tile)
        for stake in site.stakes:
            table.drop_stake(tile, stake.seat)
        for player in table.players:
            player.staked = tuple([other for other in player.staked if other != tile])
        if table.owners[tile] == NOBODY and tile in table.sites:
            table.release(table.sites.pop(tile).workers)


def _award(table: Table, tile: int, site: Site | None) -> None:
    lead = site.stakes[-1] if site and site.stakes else None
    if site and lead and lead.seat != NEUTRAL:
        bid = _less_change(table, tile, site) if table.rule(BID_PRICE, lead.seat, tile) else lead.goods
        _win(table, tile, lead, bid)
        return
    if lead:
        table.release(lead.goods)
    if tile in table.offer:
        table.withdraw(tile, EventKind.NEUTRAL_WIN if lead else EventKind.DISCARD)


def _less_change(table: Table, tile: int, site: Site) -> Goods:
    """Give back what the winner did not need to bid, stand-ins first. The rest is the price."""
    lead, beaten = site.stakes[-1], site.with_stakes(site.colour, site.stakes[:-1])
    price = bid_sizes(bid_terms(table, lead.seat, tile)._replace(extra=lead.extra), lead.seat, beaten)[0]
    workers = [(colour, 1) for colour, count in lead.goods for _ in range(count)]
    workers.sort(key=lambda worker: worker[0] != lead.colour)
    if change := tally(workers[price:]):
        table.give(lead.seat, change)
        table.note(EventKind.RETURN, lead.seat, tile, change)
    return tally(workers[:price])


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


def _win(table: Table, tile: int, stake: Stake, bid: Goods) -> None:
    if table.journal is not None:
        table.note(EventKind.WIN, stake.seat, tile, bid)
    if tile in table.offer:
        table.release(bid)
        table.acquire(stake.seat, tile)
        if table.powers[stake.seat].triggers:
            table.fire(Occasion.WIN_BID, stake.seat, tile, usage=Usage(stake.seat, stake.goods))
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
    """Clear who won the turn-order tiles, and send their bids to the pools."""
    table.release(table.order_bids)
    table.order_bids, table.precedence = (), ()
