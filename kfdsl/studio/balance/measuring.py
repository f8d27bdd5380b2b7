"""One measurement at a time, of a tile or of the whole pack, made in the background."""

import threading
from typing import TYPE_CHECKING

from kfdsl.lab.judge.peers import Comparison
from kfdsl.language.ruleset import Tile
from kfdsl.studio.background import SteppedJob
from kfdsl.studio.payloads import Json

if TYPE_CHECKING:
    from kfdsl.studio.balance.measurement import Measurement


class Measurer:
    def __init__(self, job: SteppedJob) -> None:
        self._lock = threading.Lock()
        self._job = job
        self._last: Measurement | None = None

    def status(self) -> Json:
        return self._job.status() | (self._last.shown if self._last else {})

    def start(self, pack: Comparison, tile: Tile | None) -> None:
        """Start measuring a tile, or else the whole pack, in place of what is being measured."""
        from kfdsl.studio.balance.measurement import Measurement  # the judge is slow to import

        with self._lock:
            self.stop()
            self._last = Measurement(pack, tile)
            self._job.start(self._last.steps())

    def stop(self) -> None:
        self._job.stop()
