"""Workers put on a tile, to carry out its use."""

from typing import Final

from kfdsl.engine.effects.prices import has_price_to_copy, is_blocked
from kfdsl.engine.effects.run import run
from kfdsl.engine.moves.types import Use
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import NOBODY, Scope, Site, Usage
from kfdsl.engine.state.table import FINISH, Table
from kfdsl.engine.state.workers import from_screen, gather
from kfdsl.language.ast.abilities import Occasion
from kfdsl.language.ast.control import CopyUse
from kfdsl.model.named_rules import RULES, USE_COLOUR, USE_FIRST_MAX, USE_MAX, USE_MIXED, USE_TIMES, USE_WHO
from kfdsl.model.pieces import Goods, kinds_in, size, tally
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import counted, listing
from kfdsl.text.english import english

_ANYONE: Final = RULES["use.who"].words.index("anyone")
_OWNER: Final = RULES["use.who"].words.index("owner")


def use_sizes(table: Table, seat: int, tile: int, site: Site | None) -> tuple[int, int]:
    """The fewest and the most workers that the next use can take."""
    if table.rule(USE_TIMES, seat, tile) <= (site.uses if site else 0) or not _is_welcome(table, seat, tile):
        return 1, 0
    room = table.rule(USE_MAX, seat, tile)
    if site and site.uses:
        return site.last_use + 1, room - site.placed
    return 1, min(room, table.rule(USE_FIRST_MAX, seat, tile))


def _is_welcome(table: Table, seat: int, tile: int) -> bool:
    who = table.rule(USE_WHO, seat, tile)
    return who == _ANYONE or (table.owners[tile] == seat) == (who == _OWNER)


def price_depends_on_workers(table: Table, seat: int, tile: int) -> bool:
    terms = table.lookup_of(tile)
    if not terms.price_reads_workers:
        return terms.has_price and table.powers[seat].pays_with_stand_ins
    effect = terms.effect
    return not isinstance(effect, CopyUse) or has_price_to_copy(effect, table, Scope(seat, tile))


def can_pay(table: Table, seat: int, tile: int, workers: Goods, groups: tuple[int, ...] = ()) -> bool:
    """Whether a tile's price can be paid from what is left once these workers are placed."""
    terms = table.lookup_of(tile)
    if terms.effect is None or not terms.has_price:
        return True
    powers, price = table.powers[seat], terms.fixed_price
    if price and not (powers.pays_with_stand_ins or powers.may_pay_with_outbid):
        return _spare(table, seat, price.kinds, workers, groups) >= price.pieces
    if workers and price_depends_on_workers(table, seat, tile):
        table = table.copy()
        _take_workers(table, seat, workers, groups)
    return not is_blocked(
        terms.effect, table, Scope(seat, tile, Usage(seat, workers), table.shown_side(tile))
    )


def _spare(table: Table, seat: int, kinds: tuple[int, ...], workers: Goods, groups: tuple[int, ...]) -> int:
    """How many pieces of these kinds stay behind the screen when the workers are placed."""
    screen, spare = table.players[seat].screen, 0
    for kind in kinds:
        spare += screen[kind]
    for colour, count in workers:
        if colour in kinds:
            spare -= count
    for tile in groups:
        stake = table.sites[tile].stake_of(seat)
        for colour, count in stake.goods if stake else ():
            if colour in kinds:
                spare += count
    return spare


def _take_workers(table: Table, seat: int, workers: Goods, groups: tuple[int, ...]) -> None:
    if groups:
        gather(table, seat, groups)
    for colour, count in workers:
        table.players[seat].lose(colour, count)


def use_colours(table: Table, seat: int, tile: int, site: Site | None) -> tuple[int, bool]:
    """The colours in which a tile can be used, as a bit mask, and whether they may be mixed."""
    kept_for = table.rule(USE_COLOUR, seat, tile)
    if (site or kept_for) and table.rule(USE_MIXED, seat, tile):
        return table.lookups.workers, True
    colours = 1 << site.colour if site else table.lookups.workers
    return colours & kept_for if kept_for else colours, False


