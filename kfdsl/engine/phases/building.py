"""Placing new tiles next to a village."""

from kfdsl.engine.moves.types import Move, Place
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Form, Presentation
from kfdsl.engine.state.table import FINISH, Decision, Table, Task
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.fitting import EDGES_OF, OPEN_GAP, SHAPES, Gap
from kfdsl.model.hexes import AROUND, DIRECTIONS, Cell
from kfdsl.model.named_rules import BUILD_MATCH_EDGES
from kfdsl.model.village import Village
from kfdsl.support.diagnostics import IllegalMove


def lay(table: Table, seat: int, tile: int, cell: Cell, turn: int) -> None:
    player, printed = table.players[seat], table.lookups.tiles[tile]
    is_boat = printed.is_boat and not table.lookups.has_first_rulings
    player.village = player.village.with_tile(tile, cell, turn, SHAPES[printed.edges], is_boat)
    if player.herds:  # the new tile may join fields
        fields, herds = player.village.fields(), player.herds
        player.herds = {}
        for corner, herd in herds.items():
            player.add_herd(fields.containing(corner), herd)


def begin_building(table: Table) -> None:
    for seat in reversed(table.seats_from(table.start)):
        table.agenda.append(Building(seat))


class Building(Task):
    __slots__ = ("seat",)

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, table: Table) -> None:
        player = table.players[self.seat]
        places: list[Move] = []
        for tile in player.unplaced:
            places += places_for(table, self.seat, tile, player.village.gaps)
        if places:
            table.agenda.append(Placing(self.seat, places))
        else:
            for tile in player.unplaced:
                table.withdraw(tile)


def places_for(table: Table, seat: int, tile: int, gaps: dict[Cell, Gap]) -> list[Move]:
    turns, names = SHAPES[table.lookups.tiles[tile].edges].turns, table.lookups.names
    must_match = table.rule(BUILD_MATCH_EDGES, seat, tile)
    moves: list[Move] = []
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
        if move.tile not in player.owned or move.tile in player.village.spots:
            raise IllegalMove(f"{printed.id} is not among the tiles that {player.name} has to place")
        check_edges(table, self.seat, move, player.village, player.village.gaps)
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, Place)
        lay(table, self.seat, move.tile, move.cell, move.turn)
        if table.journal is not None:
            table.note(EventKind.PLACE, self.seat, move.tile)
        table.fire(Occasion.BUILD, self.seat)
        if table.firings:
            table.agenda += (Building(self.seat), FINISH)
        else:
            Building(self.seat).run(table)


def check_edges(table: Table, seat: int, move: Place, village: Village, gaps: dict[Cell, Gap]) -> None:
    """Raise IllegalMove unless the tile fits one of these gaps of the village."""
    printed, (across, down) = table.rules.tiles[move.tile], move.cell
    if not 0 <= move.turn < 6:
        raise IllegalMove("a turn goes from 0 to 5")
    gap = gaps.get(move.cell)
    if gap is None:
        raise IllegalMove(
            f"{across},{down} is {'taken' if move.cell in village.grid else 'not next to the village'}"
        )
    roads, water = SHAPES[table.lookups.tiles[move.tile].edges].looks[move.turn]
    touched, next_roads, next_water = EDGES_OF[gap]
    clashes = (roads ^ next_roads | water ^ next_water) & touched
    if clashes and table.rule(BUILD_MATCH_EDGES, seat, move.tile):
        edge = clashes.bit_length() - 1
        neighbour = table.rules.tiles[village.grid[AROUND[move.cell][edge]]].id
        mine, theirs = _edge(roads, water, edge), _edge(next_roads, next_water, edge)
        raise IllegalMove(f"{printed.id} would show {mine} where {neighbour} shows {theirs}")


def _edge(roads: int, water: int, edge: int) -> str:
    return "a road" if roads >> edge & 1 else "water" if water >> edge & 1 else "a field"
