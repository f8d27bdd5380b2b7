"""What each sheet held when it was last imported, kept in a hidden file beside the pack.

An import cannot write into the sheet, so without this its changes would seem new each time.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from kfdsl.packs.files import real_path, ships_with_kfdsl
from kfdsl.packs.load import Pack
from kfdsl.spreadsheets.fingerprints import Fingerprints, digest, of_tile
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.atomic_write import write_atomically
from kfdsl.yamlio.encoding import file_bytes

_IMPORTS_OF_A_SHEET = 5
_LOG_BYTES = 50_000_000


@dataclass(frozen=True)
class Baseline:
    """A tile when its row and the pack last agreed, on each side. A repair makes the two differ."""

    exported: Fingerprints  # its stamp, as a new export under the same name starts afresh
    sheet: Fingerprints
    pack: Fingerprints


@dataclass(frozen=True)
class _PastImport:
    before: str  # a hash of these tiles as the import found them, or "" if it changed none
    baselines: dict[str, Baseline]


_LOG = TypeAdapter(dict[str, list[_PastImport]])


class ImportLog:
    """The imports of one sheet into a pack. One counts as undone if its tiles are all as it found them."""

    def __init__(self, pack: Pack, sheet: str) -> None:
        self._tiles, self._pack = pack.content.map_at("tiles"), real_path(pack.path or "")
        named = self._pack / "pack" if self._pack.is_dir() else self._pack
        self._file = named.with_name(f".{named.stem}.imports")
        self._sheet = digest([Path(sheet).name], 12)  # a browser does not tell the studio a file's folder
        self._sheets: dict[str, list[_PastImport]] = {}
        with suppress(PackError, ValueError):  # there is none yet, or it is damaged
            self._sheets = _LOG.validate_json(file_bytes(self._file, _LOG_BYTES))
        past = self._sheets.get(self._sheet, [])
        undone = (at for at, each in enumerate(past) if each.before == self._state(each.baselines))
        self._past = past[: next(undone, None)]
        self.baselines = self._past[-1].baselines if self._past else {}

    def add(self, baselines: dict[str, Baseline], has_changed: bool) -> None:
        """Note an import that was carried out."""
        baselines = self.baselines | baselines
        is_own = not ships_with_kfdsl(self._pack) and (has_changed or self._pack.exists())
        if is_own and baselines != self.baselines:
            latest = _PastImport(self._state(baselines) if has_changed else "", baselines)
            self._sheets[self._sheet] = [*self._past, latest][-_IMPORTS_OF_A_SHEET:]
            with suppress(PackError):  # the import is done, and the next can still go by the stamps
                write_atomically(self._file, _LOG.dump_json(self._sheets))

    def _state(self, ids: Iterable[str]) -> str:
        return digest([sorted(of_tile(id, self._tiles).items()) for id in ids], 12)
