"""Reading the font that a pack names, which must lie in the pack's own folder."""

from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from kfdsl.packs.art import folder_of
from kfdsl.packs.files import real_path
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import Diagnostic

_MOST_MEGABYTES = 64
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")
_OUTLINES = ("glyf", "CFF ", "CFF2")


@dataclass(frozen=True)
class PackFont:
    file: bytes
    letters: frozenset[str]


def font_path(pack: Pack) -> Path | None:
    """Where the font should be, whether or not it is there."""
    font = pack.ruleset and pack.ruleset.font
    return folder / font if font and (folder := folder_of(pack, ("font",))) else None


def read_font(pack: Pack) -> PackFont | Diagnostic | None:
    """None if the pack names none. What is wrong is a warning, since the game plays without it."""
    name = pack.ruleset and pack.ruleset.font
    if not name:
        return None
    folder = folder_of(pack, ("font",))
    if folder is None:
        return _unreadable(pack, "this pack has no folder to hold a font", "save it first")
    if not find_spec("uharfbuzz"):  # pyproject.toml leaves it out on Windows on ARM
        message = "a pack's own font needs uharfbuzz, which is not installed"
        return _unreadable(pack, message, "on Windows on ARM, install kfdsl with the x64 build of Python")
    font = None
    try:
        path = real_path(folder / name)
        if not path.is_relative_to(folder):
            message = f'"{name}" is a link that leads out of the pack\'s folder'
            return _unreadable(pack, message, "put a copy of the font there instead")
        if not path.is_file():
            help = "copy its file into the pack's folder, and give the path from here, such as fonts/bold.ttf"
            return _unreadable(pack, f'there is no font at "{name}"', help)
        status = path.stat()
        if status.st_size <= _MOST_MEGABYTES * 10**6:
            font = _read(path, (status.st_mtime_ns, status.st_size))
    except (OSError, ValueError):
        pass
    help = f"use a .ttf, .otf or .ttc file of up to {_MOST_MEGABYTES} MB, whose letters are outlines"
    return font or _unreadable(pack, f'"{name}" cannot be read as a font', help)


@lru_cache(maxsize=4)
def _read(path: Path, version: tuple[int, int]) -> PackFont | None:
    """`version` changes when the file is replaced, so that the cache does not give the old font."""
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


def _unreadable(pack: Pack, message: str, help: str) -> Diagnostic:
    return Diagnostic("unreadable-font", message, pack.provenance["font",], help, "warning")
