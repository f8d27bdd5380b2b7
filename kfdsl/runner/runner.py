"""The game loop: who sits where, which decision is open, and the bots' answers."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from kfdsl.bots.registry import decide, make_bot
from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Move
from kfdsl.support.diagnostics import KfdslError

HUMAN = "human"
USUAL_BOT = "greedy"


class NotAllowed(KfdslError):
    """The request came too late, or from the wrong seat. Nothing has changed."""


def fresh_seed() -> int:
    """Too large to be found by trying seeds until one gives the tiles on the table."""
    return secrets.randbelow(10**15)


class Runner:
    """Plays one game. Each of `seats` is "human" or a bot's name.

    `decision` is the number of the open decision. No number is used twice, so a move that names its decision
    is made at most once, however often and however late it arrives.

    One thread at a time may use a runner. A subclass follows the moves by overriding `_apply`.
    """

    def __init__(self, game: Game, seats: Sequence[str], decision: int = 0) -> None:
        self.game, self.decision = game, decision
        self.assign_seats(seats)

    def assign_seats(self, seats: Sequence[str]) -> None:
        """Each bot is new, with a seed that follows from the game's. Raises BadBot."""
        first_seed = (self.game.seed + self.decision) * len(seats)
        self._bots = {
            seat: make_bot(name, first_seed + seat) for seat, name in enumerate(seats) if name != HUMAN
        }
        self.seats = tuple(seats)
        self.people = [seat for seat, name in enumerate(seats) if name == HUMAN]

    @property
    def bot_decides(self) -> bool:
        return self.game.seat in self._bots

    def play_bots(self, go_on: Callable[[], bool] | None = None) -> None:
        """Until a person is to decide, the game is over, or `go_on` says no after a move."""
        game, bots = self.game, self._bots
        while (seat := game.seat) in bots:
            self._apply(decide(bots[seat], game))
            self.decision += 1
            if go_on and not go_on():
                return

    def bot_job(self) -> Callable[[], Move]:
        """The thinking of the bot that is to decide, for another thread. `submit` the move that it gives.

        It works on a copy, so the runner can be used meanwhile. Take one job for each decision.
        """
        return partial(decide, self._bots[self.game.decision.seat], self.game.copy())

    def require_open(self, decision: int) -> None:
        if decision != self.decision:
            raise NotAllowed("the game has moved on in another window")

    def require_decider(self, seat: int, decision: int) -> None:
        self.require_open(decision)
        if seat != self.game.decision.seat:
            raise NotAllowed(f"it is {self.game.names[self.game.decision.seat]}'s decision")

    def submit(self, seat: int, decision: int, move: Move | str) -> None:
        """Play a move that comes from elsewhere. Raises NotAllowed or IllegalMove."""
        self.require_decider(seat, decision)
        self.play(move)

    def play(self, move: Move | str) -> None:
        """Answer the open decision. Raises IllegalMove."""
        self._apply(move)
        self.decision += 1

    def _apply(self, move: Move | str) -> None:
        self.game.play(move)
