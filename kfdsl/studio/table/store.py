"""The numbered games in a folder of saves, for a server whose requests come on many threads."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from kfdsl.language.ruleset import Ruleset
from kfdsl.records.record import Record
from kfdsl.records.save_file import journal_path, load_record, save_stamps
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import HUMAN
from kfdsl.studio.payloads import Json
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import KfdslError, PackError
from kfdsl.support.file_stamps import Stamp
from kfdsl.support.refusals import NotFound, Refused
from kfdsl.table.opening import GameSummary, open_sitting, summary_of
from kfdsl.table.sitting import Sitting

_FILE = re.compile(r"game-([1-9][0-9]{0,8})\.json")
_MOST_CACHED = 8


@dataclass
class _OpenGame:
    sitting: Sitting
    stamps: tuple[Stamp, Stamp]
    lock: threading.Lock = field(default_factory=threading.Lock)


class GameStore:
    def __init__(self, folder: Workspace, within: str = "") -> None:
        """`within` is a folder inside the saves, with its slash."""
        self._folder, self._within = folder, within
        self._lock = threading.RLock()
        self._cache: dict[int, _OpenGame] = {}
        self._summaries: dict[int, tuple[tuple[Stamp, Stamp], GameSummary]] = {}

    def path(self, id: int) -> Path:
        return self._folder.save_file(f"{self._within}game-{id}.json")

    def _ids(self) -> list[int]:
        names = (_FILE.fullmatch(path.name) for path in self._folder.saves.glob(f"{self._within}game-*.json"))
        return sorted((int(name[1]) for name in names if name), reverse=True)

    def listing(self) -> list[Json]:
        """All games, newest first. One is replayed for this only when its file has changed."""
        return [{"id": id, **self.summary(id)} for id in self._ids()]

    def summary(self, id: int) -> Json:
        try:
            path, stamps = self.path(id), save_stamps(self.path(id))
            if id not in self._summaries or self._summaries[id][0] != stamps:
                record = load_record(path)
                without_bots = replace(record, seats=(HUMAN,) * len(record.seats))
                self._summaries[id] = stamps, summary_of(RecordingRunner(without_bots, is_discreet=True))
            return {**self._summaries[id][1], "saved": path.stat().st_mtime}
        except (KfdslError, OSError):
            return {"message": f"game-{id}.json cannot be read, and is left as it is"}

    def create(self, record: Record) -> int:
        sitting = open_sitting(record)
        with self._lock:
            id = max(self._ids(), default=0) + 1
            self._folder.make_saves()
            sitting.runner.save_as(self.path(id))
            self._remember(id, _OpenGame(sitting, save_stamps(self.path(id))))
        return id

    def delete(self, id: int) -> None:
        with self._lock:
            self._cache.pop(id, None)
            self.path(id).unlink(missing_ok=True)
            journal_path(self.path(id)).unlink(missing_ok=True)

    def rules(self, id: int) -> Ruleset:
        """A game's rules. They never change, so this does not wait for a bot that is thinking."""
        return self._open(id).sitting.runner.game.rules

    @contextmanager
    def using(self, id: int) -> Iterator[Sitting]:
        """A game, for one thread at a time. If a change cannot be saved, it goes on with a `save_error`."""
        game = self._open(id)
        with game.lock:
            try:
                yield game.sitting
            except PackError:  # it may have come halfway through a move, so the file is read again
                self._cache.pop(id, None)
                raise
            if game.sitting.runner.is_unsaved:
                with self._lock:
                    if self._cache.get(id) is not game or game.stamps != save_stamps(self.path(id)):
                        self._cache.pop(id, None)
                        raise Refused("the game's file has changed, so this move was not made")
                    game.sitting.runner.save(whole=True, durable=True)
                    game.stamps = save_stamps(self.path(id))

    def _open(self, id: int) -> _OpenGame:
        """A game in memory, read again if its file has changed, as under `kfdsl play --resume`."""
        with self._lock:
            path, stamps = self.path(id), save_stamps(self.path(id))
            if stamps[0] is None:
                raise NotFound(f"there is no game {id}")
            game = self._cache.get(id)
            if game is None or game.stamps != stamps:
                game = _OpenGame(open_sitting(load_record(path), path), stamps)
            self._remember(id, game)
            return game

    def _remember(self, id: int, game: _OpenGame) -> None:
        """Keep a game in memory. Those used longest ago make room, unless they have unsaved moves."""
        self._cache.pop(id, None)
        self._cache[id] = game
        for old_id, old in list(self._cache.items())[:-_MOST_CACHED]:
            if not old.sitting.runner.save_error and not old.lock.locked():
                del self._cache[old_id]
