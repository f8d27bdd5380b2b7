"""The experiment that measures a tile's worth: two games alike, but that in one a seat is given the tile."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Move
from kfdsl.engine.phases.decks import show
from kfdsl.engine.phases.steps import RunStep
from kfdsl.engine.state.table import FINISH, Table, Task
from kfdsl.language.ast import steps
from kfdsl.language.ast.unions import Step
from kfdsl.language.ruleset import Ruleset


class Moment(NamedTuple):
    """Just after one step of one season."""

    season: int
    step: Step


def moment_of_winning(rules: Ruleset, deck: int) -> Moment | None:
    """When a tile of this deck can first be won. None if it never can be, as for a home."""
    is_taken = deck in (rules.roles.boat, rules.roles.turn_order)
    in_hand = on_offer = False
    for season, plan in enumerate([rules.setup, *(season.steps for season in rules.seasons)], -1):
        for step in plan:
            if isinstance(step, steps.DeckStep) and step.deck == deck:
                on_offer |= isinstance(step, steps.OfferTiles)
                in_hand |= not isinstance(step, steps.OfferTiles)
            on_offer |= in_hand and isinstance(step, steps.OfferChosen)
            is_bid_for = on_offer and isinstance(step, steps.SettleBids)
            if season >= 0 and (is_bid_for or (is_taken and isinstance(step, steps.TakeBoats))):
                return Moment(season, step)
    return None


@dataclass(slots=True)
class Gift(Task):
    """Both games of a pair are played without the tile in its deck. In one, the gift `is_due`."""

    seat: int
    tile: int
    moment: Moment
    is_due: bool
    _place: int | None = None  # on the agenda, under the moment's step and all that it leads to

    def set_aside(self, table: Table) -> None:
        show(table, self.tile)

    def play(self, game: Game, move: Move) -> None:
        """The gift is on the agenda only while a move is carried out, so no bot can see it coming."""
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
