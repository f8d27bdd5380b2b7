"""What the judge finds: one finding for each test, and from those a verdict on each thing."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kfdsl.lab.judge.experiment import Deed, Experiment
from kfdsl.lab.judge.scale import Peer
from kfdsl.lab.judge.sequential import Band, Interval
from kfdsl.lab.judge.tuning import Change
from kfdsl.language.ruleset import Tile

Verdict = Literal["warps", "strong", "weak", "differs", "undecided", "fair", "same"]
WORST_FIRST: tuple[Verdict, ...] = ("warps", "strong", "weak", "differs", "undecided", "fair", "same")


class Finding(NamedTuple):
    """The result of one test. With a `control`, its figure is the difference from that experiment's."""

    experiment: Experiment
    figure: str
    control: Experiment | None
    verdict: Verdict
    interval: Interval
    band: Band
    rounds: int

    @property
    def players(self) -> int:
        return self.experiment.players

    @property
    def measure(self) -> str:
        return self.experiment.method.value if self.figure == "lead" else self.figure


def _rank(finding: Finding) -> tuple[int, bool]:
    """The worst comes first and, of equals, the one that is plainest to explain."""
    return WORST_FIRST.index(finding.verdict), finding.measure != "owning"


class Suggestion(NamedTuple):
    """A change of one number, with the figure that was at fault and the verdict as they are after it."""

    change: Change
    interval: Interval
    verdict: Verdict


@dataclass
class Judgement:
    """All that is known of a tile, of a pair of tiles or, with no tiles, of the game."""

    tiles: tuple[Tile, ...]
    findings: list[Finding] = field(default_factory=list)
    undone: list[Deed] = field(default_factory=list)  # what the bots never did with it
    obstacle: str | None = None  # why it could not be measured in full
    culprit: Judgement | None = None  # the tile or pair that decides the game
    peers: list[Peer] = field(default_factory=list)
    usual: dict[str, float] = field(default_factory=dict)  # the means of its figures at the usual count
    games: int = 0
    suggestion: Suggestion | None = None
    was_tuned: bool = False  # the search for a suggestion has run to its end

    @property
    def worst(self) -> Finding | None:
        return min(self.findings, key=_rank, default=None)

    @property
    def verdict(self) -> Verdict:
        if self.culprit:
            return "warps"
        found = self.worst.verdict if self.worst else "undecided"
        return "undecided" if found in ("fair", "same") and (self.undone or self.obstacle) else found

    @property
    def has_fault(self) -> bool:
        return self.verdict in ("warps", "strong", "weak")


@dataclass
class Judgements:
    """The judgements that are sure so far. The game is judged only with all that the pack adds."""

    tiles: list[Judgement] = field(default_factory=list)
    pairs: list[Judgement] = field(default_factory=list)
    game: Judgement | None = None
    untried_pairs: int = 0

    def worst_first(self) -> list[Judgement]:
        judgements = [*self.tiles, *self.pairs, *filter(None, [self.game])]
        return sorted(judgements, key=lambda each: WORST_FIRST.index(each.verdict))
