"""One balance study at a time, played in the background. The last report is kept with the saves."""

import threading
from collections.abc import Sequence
from pathlib import Path

from kfdsl.lab.study import Study, Variant
from kfdsl.studio.balance.reports import report_facts, write_report
from kfdsl.studio.errors import Refused, message_of
from kfdsl.studio.payloads import Json
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import KfdslError, own_fault
from kfdsl.support.spelling import counted


class Studies:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock = threading.Lock()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._progress = 0, 0
        self._message: str | None = None
        self._lacks_a_report = False  # whether the report that is kept is of an earlier study than the last

    @property
    def report(self) -> Path:
        return self._workspace.save_file("balance.html")

    @property
    def _is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def status(self) -> Json:
        is_running, (done, total) = self._is_running, self._progress
        return {
            "is_running": is_running,
            "done": done,
            "total": total,
            "message": self._message,
            "lacks_a_report": self._lacks_a_report,
            "report": report_facts(self.report),
        }

    def refuse(self, message: str) -> None:
        """Record why a study could not start. One that is running goes on."""
        with self._lock:
            if self._is_running:
                raise Refused(message)
            self._progress, self._message, self._lacks_a_report = (0, 0), message, True

    def start(self, variants: Sequence[Variant], players: int, games: int, worth: Sequence[str]) -> None:
        study = Study(variants, ("greedy",) * players, games, worth=worth, compares=len(variants) > 1)
        with self._lock:
            if self._is_running:
                raise Refused("a study is running already")
            self._workspace.make_saves()
            self._stop.clear()
            self._progress, self._message = (0, games * study.games_per_round), None
            self._lacks_a_report = True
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

        def set_progress(done: int, total: int) -> None:
            self._progress = done, total

        try:
            findings = run_study(study, progress=set_progress, stop=self._stop)
            remarks = []
            if findings.cut_short:
                remarks.append(
                    f"the study finished {findings.games} of {study.games} games: {findings.cut_short}"
                )
            if findings.failures:
                remarks.append(f"{counted(findings.failed, 'game')} failed: {findings.failures[0].message}")
            self._message = "; ".join(remarks) or None
            if findings.games:
                write_report(self.report, as_html(findings), study.variants[-1].rules)
                self._lacks_a_report = False
        except KfdslError as error:
            self._message = message_of(error)
        except Exception as error:  # nothing above this thread would tell the page
            self._message = own_fault(error)
