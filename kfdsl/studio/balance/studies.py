"""One balance study at a time, played in the background. The last report is kept with the saves."""

import threading
from collections.abc import Sequence
from pathlib import Path

from kfdsl.lab.study import Study, Variant
from kfdsl.studio.errors import Refused, message_of
from kfdsl.studio.payloads import Json, fingerprint
from kfdsl.studio.workspace import Premises, stamp
from kfdsl.support.diagnostics import KfdslError, own_fault
from kfdsl.support.spelling import counted
from kfdsl.yamlio.atomic_write import write_atomically


class Studies:
    def __init__(self, premises: Premises) -> None:
        self._premises = premises
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._progress = 0, 0
        self._message: str | None = None

    @property
    def report(self) -> Path:
        return self._premises.save_file("balance.html")

    @property
    def _is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def status(self) -> Json:
        is_running, (done, total) = self._is_running, self._progress
        written = stamp(self.report)
        return {
            "is_running": is_running,
            "done": done,
            "total": total,
            "message": self._message,
            "report": written and fingerprint(written),
        }

    def start(self, variants: Sequence[Variant], players: int, games: int, worth: Sequence[str]) -> None:
        study = Study(variants, ("greedy",) * players, games, worth=worth, compares=len(variants) > 1)
        with self._lock:
            if self._is_running:
                raise Refused("a study is running already")
            self._premises.make_saves()
            self._stop.clear()
            self._progress, self._message = (0, games * study.games_per_round), None
            self._thread = threading.Thread(target=self._run, args=(study,), daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """The games that have finished are reported."""
        self._stop.set()
        if self._thread:
            self._thread.join()

    def _run(self, study: Study) -> None:
        from kfdsl.lab.report.html import as_html
        from kfdsl.lab.run.running import run_study

        def note(done: int, total: int) -> None:
            self._progress = done, total

        try:
            findings = run_study(study, progress=note, stop=self._stop)
            if findings.cut_short:
                self._message = (
                    f"the study finished {findings.games} of {study.games} games: {findings.cut_short}"
                )
            if findings.failures:
                self._message = f"{counted(findings.failed, 'game')} failed: {findings.failures[0].message}"
            if findings.games:
                write_atomically(self.report, as_html(findings).encode("utf-8", "replace"))
        except KfdslError as error:
            self._message = message_of(error)
        except Exception as error:  # nothing above this thread would tell the page
            self._message = own_fault(error)
