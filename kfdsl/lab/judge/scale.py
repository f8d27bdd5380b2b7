"""The scale that a deck's tiles set by their measurements: shipped, cached, or else measured now.

Measurements are filed under a digest of all that they depend on. So stale ones are never found.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from math import ceil, inf, sqrt
from pathlib import Path
from statistics import fmean, variance
from typing import NamedTuple

from kfdsl.bots.greedy.weights import learned_weights
from kfdsl.bots.registry import is_shipped
from kfdsl.lab.executors.work import Work
from kfdsl.lab.judge.experiment import Experiment, Method, methods_for
from kfdsl.lab.judge.peers import as_played
from kfdsl.lab.judge.sequential import Band
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.tools.export import resolved
from kfdsl.support.cache_folder import cache_folder
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.atomic_write import write_atomically

SHIPPED_FILE = Path(__file__).with_name("worths.json")
ROUNDS = 8
_MOST_CARDS = 12
_LEAST_WORTH = 1.0  # in points, so that a tile which does nothing is weak in any deck
_WEAK_SHARES = {"mean": 0.4, "weakest": 0.6}
_STRONG_FACTORS = {"mean": 1.6, "best": 1.2}
_ROOM = {Method.OWNING: 2.0, Method.ACCESS: 4.0}  # in points, beyond the deck's best


class Measured(NamedTuple):
    """A tile's mean lead, and the standard error of that."""

    mean: float
    error: float


class Peer(NamedTuple):
    id: str
    name: str
    worth: float


class Scale(NamedTuple):
    band: Band
    peers: list[Peer]


def deck_experiments(rules: Ruleset, deck: str, method: Method, players: int, bot: str) -> list[Experiment]:
    """One for each tile of the deck that the method suits, or for an even sample of many cards."""
    originals = [tile for tile in rules.tiles if rules.decks[tile.deck].id == deck and tile.copy_of is None]
    tiles = [tile for tile in originals if method in methods_for(rules, tile, players)]
    if tiles and tiles[0].sort is not Sort.TILE:
        tiles = tiles[:: ceil(len(tiles) / _MOST_CARDS)]
    return [Experiment(rules, method, (tile.index,), players, bot) for tile in tiles]


def is_relative(rules: Ruleset, tile: Tile) -> bool:
    """Whether every player has such a tile, so that an average one gives no lead."""
    return tile.deck in (rules.roles.home, rules.roles.boat)


def scale_of(deck: Sequence[Experiment], measured: Sequence[Measured]) -> Scale:
    """The deck's limits, which lie beyond its best and its weakest tile as far as those are in doubt."""
    rules, method = deck[0].rules, deck[0].method
    tiles, steady = [rules.tiles[each.tiles[0]] for each in deck], steadied(measured)
    mean = fmean(each.mean for each in steady)
    best, weakest = (
        max(worth + error for worth, error in steady),
        min(worth - error for worth, error in steady),
    )
    high = max(_STRONG_FACTORS["mean"] * mean, _STRONG_FACTORS["best"] * best, best + _ROOM[method])
    if method is Method.OWNING:
        low = max(min(_WEAK_SHARES["mean"] * mean, _WEAK_SHARES["weakest"] * weakest), _LEAST_WORTH)
        high = max(high, low + 2 * _ROOM[method])
    else:
        low = weakest - _ROOM[method] if is_relative(rules, tiles[0]) else -inf
    peers = [Peer(tile.id, tile.name, each.mean) for tile, each in zip(tiles, steady, strict=True)]
    return Scale(Band(round(low, 1), round(high, 1)), peers)


def steadied(measured: Sequence[Measured]) -> list[Measured]:
    """Each tile's mean, drawn towards the deck's as far as it is in doubt (empirical Bayes).

    Otherwise the best of a dozen noisy means would be the luckiest, and would widen the band.
    """
    means, doubt = [each.mean for each in measured], fmean(each.error * each.error for each in measured)
    if len(means) < 2 or not doubt:
        return list(measured)
    # The floor keeps a deck from looking uniform merely because its tiles' means happen to agree.
    usual, spread = fmean(means), max(variance(means) - doubt, doubt / 2)
    trusts = [spread / (spread + each.error * each.error) for each in measured]
    return [
        Measured(usual + (mean - usual) * trust, error * sqrt(trust))
        for (mean, error), trust in zip(measured, trusts, strict=True)
    ]


def measure(
    deck: Sequence[Experiment], rounds: int = ROUNDS, progress: Callable[[int], object] = lambda place: None
) -> Work[list[Measured]]:
    """Plays each tile on seeds of its own, so that their errors cancel in the deck's mean."""
    measured = []
    for place, experiment in enumerate(deck):
        progress(place)
        played = yield from experiment.rounds(range(-(place + 1) * rounds, -place * rounds))
        leads = [each.figures["lead"] for each in played]
        measured.append(Measured(round(fmean(leads), 2), round(sqrt(variance(leads) / rounds), 2)))
    return measured


def digest_of(deck: Sequence[Experiment]) -> Work[str]:
    """The key of a deck's measurements. One round stands for the engine, the bot and the experiment."""
    first = deck[0]
    (played,) = yield from first.rounds(range(1))
    setting = first.method, first.players, first.bot, learned_weights()
    facts = as_played(resolved(first.rules)), [each.tiles for each in deck], setting, played.figures
    return sha256(json.dumps(facts).encode()).hexdigest()[:24]


def stored(file: Path, digest: str) -> list[Measured]:
    """The measurements under a digest, or none at all if the file is missing, damaged or stale."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        return [Measured(*map(float, pair)) for pair in json.loads(file.read_bytes())[digest].values()]
    return []


def as_stored(deck: Sequence[Experiment], measured: Sequence[Measured]) -> dict[str, Measured]:
    return {each.rules.tiles[each.tiles[0]].id: one for each, one in zip(deck, measured, strict=True)}


def known_or_measured(
    deck: Sequence[Experiment], progress: Callable[[int], object] = lambda place: None
) -> Work[list[Measured]]:
    if not is_shipped(deck[0].bot):  # one round says too little about code that is being worked on
        return (yield from measure(deck, progress=progress))
    digest, folder = (yield from digest_of(deck)), cache_folder()
    cached = folder and folder / f"worths-{digest}.json"
    for file in filter(None, (SHIPPED_FILE, cached)):
        if len(known := stored(file, digest)) == len(deck):
            return known
    measured = yield from measure(deck, progress=progress)
    if cached:
        with suppress(OSError, PackError):  # they are measured again next time
            write_atomically(cached, json.dumps({digest: as_stored(deck, measured)}).encode())
    return measured
