"""The legal bids and uses of one player: the grid of moves, fitted to their abilities, workers and goods."""

from kfdsl.engine.moves.types import PASS, Bid, Move, Use
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.workers import Team, outbid_teams
from kfdsl.engine.turns.bidding import bid_colours, bid_sizes, bid_terms
from kfdsl.engine.turns.crews import StandInMoves, mixed_uses
from kfdsl.engine.turns.move_grid import MoveGrid
from kfdsl.engine.turns.using import can_pay, price_depends_on_workers, use_colours, use_sizes
from kfdsl.model.named_rules import NO_LIMIT


def turn_moves(table: Table, seat: int, kept: MoveGrid) -> tuple[list[Move], MoveGrid]:
    """The bids, the uses and last the pass, and the grid to keep for the next listing."""
    player = table.players[seat]
    if table.lookups.mixes_workers and _has_stand_ins(table, seat):
        kept = kept.renewed(table, 1)
        return [*StandInMoves(table, seat).on(kept.columns), PASS], kept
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
    if (
        columns.needs_full_check
        or powers.may_recolour
        or powers.may_mix
        or not (is_usual and powers.has_usual_bids)
    ):
        grid = grid.copy()
        others += _fit(table, seat, grid, teams, columns.needs_full_check if is_usual else list(columns.uses))
    else:
        for team in teams:
            others += _team_moves(table, seat, grid, team)
    moves = grid.moves(table, screen, largest, columns.fixed_prices if is_usual else [])
    moves += others
    moves.append(PASS)
    return moves, kept


def _has_stand_ins(table: Table, seat: int) -> bool:
    """Whether the player's workers may stand in for each other, or some do so in a bid."""
    stakes = [table.sites[tile].stake_of(seat) for tile in table.players[seat].staked]
    return table.powers[seat].mixes_workers or any(stake and stake.mix for stake in stakes)


def _fit(
    table: Table, seat: int, grid: MoveGrid, teams: list[Team], needs_full_check: list[int]
) -> list[Move]:
    """Fit the grid to abilities and to the tiles that need a full check.

    Gives the moves that have no cell in it: those of mixed colours, and those with outbid groups.
    """
    powers, uses, unfitted = table.powers[seat], grid.columns.uses, needs_full_check
    if powers.may_recolour or not powers.has_usual_bids:
        _fit_bids(table, seat, grid)
    if powers.may_mix:
        coloured = dict.fromkeys([*table.sites, *grid.columns.kept_for])
        unfitted = needs_full_check + [
            tile for tile in coloured if tile in uses and tile not in needs_full_check
        ]
    mixing = _fit_uses(table, seat, grid, unfitted)
    moves = mixed_uses(table, seat, mixing) if mixing else []
    for team in teams:
        moves += _team_moves(table, seat, grid, team)
    for tile in needs_full_check:  # last, for outbid workers leave more behind the screen to pay with
        _charge_price(table, seat, grid, tile)
    return moves


def _fit_bids(table: Table, seat: int, grid: MoveGrid) -> None:
    columns, has_usual_terms = grid.columns, table.powers[seat].has_usual_bids
    for tile, column in columns.bids.items():
        site = table.sites.get(tile)
        if not has_usual_terms or (site and site.stakes):
            fewest, most = bid_sizes(bid_terms(table, seat, tile), seat, site)
            grid.open_to(column, bid_colours(table, seat, tile, site), fewest, most)


def _fit_uses(table: Table, seat: int, grid: MoveGrid, tiles: list[int]) -> list[tuple[int, int, int]]:
    """Fit the uses of these tiles. Gives those that take a mix of colours, with fewest and most workers."""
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
    player, names, has_usual_terms = table.players[seat], table.rules.names, table.powers[seat].has_usual_bids
    moves: list[Move] = []
    for tile in player.staked:
        site = table.sites[tile]
        own = site.stake_of(seat)
        assert own is not None
        colour, there = own.colour, own.workers
        behind = player.screen[colour]
        if has_usual_terms:
            fewest, most = site.stakes[-1].workers + 1, NO_LIMIT
        else:
            fewest, most = bid_sizes(bid_terms(table, seat, tile), seat, site)
        for workers in range(max(fewest, behind + 1), min(most, there + behind) + 1):
            moves.append(Bid(names, tile, colour, workers, ()))
        for same, groups, outbid in teams:
            if same == colour and tile not in groups:
                for workers in range(max(fewest, there + outbid), min(most, there + outbid + behind) + 1):
                    moves.append(Bid(names, tile, colour, workers, groups))
    return moves


def _team_moves(table: Table, seat: int, grid: MoveGrid, team: Team) -> list[Move]:
    """The moves of outbid groups, with any of the workers behind the screen."""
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
