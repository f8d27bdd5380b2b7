"""The report on the workspace's saves, made in the background. Nothing of it is written to disk."""

import threading

from kfdsl.lab.playtests.findings import GameSet, Playtests, read_playtests
from kfdsl.lab.stats.findings import Findings
from kfdsl.studio.background import SteppedJob, Steps
from kfdsl.studio.payloads import Json
from kfdsl.studio.workspace import Workspace
from kfdsl.support.refusals import Refused


class Reports:
    def __init__(self, workspace: Workspace, job: SteppedJob) -> None:
        self._workspace = workspace
        self._lock, self._job = threading.Lock(), job
        self._bots: dict[tuple[str, int], Findings] = {}  # kept, so that new saves need no new study
        self._reports_made = 0
        self.latest: Playtests | None = None

    def status(self) -> Json:
        status, latest = self._job.status(), self.latest
        return status | {"number": self._reports_made, "games": latest.games if latest else 0}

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

    def _steps(self, games: int) -> Steps:
        saves = self._workspace.save_file("")
        playtests = read_playtests(saves) if saves.is_dir() else Playtests(saves, [])
        if games:
            yield from self._let_bots_play(playtests.sets, games)
        for each in playtests.sets:
            each.bots = self._bots.get(_key(each))
        self.latest = playtests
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
