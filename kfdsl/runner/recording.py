"""A runner that keeps the game's past, to tell it, save it and go back to it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

from kfdsl.engine.game import BadSetUp, Game
from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import Move
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.narration import opening, play_scene
from kfdsl.records.record import Opinion, Record, Remark, fault_of
from kfdsl.records.save_file import SaveFile
from kfdsl.runner.runner import Runner, fresh_seed
from kfdsl.support.diagnostics import IllegalMove, PackError
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import identifier
from kfdsl.yamlio import limits

LONGEST_REMARK = 500
MOST_REMARKS_A_SEAT = 80
ONLY_ANSWER = "You have no choice here. You are asked so that the others cannot tell."
_STEPS_BETWEEN_CHECKPOINTS = 32
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def new_record(
    rules: Ruleset,
    names: Sequence[str],
    seats: Sequence[str],
    seed: int | None,
    offer: Sequence[str],
    featured: Sequence[int] = (),
) -> Record:
    """A game before its first move. Raises BadSetUp for a name that a saved game could not hold."""
    tidy_names = tuple(" ".join(name.split()) for name in names)
    for name in tidy_names:
        if not name.isprintable() or len(name) > limits.NAME_LETTERS:
            raise BadSetUp(f"a name has at most {limits.NAME_LETTERS} letters, all of them printable")
        if _is_also_a_choice(name, rules):
            raise BadSetUp(f'a player cannot be called "{name}", as "choose {name}" is another move')
    seed, ids = fresh_seed() if seed is None else seed, tuple(rules.tiles[tile].id for tile in featured)
    return Record(rules, tidy_names, tuple(seats), seed, tuple(offer), featured=ids)


def _is_also_a_choice(name: str, rules: Ruleset) -> bool:
    text = f"choose {name}"
    try:
        return identifier(read_move(text.replace("_", " "), rules, []).text) == identifier(text)
    except IllegalMove:
        return False


class RecordingRunner(Runner):
    """A game that goes on from the end of a record. `scenes[n]` is step n with its results, from 1.

    A step is a move, or at a table that `is_discreet` also a choice with one answer, which is asked so that
    nobody can tell it from a free one. Here all counts in steps, and only a record counts in moves.
    `save_error` is why the file lacks some of the moves, or None while it has them all.
    """

    def __init__(
        self, record: Record, path: Path | None = None, is_discreet: bool = False, start: Table | None = None
    ) -> None:
        """`path` is the record's file, if the game is to be kept there. `start` replaces the set-up."""
        self.file = SaveFile(path) if path else None
        self.save_error: PackError | None = None
        self.is_unsaved, self._is_discreet = False, is_discreet
        self._replay(record, start)

    def _replay(self, record: Record, start: Table | None = None) -> None:
        table = start or record.table()
        table.journal, table.is_discreet = [], self._is_discreet
        game = self.game = Game.at(table, record.seed)
        self.scenes, self._checkpoints, self._offer = [opening(game)], [game.copy()], record.offer
        self._notation: list[str] = []
        self._moments = [(0, int(game.is_forced))]  # after each step: the moves so far, and the open choice
        open_choices = chain(record.open_choices, repeat(0))
        for _, move in record.moves:
            while game.is_forced:
                self._step(game.legal_moves()[0])
            self._step(move)
        still_open = next(open_choices)
        while self._moments[-1][1] not in (0, still_open):
            self._step(game.legal_moves()[0])
        self.remarks = [
            remark._replace(after=self._step_at(remark.after, choice))
            for remark, choice in zip(record.remarks, open_choices, strict=False)
        ]
        self.opinions = record.opinions
        super().__init__(game, record.seats, self.steps + record.undone)
        if len(drawn := self.record.outcomes) < len(record.outcomes):
            self._replay(replace(record, outcomes=drawn))

    def restart_from(self, record: Record) -> None:
        self._replay(record)
        self._needs_whole_save()

    def _step_at(self, moves: int, open_choice: int) -> int:
        steps = [step for step, moment in enumerate(self._moments) if moment[0] == moves]
        return steps[min(open_choice, len(steps)) - 1]

    def _step(self, move: Move | str) -> None:
        scene, (_, open_choice) = play_scene(self.game, move), self._moments[-1]
        self.scenes.append(scene)
        if not open_choice:
            self._notation.append(f"{self.game.names[scene.seat]} {scene.move}")
        self._moments.append((len(self._notation), open_choice + 1 if self.game.is_forced else 0))

    def _apply(self, move: Move | str) -> None:
        self._step(move)
        self.is_unsaved = True
        if self._moments[-2][1] or self._moments[-1][1]:
            self._needs_whole_save()

    @property
    def steps(self) -> int:
        return len(self.scenes) - 1

    @property
    def undone(self) -> int:
        """How many decisions were withdrawn. It grows with each undo, and at no other time."""
        return self.decision - self.steps

    @property
    def record(self) -> Record:
        return self.record_after(self.steps)

    def record_after(self, step: int) -> Record:
        """The record of the game up to a step, with later remarks moved to that step."""
        game = self.game_after(step).copy()
        game.skip_forced()  # whoever reads a record plays through these, and needs their draws
        moments = [self._moments[min(each, step)] for each in (step, *(r.after for r in self.remarks))]
        choices = tuple(choice for _, choice in moments)
        return replace(
            Record.of(game, self.seats, self._offer),
            undone=self.undone,
            remarks=tuple(r._replace(after=at[0]) for r, at in zip(self.remarks, moments[1:], strict=True)),
            open_choices=choices if any(choices) else (),
            opinions=self.opinions if step == self.steps else (),
        )

    def game_after(self, step: int) -> Game:
        """The game as it was, replayed from the checkpoint before. Those are made when first needed."""
        if step == self.steps:
            return self.game
        nearest = min(step // _STEPS_BETWEEN_CHECKPOINTS, len(self._checkpoints) - 1)
        game = self._checkpoints[nearest].copy()
        for number in range(nearest * _STEPS_BETWEEN_CHECKPOINTS + 1, step + 1):
            game.play(self.scenes[number].move)
            if number == len(self._checkpoints) * _STEPS_BETWEEN_CHECKPOINTS:
                self._checkpoints.append(game.copy())
        return game

    def add_remark(self, remark: Remark) -> None:
        """Keep a remark, as one line. One that is sent again is kept once. Raises Refused."""
        text = " ".join(remark.text.split())
        if remark._replace(text=text) in self.remarks:
            return
        if fault := fault_of(remark, self.game.rules, len(self.seats), self.steps):
            raise Refused(fault)
        if not 0 < len(text) <= LONGEST_REMARK or _NOT_TEXT.search(text):
            raise Refused(f"a remark has 1 to {LONGEST_REMARK} letters, and no control characters")
        if sum(each.seat == remark.seat for each in self.remarks) >= MOST_REMARKS_A_SEAT:
            raise Refused(f"a player can leave at most {MOST_REMARKS_A_SEAT} remarks in a game")
        self.remarks.append(remark._replace(text=text))
        self._needs_whole_save()

    def delete_remark(self, remark: Remark) -> None:
        self.remarks = [each for each in self.remarks if each != remark]
        self._needs_whole_save()

    def add_opinion(self, opinion: Opinion) -> None:
        """Keep an opinion, in place of that player's earlier one of the tile."""
        others = (each for each in self.opinions if (each.seat, each.tile) != (opinion.seat, opinion.tile))
        self.opinions = (*others, opinion)
        self._needs_whole_save()

    def give_to_bot(self, seat: int, bot: str) -> None:
        self.assign_seats([bot if each == seat else who for each, who in enumerate(self.seats)])
        self._needs_whole_save()

    def _needs_whole_save(self) -> None:
        """Have the next save write the whole file, as a journal holds nothing but further moves."""
        self.is_unsaved = True
        if self.file:
            self.file.start_over()

    def save_as(self, path: Path) -> None:
        """Save the game there, now and at each `save`. Raises PackError, and then keeps to the old file."""
        file = SaveFile(path)
        file.write(self.record)
        self.file, self.save_error = file, None

    def save(self, whole: bool = False, durable: bool = False) -> None:
        """Put the new moves on disk. A failure sets `save_error`, and the next call tries again.

        On average the cost does not grow with the game, unless `whole` asks for a file without a journal.
        `durable` waits until the moves would outlast a power cut, as a person's move should.
        """
        if self.file:
            try:
                self.file.update(self._notation, lambda: self.record, whole, durable)
                self.save_error, self.is_unsaved = None, False
            except PackError as error:
                self.save_error = error

    def last_move_by(self, seats: Collection[int]) -> int:
        """The last step that one of these seats made, or 0."""
        return next((step for step in range(self.steps, 0, -1) if self.scenes[step].seat in seats), 0)
