"""Holds a construct's footprint against what it really reads and writes, on a table that notes both."""

from functools import reduce
from operator import or_

from kfdsl.engine.effects.prices import is_blocked
from kfdsl.engine.effects.run import run
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.scoring.terms import terms_of
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.filters import passing
from kfdsl.engine.state.snapshots import snapshot
from kfdsl.engine.state.state import Player, Scope, Usage
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.base import BaseEffect, BaseExpression, BaseFilter, BaseScore
from kfdsl.language.ast.footprint import ZONE_FACTS, Fact, FromDeck, GoodsAt, Unit
from kfdsl.support.mypyc_compat import attributes_of

# The pack, the work in hand and the luck: nothing is kept under these.
_NO_ZONES = {"agenda", "chance", "firings", "is_discreet", "journal", "lookups", "name", "nothing"}
_NO_ZONES |= {"players", "quiet", "rules", "by_hand", "welcomed", "featured", "awaited"}
# Attributes that only restate a zone.
_RESTATES = {"owners": "village", "staked": "sites", "known": "screen", "powers": "attached"}

_VILLAGE = Fact.TILES | Fact.LAYOUT | Fact.RULES
_ITEMS = Fact.CARDS | Fact.ATTACHMENTS | Fact.MARKET
_CHANGED_BY_UNIT = {
    Unit.POINTS: Fact.POINTS,
    Unit.THIS_CARD: Fact.CARDS | Fact.MARKET,
    Unit.STEPS: ZONE_FACTS | Fact.RIVALS,  # the player may take any of their actions meanwhile
    Unit.UPGRADES: Fact.TILES | Fact.PIECES | Fact.POOLS | Fact.BIDS | Fact.ATTACHMENTS | Fact.MARKET,
    Unit.FREE_UPGRADES: Fact.TILES,
}


def _changed_by(asset, is_cost):
    if isinstance(asset, GoodsAt):
        return Fact.PIECES | Fact.POOLS | (Fact.BIDS if is_cost else Fact.NONE)  # outbid workers may pay
    return _ITEMS if isinstance(asset, FromDeck) else _CHANGED_BY_UNIT[asset.unit]


def _priced(footprint):
    """The zones that its costs and gifts change."""
    changed = [_changed_by(asset, True) for asset in footprint.costs]
    return reduce(or_, changed + [_changed_by(asset, False) for asset in footprint.gives], Fact.NONE)


def _noting(table, actor):
    """A copy of the table, and the set to which it adds each zone that is read."""
    twin, noted = table.copy(), set()
    twin.agenda, twin.firings, twin.quiet = [], (), True
    twin.welcomed = -1  # the `on win` of a new card is a sentence of its own, as every trigger is
    for seat, holder in [(None, twin), *enumerate(twin.players)]:
        base, zones = (Table if seat is None else Player), attributes_of(holder).keys() - _NO_ZONES

        def note(self, name, seat=seat, zones=zones):
            if name in zones:
                is_rivals = seat not in (None, actor) and name != "staked"
                noted.add(_RESTATES.get(name, name) + " of a rival" * is_rivals)
            return object.__getattribute__(self, name)

        holder.__class__ = type(base.__name__, (base,), {"__slots__": (), "__getattribute__": note})
    return twin, noted


def _behind(table, facts, seat):
    twin, noted = _noting(table, seat)
    snapshot(twin, facts, seat)
    return noted


def _carry_out(construct, table, scope, dice):
    match construct:
        case BaseExpression():
            evaluate(construct, table, scope)
        case BaseFilter():
            passing(construct, list(range(len(table.rules.tiles))), table, scope)
        case BaseScore():
            terms_of(construct, table, scope)
        case BaseEffect():
            is_blocked(construct, table, scope)
            run(construct, table, scope)
            while moves := advance(table):
                table.agenda.pop().apply(table, dice.choice(moves))


def lies_of(construct, table, seat, tile, dice):
    """What it did on that tile, beyond what its footprint says."""
    footprint = construct.footprint
    if footprint.borrows:
        return []
    priced = _priced(footprint) if isinstance(construct, BaseEffect) else Fact.NONE
    may_write = footprint.writes | priced
    may_read = footprint.reads | may_write | (_VILLAGE | Fact.BIDS if priced & ~Fact.POINTS else Fact.NONE)
    twin, noted = _noting(table, seat)
    _carry_out(construct, twin, Scope(seat, tile, Usage(seat, ((0, 1),))), dice)
    lies = [f"reads {zone}" for zone in sorted(noted - _behind(table, may_read, seat))]
    for fact in ZONE_FACTS & ~may_write:
        if snapshot(twin, fact | Fact.RIVALS, seat) != snapshot(table, fact | Fact.RIVALS, seat):
            lies.append(f"writes {fact.name}")
    return lies
