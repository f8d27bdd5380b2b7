"""A runner that keeps the game's past, to tell it, save it and undo it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from kfdsl.engine.game import BadSetUp, Game
from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import Move
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.narration import play_scene
from kfdsl.records.save_file import SaveFile
from kfdsl.records.saved_game import Record, Remark, fault_of
from kfdsl.runner.runner import NotAllowed, Runner, fresh_seed
from kfdsl.support.diagnostics import IllegalMove, PackError
from kfdsl.support.spelling import identifier, listing
from kfdsl.yamlio import limits

LONGEST_REMARK = 500
MOST_REMARKS_A_SEAT = 80
_MOVES_BETWEEN_CHECKPOINTS = 32
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def new_record(
    rules: Ruleset, names: Sequence[str], seats: Sequence[str], seed: int | None, offer: Sequence[str]
) -> Record:
    """A game before its first move. Raises BadSetUp for a name that a saved game could not hold."""
    tidy_names = tuple(" ".join(name.split()) for name in names)
    for name in tidy_names:
        if not name.isprintable() or len(name) > limits.NAME_LETTERS:
            raise BadSetUp(f"a name has at most {limits.NAME_LETTERS} letters, all of them printable")
        if _is_also_a_choice(name, rules):
            raise BadSetUp(f'a player cannot be called "{name}", as "choose {name}" is another move')
    return Record(rules, tidy_names, tuple(seats), fresh_seed() if seed is None else seed, tuple(offer))


def _is_also_a_choice(name: str, rules: Ruleset) -> bool:
    text = f"choose {name}"
    try:
        return identifier(read_move(text.replace("_", " "), rules, []).text) == identifier(text)
    except IllegalMove:
        return False


class RecordingRunner(Runner):
    """Goes on from the end of a record. Moves count from 1, and `scenes[n]` is move n with its results.

    `save_error` is why the file lacks some of the moves, or None while it has them all.
    """

    def __init__(self, record: Record, path: Path | None = None) -> None:
        """`path` is the file that the record was read from, if the game is to be kept there."""
        self.file = SaveFile(path) if path else None
        self.save_error: PackError | None = None
        self._offer = record.offer
        self._start_from(record)

    def _start_from(self, record: Record) -> None:
        game, self.scenes = record.replay()
        self._notation = record.notation
        self.remarks = record.remarks
        self._checkpoints: list[Game] = []
        super().__init__(game, record.seats, len(record.moves) + record.undone)

    def _apply(self, move: Move | str) -> None:
        scene = play_scene(self.game, move)
        self.scenes.append(scene)
        self._notation.append(f"{self.game.names[scene.seat]} {scene.move}")

    @property
    def moves_made(self) -> int:
        return len(self._notation)

    @property
    def record(self) -> Record:
        played = Record.of(self.game, self.seats, self._offer)
        return replace(played, undone=self.undone, remarks=self.remarks)

    @property
    def undone(self) -> int:
        """It grows with each undo, and at no other time."""
        return self.decision - self.moves_made

    def table_after(self, moves: int) -> Table:
        """An earlier table is replayed from the checkpoint before it. Those are made when first needed."""
        if moves == self.moves_made:
            return self.game.table
        if not self._checkpoints:
            self._checkpoints.append(self.record.start())
            self._checkpoints[0].table.journal = None
        nearest = min(moves // _MOVES_BETWEEN_CHECKPOINTS, len(self._checkpoints) - 1)
        game = self._checkpoints[nearest].copy()
        for number in range(nearest * _MOVES_BETWEEN_CHECKPOINTS + 1, moves + 1):
            game.play(self.scenes[number].move)
            if number == len(self._checkpoints) * _MOVES_BETWEEN_CHECKPOINTS:
                self._checkpoints.append(game.copy())
        return game.table

    def add_remark(self, remark: Remark) -> None:
        """It is stored as one line. Raises NotAllowed."""
        text = " ".join(remark.text.split())
        if fault := fault_of(remark, self.game.rules, len(self.seats), self.moves_made):
            raise NotAllowed(fault)
        if not 0 < len(text) <= LONGEST_REMARK or _NOT_TEXT.search(text):
            raise NotAllowed(f"a remark has 1 to {LONGEST_REMARK} letters, and no control characters")
        if sum(each.seat == remark.seat for each in self.remarks) >= MOST_REMARKS_A_SEAT:
            raise NotAllowed(f"a player can leave at most {MOST_REMARKS_A_SEAT} remarks in a game")
        self.remarks += (remark._replace(text=text),)
        self._needs_whole_save()

    def give_to_bot(self, seat: int, bot: str) -> None:
        """Raises BadBot."""
        self.assign_seats([bot if each == seat else who for each, who in enumerate(self.seats)])
        self._needs_whole_save()

    def _needs_whole_save(self) -> None:
        """A journal holds nothing but further moves."""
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
                self.save_error = None
            except PackError as error:
                self.save_error = error

    def last_move_by(self, seats: Collection[int]) -> int | None:
        """Its number, or None if none of these seats has moved."""
        numbers = range(self.moves_made, 0, -1)
        return next((number for number in numbers if self.scenes[number].seat in seats), None)

    def affected_by_undo(self, move: int) -> list[int]:
        """The people who lose a move if the game goes back to before this one."""
        movers = {scene.seat for scene in self.scenes[move:]}
        return [seat for seat in self.people if seat in movers]

    def undo(self, decision: int, move: int, agreed: Collection[int]) -> None:
        """Take back this move and all later ones, if all those affected have agreed. Raises NotAllowed.

        What was drawn since is drawn afresh, or else undo would be a look into the bag and the decks.
        Remarks on the moments that are taken back move to the last moment that stays.
        """
        self.require_open(decision)
        if not 1 <= move <= self.moves_made:
            raise NotAllowed("there is no move to take back")
        if unasked := [self.game.names[seat] for seat in self.affected_by_undo(move) if seat not in agreed]:
            raise NotAllowed(f"{listing(unasked)} must agree to this undo")
        record, kept = self.record, move - 1
        outcomes = tuple(self.table_after(kept).chance.outcomes)
        seed = record.seed if outcomes == record.outcomes else fresh_seed()
        undone = self.decision + 1 - kept
        remarks = tuple(remark._replace(after=min(remark.after, kept)) for remark in record.remarks)
        earlier = replace(record, moves=record.moves[:kept], outcomes=outcomes, remarks=remarks)
        self._start_from(replace(earlier, seed=seed, undone=undone))
        self._needs_whole_save()
