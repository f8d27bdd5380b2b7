"""The pictures that tiles name as `art`. Only pixels are kept, and only from the pack's own folder."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from kfdsl.core.diagnostics import Diagnostic
from kfdsl.packs.files import real_path
from kfdsl.packs.load import Pack
from kfdsl.render.palette import PAPER
from kfdsl.render.shapes import APOTHEM, RADIUS, corners

Art = Mapping[str, bytes]
"""A PNG in the shape of a tile, by the tile's id."""

MOST_PIXELS = 40_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def read_art(pack: Pack, width: int = 400) -> tuple[Art, list[Diagnostic]]:
    """The art, `width` pixels wide, and what is wrong with any that is left out."""
    art: dict[str, bytes] = {}
    mistakes: list[Diagnostic] = []
    tiles = pack.ruleset.tiles if pack.ruleset else ()
    for tile in tiles:
        original = tile if tile.copy_of is None else tiles[tile.copy_of]
        if tile.art:
            picture = _read(pack, original.id, tile.art, width)
            if isinstance(picture, bytes):
                art[tile.id] = picture
            elif tile is original:
                mistakes.append(picture)
    return art, mistakes


def _read(pack: Pack, tile: str, art: str, width: int) -> bytes | Diagnostic:
    span = pack.provenance["tiles", tile, "art"]
    written_in = Path(span.file)
    if real_path(written_in) not in map(real_path, pack.files):  # set by a flag, or in a pack with no files
        if pack.path is None:
            return Diagnostic(
                "unreadable-art", "this pack has no folder to hold a picture", span, "save it first"
            )
        written_in = pack.own_files[0]
    folder = real_path(written_in.parent)
    try:
        path = real_path(folder / art)
        if not path.is_relative_to(folder):
            message = f'"{art}" is a link that leads out of the pack\'s folder'
            return Diagnostic("art-outside", message, span, "put a copy of the picture there instead")
        if not path.is_file():
            help = "give its path from this file, such as art/kiln.png"
            return Diagnostic("unreadable-art", f'there is no picture at "{art}"', span, help)
        status = path.stat()
        return _cut(path, (status.st_mtime_ns, status.st_size), width)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        help = f"save it as PNG, JPEG, WebP or GIF, with at most {MOST_PIXELS // 10**6} million pixels"
        return Diagnostic("unreadable-art", f'"{art}" cannot be read as a picture', span, help)


@lru_cache(maxsize=64)
def _cut(path: Path, version: tuple[int, int], width: int) -> bytes:
    """`version` is there to tell the cache of an edit."""
    scale = width / (2 * RADIUS)
    size = width, round(2 * APOTHEM * scale)
    with Image.open(path, formats=_FORMATS) as picture:
        if picture.width * picture.height > MOST_PIXELS:
            raise ValueError(path)
        cropped = ImageOps.fit(ImageOps.exif_transpose(picture).convert("RGBA"), size)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon(
        [((x + RADIUS) * scale, (y + APOTHEM) * scale) for x, y in corners(RADIUS - 1)], 255
    )
    tile = Image.alpha_composite(Image.new("RGBA", size, PAPER), cropped)
    tile.putalpha(mask)
    file = BytesIO()
    tile.save(file, "PNG")
    return file.getvalue()
