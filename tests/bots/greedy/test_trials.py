"""Greedy tries on a copy of the table what it has no price for."""

from dataclasses import replace

import pytest

from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.registry import decide
from kfdsl.engine.effects import run as interpreter
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.workers import gather
from kfdsl.engine.turns import using
from kfdsl.language.ast.base import BaseEffect
from kfdsl.language.ast.control import May, Or
from kfdsl.language.ast.footprint import Fact, Footprint
from tests.bots.greedy.positions import HOME, answers, game_at, with_novelty
from tests.builds import changes_the_code


class Recall(BaseEffect):
    """All the actor's bids go back behind their screen. No code of the bots knows it."""

    def own_footprint(self):
        return Footprint(writes=Fact.BIDS | Fact.PIECES)


@pytest.fixture
def recalling(monkeypatch):
    """Teaches the engine to recall bids, and gives a pack whose novelty has some use."""
    usual = interpreter.run

    def run(effect, table, scope):
        if not isinstance(effect, Recall):
            return usual(effect, table, scope)
        gather(table, scope.seat, table.players[scope.seat].staked)

    monkeypatch.setattr(interpreter, "run", run)
    monkeypatch.setattr(using, "run", run)

    def pack(use):
        rules = with_novelty(use="gain 0 points")
        tiles = [
            replace(tile, front=replace(tile.front, use=use)) if tile.id == "novelty" else tile
            for tile in rules.tiles
        ]
        return replace(rules, tiles=tuple(tiles))

    return pack


def after(rules, *moves):
    ann = {"screen": "5 red and 1 blue", "village": [HOME, {"tile": "novelty", "at": [0, -1]}]}
    game = game_at(rules, ann, {"name": "Bob", "screen": "6 red"}, offer=["keythedral"])
    for move in moves:
        game.play(move)
    return game


@changes_the_code
@pytest.mark.parametrize("use", [Recall(), May(Recall())], ids=["at once", "if it likes"])
def test_it_recalls_workers_that_are_outbid(recalling, use):
    game = after(recalling(use), "bid keythedral 5 red", "bid keythedral 6 red")
    assert answers(game)[0].startswith("use novelty")
    assert game.table.players[0].staked == ()


@changes_the_code
def test_it_does_not_spend_on_the_tile_the_workers_that_it_means_to_recall(recalling):
    ann = {"screen": "1 red", "village": [HOME, {"tile": "novelty", "at": [0, -1]}]}
    game = game_at(recalling(Recall()), ann, {"name": "Bob", "screen": "2 red"}, offer=["keythedral"])
    game.play("bid keythedral 1 red")
    game.play("bid keythedral 2 red")
    assert not str(decide(Greedy(), game)).startswith("use novelty")


@changes_the_code
def test_it_does_not_recall_a_cheap_bid_that_leads(recalling):
    game = after(recalling(Recall()), "bid keythedral 1 red", "pass")
    assert Greedy().valuation(game.table, 0).use_worth(game.rules.tile_ids["novelty"]) < 0
    assert not str(decide(Greedy(), game)).startswith("use novelty")


@changes_the_code
def test_a_tile_is_worth_winning_for_an_effect_without_a_price(recalling):
    rules = recalling(Or((Recall(), Recall())))
    game = game_at(rules, {}, {"name": "Bob", "screen": "6 red"}, offer=["keythedral", "novelty"])
    bot, tile = Greedy(), rules.tile_ids["novelty"]
    assert bot.valuation(game.table, 0).tile_worth(tile) == 0
    game.play("bid keythedral 4 red")
    game.play("bid keythedral 5 red")
    assert bot.valuation(game.table, 0).tile_worth(tile) > 1


def test_a_construct_that_steers_in_an_unknown_way_is_tried_with_its_decisions_answered():
    rules = with_novelty(use="each field (gain 1 point or gain 2 points)")
    game = after(rules)
    fields, use = game.table.players[0].village.fields().all, game.table.side(rules.tile_ids["novelty"]).use
    worth = Greedy().valuation(game.table, 0).worth(use, Scope(0, rules.tile_ids["novelty"]))
    assert worth == pytest.approx(2 * len(fields))
    assert len(fields) > 1
