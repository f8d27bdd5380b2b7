"""The choice of which pieces to pay, produce or take, one piece at a time or as a whole mix."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kfdsl.engine.moves.types import ChooseGoods, Move
from kfdsl.engine.state.table import Action, Choice, Table
from kfdsl.model.payments import Heap, Selection, Wants
from kfdsl.model.pieces import Goods, tally
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import listing

if TYPE_CHECKING:
    from kfdsl.language.ast.exchanges import Exchange, Terms


def pick(
    action: Action, exchange: Exchange, terms: Terms, readings: tuple[Wants, ...], heaps: list[Heap]
) -> None:
    """Have the actor pick from the heaps, if there is anything to decide, and then complete the exchange."""
    selection = Selection(readings, tuple(heaps), len(action.table.bag), (0,) * len(heaps))
    Picking(action.seat, action.tile, exchange, terms, selection).go_on(action.table)


class Picking(Choice):
    __slots__ = ("exchange", "ranges", "selection", "terms", "tile")

    def __init__(self, seat: int, tile: int, exchange: Exchange, terms: Terms, selection: Selection) -> None:
        self.seat = seat
        self.tile = tile
        self.exchange = exchange
        self.terms = terms
        self.selection = selection
        self.ranges = selection.ranges()  # None after a wrong pick

    def go_on(self, table: Table) -> None:
        ranges = self.ranges or []
        if any(fewest != most for fewest, most in ranges):
            table.agenda.append(self)
            return
        picked = tuple(count + most for count, (_, most) in zip(self.selection.picked, ranges, strict=True))
        heaps = self.selection.picking(picked).picked_heaps()
        self.exchange.complete(Action(table, self.seat, self.tile), self.terms, heaps)

    def prompt(self, table: Table) -> str:
        return f"choose pieces to {self.exchange.english()}"

    def moves(self, table: Table) -> list[Move]:
        heaps, ranges = self.selection.heaps, self.ranges or []
        kinds = [heap.kind for heap, (_, most) in zip(heaps, ranges, strict=True) if most]
        return [
            ChooseGoods(
                table.rules.moves, ((heap.kind, 1),), heap.place if kinds.count(heap.kind) > 1 else None
            )
            for heap, (fewest, most) in zip(heaps, ranges, strict=True)
            if fewest < most
        ]

    def check(self, table: Table, move: Move) -> Move:
        self._after(table, move)
        return move

    def apply(self, table: Table, move: Move) -> None:
        self._after(table, move).go_on(table)

    def _after(self, table: Table, move: Move) -> Picking:
        if not isinstance(move, ChooseGoods):
            self.refuse(table)
        picked = list(self.selection.picked)
        for goods, source in move.parts:
            self._add(table, picked, goods, source)
        after = Picking(
            self.seat, self.tile, self.exchange, self.terms, self.selection.picking(tuple(picked))
        )
        if not move.goods or after.ranges is None:
            goods = tally(pair for goods, _ in move.parts for pair in goods)
            raise IllegalMove(
                f"{table.rules.pieces.english(goods)} is not a way to {self.exchange.english()}"
            )
        return after

    def _add(self, table: Table, picked: list[int], goods: Goods, source: int | None) -> None:
        heaps = self.selection.heaps
        if source is not None and all(heap.place != source for heap in heaps):
            raise IllegalMove(f"nothing can be chosen from {table.rules.tiles[source].id}")
        for kind, count in goods:
            left = {
                index: heap.pieces - picked[index]
                for index, heap in enumerate(heaps)
                if heap.kind == kind and heap.pieces > picked[index]
                if heap.place < 0 or source in (None, heap.place)
            }
            if sum(left.values()) < count:
                pieces = table.rules.pieces.english(((kind, count),))
                raise IllegalMove(f"{pieces} cannot be chosen to {self.exchange.english()}")
            if len(left) > 1 and sum(left.values()) > count:
                places = [f'"from {table.rules.tiles[heaps[index].place].id}"' for index in left]
                raise AmbiguousMove(f"say where from: {listing(places, 'or')}")
            for index, there in left.items():
                picked[index] += min(count, there)
