"""The turns of a season: each player bids, uses a tile or passes, until all have passed in a row."""

from __future__ import annotations

from typing import Final

from kfdsl.engine.effects.actions import Taken, action_caption, check_action, open_actions, take_action
from kfdsl.engine.moves.types import Bid, DoAction, MixedBid, Move, Pass, Use
from kfdsl.engine.state.presentation import Caption, Focus, Form, Presentation
from kfdsl.engine.state.table import FINISH, Decision, Table
from kfdsl.engine.turns.bidding import check_bid, place_bid
from kfdsl.engine.turns.legal_moves import turn_moves
from kfdsl.engine.turns.move_grid import MoveGrid
from kfdsl.engine.turns.using import check_use, place_use
from kfdsl.language.ast.abilities import Timing
from kfdsl.support.diagnostics import IllegalMove

_IN_TURN: Final = Timing.TURN  # a member of an enum is slow to look up


def begin_turns(table: Table) -> None:
    table.agenda.append(Turn(table.start, 0, MoveGrid.of(table)))


class Turn(Decision):
    """One player's turn. `grid` is only a cache, which suits itself to whichever table lists the moves."""

    __slots__ = ("grid", "passes", "taken")

    is_secret = False

    def __init__(self, seat: int, passes: int, grid: MoveGrid, taken: Taken = ()) -> None:
        self.seat = seat
        self.passes = passes
        self.grid = grid
        self.taken = taken

    def prompt(self, table: Table) -> str:
        return "bid, use a tile or pass"

    def present(self, table: Table) -> Presentation:
        hint = "Bid under a tile, click a tile to use it, or pass."
        return Presentation("Your turn.", hint, Form.TURN, Focus.TABLE)

    def moves(self, table: Table) -> list[Move]:
        seat = self.seat
        moves, self.grid = turn_moves(table, seat, self.grid)
        if table.powers[seat].actions or table.players[seat].cards:
            for action in open_actions(table, seat, _IN_TURN, self.taken):
                moves.insert(-1, action.move)
        return moves

    def is_forced(self, table: Table) -> bool:
        return False

    def caption(self, table: Table, move: Move) -> Caption:
        return action_caption(table, self.seat, move) if isinstance(move, DoAction) else Caption(move.text)

    def check(self, table: Table, move: Move) -> Move:
        if type(move) is Pass:
            return move
        if type(move) is Bid:
            return check_bid(table, self.seat, move)
        if type(move) is Use:
            return check_use(table, self.seat, move)
        if type(move) is DoAction:
            return check_action(table, self.seat, _IN_TURN, self.taken, move)
        if type(move) is MixedBid:
            raise IllegalMove("a bid is one number of workers, all of one colour")
        self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        following = (self.seat + 1) % len(table.players)
        if type(move) is Pass:
            if self.passes + 1 < len(table.players):
                table.agenda.append(Turn(following, self.passes + 1, self.grid))
            return
        if type(move) is DoAction:
            table.agenda += (Turn(self.seat, self.passes, self.grid, (*self.taken, move)), FINISH)
            take_action(table, self.seat, move)
            return
        table.agenda.append(Turn(following, 0, self.grid))
        if type(move) is Bid:
            place_bid(table, self.seat, move)
        else:
            assert isinstance(move, Use)
            place_use(table, self.seat, move)
