"""The judgement of one tile at a time, made in the background."""

import threading
from math import isfinite
from typing import TYPE_CHECKING

from kfdsl.lab.judge.peers import Comparison
from kfdsl.language.ruleset import Tile
from kfdsl.studio.background import SteppedJob, Steps
from kfdsl.studio.balance.reports import rules_fingerprint
from kfdsl.studio.payloads import Json

if TYPE_CHECKING:
    from kfdsl.lab.judge.findings import Judgement


class Measurer:
    def __init__(self, job: SteppedJob) -> None:
        self._lock = threading.Lock()
        self._job = job
        self._status: Json = {"tile": None}

    def status(self) -> Json:
        return self._job.status() | self._status

    def start(self, pack: Comparison, tile: Tile, players: int) -> None:
        """Start measuring a tile, in place of any that is being measured."""
        with self._lock:
            self.stop()
            self._status = {
                "tile": tile.id,
                "fingerprint": rules_fingerprint(pack.rules),
                "doing": tile.name,
                "games": 0,
                "answer": None,
            }
            self._job.start(self._steps(pack, tile, players))

    def stop(self) -> None:
        self._job.stop()

    def _steps(self, pack: Comparison, tile: Tile, players: int) -> Steps:
        from kfdsl.lab.executors import open_executor
        from kfdsl.lab.executors.work import Stopped, finish
        from kfdsl.lab.judge.judging import Judge

        def set_progress(doing: str, games: int) -> None:
            self._status.update(doing=doing, games=games)

        def tell(judgement: "Judgement", finding: object) -> None:
            if finding is None:
                self._status["answer"] = _answer(judgement)

        try:
            with open_executor() as executor:
                judge = Judge(pack, players, tell=tell, progress=set_progress)
                tell(finish(judge.work([tile]), executor, self._job.stopping).tiles[0], None)
                yield 1, 1
        except Stopped:
            self._job.message = "It was stopped before it had finished."


def _answer(judgement: "Judgement") -> Json:
    from kfdsl.lab.judge import answers

    suggestion, worth = judgement.suggestion, answers.worth_of(judgement)
    is_plotted = worth and isfinite(worth.band.high)
    return {
        "name": answers.name_of(judgement),
        "verdict": judgement.verdict,
        "headline": answers.headline(judgement),
        "reasons": [answers.reason(judgement), *answers.details(judgement), answers.CAVEAT],
        "advice": answers.advice(judgement),
        "worth": worth and worth.interval._asdict(),
        "band": {"weak_below": max(worth.band.low, -worth.band.high), "strong_above": worth.band.high}
        if worth and is_plotted
        else None,
        "peers": [{"name": peer.name, "worth": peer.worth} for peer in judgement.peers],
        "suggestion": suggestion
        and {
            "address": ["tiles", suggestion.change.tile.id, *suggestion.change.field],
            "value": suggestion.change.value,
            "label": answers.change_label(suggestion),
        },
    }
