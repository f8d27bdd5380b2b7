"""The files that lie beside saved games."""

from contextlib import suppress
from pathlib import Path

from kfdsl.records.save_file import SaveFile, journal_path, load_record
from kfdsl.support.diagnostics import PackError

HOST_LINKS, HOST_LOCK, HOST_REACH = "host.links", "host.lock", "host.reach"
EDITS_FILE = "unsaved-edits.json"


def games_in(folder: Path) -> int:
    """How many numbered games a server has saved there."""
    return len(list(folder.glob("game-*.json")))


def merge_journal(path: Path) -> None:
    """Make a save whole by itself, if that can be done. A game in memory may be halfway through a move."""
    if journal_path(path).exists():
        with suppress(PackError):
            SaveFile(path).write(load_record(path))
