"""The judgement of one tile at a time, made in the background."""

import threading
from typing import TYPE_CHECKING

from kfdsl.lab.judge.peers import Comparison
from kfdsl.language.ruleset import Tile
from kfdsl.studio.background import SteppedJob, Steps
from kfdsl.studio.balance.reports import rules_fingerprint
from kfdsl.studio.payloads import Json

if TYPE_CHECKING:
    from kfdsl.lab.judge.judging import Judgement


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
        from kfdsl.lab.judge.experiment import Session, Stopped
        from kfdsl.lab.judge.judging import Judge

        def set_progress(doing: str, games: int) -> None:
            self._status.update(doing=doing, games=games)

        try:
            with open_executor() as executor:
                judge = Judge(Session(executor, self._job.stopping, set_progress), players)
                judgement = judge.weigh(pack, tile)
                self._status["answer"] = _answer(judgement)
                yield 1, 2
                self._status["answer"] = _answer(judge.explain(judgement))
        except Stopped:
            self._job.message = "It was stopped before it had finished."


def _answer(judgement: "Judgement") -> Json:
    from kfdsl.lab.judge import answers

    suggestion = judgement.suggestion
    return {
        "name": judgement.tile.name,
        "verdict": judgement.verdict,
        "headline": answers.headline(judgement),
        "reasons": [*answers.reasons(judgement), answers.CAVEAT],
        "advice": answers.advice(judgement),
        "worth": judgement.worth and judgement.worth._asdict(),
        "band": judgement.band and judgement.band._asdict(),
        "peers": [{"name": peer.name, "worth": peer.worth} for peer in judgement.peers],
        "suggestion": suggestion
        and {
            "address": ["tiles", judgement.tile.id, *suggestion.dial.field],
            "value": suggestion.dial.value_at(suggestion.number),
            "label": answers.change_label(suggestion),
        },
    }
