"""The people who play at one terminal."""

import sys
from collections.abc import Callable, Sequence
from itertools import count, groupby, repeat
from pathlib import Path
from typing import assert_never

import click

from kfdsl.cli.output.board import TablePrinter, print_tile
from kfdsl.cli.output.diagnostics import report
from kfdsl.cli.output.game import Printer
from kfdsl.cli.output.terminal import harmless
from kfdsl.engine.moves.notation import EXAMPLES, LONGEST_MOVE, Words
from kfdsl.engine.moves.types import (
    Bid,
    ChooseGoods,
    ChoosePlace,
    DoAction,
    Draw,
    MixedBid,
    Move,
    MoveResource,
    Pass,
    Place,
    UpgradeTile,
    Use,
)
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.presentation import Focus, Form
from kfdsl.engine.state.state import NOBODY
from kfdsl.model.places import is_field, tile_of
from kfdsl.model.sorts import Sort
from kfdsl.records.narration import ALL_SEEING, ONLOOKER, Scene
from kfdsl.records.score_lines import sheet_lines
from kfdsl.runner.move_warnings import warning_for
from kfdsl.runner.recording import ONLY_ANSWER, RecordingRunner
from kfdsl.support.diagnostics import IllegalMove, PackError
from kfdsl.support.spelling import closest, counted

_LISTED_UNASKED = 40
_CLEAR_WITH_SCROLLBACK = "\033[2J\033[3J\033[H"
_COMMANDS = {
    "NUMBER": "play the move with that number",
    "moves [WORDS]": "list the legal moves, or those with these words",
    "table": "show the whole table again",
    "map": "draw your village",
    "fields": "list your fields, their animals, and which lie beside which",
    "supply": "list the open cards, the discards, and the attachments to buy",
    "tile NAME": "say all that a tile, a card or an attachment does",
    "score": "your score, were the game to end now",
    "save FILE": "save the game there, now and after each move",
    "quit": "stop playing",
}
_MEANINGS = {
    "choose": "TILE may also be a card, or a field: TILE/2 is the one at the corner between edges 2 and 3",
    "move": "an animal goes from field to field: move PIECE TILE/1 TILE/2",
    "take": "a boat, a tile in a draft, or an open card",
    "do": "the action of a card, a tile or the pack; it does not end your turn",
    "draw": "the top card of the pile, in place of an open one",
}


class Quit(Exception):
    """Raised when the person has left, or the input has ended."""


def at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_line(printer: Printer, prompt: str) -> str:
    """One typed line. Raises Quit at the end of the input."""
    click.echo(harmless(prompt), nl=False)
    line = sys.stdin.buffer.readline(100 * LONGEST_MOVE) if sys.stdin else b""
    typed = line.decode(sys.stdin.encoding, "replace").lstrip("\ufeff").strip() if line else ""
    if not line or not at_a_terminal():
        printer.line(typed[:LONGEST_MOVE])
    if not line:
        raise Quit
    return typed


