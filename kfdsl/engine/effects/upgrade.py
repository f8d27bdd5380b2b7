"""The decisions of an upgrade: which tile, and how it is paid for."""

from __future__ import annotations

from kfdsl.engine.effects.upgrade_costs import MOST_WAYS, bill_for, payments
from kfdsl.engine.moves.types import DONE, ChooseGoods, Done, Move, UpgradeTile
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Caption, Form, Presentation
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Decision, Table
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.payments import Bill
from kfdsl.model.pieces import Goods, tally
from kfdsl.model.places import SCREEN
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import counted, listing
from kfdsl.text.english import english


class Upgrading(Decision):
    __slots__ = ("free", "left", "scope")

    is_optional = True
    is_secret = False

    def __init__(self, scope: Scope, free: bool, left: int) -> None:
        self.seat = scope.seat
        self.scope, self.free, self.left = scope, free, left

    def source(self) -> int:
        return self.scope.tile

    def prompt(self, table: Table) -> str:
        return f'upgrade a tile{" for free" if self.free else ""} ({self.left} left), or say "done"'

    def present(self, table: Table) -> Presentation:
        heading = f"Upgrade up to {counted(self.left, 'tile')}{' for free' if self.free else ''}."
        return Presentation(heading, "Click a lit tile.", Form.UPGRADE)

    def caption(self, table: Table, move: Move) -> Caption:
        if not isinstance(move, UpgradeTile):
            return Caption(move.text)
        is_settled = move.paying or len(self._ways(table, move.tile)) <= MOST_WAYS
        return Caption(move.text, self.payment(table, move) if is_settled else ())

    def _ways(self, table: Table, tile: int) -> tuple[Goods, ...]:
        return ((),) if self.free else payments(table, self.scope, tile)

    def payment(self, table: Table, move: UpgradeTile) -> Goods:
        """What a legal move pays. If it is to be paid piece by piece, this is one of the ways."""
        ways = self._ways(table, move.tile)
        return move.paying or (() if () in ways else ways[0])

    def moves(self, table: Table) -> list[Move]:
        moves: list[Move] = []
        names, waiting = table.lookups.names, table.lookups.upgradable & ~table.upgraded
        for tile in table.players[self.seat].village.spots:
            if waiting >> tile & 1:
                ways = self._ways(table, tile)
                if 1 < len(ways) <= MOST_WAYS:
                    for way in ways:
                        moves.append(UpgradeTile(names, tile, way))
                elif ways:
                    moves.append(UpgradeTile(names, tile, None))
        moves.append(DONE)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done):
            return move
        if not isinstance(move, UpgradeTile):
            self.refuse(table)
        self.need_in_village(table, move.tile)
        printed = table.rules.tiles[move.tile]
        if not printed.back or table.is_upgraded(move.tile):
            fault = "is upgraded already" if printed.back else "has no upgraded side"
            raise IllegalMove(f"{printed.id} {fault}")
        ways = self._ways(table, move.tile)
        if (move.paying or ()) in ways or (move.paying is None and len(ways) == 1):
            return move
        if len(ways) > MOST_WAYS and (
            move.paying is None or bill_for(table, self.scope, move.tile).missing(move.paying) == 0
        ):
            return move
        if not ways and printed.cost:
            raise IllegalMove(f"{printed.id} costs {english(printed.cost)}, and resources must lie on it")
        spelt = [f'"paying {table.lookups.names.goods_text(way)}"' if way else "nothing" for way in ways[:8]]
        if move.paying is None:
            raise AmbiguousMove(f"say how to pay for {printed.id}: {listing(spelt, 'or')}")
        raise IllegalMove(f"that does not pay for {printed.id}: after its name, write {listing(spelt, 'or')}")

    def apply(self, table: Table, move: Move) -> None:
        if not isinstance(move, UpgradeTile):
            return
        if self.left > 1:
            table.agenda.append(Upgrading(self.scope, self.free, self.left - 1))
        if move.paying is None and len(self._ways(table, move.tile)) > MOST_WAYS:
            table.agenda.append(
                PayingByPiece(self.seat, move.tile, bill_for(table, self.scope, move.tile), ())
            )
        else:
            _upgrade(table, self.seat, move.tile, self.payment(table, move))


class PayingByPiece(Decision):
    """For an upgrade with too many ways to pay to list them."""

    __slots__ = ("bill", "paid", "tile")

    is_secret = False

    def __init__(self, seat: int, tile: int, bill: Bill, paid: Goods) -> None:
        self.seat = seat
        self.tile, self.bill, self.paid = tile, bill, paid

    def source(self) -> int:
        return self.tile

    def prompt(self, table: Table) -> str:
        pieces = counted(self.bill.missing(self.paid) or 0, "more piece")
        return f"choose {pieces} to pay for the upgrade of {table.rules.tiles[self.tile].name}"

    def caption(self, table: Table, move: Move) -> Caption:
        assert isinstance(move, ChooseGoods)
        return Caption(table.rules.pieces.english(move.goods), move.goods)

    def moves(self, table: Table) -> list[Move]:
        singles = [((kind, 1),) for kind, there in enumerate(self.bill.stock) if there]
        fitting = [goods for goods in singles if self.bill.missing(self.paid + goods) is not None]
        return [ChooseGoods(table.lookups.names, goods, None) for goods in fitting]

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, ChooseGoods) or not move.goods or move.more:
            self.refuse(table)
        if move.source not in (None, self.tile) or self.bill.missing(self.paid + move.goods) is None:
            raise IllegalMove(f"{table.rules.pieces.english(move.goods)} cannot go to this upgrade")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, ChooseGoods)
        paid = tally(self.paid + move.goods)
        if self.bill.missing(paid):
            table.agenda.append(PayingByPiece(self.seat, self.tile, self.bill, paid))
        else:
            _upgrade(table, self.seat, self.tile, paid)


def _upgrade(table: Table, seat: int, tile: int, payment: Goods) -> None:
    for kind, count in payment:
        table.remove(seat, tile if table.lookups.on_tiles >> kind & 1 else SCREEN, kind, count)
    table.spent += payment
    table.upgraded |= 1 << tile
    table.renew_powers(seat, tile)
    table.note(EventKind.UPGRADE, seat, tile, payment)
    table.fire(Occasion.UPGRADE, seat, tile)
