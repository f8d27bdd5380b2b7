"""Bids on the offered and the turn-order tiles."""

from typing import Final, NamedTuple

from kfdsl.engine.moves.types import Bid, MixedBid
from kfdsl.engine.state.evaluate import rule_for_everyone
from kfdsl.engine.state.state import NEUTRAL, Site, Stake, Usage
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.workers import from_screen, gather
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.named_rules import BID_RECOLOUR, BID_TERMS, RULES
from kfdsl.model.pieces import Goods, kinds_in, size, tally
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import counted


class BidTerms(NamedTuple):
    """The values of the rules in BID_TERMS, for one player on one tile."""

    fewest: int
    most: int
    extra: int
    step: int


_USUAL_TERMS: Final = BidTerms(*[rule.default for rule in RULES.values() if rule.index in BID_TERMS])


def bid_terms(table: Table, seat: int, tile: int) -> BidTerms:
    if table.powers[seat].has_usual_bids:
        return _USUAL_TERMS
    return BidTerms(*[table.rule(rule, seat, tile) for rule in BID_TERMS])


def neutral_terms(table: Table, actor: int, tile: int) -> BidTerms:
    """The terms for a neutral bid, which no player's own abilities change."""
    return BidTerms(*[rule_for_everyone(rule, table, actor, tile) for rule in BID_TERMS])


def bid_sizes(terms: BidTerms, seat: int, site: Site | None) -> tuple[int, int]:
    """The fewest and the most workers that a player's whole bid can now have. A bid only ever grows."""
    own = site.stake_of(seat) if site else None
    fewest = max(terms.fewest, own.workers + 1 if own else 1)
    if site and site.stakes and site.stakes[-1].seat != seat:
        fewest = max(fewest, site.stakes[-1].strength + terms.step - terms.extra)
    return fewest, terms.most


def bid_colours(table: Table, seat: int, tile: int, site: Site | None) -> int:
    """The colours in which a player can bid on a tile, as a bit mask."""
    if site is None:
        return table.lookups.workers
    if own := site.stake_of(seat):
        return 1 << own.colour
    if site.stakes and table.rule(BID_RECOLOUR, seat, tile) >> site.stakes[-1].colour & 1:
        return table.lookups.workers
    return 1 << site.colour


def workers_of(bid: Bid | MixedBid) -> Goods:
    return ((bid.colour, bid.workers),) if isinstance(bid, Bid) else bid.workers


def check_bid(table: Table, seat: int, bid: Bid | MixedBid) -> Bid | MixedBid:
    tile, name, names = bid.tile, table.rules.tiles[bid.tile].id, table.lookups.names
    if tile not in table.offer and tile not in table.turn_order:
        raise IllegalMove(f"{name} is not up for bidding")
    workers, site = tally(workers_of(bid)), table.sites.get(tile)
    if not workers:
        raise IllegalMove("a bid takes at least 1 worker")
    own = site.stake_of(seat) if site else None
    groups = tuple([group for group in bid.groups if group != tile or not own])
    added = dict(workers)
    for colour, count in own.goods if own else ():
        added[colour] = added.get(colour, 0) - count
    colours = bid_colours(table, seat, tile, site)
    new = tuple([(colour, count) for colour, count in added.items() if count > 0])
    if table.powers[seat].when_bidding.colour_of(new, colours) is None:
        if len(kinds_in(colours)) == 1:
            raise IllegalMove(f"a bid on {name} must be {names.kinds[kinds_in(colours)[0]]} this season")
        if len(workers) > 1:
            raise IllegalMove("a bid is one number of workers, all of one colour")
    _check_size(table, seat, tile, size(workers))
    if own and min(added.values()) < 0:
        raise IllegalMove(f"the {table.rules.pieces.english(own.goods)} at {name} stay in the bid")
    from_screen(table, seat, new, groups)
    if len(workers) > 1:
        return MixedBid(names, tile, workers, groups)
    return Bid(names, tile, workers[0][0], workers[0][1], groups)


def _check_size(table: Table, seat: int, tile: int, workers: int) -> None:
    name, site, terms = table.rules.tiles[tile].id, table.sites.get(tile), bid_terms(table, seat, tile)
    fewest, most = bid_sizes(terms, seat, site)
    if workers > most or fewest > most:
        raise IllegalMove(f"a bid on {name} takes at most {counted(most, 'worker')}")
    if workers < fewest and site and site.stakes:
        lead = site.stakes[-1]
        strength = f", which count as {lead.strength}" if lead.extra else ""
        raise IllegalMove(
            f"{table.name_of(lead.seat)} leads at {name} with {lead.workers}{strength}: bid at least {fewest}"
        )
    if workers < fewest:
        raise IllegalMove(f"a bid on {name} takes at least {counted(fewest, 'worker')}")


def place_bid(table: Table, seat: int, bid: Bid | MixedBid) -> None:
    tile, player, powers = bid.tile, table.players[seat], table.powers[seat]
    workers, site = workers_of(bid), table.sites.get(tile)
    extra = bid_terms(table, seat, tile).extra
    stake = Stake(seat, workers[0][0], workers[0][1], (), extra)
    own = site.stake_of(seat) if site else None
    if table.lookups.mixes_workers:
        colours = bid_colours(table, seat, tile, site)
        colour = own.colour if own else powers.when_bidding.colour_of(workers, colours)
        if colour is not None and workers != ((colour, size(workers)),):
            stake = Stake(seat, colour, size(workers), workers, extra)
    if own:
        player.regain(own.goods)
    else:
        player.staked += (tile,)
    take_lead(table, tile, stake)
    if bid.groups:
        gather(table, seat, bid.groups)
    for colour, count in workers:
        player.lose(colour, count)
    if powers.triggers:
        table.fire(Occasion.BID, seat, usage=Usage(seat, workers))


def take_lead(table: Table, tile: int, stake: Stake) -> None:
    """Put a bid on top of the others, in the place of any earlier one of the same seat."""
    site = table.sites.get(tile)
    if site is None:
        table.sites[tile] = Site(stake.colour, (stake,))
        return
    others = [other for other in site.stakes if other.seat != stake.seat]
    table.sites[tile] = site.with_stakes(site.colour, (*others, stake))
    if site.stakes and (leader := site.stakes[-1].seat) != stake.seat and leader != NEUTRAL:
        table.fire(Occasion.OUTBID, leader)
