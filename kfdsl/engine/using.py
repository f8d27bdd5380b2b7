"""Workers put on a tile, to carry out its use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kfdsl.core.diagnostics import IllegalMove
from kfdsl.core.events import Happening
from kfdsl.core.moves import Move, Use
from kfdsl.core.pieces import Goods, size, tally
from kfdsl.core.rules import USE_FIRST_MAX, USE_MAX, USE_MIXED, USE_TIMES
from kfdsl.core.spelling import counted
from kfdsl.core.state import NOBODY, Site
from kfdsl.engine.workforce import Team, Workforce, field, from_screen
from kfdsl.language.constructs import Effect
from kfdsl.language.table import FINISH, Action, Occasion, Table


def _sizes(table: Table, seat: int, tile: int, site: Site | None) -> tuple[int, int]:
    """The fewest and the most workers that the next use can take."""
    if table.rule(USE_TIMES, seat, tile) <= (site.uses if site else 0):
        return 1, 0
    room = table.rule(USE_MAX, seat, tile)
    if site and site.uses:
        return site.last_use + 1, room - site.placed
    return 1, min(room, table.rule(USE_FIRST_MAX, seat, tile))


def _is_blocked(action: Action, use: Effect, placed: Goods) -> bool:
    """A price is paid from what is left once the workers are placed."""
    screen = action.player.screen
    for colour, count in placed:
        screen[colour] -= count
    try:
        return use.is_blocked(action)
    finally:
        for colour, count in placed:
            screen[colour] += count


def list_uses(
    table: Table, seat: int, workforce: Workforce, usable: Sequence[int], moves: list[Move]
) -> None:
    book, sites = table.rules.moves, table.sites
    for tile in usable:
        side, site = table.side(tile), sites.get(tile)
        if side.use is None:
            continue
        fewest, most = _sizes(table, seat, tile, site)
        if fewest > most:
            continue
        action = Action(table, seat, tile)
        if site and table.rule(USE_MIXED, seat, tile):
            for workers, groups, placed in _mixes(sorted(workforce.items()), most):
                if size(workers) >= fewest and not (side.has_price and _is_blocked(action, side.use, placed)):
                    moves.append(book.use(tile, workers, tuple(sorted(groups))))
            continue
        for colour in (site.colour,) if site else workforce:
            for groups, outbid, screen in workforce.get(colour, ()):
                first = max(fewest, outbid)
                uses = book.uses(tile, colour, first, min(most, outbid + screen), groups)
                if side.has_price:
                    placing = enumerate(uses, first - outbid)
                    moves += [
                        use for count, use in placing if not _is_blocked(action, side.use, ((colour, count),))
                    ]
                else:
                    moves += uses


def _mixes(
    colours: Sequence[tuple[int, list[Team]]], most: int
) -> Iterator[tuple[Goods, tuple[int, ...], Goods]]:
    """Every mix of at most so many workers, with its outbid groups and its part from the screen."""
    if not colours:
        yield (), (), ()
        return
    colour, teams = colours[0]
    for groups, outbid, screen in teams:
        for count in range(outbid, min(most, outbid + screen) + 1):
            mine = ((colour, count),) if count else ()
            for workers, more_groups, placed in _mixes(colours[1:], most - count):
                yield mine + workers, groups + more_groups, ((colour, count - outbid), *placed)


def check_use(table: Table, seat: int, use: Use) -> Use:
    tile, name = use.tile, table.rules.tiles[use.tile].id
    owner, site, side = table.owners[tile], table.sites.get(tile), table.side(tile)
    if tile not in (
        table.offer + table.turn_order if owner == NOBODY else table.players[owner].village.spots
    ):
        raise IllegalMove(f"{name} is neither in a village nor on offer")
    if side.use is None:
        raise IllegalMove(f"{name} has no use")
    fewest, most = _sizes(table, seat, tile, site)
    if fewest > most:
        raise IllegalMove(f"{name} takes no more workers this season")
    if not fewest <= size(use.workers) <= most:
        span = f"{fewest} to " * (fewest < most) + counted(most, "worker")
        raise IllegalMove(f"the next use of {name} takes {span}")
    if not site and len(use.workers) > 1:
        raise IllegalMove(f"the first workers at {name} must be of one colour")
    if (
        site
        and any(colour != site.colour for colour, _ in use.workers)
        and not table.rule(USE_MIXED, seat, tile)
    ):
        raise IllegalMove(f"workers on {name} must be {table.rules.pieces.kinds[site.colour].id} this season")
    placed = from_screen(table, seat, use.workers, use.groups)
    if side.has_price and _is_blocked(Action(table, seat, tile), side.use, placed):
        raise IllegalMove(
            f"with those workers placed, the price of {name} cannot be paid: {side.use.english()}"
        )
    return use


def place_use(table: Table, seat: int, use: Use) -> None:
    tile, count = use.tile, size(use.workers)
    site = table.sites.get(tile) or Site(use.workers[0][0])
    workers = tally(site.workers + use.workers) if site.workers else use.workers
    table.sites[tile] = Site(site.colour, site.stakes, workers, site.placed + count, count, site.uses + 1)
    field(table, seat, use.workers, use.groups)
    table.note(Happening.USE, seat, tile, use.workers)
    owner, effect = table.owners[tile], table.side(tile).use
    if owner != NOBODY:
        table.fire(Occasion.USE if owner == seat else Occasion.RIVAL_USE, owner, tile)
    assert effect
    table.agenda.append(FINISH)
    effect.run(Action(table, seat, tile))
