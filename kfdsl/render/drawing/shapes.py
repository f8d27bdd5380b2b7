"""What a picture is made of. The y axis points down, and angles run clockwise, in degrees."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import cos, radians, sin, sqrt

from kfdsl.render.drawing.lettering import pack_font
from kfdsl.render.drawing.palette import INK, WHITE, mixed

Point = tuple[float, float]

RADIUS = 100
"""From a tile's centre to a corner."""
APOTHEM = RADIUS * sqrt(3) / 2
"""From a tile's centre to the middle of an edge."""


@dataclass(frozen=True, slots=True)
class VectorPath:
    path: str  # in the notation of SVG
    fill: str | None = None
    stroke: str | None = None
    width: float = 1


@dataclass(frozen=True, slots=True)
class Label:
    """One line of bold text, centred on a point."""

    text: str
    size: float
    colour: str
    x: float = 0
    y: float = 0
    is_right_to_left: bool = False
    font: bytes | None = field(default_factory=pack_font, repr=False)


@dataclass(frozen=True, slots=True)
class Backdrop:
    """A PNG that covers a box about the origin: by default, that of a tile."""

    png: bytes
    width: float = 2 * RADIUS
    height: float = 2 * APOTHEM


@dataclass(frozen=True, slots=True)
class Group:
    """Drawings that are scaled, then turned, then moved together."""

    parts: tuple[Drawing, ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0
    is_scenery: bool = False  # its colours are left out of a print with little ink


Drawing = VectorPath | Label | Backdrop | Group


def placed(*parts: Drawing, x: float = 0, y: float = 0, scale: float = 1, angle: float = 0) -> Group:
    return Group(parts, x, y, scale, angle)


def scenery(*parts: Drawing) -> Group:
    return Group(parts, is_scenery=True)


def with_little_ink(drawing: Drawing, tint: float = 0.45) -> Drawing:
    """The drawing in pale colours, with dark letters and thin outlines, and without what is only scenery."""
    match drawing:
        case Group(parts):
            tint = 0 if drawing.is_scenery else tint
            return replace(drawing, parts=tuple(with_little_ink(part, tint) for part in parts))
        case VectorPath(path, fill, stroke, width):
            outline = stroke and (INK if stroke == INK else mixed(WHITE, stroke, tint))
            return VectorPath(
                path, fill and mixed(WHITE, fill, tint), outline, width * 0.6 if stroke == INK else width
            )
        case Label():
            return replace(drawing, colour=INK)
        case Backdrop():
            return placed()


def short(number: float) -> str:
    return f"{round(number, 2) + 0:g}"  # adding 0 turns -0.0 into 0.0


def around(radius: float, angle: float) -> Point:
    """The point on a circle about the origin. Angle 0 is straight up."""
    return radius * sin(radians(angle)), -radius * cos(radians(angle))


def corners(radius: float = RADIUS) -> list[Point]:
    return [around(radius, 60 * corner - 30) for corner in range(6)]


def polygon(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{short(x)} {short(y)}" for x, y in points) + "Z"


def hexagon(radius: float = RADIUS) -> str:
    return polygon(corners(radius))


def circle(radius: float, x: float = 0, y: float = 0) -> str:
    arc = f"a{short(radius)} {short(radius)} 0 1 0"
    return f"M{short(x - radius)} {short(y)}{arc} {short(2 * radius)} 0{arc} {short(-2 * radius)} 0Z"


def rounded(width: float, height: float, corner: float) -> str:
    """The path of a rectangle about the origin, with rounded corners."""
    corner = min(corner, width / 2, height / 2)
    r, across, down = short(corner), short(width - 2 * corner), short(height - 2 * corner)
    return (
        f"M{short(corner - width / 2)} {short(-height / 2)}h{across}q{r} 0 {r} {r}v{down}q0 {r} -{r} {r}"
        f"h-{across}q-{r} 0 -{r} -{r}v-{down}q0 -{r} {r} -{r}Z"
    )
