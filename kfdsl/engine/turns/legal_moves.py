"""The legal bids and uses of one player: the grid of moves, fitted to their abilities, workers and goods."""

from __future__ import annotations

from typing import Final

from kfdsl.engine.moves.types import PASS, Bid, Move, Use
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.workers import Team, outbid_teams
from kfdsl.engine.turns.bidding import bid_colour
from kfdsl.engine.turns.move_grid import ANY_COLOUR, MoveGrid
from kfdsl.engine.turns.using import can_pay, price_depends_on_workers, use_colours, use_sizes
from kfdsl.model.pieces import Goods

MOST_CREWS: Final = 2000

Crew = tuple[int, Goods, tuple[int, ...]]
"""The workers of one use: how many, which, and the outbid groups among them."""


def turn_moves(table: Table, seat: int, kept: MoveGrid) -> tuple[list[Move], MoveGrid]:
    """The bids, the uses and last the pass, and the grid to keep for the next listing."""
    player = table.players[seat]
    screen, largest = player.screen, 0
    for colour in table.lookups.colours:
        if screen[colour] > largest:
            largest = screen[colour]
    teams = outbid_teams(table, seat) if player.staked else []
    for colour, _, outbid in teams:
        largest = max(largest, outbid + screen[colour])
    if not largest:
        return [PASS], kept
    grid = kept = kept.renewed(table, largest)
    columns = grid.columns
    powers, others = table.powers[seat], _raises(table, seat, teams) if player.staked else []
    groups_can_pay = bool(teams) and powers.may_pay_with_outbid and columns.has_price_in_workers
    is_usual = powers.use_limits == columns.limits and not groups_can_pay
    if columns.needs_full_check or powers.may_recolour or powers.may_mix or not is_usual:
        grid = grid.copy()
        others += _fit(table, seat, grid, teams, columns.needs_full_check if is_usual else list(columns.uses))
    else:
        for team in teams:
            others += _team_moves(table, seat, grid, team)
    moves = grid.moves(table, screen, largest, columns.fixed_prices if is_usual else [])
    moves += others
    moves.append(PASS)
    return moves, kept


def _fit(
    table: Table, seat: int, grid: MoveGrid, teams: list[Team], needs_full_check: list[int]
) -> list[Move]:
    """Fit the grid to abilities and to the tiles that need a full check.

    Gives the moves that have no cell in it: those of mixed colours, and those with outbid groups.
    """
    powers, uses, unfitted = table.powers[seat], grid.columns.uses, needs_full_check
    if powers.may_recolour:
        _fit_bids(table, seat, grid)
    if powers.may_mix:
        coloured = dict.fromkeys([*table.sites, *grid.columns.kept_for])
        unfitted = needs_full_check + [
            tile for tile in coloured if tile in uses and tile not in needs_full_check
        ]
    mixing = _fit_uses(table, seat, grid, unfitted)
    moves = _mixed_uses(table, seat, mixing, teams) if mixing else []
    for team in teams:
        moves += _team_moves(table, seat, grid, team)
    for tile in needs_full_check:  # last, for outbid workers leave more behind the screen to pay with
        _charge_price(table, seat, grid, tile)
    return moves


def _fit_bids(table: Table, seat: int, grid: MoveGrid) -> None:
    columns = grid.columns
    for tile, site in table.sites.items():
        if site.stakes and (colour := bid_colour(table, seat, tile, site)) != site.colour:
            fewest = site.stakes[-1].workers + 1
            grid.open(columns.bids[tile], ANY_COLOUR if colour is None else colour, fewest, columns.height)


def _fit_uses(table: Table, seat: int, grid: MoveGrid, tiles: list[int]) -> list[tuple[int, int, int]]:
    """Gives the tiles that take a mix of colours, each with the fewest and the most workers."""
    mixing = []
    for tile in tiles:
        site = table.sites.get(tile)
        fewest, most = use_sizes(table, seat, tile, site) if table.lookup_of(tile).effect else (1, 0)
        colours, may_mix = use_colours(table, seat, tile, site)
        if may_mix and fewest <= most:
            mixing.append((tile, fewest, most))
        grid.open_to(grid.columns.uses[tile], colours, fewest, most)
    return mixing


