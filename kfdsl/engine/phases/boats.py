"""Loading the boats, and taking their cargo or the boats themselves."""

from __future__ import annotations

from kfdsl.engine.moves.types import Move, TakeTile
from kfdsl.engine.phases.settling import forget_turn_order
from kfdsl.engine.state.events import Happening
from kfdsl.engine.state.state import NOWHERE, without
from kfdsl.engine.state.table import FINISH, Action, Choice, Occasion, Table, Task
from kfdsl.language.ast.goods import Lot
from kfdsl.model.pieces import goods_in
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import listing

Order = tuple[int, Lot, int]
"""A boat, and so many pieces of a lot of its cargo."""


def load_boats(table: Table) -> None:
    """A short pool is shared out, one piece to each boat in turn."""
    orders: dict[str, list[Order]] = {}
    for boat in table.boats:
        if cargo := table.rules.tiles[boat].cargo.get(table.season):
            action = Action(table, table.start, boat)
            for lot in cargo.lots:
                orders.setdefault(lot.kinds.name.id, []).append((boat, lot, lot.count(action, (), ())))
    for waiting in orders.values():
        is_short = _is_short(table, waiting)
        while waiting:
            served, waiting = waiting, []
            for boat, lot, count in served:
                pieces = table.draw(lot, min(1, count) if is_short else count)
                table.put(boat, pieces)
                if is_short and pieces:
                    waiting.append((boat, lot, count - 1))
    if table.journal is not None:
        for boat in table.boats:
            table.note(Happening.LOAD, tile=boat, goods=goods_in(table.holds[boat]))


def _is_short(table: Table, orders: list[Order]) -> bool:
    needed = 0
    for _, _, count in orders:
        needed += count
    for _, lot, _ in orders:
        stock = 0
        for kind in lot.yields:
            stock += table.bag[kind] if lot.is_from_bag else table.in_pool(kind)
        if stock < needed:
            return True
    return False


def hand_marker(table: Table, seat: int) -> None:
    marker = table.rules.pieces.marker
    if marker is not None:
        for place in (*[player.screen for player in table.players], table.bag, table.supply):
            if place[marker]:
                place[marker] -= 1
                table.players[seat].screen[marker] += 1
                break
    table.start = seat
    table.note(Happening.MARKER, seat)


def begin_taking_boats(table: Table, keep: bool) -> None:
    marker_tile = table.turn_order[-1] if table.turn_order else NOWHERE
    table.agenda.append(Quay(keep, marker_tile, 0, 0, table.boats))


class Quay(Task):
    """Calls up the next turn-order tile, or else the next player who has had no boat."""

    __slots__ = ("boats", "called", "keep", "marker_tile", "served")

    def __init__(
        self, keep: bool, marker_tile: int, called: int, served: int, boats: tuple[int, ...]
    ) -> None:
        self.keep = keep
        self.marker_tile = marker_tile
        self.boats = boats
        self.called = called  # how many of the won turn-order tiles have come up
        self.served = served  # a bit mask of seats

    def run(self, table: Table) -> None:
        if self.called < len(table.precedence):
            tile, seat = table.precedence[self.called]
            self._call_up(table, tile, seat)
            self._serve(table, seat, self.called + 1)
            table.agenda.append(FINISH)
        elif waiting := [seat for seat in table.seats_from(table.start) if not self.served >> seat & 1]:
            self._serve(table, waiting[0], self.called)
        else:
            if all(tile != self.marker_tile for tile, _ in table.precedence):
                hand_marker(table, (table.start + 1) % len(table.players))
            forget_turn_order(table)

    def _call_up(self, table: Table, tile: int, seat: int) -> None:
        if tile == self.marker_tile:
            hand_marker(table, seat)
        if self.keep:
            table.turn_order = without(table.turn_order, tile)
            table.note(Happening.KEEP, seat, tile)
            table.acquire(seat, tile)

    def _serve(self, table: Table, seat: int, called: int) -> None:
        rest = Quay(self.keep, self.marker_tile, called, self.served | 1 << seat, self.boats)
        table.agenda.append(TakingBoat(seat, rest) if self.boats and rest.served != self.served else rest)


class TakingBoat(Choice):
    __slots__ = ("quay",)

    def __init__(self, seat: int, quay: Quay) -> None:
        self.seat = seat
        self.quay = quay

    def prompt(self, table: Table) -> str:
        return "take a boat" if self.quay.keep else "take the cargo of a boat"

    def moves(self, table: Table) -> list[Move]:
        return [TakeTile(table.rules.moves, boat) for boat in self.quay.boats]

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, TakeTile):
            self.refuse(table)
        if move.tile not in self.quay.boats:
            boats = listing([table.rules.tiles[boat].id for boat in self.quay.boats])
            raise IllegalMove(f"the boats that are left are {boats}")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, TakeTile)
        quay, boat = self.quay, move.tile
        cargo = table.clear(boat)
        table.give(self.seat, cargo)
        if table.journal is not None and (cargo or not quay.keep):
            table.note(Happening.CARGO, self.seat, boat, cargo)
        if quay.keep:
            table.boats = without(table.boats, boat)
            table.note(Happening.KEEP, self.seat, boat)
            table.acquire(self.seat, boat)
        table.fire(Occasion.TAKE_BOAT, self.seat)
        table.agenda += (
            Quay(quay.keep, quay.marker_tile, quay.called, quay.served, without(quay.boats, boat)),
            FINISH,
        )
