"""The workers that a player can put down: those behind the screen, and whole groups that were outbid."""

from __future__ import annotations

from kfdsl.engine.state.state import Site, Stake
from kfdsl.engine.state.table import Table
from kfdsl.model.pieces import Goods
from kfdsl.support.diagnostics import IllegalMove

Team = tuple[int, tuple[int, ...], int]
"""Outbid groups that can move together: their colour, the tiles where they stand, and how many workers."""


def outbid_teams(table: Table, seat: int) -> list[Team]:
    """Every way to pick one or more of a player's outbid groups."""
    teams: list[Team] = []
    for tile in table.players[seat].staked:
        site = table.sites[tile]
        if site.stakes[-1].seat != seat and (stake := site.stake_of(seat)):
            for colour, groups, size in teams[:]:
                if colour == stake.colour:
                    teams.append((colour, tuple(sorted((*groups, tile))), size + stake.workers))
            teams.append((stake.colour, (tile,), stake.workers))
    return teams


def has_workers(table: Table, seat: int) -> bool:
    screen = table.players[seat].screen
    for colour in table.rules.pieces.colours:
        if screen[colour]:
            return True
    return bool(outbid_teams(table, seat))


def from_screen(table: Table, seat: int, workers: Goods, groups: tuple[int, ...]) -> Goods:
    """The part of the workers that the outbid groups do not make up.

    Raises IllegalMove if it is not there.
    """
    pieces, player = table.rules.pieces, table.players[seat]
    needed = dict(workers)
    for colour in needed:
        if colour not in pieces.colours:
            raise IllegalMove(f"{pieces.kinds[colour].id} is not a colour to bid or use with")
    for tile in groups:
        name, site = table.rules.tiles[tile].id, table.sites.get(tile)
        stake = site and site.stake_of(seat)
        if not site or not stake or groups.count(tile) > 1:
            raise IllegalMove(f"{player.name} has no outbid workers at {name}")
        if stake is site.stakes[-1]:
            raise IllegalMove(f"{player.name} leads at {name}, and a leading bid stays where it is")
        needed[stake.colour] = needed.get(stake.colour, 0) - stake.workers
        if needed[stake.colour] < 0:
            group = pieces.english(((stake.colour, stake.workers),))
            raise IllegalMove(f"the outbid group at {name} is {group}, and moves only as a whole")
    for colour, count in needed.items():
        if count > player.screen[colour]:
            wanted = pieces.english(((colour, count),))
            raise IllegalMove(
                f"that takes {wanted} from the screen, and {player.name} has {player.screen[colour]}"
            )
    return tuple(needed.items())


def withdraw_stake(site: Site, seat: int, screen: list[int]) -> tuple[Stake, ...]:
    """Put a player's bid behind their screen, on its way to another move. Gives the stakes that are left."""
    left = []
    for stake in site.stakes:
        if stake.seat == seat:
            screen[stake.colour] += stake.workers
        else:
            left.append(stake)
    return tuple(left)


def gather(table: Table, seat: int, groups: tuple[int, ...]) -> None:
    """Pick up a player's outbid groups at these tiles."""
    player = table.players[seat]
    player.staked = tuple([tile for tile in player.staked if tile not in groups])
    for tile in groups:
        site = table.sites[tile]
        stakes = withdraw_stake(site, seat, player.screen)
        keeps_colour = site.uses or any(stake.colour == site.colour for stake in stakes)
        table.sites[tile] = site.with_stakes(site.colour if keeps_colour else stakes[-1].colour, stakes)
