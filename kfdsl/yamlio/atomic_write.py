"""Writing a file so that a crash or a full disk leaves either the old one or the new one.

The data goes into a temporary file beside the target, which then takes the target's place.
"""

import errno
import json
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from kfdsl.support.diagnostics import Diagnostic, PackError, Span

_TEMPORARY_NAME = ".kfdsl-{}.tmp"
_SECONDS_BEFORE_RETRIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
OWNER_ONLY = 0o600


def write_atomically(path: Path, data: bytes, private: bool = False, durable: bool = True) -> None:
    """Write a file, and wait until it is on the disk if it is to be `durable`. Raises PackError.

    It keeps its owner, its links of both kinds and its permissions, unless it is `private` to its owner.
    """
    with _errors_reported(path):
        target = _writable_target(path)
        _delete_leftovers(target.parent)
        for seconds in _SECONDS_BEFORE_RETRIES:
            # On Windows, a virus scanner or a sync client may hold either file for a moment. And
            # another kfdsl may have taken our temporary file for a leftover.
            with suppress(PermissionError, FileNotFoundError):
                return _write(target, data, private, durable)
            time.sleep(seconds)
        _write(target, data, private, durable)


def make_private_folder(folder: Path) -> None:
    """Make a folder and its missing parents for their owner alone. One that exists stays as it is."""
    for each in [*reversed(folder.parents), folder]:
        if not each.is_dir():
            each.mkdir(mode=0o700, exist_ok=True)


def sync(descriptor: int) -> None:
    """Wait until what was written to an open file would outlast a power cut."""
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # network drives refuse it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Wait until the names in a folder would outlast a power cut. Windows and some drives cannot."""
    with suppress(OSError), ExitStack() as stack:
        stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
        sync(descriptor)


def rewrite(path: Path, text: str) -> None:
    """Save text in the encoding that the file has now, or in UTF-8 if it is new."""
    encoding = "utf-8"
    with suppress(OSError), path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    write_atomically(path, text.encode(encoding, "replace"))


def rewrite_all(texts: Mapping[Path, str]) -> None:
    """Save each text in its file. If one cannot be written, those before it are put back."""
    with ExitStack() as undo:
        for path, text in texts.items():
            undo.callback(_put_back, path, path.read_bytes() if path.exists() else None)
            rewrite(path, text)
        undo.pop_all()


def _put_back(path: Path, old: bytes | None) -> None:
    if old is None:
        path.unlink(missing_ok=True)
    elif path.read_bytes() != old:
        write_atomically(path, old)


def check_writable(path: Path) -> None:
    """Raise PackError now, before any work is done, if the file or its folder cannot be written."""
    with _errors_reported(path), _temporary_beside(_writable_target(path)) as temporary:
        temporary.touch()


@contextmanager
def _errors_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"this file cannot be saved: {(error.strerror or str(error)).lower()}"
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        advice = "make room on the disk" if is_full else "check the folder and its permissions"
        help = f"nothing was changed; {advice}"
        raise PackError([Diagnostic("unwritable-file", message, Span(str(path)), help)]) from None


def _writable_target(path: Path) -> Path:
    """The file to write, at the end of any symbolic links. Raises OSError if it cannot be written."""
    target = Path(os.path.realpath(path))
    if os.path.lexists(target) and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError("it is read-only, or not a file")
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        raise OSError("its folder is read-only, or does not exist")
    return target


@cache
def _delete_leftovers(folder: Path) -> None:
    """Delete the temporary files of killed processes, once for each folder."""
    for leftover in folder.glob(_TEMPORARY_NAME.format("[0-9a-f]" * 16)):
        with suppress(OSError):
            leftover.unlink()


@contextmanager
def _temporary_beside(target: Path) -> Iterator[Path]:
    temporary = target.with_name(_TEMPORARY_NAME.format(secrets.token_hex(8)))
    try:
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def _write(target: Path, data: bytes, private: bool, durable: bool) -> None:
    if private:
        with suppress(OSError):  # it may be new, or on a drive that keeps no permissions
            target.chmod(OWNER_ONLY)
    with _temporary_beside(target) as temporary:
        with open(temporary, "xb", opener=partial(os.open, mode=OWNER_ONLY if private else 0o666)) as file:
            can_replace = not target.exists() or _copy_attributes(target, temporary)
            file.write(data)
            if durable:
                file.flush()
                sync(file.fileno())
        if not can_replace:
            return _overwrite(target, data)
        os.replace(temporary, target)
    if durable:
        sync_folder(target.parent)


def _copy_attributes(target: Path, temporary: Path) -> bool:
    """Give the temporary file the target's permissions and owner. False if it still cannot replace it."""
    old, new = target.stat(), temporary.stat()
    with suppress(PermissionError):  # some drives, such as memory sticks, keep no permissions
        shutil.copystat(target, temporary)
        os.utime(temporary)
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):  # on Windows, all four are 0
        try:
            os.chown(temporary, old.st_uid, old.st_gid)
        except OSError:
            return False
    return old.st_nlink <= 1


def _overwrite(target: Path, data: bytes) -> None:
    """Write in place, which alone keeps hard links and another user's ownership.

    After an error the old data is put back. After a kill, the temporary file holds the new data.
    """

    def put(content: bytes) -> None:
        with target.open("r+b") as file:
            file.write(content)
            file.truncate()
            sync(file.fileno())

    old = target.read_bytes()
    try:
        put(data)
    except BaseException:
        put(old)
        raise
