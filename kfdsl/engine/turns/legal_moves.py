"""The legal bids and uses of one player: the openings, fitted to their abilities, workers and means."""

from __future__ import annotations

from kfdsl.engine.moves.types import PASS, Bid, Move, Use
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns.bidding import bid_colour
from kfdsl.engine.turns.move_grid import ANY_COLOUR, Openings
from kfdsl.engine.turns.using import can_pay, use_sizes
from kfdsl.engine.turns.workers import Team, outbid_teams
from kfdsl.model.named_rules import USE_MIXED
from kfdsl.model.pieces import Goods

Crew = tuple[int, Goods, tuple[int, ...], Goods]
"""The workers of one use: how many, which, the outbid groups among them, and the part from the screen."""


def turn_moves(table: Table, seat: int, common: Openings) -> list[Move]:
    """The pass comes last."""
    player, stalls = table.players[seat], common.stalls
    screen, largest = player.screen, 0
    for colour in stalls.colours:
        if screen[colour] > largest:
            largest = screen[colour]
    teams = outbid_teams(table, seat) if player.staked else []
    for colour, _, outbid in teams:
        largest = max(largest, outbid + screen[colour])
    if not largest:
        return [PASS]
    openings = common if largest <= stalls.height else Openings.of(table, largest)
    powers, others = table.powers[seat], _raises(table, seat, teams) if player.staked else []
    is_usual = powers.use_limits == stalls.limits
    if stalls.fussy or powers.may_recolour or powers.may_mix or not is_usual:
        openings = openings.copy()
        others += _fit(table, seat, openings, teams, stalls.fussy if is_usual else list(stalls.uses))
    else:
        for team in teams:
            others += _team_moves(table, seat, openings, team)
    moves = openings.moves(table, screen, stalls.tolls if is_usual else [])
    moves += others
    moves.append(PASS)
    return moves


def _fit(table: Table, seat: int, openings: Openings, teams: list[Team], fussy: list[int]) -> list[Move]:
    """Fit the openings to abilities and to fussy tiles. Gives the moves of mixed crews and of teams."""
    powers, uses, unfitted = table.powers[seat], openings.stalls.uses, fussy
    if powers.may_recolour:
        _fit_bids(table, seat, openings)
    if powers.may_mix:
        unfitted = fussy + [tile for tile in table.sites if tile in uses and tile not in fussy]
    mixing = _fit_uses(table, seat, openings, unfitted)
    moves = _mixed_uses(table, seat, mixing, teams) if mixing else []
    for team in teams:
        moves += _team_moves(table, seat, openings, team)
    for tile in fussy:  # last, for outbid workers leave more behind the screen to pay with
        _charge_price(table, seat, openings, tile)
    return moves


def _fit_bids(table: Table, seat: int, openings: Openings) -> None:
    stalls = openings.stalls
    for tile, site in table.sites.items():
        if site.stakes and (colour := bid_colour(table, seat, tile, site)) != site.colour:
            fewest = site.stakes[-1].workers + 1
            openings.open(stalls.bids[tile], ANY_COLOUR if colour is None else colour, fewest, stalls.height)


def _fit_uses(table: Table, seat: int, openings: Openings, tiles: list[int]) -> list[tuple[int, int, int]]:
    """Gives the tiles that take a mix of colours, each with the fewest and the most workers."""
    mixing = []
    for tile in tiles:
        site, colour = table.sites.get(tile), ANY_COLOUR
        fewest, most = use_sizes(table, seat, tile, site) if table.side(tile).use else (1, 0)
        if site and fewest <= most:
            if table.rule(USE_MIXED, seat, tile):
                mixing.append((tile, fewest, most))
            else:
                colour = site.colour
        openings.open(openings.stalls.uses[tile], colour, fewest, most)
    return mixing


def _charge_price(table: Table, seat: int, openings: Openings, tile: int) -> None:
    side, column = table.side(tile), openings.stalls.uses[tile]
    if side.minds_workers or (side.has_price and table.powers[seat].pays_with_stand_ins):
        for colour in openings.stalls.colours:
            for workers in range(1, table.players[seat].screen[colour] + 1):
                cell = openings.cell(column, colour, workers)
                if openings.cells[cell] and not can_pay(table, seat, tile, ((colour, workers),)):
                    openings.cells[cell] = 0
    elif not can_pay(table, seat, tile, ()):
        openings.close(column)


def _raises(table: Table, seat: int, teams: list[Team]) -> list[Move]:
    """The bids that need the workers that the player has there already."""
    player, book = table.players[seat], table.rules.moves
    moves: list[Move] = []
    for tile in player.staked:
        stakes = table.sites[tile].stakes
        for stake in stakes:
            if stake.seat == seat:
                colour, there, lead = stake.colour, stake.workers, stakes[-1].workers
                behind = player.screen[colour]
                workers = lead if lead > behind else behind
                while workers < there + behind:
                    workers += 1
                    moves.append(Bid(book, tile, colour, workers, ()))
                for same, groups, outbid in teams:
                    if same == colour and tile not in groups:
                        for workers in range(max(lead + 1, there + outbid), there + outbid + behind + 1):
                            moves.append(Bid(book, tile, colour, workers, groups))
    return moves


def _team_moves(table: Table, seat: int, openings: Openings, team: Team) -> list[Move]:
    """Those of outbid groups, with any of the workers behind the screen."""
    colour, groups, outbid = team
    player, book = table.players[seat], table.rules.moves
    moves: list[Move] = []
    for workers in range(outbid, outbid + player.screen[colour] + 1):
        crew, placed = ((colour, workers),), ((colour, workers - outbid),)
        for slot in openings.slots_for(colour, workers):
            if slot < 0:
                if can_pay(table, seat, ~slot, placed):
                    moves.append(Use(book, ~slot, crew, groups))
            elif slot not in player.staked:
                moves.append(Bid(book, slot, colour, workers, groups))
    return moves


def _mixed_uses(table: Table, seat: int, mixing: list[tuple[int, int, int]], teams: list[Team]) -> list[Move]:
    crews = _mixed_crews(table, seat, teams, max([most for _, _, most in mixing]))
    moves: list[Move] = []
    for tile, fewest, most in mixing:
        is_free = not table.side(tile).has_price
        for count, workers, groups, placed in crews:
            if fewest <= count <= most and (is_free or can_pay(table, seat, tile, placed)):
                moves.append(Use(table.rules.moves, tile, workers, groups))
    return moves


def _mixed_crews(table: Table, seat: int, teams: list[Team], most: int) -> list[Crew]:
    """Every crew of two colours or more."""
    screen = table.players[seat].screen
    plain: list[Crew] = []
    mixed: list[Crew] = []
    for colour in table.rules.pieces.colours:
        own: list[Crew] = [
            (count, ((colour, count),), groups, ((colour, count - outbid),))
            for same, groups, outbid in [(colour, (), 0), *teams]
            if same == colour
            for count in range(outbid or 1, min(most, outbid + screen[colour]) + 1)
        ]
        mixed += [
            (count + more, workers + also, tuple(sorted(groups + also_groups)), placed + also_placed)
            for count, workers, groups, placed in plain + mixed
            for more, also, also_groups, also_placed in own
            if count + more <= most
        ]
        plain += own
    return mixed
