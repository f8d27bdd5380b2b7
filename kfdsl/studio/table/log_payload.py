"""A game's past, for the page: its log, its remarks and its saved form."""

from kfdsl.engine.state.state import NOBODY
from kfdsl.records.narration import LogLine, narrate
from kfdsl.records.saved_game import Record, record_text
from kfdsl.runner.recording import RecordingRunner
from kfdsl.studio.payloads import Json
from kfdsl.support.refusals import Refused


def log_payload(runner: RecordingRunner, viewer: int, step: int, mark: str = "") -> Json:
    """The log up to `step`. `mark` is the `log_mark` that the page was last sent.

    The page keeps its lines from before the step `log_from`, and puts `log` after them. It gets the whole log
    after an undo, and when the viewer has changed.
    """
    series = f"{viewer}.{runner.undone}."
    known = mark.removeprefix(series)
    first = min(int(known), step + 1) if known != mark and known.isdecimal() else 0
    lines = [
        _line(number, line)
        for number in range(first, step + 1)
        for line in narrate(runner.scenes[number], runner.game.table, viewer)
    ]
    return {"log": lines, "log_from": first, "log_mark": f"{series}{step + 1}"}


def remarks_payload(runner: RecordingRunner, viewer: int) -> Json:
    """A remark may tell its writer's secrets, so until the end only they see it."""
    shown = [remark for remark in runner.remarks if remark.seat == viewer or runner.game.is_over]
    return {"remarks": [remark._asdict() for remark in shown]}


def record_payload(record: Record, is_over: bool, name: str) -> Json:
    if not is_over:
        raise Refused("a saved game holds every secret, so it is sent only when the game is over")
    return {"name": name, "text": record_text(record, name).encode("utf-8", "replace").decode()}


def _line(step: int, line: LogLine) -> Json:
    kind = "season" if line.season is not None else "move" if line.is_move else "event"
    return {"step": step, "kind": kind, "seat": None if line.seat == NOBODY else line.seat, "text": line.text}
