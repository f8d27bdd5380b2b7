"""The log, of which a page is sent only the lines that it lacks, and the players' remarks."""

from kfdsl.engine.state.state import NOBODY
from kfdsl.records.narration import LogLine, narrate
from kfdsl.runner.recording import RecordingRunner
from kfdsl.studio.payloads import Json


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


def _line(step: int, line: LogLine) -> Json:
    kind = "season" if line.season is not None else "move" if line.is_move else "event"
    return {"step": step, "kind": kind, "seat": None if line.seat == NOBODY else line.seat, "text": line.text}
