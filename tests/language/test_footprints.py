"""A footprint tells the truth: caches, lints and bots rely on it and on nothing else."""

import random

import pytest

import kfdsl
from kfdsl.engine.effects.run import run
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import Scope, Usage
from kfdsl.engine.state.table import Decision
from kfdsl.language.ast.footprint import Fact, Unit
from kfdsl.model.pieces import mask_of
from tests.generated import GROUND, Author
from tests.invariants import thrifty_move


@pytest.fixture(scope="module")
def table():
    """Late in a game, when the villages are large."""
    game, dice = kfdsl.Game(kfdsl.load(GROUND), 3, seed=4), random.Random(4)
    while game.table.season < 3:
        game.play(thrifty_move(game.legal_moves(), dice))
    game.table.agenda.clear()
    return game.table


def with_unread_facts_changed(table, footprint):
    other, reads = table.copy(), footprint.reads
    if Fact.SEASON not in reads:
        other.season = 0
    if not reads & (Fact.TILES | Fact.NUMBERS):
        other.upgraded ^= other.lookups.upgradable
    if Fact.OTHER not in reads:
        other.boat_order, other.sites = other.boat_order[::-1], {}
    for seat, player in enumerate(other.players):
        for kind in range(len(player.screen)):
            if not footprint.counts >> kind & 1 or (seat and Fact.RIVALS not in reads):
                player.screen[kind] += 3
    return other


def test_an_expression_depends_only_on_what_it_says_that_it_reads(table):
    author, scope = Author(seed=5), Scope(0, table.players[0].village.home)
    for _ in range(300):
        text = author.write("tiebreak")
        number = author.compile("tiebreak", text)
        other = with_unread_facts_changed(table, number.footprint)
        assert evaluate(number, other, scope) == evaluate(number, table, scope), text


def test_an_effect_asks_costs_and_gives_only_what_it_says(table):
    author, dice = Author(seed=6), random.Random(6)
    scope = Scope(0, table.players[0].village.home, Usage(0, ((0, 1),)))
    for _ in range(200):
        text = author.write("use")
        effect, trial = author.compile("use", text), table.copy()
        footprint, trial.journal = effect.footprint, []
        if footprint.borrows:
            continue
        run(effect, trial, scope)
        while (moves := advance(trial)) and isinstance(decision := trial.agenda.pop(), Decision):
            assert footprint.asks, text
            decision.apply(trial, dice.choice(moves))
        for event in trial.journal:
            kinds = mask_of(kind for kind, _ in event.goods)
            if event.what is EventKind.PRODUCE:
                assert not kinds & ~footprint.produces, text
            elif event.what is EventKind.PAY:
                assert kinds & footprint.spends, text
            elif event.what is EventKind.GAIN:
                assert footprint.gives_any(Unit.POINTS), text
