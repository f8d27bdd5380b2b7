"""A font file, whose letters HarfBuzz joins, reorders and places."""

from dataclasses import dataclass
from functools import lru_cache

from fontTools.pens.svgPathPen import SVGPathPen

EM = 1000
"""The units of an outline to one unit of a text's size."""


@dataclass(frozen=True, slots=True)
class Glyph:
    path: str  # in the notation of SVG, but the y axis points up
    x: int
    y: int = 0


class Font:
    def __init__(self, file: bytes, is_bold: bool) -> None:
        import uharfbuzz

        self._font = uharfbuzz.Font(uharfbuzz.Face(file))
        self._font.scale = EM, EM
        self._font.set_variations({"wght": 700 if is_bold else 400})
        self._paths: dict[int, str] = {}

    def has(self, letter: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(letter)))

    def shaped(self, text: str, right_to_left: bool) -> tuple[tuple[Glyph, ...], int]:
        """The glyphs of a text in one script and one direction, and their width."""
        import uharfbuzz

        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = "und"  # or else the computer's own language would choose the forms of letters
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer)
        glyphs, x = [], 0
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if path := self._path(info.codepoint):
                glyphs.append(Glyph(path, x + position.x_offset, position.y_offset))
            x += position.x_advance
        return tuple(glyphs), x

    def _path(self, glyph: int) -> str:
        if glyph not in self._paths:
            pen = SVGPathPen(None, ntos=lambda number: str(round(number)))
            self._font.draw_glyph_with_pen(glyph, pen)
            self._paths[glyph] = pen.getCommands()
        return self._paths[glyph]


@lru_cache(maxsize=8)
def opened(file: bytes, is_bold: bool) -> Font:
    return Font(file, is_bold)