class HumanPlayers:
    """Tells each person the game as they may see it, and asks for their moves.

    With several people, nothing is shown until the one who decides has the terminal alone. Moves then have
    no numbers, as those would tell which secret choices had only one answer.
    """

    def __init__(self, runner: RecordingRunner, printer: Printer, save_as: Callable[[Path], None]) -> None:
        people, scenes = runner.people, runner.scenes
        self._runner, self._game, self._scenes = runner, runner.game, scenes
        self._printer, self._save_as = printer, save_as
        self._is_shared = len(people) > 1
        self._viewer = ONLOOKER if self._is_shared else people[0] if people else ALL_SEEING
        self._told = {viewer: _last_move_of(viewer, scenes) for viewer in (*people, self._viewer)}

    def show_new_moves(self) -> None:
        if not self._is_shared:
            self._tell()

    def leave(self) -> None:
        if self._is_shared:
            self._told[ONLOOKER] = max(self._told.values())
            self._hide()
            self._tell()

    def ask(self) -> None:
        """Play the move of the person who decides now. Raises Quit."""
        game, seat = self._game, self._game.decision.seat
        if seat != self._viewer:
            self._hand_over(seat)
        self._tell()
        moves = sorted(game.legal_moves(), key=_tile_by_tile)
        if game.is_forced and not at_a_terminal():  # a script has no line for it
            return self._runner.play(moves[0])
        self._show_decision(moves)
        while True:
            typed = read_line(self._printer, f"{game.names[seat]}> ")
            try:
                if (move := self._understand(typed, moves)) and self._is_meant(move):
                    return self._runner.play(move)
            except IllegalMove as refusal:
                self._printer.line(f"Refused: {refusal}", fg="red")

    def _is_meant(self, move: Move | str) -> bool:
        """Whether a move stands after any warning. A script gets none: its next line would be the answer."""
        warning = at_a_terminal() and warning_for(self._game, move)
        if not warning:
            return True
        self._printer.line(warning, fg="yellow")
        return read_line(self._printer, "Do it anyway? [y/N] ").lower() in ("y", "yes")

    def _tell(self) -> None:
        told, self._told[self._viewer] = self._told[self._viewer], len(self._scenes)
        numbers = repeat(0) if self._is_shared else count(told)
        self._printer.story(zip(numbers, self._scenes[told:], strict=False), self._game.table, self._viewer)

    def _hide(self) -> None:
        if self._viewer != ONLOOKER:
            # click drops escapes from a pipe, although one through `tee` ends on the screen.
            click.echo(_CLEAR_WITH_SCROLLBACK, nl=False, color=at_a_terminal() or None)
        self._viewer = ONLOOKER

    def _hand_over(self, seat: int) -> None:
        name = self._game.names[seat]
        self._hide()
        self._printer.heading(f"{name} is next, and what follows is for {name} alone.")
        if (
            at_a_terminal()
            and read_line(self._printer, "Press Enter when nobody else is looking. ") == "quit"
        ):
            raise Quit
        self._viewer = seat

    def _table(self) -> TablePrinter:
        return TablePrinter(self._printer, self._game.table, self._viewer)

    def _show_decision(self, moves: Sequence[Move]) -> None:
        game, seat, table = self._game, self._viewer, self._table()
        shown, owners = game.decision.present(game.table), self._owners_concerned(moves)
        match focus := shown.focus:
            case Focus.TABLE if shown.form is Form.CARD:
                table.open_cards()
                table.secrets(seat)
            case Focus.TABLE:
                table.everything(last=seat)
            case Focus.SECRETS:
                table.secrets(seat)
            case Focus.BOATS:
                table.boats()
            case Focus.VILLAGE:
                if NOBODY in owners:
                    table.offer()
                for owner in sorted(owners - {NOBODY}):
                    table.player(owner, every_field=any(map(_names_a_field, moves)))
                if seat not in owners:
                    table.secrets(seat)
            case _:
                assert_never(focus)
        if cells := [move.cell for move in moves if isinstance(move, Place)]:
            table.village_map(min(owners), cells)
        self._printer.heading(f"{game.names[seat]}, {game.decision.prompt(game.table)}.")
        if game.is_forced:
            self._printer.line(ONLY_ANSWER)
        if len(moves) <= _LISTED_UNASKED:
            self._list(moves, [])
        else:
            examples = {move.text.split()[0]: move for move in reversed(moves)}
            typed = " or ".join(f'"{move}"' for move in reversed(examples.values()))
            self._printer.line(f'Type a move, such as {typed}. "moves" numbers all {len(moves)}.')
            for verb in ("do", "pass"):
                if verb in examples and self._caption(examples[verb]):
                    self._list(moves, [verb])
        self._printer.line('"help" says what else you can type.', dim=True)

    def _owners_concerned(self, moves: Sequence[Move]) -> set[int]:
        """Those whose tiles are to be chosen or placed, with NOBODY for the offer. Or else the viewer."""
        table = self._game.table
        tiles = {tile_of(move.place) for move in moves if isinstance(move, ChoosePlace)}
        tiles |= {move.tile for move in moves if isinstance(move, Place)}
        return {table.owners[tile] for tile in tiles if table.is_in_play(tile)} or {self._viewer}

    def _list(self, moves: Sequence[Move], words: Sequence[str]) -> None:
        numbered = [(number, move.text.split()) for number, move in enumerate(moves, 1)]
        wanted = [(number, text) for number, text in numbered if set(words) <= set(text)]
        if not wanted:
            self._printer.line("No legal move has those words.")
        for start, run in groupby(wanted, key=lambda pair: pair[1][:2]):
            alike = list(run)
            if len(alike) > 1 and start[0] in ("bid", "use", "place"):
                self._printer.line(f"{' '.join(start)} ...", "  ")
                self._printer.columns([f"{f'[{number}]':>8} {' '.join(text[2:])}" for number, text in alike])
            elif any(captions := [self._caption(moves[number - 1]) for number, _ in alike]):
                for (number, text), caption in zip(alike, captions, strict=True):
                    self._printer.line(caption, f"{f'[{number}]':>6} {' '.join(text)}  ")
            else:
                self._printer.columns([f"{f'[{number}]':>6} {' '.join(text)}" for number, text in alike])

    def _caption(self, move: Move) -> str:
        """What a move does, where its notation does not say."""
        match move:
            case UpgradeTile() if move.attachment is not None:
                price = self._game.decision.caption(self._game.table, move).goods
                return f"(pay {self._game.rules.pieces.english(price)})" if price and not move.paying else ""
            case ChooseGoods() if move.source is None:
                return ""
            case ChoosePlace() if is_field(move.place):
                return ""
            case DoAction() | Draw() | ChoosePlace() | ChooseGoods() | Pass():
                label = self._game.decision.caption(self._game.table, move).label
                return "" if label == move.text else f"({label})"
        return ""

    def _understand(self, typed: str, moves: Sequence[Move]) -> Move | str | None:
        """The move that was typed, or None after a command."""
        word, _, rest = typed.partition(" ")
        match word.lower(), rest.strip():
            case number, "" if number.isascii() and number.isdigit():
                if len(number) > 9 or not 1 <= int(number) <= len(moves):
                    raise IllegalMove(f"the moves are numbered 1 to {len(moves)}")
                return moves[int(number) - 1]
            case "quit" | "exit" | "q", "":
                raise Quit
            case "help" | "?", _:
                self._help()
            case "moves", words:
                self._list(moves, words.lower().split())
            case "table", "":
                self._table().everything(last=self._viewer)
            case "map", "":
                cells = [move.cell for move in moves if isinstance(move, Place)]
                self._table().village_map(
                    min(self._owners_concerned(moves)) if cells else self._viewer, cells
                )
            case "fields", "" if self._game.table.lookups.in_fields:
                self._table().fields(self._viewer)
            case "supply", "" if self._has_items:
                self._table().supplies()
            case "tile" | "show", name:
                rules = self._game.rules
                print_tile(self._printer, rules, Words(name, rules, 'write "tile NAME"').tile())
            case "score", "":
                self._score()
            case "save", file:
                self._save(file)
            case verb, _ if verb and verb.split()[0] not in EXAMPLES:
                known = [*EXAMPLES, *(command.split()[0] for command in self._commands())]
                guess = closest(verb, [word for word in known if len(word) > 2])  # "undo" is no slip for "do"
                way_out = f'did you mean "{guess}"?' if guess and guess != verb else '"help" lists them'
                raise IllegalMove(f'"{typed[:60]}" is neither a move nor a command: {way_out}')
            case _:
                return typed or None
        return None

    @property
    def _has_items(self) -> bool:
        return any(deck.sort is not Sort.TILE for deck in self._game.rules.decks)

    def _commands(self) -> dict[str, str]:
        """The commands that have something to show in this pack."""
        applies = {"fields": bool(self._game.table.lookups.in_fields), "supply": self._has_items}
        return {command: meaning for command, meaning in _COMMANDS.items() if applies.get(command, True)}

    def _help(self) -> None:
        for command, meaning in self._commands().items():
            self._printer.line(meaning, f"  {command:<15}")
        self._printer.heading("Moves")
        for verb, example in EXAMPLES.items():
            self._printer.line(example, "  ")
            if verb in _MEANINGS:
                self._printer.line(_MEANINGS[verb], "      ", dim=True)

    def _score(self) -> None:
        # Scored on the view, since a line may measure what is behind a rival's screen.
        table = self._game.view(self._viewer).table
        sheet = score_sheet(table, self._viewer)
        self._printer.line(f"{counted(sheet.total, 'point')}, as far as you can see", bold=True)
        for points, source, reason in sheet_lines(table, self._viewer, sheet):
            self._printer.line(f"{source}: {reason}", f"{points:>4}  ")

    def _save(self, file: str) -> None:
        if not file or not file.isprintable():
            raise IllegalMove('write "save FILE"')
        try:
            self._save_as(Path(file.strip("\"'")))
            self._printer.line(f"Saved as {file}.")
        except PackError as error:
            report(error.diagnostics)


def _last_move_of(viewer: int, scenes: Sequence[Scene]) -> int:
    """The scene from which a viewer's story goes on, in a game that is resumed."""
    own = (index for index in reversed(range(len(scenes))) if scenes[index].seat == viewer)
    return next(own, 0 if viewer >= 0 or len(scenes) == 1 else len(scenes))


def _names_a_field(move: Move) -> bool:
    if isinstance(move, MoveResource):
        return is_field(move.source)
    return isinstance(move, ChoosePlace) and is_field(move.place)


def _tile_by_tile(move: Move) -> tuple[int, int]:
    """A key that sorts a turn's moves by tile, where the engine lists them by colour."""
    if isinstance(move, Bid | MixedBid | Use):
        return isinstance(move, Use), move.tile
    return 2, 0
