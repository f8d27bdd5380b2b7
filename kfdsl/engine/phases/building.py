"""Placing new tiles next to a village."""

from __future__ import annotations

from operator import add

from kfdsl.engine.moves.types import Move, Place
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Form, Presentation
from kfdsl.engine.state.table import Decision, Table, Task
from kfdsl.model.fitting import EDGES_OF, OPEN_GAP
from kfdsl.model.hexes import AROUND, DIRECTIONS, Cell
from kfdsl.model.named_rules import BUILD_MATCH_EDGES
from kfdsl.model.pieces import Counts
from kfdsl.support.diagnostics import IllegalMove


def lay(table: Table, seat: int, tile: int, cell: Cell, turn: int) -> None:
    player, printed = table.players[seat], table.lookups.tiles[tile]
    is_boat = printed.is_boat and not table.lookups.has_first_rulings
    player.village = player.village.with_tile(tile, cell, turn, printed.shape, is_boat)
    if player.herds:  # the new tile may join fields
        fields = player.village.fields()
        herds: dict[int, Counts] = {}
        for corner, herd in player.herds.items():
            field = fields.containing(corner)
            herds[field] = tuple(map(add, herds[field], herd)) if field in herds else herd
        player.herds = herds


def begin_building(table: Table) -> None:
    for seat in reversed(table.seats_from(table.start)):
        table.agenda.append(Building(seat))


class Building(Task):
    __slots__ = ("seat",)

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, table: Table) -> None:
        _build_on(table, self.seat)


def _build_on(table: Table, seat: int) -> None:
    player = table.players[seat]
    if len(player.owned) == len(player.village.spots):
        return
    if places := _places(table, seat):
        table.agenda.append(Placing(seat, places))
    else:
        for tile in player.unplaced:
            table.withdraw(tile)


def _places(table: Table, seat: int) -> list[Move]:
    player = table.players[seat]
    gaps, spots, names = player.village.gaps, player.village.spots, table.lookups.names
    moves: list[Move] = []
    for tile in player.owned:
        if tile not in spots:
            turns = table.lookups.tiles[tile].shape.turns
            must_match = table.rule(BUILD_MATCH_EDGES, seat, tile)
            for cell, gap in gaps.items():
                for turn in DIRECTIONS[turns[gap if must_match else OPEN_GAP]]:
                    moves.append(Place(names, tile, cell, turn))
    return moves


class Placing(Decision):
    __slots__ = ("places",)

    is_secret = False

    def __init__(self, seat: int, places: list[Move]) -> None:
        self.seat = seat
        self.places = places

    def prompt(self, table: Table) -> str:
        return "place a tile next to the village"

    def present(self, table: Table) -> Presentation:
        return Presentation("Build.", "Click a lit place, then turn the tile.", Form.BUILD)

    def moves(self, table: Table) -> list[Move]:
        return self.places

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, Place):
            self.refuse(table)
        player, printed = table.players[self.seat], table.rules.tiles[move.tile]
        village, (across, down) = player.village, move.cell
        if move.tile not in player.owned or move.tile in village.spots:
            raise IllegalMove(f"{printed.id} is not among the tiles that {player.name} has to place")
        if not 0 <= move.turn < 6:
            raise IllegalMove("a turn goes from 0 to 5")
        gap = village.gaps.get(move.cell)
        if gap is None:
            raise IllegalMove(
                f"{across},{down} is {'taken' if move.cell in village.grid else 'not next to the village'}"
            )
        roads, water = table.lookups.tiles[move.tile].shape.looks[move.turn]
        touched, next_roads, next_water = EDGES_OF[gap]
        clashes = (roads ^ next_roads | water ^ next_water) & touched
        if clashes and table.rule(BUILD_MATCH_EDGES, self.seat, move.tile):
            edge = clashes.bit_length() - 1
            neighbour = table.rules.tiles[village.grid[AROUND[move.cell][edge]]].id
            mine, theirs = _edge(roads, water, edge), _edge(next_roads, next_water, edge)
            raise IllegalMove(f"{printed.id} would show {mine} where {neighbour} shows {theirs}")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, Place)
        lay(table, self.seat, move.tile, move.cell, move.turn)
        if table.journal is not None:
            table.note(EventKind.PLACE, self.seat, move.tile)
        _build_on(table, self.seat)


def _edge(roads: int, water: int, edge: int) -> str:
    return "a road" if roads >> edge & 1 else "water" if water >> edge & 1 else "a field"
