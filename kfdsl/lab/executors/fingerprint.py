"""Telling whether two machines have the same code."""

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from kfdsl.support.shipped import GRAMMARS, PACKS

_SOURCE_SUFFIXES = (".py", ".lark", ".yaml", ".json")


def fingerprints(user_code: Sequence[str] = ()) -> dict[str, str | None]:
    """Digests of kfdsl, and of each of these files or modules. One that is missing has None."""
    return {"kfdsl": _own_fingerprint(), **{name: _user_fingerprint(name) for name in user_code}}


def fingerprint_of(folders: Sequence[Path]) -> str:
    """A digest of the sources alone, so a compiled build matches a pure one, and an install a checkout."""
    return _digest(
        part
        for folder in folders
        for name in _sources(folder, folders)
        for part in (name.encode(), (folder / name).read_bytes())
    )


def _sources(folder: Path, folders: Sequence[Path]) -> list[str]:
    """A folder's source files, without hidden ones and without any other of the `folders` inside it."""
    inner = [other for other in folders if folder in other.parents]
    return sorted(
        file.relative_to(folder).as_posix()
        for file in folder.rglob("[!.]*")
        if file.suffix in _SOURCE_SUFFIXES and not any(map(file.is_relative_to, inner))
    )


@cache
def _own_fingerprint() -> str:
    """The digest of kfdsl, taken once, as a process runs the code that it loaded even after an update."""
    return fingerprint_of([Path(__file__).resolve().parents[2], GRAMMARS, PACKS])


def _user_fingerprint(name: str) -> str | None:
    is_file = name.lower().endswith(".py")
    path = Path(name if is_file else name.replace(".", "/") + ".py").expanduser()
    try:
        if not is_file and not path.is_file() and (spec := find_spec(name)) and spec.origin:
            path = Path(spec.origin)
        return _digest([path.read_bytes()])
    except (ImportError, OSError):
        return None


def _digest(parts: Iterable[bytes]) -> str:
    """A digest that ignores CRLF, with which git on Windows may end lines."""
    return sha256(b"\0".join(parts).replace(b"\r\n", b"\n")).hexdigest()
