"""Workers put on a tile, to carry out its use."""

from __future__ import annotations

from kfdsl.core.diagnostics import IllegalMove
from kfdsl.core.events import Happening
from kfdsl.core.moves import Use
from kfdsl.core.pieces import Goods, size, tally
from kfdsl.core.rules import USE_FIRST_MAX, USE_MAX, USE_MIXED, USE_TIMES
from kfdsl.core.spelling import counted
from kfdsl.core.state import NOBODY, Site
from kfdsl.engine.workforce import field, from_screen
from kfdsl.language.constructs import Effect
from kfdsl.language.table import FINISH, Action, Occasion, Table


def use_sizes(table: Table, seat: int, tile: int, site: Site | None) -> tuple[int, int]:
    """The fewest and the most workers that the next use can take."""
    if table.rule(USE_TIMES, seat, tile) <= (site.uses if site else 0):
        return 1, 0
    room = table.rule(USE_MAX, seat, tile)
    if site and site.uses:
        return site.last_use + 1, room - site.placed
    return 1, min(room, table.rule(USE_FIRST_MAX, seat, tile))


def is_blocked(action: Action, use: Effect, placed: Goods) -> bool:
    """A price is paid from what is left once the workers are placed."""
    screen = action.player.screen
    for colour, count in placed:
        screen[colour] -= count
    try:
        return use.is_blocked(action)
    finally:
        for colour, count in placed:
            screen[colour] += count


def check_use(table: Table, seat: int, use: Use) -> Use:
    tile, name = use.tile, table.rules.tiles[use.tile].id
    owner, site, side = table.owners[tile], table.sites.get(tile), table.side(tile)
    if tile not in (
        table.offer + table.turn_order if owner == NOBODY else table.players[owner].village.spots
    ):
        raise IllegalMove(f"{name} is neither in a village nor on offer")
    if side.use is None:
        raise IllegalMove(f"{name} has no use")
    fewest, most = use_sizes(table, seat, tile, site)
    if fewest > most:
        raise IllegalMove(f"{name} takes no more workers this season")
    if not fewest <= size(use.workers) <= most:
        span = f"{fewest} to " * (fewest < most) + counted(most, "worker")
        raise IllegalMove(f"the next use of {name} takes {span}")
    if not site and len(use.workers) > 1:
        raise IllegalMove(f"the first workers at {name} must be of one colour")
    is_off_colour = site and (len(use.workers) > 1 or use.workers[0][0] != site.colour)
    if site and is_off_colour and not table.rule(USE_MIXED, seat, tile):
        raise IllegalMove(f"workers on {name} must be {table.rules.pieces.kinds[site.colour].id} this season")
    placed = from_screen(table, seat, use.workers, use.groups)
    if side.has_price and is_blocked(Action(table, seat, tile), side.use, placed):
        raise IllegalMove(
            f"with those workers placed, the price of {name} cannot be paid: {side.use.english()}"
        )
    return use


def place_use(table: Table, seat: int, use: Use) -> None:
    tile, count = use.tile, size(use.workers)
    site = table.sites.get(tile)
    if site is None:
        table.sites[tile] = Site(use.workers[0][0], (), use.workers, count, count, 1)
    else:
        colour, stakes, there, placed, _, uses = site
        workers = tally(there + use.workers) if there else use.workers
        table.sites[tile] = Site(colour, stakes, workers, placed + count, count, uses + 1)
    field(table, seat, use.workers, use.groups)
    table.note(Happening.USE, seat, tile, use.workers)
    owner, effect = table.owners[tile], table.side(tile).use
    if owner != NOBODY:
        table.fire(Occasion.USE if owner == seat else Occasion.RIVAL_USE, owner, tile)
    assert effect
    table.agenda.append(FINISH)
    effect.run(Action(table, seat, tile))
