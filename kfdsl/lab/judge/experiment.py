"""The experiments. In most, one seed is played once for each seat, and each time another seat is favoured.

The seats' leads in one game add up to 0, so if the favour does nothing, the games of a round are the same and
the favoured seats' mean lead is exactly 0. What is left is the favour's doing. So the luck of the deal
cancels out, and no game is spent on a control.
"""

from __future__ import annotations

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from math import fsum, sqrt
from statistics import fmean
from typing import NamedTuple

from kfdsl.bots.registry import Bot, decide, forbid, is_shipped, make_bot, promise
from kfdsl.engine.game import Game, new_table
from kfdsl.engine.moves.types import Bid, DoAction, Move, Sending, TakeTile, UpgradeTile
from kfdsl.engine.phases.featuring import why_not_featured
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.decks import show
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.state.state import NOBODY
from kfdsl.lab.executors.work import Batch, Work
from kfdsl.lab.judge.gifts import Gifts, Moment, moment_of_giving
from kfdsl.lab.run.measuring import lead
from kfdsl.language.ast.abilities import Action
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.pieces import mask_of
from kfdsl.model.places import NOWHERE
from kfdsl.model.sorts import Sort
from kfdsl.support.diagnostics import KfdslError


class ExperimentFailed(KfdslError):
    """A game could not be played to its end."""


class Method(StrEnum):
    OWNING = "owning"  # one seat is given the tiles, and its rivals are given blanks of the same shapes
    ACCESS = "access"  # the tile is in play, and only one seat may use it, bid for it, take it or buy it
    ORDINARY = "ordinary"  # one game in which nobody is favoured, with the tile in play if there is one


class Deed(StrEnum):
    """Something that players may never get round to doing with a tile, as a message says it."""

    USE = "used it"
    UPGRADE = "upgraded it"
    ACT = "took its action"
    BUY = "bought it"
    OPEN = "turned it up"
    SCORE = "scored with it"


_Setting = tuple[Method, tuple[int, ...], int, str]


class Round(NamedTuple):
    """What happened on one seed: named figures, and the deeds that were done with the tiles on trial."""

    figures: dict[str, float]
    deeds: frozenset[tuple[int, Deed]]


@dataclass(frozen=True)
class Experiment:
    rules: Ruleset
    method: Method
    tiles: tuple[int, ...]
    players: int
    bot: str

    @property
    def games_a_round(self) -> int:
        """A lone player has no rival to lead, so a second game without the favour is the control."""
        return 1 if self.method is Method.ORDINARY else max(self.players, 2)

    @cached_property
    def moments(self) -> dict[int, Moment]:
        given = self.tiles if self.method is Method.OWNING else ()
        return {tile: at for tile in given if (at := moment_of_giving(self.rules, self.rules.tiles[tile]))}

    @cached_property
    def with_blanks(self) -> Ruleset:
        """The rules with a blank of each gift for each seat. A blank is for no count, so it is in no deck."""
        rules, tiles = self.rules, list(self.rules.tiles)
        for gift in (rules.tiles[tile] for tile in self.moments for _ in range(self.players)):
            tag, index = 1 << rules.tags.index(rules.decks[gift.deck].id), len(tiles)
            shape = Tile(index, f"blank {index}", "Blank", gift.deck, gift.roads, gift.water, Side())
            tiles.append(replace(shape, tags=tag, players=(), sort=gift.sort))
        return replace(rules, tiles=tuple(tiles)) if self.moments else rules

    def rounds(self, seeds: range) -> Work[list[Round]]:
        job = partial(_job, _pickled(self.rules), (self.method, self.tiles, self.players, self.bot))
        return (yield Batch(job, seeds)) if seeds else []


def methods_for(rules: Ruleset, tile: Tile, players: int) -> list[Method]:
    """The experiments that can tell something about a tile."""
    roles, methods = rules.roles, []
    if tile.is_used_with(players) and moment_of_giving(rules, tile):
        methods.append(Method.OWNING)
    if why_not_featured(rules, players, [tile.index]):
        return methods
    has_role = tile.deck in (roles.home, roles.boat, roles.turn_order)
    only_scores = not (tile.has_use or tile.rules or any(side.abilities for side in tile.sides))
    if has_role or tile.sort is Sort.ATTACHMENT or (tile.sort is Sort.TILE and not only_scores):
        methods.append(Method.ACCESS)
    return methods if has_role else [*methods, Method.ORDINARY]


