"""The numbered games in a folder of saves, for a server whose requests come on many threads."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from kfdsl.bots.registry import is_shipped
from kfdsl.engine.game import Game
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.save_file import journal_path, load_record
from kfdsl.records.saved_game import Record
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import HUMAN, NotAllowed
from kfdsl.support.diagnostics import KfdslError, PackError
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.refusals import NotFound

HOST_LINKS, HOST_LOCK = "host.links", "host.lock"  # what a host keeps beside its games
_FILE = re.compile(r"game-([1-9][0-9]{0,8})\.json")
_MOST_CACHED = 8


class SavesFolder(Protocol):
    @property
    def saves(self) -> Path: ...

    def save_file(self, name: str) -> Path: ...

    def make_saves(self) -> None: ...


@dataclass
class _OpenGame:
    runner: RecordingRunner
    stamps: tuple[Stamp, Stamp]
    lock: threading.Lock = field(default_factory=threading.Lock)


class GameStore:
    def __init__(self, folder: SavesFolder) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._cache: dict[int, _OpenGame] = {}
        self._summaries: dict[int, tuple[tuple[Stamp, Stamp], dict[str, Any]]] = {}

    def path(self, id: int) -> Path:
        return self._folder.save_file(f"game-{id}.json")

    def _stamps(self, id: int) -> tuple[Stamp, Stamp]:
        return stamp(self.path(id)), stamp(journal_path(self.path(id)))

    def _ids(self) -> list[int]:
        names = (_FILE.fullmatch(path.name) for path in self._folder.saves.glob("game-*.json"))
        return sorted((int(name[1]) for name in names if name), reverse=True)

    def listing(self) -> list[dict[str, Any]]:
        """Newest first. A game is replayed for this only when its file has changed."""
        return [{"id": id, **self._summary(id)} for id in self._ids()]

    def _summary(self, id: int) -> dict[str, Any]:
        try:
            path, stamps = self.path(id), self._stamps(id)
            if id not in self._summaries or self._summaries[id][0] != stamps:
                self._summaries[id] = stamps, summary_of(load_record(path).game())
            return self._summaries[id][1] | {"saved": path.stat().st_mtime}
        except (KfdslError, OSError):
            return {"message": f"game-{id}.json cannot be read, and is left as it is"}

    def create(self, record: Record) -> int:
        runner = shipped_bots_runner(record, None)
        with self._lock:
            id = max(self._ids(), default=0) + 1
            self._folder.make_saves()
            runner.save_as(self.path(id))
            self._remember(id, _OpenGame(runner, self._stamps(id)))
        return id

    def delete(self, id: int) -> None:
        with self._lock:
            self._cache.pop(id, None)
            self.path(id).unlink(missing_ok=True)
            journal_path(self.path(id)).unlink(missing_ok=True)

    def rules(self, id: int) -> Ruleset:
        """They never change, so this does not wait for a bot that is thinking."""
        return self._open(id).runner.game.rules

    @contextmanager
    def reading(self, id: int) -> Iterator[RecordingRunner]:
        game = self._open(id)
        with game.lock:
            yield game.runner

    @contextmanager
    def changing(self, id: int) -> Iterator[RecordingRunner]:
        """The game is saved afterwards. If that fails it goes on in memory, and has a `save_error`."""
        game = self._open(id)
        with game.lock:
            try:
                yield game.runner
            except PackError:  # it may have come halfway through a move, so the file is read again
                self._cache.pop(id, None)
                raise
            with self._lock:
                if self._cache.get(id) is not game or game.stamps != self._stamps(id):
                    self._cache.pop(id, None)
                    raise NotAllowed("the game's file has changed, so this move was not made")
                game.runner.save(whole=True)
                game.stamps = self._stamps(id)

    def _open(self, id: int) -> _OpenGame:
        """The file is read again if it has changed, as it does under `kfdsl play --resume`."""
        with self._lock:
            path, stamps = self.path(id), self._stamps(id)
            if stamps[0] is None:
                raise NotFound(f"there is no game {id}")
            game = self._cache.get(id)
            if game is None or game.stamps != stamps:
                game = _OpenGame(shipped_bots_runner(load_record(path), path), stamps)
            self._remember(id, game)
            return game

    def _remember(self, id: int, game: _OpenGame) -> None:
        """The games that were used longest ago make room, but never one with moves that are not saved."""
        self._cache.pop(id, None)
        self._cache[id] = game
        for old_id, old in list(self._cache.items())[:-_MOST_CACHED]:
            if not old.runner.save_error and not old.lock.locked():
                del self._cache[old_id]


def summary_of(game: Game) -> dict[str, Any]:
    """For a list of games. `winners` is None until the end."""
    return {
        "pack": game.rules.name,
        "players": game.names,
        "moves": len(game.history),
        "winners": [game.names[seat] for seat in game.winners()] if game.is_over else None,
    }


def shipped_bots_runner(record: Record, path: Path | None) -> RecordingRunner:
    # A user's own bot is code, and no request to a server may get code run.
    for seat in record.seats:
        if seat != HUMAN and not is_shipped(seat):
            raise NotAllowed(f'a server seats only its own bots: go on with "{seat}" in "kfdsl play"')
    return RecordingRunner(record, path)
