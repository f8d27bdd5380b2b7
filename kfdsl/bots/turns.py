"""The choice of a turn: the bid or the use that is worth most beyond the workers that it takes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kfdsl.bots.outlook import Outlook
from kfdsl.core.diagnostics import IllegalMove
from kfdsl.core.moves import PASS, Move
from kfdsl.core.rules import BID_LOSERS, BID_RECOLOUR, USE_MAX, USE_MIXED
from kfdsl.core.state import NOBODY, NOWHERE
from kfdsl.engine.turns import Turn
from kfdsl.engine.workforce import outbid_teams
from kfdsl.language.table import Action

_TRIFLE = 0.05


class Option(NamedTuple):
    """A bid or a use. For a bid, `workers` counts those that are there already."""

    gain: float
    is_bid: bool
    tile: int
    colour: int
    workers: int
    groups: tuple[int, ...]


class Options:
    """The sensible moves of one turn, found without listing the legal ones."""

    def __init__(self, outlook: Outlook, turn: Turn) -> None:
        table, weights, seat = outlook.table, outlook.weights, outlook.seat
        self._outlook, self._turn, self._table = outlook, turn, table
        self._is_last = not outlook.estate.left
        screen = table.players[seat].screen
        self._screen = screen
        # By colour: each way to pick outbid groups, with its number of workers.
        self._teams: dict[int, list[tuple[tuple[int, ...], int]]] = {
            colour: [] for colour in table.rules.pieces.colours if screen[colour]
        }
        for colour, groups, workers in outbid_teams(table, seat):
            self._teams.setdefault(colour, []).append((groups, workers))
        self._wages = {
            colour: outlook.prices[colour] * (1 + weights.scarcity / (1 + screen[colour]))
            for colour in self._teams
        }
        self._outbid = 0.9 if table.rule(BID_LOSERS, seat) else weights.outbid
        if turn.passes == len(table.players) - 1:
            # A pass would end the season: outbid workers are lost, and in the end the others only score.
            self._outbid *= table.rule(BID_LOSERS, seat)
            if self._is_last:
                self._wages = {colour: outlook.elsewhere[colour] + _TRIFLE for colour in self._teams}

    def best(self) -> Move:
        for option in sorted(self.all(), reverse=True):
            if option.gain < _TRIFLE:
                break
            if move := self.legal(option):
                return move
        return PASS

    def legal(self, option: Option) -> Move | None:
        _, is_bid, tile, colour, workers, groups = option
        book = self._table.rules.moves
        move = (
            book.bid(tile, colour, workers, groups)
            if is_bid
            else book.use(tile, ((colour, workers),), groups)
        )
        try:
            return self._turn.check(self._table, move)
        except IllegalMove:
            return None

    def all(self) -> list[Option]:
        """For each tile and colour, the cheapest way to bid and to use. Some may turn out to be illegal."""
        options: list[Option] = []
        if self._teams:
            self._add_bids(options)
            self._add_uses(options)
        return options

    def _hire(self, colour: int, needed: int, tile: int) -> tuple[float, int, tuple[int, ...]] | None:
        """The cheapest way to field so many workers: its cost, its size and its outbid groups."""
        screen = self._screen[colour]
        best: tuple[float, int, tuple[int, ...]] | None = (needed, needed, ()) if screen >= needed else None
        for groups, outbid in self._teams[colour]:
            if outbid + screen >= needed and tile not in groups:
                workers = max(needed, outbid)
                cost = workers - outbid + outbid * self._outbid
                if best is None or cost < best[0]:
                    best = (cost, workers, groups)
        return best

    def _add_bids(self, options: list[Option]) -> None:
        outlook, table, teams = self._outlook, self._table, self._teams
        weights, seat, kinds = outlook.weights, outlook.seat, table.rules.pieces.kinds
        jump = weights.last_jump if self._is_last else weights.jump
        for tile in table.offer + table.turn_order:
            if tile in outlook.leads:
                continue
            site, needed, there = table.sites.get(tile), 1, 0
            colours: Sequence[int] = [site.colour] if site else list(teams)
            if site and site.stakes:
                needed = site.stakes[-1].workers + 1
                if own := site.stake_of(seat):
                    colours, there = [own.colour], own.workers
                elif table.rule(BID_RECOLOUR, seat, tile) >> site.stakes[-1].colour & 1:
                    colours = list(teams)
            worth = None
            for colour in colours:
                if colour not in teams or not (hired := self._hire(colour, needed - there, tile)):
                    continue
                if worth is None:
                    worth = self._winning(tile)
                cost, workers, groups = hired
                wage = self._wages[colour]
                gain = worth * (1.0 if kinds[colour].blind else weights.safe_bid)
                gain -= wage * (cost + there * self._outbid)
                bold = int(jump * worth / outlook.prices[colour]) - there if outlook.prices[colour] > 0 else 0
                if bold > workers:
                    workers = max(workers, min(bold, workers + self._screen[colour] - int(cost + 0.5)))
                    if hired := self._hire(colour, workers, tile):
                        _, workers, groups = hired
                options.append(Option(gain, True, tile, colour, there + workers, groups))

    def _winning(self, tile: int) -> float:
        outlook, table, weights = self._outlook, self._table, self._outlook.weights
        if tile in table.turn_order:
            is_kept = outlook.almanac.keeps_boats[table.season]
            worth = outlook.tile_worth(tile) if is_kept else 0.0
            pick = weights.last_pick if is_kept else weights.first_pick
            worth += pick / 3 if any(lead in table.turn_order for lead in outlook.leads) else pick
        else:
            worth = outlook.tile_worth(tile)
        if site := table.sites.get(tile):
            for colour, count in site.workers:
                worth += count * (outlook.elsewhere if self._is_last else outlook.prices)[colour]
        return worth * (weights.last_bidding if self._is_last else weights.bidding)

    def _add_uses(self, options: list[Option]) -> None:
        outlook, table, teams = self._outlook, self._table, self._teams
        weights, seat = outlook.weights, outlook.seat
        in_villages = [tile for player in table.players for tile in player.village.spots]
        for tile in (*table.offer, *table.turn_order, *in_villages):
            site, use = table.sites.get(tile), table.side(tile).use
            needed = site.last_use + 1 if site else 1
            if use is None or (site and site.placed + needed > table.rule(USE_MAX, seat, tile)):
                continue
            colours = [site.colour] if site and not table.rule(USE_MIXED, seat, tile) else list(teams)
            heir = site.stakes[-1].seat if site and site.stakes else table.owners[tile]
            worth = None
            for colour in colours:
                if colour not in teams or not (hired := self._hire(colour, needed, NOWHERE)):
                    continue
                if worth is None:
                    worth = outlook.worth(use, Action(table, seat, tile))
                cost, workers, groups = hired
                gain = worth - cost * self._wages[colour]
                if heir == seat:
                    back = (
                        outlook.elsewhere[colour]
                        if self._is_last
                        else outlook.prices[colour] * (1 - weights.own_tile)
                    )
                    gain += workers * back
                elif heir != NOBODY and not self._is_last:
                    gain -= workers * outlook.prices[colour] * (weights.rival_tile - 1)
                if worth > _TRIFLE:
                    options.append(Option(gain, False, tile, colour, workers, groups))
