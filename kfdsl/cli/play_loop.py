"""A game in the terminal: asks the people, tells the story, and says what became of the save."""

import os
from contextlib import suppress
from pathlib import Path

from kfdsl.cli.human_player import HumanPlayers, Quit, at_a_terminal
from kfdsl.cli.output.game import Printer, game_json, title
from kfdsl.cli.output.terminal import print_json, remark, stdout_kept_for
from kfdsl.cli.statuses import FINE, INTERRUPTED, exit_status
from kfdsl.packs.files import real_path
from kfdsl.records.record import Record
from kfdsl.records.save_file import load_record
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import HUMAN
from kfdsl.runner.saves import merge_journal
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.spelling import listing, shell_quoted


class TerminalGame:
    """A game from where its record ends, until it is over or the people leave."""

    def __init__(self, record: Record, file: Path | None, as_json: bool) -> None:
        self._is_shared = record.seats.count(HUMAN) > 1
        with stdout_kept_for(as_json):
            self._runner = RecordingRunner(record, file, is_discreet=self._is_shared)
        self._as_json, self._tells_story = as_json, bool(self._runner.people) or not as_json
        self._first_decision = self._runner.decision
        self._printer = Printer()
        self._people = HumanPlayers(self._runner, self._printer, self.save_as)

    def save_as(self, path: Path) -> None:
        file = self._runner.file
        if not file or real_path(path) != real_path(file.path):
            _refuse_to_overwrite(path, self._runner.record)
            self._finish_save()
        self._runner.save_as(path)

    def run(self) -> int:
        """Play, and give the exit status."""
        try:
            with stdout_kept_for(self._as_json):
                self._play()
        except BaseException as error:
            if self._runner.file:
                merge_journal(self._runner.file.path)
            if not isinstance(error, KeyboardInterrupt):
                raise
            self._say_how_to_go_on()
            return INTERRUPTED
        game = self._runner.game
        if self._as_json:
            print_json(game_json(game), on_one_line=True)
        elif game.is_over:
            if self._is_shared:  # until now, the seed would have told every secret
                self._printer.heading(title(game, self._runner.seats))
            self._printer.scores(game.table)
        self._say_how_to_go_on()
        return exit_status(self._runner.save_error.diagnostics) if self._runner.save_error else FINE

    def _play(self) -> None:
        runner = self._runner
        if self._tells_story:
            self._printer.line(title(runner.game, runner.seats, with_seed=not self._is_shared), bold=True)
            if featured := [runner.game.rules.tiles[tile].name for tile in runner.game.table.featured]:
                self._printer.line(f"This game features {listing(featured)}.")
            self._people.show_new_moves()
        try:
            with suppress(Quit):
                runner.play_bots(self._after_move)
                while not runner.game.is_over:
                    if at_a_terminal():  # the person may well close the window, or copy the file
                        self._save(whole=True)
                    self._people.ask()
                    self._after_move(durable=True)
                    runner.play_bots(self._after_move)
        except KeyboardInterrupt:
            self._people.leave()
            raise
        self._finish_save()
        self._people.leave()

    def _after_move(self, durable: bool = False) -> bool:
        self._save(durable=durable)
        if self._tells_story:
            self._people.show_new_moves()
        return True

    def _save(self, whole: bool = False, durable: bool = False) -> None:
        """Save the game. A failure is told once, and the game goes on."""
        had_failed = self._runner.save_error is not None
        self._runner.save(whole, durable)
        error = self._runner.save_error
        if error and not had_failed:
            cause = error.diagnostics[0]
            remark(f"{cause.span.file}: {cause.message}. It keeps the earlier moves, and the game goes on.")
        elif had_failed and not error:
            remark("The game is saved again, with all its moves.")

    def _finish_save(self) -> None:
        """Leave the file whole by itself, unless it was only read."""
        if self._runner.decision != self._first_decision:
            self._save(whole=True)

    def _say_how_to_go_on(self) -> None:
        runner, file = self._runner, self._runner.file
        if file and runner.save_error:
            remark(f"The last moves are not in {file.path}: {runner.save_error.diagnostics[0].message}.")
        elif file and file.journal.exists():
            remark(f"The last moves are in {file.journal.name}: keep it beside {file.path}.")
        if not runner.game.is_over:
            going_on = file and f"To go on: kfdsl play --resume {shell_quoted(str(file.path))}"
            remark(going_on or "The game was not finished, and is not saved.")


def _refuse_to_overwrite(file: Path, record: Record) -> None:
    """Raise PackError unless the file is missing or empty, or holds only what the bots will play again."""
    if not os.path.isfile(file) or not os.path.getsize(file):
        return
    try:
        old, again = load_record(file), RecordingRunner(record)
        if old.seed == record.seed and len(old.moves) > len(record.moves):
            again.play_bots(lambda: again.steps < len(old.moves))
        if again.record.as_json() == old.as_json():
            return
        holds, way_out = "a game that is not finished", "go on with --resume, or "
        if old.game().is_over:
            holds, way_out = "a finished game", "delete it if you do not need it, or "
    except PackError:
        holds, way_out = "something that is not a sound saved game", ""
    message, help = f"this file holds {holds}", f"{way_out}save under another name"
    raise PackError([Diagnostic("file-in-the-way", message, Span(str(file)), help)])
