"""Loading the boats, and taking their cargo or the boats themselves."""

from kfdsl.engine.effects.attachments import NextAttachment, draw_attachment, fix_to, take_off
from kfdsl.engine.effects.auction import return_all_bids
from kfdsl.engine.effects.cards import draw_card, give_card
from kfdsl.engine.effects.landing import land
from kfdsl.engine.moves.types import Move, TakeTile
from kfdsl.engine.phases.settling import forget_turn_order
from kfdsl.engine.state.amounts import lot_size
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Focus, Form, Presentation
from kfdsl.engine.state.state import Scope, Usage, without
from kfdsl.engine.state.table import FINISH, Decision, Table, Task
from kfdsl.language.ast.abilities import Occasion
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import DeckLot, Lot
from kfdsl.model.pieces import goods_in
from kfdsl.model.places import NOWHERE
from kfdsl.model.sorts import Sort
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import listing

Order = tuple[int, Lot, int]
"""A boat, and so many pieces of a lot of its cargo."""


def load_boats(table: Table) -> None:
    """Put the season's cargo on the boats. A short pool is shared out, one piece to each in turn."""
    orders: dict[str, list[Order]] = {}
    others: list[tuple[int, DeckLot]] = []
    for boat in table.boats:
        if cargo := table.rules.tiles[boat].cargo.get(table.season):
            scope = Scope(table.start, boat)
            for lot in cargo.lots:
                orders.setdefault(lot.kinds.name.id, []).append((boat, lot, lot_size(lot, table, scope)))
            for items in cargo.items:
                others.append((boat, items))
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
            table.note(EventKind.LOAD, tile=boat, goods=goods_in(table.holds[boat]))
    for boat, items in others:
        _load_items(table, boat, items)


def _load_items(table: Table, boat: int, items: DeckLot) -> None:
    for _ in range(evaluate(items.amount, table, Scope(table.start, boat))):
        item = draw_card(table, items.deck) if items.sort is Sort.CARD else draw_attachment(table, items.deck)
        if item is None:
            return
        stow(table, boat, item)
        table.note(EventKind.LOAD_ITEM, tile=boat, number=items.deck)


def stow(table: Table, boat: int, item: int) -> None:
    """Put a card face down on a boat, or an attachment in plain sight."""
    if table.rules.tiles[item].sort is Sort.CARD:
        table.face_down += (item,)
        table.face_down_on += (boat,)
    else:
        fix_to(table, boat, item)


def _unload_items(table: Table, seat: int, boat: int) -> None:
    if boat in table.face_down_on:
        stowed = list(zip(table.face_down, table.face_down_on, strict=False))
        table.face_down = tuple([card for card, on in stowed if on != boat])
        table.face_down_on = tuple([on for _, on in stowed if on != boat])
        for card in [card for card, on in stowed if on == boat]:
            give_card(table, seat, card, is_secret=True)
    for item in take_off(table, boat):
        table.agenda.append(NextAttachment(Scope(seat), (item,), 1))


def _is_short(table: Table, orders: list[Order]) -> bool:
    needed = sum([count for _, _, count in orders])
    return any(
        sum([table.bag[kind] if lot.is_from_bag else table.in_pool(kind) for kind in lot.yields]) < needed
        for _, lot, _ in orders
    )


def hand_marker(table: Table, seat: int, is_won: bool) -> None:
    marker = table.rules.pieces.marker
    if marker is not None:
        for place in (*[player.screen for player in table.players], table.bag, table.supply):
            if place[marker]:
                place[marker] -= 1
                table.players[seat].screen[marker] += 1
                break
    table.start, table.is_marker_won = seat, is_won
    table.note(EventKind.MARKER, seat)


def begin_taking_boats(table: Table, keep: bool) -> None:
    marker_tile = table.turn_order[-1] if table.turn_order else NOWHERE
    table.boat_order = ()
    table.agenda.append(BoatQueue(keep, marker_tile, 0, 0, table.boats))


class BoatQueue(Task):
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
            tile, bid = table.precedence[self.called]
            self._call_up(table, tile, bid.seat, Usage(bid.seat, bid.goods))
            self._serve(table, bid.seat, self.called + 1)
            table.agenda.append(FINISH)
        elif waiting := [seat for seat in table.seats_from(table.start) if not self.served >> seat & 1]:
            self._serve(table, waiting[0], self.called)
        else:
            if all(tile != self.marker_tile for tile, _ in table.precedence):
                hand_marker(table, (table.start + 1) % len(table.players), is_won=False)
            forget_turn_order(table)

    def _call_up(self, table: Table, tile: int, seat: int, bid: Usage) -> None:
        if tile == self.marker_tile:
            hand_marker(table, seat, is_won=True)
        table.fire_printed(Occasion.WIN_BID, seat, tile, tile, bid)
        # These are the pack's own triggers, as the tile has no owner yet.
        table.fire(Occasion.WIN_BID, seat, tile, usage=bid)
        if self.keep:
            return_all_bids(table, tile)  # made in turns that came after the bids were settled
            table.turn_order = without(table.turn_order, tile)
            table.note(EventKind.KEEP, seat, tile)
            table.acquire(seat, tile)

    def _serve(self, table: Table, seat: int, called: int) -> None:
        rest = BoatQueue(self.keep, self.marker_tile, called, self.served | 1 << seat, self.boats)
        table.agenda.append(TakingBoat(seat, rest) if self.boats and rest.served != self.served else rest)


class TakingBoat(Decision):
    __slots__ = ("queue",)

    is_secret = False

    def __init__(self, seat: int, queue: BoatQueue) -> None:
        self.seat = seat
        self.queue = queue

    def prompt(self, table: Table) -> str:
        return "take a boat" if self.queue.keep else "take the cargo of a boat"

    def present(self, table: Table) -> Presentation:
        return Presentation(
            f"{self.prompt(table).capitalize()}.", "Click a lit boat.", Form.BOAT, Focus.BOATS
        )

    def moves(self, table: Table) -> list[Move]:
        return [TakeTile(table.rules.names, boat) for boat in self.queue.boats]

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, TakeTile):
            self.refuse(table)
        if move.tile not in self.queue.boats:
            boats = listing([table.rules.tiles[boat].id for boat in self.queue.boats])
            raise IllegalMove(f"the boats that are left are {boats}")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, TakeTile)
        queue, boat = self.queue, move.tile
        rest = BoatQueue(
            queue.keep, queue.marker_tile, queue.called, queue.served, without(queue.boats, boat)
        )
        table.agenda += (rest, FINISH)
        table.boat_order += (self.seat,)
        cargo = table.clear(boat)
        if table.journal is not None and (cargo or not queue.keep):
            table.note(EventKind.CARGO, self.seat, boat, cargo)
        land(table, Scope(self.seat), cargo, Where.USUAL)
        if table.face_down or table.attached:
            _unload_items(table, self.seat, boat)
        if table.lookups.tiles[boat].has_abilities:
            table.fire_printed(Occasion.TAKE_THIS_CARGO, self.seat, boat, boat)
        if queue.keep:
            table.boats = without(table.boats, boat)
            table.note(EventKind.KEEP, self.seat, boat)
            table.acquire(self.seat, boat)
        table.fire(Occasion.TAKE_BOAT, self.seat)