def possible_deeds(rules: Ruleset, tile: Tile) -> Iterator[Deed]:
    """What the bots must have done with a tile before it is called fair. Scoring is not up to them."""
    has_action = any(isinstance(each, Action) for side in tile.sides for each in side.abilities)
    is_shared, is_attachment = rules.decks[tile.deck].is_shared, tile.sort is Sort.ATTACHMENT
    can = (tile.has_use and not is_attachment, tile.back, has_action, is_attachment, is_shared, False)
    return (deed for deed, is_possible in zip(Deed, can, strict=True) if is_possible)


def play_round(experiment: Experiment, seed: int) -> Round:
    if experiment.method is Method.ORDINARY:
        game, deeds = _play(experiment, seed, NOBODY)
        return Round(_figures_of_a_game(game, experiment.tiles), deeds)
    opening = _opening(experiment, seed)
    played = [_play_favouring(experiment, seed, seat, opening) for seat in range(experiment.players)]
    control = _play(experiment, seed, NOBODY)[0].scores()[0] if experiment.players == 1 else 0
    figures = {name: fmean([each.figures[name] for each in played]) for name in played[0].figures}
    figures["lead"] = round(figures["lead"] - control, 3)
    return Round(figures, frozenset(deed for each in played for deed in each.deeds))


def _opening(experiment: Experiment, seed: int) -> Game | None:
    """The start that a round's games share: until a barred tile is dealt, the bar makes no difference."""
    rules, barred = experiment.rules, _barred(experiment, False) | _barred(experiment, True)
    # Attachments are for sale without being dealt, and a user's bot may need to remember the whole game.
    if {rules.tiles[tile].sort for tile in barred} != {Sort.TILE} or not is_shipped(experiment.bot):
        return None
    table = new_table(rules, experiment.players, seed, journal=True, featured=experiment.tiles)
    game, bots, mask = Game.at(table, seed), _bots(experiment, seed), mask_of(barred)
    while game.seat is not None and not game.table.dealt & mask:
        game.play(decide(bots[game.seat], game))
    return game


def _bots(experiment: Experiment, seed: int) -> list[Bot]:
    return [make_bot(experiment.bot, seed * experiment.players + seat) for seat in range(experiment.players)]


def _play_favouring(experiment: Experiment, seed: int, seat: int, opening: Game | None) -> Round:
    tile = experiment.tiles[0]
    is_home = experiment.rules.tiles[tile].deck == experiment.rules.roles.home
    if is_home:  # it is dealt at random, so its holder is the favoured seat of a game of its own
        seed = seed * experiment.players + seat
    game, deeds = _play(experiment, seed, seat, opening)
    if is_home:
        seat = next(event.seat for event in _events(game, EventKind.HOME) if event.tile == tile)
    totals, uses = game.scores(), [event.seat for event in _events(game, EventKind.USE) if event.tile == tile]
    figures = {
        "lead": lead(totals, seat),
        "rivals": totals[seat] - lead(totals, seat),
        "own uses": uses.count(seat),
        "rival uses": len(uses) - uses.count(seat),
        "upgraded": game.table.is_upgraded(tile),
    }
    return Round(figures, deeds)


def _play(
    experiment: Experiment, seed: int, favoured: int, opening: Game | None = None
) -> tuple[Game, frozenset[tuple[int, Deed]]]:
    bots = _bots(experiment, seed)
    if opening:
        game, gifts = opening.copy(), Gifts([])
        game.table.journal = list(opening.table.journal or ())
    else:
        game, gifts = _set_up(experiment, seed, favoured, bots)
    barred = [_barred(experiment, seat == favoured) for seat in range(experiment.players)]
    for bot, tiles in zip(bots, barred, strict=True):
        forbid(bot, tiles)
    while game.seat is not None:
        gifts.play(game, _allowed_move(bots[game.seat], game, barred[game.seat]))
    if gifts.due:
        raise ExperimentFailed("nobody has a move in the season in which it is won")
    return game, frozenset(_deeds(game, experiment))


def _set_up(experiment: Experiment, seed: int, favoured: int, bots: Sequence[Bot]) -> tuple[Game, Gifts]:
    """A new game, and the gifts that are due in it, of which the bots are told."""
    rules, seats = experiment.with_blanks, range(experiment.players)
    is_control = favoured == NOBODY and experiment.method is Method.ACCESS
    featured = () if experiment.moments or is_control else experiment.tiles
    table = new_table(rules, len(seats), seed, journal=True, featured=featured)
    gifts, blanks = Gifts([]), iter(range(len(experiment.rules.tiles), len(rules.tiles)))
    for tile, moment in experiment.moments.items():
        given = {seat: next(blanks) for seat in seats}
        if rules.tiles[tile].sort is Sort.CARD:  # it has no shape, so the rivals need no blanks
            given = {}
        given |= {favoured: tile}
        gifts.due.append((moment, given))
        show(table, tile)
        for seat in given.keys() & seats if rules.tiles[tile].sort is Sort.TILE else ():
            promise(bots[seat], seat, given[seat], moment.season)
    return Game.at(table, seed), gifts


