"""How many pieces some goods are, and of which kinds, as a game stands."""

from collections.abc import Sequence
from itertools import chain, combinations, product

from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.powers import StandIns
from kfdsl.engine.state.state import Scope, State
from kfdsl.language.ast.goods import Bundle, Lot, Manner
from kfdsl.model.payments import Want, Wants
from kfdsl.model.pieces import kinds_in


def lot_size(
    lot: Lot, state: State, scope: Scope, stock: Sequence[int] = (), kinds: Sequence[int] = ()
) -> int:
    """How many pieces a lot is. `all` is what the stock has of these kinds."""
    if lot.amount is None:
        return sum([stock[kind] for kind in kinds])
    count = lot.amount.constant or evaluate(lot.amount, state, scope)
    return count if count > 0 else 0


def readings(
    goods: Bundle, state: State, scope: Scope, stock: Sequence[int], stand_ins: StandIns | None = None
) -> tuple[Wants, ...]:
    """What the lots that are not random ask for: once for each way to settle `same` and `different`.

    Stand-ins are no part of `all`.
    """
    options: list[list[Wants]] = []
    for lot in goods.picked:
        ways: list[Wants] = []
        if lot.manner is Manner.DIFFERENT:
            size = lot_size(lot, state, scope)
            for some in combinations(lot.kinds.kinds, min(size, len(lot.kinds.kinds))):
                masks = [stand_ins.widen(1 << kind) if stand_ins else 1 << kind for kind in some]
                # More different kinds than there are is a want that nothing meets.
                ways.append(tuple([Want(1, mask) for mask in masks] + [Want(size - len(some), 0)]))
        else:
            for mask in lot.masks:
                size = lot_size(lot, state, scope, stock, kinds_in(mask))
                ways.append((Want(size, stand_ins.widen(mask) if stand_ins and lot.amount else mask),))
        options.append(ways)
    return tuple([tuple(chain(*picked)) for picked in product(*options)])
