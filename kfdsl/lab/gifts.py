"""The experiment that measures a tile's worth: two games alike, but that in one a seat is given the tile."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from kfdsl.core.moves import Move
from kfdsl.engine.decks import show
from kfdsl.engine.game import Game
from kfdsl.engine.phases import RunStep
from kfdsl.language import steps
from kfdsl.language.constructs import Step
from kfdsl.language.ruleset import Ruleset
from kfdsl.language.table import FINISH, Table, Task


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
    """Both games of a pair are played without the tile in its deck. `is_given` tells them apart."""

    seat: int
    tile: int
    moment: Moment
    is_given: bool

    def set_aside(self, table: Table) -> None:
        show(table, self.tile)

    def play(self, game: Game, move: Move) -> None:
        """The gift is on the agenda only while a move is carried out, so no bot can see it coming."""
        agenda = game.table.agenda
        place = self._place(game.table)
        if place is None:
            game.play(move)
            return
        agenda[place:place] = (FINISH, self)
        try:
            game.play(move)
        finally:
            if len(agenda) > place + 1 and agenda[place + 1] is self:
                del agenda[place : place + 2]

    def _place(self, table: Table) -> int | None:
        if self.is_given and table.season == self.moment.season:
            for place, task in reversed(list(enumerate(table.agenda))):
                if isinstance(task, RunStep) and task.step is self.moment.step:
                    return place
        return None

    def run(self, table: Table) -> None:
        table.acquire(self.seat, self.tile)
