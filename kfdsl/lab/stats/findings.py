"""What a study found: estimates, verdicts and differences."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from kfdsl.lab.run.measuring import MeasureKey, Topic
from kfdsl.lab.run.rounds import Failure, Tallies
from kfdsl.lab.stats.estimates import RISK, Estimate, Tally
from kfdsl.lab.stats.verdicts import FEWEST_GAMES, Verdict, judge_deck
from kfdsl.lab.study import Study
from kfdsl.language.ruleset import Ruleset, Tile

RATES = frozenset({"win_rate", "offered", "won", "upgraded"})
SIGNED = frozenset({"lead", "worth", "lead_gained"})
_NOT_COMPARED = frozenset({"lead", "lead_gained", "score"})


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
        return self.estimate.games >= FEWEST_GAMES and not self.estimate.low <= 0 <= self.estimate.high


@dataclass(frozen=True)
class VariantFindings:
    """What a study found about one of its variants."""

    name: str
    rules: Ruleset
    estimates: dict[MeasureKey, Estimate]
    verdicts: dict[str, Verdict]
    scores: Counter[int]
    differences: list[MeasuredDifference]

    def about(self, topic: Topic, subject: object = "") -> dict[str, Estimate]:
        wanted = (topic, str(subject))
        return {
            measure.name: estimate for measure, estimate in self.estimates.items() if measure[:2] == wanted
        }

    @property
    def tiles(self) -> list[Tile]:
        """The tiles that were in play, deck by deck."""
        played = [tile for tile in self.rules.tiles if tile.id in self.verdicts]
        return sorted(played, key=lambda tile: tile.deck)

    @property
    def flagged(self) -> list[Tile]:
        return [tile for tile in self.tiles if self.verdicts[tile.id].is_flag]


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
    judged = sum(measure.name == "yield" for _, measure in tallies.measures)
    differences = _differences(study, tallies)
    outcomes: list[VariantFindings] = []
    for index, (name, rules, _, standard) in enumerate(study.variants):
        own = {measure: tally for (variant, measure), tally in tallies.measures.items() if variant == index}
        estimates = dict(_estimates(rules, own))
        verdicts = dict(_verdicts(rules, standard, own, RISK / max(judged, 1), tallies.rounds))
        estimates |= {MeasureKey("tile", id, "yield"): verdict.estimate for id, verdict in verdicts.items()}
        scores = Counter(
            {score: count for (variant, score), count in tallies.scores.items() if variant == index}
        )
        changed = [
            MeasuredDifference(measure, differences[index, measure], outcomes[0].estimates[measure], estimate)
            for measure, estimate in estimates.items()
            if (index, measure) in differences
        ]
        outcomes.append(VariantFindings(name, rules, estimates, verdicts, scores, changed))
    return Findings(study, tallies.rounds, outcomes, tallies.failed, tallies.failures, cut_short)


def _in_order(rules: Ruleset, measures: dict[MeasureKey, Tally]) -> list[MeasureKey]:
    """The measures in an order that no batch changes. Every game lists its "game" measures in one order."""
    whole = [measure for measure in measures if measure.topic == "game"]
    seats = sorted(measure for measure in measures if measure.topic in ("seat", "order"))
    tiles = [measure for measure in measures if measure.topic in ("tile", "worth")]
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


def _verdicts(
    rules: Ruleset, standard: frozenset[str], measures: dict[MeasureKey, Tally], risk: float, games: int
) -> Iterator[tuple[str, Verdict]]:
    """Each tile's verdict. An ordinary yield is not enough, so only standard tiles are called fair."""
    decks: dict[int, dict[str, Tally]] = defaultdict(dict)
    for tile in rules.tiles:
        if tally := measures.get(MeasureKey("tile", tile.id, "yield")):
            decks[tile.deck][tile.id] = tally
    unmeasured = {tile.id for tile in rules.tiles if any(side.abilities for side in tile.sides)}
    for yields in decks.values():
        for id, verdict in judge_deck(yields, unmeasured, risk, games).items():
            is_unproved = verdict.ruling == "fair" and id not in standard
            yield id, verdict._replace(ruling="unmeasured") if is_unproved else verdict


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