def _barred(experiment: Experiment, is_favoured: bool) -> frozenset[int]:
    """The tiles that a seat must keep off. Whoever has a boat to themselves takes no other."""
    rules = experiment.rules
    if experiment.method is not Method.ACCESS or rules.tiles[experiment.tiles[0]].deck == rules.roles.home:
        return frozenset()
    (tile,) = experiment.tiles
    copies = frozenset(each.index for each in rules.tiles if tile in (each.index, each.copy_of))
    if not is_favoured:
        return copies
    boats = frozenset(each.index for each in rules.tiles if each.deck == rules.roles.boat)
    return boats - copies if tile in boats else frozenset()


def _allowed_move(bot: Bot, game: Game, barred: frozenset[int]) -> Move:
    """The bot's move, asked for again from the allowed ones if it did not keep off the barred tiles."""

    def is_barred(move: Move) -> bool:
        if isinstance(move, UpgradeTile):
            return move.attachment in barred
        return isinstance(move, Bid | Sending | TakeTile) and move.tile in barred

    move = decide(bot, game)
    if barred and is_barred(move) and (moves := [one for one in game.legal_moves() if not is_barred(one)]):
        return bot.choose(game.view(game.decision.seat), moves)
    return move


def _events(game: Game, kind: EventKind) -> list[Event]:
    return [event for event in game.table.journal or () if event.what is kind]


def _deeds(game: Game, experiment: Experiment) -> Iterator[tuple[int, Deed]]:
    rules, tiles = game.table.rules, experiment.tiles
    owners = {game.table.owners[tile] for tile in experiment.moments} - {NOBODY}  # only a gift's score counts
    entries = [entry for owner in owners for entry in score_sheet(game.table, owner).entries]
    done: dict[Deed, set[int]] = {
        Deed.USE: {event.tile for event in _events(game, EventKind.USE)},
        Deed.UPGRADE: {event.tile for event in _events(game, EventKind.UPGRADE)},
        Deed.ACT: {
            rules.tile_ids.get(move.name, NOBODY) for _, move in game.history if isinstance(move, DoAction)
        },
        Deed.BUY: {event.number for event in _events(game, EventKind.ATTACH)},
        Deed.OPEN: {event.tile for event in _events(game, EventKind.OPEN)},
        Deed.SCORE: {entry.tile for entry in entries if entry.points > 0 and entry.tile != NOWHERE},
    }
    for deed, indices in done.items():
        originals = {rules.tiles[each].copy_of for each in indices - {NOBODY}} | indices
        yield from ((tile, deed) for tile in tiles if tile in originals)


def _figures_of_a_game(game: Game, tiles: Sequence[int]) -> dict[str, float]:
    totals, seats = game.scores(), range(len(game.table.players))
    mean, leads = fmean(totals), [lead(totals, seat) for seat in seats]
    bids = [(event.tile, sum(count for _, count in event.goods)) for event in _events(game, EventKind.WIN)]
    prices = [workers for tile, workers in bids if tile in tiles]
    start = next((event.seat for event in _events(game, EventKind.MARKER)), 0)
    return {
        "score": mean,
        "spread": sqrt(fsum(each * each for each in leads) / len(leads)) if leads[1:] else 0,
        "uses": len(_events(game, EventKind.USE)),
        "bids": sum(workers for _, workers in bids),
        **{f"seat {seat + 1}": leads[seat] for seat in seats},
        **{f"place {place + 1}": leads[(start + place) % len(leads)] for place in seats},
        **({"price": prices[0]} if prices else {}),
    }


def _job(rules: bytes, setting: _Setting, seed: int) -> Round:
    experiment = _experiment(rules, setting)
    try:
        return play_round(experiment, seed)
    except Exception as error:
        cause = str(error) if isinstance(error, KfdslError) else repr(error)
        names = " and ".join(experiment.rules.tiles[tile].name for tile in experiment.tiles)
        subject = names or experiment.rules.name
        raise ExperimentFailed(f"the experiment with {subject} failed on seed {seed}: {cause}") from error


@lru_cache(maxsize=4)
def _experiment(rules: bytes, setting: _Setting) -> Experiment:
    """The experiment, made once for each worker, so that what bots work out about its rules is kept."""
    return Experiment(_unpickled(rules), *setting)


_pickled, _unpickled = lru_cache(maxsize=4)(pickle.dumps), lru_cache(maxsize=4)(pickle.loads)
