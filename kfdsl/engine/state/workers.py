"""The workers that a player can put down: those behind the screen, and whole groups that were outbid."""

from typing import Final

from kfdsl.engine.state.state import Stake
from kfdsl.engine.state.table import Table
from kfdsl.model.named_rules import BID_MOVABLE
from kfdsl.model.pieces import Goods
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import listing

Team = tuple[int, tuple[int, ...], int]
"""Outbid groups that can move together: their colour, the tiles where they stand, and how many workers."""


MOST_GROUPS: Final = 7
"""With more outbid groups of one colour than this, not every way to combine them is listed."""


def movable_groups(table: Table, seat: int) -> list[tuple[int, Stake]]:
    """A player's outbid workers that may go elsewhere, each group after its tile."""
    groups = []
    for tile in table.players[seat].staked:
        site = table.sites[tile]
        if (
            site.stakes[-1].seat != seat
            and (stake := site.stake_of(seat))
            and table.rule(BID_MOVABLE, seat, tile)
        ):
            groups.append((tile, stake))
    return groups


def outbid_teams(table: Table, seat: int) -> list[Team]:
    """Every way to pick one or more of a player's movable groups of one colour.

    Past MOST_GROUPS, there is each group alone, and one team for each other number of workers.
    """
    teams: list[Team] = []
    for tile, stake in movable_groups(table, seat):
        if not stake.mix:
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
    return bool(movable_groups(table, seat))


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
        if not table.rule(BID_MOVABLE, seat, tile):
            raise IllegalMove(f"workers who are outbid at {name} stay there, and can only be added to")
        group = pieces.english(stake.goods)
        for colour, count in stake.goods:
            if colour not in needed:
                wanted = listing([pieces.kinds[colour].id for colour in needed])
                raise IllegalMove(f"the outbid group at {name} is {group}, and this move is in {wanted}")
            needed[colour] -= count
            if needed[colour] < 0:
                raise IllegalMove(f"the outbid group at {name} is {group}, and moves only as a whole")
    for colour, count in needed.items():
        if count > player.screen[colour]:
            wanted = pieces.english(((colour, count),))
            raise IllegalMove(
                f"that takes {wanted} from the screen, and {player.name} has {player.screen[colour]}"
            )
    return tuple(needed.items())


def gather(table: Table, seat: int, groups: tuple[int, ...]) -> None:
    """Put a player's bids at these tiles behind their screen."""
    player = table.players[seat]
    player.staked = tuple([tile for tile in player.staked if tile not in groups])
    for tile in groups:
        if stake := table.sites[tile].stake_of(seat):
            player.regain(stake.goods)
            table.drop_stake(tile, seat)
