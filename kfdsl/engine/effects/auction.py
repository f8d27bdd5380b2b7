"""What effects do to the auction: bids that go back, neutral bids, and tiles won or removed at once."""

from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import NEUTRAL, Scope, Site, Stake, without
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.workers import gather
from kfdsl.engine.turns.bidding import bid_sizes, neutral_terms, take_lead
from kfdsl.language.ast.auction import NeutralBid
from kfdsl.model.places import POOL


def return_bid(table: Table, scope: Scope, is_own: bool) -> None:
    site = table.sites.get(scope.tile)
    if site and site.stakes and (stake := site.stake_of(scope.seat) if is_own else site.stakes[-1]):
        _send_back(table, scope.tile, stake)


def return_all_bids(table: Table, tile: int) -> None:
    site = table.sites.get(tile)
    for stake in site.stakes if site else ():
        _send_back(table, tile, stake)


def _send_back(table: Table, tile: int, stake: Stake) -> None:
    if stake.seat == NEUTRAL:
        table.release(stake.goods)
        table.drop_stake(tile, NEUTRAL)
    else:
        gather(table, stake.seat, (tile,))
    table.note(EventKind.RETURN, stake.seat, tile, stake.goods)


def bid_for_nobody(effect: NeutralBid, table: Table, scope: Scope) -> None:
    tile, workers = scope.tile, evaluate(effect.workers, table, scope)
    if tile not in table.offer and tile not in table.turn_order:
        return
    site, terms = table.sites.get(tile), neutral_terms(table, scope.seat, tile)
    fewest, most = bid_sizes(terms, NEUTRAL, site)
    colour = _neutral_colour(effect, table, site) if fewest <= workers <= most else None
    earlier = site.stake_of(NEUTRAL) if site else None
    added = workers - (earlier.workers if earlier else 0)
    if colour is not None and added <= table.in_pool(colour):
        table.remove(NEUTRAL, POOL, colour, added)
        table.note(EventKind.NEUTRAL_BID, NEUTRAL, tile, ((colour, workers),))
        take_lead(table, tile, Stake(NEUTRAL, colour, workers, (), terms.extra))


def _neutral_colour(effect: NeutralBid, table: Table, site: Site | None) -> int | None:
    """The colour of the bid, or None if it can have none that the tile takes."""
    if effect.colour is None:
        return site.colour if site else table.chance.piece(table.bag, table.lookups.colours)
    colour = effect.colour.kinds[0]
    return colour if site is None or site.colour == colour else None


def win_tile(table: Table, scope: Scope) -> None:
    """Give a tile on offer to the actor. Those who have used it stay on it until the bids are settled."""
    if scope.tile in table.offer:
        return_all_bids(table, scope.tile)
        table.offer = without(table.offer, scope.tile)
        table.note(EventKind.WIN, scope.seat, scope.tile)
        table.acquire(scope.seat, scope.tile)
