"""Starting a game for a server, and what a list of games says of one."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from kfdsl.bots.registry import is_shipped
from kfdsl.engine.phases.featuring import featured_in_game
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.record import Record
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.runner.runner import HUMAN
from kfdsl.support.refusals import Refused
from kfdsl.table.featuring import beside_offer
from kfdsl.table.protocol import SeatChoice
from kfdsl.table.sitting import Sitting


class GameSummary(TypedDict):
    pack: str
    players: list[str]
    featured: list[str]  # by their names
    moves: int
    winners: list[str] | None  # None until the end


def record_for(
    rules: Ruleset,
    players: list[SeatChoice],
    seed: int | None = None,
    offer: Sequence[str] = (),
    wanted: Sequence[str] = (),
    number: int = 0,
) -> Record:
    """A new game, which features those of the `wanted` tiles whose turn it is after so many games."""
    names, seats = [each.name for each in players], [each.bot or HUMAN for each in players]
    featured = featured_in_game(rules, len(players), beside_offer(rules, wanted, offer), number)
    return new_record(rules, names, seats, seed, offer, featured)


def open_sitting(record: Record, path: Path | None = None) -> Sitting:
    # A user's own bot is code, and no request to a server may get code run.
    for seat in record.seats:
        if seat != HUMAN and not is_shipped(seat):
            raise Refused(f'a server seats only its own bots: go on with "{seat}" in "kfdsl play"')
    return Sitting(RecordingRunner(record, path, is_discreet=True))


def summary_of(runner: RecordingRunner) -> GameSummary:
    game = runner.game
    winners = [game.names[seat] for seat in game.winners()] if game.is_over else None
    featured = [game.rules.tiles[tile].name for tile in game.table.featured]
    return {
        "pack": game.rules.name,
        "players": game.names,
        "featured": featured,
        "moves": runner.steps,
        "winners": winners,
    }
