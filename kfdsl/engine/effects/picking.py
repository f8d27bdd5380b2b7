"""The choice of which pieces to pay, produce or take, one piece at a time or as a whole mix."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar

from kfdsl.engine.effects.places import place_words
from kfdsl.engine.moves.types import ChooseGoods, Move
from kfdsl.engine.state.presentation import Caption, Focus, Presentation
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Decision, Table, Task
from kfdsl.model.payments import Heap, Selection, Wants, counts_of, matched
from kfdsl.model.pieces import Goods, tally
from kfdsl.model.places import is_group, tile_of
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import listing


class Transfer(Task):
    """What is done with pieces, once they are picked."""

    __slots__ = ("scope",)

    is_payment: ClassVar[bool] = False

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    @abstractmethod
    def wording(self, table: Table) -> str:
        """What the pieces are for, in words that follow "to"."""

    @abstractmethod
    def complete(self, table: Table, heaps: list[Heap]) -> None:
        """Move the pieces that were picked."""


def pick(
    table: Table, transfer: Transfer, readings: tuple[Wants, ...], heaps: list[Heap], is_private: bool = False
) -> None:
    """Have the actor pick from the heaps, if there is anything to decide, and then complete the transfer."""
    selection = Selection(readings, tuple(heaps), len(table.nothing), (0,) * len(heaps))
    Picking(transfer, selection, is_private).go_on(table)


class Picking(Decision):
    """The choice of pieces. If it `is_private` it asks for each, so rivals cannot tell which were forced."""

    __slots__ = ("is_private", "ranges", "selection", "transfer")

    is_secret = False

    def __init__(self, transfer: Transfer, selection: Selection, is_private: bool) -> None:
        self.seat = transfer.scope.seat
        self.transfer, self.selection, self.is_private = transfer, selection, is_private
        self.ranges = selection.ranges()  # None after a wrong pick

    def source(self) -> int:
        return self.transfer.scope.tile

    def go_on(self, table: Table) -> None:
        ranges = self.ranges or []
        if any(most if self.is_private else fewest != most for fewest, most in ranges):
            table.agenda.append(self)
            return
        picked = tuple(count + most for count, (_, most) in zip(self.selection.picked, ranges, strict=True))
        heaps = self.selection.picking(picked).picked_heaps()
        self.transfer.complete(table, heaps)

    def prompt(self, table: Table) -> str:
        return f"choose pieces to {self.transfer.wording(table)}{self._how_many_left()}"

    def present(self, table: Table) -> Presentation:
        hint = f"Choose pieces to {self.transfer.wording(table)}{self._how_many_left()}."
        return Presentation(self.heading(table), hint, focus=Focus.SECRETS)

    def _how_many_left(self) -> str:
        """The words for how many pieces are left to pick, or nothing for a pick of a single one."""
        selection = self.selection
        stock = counts_of(selection.heaps, selection.kinds)
        picked = counts_of(selection.picked_heaps(), selection.kinds)
        so_far = sum(picked)
        totals = [matched(wants, stock) for wants in selection.readings if matched(wants, picked) == so_far]
        if max(totals) == 1:
            return ""
        return f": {'up to ' if min(totals) < max(totals) else ''}{max(totals) - so_far} left to choose"

    def caption(self, table: Table, move: Move) -> Caption:
        assert isinstance(move, ChooseGoods)
        pieces = table.rules.pieces.english(move.goods)
        if move.source is None:
            return Caption(pieces, move.goods)
        heap = self.selection.heaps[self._places(table, move.goods[0][0], move.source)[0]]
        whole = f": all {heap.pieces} go" if is_group(heap.place) and heap.pieces > 1 else ""
        return Caption(f"{pieces} from {place_words(table, heap.place)}{whole}", move.goods)

    def moves(self, table: Table) -> list[Move]:
        heaps, ranges = self.selection.heaps, self.ranges or []
        kinds = [heap.kind for heap, (_, most) in zip(heaps, ranges, strict=True) if most]
        offers_all = self.is_private and self._open_heaps() != 1
        moves: list[Move] = []
        for (place, kind, _), (fewest, most) in zip(heaps, ranges, strict=True):
            if fewest < most or (offers_all and most):
                source = (
                    tile_of(place)
                    if is_group(place)
                    else place
                    if place >= 0 and kinds.count(kind) > 1
                    else None
                )
                moves.append(ChooseGoods(table.lookups.names, ((kind, 1),), source))
        return moves

    def _open_heaps(self) -> int:
        return sum([fewest < most for fewest, most in self.ranges or []])

    def is_forced(self, table: Table) -> bool:
        return self._open_heaps() <= 1

    def depends_on_secrets(self, table: Table) -> bool:
        return self.is_private

    def _places(self, table: Table, kind: int, source: int | None) -> list[int]:
        """The indexes of the heaps that a move means. Unless named, outbid groups come last."""
        heaps, picked = self.selection.heaps, self.selection.picked
        left = [at for at, heap in enumerate(heaps) if heap.kind == kind and heap.pieces > picked[at]]
        if source is None:
            return [at for at in left if not is_group(heaps[at].place)] or left
        whole = table.whole_field(source)
        named = [at for at in left if whole in (heaps[at].place, tile_of(heaps[at].place))]
        return named or [at for at in left if heaps[at].place < 0]

    def check(self, table: Table, move: Move) -> Move:
        self._after(table, move)
        if self.is_private and self._open_heaps() == 1 and move not in self.moves(table):
            raise IllegalMove(f'the next piece is forced: "{self.moves(table)[0].text}"')
        return move

    def apply(self, table: Table, move: Move) -> None:
        self._after(table, move).go_on(table)

    def _after(self, table: Table, move: Move) -> Picking:
        if not isinstance(move, ChooseGoods):
            self.refuse(table)
        picked = list(self.selection.picked)
        for goods, source in move.parts:
            self._add(table, picked, goods, source)
        after = Picking(self.transfer, self.selection.picking(tuple(picked)), self.is_private)
        if not move.goods or after.ranges is None:
            goods = tally(pair for goods, _ in move.parts for pair in goods)
            raise IllegalMove(
                f"{table.rules.pieces.english(goods)} is not a way to {self.transfer.wording(table)}"
            )
        return after

    def _add(self, table: Table, picked: list[int], goods: Goods, source: int | None) -> None:
        heaps = self.selection.heaps
        if source is not None and all(
            table.whole_field(source) not in (heap.place, tile_of(heap.place)) for heap in heaps
        ):
            raise IllegalMove(f"nothing can be chosen from {table.lookups.names.place(source)}")
        for kind, count in goods:
            left = {
                at: heaps[at].pieces - picked[at]
                for at in self._places(table, kind, source)
                if heaps[at].pieces > picked[at]
            }
            if sum(left.values()) < count:
                pieces = table.rules.pieces.english(((kind, count),))
                raise IllegalMove(f"{pieces} cannot be chosen to {self.transfer.wording(table)}")
            if len(left) > 1 and sum(left.values()) > count:
                places = [f'"from {table.lookups.names.place(heaps[index].place)}"' for index in left]
                raise AmbiguousMove(f"say where from: {listing(places, 'or')}")
            for index, there in left.items():
                picked[index] += min(count, there)