def _charge_price(table: Table, seat: int, grid: MoveGrid, tile: int) -> None:
    column = grid.columns.uses[tile]
    if price_depends_on_workers(table, seat, tile):
        for colour in grid.columns.colours:
            for workers in range(1, table.players[seat].screen[colour] + 1):
                cell = grid.cell(column, colour, workers)
                if grid.cells[cell] and not can_pay(table, seat, tile, ((colour, workers),)):
                    grid.cells[cell] = 0
    elif not can_pay(table, seat, tile, ()):
        grid.close(column)


def _raises(table: Table, seat: int, teams: list[Team]) -> list[Move]:
    """The bids that need the workers that the player has there already."""
    player, names = table.players[seat], table.rules.names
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
                    moves.append(Bid(names, tile, colour, workers, ()))
                for same, groups, outbid in teams:
                    if same == colour and tile not in groups:
                        for workers in range(max(lead + 1, there + outbid), there + outbid + behind + 1):
                            moves.append(Bid(names, tile, colour, workers, groups))
    return moves


def _team_moves(table: Table, seat: int, grid: MoveGrid, team: Team) -> list[Move]:
    """Those of outbid groups, with any of the workers behind the screen."""
    colour, groups, outbid = team
    player, names = table.players[seat], table.rules.names
    moves: list[Move] = []
    for workers in range(outbid, outbid + player.screen[colour] + 1):
        crew = ((colour, workers),)
        for slot in grid.slots_for(colour, workers):
            if slot < 0:
                if can_pay(table, seat, ~slot, crew, groups):
                    moves.append(Use(names, ~slot, crew, groups))
            elif slot not in player.staked:
                moves.append(Bid(names, slot, colour, workers, groups))
    return moves


def _mixed_uses(table: Table, seat: int, mixing: list[tuple[int, int, int]], teams: list[Team]) -> list[Move]:
    crews = _mixed_crews(table, seat, teams, max([most for _, _, most in mixing]))
    moves: list[Move] = []
    for tile, fewest, most in mixing:
        is_free = not table.lookup_of(tile).has_price
        for count, workers, groups in crews:
            if fewest <= count <= most and (is_free or can_pay(table, seat, tile, workers, groups)):
                moves.append(Use(table.rules.names, tile, workers, groups))
    return moves


def _mixed_crews(table: Table, seat: int, teams: list[Team], most: int) -> list[Crew]:
    """Every crew of two colours or more. Past MOST_CREWS, only so many of each size."""
    screen = table.players[seat].screen
    plain: list[Crew] = []
    mixed: list[Crew] = []
    for colour in table.lookups.colours:
        own: list[Crew] = [
            (count, ((colour, count),), groups)
            for same, groups, outbid in [(colour, (), 0), *teams]
            if same == colour
            for count in range(outbid or 1, min(most, outbid + screen[colour]) + 1)
        ]
        mixed += [
            (count + more, workers + also, tuple(sorted(groups + also_groups)))
            for count, workers, groups in plain + mixed
            for more, also, also_groups in own
            if count + more <= most
        ]
        plain += own
        if len(plain) + len(mixed) > MOST_CREWS:
            plain, mixed = _some_of_each_size(plain, most), _some_of_each_size(mixed, most)
    return mixed


def _some_of_each_size(crews: list[Crew], most: int) -> list[Crew]:
    by_size: dict[int, list[Crew]] = {}
    for crew in crews:
        by_size.setdefault(crew[0], []).append(crew)
    return [crew for alike in by_size.values() for crew in alike[: max(1, MOST_CREWS // 2 // most)]]
