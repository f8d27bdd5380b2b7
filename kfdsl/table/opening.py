"""Starting a game for a server, and what a list of games says of one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from kfdsl.bots.registry import is_shipped
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.saved_game import Record
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.runner.runner import HUMAN
from kfdsl.support.refusals import Refused
from kfdsl.table.protocol import SeatChoice
from kfdsl.table.sitting import Sitting


class GameSummary(TypedDict):
    pack: str
    players: list[str]
    moves: int
    winners: list[str] | None  # None until the end


def record_for(
    rules: Ruleset, players: list[SeatChoice], seed: int | None = None, offer: Sequence[str] = ()
) -> Record:
    return new_record(
        rules, [each.name for each in players], [each.bot or HUMAN for each in players], seed, offer
    )


def open_sitting(record: Record, path: Path | None = None) -> Sitting:
    # A user's own bot is code, and no request to a server may get code run.
    for seat in record.seats:
        if seat != HUMAN and not is_shipped(seat):
            raise Refused(f'a server seats only its own bots: go on with "{seat}" in "kfdsl play"')
    return Sitting(RecordingRunner(record, path, is_discreet=True))


def summary_of(runner: RecordingRunner) -> GameSummary:
    game = runner.game
    winners = [game.names[seat] for seat in game.winners()] if game.is_over else None
    return {"pack": game.rules.name, "players": game.names, "moves": runner.steps, "winners": winners}
