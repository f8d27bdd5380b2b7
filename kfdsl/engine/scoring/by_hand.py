"""Allocation by hand: at the end, players give their pieces to their scoring tiles one by one.

A tile then makes the most of what it was given. What it cannot use is left to the pack's own score lines.
"""

from kfdsl.engine.moves.types import DONE, Assign, Done, Move
from kfdsl.engine.scoring.sheet import score_lines
from kfdsl.engine.scoring.stocks import scoring_heaps, serving
from kfdsl.engine.state.presentation import Form, Presentation
from kfdsl.engine.state.state import Assignment
from kfdsl.engine.state.table import Decision, Table
from kfdsl.language.ast.footprint import Where
from kfdsl.model.named_rules import SCORE_ALLOCATION
from kfdsl.model.places import NOWHERE, SCREEN
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import listing


def begin_assigning(table: Table) -> None:
    for seat in reversed(table.seats_from(table.start)):
        if table.rule(SCORE_ALLOCATION, seat):
            table.by_hand |= 1 << seat
            table.agenda.append(Assigning(seat))


class Assigning(Decision):
    __slots__ = ()

    is_optional = True
    is_secret = False

    def prompt(self, table: Table) -> str:
        return 'assign a piece to a scoring tile, or say "done"'

    def present(self, table: Table) -> Presentation:
        return Presentation("Final scoring.", "Give your pieces to your scoring tiles.", Form.ASSIGN)

    def _possible(self, table: Table) -> list[Assignment]:
        given = [piece[:2] for piece in table.players[self.seat].assigned]
        heaps = [heap for heap in scoring_heaps(table, self.seat) if heap.pieces > given.count(heap[:2])]
        possible = {
            Assignment(place, kind, tile): None
            for tile, _, line in score_lines(table, self.seat)
            if tile != NOWHERE
            for cost in line.footprint.goods_charged
            for place, kind, _ in heaps
            if serving(table, self.seat, tile, cost.where is Where.HERE, cost.goods.mask, place) >> kind & 1
        }
        return list(possible)

    def moves(self, table: Table) -> list[Move]:
        names = table.rules.names
        return [
            *(
                Assign(names, kind, None if place == SCREEN else place, tile)
                for place, kind, tile in self._possible(table)
            ),
            DONE,
        ]

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done):
            return move
        if not isinstance(move, Assign):
            self.refuse(table)
        tiles = table.rules.tiles
        places = [piece.place for piece in self._possible(table) if piece[1:] == (move.kind, move.tile)]
        source = SCREEN if move.source is None else table.whole_field(move.source)
        if source in places:
            return Assign(table.lookups.names, move.kind, None if source == SCREEN else source, move.tile)
        if move.source is not None or not places:
            kind = table.rules.pieces.kinds[move.kind].id
            raise IllegalMove(f"there is no such {kind} left that {tiles[move.tile].id} can score")
        if len(places) > 1:
            raise AmbiguousMove(
                f"say where from: {listing([table.lookups.names.place(place) for place in places], 'or')}"
            )
        return Assign(table.rules.names, move.kind, places[0], move.tile)

    def apply(self, table: Table, move: Move) -> None:
        if isinstance(move, Assign):
            place = SCREEN if move.source is None else move.source
            table.players[self.seat].assigned += (Assignment(place, move.kind, move.tile),)
            table.agenda.append(self)
