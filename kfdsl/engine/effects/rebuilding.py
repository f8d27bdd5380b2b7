"""Moving a tile within its village, and taking one out of the game."""

from kfdsl.engine.effects.attachments import take_off
from kfdsl.engine.effects.auction import return_all_bids
from kfdsl.engine.moves.types import Move, Place
from kfdsl.engine.phases.building import check_edges, places_for
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Form, Presentation
from kfdsl.engine.state.state import NOBODY, Scope, without
from kfdsl.engine.state.table import Decision, Table
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.fitting import OPEN_GAP, SHAPES, Gap
from kfdsl.model.hexes import Cell
from kfdsl.model.pieces import goods_in
from kfdsl.model.village import Village
from kfdsl.support.diagnostics import IllegalMove


def remove_tile(table: Table, scope: Scope) -> None:
    """Take a tile on offer or of a player's out of the game, unless it is a home."""
    tile, owner = scope.tile, table.owner_of(scope.tile)
    if owner == NOBODY:
        if tile not in table.offer:
            return
        return_all_bids(table, tile)
        table.offer = without(table.offer, tile)
    elif tile == table.players[owner].village.home:
        return
    elif tile in table.players[owner].village.spots:
        _set_village(table, owner, table.players[owner].village.without(tile), tile)
    if site := table.sites.pop(tile, None):
        table.release(site.workers)
    take_off(table, tile)
    table.upgraded &= ~(1 << tile)
    table.withdraw(tile, EventKind.REMOVE)


def _set_village(table: Table, seat: int, village: Village, changed: int) -> None:
    """Give a player their village after one tile has left its place.

    Animals stay in what is left of their field. Those of a field that lay wholly on the tile go with it.
    """
    player, herds = table.players[seat], table.players[seat].herds
    before = player.village
    player.village, player.herds = village, {}
    for field, herd in herds.items():
        corner = before.fields().corner_off(field, changed)
        if corner is None and changed not in village.spots:
            table.release(goods_in(herd))
        else:
            player.add_herd(village.fields().containing(field if corner is None else corner), herd)


def begin_rebuilding(table: Table, scope: Scope) -> None:
    owner = table.owner_of(scope.tile)
    if owner != NOBODY and scope.tile in table.players[owner].village.spots:
        table.agenda.append(Rebuilding(scope.seat, scope.tile))


class Rebuilding(Decision):
    """Where a tile goes in its village. It lies in its old place until then, and may always stay as it is."""

    __slots__ = ("tile",)

    is_secret = False

    def __init__(self, seat: int, tile: int) -> None:
        self.seat, self.tile = seat, tile

    def source(self) -> int:
        return self.tile

    def prompt(self, table: Table) -> str:
        return f"place {table.rules.tiles[self.tile].name} again in its village"

    def present(self, table: Table) -> Presentation:
        heading = f"Rebuild {table.rules.tiles[self.tile].name}."
        return Presentation(heading, "Click a lit place, then turn the tile.", Form.BUILD)

    def village(self, table: Table) -> Village:
        return table.players[table.owners[self.tile]].village

    def _gaps(self, village: Village, rest: Village) -> dict[Cell, Gap]:
        return {village.spots[self.tile].cell: OPEN_GAP} | rest.gaps

    def _staying(self, table: Table) -> Place:
        spot = self.village(table).spots[self.tile]
        return Place(table.lookups.names, self.tile, spot.cell, spot.turn)

    def moves(self, table: Table) -> list[Move]:
        village, staying = self.village(table), self._staying(table)
        places = places_for(table, self.seat, self.tile, self._gaps(village, village.without(self.tile)))
        return [staying, *[place for place in places if place != staying]]

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, Place):
            self.refuse(table)
        if move.tile != self.tile:
            raise IllegalMove(f"it is {table.rules.tiles[self.tile].id} that is to be placed")
        if move != self._staying(table):
            rest = self.village(table).without(self.tile)
            check_edges(table, self.seat, move, rest, self._gaps(self.village(table), rest))
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, Place)
        moved = self.village(table).with_moved(
            self.tile, move.cell, move.turn, SHAPES[table.lookups.tiles[self.tile].edges]
        )
        _set_village(table, table.owners[self.tile], moved, self.tile)
        table.note(EventKind.PLACE, self.seat, self.tile)
        table.fire(Occasion.BUILD, self.seat)
