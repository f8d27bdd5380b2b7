"""One game at the studio's table: who sits where, who may look, and every step so far."""

import secrets
import threading
from dataclasses import replace

from kfdsl.bots.registry import BOTS, decide, make_bot
from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Move
from kfdsl.engine.turns.turn import Turn
from kfdsl.records.narration import ONLOOKER, opening, play_scene
from kfdsl.records.saved_game import HUMAN, Record
from kfdsl.studio.errors import Refused
from kfdsl.support.diagnostics import IllegalMove


def fresh_seed() -> int:
    return secrets.randbelow(10**15)


class Match:
    """`tables[n]` is the table after n moves, and `scenes[n]` is what led to it. Hold `lock` to use it."""

    def __init__(self, record: Record) -> None:
        # A bot of the designer's own is code, and no file that the page can name may get code run.
        for seat in record.seats:
            if seat.partition(":")[0] in BOTS:
                make_bot(seat, 0)  # refuses a wrong budget before the game opens
            elif seat != HUMAN:
                raise Refused(f'the studio seats only its own bots: go on with "{seat}" in "kfdsl play"')
        self.lock = threading.Lock()
        self.rules, self.seats, self._offer = record.rules, record.seats, record.offer
        self._replay(record)

    def _replay(self, record: Record) -> None:
        self.game: Game = record.start()
        self.scenes = [opening(self.game)]
        self.tables = [self.game.table.copy()]
        for _, move in record.moves:
            self._play(move)

    def _play(self, move: Move | str) -> None:
        self.scenes.append(play_scene(self.game, move))
        self.tables.append(self.game.table.copy())

    @property
    def record(self) -> Record:
        return Record.of(self.game, self.seats, self._offer)

    @property
    def steps(self) -> int:
        return len(self.scenes) - 1

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who == HUMAN]

    @property
    def bot_decides(self) -> bool:
        return not self.game.is_over and self.game.seat not in self.people

    @property
    def last_step_by_a_person(self) -> int | None:
        people = self.people
        return next((step for step in range(self.steps, 0, -1) if self.scenes[step].seat in people), None)

    def viewer(self, claimed: int | None) -> int:
        """Whose secrets the page may show. At a shared computer, a person has to claim their seat, and keeps
        it only until another person is to decide."""
        if len(self.people) == 1:
            return self.people[0]
        entitled = self.game.seat
        if self.bot_decides:
            step = self.last_step_by_a_person
            entitled = None if step is None else self.scenes[step].seat
        return claimed if claimed is not None and claimed == entitled else ONLOOKER

    def _need_turn(self, seat: int | None, step: int) -> None:
        if step != self.steps:
            raise Refused("the game has moved on in another window")
        if self.game.choice.seat != self.viewer(seat):
            raise Refused(f"it is {self.game.names[self.game.choice.seat]}'s decision")

    def reason_against(self, seat: int | None, step: int, move: str) -> str | None:
        self._need_turn(seat, step)
        try:
            self.game.copy().play(move)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def play(self, seat: int | None, step: int, move: str) -> None:
        self._need_turn(seat, step)
        self._play(move)

    def play_bot(self) -> None:
        """One bot's turn, with the choices that follow from it."""
        seat = self.game.choice.seat
        while True:
            # A bot is made anew for each move, so that a game goes on the same way after a restart.
            bot = make_bot(self.seats[seat], hash((self.game.seed, self.steps)))
            self._play(decide(bot, self.game))
            if self.game.seat != seat or isinstance(self.game.choice, Turn):
                return

    def undo(self) -> None:
        """Take back the last move that a person made, and the bots' answers to it.

        What was drawn since is drawn afresh, or else undo would be a look into the bag and the decks.
        """
        step = self.last_step_by_a_person
        if step is None:
            raise Refused("there is no move to take back")
        record, outcomes = self.record, tuple(self.tables[step - 1].chance.outcomes)
        seed = record.seed if outcomes == record.outcomes else fresh_seed()
        self._replay(replace(record, moves=record.moves[: step - 1], outcomes=outcomes, seed=seed))
