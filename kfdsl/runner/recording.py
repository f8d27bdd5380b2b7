"""A runner that keeps the game's past, to tell it, save it and undo it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from kfdsl.engine.game import BadSetUp
from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import Move
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.narration import play_scene
from kfdsl.records.save_file import SaveFile
from kfdsl.records.saved_game import Record
from kfdsl.runner.runner import NotAllowed, Runner, fresh_seed
from kfdsl.support.diagnostics import IllegalMove, PackError
from kfdsl.support.spelling import identifier, listing
from kfdsl.yamlio import limits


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
        self._past_tables: list[Table] = []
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
        return replace(Record.of(self.game, self.seats, self._offer), undone=self.decision - self.moves_made)

    def table_after(self, moves: int) -> Table:
        if moves == self.moves_made:
            return self.game.table
        if moves >= len(self._past_tables):
            self._past_tables = self.record.tables()
        return self._past_tables[moves]

    def save_as(self, path: Path) -> None:
        """Save the game there, now and at each `save`. Raises PackError, and then keeps to the old file."""
        file = SaveFile(path)
        file.write(self.record)
        self.file, self.save_error = file, None

    def save(self, whole: bool = False) -> None:
        """Put the new moves on disk. A failure sets `save_error`, and the next call tries again.

        On average the cost does not grow with the game, unless `whole` asks for a file without a journal.
        """
        if self.file:
            try:
                self.file.update(self._notation, lambda: self.record, whole)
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
        self._start_from(
            replace(record, moves=record.moves[:kept], outcomes=outcomes, seed=seed, undone=undone)
        )
        if self.file:
            self.file.start_over()
