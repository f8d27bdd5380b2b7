"""The games of training: bots whose figures are shifted in opposite directions play each other."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.greedy.values.standing import standing
from kfdsl.bots.greedy.weights import Weights
from kfdsl.bots.registry import decide
from kfdsl.engine.game import Game
from kfdsl.engine.turns.turn import Turn
from kfdsl.training.exploring import Explorer, Moments, Pick, moments_of
from kfdsl.training.packs import Setting, rules_of

DEALS = 3
_FORESIGHT = 0.8  # the share of a lead in standing that is left in the end
_MEMORY = 0.7  # the share of the next season's gain for which a pick answers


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
            leads += _gains_of_picks(game, bots, explorers)
            picks += [pick for explorer in explorers for pick in explorer.picks]
            for seat, score in enumerate(game.scores()):
                totals[(seat + shift) % players] += score
    mean = fmean(totals)
    scale = max(1.0, abs(mean))
    shares = [lead * DEALS * players / scale for lead in leads]
    return Result([(total - mean) / scale for total in totals], moments_of(picks, shares, match.weights[0]))


def _gains_of_picks(game: Game, bots: list[Greedy], explorers: list[Explorer]) -> list[float]:
    """Plays the game. Gives for each pick, seat by seat, how its player's lead grew from that season on.

    That is far less noisy than the final lead, much of which was won before or after.
    """
    onlooker, season = Greedy(), None
    marks: list[list[tuple[int, float]]] = [[] for _ in bots]  # by seat and season: picks so far, and a lead

    def mark(points: Sequence[float]) -> None:
        for its, explorer, own in zip(marks, explorers, points, strict=True):
            its.append((len(explorer.picks), own - fmean(points)))

    while not game.is_over:
        if game.table.season != season and isinstance(game.decision, Turn):
            season = game.table.season
            mark([_FORESIGHT * standing(onlooker.valuation(game.table, seat)) for seat in range(len(bots))])
        game.play(decide(bots[game.decision.seat], game))
    mark(game.scores())
    gains: list[float] = []
    for its in reversed(marks):
        gain = 0.0
        for (end, after), (start, before) in pairwise(reversed(its)):
            gain = after - before + _MEMORY * gain
            gains += [gain] * (end - start)
    return gains[::-1]
