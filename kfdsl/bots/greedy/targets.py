"""The tiles that a player could bid on or use in a turn, each with its worth."""

from __future__ import annotations

from typing import Final

from kfdsl.bots.greedy.values.appraisals import worth_of
from kfdsl.bots.greedy.values.valuation import SeatValuation
from kfdsl.engine.state.state import Scope, Site
from kfdsl.engine.state.workers import outbid_teams
from kfdsl.engine.turns.bidding import bid_colours, bid_sizes, bid_terms
from kfdsl.model.named_rules import USE_COLOUR, USE_MAX, USE_MIXED

_TRIFLE: Final = 0.05

Target = tuple[float, int, float, int, int]
"""A bid or a use: a rough gain, its tile, its worth, the fewest workers, and their colours as a bit mask."""


class Targets:
    """The `bids` and the `uses` for which a player has the workers, from the best rough gain down."""

    def __init__(self, valuation: SeatValuation) -> None:
        table, seat, weights = valuation.table, valuation.seat, valuation.weights
        self.valuation, self._table, self._seat = valuation, table, seat
        self.teams = outbid_teams(table, seat)
        screen = table.players[seat].screen
        # By kind: the most workers for one move, a worker's worth after the season, and its price now.
        self.most = screen[:]
        self.kept = valuation.prices if valuation.holdings.left else valuation.inventory.points
        self.prices = self.kept[:]
        for colour, _, outbid in self.teams:
            self.most[colour] = max(self.most[colour], screen[colour] + outbid)
        spare = valuation.holdings.pack.spare_prices[table.season]
        for colour in valuation.traits.common_colours:
            self.prices[colour] = max(self.kept[colour], spare[colour])
        for colour in valuation.traits.rare_colours:  # such a worker pays only by being put down
            price = spare[colour] * weights.rare_spent[valuation.stage]
            self.prices[colour] = max(price, valuation.inventory.points[colour])
        self._enough = [0]  # by a number of workers, the colours of which there are so many
        for colour in table.lookups.colours:
            self._enough += [0] * (self.most[colour] + 1 - len(self._enough))
            for count in range(1, self.most[colour] + 1):
                self._enough[count] |= 1 << colour
        self._picks: list[float] = []
        self.bids, self.uses = self._bids(), self._uses()
        self.bids.sort(reverse=True)
        self.uses.sort(reverse=True)

    def _bids(self) -> list[Target]:
        table, seat, valuation, enough = self._table, self._seat, self.valuation, self._enough
        price, factor = valuation.weights.worker[valuation.stage], valuation.weights.bidding[valuation.stage]
        targets: list[Target] = []
        for tile in table.offer + table.turn_order:
            site = table.sites.get(tile)
            if (
                site and site.stakes and site.stakes[-1].seat == seat
            ) or tile in valuation.holdings.forbidden:
                continue
            own = site.stake_of(seat) if site else None
            needed, most = bid_sizes(bid_terms(table, seat, tile), seat, site)
            if needed > most or needed >= len(enough) + (own.workers if own else 0):
                continue
            colours = enough[needed - own.workers if own else needed] & bid_colours(table, seat, tile, site)
            if colours and (worth := self.worth_of_winning(tile, site)) > _TRIFLE:
                # Early workers are priced so high that a large bid for plain points would never be rated.
                points = self._plain_points(tile) if valuation.holdings.left else 0.0
                targets.append(((worth + points) * factor - price * needed, tile, worth, needed, colours))
        return targets

    def _plain_points(self, tile: int) -> float:
        return self.valuation.traits.lines[0][tile].points + self.valuation.holdings.tiles[tile].won_points

    def _uses(self) -> list[Target]:
        table, seat, valuation, enough = self._table, self._seat, self.valuation, self._enough
        has_use, sites, forbidden = valuation.traits.has_use, table.sites, valuation.holdings.forbidden
        price, mixes = valuation.weights.worker[valuation.stage], table.rule(USE_MIXED, seat)
        tiles = [*table.offer, *table.turn_order]
        for player in table.players:
            tiles += player.village.spots
        targets: list[Target] = []
        for tile in tiles:
            if not has_use[tile] or tile in forbidden:
                continue
            site = sites.get(tile)
            needed = 1 + site.last_use if site else 1
            if needed >= len(enough):
                continue
            colours = enough[needed] & 1 << site.colour if site and not mixes else enough[needed]
            if not colours or (site and site.uses and site.placed + needed > table.rule(USE_MAX, seat, tile)):
                continue
            if not mixes and (kept_for := table.rule(USE_COLOUR, seat, tile)):
                colours &= kept_for
            if colours and (worth := valuation.use_worth(tile)) > _TRIFLE:
                comes_back = valuation.holdings.left and self.heir(tile, site) == seat
                gain = worth - price * needed * (valuation.weights.lent if comes_back else 1.0)
                targets.append((gain, tile, worth, needed, colours))
        return targets

    def heir(self, tile: int, site: Site | None) -> int:
        """The seat that would get the workers on a tile, were the season to end now."""
        return site.stakes[-1].seat if site and site.stakes else self._table.owners[tile]

    def worth_of_winning(self, tile: int, site: Site | None) -> float:
        is_turn_order = tile in self._table.turn_order
        worth = self._turn_order_worth(tile) if is_turn_order else self.valuation.tile_worth(tile)
        for colour, count in site.workers if site else ():
            worth += count * self.kept[colour]
        return worth

    def _turn_order_worth(self, tile: int) -> float:
        valuation, table, order = self.valuation, self._table, self._table.turn_order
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
        valuation, table = self.valuation, self._table
        weights, stage = valuation.weights, valuation.stage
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
