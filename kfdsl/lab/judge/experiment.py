"""The experiment: one seed is played once for each seat, and each time another seat is given the tile.

The rivals are given blank tiles of the same shape. The seats' leads in one game add up to 0, so if the tile
does nothing, the games of a round are the same and its owners' mean lead is exactly 0. What is left is the
tile's doing. So the luck of the deal cancels out, and no game is spent on a control.
"""

from __future__ import annotations

import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from statistics import fmean
from threading import Event
from typing import NamedTuple, TypeVar

from kfdsl.bots.registry import decide, make_bot, promise
from kfdsl.engine.effects.cards import give_card
from kfdsl.engine.game import Game, new_table
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.table import Table
from kfdsl.lab.executors.base import Executor
from kfdsl.lab.run.measuring import lead
from kfdsl.lab.run.worth_experiment import Moment, Treatment, moment_of_winning
from kfdsl.language.ast.steps import SettleBids
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.sorts import Sort
from kfdsl.runner.runner import Runner
from kfdsl.support.diagnostics import KfdslError

Result = TypeVar("Result")


class Stopped(Exception):
    """The user has asked for no more games."""


class ExperimentFailed(KfdslError):
    """A game could not be played to its end."""


class Round(NamedTuple):
    """What the tile did on one seed, as means over a game for each owner."""

    lead: float
    rivals_score: float
    points: float  # that the tile itself scored for its owner
    pieces: float  # that it produced for anyone
    own_uses: float
    rival_uses: float
    upgraded: float


class Auction(NamedTuple):
    """What became of the tile in an ordinary game. `price` is the winning bid, if there was one."""

    is_offered: bool
    price: int | None


@dataclass(frozen=True)
class Experiment:
    """Games in which one seat is given a tile, which must be one that `can_be_given`."""

    rules: Ruleset
    tile: int
    players: int
    bot: str

    @cached_property
    def with_blanks(self) -> Ruleset:
        """The rules with a blank tile for each rival. It is for no number of players, so it is in no deck."""
        rules, tile = self.rules, self.rules.tiles[self.tile]
        deck_tag = 1 << rules.tags.index(rules.decks[tile.deck].id)
        shape = Tile(0, "", "Blank", tile.deck, tile.roads, tile.water, Side(), tags=deck_tag, players=())
        places = range(len(rules.tiles), len(rules.tiles) + self.players - 1)
        blanks = [replace(shape, index=index, id=f"blank {index}") for index in places]
        return replace(rules, tiles=(*rules.tiles, *blanks))


def can_be_given(rules: Ruleset, tile: Tile, players: int) -> bool:
    return tile.is_used_with(players) and _moment_of_giving(rules, tile) is not None


def _moment_of_giving(rules: Ruleset, tile: Tile) -> Moment | None:
    """When the tile is given. A card can be had at any time, so it is given when the first tiles are."""
    if tile.sort is not Sort.CARD:
        return moment_of_winning(rules, tile)
    moments = (Moment(at, step) for at, season in enumerate(rules.seasons) for step in season.steps)
    return next((moment for moment in moments if isinstance(moment.step, SettleBids)), None)


@dataclass(slots=True)
class _Gifts(Treatment):
    by_seat: tuple[int, ...] = ()

    def run(self, table: Table) -> None:
        self.is_due = False
        if table.rules.tiles[self.tile].sort is Sort.CARD:  # it has no shape, so the rivals need no blanks
            give_card(table, self.seat, self.tile, is_secret=False)
            return
        for seat in table.seats_from(table.start):
            table.acquire(seat, self.by_seat[seat])


def play_round(experiment: Experiment, seed: int) -> Round:
    games = [_play_as_owner(experiment, seed, owner) for owner in range(experiment.players)]
    return Round(*(round(fmean(column), 3) for column in zip(*games, strict=True)))


