"""The report on the workspace's saves, made in the background. It is shown while its tiles are judged."""

import threading

from kfdsl.lab.playtests.findings import GameSet, Playtests, read_playtests
from kfdsl.lab.playtests.judging import judge, recall_answers
from kfdsl.lab.stats.findings import Findings
from kfdsl.studio.background import SteppedJob, Steps
from kfdsl.studio.payloads import Json
from kfdsl.studio.workspace import Workspace
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import counted


class Reports:
    def __init__(self, workspace: Workspace, job: SteppedJob, judging: SteppedJob) -> None:
        self._workspace = workspace
        self._lock, self._job = threading.Lock(), job
        self._judging, self._judged_now = judging, ""
        self._bots: dict[tuple[str, int], Findings] = {}  # kept, so that new saves need no new study
        self._reports_made = 0
        self.latest: Playtests | None = None

    def status(self) -> Json:
        status, judging, latest = self._job.status(), self._judging.status(), self.latest
        return status | {
            "is_running": status["is_running"] or judging["is_running"],
            "is_being_made": status["is_running"],
            "judging": self._judged_now if judging["is_running"] else None,
            "message": status["message"] or judging["message"],
            "number": self._reports_made,
            "games": latest.games if latest else 0,
        }

    def start(self, games: int) -> None:
        """Read the saves again, and let the bots play so many games of each set, unless that is 0."""
        with self._lock:
            if self._job.is_running:
                if games:
                    raise Refused("a report is being made already")
                return
            self._job.start(self._steps(games))

    def stop(self) -> None:
        """Stop the bots, and report the games that they have finished."""
        self._job.stop()
        self._judging.stop()

    def _steps(self, games: int) -> Steps:
        saves = self._workspace.save_file("")
        playtests = read_playtests(saves) if saves.is_dir() else Playtests(saves, [])
        if games:
            yield from self._let_bots_play(playtests.sets, games)
        for each in playtests.sets:
            each.bots = self._bots.get(_key(each))
        unanswered = recall_answers(playtests)
        self.latest = playtests
        self._reports_made += 1
        if unanswered and not self._judging.is_running and not self._job.stopping.is_set():
            self._judging.start(self._judge())

    def _judge(self) -> Steps:
        """Judge tile after tile of the latest report, which may be a new one by the time each is done."""

        def set_progress(doing: str, games: int) -> None:
            self._judged_now = f"Measuring {doing}: {counted(games, 'game')} so far"

        tried = set()
        while self.latest and (
            due := [each for each in recall_answers(self.latest) if each.key not in tried]
        ):
            tried.add(due[0].key)
            set_progress(due[0].tile.name, 0)
            yield from judge(due[0], set_progress)
            recall_answers(self.latest)
            self._reports_made += 1

    def _let_bots_play(self, sets: list[GameSet], games: int) -> Steps:
        from kfdsl.lab.run.running import StudyRun

        for index, each in enumerate(sets):
            if not self._job.stopping.is_set():
                run = StudyRun(each.study(games))
                yield from run.work(self._job.workers, index * games, len(sets) * games)
                self._bots[_key(each)] = run.findings()


def _key(games: GameSet) -> tuple[str, int]:
    return games.version.digest, games.players
