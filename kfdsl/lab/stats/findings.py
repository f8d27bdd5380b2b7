"""What a study found: estimates and differences."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from kfdsl.lab.run.measuring import MeasureKey, Topic
from kfdsl.lab.run.rounds import Failure, Tallies
from kfdsl.lab.stats.estimates import RISK, Estimate, Tally
from kfdsl.lab.study import Study
from kfdsl.language.ruleset import Ruleset, Tile

RATES = frozenset({"win_rate", "offered", "won", "upgraded"})
SIGNED = frozenset({"lead"})
_NOT_COMPARED = frozenset({"lead", "score"})
_FEWEST_GAMES = 10


class MeasuredDifference(NamedTuple):
    """A measure in one variant, minus the same in the first. Its interval is corrected for the whole study.

    `estimate` uses the seeds on which both variants have the measure. `before` and `after` use all games.
    """

    measure: MeasureKey
    estimate: Estimate
    before: Estimate
    after: Estimate

    @property
    def metric(self) -> str:
        topic, subject, name = self.measure
        whose = {"game": "", "seat": f"seat_{subject}.", "order": f"place_{subject}."}
        return whose.get(topic, f"{subject}.") + name

    @property
    def is_significant(self) -> bool:
        return self.estimate.games >= _FEWEST_GAMES and not self.estimate.low <= 0 <= self.estimate.high


@dataclass(frozen=True)
class VariantFindings:
    """What a study found about one of its variants."""

    name: str
    rules: Ruleset
    estimates: dict[MeasureKey, Estimate]
    scores: Counter[int]
    differences: list[MeasuredDifference]

    def about(self, topic: Topic, subject: object = "") -> dict[str, Estimate]:
        wanted = (topic, str(subject))
        return {
            measure.name: estimate for measure, estimate in self.estimates.items() if measure[:2] == wanted
        }

    def has_played(self, tile: str) -> bool:
        return MeasureKey("tile", tile, "yield") in self.estimates

    @property
    def tiles(self) -> list[Tile]:
        """The tiles that were in play, deck by deck."""
        played = [tile for tile in self.rules.tiles if self.has_played(tile.id)]
        return sorted(played, key=lambda tile: tile.deck)


@dataclass(frozen=True)
class Findings:
    """What a study found in so many `games` of each variant. `cut_short` says why they are too few."""

    study: Study
    games: int
    outcomes: list[VariantFindings]
    failed: int
    failures: list[Failure]
    cut_short: str | None


def findings_of(study: Study, tallies: Tallies, cut_short: str | None = None) -> Findings:
    differences = _differences(study, tallies)
    outcomes: list[VariantFindings] = []
    for index, (name, rules, _) in enumerate(study.variants):
        own = {measure: tally for (variant, measure), tally in tallies.measures.items() if variant == index}
        estimates = dict(_estimates(rules, own))
        scores = Counter(
            {score: count for (variant, score), count in tallies.scores.items() if variant == index}
        )
        changed = [
            MeasuredDifference(measure, differences[index, measure], outcomes[0].estimates[measure], estimate)
            for measure, estimate in estimates.items()
            if (index, measure) in differences
        ]
        outcomes.append(VariantFindings(name, rules, estimates, scores, changed))
    return Findings(study, tallies.rounds, outcomes, tallies.failed, tallies.failures, cut_short)


def _in_order(rules: Ruleset, measures: dict[MeasureKey, Tally]) -> list[MeasureKey]:
    """The measures in an order that no batch changes. Every game lists its "game" measures in one order."""
    whole = [measure for measure in measures if measure.topic == "game"]
    seats = sorted(measure for measure in measures if measure.topic in ("seat", "order"))
    tiles = [measure for measure in measures if measure.topic == "tile"]
    return whole + seats + sorted(tiles, key=lambda measure: (rules.tile_ids[measure.subject], measure))


def _estimates(rules: Ruleset, tallies: dict[MeasureKey, Tally]) -> Iterator[tuple[MeasureKey, Estimate]]:
    """Each measure's estimate. That of a seldom seen tile reaches up to the others' best."""
    largest = defaultdict(list)
    for measure, tally in tallies.items():
        largest[measure.topic, measure.name].append(tally.largest)
    for measure in _in_order(rules, tallies):
        tally, plausible = tallies[measure], median(largest[measure.topic, measure.name])
        is_rate = measure.name in RATES
        yield measure, tally.rate() if is_rate else tally.amount(RISK, plausible, measure.name in SIGNED)


def _differences(study: Study, tallies: Tallies) -> dict[tuple[int, MeasureKey], Estimate]:
    """The differences from the first variant. Tiles share half of the risk, so as not to drown the rest."""
    compared = {
        (variant, measure): tally
        for (variant, measure), tally in tallies.differences.items()
        if measure.name not in _NOT_COMPARED and (measure.topic != "seat" or len(set(study.seats)) > 1)
    }
    family_sizes = Counter(measure.topic == "tile" for _, measure in compared)
    estimates = {}
    for (variant, measure), tally in compared.items():
        risk = RISK / 2 / family_sizes[measure.topic == "tile"]
        is_rate = measure.name in RATES
        estimates[variant, measure] = (
            tally.rate(risk, floor=-1) if is_rate else tally.amount(risk, signed=True)
        )
    return estimates
