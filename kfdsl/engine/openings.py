"""Where workers of each colour can go, kept up from move to move.

Listing a turn's moves is the engine's innermost loop. A move changes one tile, so only that tile's
openings are replaced, and most of a turn's moves are joined from lists that were made long before.
Whatever is out of the ordinary is left to `turn_moves`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeVar

from kfdsl.core.move_book import MOST_AT_HAND, Opening
from kfdsl.core.moves import Bid, Move, Use
from kfdsl.core.rules import USE_MIXED
from kfdsl.engine.turn_moves import bids_at, uses_of
from kfdsl.engine.workforce import Team, outbid_teams
from kfdsl.language.table import Table

Kept = TypeVar("Kept")
Slots = dict[int, Opening]
"""By a tile for its bids, and by ~tile for its uses."""


@dataclass(slots=True)
class Stalls:
    """The tiles in play, by how their uses are priced. It holds while the same ones are `upgraded`."""

    upgraded: int
    biddable: tuple[int, ...]
    priceless: list[int]
    tolled: list[tuple[int, int, tuple[int, ...]]]  # ~tile, and its Side.toll
    intricate: list[int]  # with any other price, or with rules of their own

    @classmethod
    def of(cls, table: Table) -> Stalls:
        rules = table.rules
        stalls = cls(table.upgraded & rules.changing_prices, table.offer + table.turn_order, [], [], [])
        in_play = list(stalls.biddable)
        for player in table.players:
            in_play += player.village.spots
        has_limits = rules.common_powers.use_limits is not None
        for tile in in_play:
            side = table.side(tile)
            if side.use is None:
                continue
            if not has_limits or rules.tiles[tile].rules or (side.has_price and not side.toll):
                stalls.intricate.append(tile)
            elif side.toll:
                stalls.tolled.append((~tile, *side.toll))
            else:
                stalls.priceless.append(tile)
        return stalls


@dataclass(slots=True)
class Openings:
    """As a player with no abilities and no bids finds them. Never changed once it is shared."""

    stalls: Stalls
    untouched: dict[int, dict[int, Opening]]  # by slot, then by colour
    touched: dict[int, Slots]  # by colour
    tolled: dict[int, dict[int, Opening]]  # by slot, then by the colours that it still takes
    staked: dict[int, tuple[int, ...]]  # by seat: the tiles where they have a bid

    @classmethod
    def of(cls, table: Table) -> Openings:
        stalls, limits = Stalls.of(table), table.rules.common_powers.use_limits
        first = table.rules.moves.first_openings[limits[0] if limits else 0]
        untouched = {slot: first[slot] for slot in (*stalls.biddable, *[~tile for tile in stalls.priceless])}
        tolled = {slot: first[slot] for slot, _, _ in stalls.tolled}
        touched: dict[int, Slots] = {colour: {} for colour in table.rules.pieces.colours}
        openings = cls(stalls, untouched, touched, tolled, {})
        for tile, site in table.sites.items():
            for stake in site.stakes:
                openings = openings.after(table, stake.seat, tile, True, ())
            if site.uses:
                openings = openings.after(table, 0, tile, False, ())
        return openings

    def after(self, table: Table, seat: int, tile: int, is_bid: bool, groups: tuple[int, ...]) -> Openings:
        """Once a player has bid on the tile or used it, with their outbid workers from `groups`."""
        untouched, tolled, staked = self.untouched, self.tolled, self.staked
        for left in groups:
            if left not in self.touched[table.sites[left].colour]:  # it has changed colour
                return Openings.of(table)
            staked = {**staked, seat: tuple([other for other in staked[seat] if other != left])}
        colour, stakes, _, placed, last_use, _ = table.sites[tile]
        rules, touched, use = table.rules, self.touched.copy(), ~tile
        slots = touched[colour] = touched[colour].copy()
        if tile in untouched or use in untouched:
            untouched = untouched.copy()
            for slot in (tile, use):
                if slot in untouched:
                    slots[slot] = untouched.pop(slot)[colour]
        if is_bid:
            slots[tile] = rules.moves.ladders[tile, colour, None], stakes[-1].workers
            if tile not in staked.get(seat, ()):
                staked = {**staked, seat: (*staked.get(seat, ()), tile)}
            if use in tolled and not placed:
                tolled = {**tolled, use: {colour: tolled[use][colour]}}
        elif limits := rules.common_powers.use_limits:
            most = limits[1] - placed
            opening = (rules.moves.ladders[tile, colour, most], last_use) if last_use < most else None
            if use in tolled:
                tolled = {**tolled, use: {colour: opening} if opening else {}}
            elif opening and use in slots:
                slots[use] = opening
            else:
                slots.pop(use, None)
        return Openings(self.stalls, untouched, touched, tolled, staked)

    def moves(self, table: Table, seat: int) -> list[Move]:
        """Every legal bid and use."""
        screen, staked = table.players[seat].screen, self.staked.get(seat, ())
        teams = outbid_teams(table, seat, staked) if staked else []
        at_hand, is_ordinary = [], table.powers[seat].is_ordinary
        for colour in self.touched:
            if count := screen[colour]:
                at_hand.append((colour, count))
                is_ordinary = is_ordinary and count <= MOST_AT_HAND
        if not at_hand and not teams:
            return []
        if is_ordinary and not self.stalls.intricate:
            return self._ordinary_moves(table, seat, at_hand, teams)
        ordinary, odd_bids, odd_uses = self._setting_apart(table, seat, at_hand)
        moves = ordinary._ordinary_moves(table, seat, at_hand, teams)
        teams += [(colour, (), 0) for colour, _ in at_hand]
        for tile in odd_bids:
            moves += bids_at(table, seat, tile, teams)
        for tile in odd_uses:
            moves += uses_of(table, seat, tile, teams)
        return moves

    def _ordinary_moves(
        self, table: Table, seat: int, at_hand: list[tuple[int, int]], teams: list[Team]
    ) -> list[Move]:
        screen, staked, untouched = table.players[seat].screen, self.staked.get(seat, ()), self.untouched
        moves: list[Move] = []
        for colour, count in at_hand:
            for by_colour in untouched.values():
                moves += by_colour[colour][0][:count]
            for ladder, too_small in self.touched[colour].values():
                if count > too_small:
                    moves += ladder[too_small:count]
        for tile in staked:
            _add_raises(table, seat, tile, teams, moves)
        for team in teams:
            slots = {slot: by_colour[team[0]] for slot, by_colour in untouched.items()} | self.touched[
                team[0]
            ]
            _add_team(table, team, screen[team[0]], slots, staked, moves)
        for slot, price, kinds in self.stalls.tolled:
            spare = -price  # workers that are placed cannot pay it
            for kind in kinds:
                spare += screen[kind]
            if spare >= 0 and (by_colour := self.tolled.get(slot, {})):
                for colour, count in at_hand:
                    if colour in by_colour:
                        ladder, too_small = by_colour[colour]
                        moves += ladder[too_small : spare if spare < count and colour in kinds else count]
                for team in teams:
                    if (colour := team[0]) in by_colour:
                        count = min(spare, screen[colour]) if colour in kinds else screen[colour]
                        _add_team(table, team, count, {slot: by_colour[colour]}, (), moves)
        return moves

    def _setting_apart(
        self, table: Table, seat: int, at_hand: list[tuple[int, int]]
    ) -> tuple[Openings, list[int], list[int]]:
        """The openings that hold for this player, and the tiles whose bids and uses are not ordinary."""
        powers, sites, stalls = table.powers[seat], table.sites, self.stalls
        bids, uses = list(stalls.biddable), [*stalls.priceless, *[~slot for slot in self.tolled]]
        if all(count <= MOST_AT_HAND for _, count in at_hand):
            if powers.is_ordinary:
                return self, [], stalls.intricate
            bids = [tile for tile in bids if tile in sites] if powers.may_recolour else []
            if powers.use_limits == table.rules.common_powers.use_limits:
                uses = [tile for tile in uses if tile in sites] if powers.fixed_rules[USE_MIXED] else []
        apart = {*bids, *[~tile for tile in uses]}

        def kept(slots: dict[int, Kept]) -> dict[int, Kept]:
            return {slot: opening for slot, opening in slots.items() if slot not in apart}

        touched = {colour: kept(slots) for colour, slots in self.touched.items()}
        rest = Openings(stalls, kept(self.untouched), touched, kept(self.tolled), {} if bids else self.staked)
        return rest, bids, uses + stalls.intricate


def _add_team(
    table: Table, team: Team, behind: int, slots: Slots, staked: tuple[int, ...], moves: list[Move]
) -> None:
    """The moves of outbid groups, with any of those behind the screen."""
    colour, groups, outbid = team
    book, all_told = table.rules.moves, outbid + behind
    for slot, (ladder, too_small) in slots.items():
        count = outbid if outbid > too_small else too_small + 1
        if slot < 0:
            while count <= len(ladder) and count <= all_told:
                moves.append(Use(book, ~slot, ((colour, count),), groups))
                count += 1
        elif slot not in staked:
            while count <= all_told:
                moves.append(Bid(book, slot, colour, count, groups))
                count += 1


def _add_raises(table: Table, seat: int, tile: int, teams: list[Team], moves: list[Move]) -> None:
    """The bids that need the workers that the player has there already."""
    stakes = table.sites[tile].stakes
    for stake in stakes:
        if stake.seat == seat:
            _, colour, there = stake
            book, lead, behind = table.rules.moves, stakes[-1].workers, table.players[seat].screen[colour]
            count = lead if lead > behind else behind
            while count < there + behind:
                count += 1
                moves.append(Bid(book, tile, colour, count, ()))
            for same, groups, outbid in teams:
                if same == colour and tile not in groups:
                    for count in range(max(lead + 1, there + outbid), there + outbid + behind + 1):
                        moves.append(Bid(book, tile, colour, count, groups))
