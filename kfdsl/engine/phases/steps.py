"""The course of a game: the steps of the set-up and of each season, as the pack lists them."""

from __future__ import annotations

from typing import assert_never

from kfdsl.engine.effects.cards import lay_out_row
from kfdsl.engine.effects.run import perform
from kfdsl.engine.moves.types import Move
from kfdsl.engine.phases import hands
from kfdsl.engine.phases.boats import begin_taking_boats, hand_marker, load_boats
from kfdsl.engine.phases.building import begin_building, lay
from kfdsl.engine.phases.settling import forget_turn_order, settle_bids
from kfdsl.engine.scoring.by_hand import begin_assigning
from kfdsl.engine.state.decks import draw_tiles, left_in_deck, put_on_offer, show
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import FINISH, Decision, Perform, Table, Task
from kfdsl.engine.turns.turn import Turn, begin_turns
from kfdsl.language.ast import steps
from kfdsl.language.ast.abilities import Occasion
from kfdsl.language.ast.unions import Effect, Step
from kfdsl.language.ruleset import Season
from kfdsl.model.places import tile_of_side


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
            return None
        if task is FINISH and not (table.spent or table.firings or table.quiet):  # the commonest task by far
            agenda.pop()
        elif type(task) is Perform:
            agenda.pop()
            if task.is_trigger:
                _note_cause(table, task)
            perform(task, table)
        elif not isinstance(task, Decision):
            agenda.pop().run(table)
        elif len(moves := task.moves(table)) > 1 or (table.is_discreet and task.depends_on_secrets(table)):
            return moves
        else:
            agenda.pop()
            task.apply(table, moves[0])
    return None


def _note_cause(table: Table, task: Perform) -> None:
    if table.journal is not None:
        source = tile_of_side(task.scope.side)
        table.journal.append(Event(EventKind.CAUSE, task.scope.seat, number=source, effect=task.effect))


def _plan(table: Table, due: tuple[Step, ...], then: Occasion) -> None:
    table.agenda += (FINISH, Announce(then))
    for step in reversed(due):
        table.agenda.append(RunStep(step))


def _plan_from_turns(table: Table, season: Season) -> None:
    table.agenda.append(BeginSeason(table.season + 1))
    _plan(table, season.steps[len(season.before_turns) :], Occasion.SEASON_END)


class BeginSeason(Task):
    __slots__ = ("season",)

    def __init__(self, season: int) -> None:
        self.season = season

    def run(self, table: Table) -> None:
        forget_turn_order(table)
        if self.season == len(table.rules.seasons):
            begin_assigning(table)
            return
        table.season = self.season
        for player in table.players:
            player.done, player.has_passed = (), False
        table.note(EventKind.SEASON, number=self.season)
        season = table.rules.seasons[self.season]
        _plan_from_turns(table, season)
        _plan(table, season.before_turns, Occasion.SEASON_START)


class Announce(Task):
    __slots__ = ("occasion",)

    def __init__(self, occasion: Occasion) -> None:
        self.occasion = occasion

    def run(self, table: Table) -> None:
        for seat, powers in enumerate(table.powers):
            if powers.triggers:
                table.fire(self.occasion, seat)


class RunStep(Task):
    __slots__ = ("step",)

    def __init__(self, step: Step) -> None:
        self.step = step

    def run(self, table: Table) -> None:
        table.agenda.append(FINISH)
        _run_step(table, self.step)


class StepEffect(Task):
    """The effect of a step, for one player."""

    __slots__ = ("task",)

    def __init__(self, effect: Effect, seat: int) -> None:
        self.task = Perform(effect, Scope(seat))

    def run(self, table: Table) -> None:
        if table.season >= 0:
            _note_cause(table, self.task)
        perform(self.task, table)


def _run_step(table: Table, step: Step) -> None:
    match step:
        case steps.LoadBoats():
            load_boats(table)
        case steps.OfferTiles():
            count = evaluate(step.tiles, table, Scope(table.start))
            put_on_offer(table, draw_tiles(table, step.deck, count, step.among))
        case steps.TakeTurns():
            begin_turns(table)
        case steps.SettleBids():
            table.note(EventKind.SETTLE, number=table.season)
            settle_bids(table)
        case steps.TakeCargo():
            begin_taking_boats(table, keep=False)
        case steps.Build():
            begin_building(table)
        case steps.TakeBoats():
            begin_taking_boats(table, keep=True)
        case steps.ChooseOffers():
            hands.begin_choosing_offers(table)
        case steps.OfferChosen():
            hands.begin_offering_the_chosen(table)
        case steps.DealHomes():
            _deal_homes(table)
        case steps.SetOutBoats():
            set_out_boats(table, step)
        case steps.LayOut():
            lay_out_row(table, step.deck, evaluate(step.cards, table, Scope(table.start)))
        case steps.Deal() | steps.FillHands():
            hands.deal(table, step)
        case steps.Draft():
            hands.begin_draft(table, step)
        case steps.ForEveryone():
            for seat in reversed(table.seats_from(table.start)):
                table.agenda += (FINISH, StepEffect(step.effect, seat))
        case steps.ByStartPlayer():
            table.agenda.append(StepEffect(step.effect, table.start))
        case steps.Do():
            raise AssertionError("a compiled pack has its routines written out")
        case _:
            assert_never(step)


def lay_out_turn_order(table: Table) -> None:
    deck = table.rules.roles.turn_order
    tiles = [] if deck is None else [faces[0] for faces in left_in_deck(table, deck)]
    table.turn_order = tuple(sorted(tiles, key=table.rules.ranks.__getitem__))
    for tile in table.turn_order:
        show(table, tile)


def set_out_boats(table: Table, step: steps.SetOutBoats) -> None:
    boats = draw_tiles(
        table, table.rules.roles.boat, evaluate(step.boats, table, Scope(table.start)), step.among
    )
    table.boats = tuple(sorted((*table.boats, *boats)))
    for boat in boats:
        show(table, boat)


def _deal_homes(table: Table) -> None:
    homes = draw_tiles(table, table.rules.roles.home, len(table.players))
    for seat, home in enumerate(homes):
        show(table, home)
        lay(table, seat, home, (0, 0), 0)
        table.note(EventKind.HOME, seat, home)
        table.acquire(seat, home)
    hand_marker(table, homes.index(min(homes, key=table.rules.ranks.__getitem__)), is_won=False)
    lay_out_turn_order(table)
