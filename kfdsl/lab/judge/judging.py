"""Judging one tile: its worth, its deck's band, the verdict, and what would make it fair."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import sqrt
from statistics import fmean, variance
from typing import Any, NamedTuple

from kfdsl.lab.judge.experiment import Auction, Experiment, Round, Session, can_be_given
from kfdsl.lab.judge.known_worths import ROUNDS, Measured, worths_of
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.judge.sequential import LOOKS, Band, Verdict, Worth, decide, steadied
from kfdsl.lab.judge.tuning import FairNumber, suggest
from kfdsl.lab.study import MOST_GAMES
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import spoken
from kfdsl.yamlio.nodes import value_of

_AUCTIONS = 12
_ROUNDS_WITHOUT_A_TEST = 18
_ROUNDS_TO_CONFIRM = 40
_LIKE = 2
_NOTICEABLE_POINTS = 4
_NOTICEABLE_ERRORS = 3.5


class Peer(NamedTuple):
    id: str
    name: str
    worth: float


@dataclass(frozen=True)
class Judgement:
    """The verdict on a tile. One that cannot be given has no `worth`, and one without peers no `band`."""

    rules: Ruleset
    tile: Tile
    players: int
    verdict: Verdict
    twin: str | None = None  # the name of the parent's tile that says the same
    worth: Worth | None = None
    band: Band | None = None
    peers: list[Peer] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    auctions: list[Auction] = field(default_factory=list)
    rivals_gain: float | None = None  # in their scores, beside an ordinary tile's games, if it is noticeable
    suggestion: FairNumber | None = None
    written: dict[str, Any] = field(default_factory=dict)  # the tile's fields, as the designer spelt them
    was_tuned: bool = False  # the search for a fair number has run to its end

    @property
    def like(self) -> list[Peer]:
        """The other tiles that are nearest in worth."""
        mean = self.worth.mean if self.worth else 0
        others = [peer for peer in self.peers if peer.id != self.tile.id or peer.name != self.twin]
        return sorted(others, key=lambda peer: (peer.name != self.twin, abs(peer.worth - mean)))[:_LIKE]

    @property
    def games(self) -> int:
        return len(self.rounds) * self.players


class _Series:
    """The rounds of one experiment, played as they are asked for."""

    def __init__(self, session: Session, experiment: Experiment, first_seed: int) -> None:
        self._session, self._experiment, self._first_seed = session, experiment, first_seed
        self.rounds: list[Round] = []

    def leads(self, rounds: int) -> list[float]:
        seeds = range(self._first_seed + len(self.rounds), self._first_seed + rounds)
        self.rounds += self._session.rounds(self._experiment, seeds)
        return [each.lead for each in self.rounds]


class Judge:
    """Judges tiles, all on the same seeds. Its methods raise Stopped or ExperimentFailed."""

    def __init__(self, session: Session, players: int, bot: str = "greedy", seed: int = 1) -> None:
        self._session, self._players, self._bot = session, players, bot
        self._first_seed = seed * MOST_GAMES
        self._decks: dict[tuple[Ruleset, tuple[int, ...]], list[Measured]] = {}

    def weigh(self, pack: Comparison, tile: Tile) -> Judgement:
        """Gives the verdict on a tile, without its explanation."""
        rules, twin = pack.rules, pack.twin_of(tile)
        judgement = Judgement(rules, tile, self._players, "fair" if twin else "undecided", twin)
        if pack.written and pack.written.at("tiles", tile.id):
            judgement = replace(judgement, written=value_of(pack.written.map_at("tiles", tile.id)))
        if not can_be_given(rules, tile, self._players):
            return judgement
        game, tiles = pack.peers_of(tile, self._players)
        games = (len(tiles) * ROUNDS + 1) * self._players
        self._begin(f"the {spoken(rules.decks[tile.deck].id)} deck ({games} games the first time)")
        deck = self._deck(game, tiles)
        self._begin(tile.name)
        series = _Series(self._session, self._experiment(rules, tile.id), self._first_seed)
        worths = steadied([each.leads for each in deck])
        band = Band.of(worths) if deck else None
        if band and not twin:
            verdict, worth = decide(series.leads, band)
        else:
            verdict, worth = judgement.verdict, Worth.of(series.leads(_ROUNDS_WITHOUT_A_TEST))
        return replace(
            judgement,
            verdict=verdict,
            worth=worth,
            band=band,
            peers=[Peer(peer.id, peer.name, its) for peer, its in zip(tiles, worths, strict=True)],
            rounds=series.rounds,
            rivals_gain=_rivals_gain(series.rounds, deck),
        )

    def explain(self, judgement: Judgement) -> Judgement:
        """Adds what the tile costs in ordinary games and, if it is strong or weak, what would be fair."""
        rules, tile, worth, band = judgement.rules, judgement.tile, judgement.worth, judgement.band
        if worth is None:
            return judgement
        if tile.sort is Sort.TILE:
            seeds = range(self._first_seed, self._first_seed + _AUCTIONS)
            auctions = self._session.auctions(self._experiment(rules, tile.id), seeds)
            judgement = replace(judgement, auctions=auctions)
        if band is None or judgement.verdict not in ("strong", "weak"):
            return judgement
        self._begin(f"other numbers for {tile.name}")

        def probe(changed: Ruleset) -> float:
            experiment = self._experiment(changed, tile.id)
            return fmean(_Series(self._session, experiment, self._first_seed).leads(LOOKS[0]))

        def confirm(changed: Ruleset) -> Worth | None:
            """The worth if it is fair on new seeds, as the number was picked for doing well on the old."""
            series = _Series(self._session, self._experiment(changed, tile.id), self._first_seed + LOOKS[-1])
            verdict, worth = decide(series.leads, band, _ROUNDS_TO_CONFIRM)
            return worth if verdict == "fair" else None

        suggestion = suggest(rules, tile.id, judgement.written, worth.mean, band, probe, confirm)
        return replace(judgement, suggestion=suggestion, was_tuned=True)

    def _begin(self, doing: str) -> None:
        self._session.doing, self._session.games = doing, 0

    def _experiment(self, rules: Ruleset, tile: str) -> Experiment:
        return Experiment(rules, rules.tile_ids[tile], self._players, self._bot)

    def _deck(self, game: Ruleset, tiles: list[Tile]) -> list[Measured]:
        key = game, tuple(tile.index for tile in tiles)
        if tiles and key not in self._decks:
            self._decks[key] = worths_of(self._session, [self._experiment(game, tile.id) for tile in tiles])
        return self._decks.get(key, [])


def _rivals_gain(rounds: list[Round], deck: list[Measured]) -> float | None:
    own, usual = [each.rivals_score for each in rounds], [one for tile in deck for one in tile.rivals_scores]
    if not usual:
        return None
    gain = fmean(own) - fmean(usual)
    error = sqrt(max(variance(own), variance(usual)) / len(own) + variance(usual) / len(usual))
    return gain if abs(gain) > max(_NOTICEABLE_POINTS, _NOTICEABLE_ERRORS * error) else None