def _play_as_owner(experiment: Experiment, seed: int, owner: int) -> Round:
    rules, tile, players = experiment.with_blanks, experiment.tile, experiment.players
    moment = _moment_of_giving(rules, rules.tiles[tile])
    assert moment
    given = list(range(len(experiment.rules.tiles), len(rules.tiles)))
    given.insert(owner, tile)
    gifts = _Gifts(owner, tile, moment, is_due=True, by_seat=tuple(given))
    bots = [make_bot(experiment.bot, seed * players + seat) for seat in range(players)]
    for seat, bot in enumerate(bots if rules.tiles[tile].sort is Sort.TILE else ()):
        promise(bot, seat, given[seat], moment.season)
    table = new_table(rules, players, seed, journal=True)
    gifts.set_aside(table)
    game = Game.at(table, seed)
    while game.seat is not None:
        gifts.play(game, decide(bots[game.seat], game))
    if gifts.is_due:
        raise ExperimentFailed("nobody has a move in the season in which it is won")
    return _measured(game, tile, owner)


def _measured(game: Game, tile: int, owner: int) -> Round:
    table, totals = game.table, game.scores()
    events = [event for event in table.journal or () if event.tile == tile]
    users = [event.seat for event in events if event.what is EventKind.USE]
    gains = [event.number for event in events if event.what is EventKind.GAIN and event.seat == owner]
    scored = [entry.points for entry in score_sheet(table, owner).entries if entry.tile == tile]
    return Round(
        lead=lead(totals, owner),
        rivals_score=totals[owner] - lead(totals, owner),
        points=sum(gains) + sum(scored),
        pieces=sum(count for event in events if event.what is EventKind.PRODUCE for _, count in event.goods),
        own_uses=users.count(owner),
        rival_uses=len(users) - users.count(owner),
        upgraded=table.is_upgraded(tile),
    )


def _play_auction(experiment: Experiment, seed: int) -> Auction:
    game = Game.at(new_table(experiment.rules, experiment.players, seed, journal=True), seed)
    Runner(game, [experiment.bot] * experiment.players).play_bots()
    events = [event for event in game.table.journal or () if event.tile == experiment.tile]
    bids = [sum(count for _, count in event.goods) for event in events if event.what is EventKind.WIN]
    is_offered = bool(bids) or any(event.what is EventKind.OFFER for event in events)
    return Auction(is_offered, bids[0] if bids else None)


@dataclass
class Session:
    """Plays experiments on an executor. `progress` is told what is measured, and the games so far."""

    executor: Executor
    stop: Event | None = None
    progress: Callable[[str, int], object] = lambda doing, games: None
    doing: str = ""
    games: int = 0

    def rounds(self, experiment: Experiment, seeds: range) -> list[Round]:
        return self._play(play_round, experiment, seeds, experiment.players)

    def auctions(self, experiment: Experiment, seeds: range) -> list[Auction]:
        return self._play(_play_auction, experiment, seeds, 1)

    def _play(
        self, play: Callable[[Experiment, int], Result], experiment: Experiment, seeds: range, games: int
    ) -> list[Result]:
        results = []
        for result in self.executor.map(partial(_job, play, pickle.dumps(experiment)), seeds, self.stop):
            results.append(result)
            self.games += games
            self.progress(self.doing, self.games)
        if len(results) < len(seeds):
            raise Stopped
        return results


def _job(play: Callable[[Experiment, int], Result], pickled: bytes, seed: int) -> Result:
    experiment = _unpickled(pickled)
    try:
        return play(experiment, seed)
    except Exception as error:
        cause = str(error) if isinstance(error, KfdslError) else repr(error)
        name = experiment.rules.tiles[experiment.tile].name
        raise ExperimentFailed(f"the experiment with {name} failed on seed {seed}: {cause}") from error


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes) -> Experiment:
    """The experiment, unpacked once for each worker, so that what bots work out about its rules is kept."""
    experiment: Experiment = pickle.loads(pickled)
    return experiment
