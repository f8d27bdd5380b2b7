"""kfdsl play"""

import json
import os
import re
import secrets
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from click.core import ParameterSource

from kfdsl.bots.seats import BOTS, decide, make_bot
from kfdsl.cli.game_output import Printer, game_json, title
from kfdsl.cli.keyboard import Keyboard, Quit, at_a_terminal
from kfdsl.cli.options import PackCommand, json_option, pack_option, set_option
from kfdsl.cli.report import harmless
from kfdsl.core.diagnostics import Diagnostic, PackError, Span
from kfdsl.core.spelling import closest, counted
from kfdsl.engine.game import Game, new_table
from kfdsl.engine.narration import play_scene
from kfdsl.engine.position_forms import LARGEST_SEED
from kfdsl.engine.records import HUMAN, Record, load_record, save_record
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs import limits
from kfdsl.packs.files import real_path
from kfdsl.packs.load import load

_USUAL_PLAYERS = 4
_USUAL_BOT = "greedy"
_INTERRUPTED = 130
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("play", cls=PackCommand)
@pack_option
@set_option
@click.option("--players", type=int, metavar="N", help="How many play.  [default: 4, or one for each seat]")
@click.option(
    "--seats",
    metavar="SEAT[,SEAT...]",
    help=f"One for all, or one each: {HUMAN}, {', '.join(BOTS)} or file.py:Class."
    f"  [default: you and {_USUAL_BOT} bots; without a terminal, only bots]",
)
@click.option("--names", metavar="NAME,NAME...", help="The players' names.  [default: P1, P2, ...]")
@click.option("--seed", type=int, metavar="N", help="The same seed and moves give the same game.")
@click.option(
    "--offer", multiple=True, metavar="TILE", help="Put this tile on offer in the first season too."
)
@click.option("--save", type=_FILE, help="Save the game there after each move.")
@click.option(
    "--resume",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on with a saved game, and keep saving it.",
)
@json_option
def command(
    pack: str,
    settings: Sequence[str],
    players: int | None,
    seats: str | None,
    names: str | None,
    seed: int | None,
    offer: Sequence[str],
    save: Path | None,
    resume: Path | None,
    as_json: bool,
) -> None:
    """Play a game in the terminal, or watch bots play one."""
    if resume:
        _refuse_what_the_save_decides()
        record = load_record(resume)
        record = replace(record, seats=_seats(seats, len(record.names)) if seats else _trusted(record.seats))
    else:
        rules = load(pack, settings)
        named = _names(names, _player_count(rules, players, names, seats))
        sits = [HUMAN] if at_a_terminal() and not as_json else []
        seats = seats or ",".join([*sits, *[_USUAL_BOT] * len(named)][: len(named)])
        record = Record(rules, named, _seats(seats, len(named)), _seed(seed), tuple(offer))
    sitting = _Sitting(record, resume, as_json)
    if save:
        sitting.save_as(save)
    sitting.run()


class _Sitting:
    """A game from where its record ends, until it is over or the people leave."""

    def __init__(self, record: Record, file: Path | None, as_json: bool) -> None:
        self._record, self._file, self._as_json = record, file, as_json
        self._game, self._scenes = record.replay()
        self._bots = {
            seat: make_bot(name, (record.seed + len(record.moves)) * len(record.seats) + seat)
            for seat, name in enumerate(record.seats)
            if name != HUMAN
        }
        self._printer = Printer(err=as_json)

    def save_as(self, file: Path) -> None:
        if not self._file or real_path(file) != real_path(self._file):
            _refuse_to_lose(file)
        self._save(file)
        self._file = file

    def run(self) -> None:
        game, status = self._game, 0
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
            status = _INTERRUPTED
        keyboard.leave()
        self._finish(game, is_whole=not status)
        raise SystemExit(status)

    def _finish(self, game: Game, is_whole: bool) -> None:
        """Ctrl-C may have come in the middle of a move, and then only the save is sound."""
        if self._as_json and is_whole:
            click.echo(json.dumps(game_json(game)))
        elif game.is_over and is_whole:
            self._printer.scores(game.table)
        if not game.is_over:
            going_on = self._file and f"To go on: kfdsl play --resume {shlex.quote(str(self._file))}"
            click.echo(harmless(going_on or "The game was not finished, and is not saved."), err=True)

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


def _refuse_what_the_save_decides() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(str(option.name)) is not ParameterSource.DEFAULT
        if is_given and option.name in ("pack", "settings", "players", "names", "seed", "offer"):
            raise click.UsageError(f"{option.opts[0]} cannot go with --resume: the saved game decides it")


def _trusted(seats: Sequence[str]) -> tuple[str, ...]:
    """A file from someone else must not choose which Python code runs."""
    if any(re.sub(":[0-9]+$", "", seat) not in (HUMAN, *BOTS) for seat in seats):
        named = harmless(shlex.quote(",".join(seats)))
        raise click.UsageError(
            f"this game seats a bot that kfdsl does not ship: to run it, add --seats {named}"
        )
    return tuple(seats)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def _player_count(rules: Ruleset, players: int | None, names: str | None, seats: str | None) -> int:
    if players is None:
        listed = [len(_split(text)) for text in (names, seats) if text and "," in text]
        usual = min(rules.player_counts, key=lambda count: abs(count - _USUAL_PLAYERS))
        players = max(listed, default=usual)
    return len(new_table(rules, players, 0).players)


def _names(text: str | None, players: int) -> tuple[str, ...]:
    """Those who are not named are called by their seats."""
    names = [" ".join(name.split()) for name in _split(text)] if text else []
    if len(names) > players:
        raise click.UsageError(f"--names has {len(names)} names for {players} players")
    if any(not name.isprintable() or len(name) > limits.NAME_LETTERS for name in names):
        raise click.UsageError(f"a name has at most {limits.NAME_LETTERS} letters, all of them printable")
    return (*names, *(f"P{seat + 1}" for seat in range(len(names), players)))


def _seats(text: str, players: int) -> tuple[str, ...]:
    seats = [
        seat.lower() if seat.lower().partition(":")[0] in (HUMAN, *BOTS) else seat for seat in _split(text)
    ]
    if len(seats) not in (1, players):
        given = counted(len(seats), "seat")
        raise click.UsageError(f"--seats names {given} for {players} players: name one for all, or one each")
    for seat in seats:
        if seat != HUMAN and ":" not in seat and closest(seat.lower(), (HUMAN, *BOTS)) == HUMAN:
            raise click.UsageError(f'there is no seat called "{harmless(seat)}": did you mean "{HUMAN}"?')
    return tuple(seats * (players // len(seats)))


def _seed(seed: int | None) -> int:
    if seed is not None and abs(seed) > LARGEST_SEED:
        raise click.UsageError("--seed has at most 30 digits")
    return secrets.randbelow(10**9) if seed is None else seed
