"""The choice of a turn: the bid or the use that is worth most beyond the workers that it takes."""

from __future__ import annotations

from collections.abc import Iterable
from math import fsum
from typing import Final, NamedTuple

from kfdsl.bots.greedy.rivals import Rivals
from kfdsl.bots.greedy.values.valuation import Valuation
from kfdsl.engine.moves.types import PASS, Bid, Move, Use
from kfdsl.engine.state.state import NOBODY, Scope, Site
from kfdsl.engine.state.workers import outbid_teams
from kfdsl.engine.turns.bidding import bid_colour
from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ast.abilities import Occasion, Trigger
from kfdsl.model.named_rules import BID_LOSERS, USE_COLOUR, USE_MAX, USE_MIXED
from kfdsl.model.places import NOWHERE
from kfdsl.support.diagnostics import IllegalMove

_TRIFLE: Final = 0.05
_RETURNED: Final = 0.9  # the share of its worth that an outbid worker keeps, where losing bids come back
_HIGHEST_JUMP: Final = 4

Workers = tuple[float, int, tuple[int, ...]]
"""Workers to put down: what they cost, how many they are, and the outbid groups among them."""


class Option(NamedTuple):
    priority: float
    is_bid: bool
    tile: int
    colour: int
    workers: int
    groups: tuple[int, ...]


