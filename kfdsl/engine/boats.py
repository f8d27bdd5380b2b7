"""Loading the boats, and taking their cargo or the boats themselves."""

from __future__ import annotations

from dataclasses import dataclass

from kfdsl.core.diagnostics import IllegalMove
from kfdsl.core.events import Happening
from kfdsl.core.moves import Move, TakeTile
from kfdsl.core.pieces import goods_in
from kfdsl.core.spelling import listing
from kfdsl.core.state import NOWHERE
from kfdsl.engine.settling import forget_turn_order
from kfdsl.language.exchanges import draw
from kfdsl.language.goods import Lot
from kfdsl.language.table import FINISH, Action, Choice, Occasion, Table, Task


def load_boats(table: Table) -> None:
    """A short pool is shared out, one piece to each boat in turn."""
    orders: dict[str, list[tuple[int, Lot, int]]] = {}
    for boat in table.boats:
        cargo = table.rules.tiles[boat].cargo.get(table.season)
        for lot in cargo.lots if cargo else ():
            count = lot.count(Action(table, table.start, boat), (), ())
            orders.setdefault(lot.kinds.name.id, []).append((boat, lot, count))
    for waiting in orders.values():
        needed = sum([count for _, _, count in waiting])
        pools = {lot.yields: lot for _, lot, _ in waiting}
        is_short = any(_stock(table, lot) < needed for lot in pools.values())
        while waiting:
            served, waiting = waiting, []
            for boat, lot, count in served:
                pieces = draw(table, lot, min(1, count) if is_short else count)
                table.put(boat, pieces)
                if is_short and pieces:
                    waiting.append((boat, lot, count - 1))
    if table.journal is not None:
        for boat in table.boats:
            table.note(Happening.LOAD, tile=boat, goods=goods_in(table.holds[boat]))


def _stock(table: Table, lot: Lot) -> int:
    return sum([table.bag[kind] if lot.is_from_bag else table.in_pool(kind) for kind in lot.yields])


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


@dataclass(slots=True)
class Quay(Task):
    """Calls up the next turn-order tile, or else the next player who has had no boat."""

    keep: bool
    marker_tile: int
    called: int  # how many of the won turn-order tiles have come up
    served: int  # a bit mask of seats
    boats: tuple[int, ...]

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
            table.turn_order = tuple(other for other in table.turn_order if other != tile)
            table.note(Happening.KEEP, seat, tile)
            table.acquire(seat, tile)

    def _serve(self, table: Table, seat: int, called: int) -> None:
        rest = Quay(self.keep, self.marker_tile, called, self.served | 1 << seat, self.boats)
        table.agenda.append(TakingBoat(seat, rest) if self.boats and rest.served != self.served else rest)


@dataclass(slots=True)
class TakingBoat(Choice):
    seat: int
    quay: Quay

    def prompt(self, table: Table) -> str:
        return "take a boat" if self.quay.keep else "take the cargo of a boat"

    def moves(self, table: Table) -> list[Move]:
        return [table.rules.moves.take(boat) for boat in self.quay.boats]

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
        if cargo or not quay.keep:
            table.note(Happening.CARGO, self.seat, boat, cargo)
        if quay.keep:
            table.boats = tuple(other for other in table.boats if other != boat)
            table.note(Happening.KEEP, self.seat, boat)
            table.acquire(self.seat, boat)
        table.fire(Occasion.TAKE_BOAT, self.seat)
        left = tuple([other for other in quay.boats if other != boat])
        table.agenda += (Quay(quay.keep, quay.marker_tile, quay.called, quay.served, left), FINISH)
