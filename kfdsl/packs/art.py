"""Finding the picture that a tile names as its `art`, which must lie in the pack's own folder."""

from pathlib import Path

from kfdsl.packs.files import real_path
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.support.diagnostics import Diagnostic

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 40_000_000
DAMAGE = (OSError, ValueError, SyntaxError)
"""What Pillow raises for a file that it cannot decode."""


def art_file(pack: Pack, tile: str, art: str) -> Path | Diagnostic:
    """Only the file's header is read. What is wrong is a warning, since the game plays without pictures."""
    folder = folder_of(pack, ("tiles", tile, "art"))
    if folder is None:
        return _unreadable(pack, tile, "this pack has no folder to hold a picture", "save it first")
    try:
        path = real_path(folder / art)
        if not path.is_relative_to(folder):
            message = f'"{art}" is a link that leads out of the pack\'s folder'
            return _unreadable(pack, tile, message, "put a copy of the picture there instead")
        if not path.is_file():
            help = "give its path from this file, such as art/kiln.png"
            return _unreadable(pack, tile, f'there is no picture at "{art}"', help)
        return path if _is_small_enough(path) else damaged_art(pack, tile, art)
    except DAMAGE:
        return damaged_art(pack, tile, art)


def art_paths(pack: Pack) -> dict[str, Path]:
    """Where the picture of each tile that has one should be, whether or not it is there."""
    tiles = pack.ruleset.tiles if pack.ruleset else ()
    return {
        tile.id: folder / tile.art
        for tile in tiles
        if tile.art and tile.copy_of is None and (folder := folder_of(pack, ("tiles", tile.id, "art")))
    }


def folder_of(pack: Pack, key: Address) -> Path | None:
    """That of the file which sets this key, or the pack's own if a flag sets it."""
    written_in = Path(pack.provenance[key].file)
    if real_path(written_in) in map(real_path, pack.files):
        return real_path(written_in.parent)
    return None if pack.path is None else real_path(pack.own_files[0].parent)


def damaged_art(pack: Pack, tile: str, art: str) -> Diagnostic:
    help = f"save it as PNG, JPEG, WebP or GIF, with at most {MOST_PIXELS // 10**6} million pixels"
    return _unreadable(pack, tile, f'"{art}" cannot be read as a picture', help)


def _is_small_enough(path: Path) -> bool:
    from PIL import Image

    try:
        with Image.open(path, formats=FORMATS) as picture:
            return picture.width * picture.height <= MOST_PIXELS
    except Image.DecompressionBombError:
        return False


def _unreadable(pack: Pack, tile: str, message: str, help: str) -> Diagnostic:
    return Diagnostic("unreadable-art", message, pack.provenance["tiles", tile, "art"], help, "warning")
