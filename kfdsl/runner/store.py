"""The games in a pack's saves folder. Each is written after every move, as `kfdsl play --save` writes it."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kfdsl.records.saved_game import LARGEST_SAVE, Record, load_record, save_record
from kfdsl.runner.runner import Match
from kfdsl.studio.errors import NotFound, Refused
from kfdsl.studio.payloads import Json
from kfdsl.studio.workspace import Premises, Stamp, stamp
from kfdsl.support.diagnostics import KfdslError, PackError
from kfdsl.yamlio.encoding import file_text

_FILE = re.compile(r"game-([1-9][0-9]{0,8})\.json")
_MOST_OPEN = 8


class SavedGames:
    def __init__(self, premises: Premises) -> None:
        self._premises = premises
        self._lock = threading.RLock()
        self._open: dict[int, tuple[Stamp, Match]] = {}

    def path(self, id: int) -> Path:
        return self._premises.save_file(f"game-{id}.json")

    def _ids(self) -> list[int]:
        names = (_FILE.fullmatch(path.name) for path in self._premises.saves.glob("game-*.json"))
        return sorted((int(name[1]) for name in names if name), reverse=True)

    def listing(self) -> list[Json]:
        """Newest first. No game is replayed for this, so only plain damage shows."""
        return [{"id": id, **self._heading(id)} for id in self._ids()]

    def _heading(self, id: int) -> Json:
        try:
            path = self.path(id)
            save = json.loads(file_text(path, LARGEST_SAVE))
            return {
                "pack": str(save["pack"]["name"]),
                "players": [str(player["name"]) for player in save["players"]],
                "moves": len(save["moves"]),
                "saved": path.stat().st_mtime,
            }
        except (KfdslError, OSError, ValueError, LookupError, TypeError, RecursionError):
            return {"message": f"game-{id}.json cannot be read, and is left as it is"}

    def create(self, record: Record) -> int:
        match = Match(record)
        with self._lock:
            id = max(self._ids(), default=0) + 1
            self._premises.make_saves()
            self._write(id, match)
        return id

    def open(self, id: int) -> Match:
        """Read again if its file has changed, as it does under `kfdsl play --resume`."""
        with self._lock:
            now = stamp(self.path(id))
            if now is None:
                raise NotFound(f"there is no game {id}")
            if id not in self._open or self._open[id][0] != now:
                self._keep(id, now, Match(load_record(self.path(id))))
            return self._open[id][1]

    @contextmanager
    def changing(self, id: int) -> Iterator[Match]:
        """The game is saved afterwards. If it cannot be, it stays as its file has it."""
        match = self.open(id)
        with match.lock:
            try:
                yield match
            except PackError:  # it may have struck halfway through a move
                self._open.pop(id, None)
                raise
            with self._lock:
                known, current = self._open.pop(id, (None, None))
                if current is not match or known != stamp(self.path(id)):
                    raise Refused("the game's file has changed, so this move was not made")
                self._write(id, match)

    def delete(self, id: int) -> None:
        with self._lock:
            self._open.pop(id, None)
            self.path(id).unlink(missing_ok=True)

    def _write(self, id: int, match: Match) -> None:
        save_record(match.record, self.path(id))
        self._keep(id, stamp(self.path(id)), match)

    def _keep(self, id: int, now: Stamp, match: Match) -> None:
        self._open[id] = now, match
        if len(self._open) > _MOST_OPEN:
            del self._open[next(iter(self._open))]
