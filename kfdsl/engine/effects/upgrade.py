"""The decisions of an upgrade: which tile, and how it is paid for."""

from __future__ import annotations

from typing import Final

from kfdsl.engine.moves.types import DONE, Done, Move, UpgradeTile
from kfdsl.engine.state.events import Happening
from kfdsl.engine.state.powers import Cost
from kfdsl.engine.state.state import SCREEN
from kfdsl.engine.state.table import Action, Choice, Occasion, Table
from kfdsl.language.ast.goods import Bundle
from kfdsl.model.named_rules import UPGRADE_DISCOUNT
from kfdsl.model.payments import ways_to_meet
from kfdsl.model.pieces import Goods, kinds_in
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import listing

_STOCKS_KEPT: Final = 128


class Upgrading(Choice):
    __slots__ = ("free", "left", "tile")

    is_optional = True

    def __init__(self, seat: int, tile: int, free: bool, left: int) -> None:
        self.seat = seat
        self.free = free
        self.left = left
        self.tile = tile  # the one whose effect this is

    def prompt(self, table: Table) -> str:
        return f'upgrade a tile{" for free" * self.free} ({self.left} left), or say "done"'

    def payments(self, table: Table, tile: int) -> tuple[Goods, ...]:
        printed = table.rules.tiles[tile]
        if self.free or printed.cost is None:
            return ((),)
        cost = table.powers[self.seat].when_upgrading.costs.get(tile) or self._cost(table, tile, printed.cost)
        discount = table.rule(
            UPGRADE_DISCOUNT, self.seat, tile if UPGRADE_DISCOUNT in printed.rules else self.tile
        )
        held = table.holds[tile]
        if cost.needs_resources and not discount and held == table.nothing:
            return ()
        screen, on_tiles = table.players[self.seat].screen, table.rules.pieces.on_tiles
        stock, key = [0] * len(held), discount
        for kind, most in cost.spendable:
            there = held[kind] if on_tiles >> kind & 1 else screen[kind]
            stock[kind] = there = there if there < most else most
            key = key * (most + 1) + there
        ways = cost.ways.get(key)
        if ways is None:
            ways = ways_to_meet(cost.readings, tuple(stock), discount, on_tiles)
            if len(cost.ways) < _STOCKS_KEPT:
                cost.ways[key] = ways
        return ways

    def _cost(self, table: Table, tile: int, goods: Bundle) -> Cost:
        stand_ins, on_tiles = table.powers[self.seat].when_upgrading, table.rules.pieces.on_tiles
        readings = goods.readings(Action(table, self.seat, tile), (), stand_ins.widen)
        needs_resources = all(
            any(pieces and not kinds & ~on_tiles for pieces, kinds in wants) for wants in readings
        )
        spendable = [
            (kind, max([sum(want.pieces for want in wants if want.kinds >> kind & 1) for wants in readings]))
            for kind in kinds_in(stand_ins.widen(goods.mask))
        ]
        cost = Cost(readings, tuple(spendable), needs_resources)
        if all(lot.amount and lot.amount.constant is not None for lot in goods.lots):
            stand_ins.costs[tile] = cost
        return cost

    def moves(self, table: Table) -> list[Move]:
        moves: list[Move] = []
        waiting = table.rules.upgradable & ~table.upgraded
        for tile in table.players[self.seat].village.spots:
            if waiting >> tile & 1:
                ways = self.payments(table, tile)
                for way in ways:
                    moves.append(UpgradeTile(table.rules.moves, tile, way if len(ways) > 1 else None))
        moves.append(DONE)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done):
            return move
        if not isinstance(move, UpgradeTile):
            self.refuse(table)
        self.need_in_village(table, move.tile)
        printed, book = table.rules.tiles[move.tile], table.rules.moves
        if not printed.back or table.is_upgraded(move.tile):
            raise IllegalMove(
                f"{printed.id} {'is upgraded already' if printed.back else 'has no upgraded side'}"
            )
        ways = self.payments(table, move.tile)
        if (move.paying or ()) in ways or (move.paying is None and len(ways) == 1):
            return move
        if not ways and printed.cost:
            raise IllegalMove(f"{printed.id} costs {printed.cost.english()}, and resources must lie on it")
        choices = listing(
            [f'"paying {book.goods_text(way)}"' if way else "nothing" for way in ways[:8]], "or"
        )
        if move.paying is None:
            raise AmbiguousMove(f"say how to pay for {printed.id}: {choices}")
        raise IllegalMove(f"that does not pay for {printed.id}: after its name, write {choices}")

    def apply(self, table: Table, move: Move) -> None:
        if not isinstance(move, UpgradeTile):
            return
        ways = self.payments(table, move.tile)
        payment = move.paying or (() if () in ways else ways[0])
        for kind, count in payment:
            table.remove(
                self.seat, move.tile if table.rules.pieces.on_tiles >> kind & 1 else SCREEN, kind, count
            )
        table.spent += payment
        table.upgraded |= 1 << move.tile
        table.renew_powers(self.seat, move.tile)
        table.note(Happening.UPGRADE, self.seat, move.tile, payment)
        table.fire(Occasion.UPGRADE, self.seat, move.tile)
        if self.left > 1:
            table.agenda.append(Upgrading(self.seat, self.tile, self.free, self.left - 1))
