"""The workers that a player can put down: those behind the screen, and whole groups that were outbid."""

from __future__ import annotations

from typing import Final

from kfdsl.engine.state.state import Player, Site, Stake
from kfdsl.engine.state.table import Table
from kfdsl.model.pieces import Goods
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import listing

Team = tuple[int, tuple[int, ...], int]
"""Outbid groups that can move together: their colour, the tiles where they stand, and how many workers."""


MOST_GROUPS: Final = 7
"""With more outbid groups of one colour than this, not every way to combine them is listed."""


def outbid_teams(table: Table, seat: int) -> list[Team]:
    """Every way to pick one or more of a player's outbid groups.

    Past MOST_GROUPS, there is each group alone, and one team for each other number of workers.
    """
    teams: list[Team] = []
    for tile in table.players[seat].staked:
        site = table.sites[tile]
        if site.stakes[-1].seat != seat and (stake := site.stake_of(seat)):
            joined = 0
            for colour, groups, size in teams[:]:
                if colour == stake.colour:
                    teams.append((colour, tuple(sorted((*groups, tile))), size + stake.workers))
                    joined += len(groups) == 1
            teams.append((stake.colour, (tile,), stake.workers))
            if joined >= MOST_GROUPS:
                teams = _one_of_each_size(teams, stake.colour)
    return teams


def _one_of_each_size(teams: list[Team], colour: int) -> list[Team]:
    by_size: dict[int, Team] = {}
    for team in teams:
        if team[0] == colour and (team[2] not in by_size or len(team[1]) < len(by_size[team[2]][1])):
            by_size[team[2]] = team
    return [team for team in teams if team[0] != colour or len(team[1]) == 1 or by_size[team[2]] == team]


def has_workers(table: Table, seat: int) -> bool:
    screen = table.players[seat].screen
    for colour in table.lookups.colours:
        if screen[colour]:
            return True
    return bool(outbid_teams(table, seat))


def from_screen(table: Table, seat: int, workers: Goods, groups: tuple[int, ...]) -> Goods:
    """The part of the workers that the outbid groups do not make up.

    Raises IllegalMove if it is not there.
    """
    pieces, player, colours = table.rules.pieces, table.players[seat], table.lookups.colours
    needed = dict(workers)
    for colour in needed:
        if colour not in colours:
            raise IllegalMove(f"{pieces.kinds[colour].id} is not a colour to bid or use with")
    for tile in groups:
        name, site = table.rules.tiles[tile].id, table.sites.get(tile)
        stake = site and site.stake_of(seat)
        if not site or not stake or groups.count(tile) > 1:
            raise IllegalMove(f"{player.name} has no outbid workers at {name}")
        if stake is site.stakes[-1]:
            raise IllegalMove(f"{player.name} leads at {name}, and a leading bid stays where it is")
        group = pieces.english(((stake.colour, stake.workers),))
        if stake.colour not in needed:
            wanted = listing([pieces.kinds[colour].id for colour in needed])
            raise IllegalMove(f"the outbid group at {name} is {group}, and this move is in {wanted}")
        needed[stake.colour] -= stake.workers
        if needed[stake.colour] < 0:
            raise IllegalMove(f"the outbid group at {name} is {group}, and moves only as a whole")
    for colour, count in needed.items():
        if count > player.screen[colour]:
            wanted = pieces.english(((colour, count),))
            raise IllegalMove(
                f"that takes {wanted} from the screen, and {player.name} has {player.screen[colour]}"
            )
    return tuple(needed.items())


def withdraw_stake(site: Site, seat: int, player: Player) -> tuple[Stake, ...]:
    """Put a player's bid behind their screen, on its way to another move. Gives the stakes that are left."""
    left = []
    for stake in site.stakes:
        if stake.seat == seat:
            player.screen[stake.colour] += stake.workers
            player.known[stake.colour] += stake.workers
        else:
            left.append(stake)
    return tuple(left)


def gather(table: Table, seat: int, groups: tuple[int, ...]) -> None:
    """Put a player's bids at these tiles behind their screen. A tile with no workers left has no colour."""
    player = table.players[seat]
    player.staked = tuple([tile for tile in player.staked if tile not in groups])
    for tile in groups:
        site = table.sites[tile]
        stakes = withdraw_stake(site, seat, player)
        if site.uses or any(stake.colour == site.colour for stake in stakes):
            table.sites[tile] = site.with_stakes(site.colour, stakes)
        elif stakes:
            table.sites[tile] = site.with_stakes(stakes[-1].colour, stakes)
        else:
            del table.sites[tile]
