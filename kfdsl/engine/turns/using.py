"""Workers put on a tile, to carry out its use."""

from __future__ import annotations

from kfdsl.engine.moves.types import Use
from kfdsl.engine.state.events import Happening
from kfdsl.engine.state.state import NOBODY, Site
from kfdsl.engine.state.table import FINISH, Action, Occasion, Table
from kfdsl.engine.turns.workers import from_screen, gather
from kfdsl.model.named_rules import USE_FIRST_MAX, USE_MAX, USE_MIXED, USE_TIMES
from kfdsl.model.pieces import Goods, size, tally
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import counted


def use_sizes(table: Table, seat: int, tile: int, site: Site | None) -> tuple[int, int]:
    """The fewest and the most workers that the next use can take."""
    if table.rule(USE_TIMES, seat, tile) <= (site.uses if site else 0):
        return 1, 0
    room = table.rule(USE_MAX, seat, tile)
    if site and site.uses:
        return site.last_use + 1, room - site.placed
    return 1, min(room, table.rule(USE_FIRST_MAX, seat, tile))


def can_pay(table: Table, seat: int, tile: int, placed: Goods) -> bool:
    """A tile's price is paid from what is left once these workers from the screen are placed."""
    side, screen = table.side(tile), table.players[seat].screen
    if side.use is None or not side.has_price:
        return True
    for colour, count in placed:
        screen[colour] -= count
    try:
        return not side.use.is_blocked(Action(table, seat, tile))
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
    if not can_pay(table, seat, tile, from_screen(table, seat, use.workers, use.groups)):
        raise IllegalMove(
            f"with those workers placed, the price of {name} cannot be paid: {side.use.english()}"
        )
    return use


def place_use(table: Table, seat: int, use: Use) -> None:
    tile, workers, screen, count = use.tile, use.workers, table.players[seat].screen, 0
    for colour, placed in workers:
        screen[colour] -= placed
        count += placed
    site = table.sites.get(tile)
    if site is None:
        table.sites[tile] = Site(workers[0][0], (), workers, count, count, 1)
    else:
        there = tally(site.workers + workers) if site.workers else workers
        table.sites[tile] = Site(site.colour, site.stakes, there, site.placed + count, count, site.uses + 1)
    if use.groups:
        gather(table, seat, use.groups)
    if table.journal is not None:
        table.note(Happening.USE, seat, tile, workers)
    owner, effect = table.owners[tile], table.side(tile).use
    if owner != NOBODY and table.powers[owner].triggers:
        table.fire(Occasion.USE if owner == seat else Occasion.RIVAL_USE, owner, tile)
    assert effect is not None
    table.agenda.append(FINISH)
    effect.run(Action(table, seat, tile))
