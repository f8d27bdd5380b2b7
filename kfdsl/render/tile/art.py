"""The pictures that tiles name as `art`, cut to shape. Only their pixels are kept."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from kfdsl.language.ruleset import Tile
from kfdsl.packs.art import DAMAGE, FORMATS, art_file, damaged_art
from kfdsl.packs.font import read_font
from kfdsl.packs.load import Pack
from kfdsl.render.drawing.palette import PAPER
from kfdsl.render.drawing.shapes import APOTHEM, RADIUS, Point, corners
from kfdsl.render.tile.outlines import OUTLINES, Outline
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.file_stamps import Stamp, stamp
from kfdsl.support.replaceable import replaceable

if TYPE_CHECKING:
    from PIL import Image

SCREEN_WIDTH = 400


@dataclass(frozen=True)
class Art:
    """What a pack's pictures take from the files in its folder."""

    pictures: Mapping[str, bytes] = field(default_factory=dict)  # a PNG in the shape of each tile, by its id
    font: bytes | None = None


def read_art(
    pack: Pack, width: int = SCREEN_WIDTH, only: Iterable[Tile] | None = None
) -> tuple[Art, list[Diagnostic]]:
    """The font and the art, and what is wrong with any that is left out. A tile is `width` pixels wide."""
    art: dict[str, bytes] = {}
    mistakes: list[Diagnostic] = []
    tiles = pack.ruleset.tiles if pack.ruleset else ()
    for tile in tiles if only is None else only:
        if tile.art:
            picture = _read(pack, pack.sound_rules().original(tile).id, tile.art, OUTLINES[tile.sort], width)
            if isinstance(picture, bytes):
                art[tile.id] = picture
            elif picture not in mistakes:
                mistakes.append(picture)
    font = read_font(pack)
    if isinstance(font, Diagnostic):
        return Art(art), [*mistakes, font]
    return Art(art, font.file if font else None), mistakes


def _read(pack: Pack, tile: str, art: str, outline: Outline, width: int) -> bytes | Diagnostic:
    path = art_file(pack, tile, art)
    if isinstance(path, Diagnostic):
        return path
    try:
        return _cut_to_shape(path, stamp(path), outline, width)
    except DAMAGE:
        return damaged_art(pack, tile, art)


@lru_cache(maxsize=64)
def _cut_to_shape(path: Path, version: Stamp, outline: Outline, width: int) -> bytes:
    """A picture as a PNG in a tile's shape. `version` keeps the cache from giving an old one."""
    scale = width / (2 * RADIUS)
    size = round(outline.width * scale), round(outline.height * scale)
    points = [((x + RADIUS) * scale, (y + APOTHEM) * scale) for x, y in corners(RADIUS - 1)]
    return cropped_png(path, size, PAPER, points if outline.is_hexagon else [])


@replaceable
def cropped_png(path: Path, size: tuple[int, int], paper: str, polygon: list[Point]) -> bytes:
    """The middle of a picture, on paper. Outside the polygon, if there is one, it is transparent."""
    from PIL import Image, ImageDraw, ImageOps

    with Image.open(path, formats=FORMATS) as picture:
        cropped = ImageOps.fit(_as_rgba(ImageOps.exif_transpose(picture)), size)
    tile = Image.alpha_composite(Image.new("RGBA", size, paper), cropped)
    if polygon:
        mask = Image.new("L", size)
        ImageDraw.Draw(mask).polygon(polygon, 255)
        tile.putalpha(mask)
    file = BytesIO()
    tile.save(file, "PNG")
    return file.getvalue()


def _as_rgba(picture: "Image.Image") -> "Image.Image":
    """A picture in RGBA. Greys of 16 bits are scaled down first, as Pillow would make them white."""
    from PIL import Image

    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    deep, levels = picture.convert("I"), range(1 << 16)
    grey = deep.point([level >> 8 for level in levels], "L")
    alpha = deep.point([0 if level == picture.info.get("transparency") else 255 for level in levels], "L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))