def check_use(table: Table, seat: int, use: Use) -> Use:
    tile, name = use.tile, table.rules.tiles[use.tile].id
    owner, site, effect = table.owners[tile], table.sites.get(tile), table.lookup_of(tile).effect
    if tile not in (
        table.offer + table.turn_order if owner == NOBODY else table.players[owner].village.spots
    ):
        raise IllegalMove(f"{name} is neither in a village nor on offer")
    if effect is None:
        raise IllegalMove(f"{name} has no use")
    if not _is_welcome(table, seat, tile):
        raise IllegalMove(
            f"{name} is not for {'its owner' if owner == seat else 'anyone but its owner'} to use"
        )
    fewest, most = use_sizes(table, seat, tile, site)
    if fewest > most:
        raise IllegalMove(f"{name} takes no more workers this season")
    if not fewest <= size(use.workers) <= most:
        span = f"{fewest} to {most} workers" if fewest < most else counted(most, "worker")
        raise IllegalMove(f"the next use of {name} takes {span}")
    colours, may_mix = use_colours(table, seat, tile, site)
    is_off_colour = not may_mix and table.powers[seat].when_using.colour_of(use.workers, colours) is None
    if is_off_colour and not site and len(use.workers) > 1:
        raise IllegalMove(f"the first workers at {name} must be of one colour")
    if is_off_colour and colours != table.lookups.workers:
        wanted = listing([table.lookups.names.kinds[colour] for colour in kinds_in(colours)], "or")
        if not wanted:
            raise IllegalMove(f"{name} is kept for another colour than it has this season")
        raise IllegalMove(f"workers on {name} must be {wanted}{' this season' if site else ''}")
    from_screen(table, seat, use.workers, use.groups)
    if not can_pay(table, seat, tile, use.workers, use.groups):
        raise IllegalMove(f"with those workers placed, the price of {name} cannot be paid: {english(effect)}")
    return use


def place_use(table: Table, seat: int, use: Use) -> None:
    tile, workers, count = use.tile, use.workers, size(use.workers)
    site = table.sites.get(tile)
    if site is None:
        kept_for = table.rule(USE_COLOUR, seat, tile)
        colour = (
            _first_colour(table, seat, kept_for, workers) if kept_for or len(workers) > 1 else workers[0][0]
        )
        table.sites[tile] = Site(colour, (), workers, count, count, 1)
    else:
        there = tally(site.workers + workers) if site.workers else workers
        table.sites[tile] = Site(site.colour, site.stakes, there, site.placed + count, count, site.uses + 1)
    _take_workers(table, seat, workers, use.groups)
    if table.journal is not None:
        table.note(EventKind.USE, seat, tile, workers)
    owner, effect = table.owners[tile], table.lookup_of(tile).effect
    usage = Usage(seat, workers)
    if owner != NOBODY and table.powers[owner].triggers:
        table.fire(Occasion.USE if owner == seat else Occasion.RIVAL_USE, owner, tile, usage=usage)
        table.fire(Occasion.VILLAGE_USE, owner, tile, usage=usage)
        if owner != seat:
            table.fire(Occasion.RIVAL_VILLAGE_USE, owner, tile, usage=usage)
    if table.powers[seat].triggers:
        table.fire(Occasion.OWN_USE, seat, tile, usage=usage)
    assert effect is not None
    table.agenda.append(FINISH)
    run(effect, table, Scope(seat, tile, usage, table.shown_side(tile)))


def _first_colour(table: Table, seat: int, kept_for: int, workers: Goods) -> int:
    """The colour that a first use gives a tile. One that is kept for some colours stays so."""
    colour = table.powers[seat].when_using.colour_of(workers, kept_for or table.lookups.workers)
    if colour is not None:
        return colour
    return next((colour for colour, _ in workers if kept_for >> colour & 1), kinds_in(kept_for)[0])
