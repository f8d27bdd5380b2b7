"""Workers put on a tile, to carry out its use."""

from __future__ import annotations

from kfdsl.engine.effects.prices import is_blocked
from kfdsl.engine.effects.run import run
from kfdsl.engine.moves.types import Use
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import NOBODY, Scope, Site
from kfdsl.engine.state.table import FINISH, Table
from kfdsl.engine.turns.workers import from_screen, gather
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.named_rules import USE_FIRST_MAX, USE_MAX, USE_MIXED, USE_TIMES
from kfdsl.model.pieces import Goods, size, tally
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import counted
from kfdsl.text.english import english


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
    terms = table.use_of(tile)
    if terms.effect is None or not terms.has_price:
        return True
    if placed and (terms.price_reads_workers or table.powers[seat].pays_with_stand_ins):
        table = table.with_screen_less(seat, placed)
    return not is_blocked(terms.effect, table, Scope(seat, tile))


def check_use(table: Table, seat: int, use: Use) -> Use:
    tile, name = use.tile, table.rules.tiles[use.tile].id
    owner, site, effect = table.owners[tile], table.sites.get(tile), table.use_of(tile).effect
    if tile not in (
        table.offer + table.turn_order if owner == NOBODY else table.players[owner].village.spots
    ):
        raise IllegalMove(f"{name} is neither in a village nor on offer")
    if effect is None:
        raise IllegalMove(f"{name} has no use")
    fewest, most = use_sizes(table, seat, tile, site)
    if fewest > most:
        raise IllegalMove(f"{name} takes no more workers this season")
    if not fewest <= size(use.workers) <= most:
        span = f"{fewest} to {most} workers" if fewest < most else counted(most, "worker")
        raise IllegalMove(f"the next use of {name} takes {span}")
    if not site and len(use.workers) > 1:
        raise IllegalMove(f"the first workers at {name} must be of one colour")
    is_off_colour = site and (len(use.workers) > 1 or use.workers[0][0] != site.colour)
    if site and is_off_colour and not table.rule(USE_MIXED, seat, tile):
        raise IllegalMove(f"workers on {name} must be {table.rules.pieces.kinds[site.colour].id} this season")
    if not can_pay(table, seat, tile, from_screen(table, seat, use.workers, use.groups)):
        raise IllegalMove(f"with those workers placed, the price of {name} cannot be paid: {english(effect)}")
    return use


def place_use(table: Table, seat: int, use: Use) -> None:
    tile, workers, count = use.tile, use.workers, size(use.workers)
    site = table.sites.get(tile)
    if site is None:
        table.sites[tile] = Site(workers[0][0], (), workers, count, count, 1)
    else:
        there = tally(site.workers + workers) if site.workers else workers
        table.sites[tile] = Site(site.colour, site.stakes, there, site.placed + count, count, site.uses + 1)
    if use.groups:
        gather(table, seat, use.groups)
    for colour, placed in workers:
        table.players[seat].lose(colour, placed)
    table.note(EventKind.USE, seat, tile, workers)
    owner, effect = table.owners[tile], table.use_of(tile).effect
    if owner != NOBODY and table.powers[owner].triggers:
        table.fire(Occasion.USE if owner == seat else Occasion.RIVAL_USE, owner, tile)
    assert effect is not None
    table.agenda.append(FINISH)
    run(effect, table, Scope(seat, tile))
