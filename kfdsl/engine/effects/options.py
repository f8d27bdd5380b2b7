"""Which side of an `or` a move means. People may name a side by its number, or by its goods."""

from collections import Counter
from collections.abc import Callable
from functools import reduce
from operator import and_

from kfdsl.engine.moves.types import ChooseFamilies, ChooseGoods
from kfdsl.engine.state.amounts import lot_size
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.footprint import Fact, GoodsAt
from kfdsl.language.ast.goods import Bundle, DeckLot
from kfdsl.language.ast.unions import Effect
from kfdsl.model.pieces import Goods, tally
from kfdsl.model.places import tile_of


def named_goods(part: Construct, table: Table, scope: Scope) -> Goods | None:
    """The pieces that a part gives or costs, by which `choose` can name it, if each lot is of one kind."""
    assets = part.own.gives + part.own.costs
    if len(assets) != 1 or not isinstance(asset := assets[0], GoodsAt) or Fact.CHANCE in part.footprint.reads:
        return None
    goods = asset.goods
    if goods.fixed is not None:
        return goods.fixed
    if any(lot.amount is None or len(lot.kinds.kinds) > 1 for lot in goods.lots):
        return None
    return tally((lot.kinds.kinds[0], lot_size(lot, table, scope)) for lot in goods.lots)


def names_families(side: Effect, move: ChooseFamilies, table: Table, scope: Scope) -> bool:
    for goods in side.walk():
        if isinstance(goods, Bundle):
            lots = [(lot_size(lot, table, scope), lot.kinds.name.id) for lot in goods.lots if lot.amount]
            if sorted(lots) == sorted(move.lots):
                return True
        if isinstance(goods, DeckLot) and move.lots == (
            (evaluate(goods.amount, table, scope), goods.deck_name),
        ):
            return True
    return False


def sides_meant(
    offered: list[Effect], move: ChooseGoods, table: Table, scope: Scope, could_pick: Callable[[Effect], bool]
) -> list[tuple[Effect, bool]]:
    """Each side that the move may mean, and whether the move also answers that side's own pick of goods."""
    naming = [
        side for side in offered if any(named_goods(part, table, scope) == move.goods for part in side.walk())
    ]
    if naming and move.source is None:
        return [(side, False) for side in naming]
    if picking := [(side, True) for side in offered if could_pick(side)]:
        return picking
    if move.source is None:
        return [(side, False) for side in _set_apart_by(offered, move.goods, table, scope)]
    held = table.holds[tile_of(move.source)]
    is_there = not move.more and all(held[kind] >= count for kind, count in move.goods)
    return [(side, False) for side in naming if is_there]


def _set_apart_by(offered: list[Effect], goods: Goods, table: Table, scope: Scope) -> list[Effect]:
    """The sides with these goods beyond what all share: "1 wood" in "1 gold and (1 iron or 1 wood)"."""
    named = [Counter(dict(named_goods(side, table, scope) or ())) for side in offered]
    shared = reduce(and_, named)
    return [side for side, own in zip(offered, named, strict=True) if goods and own - shared == dict(goods)]
