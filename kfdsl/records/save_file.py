"""A saved game on disk: its JSON document, and beside it a journal of the moves made since.

Writing the document takes longer as a game grows, and adding a line to the journal does not. The journal's
first line is the hash of the document that it continues, so one that a crash left behind does no harm. It has
no draws, as they follow from the document's seed.
"""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from kfdsl.packs.files import real_path
from kfdsl.packs.tools.export import resolved
from kfdsl.records.position_forms import LONGEST_GAME
from kfdsl.records.record import Record, migrated, with_moves
from kfdsl.records.saved_game import LARGEST_SAVE, read_record, record_text, too_long
from kfdsl.support.diagnostics import Diagnostic, IllegalMove, PackError, Span
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.memo import Memo
from kfdsl.yamlio.atomic_write import OWNER_ONLY, sync, sync_folder, write_atomically
from kfdsl.yamlio.encoding import file_bytes, file_text

_FEWEST_MOVES_BETWEEN_WRITES = 32


def journal_path(path: Path) -> Path:
    document = real_path(path)
    return document.parent / f"{document.name}.journal"


def save_stamps(path: Path) -> tuple[Stamp, Stamp]:
    """A value that changes whenever a saved game or its journal does."""
    return stamp(path), stamp(journal_path(path))


def load_record(path: Path) -> Record:
    """A saved game with the moves of its journal. Raises PackError unless the whole game replays."""
    text = file_text(path, LARGEST_SAVE)
    record = read_record(text, str(path))
    lines = journal_lines(path, text)
    try:
        return migrated(with_moves(record, [str(json.loads(line)) for line in lines]) if lines else record)
    except (IllegalMove, ValueError, RecursionError):
        message = "this journal of a saved game is damaged: its moves cannot be replayed"
        help = f"move it away, and {path.name} opens as it was after move {len(record.moves)}"
        raise PackError([Diagnostic("damaged-save", message, Span(str(journal_path(path))), help)]) from None


def journal_lines(path: Path, document: str) -> list[bytes]:
    """The moves that follow the document, one a line. A last line that a crash cut short is left out."""
    journal = journal_path(path)
    if not journal.is_file():
        return []
    lines = file_bytes(journal, LARGEST_SAVE).split(b"\n")[:-1]
    return lines[1:] if lines[:1] == [_hash(document).encode()] else []


def _hash(document: str) -> str:
    return sha256(document.encode("utf-8", "replace")).hexdigest()


def _write_at(path: Path, offset: int, data: bytes, durable: bool) -> None:
    """Write into a file without a file object, which takes longer to make than the writing does."""
    descriptor = os.open(path, os.O_WRONLY | getattr(os, "O_BINARY", 0))
    try:
        os.lseek(descriptor, offset, os.SEEK_SET)
        while data:
            data = data[os.write(descriptor, data) :]
        if durable:
            sync(descriptor)
    finally:
        os.close(descriptor)


class SaveFile:
    """One game's file, which only its owner can read. After a kill, it opens with every saved move."""

    def __init__(self, path: Path) -> None:
        self.path, self.journal = path, journal_path(path)
        self._packs = Memo(resolved, room=1)  # resolving takes longer than all the rest of a document
        self.start_over()

    def start_over(self) -> None:
        """Make the next update write the whole document, as the game no longer continues the one on disk."""
        self._document_hash: str | None = None
        self._write_error: PackError | None = None
        self._moves_saved = self._journal_bytes = self._synced_bytes = self._next_write = 0

    def write(self, record: Record) -> None:
        """Replace the document, but never with one that could not be opened. Raises PackError."""
        moves = len(record.moves)
        # Each document has four times the moves of the last, so the early ones add little to the cost.
        self._next_write = moves + max(3 * moves, _FEWEST_MOVES_BETWEEN_WRITES)
        if moves < LONGEST_GAME:
            self._next_write = min(self._next_write, LONGEST_GAME)
        pack = self._packs[record.rules]
        text = record_text(record, str(self.path), pack, check_pack=self._document_hash is None)
        write_atomically(self.path, text.encode("utf-8", "replace"), private=True)
        self._document_hash, self._moves_saved = _hash(text), moves
        self._journal_bytes = self._synced_bytes = 0
        with suppress(OSError):
            self.journal.unlink()

    def update(
        self, notation: Sequence[str], record: Callable[[], Record], whole: bool, durable: bool
    ) -> None:
        """Save the new moves of `notation`, which has them all. Raises PackError if some cannot be saved.

        `whole` leaves no journal. `durable` waits until the moves would outlast a power cut.
        """
        if len(notation) > LONGEST_GAME:
            raise too_long(f"it has more than {LONGEST_GAME:,} moves", str(self.path))
        if whole or len(notation) >= self._next_write:
            try:
                self.write(record())
            except PackError as error:
                self._write_error = error
        if self._document_hash is None:
            assert self._write_error
            raise PackError(self._write_error.diagnostics)
        if len(notation) > self._moves_saved or (durable and self._synced_bytes < self._journal_bytes):
            self._append(self._document_hash, notation, durable)

    def _append(self, document_hash: str, notation: Sequence[str], durable: bool) -> None:
        is_new = not self._journal_bytes
        lines = [document_hash] if is_new else []
        lines += [json.dumps(move) for move in notation[self._moves_saved :]]
        data = "".join(f"{line}\n" for line in lines).encode()
        try:
            if is_new:
                self.journal.unlink(missing_ok=True)
                self.journal.touch(OWNER_ONLY, exist_ok=False)
            _write_at(self.journal, self._journal_bytes, data, durable)  # over any failed attempt
        except OSError as error:
            message = f"this file cannot be saved: {(error.strerror or str(error)).lower()}"
            help = "check the folder, its permissions and the free space"
            raise PackError([Diagnostic("unwritable-file", message, Span(str(self.path)), help)]) from None
        self._moves_saved, self._journal_bytes = len(notation), self._journal_bytes + len(data)
        if durable:
            if not self._synced_bytes:
                sync_folder(self.journal.parent)
            self._synced_bytes = self._journal_bytes
