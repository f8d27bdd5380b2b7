"""The course of a game: the steps of the set-up and of each season, as the pack lists them."""

from __future__ import annotations

from dataclasses import dataclass

from kfdsl.core.events import Happening
from kfdsl.core.moves import Move
from kfdsl.core.state import NOWHERE
from kfdsl.engine import hands
from kfdsl.engine.assigning import begin_assigning
from kfdsl.engine.boats import begin_taking_boats, hand_marker, load_boats
from kfdsl.engine.building import Building, lay
from kfdsl.engine.decks import cards_left, draw_tiles, put_on_offer, show
from kfdsl.engine.settling import forget_turn_order, settle_bids
from kfdsl.engine.turns import Turn, begin_turns
from kfdsl.language import steps
from kfdsl.language.constructs import Step
from kfdsl.language.ruleset import Season
from kfdsl.language.table import FINISH, Action, Choice, Occasion, Perform, Table, Task


def begin_game(table: Table) -> None:
    table.agenda += (BeginSeason(0), *map(RunStep, reversed(table.rules.setup)))


def begin_at_turns(table: Table, season: int) -> None:
    """Stand at a season's first turn, with all that comes before it taken as done."""
    table.season = season
    _plan_from_turns(table, table.rules.seasons[season])


def advance(table: Table) -> list[Move] | None:
    """Run until somebody has to decide or the game is over. Gives the legal moves, if it had to list them."""
    agenda = table.agenda
    while agenda:
        task = agenda[-1]
        if type(task) is Turn:  # always asked, and listed only on demand
            break
        if not isinstance(task, Choice):
            agenda.pop().run(table)
        elif len(moves := task.moves(table)) > 1:
            return moves
        else:
            agenda.pop()
            task.apply(table, moves[0])
    return None


def steps_before_turns(season: Season) -> tuple[Step, ...]:
    turns = (index for index, step in enumerate(season.steps) if isinstance(step, steps.TakeTurns))
    return season.steps[: next(turns, 0)]


def _plan_from_turns(table: Table, season: Season) -> None:
    rest = season.steps[len(steps_before_turns(season)) :]
    table.agenda += (
        BeginSeason(table.season + 1),
        FINISH,
        Announce(Occasion.SEASON_END),
        *map(RunStep, rest[::-1]),
    )


@dataclass(slots=True)
class BeginSeason(Task):
    season: int

    def run(self, table: Table) -> None:
        forget_turn_order(table)
        if self.season == len(table.rules.seasons):
            begin_assigning(table)
            return
        table.season = self.season
        table.note(Happening.SEASON, number=self.season)
        season = table.rules.seasons[self.season]
        _plan_from_turns(table, season)
        table.agenda += (
            FINISH,
            Announce(Occasion.SEASON_START),
            *map(RunStep, steps_before_turns(season)[::-1]),
        )


@dataclass(slots=True)
class Announce(Task):
    occasion: Occasion

    def run(self, table: Table) -> None:
        for seat in range(len(table.players)):
            table.fire(self.occasion, seat)


@dataclass(slots=True)
class RunStep(Task):
    step: Step

    def run(self, table: Table) -> None:
        agenda, step, last_first = table.agenda, self.step, table.seats_from(table.start)[::-1]
        agenda.append(FINISH)
        match step:
            case steps.DealHomes():
                _deal_homes(table)
            case steps.SetOutBoats():
                set_out_boats(table, step)
            case steps.LoadBoats():
                load_boats(table)
            case steps.OfferTiles():
                put_on_offer(
                    table, draw_tiles(table, step.deck, step.tiles.value(Action(table, table.start)))
                )
            case steps.Deal():
                hands.deal(table, step)
            case steps.Draft():
                hands.begin_draft(table, step)
            case steps.ChooseOffers():
                hands.begin_choosing_offers(table)
            case steps.OfferChosen():
                agenda.append(hands.RevealOffers())
                hands.begin_choosing_offers(table)
            case steps.TakeTurns():
                begin_turns(table)
            case steps.SettleBids():
                settle_bids(table)
            case steps.TakeCargo() | steps.TakeBoats():
                begin_taking_boats(table, keep=isinstance(step, steps.TakeBoats))
            case steps.Build():
                agenda += map(Building, last_first)
            case steps.ForEveryone():
                for seat in last_first:
                    agenda += (FINISH, Perform(seat, NOWHERE, step.effect))
            case _:
                raise NotImplementedError(step.text())


def lay_out_turn_order(table: Table) -> None:
    deck = table.rules.roles.turn_order
    table.turn_order = () if deck is None else tuple(card[0] for card in cards_left(table, deck))
    for tile in table.turn_order:
        show(table, tile)


def set_out_boats(table: Table, step: steps.SetOutBoats) -> None:
    boats = draw_tiles(table, table.rules.roles.boat, step.boats.value(Action(table, table.start)))
    table.boats = tuple(sorted((*table.boats, *boats)))
    for boat in boats:
        show(table, boat)


def _deal_homes(table: Table) -> None:
    homes = draw_tiles(table, table.rules.roles.home, len(table.players))
    for seat, home in enumerate(homes):
        show(table, home)
        lay(table, seat, home, (0, 0), 0)
        table.note(Happening.HOME, seat, home)
        table.acquire(seat, home)
    hand_marker(table, homes.index(min(homes)))
    lay_out_turn_order(table)
