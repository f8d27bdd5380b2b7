"""The games of one call of the judge, each played once however many tests read it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from statistics import fmean

from kfdsl.lab.executors.work import Work
from kfdsl.lab.judge.experiment import Experiment, Method, Round
from kfdsl.lab.judge.findings import Finding, Verdict
from kfdsl.lab.judge.scale import Scale, deck_experiments, known_or_measured, scale_of
from kfdsl.lab.judge.sequential import LOOKS, Band, Position, Risks, locate, looks_for
from kfdsl.language.ruleset import Ruleset
from kfdsl.support.spelling import spoken

Verdicts = Mapping[Position, Verdict]


class Bench:
    """`doing` and `games` say how far it has come, and `progress` is told whenever they change."""

    def __init__(self, bot: str, progress: Callable[[str, int], object]) -> None:
        self.bot, self._progress = bot, progress
        self.doing, self.games, self.first_seed = "", 0, 0
        self._rounds: dict[tuple[Experiment, int], list[Round]] = {}
        self._scales: dict[tuple[Ruleset, str, Method, int], Scale | None] = {}

    def played(self, experiment: Experiment) -> list[Round]:
        return self._rounds.setdefault((experiment, self.first_seed), [])

    def values(
        self, experiment: Experiment, figure: str, control: Experiment | None, rounds: int
    ) -> Work[list[float]]:
        """The figure in each of the first rounds, less that of the control on the same seed."""
        played = self.played(experiment)
        if seeds := range(self.first_seed + len(played), self.first_seed + rounds):
            self._progress(self.doing, self.games)
            played += yield from experiment.rounds(seeds)
            self.games += len(seeds) * experiment.games_a_round
        usual = (yield from self.values(control, figure, None, rounds)) if control else [0.0] * rounds
        return [each.figures[figure] - less for each, less in zip(played, usual, strict=False)]

    def mean(
        self, experiment: Experiment, figure: str, control: Experiment | None = None, rounds: int = LOOKS[0]
    ) -> Work[float]:
        return fmean((yield from self.values(experiment, figure, control, rounds)))

    def test(
        self,
        experiment: Experiment,
        figure: str,
        control: Experiment | None,
        band: Band,
        risks: Risks,
        verdicts: Verdicts,
        until: int = LOOKS[-1],
    ) -> Work[Finding]:
        values, looks = partial(self.values, experiment, figure, control), looks_for(experiment.players)
        position, interval, rounds = yield from locate(values, band, risks, looks, until)
        return Finding(
            experiment, figure, control, verdicts.get(position, "undecided"), interval, band, rounds
        )

    def scale(self, game: Ruleset, deck: str, method: Method, players: int) -> Work[Scale | None]:
        """The scale that a deck's tiles set, or None if it has none that the method suits."""
        key = game, deck, method, players
        if key not in self._scales:
            is_played = players in game.player_counts
            peers = deck_experiments(game, deck, method, players, self.bot) if is_played else []

            def show(place: int) -> None:
                doing = f"the scale of the {spoken(deck)} deck, which is then kept"
                self._progress(f"{doing} (tile {place + 1} of {len(peers)})", self.games)

            scale = scale_of(peers, (yield from known_or_measured(peers, show))) if peers else None
            self._scales[key] = scale
            if not peers and method is Method.ACCESS:  # its tiles only score, so to have one is to own it
                owning = yield from self.scale(game, deck, Method.OWNING, players)
                self._scales[key] = owning and owning._replace(band=owning.band._replace(low=-inf))
        return self._scales[key]
