"""One sitting at a game: the bots and the people take their turns, and the save keeps up."""

import os
import shlex
from pathlib import Path

from kfdsl.bots.registry import decide, make_bot
from kfdsl.cli.human_player import Keyboard, Quit
from kfdsl.cli.output.game import Printer, game_json, title
from kfdsl.cli.output.terminal import print_json, remark, stdout_kept_for
from kfdsl.cli.statuses import FINE, INTERRUPTED
from kfdsl.engine.game import Game
from kfdsl.packs.files import real_path
from kfdsl.records.narration import play_scene
from kfdsl.records.saved_game import HUMAN, Record, load_record, save_record
from kfdsl.support.diagnostics import Diagnostic, PackError, Span


class Sitting:
    """A game from where its record ends, until it is over or the people leave."""

    def __init__(self, record: Record, file: Path | None, as_json: bool) -> None:
        self._record, self._file, self._as_json = record, file, as_json
        self._game, self._scenes = record.replay()
        with stdout_kept_for(as_json):
            self._bots = {
                seat: make_bot(name, (record.seed + len(record.moves)) * len(record.seats) + seat)
                for seat, name in enumerate(record.seats)
                if name != HUMAN
            }
        self._printer = Printer()

    def save_as(self, file: Path) -> None:
        if not self._file or real_path(file) != real_path(self._file):
            _refuse_to_lose(file)
        self._save(file)
        self._file = file

    def run(self) -> int:
        """Gives the exit status."""
        with stdout_kept_for(self._as_json):
            status = self._play()
        self._finish(self._game, is_whole=status == FINE)
        return status

    def _play(self) -> int:
        game, status = self._game, FINE
        people = [seat for seat in range(len(game.names)) if seat not in self._bots]
        keyboard = Keyboard(game, self._scenes, people, self._printer, self.save_as)
        is_told = bool(people) or not self._as_json
        if is_told:
            self._printer.line(title(game, self._record.seats), bold=True)
            keyboard.keep_up()
        try:
            while game.seat is not None:
                bot = self._bots.get(game.seat)
                self._scenes.append(keyboard.ask() if bot is None else play_scene(game, decide(bot, game)))
                if self._file:
                    self._save(self._file)
                if is_told:
                    keyboard.keep_up()
        except Quit:
            pass
        except KeyboardInterrupt:
            status = INTERRUPTED
        keyboard.leave()
        return status

    def _finish(self, game: Game, is_whole: bool) -> None:
        """Ctrl-C may have come in the middle of a move, and then only the save is sound."""
        if self._as_json and is_whole:
            print_json(game_json(game), on_one_line=True)
        elif game.is_over and is_whole:
            self._printer.scores(game.table)
        if not game.is_over:
            going_on = self._file and f"To go on: kfdsl play --resume {shlex.quote(str(self._file))}"
            remark(going_on or "The game was not finished, and is not saved.")

    def _save(self, file: Path) -> None:
        save_record(Record.of(self._game, self._record.seats, self._record.offer), file)


def _refuse_to_lose(file: Path) -> None:
    """Only an empty file or the save of a finished game is replaced."""
    if not os.path.isfile(file) or not os.path.getsize(file):
        return
    try:
        if load_record(file).game().is_over:
            return
        holds, way_out = "a game that is not finished", "go on with --resume, or "
    except PackError:
        holds, way_out = "something that is not a sound saved game", ""
    message, help = f"this file holds {holds}", f"{way_out}save under another name"
    raise PackError([Diagnostic("file-in-the-way", message, Span(str(file)), help)])
