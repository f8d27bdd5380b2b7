"""The report on the workspace's saves, made in the background. Nothing of it is written to disk."""

import threading
from dataclasses import replace

from kfdsl.lab.playtests.findings import GameSet, Playtests, read_playtests
from kfdsl.lab.playtests.sections import remark_heading
from kfdsl.lab.stats.findings import Findings
from kfdsl.studio.errors import Refused, message_of
from kfdsl.studio.payloads import Json
from kfdsl.studio.playtests.moments import moment_id
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import KfdslError, own_fault


class Reports:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._thread: threading.Thread | None = None
        self._progress = 0, 0
        self._message: str | None = None
        self._bots: dict[tuple[str, int], Findings] = {}  # kept, so that new saves need no new study
        self._reports_made = 0
        self.latest: Playtests | None = None

    @property
    def _is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def status(self) -> Json:
        is_running, (done, total) = self._is_running, self._progress
        latest = self.latest
        return {
            "is_running": is_running,
            "done": done,
            "total": total,
            "message": self._message,
            "number": self._reports_made,
            "games": latest.games if latest else 0,
            "remarks": _remarks(latest) if latest else [],
        }

    def start(self, games: int) -> None:
        """Read the saves again, and let the bots play so many games of each set, unless that is 0."""
        with self._lock:
            if self._is_running:
                if games:
                    raise Refused("a report is being made already")
                return
            self._stop.clear()
            self._progress, self._message = (0, 0), None
            self._thread = threading.Thread(target=self._run, args=(games,), daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """The bots' games that have finished are reported."""
        self._stop.set()
        if self._thread:
            self._thread.join()

    def _run(self, games: int) -> None:
        try:
            saves = self._workspace.save_file("")
            playtests = read_playtests(saves) if saves.is_dir() else Playtests(saves, [], [])
            if games:
                self._let_bots_play(playtests.sets, games)
            sets = [each.beside(self._bots.get(_key(each))) for each in playtests.sets]
            self.latest = replace(playtests, sets=sets)
            self._reports_made += 1
        except KfdslError as error:
            self._message = message_of(error)
        except Exception as error:  # nothing above this thread would tell the page
            self._message = own_fault(error)

    def _let_bots_play(self, sets: list[GameSet], games: int) -> None:
        from kfdsl.lab.run.running import run_study

        for index, each in enumerate(sets):

            def set_progress(done: int, total: int, before: int = index * games) -> None:
                self._progress = before + done, len(sets) * games

            if not self._stop.is_set():
                self._bots[_key(each)] = run_study(each.study(games), progress=set_progress, stop=self._stop)


def _key(games: GameSet) -> tuple[str, int]:
    return games.games[0].version, games.players


def _remarks(playtests: Playtests) -> list[Json]:
    return [
        {
            "heading": remark_heading(playtests, file, remark),
            "text": remark.text,
            "moment": moment_id(file.path, remark.index),
        }
        for file, remark in playtests.remarks
    ]