class Options:
    """The sensible moves of one turn, found without listing the legal ones."""

    def __init__(self, valuation: Valuation, rivals: Rivals, turn: Turn) -> None:
        table, seat = valuation.table, valuation.seat
        self._valuation, self._rivals, self._turn, self._table = valuation, rivals, turn, table
        self._weights, self._stage = valuation.weights, valuation.stage
        self._teams = outbid_teams(table, seat)
        self._screen = table.players[seat].screen
        # What a worker is worth once this season is over.
        self._kept = valuation.prices if valuation.values.left else valuation.inventory.points
        self._losers_return = bool(table.rule(BID_LOSERS, seat))
        self._costs: dict[int, float] = {}  # of a worker, for each colour that the player has
        self._outbid_costs: dict[int, float] = {}
        self._cheapest = 0.0
        self._tile_worths: dict[int, float] = {}
        self._boats: list[float] = []
        self._found: list[Option] = []
        self._bar = _TRIFLE
        self._is_choosy = True  # only an option that beats those before it is of interest

    def best(self) -> Move:
        """If nothing pays, it looks again with cheaper workers, as a pass might end the season."""
        patience = min(1.0, self._weights.patience[self._stage])
        for share in (1.0, patience * self._rivals.chance_of_another_turn(self._turn.passes)):
            self._find(share, _TRIFLE, True)
            if self._found:
                move = self._legal(self._found[-1]) or next(iter(self._ranked(share, _TRIFLE)), None)
                if move:
                    return move
        return PASS

    def ranked(self, least_gain: float) -> list[Move]:
        """For each tile and colour, the best way to bid and to use, from the best down."""
        return list(self._ranked(1.0, least_gain))

    def _ranked(self, share: float, least_gain: float) -> Iterable[Move]:
        self._find(share, least_gain, False)
        return filter(None, map(self._legal, sorted(self._found, key=lambda option: -option.priority)))

    def _find(self, share: float, bar: float, is_choosy: bool) -> None:
        self._found, self._bar, self._is_choosy = [], bar, is_choosy
        self._price_workers(share)
        self._find_uses()
        self._find_bids()

    def _price_workers(self, share: float) -> None:
        """A worker costs what it is worth after the season, and a share of what else it might do in it."""
        valuation, weights, stage, screen = self._valuation, self._weights, self._stage, self._screen
        colours, spare = self._table.lookups.colours, valuation.values.pack.spare_prices[self._table.season]
        plenty = (1 + 6 * weights.plenty[stage]) / (
            1 + weights.plenty[stage] * sum([screen[c] for c in colours])
        )
        outbid = [team[0] for team in self._teams]
        self._cheapest = float("inf")
        for colour in colours:
            if screen[colour] or colour in outbid:
                kept, worth = self._kept[colour], spare[colour]
                if colour in valuation.facts.rare_colours:  # it pays only by being put down
                    worth *= weights.rare_spent[stage]
                    kept = max(min(kept, worth), valuation.inventory.points[colour])
                full = max(worth, kept) * plenty * (1 + weights.scarcity[stage] / (1 + screen[colour]))
                cost = self._costs[colour] = kept + (full - kept) * (share if full > kept else 1.0)
                lowest = kept * _RETURNED if self._losers_return else 0.0
                self._outbid_costs[colour] = max(lowest, full * min(1.0, weights.outbid[stage]) * share)
                self._cheapest = min(
                    self._cheapest, cost, self._outbid_costs[colour] if colour in outbid else cost
                )

    def _legal(self, option: Option) -> Move | None:
        _, is_bid, tile, colour, workers, groups = option
        names = self._table.rules.names
        move = (
            Bid(names, tile, colour, workers, groups)
            if is_bid
            else Use(names, tile, ((colour, workers),), groups)
        )
        try:
            return self._turn.check(self._table, move)
        except IllegalMove:
            return None

    def _keep(self, option: Option) -> None:
        self._found.append(option)
        if self._is_choosy:
            self._bar = option.priority

    def _gather(self, colour: int, needed: int, target: int) -> Workers | None:
        """The cheapest way to put down so many workers. A bid cannot take the group at its own `target`."""
        screen, each = self._screen[colour], self._costs[colour]
        best: Workers | None = (needed * each, needed, ()) if screen >= needed else None
        for theirs, groups, outbid in self._teams:
            if theirs == colour and outbid + screen >= needed and target not in groups:
                workers = max(needed, outbid)
                cost = each * (workers - outbid) + outbid * self._outbid_costs[colour]
                if best is None or cost < best[0]:
                    best = (cost, workers, groups)
        return best

    def _find_bids(self) -> None:
        valuation, table, stage = self._valuation, self._table, self._stage
        for tile in table.offer + table.turn_order:
            if tile in valuation.leads:
                continue
            site, bound, needed = table.sites.get(tile), None, 1
            if site:
                bound = bid_colour(table, valuation.seat, tile, site)
                needed += site.stakes[-1].workers if site.stakes else 0
                if bound is not None and bound not in self._costs:
                    continue
            worth = self._worth_of_winning(tile, site)
            if (worth - self._cheapest * needed) * self._weights.bid_first[stage] > self._bar:
                for colour in self._costs if bound is None else (bound,):
                    self._bid(tile, site, worth, colour, needed)

    def _worth_of_winning(self, tile: int, site: Site | None) -> float:
        worth = self._tile_worths.get(tile)
        if worth is None:
            is_turn_order = tile in self._table.turn_order
            worth = self._turn_order_worth(tile) if is_turn_order else self._valuation.tile_worth(tile)
            worth *= self._weights.bidding[self._stage]
            if site:
                worth *= 1 + self._weights.contest[self._stage] * bool(site.stakes)
                if site.stakes and self._valuation.facts.fronts[tile].sets:
                    worth += self._denial(tile, site.stakes[-1].seat)
                for colour, count in site.workers:
                    worth += count * self._kept[colour]
            self._tile_worths[tile] = worth
        return worth

    def _denial(self, tile: int, rival: int) -> float:
        """What it is worth to keep a rival from scoring the tile's sets."""
        valuation, table = self._valuation, self._table
        stock, points = self._rivals.stock(rival), 0.0
        prices = valuation.values.pack.prices[table.season]
        for line in valuation.facts.fronts[tile].sets:
            sets = valuation.values.read(table, tile, line)
            if sets and (valuation.values.left or not sets.here):
                points += sets.worth(stock, [price / 2 for price in prices], 0.0, 0.5)
        return self._weights.denial * max(0.0, points) / (len(table.players) - 1)

    def _turn_order_worth(self, tile: int) -> float:
        """What it gains over the pick of boats that the player would have anyway."""
        valuation, table, weights, stage = self._valuation, self._table, self._weights, self._stage
        is_kept, order = valuation.facts.keeps_boats[table.season], table.turn_order
        if not self._boats:
            worth_of = valuation.tile_worth if is_kept else valuation.cargo_worth
            self._boats = sorted([worth_of(boat) for boat in table.boats], reverse=True) or [0.0]
        held = [order.index(lead) for lead in valuation.leads if lead in order]
        gain = self._pick(order.index(tile)) - self._pick(min(held, default=len(self._boats) - 1))
        worth = weights.early_pick[stage] * max(0.0, gain) + (0.0 if held else weights.turn_order[stage])
        if tile == order[-1]:
            worth += weights.marker[stage]
        for ability in table.side(tile).abilities:
            if isinstance(ability, Trigger) and ability.occasion is Occasion.WIN_BID:
                worth += valuation.worth(ability.effect, Scope(valuation.seat, tile))
        return worth + valuation.tile_worth(tile) if is_kept else worth

    def _pick(self, place: int) -> float:
        """Those who pick earlier do not always want the same boats, so it may be a better one."""
        boats = self._boats[: place + 1]
        return (boats[-1] + fsum(boats) / len(boats)) / 2

    def _bid(self, tile: int, site: Site | None, worth: float, colour: int, needed: int) -> None:
        """A higher bid costs more, but fewer rivals can or want to answer it."""
        valuation, weights, stage = self._valuation, self._weights, self._stage
        own = site.stake_of(valuation.seat) if site else None
        there = own.workers if own else 0
        limit = weights.rival_limit[stage] * worth / weights.worker[stage]  # in workers
        best: Option | None = None
        for size in range(needed, needed + _HIGHEST_JUMP + 1):
            gathered = self._gather(colour, size - there, tile)
            if gathered is None:
                break
            workers = there + gathered[1]
            cost = (
                gathered[0] + there * self._outbid_costs[colour] + valuation.inventory.loss(colour, workers)
            )
            bar = best.priority if best else self._bar
            if (worth - cost) * weights.bid_first[stage] <= bar:
                break
            keenness = _step(limit - workers - 1)
            holds = 1 / (1 + weights.challenge[stage] * keenness * self._rivals.able(colour, workers + 1))
            if_outbid = (
                min(1.0, weights.second_chance[stage]) * (worth - cost) - weights.stranded[stage] * cost
            )
            priority = (holds * (worth - cost) + (1 - holds) * if_outbid) * weights.bid_first[stage]
            if priority > bar:
                best = Option(priority, True, tile, colour, workers, gathered[2])
        if best:
            self._keep(best)

    def _find_uses(self) -> None:
        valuation, table, costs = self._valuation, self._table, self._costs
        seat, has_use = valuation.seat, valuation.facts.has_use
        mixes = table.rule(USE_MIXED, seat)
        tiles = [*table.offer, *table.turn_order]
        for player in table.players:
            tiles += player.village.spots
        for tile in tiles:
            if not has_use[tile]:
                continue
            site, needed, heir = table.sites.get(tile), 1, table.owners[tile]
            if site:
                if not mixes and site.colour not in costs:
                    continue
                needed += site.last_use
                if needed > 1 and site.placed + needed > table.rule(USE_MAX, seat, tile):
                    continue
                if site.stakes:
                    heir = site.stakes[-1].seat
            worth = valuation.use_worth(tile)
            if worth > _TRIFLE and (heir == seat or worth - needed * self._cheapest > self._bar):
                allowed = table.rule(USE_COLOUR, seat, tile) if not mixes else 0
                for colour in (site.colour,) if site and not mixes else costs:
                    if not allowed or allowed >> colour & 1:
                        self._use(tile, worth, colour, needed, heir)

    def _use(self, tile: int, worth: float, colour: int, needed: int, heir: int) -> None:
        """`heir` will get the workers at the end of the season."""
        valuation, weights = self._valuation, self._weights
        gathered = self._gather(colour, needed, NOWHERE)
        if gathered is None:
            return
        cost, workers, groups = gathered
        if tile not in self._table.sites and self._screen[colour] > 2 * workers:
            worth *= 1 + weights.repeat[self._stage] / (1 + self._rivals.able(colour, workers + 1))
        kept = workers * min(self._kept[colour], self._costs[colour])
        if heir == valuation.seat:
            sureness = 1.0 if self._table.owners[tile] == heir else min(1.0, weights.lead)
            gain = (worth - cost + kept * sureness * min(1.0, weights.own_tile)) * weights.own_first[
                self._stage
            ]
        else:
            gain = worth - cost - valuation.inventory.loss(colour, workers)
            if heir != NOBODY and valuation.values.left:
                gain -= kept * weights.rival_tile
        if gain > self._bar:
            self._keep(Option(gain, False, tile, colour, workers, groups))


def _step(x: float) -> float:
    """Rises smoothly from 0 to 1 around 0. Plain arithmetic rounds alike on every machine, unlike `exp`."""
    return 0.5 + x / (1 + abs(x)) / 2
