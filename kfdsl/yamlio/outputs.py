"""Writing what kfdsl can make again, such as pictures and reports, without replacing anybody's work.

The cache folder lists the hashes of the outputs that were written. So a file is known for kfdsl's own in any
format and under any name, until somebody changes it.
"""

import re
from collections.abc import Collection, Mapping
from hashlib import sha256
from pathlib import Path

from kfdsl.support.cache_folder import cache_folder
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.atomic_write import write_atomically

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def file_stem(word: str) -> str:
    """A user's word as the name of a file. Windows keeps some for devices, whatever the suffix."""
    return f"{word}_" if _DEVICE.fullmatch(word) else word


def write_outputs(files: Mapping[Path, bytes]) -> None:
    """Write the files, or none if `check_replaceable` objects. Raises PackError."""
    if not files:
        return
    hashes, listing = set(map(_hash, files.values())), _hash_list(files)
    check_replaceable(files, hashes)
    for folder in {path.parent for path in files}:
        folder.mkdir(parents=True, exist_ok=True)
    with listing.open("a", encoding="ascii") as known:
        known.writelines(f"{each}\n" for each in hashes - _hashes_in(listing))
    for path, data in files.items():
        write_atomically(path, data, durable=False)


def check_replaceable(paths: Collection[Path], new_hashes: Collection[str] = ()) -> None:
    """Raise PackError unless each file is missing, empty, or just as kfdsl wrote it or is about to."""
    replaceable = {_hash(b""), *new_hashes, *_hashes_in(_hash_list(paths))}
    if kept := [path for path in paths if path.is_file() and _hash(path.read_bytes()) not in replaceable]:
        message = "this file was changed since kfdsl wrote it, or was made elsewhere"
        others = f" and the {len(kept) - 1} like it" if kept[1:] else ""
        help = f"nothing was written: give another name, or move this file{others} away"
        raise PackError([Diagnostic("file-in-the-way", message, Span(str(kept[0])), help)])


def _hash_list(paths: Collection[Path]) -> Path:
    """The file that lists the hashes. Where there is no cache folder, it lies beside the outputs."""
    return (cache_folder() or min(path.parent for path in paths)) / ".kfdsl-outputs"


def _hashes_in(listing: Path) -> set[str]:
    return set(listing.read_text("latin-1").split()) if listing.exists() else set()


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
