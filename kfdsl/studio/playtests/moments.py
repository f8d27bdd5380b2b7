"""The finished game that a remark is in, for the table to show. It is only looked at.

The table takes it for one more game, whose id names the file and the remark. The id holds no path, so only a
file that the report itself would find can be opened.
"""

import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, Response

from kfdsl.bots.registry import is_shipped
from kfdsl.lab.playtests.folder import paths_in
from kfdsl.records.narration import ONLOOKER
from kfdsl.records.save_file import journal_path, load_record
from kfdsl.records.saved_game import Record, Remark
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import HUMAN
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.log_payload import record_payload, remarks_payload
from kfdsl.studio.table.view_payload import view_payload
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.studio.workspace import Workspace
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.fingerprints import fingerprint
from kfdsl.support.refusals import NotFound, Refused
from kfdsl.table.pack_payload import pack_payload
from kfdsl.web.pictures import piece_picture, tile_picture

_NOTHING_TO_DO = {"decision": None, "handover": None, "bot_decides": False, "undo": None}


class _Moment(NamedTuple):
    path: Path
    record: Record
    runner: RecordingRunner
    remark: Remark


def moment_id(path: Path, remark: int) -> str:
    return f"remark-{fingerprint(str(path))}-{remark}"


@lru_cache(maxsize=2)
def _opened(path: Path, stamps: tuple[Stamp, Stamp]) -> tuple[Record, RecordingRunner]:
    """A user's own bot is code, which no request may get run, so its seat is shown as a person's."""
    record = load_record(path)
    seats = tuple(seat if is_shipped(seat) else HUMAN for seat in record.seats)
    return record, RecordingRunner(replace(record, seats=seats))


def moment_routes(workspace: Workspace, workshop: Workshop) -> APIRouter:
    """They must come before the routes of the other games."""
    routes, lock = APIRouter(prefix="/api/games/remark-{file}-{index}"), threading.Lock()

    def find(file: str, index: int) -> _Moment:
        for path, obstacle in paths_in(workspace.save_file("")):
            if not obstacle and fingerprint(str(path)) == file:
                with lock:
                    record, runner = _opened(path, (stamp(path), stamp(journal_path(path))))
                if runner.game.is_over and 0 <= index < len(record.remarks):
                    return _Moment(path, record, runner, record.remarks[index])
        raise NotFound("that remark is not in the saved games any more")

    @routes.get("")
    def view(file: str, index: int, step: int | None = None) -> Json:
        """The table as the remark's author saw it."""
        _, _, runner, remark = find(file, index)
        with lock:
            return view_payload(runner, remark.seat, step) | _NOTHING_TO_DO

    @routes.get("/pack")
    def pack(file: str, index: int) -> Json:
        path, record, _, remark = find(file, index)
        return pack_payload(record.rules, workshop.art) | {"path": str(path), "remark": remark._asdict()}

    @routes.get("/tile.svg")
    def tile(file: str, index: int, tile: str, upgraded: bool = False, turn: int = 0) -> Response:
        return tile_picture(find(file, index).record.rules, workshop.art, tile, upgraded, turn)

    @routes.get("/piece.svg")
    def piece(file: str, index: int, piece: str) -> Response:
        return piece_picture(find(file, index).record.rules, piece, workshop.art)

    @routes.get("/record")
    def record(file: str, index: int) -> Json:
        moment = find(file, index)
        return record_payload(moment.record, moment.runner.game.is_over, moment.path.name)

    @routes.get("/remarks")
    def remarks(file: str, index: int) -> Json:
        return remarks_payload(find(file, index).runner, ONLOOKER)

    @routes.post("/{change}")
    def refuse() -> None:
        raise Refused("this game is only being looked at")

    return routes
