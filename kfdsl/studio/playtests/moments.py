"""The finished game that a remark is in, for the table to show. It is only looked at.

The table takes it for one more game, whose id names the file and the remark. The id holds no path, so only a
file that the report itself would find can be opened.
"""

import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter

from kfdsl.bots.registry import is_shipped
from kfdsl.lab.playtests.folder import paths_in
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.record import Record, Remark
from kfdsl.records.save_file import load_record, save_stamps
from kfdsl.render import Art
from kfdsl.runner.runner import HUMAN
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.routes import FromWindow
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.studio.workspace import Workspace
from kfdsl.support.file_stamps import Stamp
from kfdsl.support.fingerprints import fingerprint
from kfdsl.support.refusals import NotFound, Refused
from kfdsl.table.opening import open_sitting
from kfdsl.table.pack_payload import pack_payload
from kfdsl.table.protocol import Fetch, LookBack, TableMessage, TableView
from kfdsl.table.sitting import Sitting, Window
from kfdsl.web.pictures import table_picture_routes


class _RemarkedGame(NamedTuple):
    path: Path
    record: Record
    sitting: Sitting
    remark: Remark


def moment_id(path: Path, remark: int) -> str:
    return f"remark-{fingerprint(str(path))}-{remark}"


@lru_cache(maxsize=2)
def _opened(path: Path, stamps: tuple[Stamp, Stamp]) -> tuple[Record, Sitting]:
    """A save at the table. No request may get a user's own bot run, so its seat is shown as a person's."""
    record = load_record(path)
    seats = tuple(seat if is_shipped(seat) else HUMAN for seat in record.seats)
    return record, open_sitting(replace(record, seats=seats))


def _to_look_at(view: TableView) -> TableView:
    return {**view, "own_seats": []}


def moment_routes(workspace: Workspace, workshop: Workshop) -> APIRouter:
    """The routes of remarks' games. They must come before those of the other games."""
    routes, lock = APIRouter(prefix="/api/games/remark-{file}-{index}"), threading.Lock()

    def find(file: str, index: int) -> _RemarkedGame:
        for path, obstacle in paths_in(workspace.save_file("")):
            if not obstacle and fingerprint(str(path)) == file:
                with lock:
                    record, sitting = _opened(path, save_stamps(path))
                if sitting.runner.game.is_over and 0 <= index < len(record.remarks):
                    return _RemarkedGame(path, record, sitting, sitting.runner.remarks[index])
        raise NotFound("that remark is not in the saved games any more")

    @routes.post("", response_model=None)
    def ask(file: str, index: int, sent: FromWindow) -> TableMessage:
        """The table as the remark's author saw it."""
        _, _, sitting, remark = find(file, index)
        window = Window(remark.seat, log_mark=sent.log_mark)
        with lock:
            if sent.request is None:
                return {"view": _to_look_at(sitting.view(window)), "answer": {}}
            if not isinstance(sent.request, LookBack | Fetch):
                raise Refused("this game is only being looked at")
            answer = sitting.handle(window, sent.request).answer
            return {"answer": {"view": _to_look_at(answer["view"])} if "view" in answer else answer}

    @routes.get("/pack")
    def pack(file: str, index: int) -> Json:
        path, record, _, remark = find(file, index)
        return {**pack_payload(record.rules, workshop.art), "path": str(path), "remark": remark._asdict()}

    def drawn(file: str, index: int) -> tuple[Ruleset, Art]:
        return find(file, index).record.rules, workshop.art

    routes.include_router(table_picture_routes(drawn))

    return routes
