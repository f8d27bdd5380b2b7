"""The end of the bidding: who gets which tile, and where the workers go."""

from kfdsl.core.events import Happening
from kfdsl.core.rules import BID_LOSERS
from kfdsl.core.state import NOBODY
from kfdsl.language.table import Table


def settle_bids(table: Table) -> None:
    forget_turn_order(table)
    sites, offer = table.sites, table.offer
    for tile, site in sites.items():
        for seat, colour, workers in site.stakes[:-1]:
            returned = table.rule(BID_LOSERS, seat, tile)
            if returned:
                table.give(seat, ((colour, workers),))
            else:
                table.release(((colour, workers),))
            table.note(Happening.LOSE, seat, tile, ((colour, workers),), returned)
    winners = {tile: site.stakes[-1] for tile, site in sites.items() if site.stakes}
    for tile in offer + table.turn_order:
        if tile in winners:
            seat, colour, workers = winners[tile]
            table.note(Happening.WIN, seat, tile, ((colour, workers),))
            if tile in offer:
                table.release(((colour, workers),))
                table.acquire(seat, tile)
            else:
                table.order_bids += ((colour, workers),)
                table.precedence += ((tile, seat),)
        elif tile in offer:
            table.withdraw(tile)
    for tile, site in sites.items():
        seat = winners[tile].seat if tile in winners else table.owners[tile]
        if seat == NOBODY:
            table.release(site.workers)
        elif site.workers:
            table.give(seat, site.workers)
            table.note(Happening.COLLECT, seat, tile, site.workers)
    table.sites, table.offer = {}, ()


def forget_turn_order(table: Table) -> None:
    """The bids that won turn-order tiles go to their pools."""
    table.release(table.order_bids)
    table.order_bids, table.precedence = (), ()
