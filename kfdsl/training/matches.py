"""The games of training: bots whose figures are shifted in opposite directions play each other."""

from __future__ import annotations

from statistics import fmean
from typing import NamedTuple

from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.greedy.weights import Weights
from kfdsl.bots.registry import decide
from kfdsl.engine.game import Game
from kfdsl.training.exploring import Explorer, Moments, Pick, moments_of
from kfdsl.training.packs import Setting, rules_of

DEALS = 3


class Match(NamedTuple):
    """DEALS deals from `seed` on, played with each of the `weights` in each seat, so that luck cancels."""

    setting: Setting
    seed: int
    weights: tuple[Weights, ...]


class Result(NamedTuple):
    """For each of a match's weights its mean lead over the table, as a share of the table's mean score."""

    leads: list[float]
    moments: Moments


def play_match(match: Match) -> Result:
    rules, players = rules_of(match.setting.pack, match.setting.variant), match.setting.players
    totals, picks, leads = [0] * players, list[tuple[int, Pick]](), list[float]()
    for seed in range(match.seed, match.seed + DEALS):
        for shift in range(players):
            game = Game(rules, players, seed)
            explorers = [Explorer(f"{seed} {shift} {seat}") for seat in range(players)]
            bots = [
                Greedy(match.weights[(seat + shift) % players], explorers[seat]) for seat in range(players)
            ]
            while not game.is_over:
                game.play(decide(bots[game.decision.seat], game))
            scores = game.scores()
            for seat, score in enumerate(scores):
                totals[(seat + shift) % players] += score
                picks += explorers[seat].picks
                leads += [score - fmean(scores)] * len(explorers[seat].picks)
    mean = fmean(totals)
    scale = max(1.0, abs(mean))
    shares = [lead * DEALS * players / scale for lead in leads]
    return Result([(total - mean) / scale for total in totals], moments_of(picks, shares, match.weights[0]))
