"""One call of the judge, with what is sure so far as the page shows it."""

from math import isfinite

from kfdsl.lab.judge import answers
from kfdsl.lab.judge.findings import Finding, Judgement
from kfdsl.lab.judge.judging import Judge
from kfdsl.lab.judge.peers import Comparison
from kfdsl.language.ruleset import Tile
from kfdsl.studio.background import Steps
from kfdsl.studio.balance.reports import rules_fingerprint
from kfdsl.studio.payloads import Json


class Measurement:
    """`shown` is only ever replaced whole, so another thread may read it while the judge works."""

    def __init__(self, pack: Comparison, tile: Tile | None) -> None:
        self._judge = Judge(pack, tell=self._note, progress=self._show)
        self._tiles = [tile] if tile else None
        self._findings: list[Json] = []  # of the one thing that has no verdict yet
        self.shown: Json = {"tile": tile and tile.id, "fingerprint": rules_fingerprint(pack.rules)}
        self._show(tile.name if tile else "the pack", 0)

    def steps(self) -> Steps:
        try:
            yield from self._judge.work(self._tiles)
        finally:
            self._show(self.shown["doing"], self.shown["games"])

    def _note(self, judgement: Judgement, finding: Finding | None) -> None:
        if finding:
            line = answers.finding_line(judgement, finding)
            self._findings = [*self._findings, {"tiles": _ids(judgement), "line": line}]
        else:
            self._findings = []

    def _show(self, doing: str, games: int) -> None:
        answer = self._judge.answer
        self.shown = self.shown | {
            "doing": doing,
            "games": games,
            "findings": self._findings,
            "verdicts": [_verdict(each) for each in answer.worst_first()],
            "closing": list(answers.closing_lines(answer)),
        }


def _ids(judgement: Judgement) -> list[str]:
    return [tile.id for tile in judgement.tiles]


def _verdict(judgement: Judgement) -> Json:
    suggestion = judgement.suggestion
    return {
        "tiles": _ids(judgement),
        "verdict": judgement.verdict,
        "headline": answers.headline(judgement),
        "reason": answers.reason(judgement),
        "advice": answers.advice(judgement),
        "details": list(answers.details(judgement)),
        "plot": _plot(judgement),
        "suggestion": suggestion
        and {
            "address": ["tiles", suggestion.change.tile.id, *suggestion.change.field],
            "value": suggestion.change.value,
            "label": answers.change_label(suggestion),
        },
    }


def _plot(judgement: Judgement) -> Json | None:
    """A tile's worth among its deck's, unless its fault lies in something that this would not show."""
    worth = answers.worth_of(judgement)
    if not (worth and judgement.peers and isfinite(worth.band.high)):
        return None
    if judgement.has_fault and worth is not judgement.worst:
        return None
    (tile,) = judgement.tiles
    return {
        "name": tile.name,
        "lead": worth.interval._asdict(),
        "weak_below": worth.band.low if isfinite(worth.band.low) else None,
        "strong_above": worth.band.high,
        "peers": [{"name": peer.name, "worth": peer.worth} for peer in judgement.peers if peer.id != tile.id],
    }
