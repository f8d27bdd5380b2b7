"""Attachments: which are left, where each may go, and the giving of one for nothing."""

from __future__ import annotations

from kfdsl.engine.moves.types import Move, UpgradeTile
from kfdsl.engine.state.decks import draw_tiles, left_in_deck, show
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.filters import passing
from kfdsl.engine.state.presentation import Caption, Form, Presentation
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import EffectDecision, Table, Task
from kfdsl.model.named_rules import USE_COLOUR
from kfdsl.model.pieces import Goods
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import spoken


def unused(table: Table, items: list[int]) -> list[int]:
    """The attachments among these that are still in the supply. Of several copies, only the first."""
    firsts: dict[str, int] = {}
    for item in items:
        if not table.dealt >> item & 1:
            firsts.setdefault(table.lookups.tiles[item].original, item)
    return list(firsts.values())


def same_as(table: Table, item: int, among: list[int]) -> int | None:
    """The one of these that is the item, or a copy of it."""
    tiles = table.lookups.tiles
    return next((other for other in among if tiles[other].original == tiles[item].original), None)


def in_supply(table: Table, deck: int) -> tuple[int, ...]:
    return tuple([faces[0] for faces in left_in_deck(table, deck)])


def draw_attachment(table: Table, deck: int) -> int | None:
    drawn = draw_tiles(table, deck, 1)
    return drawn[0] if drawn else None


def hosts(table: Table, seat: int, item: int) -> list[int]:
    """The tiles of a player's village that an attachment fits."""
    tiles, fits = list(table.players[seat].village.spots), table.rules.tiles[item].fits
    return passing(fits, tiles, table, Scope(seat)) if fits else tiles


def suits_workers(table: Table, item: int, tile: int) -> bool:
    """Whether an attachment that keeps a tile for some colours allows the workers who stand there."""
    site = table.sites.get(tile)
    for change in table.lookups.tiles[item].front.changes_here if site else ():
        colours = change.value.constant if change.rule.index == USE_COLOUR else None
        if site and colours and not colours >> site.colour & 1:
            return False
    return True


def fix_to(table: Table, tile: int, item: int) -> None:
    table.attached = table.attached | {tile: (*table.attached.get(tile, ()), item)}
    show(table, item)


def take_off(table: Table, tile: int) -> tuple[int, ...]:
    """Return a tile's attachments to the supply, and give them."""
    items = table.attached.get(tile, ())
    if items:
        table.attached = {host: attached for host, attached in table.attached.items() if host != tile}
    for item in items:
        table.dealt &= ~(1 << item)
        table.shown &= ~(1 << item)
    return items


def attach(table: Table, seat: int, tile: int, item: int, paid: Goods = ()) -> None:
    fix_to(table, tile, item)
    table.renew_powers(seat, item)
    table.note(EventKind.ATTACH, seat, tile, paid, item)
    table.welcome(seat, item, tile)


def caption_of(table: Table, move: UpgradeTile, paid: Goods = ()) -> Caption:
    assert move.attachment is not None
    return Caption(f"{table.rules.tiles[move.attachment].name} on {table.rules.tiles[move.tile].name}", paid)


class NextAttachment(Task):
    """Gives a player `left` of these attachments, one after another, while any of them fits."""

    __slots__ = ("items", "left", "scope")

    def __init__(self, scope: Scope, items: tuple[int, ...], left: int) -> None:
        self.scope, self.items, self.left = scope, items, left

    def run(self, table: Table) -> None:
        ways = [
            UpgradeTile(table.lookups.names, tile, None, item)
            for item in unused(table, list(self.items))
            for tile in hosts(table, self.scope.seat, item)
            if suits_workers(table, item, tile)
        ]
        if ways and self.left > 0:
            table.agenda += (
                NextAttachment(self.scope, self.items, self.left - 1),
                Attaching(self.scope, ways),
            )


class Attaching(EffectDecision):
    __slots__ = ("ways",)

    def __init__(self, scope: Scope, ways: list[UpgradeTile]) -> None:
        super().__init__(scope)
        self.ways = ways

    def prompt(self, table: Table) -> str:
        deck = table.rules.decks[table.rules.tiles[self.ways[0].attachment or 0].deck]
        return f'put one free {spoken(deck.id)} on a tile, as in "{self.ways[0].text}"'

    def present(self, table: Table) -> Presentation:
        deck = table.rules.decks[table.rules.tiles[self.ways[0].attachment or 0].deck]
        return Presentation(f"One free {spoken(deck.id)}.", "Click a lit tile.", Form.UPGRADE)

    def caption(self, table: Table, move: Move) -> Caption:
        assert isinstance(move, UpgradeTile)
        return caption_of(table, move)

    def moves(self, table: Table) -> list[Move]:
        return list(self.ways)

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, UpgradeTile) and all(way.tile != move.tile for way in self.ways):
            self.need_in_village(table, move.tile)
            deck = table.rules.decks[table.rules.tiles[self.ways[0].attachment or 0].deck]
            raise IllegalMove(f"no {spoken(deck.id)} can go on {table.rules.tiles[move.tile].id} now")
        if not isinstance(move, UpgradeTile) or move.attachment is None or move.paying:
            self.refuse(table)
        for way in self.ways:
            if way.tile == move.tile and same_as(table, move.attachment, [way.attachment or 0]) is not None:
                return way
        names = table.lookups.names.tiles
        raise IllegalMove(f"{names[move.attachment]} cannot go on {names[move.tile]} now")

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, UpgradeTile) and move.attachment is not None
        attach(table, self.seat, move.tile, move.attachment)
