"""The games of training: bots whose weights are shifted in opposite directions play each other."""

from __future__ import annotations

from typing import NamedTuple

from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.greedy.weights import Weights
from kfdsl.bots.registry import decide
from kfdsl.engine.game import Game
from kfdsl.training.packs import Setting, rules_of


class Match(NamedTuple):
    """One deal, played once with each of the `weights` in each seat, so that the luck of a seat cancels."""

    setting: Setting
    seed: int
    weights: tuple[Weights, ...]


def play_match(match: Match) -> list[float]:
    """For each of the weights, its mean lead over the table, as a share of the table's mean score."""
    rules, players = rules_of(match.setting.pack, match.setting.variant), match.setting.players
    totals = [0] * players
    for shift in range(players):
        game = Game(rules, players, match.seed)
        bots = [Greedy(match.weights[(seat + shift) % players]) for seat in range(players)]
        while not game.is_over:
            game.play(decide(bots[game.decision.seat], game))
        for seat, score in enumerate(game.scores()):
            totals[(seat + shift) % players] += score
    mean = sum(totals) / players
    return [(total - mean) / max(1.0, abs(mean)) for total in totals]
