"""Drawings as SVG, with no ids, styles, scripts or links: any number can share a strict page."""

from base64 import b64encode
from html import escape

from kfdsl.render.drawing.fonts import EM
from kfdsl.render.drawing.lettering import BASELINE, advance, glyphs_of, has_letters, runs
from kfdsl.render.drawing.shapes import Backdrop, Drawing, Group, Label, VectorPath, short
from kfdsl.support.typeface import printable


def document(drawing: Drawing, width: float, height: float, title: str, description: str = "") -> str:
    """An SVG of the box about a drawing's origin. It fills whatever width it is given."""
    box = " ".join(map(short, (-width / 2, -height / 2, width, height)))
    described = f"<desc>{escape(printable(description))}</desc>" if description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img" stroke-linejoin="round" '
        f'stroke-linecap="round"><title>{escape(printable(title))}</title>{described}{_element(drawing)}</svg>'
    )


def _element(drawing: Drawing) -> str:
    match drawing:
        case VectorPath(path, fill, stroke, width):
            line = f' stroke="{stroke}" stroke-width="{short(width)}"' if stroke else ""
            return f'<path d="{path}" fill="{fill or "none"}"{line}/>'
        case Label():
            return _label(drawing)
        case Backdrop(png, width, height):
            return (
                f'<image x="{short(-width / 2)}" y="{short(-height / 2)}" width="{short(width)}" '
                f'height="{short(height)}" preserveAspectRatio="none" '
                f'href="data:image/png;base64,{b64encode(png).decode()}"/>'
            )
        case Group(parts, x, y, scale, angle):
            inner = "".join(map(_element, parts))
            moves = (
                (f"translate({short(x)} {short(y)})" if x or y else "")
                + (f"rotate({short(angle)})" if angle else "")
                + (f"scale({scale:.4g})" if scale != 1 else "")
            )
            return f'<g transform="{moves}">{inner}</g>' if moves else inner


def _label(label: Label) -> str:
    width = advance(label.text, label.font)
    left, baseline = label.x - width * label.size / EM / 2, label.y + BASELINE * label.size
    scale = f"{label.size / EM:.4g}"
    letters = _outlines(label) if has_letters(label.text, label.font) else _text(label, width)
    return (
        f'<g aria-label="{escape(label.text)}" fill="{label.colour}" '
        f'transform="matrix({scale} 0 0 -{scale} {short(left)} {short(baseline)})">{letters}</g>'
    )


def _outlines(label: Label) -> str:
    paths, x = [], 0
    for run in runs(label.text, label.font, right_to_left=label.is_right_to_left):
        for glyph in glyphs_of(run):
            place = f"{x + glyph.x} {glyph.y}" if glyph.y else x + glyph.x
            paths.append(f'<path transform="translate({place})" d="{glyph.path}"/>')
        x += run.width
    return "".join(paths)


def _text(label: Label, width: int) -> str:
    """A label in the viewer's own fonts. It stays in one piece, for the viewer to order and join."""
    direction = "rtl" if label.is_right_to_left else "ltr"
    return (
        f'<text transform="scale(1 -1)" x="{short(width / 2)}" font-size="{EM}" '
        f'font-family="sans-serif" text-anchor="middle" direction="{direction}">{escape(label.text)}</text>'
    )
