"""kfdsl replay"""

from contextlib import suppress
from pathlib import Path

import click

from kfdsl.cli.human_player import Quit, read_line
from kfdsl.cli.options import Whole, json_option
from kfdsl.cli.output.board import TablePrinter
from kfdsl.cli.output.files import output_option, print_or_write
from kfdsl.cli.output.game import Printer, game_json, title
from kfdsl.cli.output.terminal import print_json
from kfdsl.engine.game import Game
from kfdsl.records.narration import ALL_SEEING, ONLOOKER
from kfdsl.records.record import Record
from kfdsl.records.save_file import load_record
from kfdsl.runner.runner import HUMAN
from kfdsl.support.spelling import counted, identifier, listing

_KEYS = 'Enter: the next move; "back"; a number: go to that move; "table"; "score"; "quit"'


@click.command("replay")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--at", type=Whole(0), help="Stop after N moves, and show the table.")
@click.option("--step", is_flag=True, help="Go through the game move by move, from --at or from its start.")
@click.option("--seen-by", metavar="NAME", help="Show only what this player could see.")
@click.option("--as-test", is_flag=True, help="Print a pack with that moment as a scenario test.")
@output_option("that pack", ".yaml", ".yml")
@json_option
def command(
    file: Path,
    at: int | None,
    step: bool,
    seen_by: str | None,
    as_test: bool,
    as_json: bool,
    output: Path | None,
) -> None:
    """Tell a saved game again, or export a moment of it as a test.

    The secrets of a game that people have not finished are left out of its story.
    """
    if step + as_test + as_json > 1 or (seen_by and (as_test or as_json)):
        raise click.UsageError("--as-test and --json each go only with --at")
    if output and not as_test:
        raise click.UsageError("-o goes only with --as-test")
    record = load_record(file)
    if at is not None and at > len(record.moves):
        raise click.UsageError(f"--at is {at}, and this game has {counted(len(record.moves), 'move')}")
    if as_test:
        from kfdsl.scenarios.export import scenario_file

        text = scenario_file(record, at)
        if output and output.exists() and output.read_bytes() != text.encode():
            raise click.UsageError(f"{output} exists already, and may be a pack of yours: give -o a new name")
        print_or_write(text, output)
    elif as_json:
        print_json(game_json(record.game(at)), on_one_line=True)
    elif step:
        with suppress(Quit):
            _Retelling(record, seen_by).step_from(at or 0)
    else:
        _Retelling(record, seen_by).tell(at)


class _Retelling:
    def __init__(self, record: Record, seen_by: str | None) -> None:
        self._record, self._printer = record, Printer()
        self._end, self._scenes = record.replay()
        seats = {identifier(name): seat for seat, name in enumerate(record.names)}
        if seen_by and identifier(seen_by) not in seats:
            raise click.UsageError(f"--seen-by is one of {listing(record.names)}")
        has_secrets = HUMAN in record.seats and not self._end.is_over
        self._viewer = seats[identifier(seen_by)] if seen_by else ONLOOKER if has_secrets else ALL_SEEING
        self._printer.line(title(self._end, record.seats), bold=True)

    def tell(self, moves: int | None) -> None:
        game = self._record.game(moves)
        self._story(0, len(game.history))
        if moves is not None or not game.is_over:
            self._table(game)
        self._outcome(game)

    def step_from(self, at: int) -> None:
        last = len(self._record.moves)
        self._printer.line(_KEYS, dim=True)
        self._story(at, at)
        while True:
            typed = read_line(self._printer, f"move {at} of {last}> ").lower()
            if typed in ("q", "quit") or (not typed and at == last):
                return
            if typed in ("t", "table"):
                self._table(self._record.game(at))
            elif typed in ("s", "score"):
                self._score(self._record.game(at))
            elif (wanted := _destination(typed, at)) in range(last + 1):
                at = wanted
                self._story(at, at)
                if at == last:
                    self._outcome(self._end)
            else:
                self._printer.line(f"The moves go from 0 to {last}. {_KEYS}")

    def _story(self, first: int, last: int) -> None:
        self._printer.story(enumerate(self._scenes[first : last + 1], first), self._end.table, self._viewer)

    def _table(self, game: Game) -> None:
        TablePrinter(self._printer, game.table, self._viewer).everything()

    def _score(self, game: Game) -> None:
        if self._viewer == ALL_SEEING or game.is_over:
            self._printer.scores(game.table, final=game.is_over)
        else:
            self._printer.line("Scores would tell what is behind the screens.")

    def _outcome(self, game: Game) -> None:
        if game.seat is None:
            self._printer.scores(game.table)
        else:
            self._printer.heading(
                f"After {counted(len(game.history), 'move')}, {game.names[game.seat]} is next."
            )


def _destination(typed: str, at: int) -> int:
    """The move that a typed direction or number leads to, or -1 for anything else."""
    if typed.isdecimal() and len(typed) < 10:
        return int(typed)
    return {"": at + 1, "b": at - 1, "back": at - 1}.get(typed, -1)
