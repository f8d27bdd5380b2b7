"""The turns of a season: each player bids, uses a tile or passes, until all have passed in a row."""

from __future__ import annotations

from typing import Final

from kfdsl.engine.effects.actions import (
    Taken,
    action_caption,
    check_action,
    may_have_actions,
    open_actions,
    take_action,
)
from kfdsl.engine.moves.types import Bid, DoAction, MixedBid, Move, Pass, Use
from kfdsl.engine.state.presentation import Caption, Focus, Form, Presentation
from kfdsl.engine.state.table import FINISH, Decision, Table
from kfdsl.engine.turns.bidding import check_bid, place_bid
from kfdsl.engine.turns.legal_moves import turn_moves
from kfdsl.engine.turns.move_grid import MoveGrid
from kfdsl.engine.turns.using import check_use, place_use
from kfdsl.language.ast.abilities import Occasion, Timing
from kfdsl.model.named_rules import PASS_FINAL

MOST_TURNS: Final = 500
"""For each player in a season. Where bids can be matched or come back, the turns might never end."""

_IN_TURN: Final = Timing.TURN  # a member of an enum is slow to look up


def begin_turns(table: Table) -> None:
    table.agenda.append(Turn(table.start, 0, MoveGrid.of(table)))


def next_turn(table: Table) -> Turn | None:
    """The turn that is open, or that waits for an effect to finish."""
    return next((task for task in reversed(table.agenda) if isinstance(task, Turn)), None)


class Turn(Decision):
    """One player's turn, after `passes` in a row by those who may act again.

    `out` is a bit mask of the seats whose pass was final. `grid` is only a cache, which suits itself to
    whichever table lists the moves.
    """

    __slots__ = ("grid", "number", "out", "passes", "taken")

    is_secret = False

    def __init__(
        self, seat: int, passes: int, grid: MoveGrid, taken: Taken = (), out: int = 0, number: int = 0
    ) -> None:
        self.seat = seat
        self.passes = passes
        self.grid = grid
        self.taken = taken
        self.out = out
        self.number = number

    def passed(self, table: Table) -> list[int]:
        """The seats whose last move was a pass."""
        earlier = table.seats_from(self.seat)[::-1]
        out = [seat for seat in earlier if self.out >> seat & 1]
        return [seat for seat in earlier if seat not in out][: self.passes] + out

    def prompt(self, table: Table) -> str:
        return "bid, use a tile or pass"

    def present(self, table: Table) -> Presentation:
        hint = "Bid under a tile, click a tile to use it, or pass."
        return Presentation("Your turn.", hint, Form.TURN, Focus.TABLE)

    def moves(self, table: Table) -> list[Move]:
        seat = self.seat
        moves, self.grid = turn_moves(table, seat, self.grid)
        if may_have_actions(table, seat):
            for action in open_actions(table, seat, _IN_TURN, self.taken):
                moves.insert(-1, action.move)
        return moves

    def is_forced(self, table: Table) -> bool:
        return False

    def caption(self, table: Table, move: Move) -> Caption:
        if isinstance(move, Pass) and table.rule(PASS_FINAL, self.seat):
            return Caption("pass for the rest of the season")
        return action_caption(table, self.seat, move) if isinstance(move, DoAction) else Caption(move.text)

    def check(self, table: Table, move: Move) -> Move:
        if type(move) is Pass:
            return move
        if type(move) is Bid or type(move) is MixedBid:
            return check_bid(table, self.seat, move)
        if type(move) is Use:
            return check_use(table, self.seat, move)
        if type(move) is DoAction:
            return check_action(table, self.seat, _IN_TURN, self.taken, move)
        self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        if type(move) is Pass:
            table.players[self.seat].has_passed = True
            if table.rule(PASS_FINAL, self.seat):
                self._hand_on(table, self.passes, self.out | 1 << self.seat)
            else:
                self._hand_on(table, self.passes + 1, self.out)
            if table.powers[self.seat].triggers:
                table.fire(Occasion.PASS, self.seat)
        elif type(move) is DoAction:
            again = Turn(self.seat, self.passes, self.grid, (*self.taken, move), self.out, self.number)
            table.agenda += (again, FINISH)
            take_action(table, self.seat, move)
            return
        elif type(move) is Use:
            self._hand_on(table, 0, self.out)
            place_use(table, self.seat, move)
            return
        else:
            assert isinstance(move, Bid | MixedBid)
            self._hand_on(table, 0, self.out)
            place_bid(table, self.seat, move)
        if table.firings:
            table.agenda.append(FINISH)

    def _hand_on(self, table: Table, passes: int, out: int) -> None:
        """Give the next player a turn, unless all who may still act have passed."""
        players = len(table.players)
        if passes < (players - out.bit_count() if out else players) and self.number < MOST_TURNS * players:
            seat = (self.seat + 1) % players
            while out >> seat & 1:
                seat = (seat + 1) % players
            table.agenda.append(Turn(seat, passes, self.grid, (), out, self.number + 1))
