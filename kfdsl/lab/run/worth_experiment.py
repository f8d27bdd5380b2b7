"""The experiment that measures a tile's worth: two games alike, but that in one a seat is given the tile."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Move
from kfdsl.engine.phases.steps import RunStep
from kfdsl.engine.state.decks import show
from kfdsl.engine.state.table import FINISH, Table, Task
from kfdsl.language.ast.unions import Step
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.packs.lints.analysis.timeline import Timeline


class Moment(NamedTuple):
    """The time just after one step of one season."""

    season: int
    step: Step


def moment_of_winning(rules: Ruleset, tile: Tile) -> Moment | None:
    """When the tile can first be won in a season. None if it never can be, as for a home."""
    timeline = Timeline(rules)
    at = timeline.won(tile, since=len(rules.setup))
    if at is None or (season := timeline.seasons[at]) is None:
        return None
    return Moment(season, timeline.steps[at])


@dataclass(slots=True)
class Treatment(Task):
    """The giving of a tile to a seat. Both games of a pair lack it in its deck, and in one it `is_due`."""

    seat: int
    tile: int
    moment: Moment
    is_due: bool
    _place: int | None = None  # on the agenda, under the moment's step and all that it leads to

    def set_aside(self, table: Table) -> None:
        show(table, self.tile)

    def play(self, game: Game, move: Move) -> None:
        """Plays a move. This task is on the agenda only meanwhile, so no bot can see it coming."""
        agenda = game.table.agenda
        if self.is_due and self._place is None and game.table.season == self.moment.season:
            planned = [isinstance(task, RunStep) and task.step is self.moment.step for task in agenda]
            self._place = max((place for place, is_it in enumerate(planned) if is_it), default=None)
        if not self.is_due or self._place is None:
            game.play(move)
            return
        agenda[self._place : self._place] = (FINISH, self)
        game.play(move)
        if self.is_due:
            del agenda[self._place : self._place + 2]

    def run(self, table: Table) -> None:
        self.is_due = False
        table.acquire(self.seat, self.tile)
