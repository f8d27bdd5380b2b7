"""One balance study at a time, played in the background. The last report is kept with the saves."""

import threading
from collections.abc import Sequence
from pathlib import Path

from kfdsl.lab.study import Study, Variant
from kfdsl.runner.runner import USUAL_BOT
from kfdsl.studio.background import SteppedJob, Steps
from kfdsl.studio.balance.reports import report_facts, write_report
from kfdsl.studio.payloads import Json
from kfdsl.studio.workspace import Workspace
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import counted


class Studies:
    def __init__(self, workspace: Workspace, job: SteppedJob) -> None:
        self._workspace = workspace
        self._lock = threading.Lock()
        self._job = job
        self._lacks_a_report = False  # whether the report that is kept is of an earlier study than the last

    @property
    def report(self) -> Path:
        return self._workspace.save_file("balance.html")

    def status(self) -> Json:
        return self._job.status() | {
            "lacks_a_report": self._lacks_a_report,
            "report": report_facts(self.report),
        }

    def refuse(self, message: str) -> None:
        """Record why a study could not start. One that is running goes on."""
        with self._lock:
            if self._job.is_running:
                raise Refused(message)
            self._job.progress, self._job.message, self._lacks_a_report = (0, 0), message, True

    def start(self, variants: Sequence[Variant], players: int, games: int) -> None:
        study = Study(variants, (USUAL_BOT,) * players, games, compares=len(variants) > 1)
        with self._lock:
            if self._job.is_running:
                raise Refused("a study is running already")
            self._workspace.make_saves()
            self._lacks_a_report = True
            self._job.start(self._steps(study), games * len(variants))

    def stop(self) -> None:
        """Stop the study, and report the games that it has finished."""
        self._job.stop()

    def _steps(self, study: Study) -> Steps:
        from kfdsl.lab.report.html import as_html
        from kfdsl.lab.run.running import StudyRun

        run = StudyRun(study)
        yield from run.work(self._job.workers)
        findings, remarks = run.findings(), []
        if findings.cut_short:
            remarks.append(
                f"the study finished {findings.games} of {study.games} games: {findings.cut_short}"
            )
        if findings.failures:
            remarks.append(f"{counted(findings.failed, 'game')} failed: {findings.failures[0].message}")
        self._job.message = "; ".join(remarks) or None
        if findings.games:
            write_report(self.report, as_html(findings), study.variants[-1].rules)
            self._lacks_a_report = False
