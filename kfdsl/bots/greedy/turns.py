"""The choice of a turn: the bid or the use that is worth most beyond the workers that it takes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from math import inf
from typing import Final

from kfdsl.bots.greedy.rivals import Rivals
from kfdsl.bots.greedy.values.appraisals import worth_of
from kfdsl.bots.greedy.values.valuation import SeatValuation
from kfdsl.engine.moves.types import PASS, Bid, Move, Use
from kfdsl.engine.state.state import NEUTRAL, NOBODY, Scope, Site
from kfdsl.engine.state.workers import outbid_teams
from kfdsl.engine.turns.bidding import BidTerms, bid_colours, bid_sizes, bid_terms
from kfdsl.engine.visibility import Backs
from kfdsl.language.ast.footprint import Fact
from kfdsl.model.named_rules import BID_LOSERS, NO_LIMIT, PASS_FINAL, USE_COLOUR, USE_MAX, USE_MIXED
from kfdsl.model.places import NOWHERE

_TRIFLE: Final = 0.05
_RETURNED: Final = 0.9  # the share of its worth that an outbid worker keeps, where losing bids come back
_HIGHEST_JUMP: Final = 4
_ANY_COLOUR: Final = -1
_USUAL_TERMS: Final = BidTerms(1, NO_LIMIT, 0, 1)

Referee = Callable[[Move], Move | None]
"""Gives a move as the game takes it, or None if it is illegal."""

Workers = tuple[float, int, tuple[int, ...]]
"""Workers to put down: what they cost, how many they are, and the outbid groups among them."""

Target = tuple[float, bool, int, float, int, int, int]
"""A bid or a use to look at: a bound on its priority, whether it is a bid, its tile, its worth, the fewest
workers, their colour, and the seat that would get them at the end of the season."""

Option = tuple[float, bool, int, int, int, tuple[int, ...]]
"""A move: its priority, whether it is a bid, its tile, colour and workers, and the outbid groups."""


class TurnOptions:
    """The sensible moves of one turn, found without listing the legal ones."""

    def __init__(self, valuation: SeatValuation, backs: Mapping[int, Backs], referee: Referee) -> None:
        table, seat = valuation.table, valuation.seat
        self._valuation, self._referee, self._table = valuation, referee, table
        self._rivals = Rivals(table, seat, backs, valuation.traits)
        self._weights, self._stage = valuation.weights, valuation.stage
        self._teams = outbid_teams(table, seat)
        self._screen = screen = table.players[seat].screen
        # These three are by each colour that the player has. The first two also hold _ANY_COLOUR.
        self._most = most = {colour: screen[colour] for colour in table.lookups.colours if screen[colour]}
        self._cheapest: dict[int, float] = {}
        self._costs: dict[int, tuple[float, float]] = {}  # of a worker, and of an outbid one
        for colour, _, outbid in self._teams:
            most[colour] = max(most.get(colour, 0), screen[colour] + outbid)
        most[_ANY_COLOUR] = max(most.values()) if most else 0
        # What a worker is worth once this season is over.
        self._kept = valuation.prices if valuation.holdings.left else valuation.inventory.points
        self._tile_worths: dict[int, float] = {}
        self._picks: list[float] = []
        self._found: list[Option] = []
        self._bar = _TRIFLE
        self._is_choosy = True  # only an option that beats those before it is of interest

    def best(self, passes: int) -> Move:
        """The best move. If none pays, it looks again with cheaper workers, as a pass may end the season."""
        if not self._most[_ANY_COLOUR]:
            return PASS
        patience = min(1.0, self._weights.patience[self._stage])
        if self._table.rule(PASS_FINAL, self._valuation.seat):
            patience = 0.0
        return self._best(1.0) or self._best(patience * self._rivals.chance_of_another_turn(passes)) or PASS

    def _best(self, share: float) -> Move | None:
        self._find(share, _TRIFLE, True)
        if not self._found:
            return None
        return self._legal(self._found[-1]) or next(self.ranked(_TRIFLE, share), None)

    def ranked(self, least_gain: float, share: float = 1.0) -> Iterator[Move]:
        """For each tile and colour, the best way to bid and to use, from the best down."""
        self._find(share, least_gain, False)
        return filter(None, map(self._legal, sorted(self._found, reverse=True)))

    def _find(self, share: float, bar: float, is_choosy: bool) -> None:
        self._found, self._bar, self._is_choosy = [], bar, is_choosy
        self._price_workers(share)
        targets = self._uses() + self._bids()
        if forbidden := self._valuation.holdings.forbidden:
            targets = [target for target in targets if target[2] not in forbidden]
        targets.sort(reverse=True)
        for bound, is_bid, tile, worth, needed, only, heir in targets:
            if bound <= self._bar:
                break
            for colour in self._costs if only == _ANY_COLOUR else [only]:
                if self._most[colour] >= needed:
                    if is_bid:
                        self._bid(tile, worth, colour, needed)
                    else:
                        self._use(tile, worth, colour, needed, heir)

    def _price_workers(self, share: float) -> None:
        """Prices a worker at its worth after the season, and a share of what else it might do in it."""
        valuation, weights, stage, screen = self._valuation, self._weights, self._stage, self._screen
        colours, spare = self._table.lookups.colours, valuation.holdings.pack.spare_prices[self._table.season]
        workers, least = 0, inf
        for colour in colours:
            workers += screen[colour]
        plenty = (1 + 6 * weights.plenty[stage]) / (1 + weights.plenty[stage] * workers)
        for colour in colours:
            most = self._most.get(colour)
            if most is None:
                continue
            kept, worth = self._kept[colour], spare[colour]
            if colour in valuation.traits.rare_colours:  # it pays only by being put down
                worth *= weights.rare_spent[stage]
                kept = max(min(kept, worth), valuation.inventory.points[colour])
            full = max(worth, kept) * plenty * (1 + weights.scarcity[stage] / (1 + screen[colour]))
            cheapest = outbid = cost = kept + (full - kept) * share if full > kept else full
            if most > screen[colour]:
                lowest = kept * _RETURNED if self._table.rule(BID_LOSERS, valuation.seat) else 0.0
                outbid = max(lowest, full * min(1.0, weights.outbid[stage]) * share)
                cheapest = min(cost, outbid)
            self._costs[colour], self._cheapest[colour] = (cost, outbid), cheapest
            if cheapest < least:
                least = cheapest
        self._cheapest[_ANY_COLOUR] = least

    def _legal(self, option: Option) -> Move | None:
        _, is_bid, tile, colour, workers, groups = option
        names = self._table.lookups.names
        if is_bid:
            return self._referee(Bid(names, tile, colour, workers, groups))
        return self._referee(Use(names, tile, ((colour, workers),), groups))

    def _keep(self, option: Option) -> None:
        self._found.append(option)
        if self._is_choosy:
            self._bar = option[0]

    def _gather(self, colour: int, needed: int, target: int) -> Workers | None:
        """The cheapest way to put down so many workers. A bid cannot take the group at its own `target`."""
        screen, (each, each_outbid) = self._screen[colour], self._costs[colour]
        best: Workers | None = (needed * each, needed, ()) if screen >= needed else None
        for theirs, groups, outbid in self._teams:
            if theirs == colour and outbid + screen >= needed and target not in groups:
                workers = max(needed, outbid)
                cost = each * (workers - outbid) + outbid * each_outbid
                if best is None or cost < best[0]:
                    best = (cost, workers, groups)
        return best

    def _terms(self, tile: int) -> BidTerms:
        table, seat = self._table, self._valuation.seat
        is_usual = table.powers[seat].has_usual_bids and not table.lookups.tiles[tile].has_own_rules
        return _USUAL_TERMS if is_usual else bid_terms(table, seat, tile)

    def _bids(self) -> list[Target]:
        table, seat, factor = self._table, self._valuation.seat, self._weights.bid_first[self._stage]
        targets: list[Target] = []
        for tile in table.offer + table.turn_order:
            site, colour = table.sites.get(tile), _ANY_COLOUR
            if site and site.stakes and site.stakes[-1].seat == seat:
                continue
            needed = bid_sizes(self._terms(tile), seat, site)[0]
            if site:
                colours = bid_colours(table, seat, tile, site)
                colour = _ANY_COLOUR if colours & colours - 1 else colours.bit_length() - 1
                if self._most.get(colour, 0) < needed:
                    continue
            worth = self._tile_worths.get(tile)
            if worth is None:
                worth = self._tile_worths[tile] = self._worth_of_winning(tile, site)
            bound = (worth - self._cheapest[colour] * needed) * factor
            if bound > self._bar:
                targets.append((bound, True, tile, worth, needed, colour, NOBODY))
        return targets

    def _worth_of_winning(self, tile: int, site: Site | None) -> float:
        is_turn_order = tile in self._table.turn_order
        worth = self._turn_order_worth(tile) if is_turn_order else self._valuation.tile_worth(tile)
        worth *= self._weights.bidding[self._stage]
        if site:
            if site.stakes:
                worth *= 1 + self._weights.contest[self._stage]
                if self._valuation.traits.lines[0][tile].sets and site.stakes[-1].seat != NEUTRAL:
                    worth += self._denial(tile, site.stakes[-1].seat)
            for colour, count in site.workers:
                worth += count * self._kept[colour]
        return worth

    def _denial(self, tile: int, rival: int) -> float:
        """What it is worth to keep a rival from scoring the tile's sets."""
        holdings, table, points = self._valuation.holdings, self._table, 0.0
        halves = holdings.pack.half_prices[table.season]
        for sets in holdings.sets_of(table, tile, False):
            if holdings.left or not sets.here:
                points += sets.worth(self._rivals.stock(rival), halves, 0.0, 0.5)
        return self._weights.denial * max(0.0, points) / (len(table.players) - 1)

    def _turn_order_worth(self, tile: int) -> float:
        valuation, table, order = self._valuation, self._table, self._table.turn_order
        if not self._picks:
            self._price_picks()
        worth = self._picks[order.index(tile)]
        for appraisal in valuation.holdings.tiles[tile].on_winning_bid:
            worth += worth_of(appraisal, valuation, Scope(valuation.seat, tile))
        return worth + valuation.tile_worth(tile) if valuation.traits.keeps_boats[table.season] else worth

    def _price_picks(self) -> None:
        """Prices each place in the turn order by what it gains over the boat that the player gets anyway.

        Those who pick earlier do not always want the same boats, so a pick may be better than its place.
        """
        valuation, table, weights, stage = self._valuation, self._table, self._weights, self._stage
        is_kept, order = valuation.traits.keeps_boats[table.season], table.turn_order
        worth_of_boat = valuation.tile_worth if is_kept else valuation.listed_cargo_worth
        allowed = [boat for boat in table.boats if boat not in valuation.holdings.forbidden]
        boats = sorted([worth_of_boat(boat) for boat in allowed], reverse=True)
        picks: list[float] = []
        total = 0.0
        for worth in boats or [0.0]:
            total += worth
            picks.append((worth + total / (len(picks) + 1)) / 2)
        anyway, first = picks[-1], weights.turn_order[stage]
        picks += [anyway] * (len(order) - len(picks))
        for tile in table.players[valuation.seat].staked:
            if tile in order and table.sites[tile].stakes[-1].seat == valuation.seat:
                anyway, first = max(anyway, picks[order.index(tile)]), 0.0
        share = weights.early_pick[stage]
        self._picks = [first + share * (pick - anyway) if pick > anyway else first for pick in picks]
        self._picks[len(order) - 1] += weights.marker[stage]

    def _bid(self, tile: int, worth: float, colour: int, needed: int) -> None:
        """Finds the best size. A higher bid costs more, but fewer rivals can or want to answer it."""
        valuation, weights, stage = self._valuation, self._weights, self._stage
        site = self._table.sites.get(tile)
        own = site.stake_of(valuation.seat) if site else None
        there, factor, bar = own.workers if own else 0, weights.bid_first[stage], self._bar
        limit = weights.rival_limit[stage] * worth / weights.worker[stage]  # in workers
        best: Option | None = None
        terms = self._terms(tile)
        for size in range(needed, min(terms.most, needed + _HIGHEST_JUMP) + 1):
            gathered = self._gather(colour, size - there, tile)
            if gathered is None or gathered[1] + there > terms.most:
                break
            cost, workers, groups = gathered
            workers += there
            cost += there * self._costs[colour][1] + valuation.inventory.loss(colour, workers)
            gain = worth - cost
            if gain * factor <= bar:
                break
            answer = workers + terms.extra + terms.step
            keenness = _step(limit - answer) if answer <= terms.most else 0.0
            holds = 1 / (1 + weights.challenge[stage] * keenness * self._rivals.able(colour, answer))
            if_outbid = min(1.0, weights.second_chance[stage]) * gain - weights.stranded[stage] * cost
            priority = (holds * gain + (1 - holds) * if_outbid) * factor
            if priority > bar:
                best, bar = (priority, True, tile, colour, workers, groups), priority
        if best:
            self._keep(best)

    def _uses(self) -> list[Target]:
        valuation, table, usual = self._valuation, self._table, self._cheapest[_ANY_COLOUR]
        seat, has_use, sites = valuation.seat, valuation.traits.has_use, table.sites
        mixes, own_first = table.rule(USE_MIXED, seat), self._weights.own_first[self._stage]
        tiles = [*table.offer, *table.turn_order]
        for player in table.players:
            tiles += player.village.spots
        targets: list[Target] = []
        for tile in tiles:
            if not has_use[tile]:
                continue
            colour, needed, heir, least = _ANY_COLOUR, 1, table.owners[tile], usual
            if tile in sites:
                site = sites[tile]
                colour, needed = _ANY_COLOUR if mixes else site.colour, 1 + site.last_use
                if self._most.get(colour, 0) < needed:
                    continue
                if needed > 1 and site.placed + needed > table.rule(USE_MAX, seat, tile):
                    continue
                least, heir = needed * self._cheapest[colour], site.stakes[-1].seat if site.stakes else heir
            worth = valuation.use_worth(tile)
            bound = worth * own_first if heir == seat else worth - least
            if worth > _TRIFLE and bound > self._bar:
                bound += 0.0 if tile in sites else worth * self._weights.repeat[self._stage]
                targets.append((bound, False, tile, worth, needed, colour, heir))
        return targets

    def _use(self, tile: int, worth: float, colour: int, needed: int, heir: int) -> None:
        valuation, weights, stage, table = self._valuation, self._weights, self._stage, self._table
        allowed = table.rule(USE_COLOUR, valuation.seat, tile)
        if allowed and not allowed >> colour & 1 and not table.rule(USE_MIXED, valuation.seat):
            return
        if (gathered := self._gather(colour, needed, NOWHERE)) is None:
            return
        cost, workers, groups = gathered
        if groups and Fact.BIDS in table.side(tile).use_footprint.writes:  # its trial left them in place
            if self._screen[colour] < needed:
                return
            cost, workers, groups = needed * self._costs[colour][0], needed, ()
        if tile not in table.sites and self._screen[colour] > 2 * workers:
            worth *= 1 + weights.repeat[stage] / (1 + self._rivals.able(colour, workers + 1))
        kept = workers * min(self._kept[colour], self._costs[colour][0])
        if heir == valuation.seat:
            sureness = 1.0 if table.owners[tile] == heir else min(1.0, weights.lead)
            gain = (worth - cost + kept * sureness * min(1.0, weights.own_tile)) * weights.own_first[stage]
        else:
            gain = worth - cost - valuation.inventory.loss(colour, workers)
            if heir != NOBODY and valuation.holdings.left:
                gain -= kept * weights.rival_tile
        if gain > self._bar:
            self._keep((gain, False, tile, colour, workers, groups))


def _step(x: float) -> float:
    """Rises smoothly from 0 to 1 around 0. Plain arithmetic rounds alike on every machine, unlike `exp`."""
    return 0.5 + x / (1 + abs(x)) / 2
