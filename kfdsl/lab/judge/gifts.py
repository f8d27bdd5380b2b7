"""Giving a seat a tile for nothing, at the moment when it could have won it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kfdsl.engine.effects.cards import give_card
from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Move
from kfdsl.engine.phases.steps import RunStep
from kfdsl.engine.state.table import FINISH, Table, Task
from kfdsl.language.ast.steps import SettleBids
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.analysis.timeline import Timeline


class Moment(NamedTuple):
    """The time just after a step, by its place in its season."""

    season: int
    step: int


def moment_of_giving(rules: Ruleset, tile: Tile) -> Moment | None:
    """When a tile can first be won, or None if it never can. A card is given when the first tiles are won."""
    timeline, first = Timeline(rules), len(rules.setup)
    if tile.sort is Sort.CARD and not rules.decks[tile.deck].is_shared:
        settled = (at for at, step in enumerate(timeline.steps) if isinstance(step, SettleBids))
        at = next((each for each in settled if each >= first), None)
    else:
        at = timeline.won(tile, since=first) if tile.sort is Sort.TILE else None
    if at is None or (season := timeline.seasons[at]) is None:
        return None
    return Moment(season, at - timeline.seasons.index(season))


@dataclass(slots=True)
class Gifts(Task):
    """What the seats are still to be given. Each gift is its moment, and the tile of each seat."""

    due: list[tuple[Moment, dict[int, int]]]
    _place: int | None = None  # on the agenda, under the moment's step and all that it leads to

    def play(self, game: Game, move: Move) -> None:
        """Plays a move. This task is on the agenda only meanwhile, so that no search plays it out."""
        table = game.table
        if self._place is None and (steps := [at.step for at, _ in self.due if at.season == table.season]):
            last = table.rules.seasons[table.season].steps[max(steps)]
            planned = [isinstance(task, RunStep) and task.step is last for task in table.agenda]
            self._place = max((place for place, is_it in enumerate(planned) if is_it), default=None)
        if (place := self._place) is not None:
            table.agenda[place:place] = (FINISH, self)
        game.play(move)
        if self._place is not None:
            del table.agenda[self._place : self._place + 2]

    def run(self, table: Table) -> None:
        now = [tiles for moment, tiles in self.due if moment.season <= table.season]
        self.due, self._place = [gift for gift in self.due if gift[0].season > table.season], None
        for tiles in now:
            _give(table, tiles, table.seats_from(table.start))


def _give(table: Table, tiles: dict[int, int], seats: Sequence[int]) -> None:
    for seat in filter(tiles.__contains__, seats):
        if table.rules.tiles[tiles[seat]].sort is Sort.CARD:
            give_card(table, seat, tiles[seat], is_secret=False)
        else:
            table.acquire(seat, tiles[seat])
