"""The game loop: who sits where, which decision is open, and the bots' answers."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from kfdsl.bots.registry import Bot, decide, make_bot
from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Move
from kfdsl.support.refusals import Refused

HUMAN = "human"
USUAL_BOT = "greedy"


def fresh_seed() -> int:
    """A seed too large to be found by trying seeds until one gives the tiles on the table."""
    return secrets.randbelow(10**15)


class Runner:
    """Plays one game. Each of `seats` is "human" or a bot's name.

    `decision` is the number of the open decision. No number is used twice, so a move that names its decision
    is made at most once, however often and however late it arrives.
    """

    def __init__(self, game: Game, seats: Sequence[str], decision: int = 0) -> None:
        self.game, self.decision = game, decision
        self.assign_seats(seats)

    def assign_seats(self, seats: Sequence[str]) -> None:
        """Seat people and new bots, each with a seed that follows from the game's. Raises BadBot."""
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
        """Play until a person is to decide, the game is over, or `go_on` says no after a move."""
        game, bots = self.game, self._bots
        while (seat := game.seat) in bots:
            self.play(_answer(bots[seat], game))
            if go_on and not go_on():
                return

    def bot_job(self) -> Callable[[], Move]:
        """The thinking of the bot that is to decide. It has a copy of the game, so it can run elsewhere."""
        return partial(_answer, self._bots[self.game.decision.seat], self.game.copy())

    def require_decider(self, seat: int, decision: int) -> None:
        """Raise Refused for a move that comes too late, or from the wrong seat."""
        if decision != self.decision:
            raise Refused("the game has moved on in another window")
        if seat != self.game.decision.seat:
            raise Refused(f"it is {self.game.names[self.game.decision.seat]}'s decision")

    def play(self, move: Move | str) -> None:
        """Answer the open decision. Raises IllegalMove."""
        self._apply(move)
        self.decision += 1

    def _apply(self, move: Move | str) -> None:
        """Make a move. A subclass overrides this to follow the game."""
        self.game.play(move)


def _answer(bot: Bot, game: Game) -> Move:
    return game.legal_moves()[0] if game.is_forced else decide(bot, game)
