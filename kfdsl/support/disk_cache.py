"""Results that one process keeps for the next: what the shipped packs give when they are read and compiled.

An entry is named by a digest of its key and of the code that makes it, so it cannot go stale. One that is
missing or damaged is worked out again.
"""

import io
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from kfdsl.support.cache_folder import cache_folder
from kfdsl.support.diagnostics import LocatedText
from kfdsl.support.replaceable import replaceable
from kfdsl.support.shipped import GRAMMARS, PACKAGE

# The code that reads a file and compiles a sentence. By the layers, it needs no other to do so.
_LOADING_CODE = ("support", "model", "language", "yamlio", "packs/compile")
_MOST_ENTRIES = 200
_DIGEST_BYTES = sha256().digest_size


def recall(*key: str) -> Any:
    """What was kept under this key, or None."""
    with suppress(OSError):
        if path := _path(key):
            data = path.read_bytes()
            if data[:_DIGEST_BYTES] == _checksum(path, data[_DIGEST_BYTES:]):
                return pickle.loads(data[_DIGEST_BYTES:])
    return None


def keep(value: object, *key: str) -> None:
    """Store a value under a key that holds all that it follows from, apart from kfdsl's code."""
    with suppress(OSError):
        if path := _path(key):
            pickled = io.BytesIO()
            _PicklerOfPlaces(pickled).dump(value)
            path.write_bytes(_checksum(path, pickled.getvalue()) + pickled.getvalue())
            for old in sorted(path.parent.glob("*.loaded"), key=os.path.getmtime)[:-_MOST_ENTRIES]:
                old.unlink()


class _PicklerOfPlaces(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        return value.with_its_locator() if isinstance(value, LocatedText) else NotImplemented


def _path(key: tuple[str, ...]) -> Path | None:
    folder = cache_folder()
    return folder and folder / f"{sha256(ascii((_code_digest(), key)).encode()).hexdigest()}.loaded"


def _checksum(path: Path, data: bytes) -> bytes:
    return sha256(path.name.encode() + data).digest()


@replaceable
@cache
def _code_digest() -> str:
    digest = sha256(sys.version.encode())
    for root in (GRAMMARS, *(PACKAGE / name for name in _LOADING_CODE)):
        for folder, inner, names in os.walk(root):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            for name in sorted(name for name in names if name.endswith((".py", ".lark"))):
                with open(os.path.join(folder, name), "rb", buffering=0) as file:
                    digest.update(name.encode() + file.read())
    return digest.hexdigest()
