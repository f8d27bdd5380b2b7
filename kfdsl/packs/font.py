"""Reading the font that a pack names, which must lie in the pack's own folder."""

from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from kfdsl.packs.art import folder_of, named_file, unreadable
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.file_stamps import Stamp, stamp

_KEY = ("font",)
_MOST_MEGABYTES = 64
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_OUTLINES = ("glyf", "CFF ", "CFF2")


class PackFont(NamedTuple):
    file: bytes
    letters: frozenset[str]


def font_path(pack: Pack) -> Path | None:
    """Where the font should be, whether or not it is there."""
    font = pack.ruleset and pack.ruleset.font
    return folder / font if font and (folder := folder_of(pack, _KEY)) else None


def read_font(pack: Pack) -> PackFont | Diagnostic | None:
    """The pack's font if it names one, or a warning, since the game plays without it."""
    name = pack.ruleset and pack.ruleset.font
    if not name:
        return None
    if not find_spec("uharfbuzz"):  # pyproject.toml leaves it out on Windows on ARM
        message = "a pack's own font needs uharfbuzz, which is not installed"
        return unreadable(
            pack, _KEY, message, "on Windows on ARM, install kfdsl with the x64 build of Python"
        )
    with suppress(OSError, ValueError):
        path = named_file(pack, _KEY, name, "font", "fonts/bold.ttf")
        if isinstance(path, Diagnostic):
            return path
        if path.stat().st_size <= _MOST_MEGABYTES * 10**6 and (font := _read(path, stamp(path))):
            return font
    help = f"use a .ttf, .otf or .ttc file of up to {_MOST_MEGABYTES} MB, whose letters are outlines"
    return unreadable(pack, _KEY, f'"{name}" cannot be read as a font', help)


@lru_cache(maxsize=4)
def _read(path: Path, version: Stamp) -> PackFont | None:
    """The font in a file, or None if it is damaged. `version` keeps the cache from giving an old one."""
    from fontTools.ttLib import TTFont

    file = path.read_bytes()
    if not file.startswith(_SIGNATURES):
        return None
    try:
        font = TTFont(BytesIO(file), fontNumber=0, lazy=True)
        is_whole = all(font.getTableData(tag) for tag in ("head", "hmtx"))
        is_whole &= any(tag in font and font.getTableData(tag) for tag in _OUTLINES)
    except Exception:  # fontTools has no one error for a damaged file
        return None
    import uharfbuzz

    letters = frozenset(map(chr, uharfbuzz.Face(file).unicodes))
    return PackFont(file, letters) if is_whole and letters else None
