"""A footprint tells the truth: caches, lints and bots rely on it and on nothing else."""

import random
from itertools import chain
from typing import get_args

import pytest

import kfdsl
from kfdsl.engine.effects.run import run
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import Scope, Usage
from kfdsl.engine.state.table import Decision
from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ast.exchanges import Produce
from kfdsl.language.ast.footprint import NOTHING, Fact, Footprint, Unit
from kfdsl.language.ast.items import SwapBoat
from kfdsl.language.ast.measures import BestRival, CountPieces, Total
from kfdsl.language.ast.tile_filters import Upgraded
from kfdsl.language.ast.unions import Effect, Expression, Score, TileFilter
from kfdsl.language.canonical import canonical
from kfdsl.model.pieces import kinds_in, mask_of
from tests.builds import changes_the_code
from tests.footprints import lies_of
from tests.games import with_every_construct
from tests.generated import GROUND, Author, generated_pack
from tests.invariants import thrifty_move


@pytest.fixture(scope="module")
def table():
    """Late in a game, when the villages are large."""
    game, dice = kfdsl.Game(kfdsl.load(GROUND), 3, seed=4), random.Random(4)
    while game.table.season < 3:
        game.play(thrifty_move(game.legal_moves(), dice))
    game.table.agenda.clear()
    return game.table


def moments(rules, seed):
    """The tables of a random game, at every tenth turn."""
    game, dice, tables = kfdsl.Game(rules, 3, seed), random.Random(seed), []
    while not game.is_over:
        if isinstance(game.decision, Turn):
            tables.append(game.table.copy())
        game.play(thrifty_move(game.legal_moves(), dice))
    return tables[5::10]


def lies_in(constructs, tables, dice):
    """By class. A construct is blamed only for what none of its parts does."""
    lies = {}
    for construct in sorted(constructs, key=lambda construct: len(list(construct.walk()))):
        table, seat = dice.choice(tables), dice.randrange(3)
        places = table.boats if isinstance(construct, SwapBoat) else list(table.players[seat].village.spots)
        found = places and lies_of(construct, table, seat, dice.choice(places), dice)
        if found and not any(type(part).__name__ in lies for part in construct.walk()):
            lies[type(construct).__name__] = f"{canonical(construct)}: {', '.join(found)}"
    return lies


@changes_the_code
def test_every_construct_reads_and_writes_only_what_it_says():
    unions = (get_args(union) for union in (Effect, Expression, TileFilter, Score))
    tried = dict.fromkeys(chain(*unions), 0)
    packs = chain([with_every_construct()], (kfdsl.load(generated_pack(seed)) for seed in range(60)))
    for seed, rules in enumerate(packs):
        parts = [part for sentence in rules.sentences() for part in sentence.walk() if type(part) in tried]
        rarest = sorted(dict.fromkeys(parts), key=lambda part: tried[type(part)])[:250]
        if tables := moments(rules, seed):
            assert lies_in(rarest, tables, random.Random(seed)) == {}
            for part in rarest:
                tried[type(part)] += 1
        if min(tried.values()) >= 5:
            return
    pytest.fail(f"too seldom tried: {[kind.__name__ for kind, times in tried.items() if times < 5]}")


@changes_the_code
@pytest.mark.parametrize(
    ("sentence", "liar", "footprint", "lie"),
    [
        ("gain total(transport) points", Total, Footprint(reads=Fact.TILES), "reads attached"),
        ("gain count(gold) points", CountPieces, Footprint(reads=Fact.TILES), "reads screen"),
        ("gain count(tiles where upgraded) points", Upgraded, NOTHING, "reads upgraded"),
        ("gain best_rival(count(gold)) points", BestRival, NOTHING, "reads screen of a rival"),
        ("produce 1 gold", Produce, Footprint(reads=Fact.PIECES | Fact.POOLS), "writes POOLS"),
    ],
)
def test_a_false_footprint_is_named(table, monkeypatch, sentence, liar, footprint, lie):
    monkeypatch.setattr(liar, "own_footprint", lambda self: footprint)
    lies = lies_in(Author(seed=1).compile("use", sentence).walk(), [table], random.Random(1))
    assert list(lies) == [liar.__name__]
    assert lie in lies[liar.__name__]


def test_a_number_counts_only_the_kinds_that_it_says(table):
    author, scope = Author(seed=5), Scope(0, table.players[0].village.home)
    for _ in range(300):
        text = author.write("tiebreak")
        number, other = author.compile("tiebreak", text), table.copy()
        for player in other.players:
            for kind in kinds_in(~number.footprint.counts & (1 << len(player.screen)) - 1):
                player.screen[kind] += 3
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
