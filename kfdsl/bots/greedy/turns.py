"""The choice of a turn: the bid or the use that is worth most beyond the workers that it takes."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf

from kfdsl.bots.greedy.valuation import Valuation
from kfdsl.engine.moves.types import PASS, Bid, Move, Use
from kfdsl.engine.state.state import NOBODY, Site
from kfdsl.engine.state.workers import outbid_teams
from kfdsl.engine.turns.bidding import bid_colour
from kfdsl.engine.turns.turn import Turn
from kfdsl.model.named_rules import BID_LOSERS, USE_MAX, USE_MIXED
from kfdsl.model.places import NOWHERE
from kfdsl.support.diagnostics import IllegalMove

_TRIFLE = 0.05
_RETURNED = 0.9  # the share of its worth that an outbid worker keeps, where losing bids come back

Workers = tuple[float, int, tuple[int, ...]]
"""Workers to put down: what they cost, how many they are, and the outbid groups among them."""


Option = tuple[float, bool, int, int, int, tuple[int, ...]]
"""Its gain and whether it is a bid, then the tile, the colour, the workers and the groups of its move."""


class Options:
    """The sensible moves of one turn, found without listing the legal ones."""

    __slots__ = (
        "_bar",
        "_cheapest",
        "_found",
        "_is_choosy",
        "_is_last",
        "_kept",
        "_outbid",
        "_screen",
        "_table",
        "_teams",
        "_turn",
        "_valuation",
        "_wages",
    )  # fmt: skip

    def __init__(self, valuation: Valuation, turn: Turn) -> None:
        table, weights, seat = valuation.table, valuation.weights, valuation.seat
        teams = outbid_teams(table, seat)
        self._valuation, self._turn, self._table, self._teams = valuation, turn, table, teams
        self._is_last = not valuation.village_values.left
        self._screen = screen = table.players[seat].screen
        self._kept = valuation.elsewhere if self._is_last else valuation.prices  # a worker after this season
        # If a pass would end the season, this is the last chance to spend what cannot be kept.
        is_closing = turn.passes == len(table.players) - 1
        self._outbid = _RETURNED if table.rule(BID_LOSERS, seat) else 0.0 if is_closing else weights.outbid
        self._wages: dict[int, float] = {}
        self._cheapest, usual = inf, weights.last_worker if self._is_last else weights.worker
        for colour in table.rules.pieces.colours:
            is_outbid = teams and colour in [team[0] for team in teams]
            if screen[colour] or is_outbid:
                if is_closing and self._is_last:
                    wage = self._kept[colour] + _TRIFLE
                else:
                    scarcity = 1 + weights.scarcity / (1 + screen[colour])
                    wage = scarcity * max(usual, valuation.elsewhere[colour])
                self._wages[colour] = wage
                self._cheapest = min(self._cheapest, wage * self._outbid if is_outbid else wage)
        self._found: list[Option] = []
        self._bar = _TRIFLE
        self._is_choosy = True  # only an option that beats those before it is of interest

    def best(self) -> Move:
        self._find_bids()
        self._find_uses()
        if not self._found:
            return PASS
        return self._legal(self._found[-1]) or next(iter(self.ranked(_TRIFLE)), PASS)

    def ranked(self, least_gain: float) -> Iterable[Move]:
        """For each tile and colour, the cheapest way to bid and to use, from the best down."""
        self._found, self._bar, self._is_choosy = [], least_gain, False
        self._find_bids()
        self._find_uses()
        return filter(None, map(self._legal, sorted(self._found, key=lambda option: -option[0])))

    def _legal(self, option: Option) -> Move | None:
        _, is_bid, tile, colour, workers, groups = option
        names = self._table.rules.names
        if is_bid:
            return Bid(names, tile, colour, workers, groups)
        try:
            return self._turn.check(self._table, Use(names, tile, ((colour, workers),), groups))
        except IllegalMove:
            return None

    def _keep(self, option: Option) -> None:
        self._found.append(option)
        if self._is_choosy:
            self._bar = option[0]

    def _find_bids(self) -> None:
        valuation, table = self._valuation, self._table
        sites, leads, wages, cheapest = table.sites, valuation.leads, self._wages, self._cheapest
        weights, turn_order, seat = valuation.weights, table.turn_order, valuation.seat
        keenness = weights.last_bidding if self._is_last else weights.bidding
        safest = 1.0 if valuation.pack_values.rare_colours.isdisjoint(wages) else weights.safe_bid
        for tile in table.offer + turn_order:
            if tile not in leads:
                site = sites.get(tile)
                if site and site.colour not in wages and bid_colour(table, seat, tile, site) == site.colour:
                    continue
                worth = self._first_pick(tile) if tile in turn_order else valuation.tile_worth(tile)
                for colour, count in site.workers if site else ():
                    worth += count * self._kept[colour]
                worth *= keenness
                if worth * safest - cheapest * (len(site.stakes) + 1 if site else 1) > self._bar:
                    self._bid(tile, site, worth)

    def _find_uses(self) -> None:
        valuation, table = self._valuation, self._table
        sites, leads, wages, cheapest = table.sites, valuation.leads, self._wages, self._cheapest
        mixes = table.rule(USE_MIXED, valuation.seat)
        seat, owners, has_use = valuation.seat, table.owners, valuation.pack_values.has_use
        tiles = [*table.offer, *table.turn_order]
        for player in table.players:
            tiles += player.village.spots
        for tile in filter(has_use.__getitem__, tiles):
            site, needed = sites.get(tile), 1
            if site:
                if not mixes and site.colour not in wages:
                    continue
                needed += site.last_use
                if needed > 1 and site.placed + needed > table.rule(USE_MAX, seat, tile):
                    continue
            worth = valuation.use_worth(tile)
            may_win = worth - needed * cheapest > self._bar or owners[tile] == seat or tile in leads
            if may_win and worth > _TRIFLE:
                self._use(tile, site, worth, (site.colour,) if site and not mixes else wages)

    def _hire(self, colour: int, needed: int, target: int) -> Workers | None:
        """The cheapest way to field so many workers. A bid cannot take the group at its own `target`."""
        screen, wage = self._screen[colour], self._wages[colour]
        best: Workers | None = (needed * wage, needed, ()) if screen >= needed else None
        for theirs, groups, outbid in self._teams:
            if theirs == colour and outbid + screen >= needed and target not in groups:
                workers = max(needed, outbid)
                cost = wage * (workers - outbid + outbid * self._outbid)
                if best is None or cost < best[0]:
                    best = (cost, workers, groups)
        return best

    def _first_pick(self, tile: int) -> float:
        """The worth of a turn-order tile. A second one brings no second boat."""
        valuation, table = self._valuation, self._table
        is_kept = valuation.pack_values.keeps_boats[table.season]
        worth = valuation.weights.last_pick if is_kept else valuation.weights.first_pick
        for lead in valuation.leads:
            if lead in table.turn_order:
                worth /= 3
        return worth + valuation.tile_worth(tile) if is_kept else worth

    def _bid(self, tile: int, site: Site | None, worth: float) -> None:
        valuation, wages = self._valuation, self._wages
        weights, rare = valuation.weights, valuation.pack_values.rare_colours
        needed, there, bound = 1, 0, None
        if site:
            own, bound = site.stake_of(valuation.seat), bid_colour(self._table, valuation.seat, tile, site)
            needed += site.stakes[-1].workers if site.stakes else 0
            there = own.workers if own else 0
        for colour in wages if bound is None else (bound,):
            if colour in wages and (hired := self._hire(colour, needed - there, tile)):
                gain = worth * weights.safe_bid if colour in rare else worth
                gain -= hired[0] + wages[colour] * there * self._outbid
                if gain > self._bar:
                    bold = min(int(weights.jump * worth / weights.worker) - there, self._screen[colour])
                    _, workers, groups = (bold > hired[1] and self._hire(colour, bold, tile)) or hired
                    self._keep((gain, True, tile, colour, there + workers, groups))

    def _use(self, tile: int, site: Site | None, worth: float, colours: Iterable[int]) -> None:
        valuation, table = self._valuation, self._table
        needed, heir = 1, table.owners[tile]
        if site:
            needed = site.last_use + 1
            if site.stakes:
                heir = site.stakes[-1].seat
        if heir == valuation.seat:
            refund = 1.0 if self._is_last else valuation.weights.own_tile
        else:
            refund = 0.0 if heir == NOBODY or self._is_last else -valuation.weights.rival_tile
        for colour in colours:
            if hired := self._hire(colour, needed, NOWHERE):
                cost, workers, groups = hired
                gain = worth - cost + workers * refund * min(self._kept[colour], self._wages[colour])
                if gain > self._bar:
                    self._keep((gain, False, tile, colour, workers, groups))
