"""The decisions of a transport: which resource moves where, one step at a time."""

from __future__ import annotations

from typing import Final

from kfdsl.engine.moves.types import DONE, Done, Move, MoveResource
from kfdsl.engine.state.presentation import Form, Presentation
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Decision, Table
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_OVER
from kfdsl.model.pieces import plus
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import counted
from kfdsl.text.phrases import by_way

_WAYS: Final = tuple(Way)


def begin_transport(table: Table, scope: Scope, steps: int) -> None:
    if steps:
        way = _WAYS[table.rule(TRANSPORT_OVER, scope.seat, scope.tile)]
        table.agenda.append(Transporting(scope.seat, way, steps))


class Transporting(Decision):
    __slots__ = ("left", "way")

    is_optional = True
    is_secret = False

    def __init__(self, seat: int, way: Way, left: int) -> None:
        self.seat = seat
        self.way = way
        self.left = left

    def prompt(self, table: Table) -> str:
        return f'move a resource ({counted(self.left, "step")} left), or say "done"'

    def present(self, table: Table) -> Presentation:
        heading = f"Transport: {counted(self.left, 'step')} left."
        return Presentation(heading, "Click a resource, then a lit tile.", Form.TRANSPORT)

    def moves(self, table: Table) -> list[Move]:
        village, names = table.players[self.seat].village, table.rules.names
        moves: list[Move] = []
        for tile in village.spots:
            held = table.holds[tile]
            if held != table.nothing:
                targets = village.neighbours(tile, self.way)
                for kind in table.lookups.carted:
                    if held[kind]:
                        for target in targets:
                            moves.append(MoveResource(names, kind, tile, target))
        moves.append(DONE)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done):
            return move
        if not isinstance(move, MoveResource):
            self.refuse(table)
        self.need_in_village(table, move.source)
        self.need_in_village(table, move.target)
        tiles, kind = table.rules.tiles, table.rules.pieces.kinds[move.kind]
        if not kind.on_tiles:
            raise IllegalMove(f"{kind.id} is not kept on tiles, so it is not transported")
        if not table.holds[move.source][move.kind]:
            raise IllegalMove(f"there is no {kind.id} on {tiles[move.source].id}")
        if move.target not in table.players[self.seat].village.neighbours(move.source, self.way):
            source, target = tiles[move.source].id, tiles[move.target].id
            raise IllegalMove(f"{target} is not one step from {source} {by_way(self.way)}")
        return move

    def apply(self, table: Table, move: Move) -> None:
        if isinstance(move, MoveResource):
            holds = table.holds
            holds[move.source] = plus(holds[move.source], move.kind, -1)
            holds[move.target] = plus(holds[move.target], move.kind, 1)
            if self.left > 1:
                table.agenda.append(Transporting(self.seat, self.way, self.left - 1))
