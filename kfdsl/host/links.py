"""Who may do what, by the secret key in their link. Only the keys' hashes are kept."""

import json
import secrets
import threading
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ValidationError

from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.yamlio.atomic_write import write_atomically

FORMAT = 1
_KEY_BYTES = 24  # in hexadecimal, as Markdown and chat programs cut a last "_" or "-" off a link


class Access(NamedTuple):
    """What a link opens. The host's has no table, and an onlooker's has no seat."""

    table: int | None = None
    seat: int | None = None


HOST = Access()


class _Header(BaseModel):
    kfdsl: Literal["hosted tables"]
    format: int


class _Link(BaseModel):
    sha256: str
    table: int | None
    seat: int | None


class _File(_Header):
    port: int | None
    links: list[_Link]


def hash_of(key: str) -> str:
    """What is stored for a key. A key is too long to guess, so it needs no salt and no slow hash."""
    return sha256(key.encode("utf-8", "replace")).hexdigest()


class Links:
    """A host's list of links, for any thread. A change is on disk before it counts. Raises PackError."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._access: dict[str, Access] = {}
        self.port: int | None = None  # the one that the links were last served on
        if path.exists():
            file = _read(path)
            self._access = {link.sha256: Access(link.table, link.seat) for link in file.links}
            self.port = file.port

    def access(self, key_hash: str) -> Access | None:
        return self._access.get(key_hash)

    def tables(self) -> set[int]:
        return {access.table for access in self._access.values() if access.table is not None}

    def issue(self, accesses: Sequence[Access], keep_old: bool = False) -> list[str]:
        """Make a new key for each access. Their old keys stop working, unless they are to be kept."""
        keys = [secrets.token_hex(_KEY_BYTES) for _ in accesses]
        self._change(() if keep_old else accesses, dict(zip(map(hash_of, keys), accesses, strict=True)))
        return keys

    def revoke(self, accesses: Iterable[Access]) -> None:
        self._change(accesses, {})

    def revoke_table(self, table: int) -> None:
        self.revoke(access for access in self._access.values() if access.table == table)

    def _change(self, revoked: Iterable[Access], added: dict[str, Access]) -> None:
        with self._lock:
            gone = set(revoked)
            changed = {hash: access for hash, access in self._access.items() if access not in gone} | added
            links = [{"sha256": hash, **access._asdict()} for hash, access in changed.items()]
            data = {"kfdsl": "hosted tables", "format": FORMAT, "port": self.port, "links": links}
            write_atomically(self._path, json.dumps(data).encode() + b"\n", private=True)
            self._access = changed


def _read(path: Path) -> _File:
    data = path.read_bytes()
    try:
        if (version := _Header.model_validate_json(data).format) > FORMAT:
            message = f"these tables were hosted in format {version}, and this kfdsl reads format {FORMAT}"
            raise PackError([Diagnostic("newer-format", message, Span(str(path)), "upgrade kfdsl")])
        return _File.model_validate_json(data)
    except ValidationError:
        message = "this list of a host's links is damaged"
        help = "put back a copy of it, or move it away: the saved games beside it do not need it"
        raise PackError([Diagnostic("damaged-save", message, Span(str(path)), help)]) from None
