"""Placing new tiles next to a village."""

from __future__ import annotations

from dataclasses import dataclass

from kfdsl.core.diagnostics import IllegalMove
from kfdsl.core.events import Happening
from kfdsl.core.hexes import FITTING_TURNS, STEPS, Cell, turned
from kfdsl.core.moves import Move, Place
from kfdsl.core.rules import BUILD_MATCH_EDGES
from kfdsl.core.village import Gap
from kfdsl.language.table import Choice, Table, Task

_ANYHOW = Gap()


def lay(table: Table, seat: int, tile: int, cell: Cell, turn: int) -> None:
    player, printed = table.players[seat], table.rules.tiles[tile]
    player.village = player.village.with_tile(tile, cell, turn, printed.roads, printed.water)


@dataclass(slots=True)
class Building(Task):
    seat: int

    def run(self, table: Table) -> None:
        player = table.players[self.seat]
        if len(player.owned) == len(player.village.spots):
            return
        if places := self._places(table):
            table.agenda.append(Placing(self.seat, places))
        else:
            for tile in player.unplaced:
                table.withdraw(tile)

    def _places(self, table: Table) -> tuple[Move, ...]:
        player, rules = table.players[self.seat], table.rules
        gaps, spots, book = player.village.gaps, player.village.spots, rules.moves
        moves: list[Move] = []
        for tile in player.owned:
            if tile not in spots:
                printed = rules.tiles[tile]
                turns_at = FITTING_TURNS[printed.roads, printed.water]
                must_match = table.rule(BUILD_MATCH_EDGES, self.seat, tile)
                for cell, gap in gaps.items():
                    for turn in turns_at[gap if must_match else _ANYHOW]:
                        moves.append(Place(book, tile, cell, turn))
        return tuple(moves)


@dataclass(slots=True)
class Placing(Choice):
    seat: int
    places: tuple[Move, ...]

    def prompt(self, table: Table) -> str:
        return "place a tile next to the village"

    def moves(self, table: Table) -> list[Move]:
        return list(self.places)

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
        roads, water = turned(printed.roads, move.turn), turned(printed.water, move.turn)
        clashes = (roads ^ gap.roads | water ^ gap.water) & gap.touched
        if clashes and table.rule(BUILD_MATCH_EDGES, self.seat, move.tile):
            edge = clashes.bit_length() - 1
            neighbour = table.rules.tiles[village.grid[across + STEPS[edge][0], down + STEPS[edge][1]]].id
            mine, theirs = _edge(roads, water, edge), _edge(gap.roads, gap.water, edge)
            raise IllegalMove(f"{printed.id} would show {mine} where {neighbour} shows {theirs}")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, Place)
        lay(table, self.seat, move.tile, move.cell, move.turn)
        table.note(Happening.PLACE, self.seat, move.tile)
        Building(self.seat).run(table)


def _edge(roads: int, water: int, edge: int) -> str:
    return "a road" if roads >> edge & 1 else "water" if water >> edge & 1 else "a field"
