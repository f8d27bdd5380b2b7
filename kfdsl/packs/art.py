"""Finding the picture that a tile names as its `art`, which must lie in the pack's own folder."""

from pathlib import Path

from kfdsl.packs.files import real_path
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.replaceable import replaceable

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 40_000_000
DAMAGE = (OSError, ValueError, SyntaxError)
"""What Pillow raises for a file that it cannot decode."""


def art_file(pack: Pack, tile: str, art: str) -> Path | Diagnostic:
    """A tile's picture, or a warning, since the game plays without it. Only the file's header is read."""
    try:
        path = named_file(pack, ("tiles", tile, "art"), art, "picture", "art/kiln.png")
        return path if isinstance(path, Diagnostic) or is_small_enough(path) else damaged_art(pack, tile, art)
    except DAMAGE:
        return damaged_art(pack, tile, art)


def named_file(pack: Pack, key: Address, name: str, noun: str, example: str) -> Path | Diagnostic:
    """The file that a key names, or a warning if it is not in the pack's folder."""
    folder = folder_of(pack, key)
    if folder is None:
        return unreadable(pack, key, f"this pack has no folder to hold a {noun}", "save it first")
    path = real_path(folder / name)
    if not path.is_relative_to(folder):
        message = f'"{name}" is a link that leads out of the pack\'s folder'
        return unreadable(pack, key, message, f"put a copy of the {noun} there instead")
    help = f"copy it into the pack's folder, and give its path from this file, such as {example}"
    return path if path.is_file() else unreadable(pack, key, f'there is no {noun} at "{name}"', help)


def art_paths(pack: Pack) -> dict[str, Path]:
    """Where the picture of each tile that has one should be, whether or not it is there."""
    tiles = pack.ruleset.tiles if pack.ruleset else ()
    return {
        tile.id: folder / tile.art
        for tile in tiles
        if tile.art and tile.copy_of is None and (folder := folder_of(pack, ("tiles", tile.id, "art")))
    }


def folder_of(pack: Pack, key: Address) -> Path | None:
    """The folder of the file that sets this key, or the pack's own if a flag sets it."""
    written_in = Path(pack.provenance[key].file)
    if real_path(written_in) in map(real_path, pack.files):
        return real_path(written_in.parent)
    return None if pack.path is None else real_path(pack.own_files[0].parent)


def damaged_art(pack: Pack, tile: str, art: str) -> Diagnostic:
    help = f"save it as PNG, JPEG, WebP or GIF, with at most {MOST_PIXELS // 10**6} million pixels"
    return unreadable(pack, ("tiles", tile, "art"), f'"{art}" cannot be read as a picture', help)


@replaceable
def is_small_enough(path: Path) -> bool:
    from PIL import Image

    try:
        with Image.open(path, formats=FORMATS) as picture:
            return picture.width * picture.height <= MOST_PIXELS
    except Image.DecompressionBombError:
        return False


def unreadable(pack: Pack, key: Address, message: str, help: str) -> Diagnostic:
    code = "unreadable-font" if key[-1] == "font" else "unreadable-art"
    return Diagnostic(code, message, pack.provenance[key], help, "warning")
