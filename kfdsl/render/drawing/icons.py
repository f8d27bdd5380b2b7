"""The icons. Each is drawn within 12 units of the origin, and takes any colour."""

from dataclasses import dataclass
from functools import lru_cache

from kfdsl.render.drawing.palette import INK, WHITE, mixed
from kfdsl.render.drawing.shapes import (
    Group,
    Point,
    VectorPath,
    around,
    circle,
    hexagon,
    placed,
    polygon,
    rounded,
)


@dataclass(frozen=True, slots=True)
class Icon:
    """A small picture as paths, from the back to the front. All but the lines are filled."""

    body: str
    behind: str = ""  # in a darker shade
    light: str = ""
    dark: str = ""
    lines: str = ""
    rim: float = 1.2
    blank: Point | None = None  # the middle of a space where a letter can be written


def _star(points: int, outer: float, inner: float) -> str:
    return polygon(around(inner if step % 2 else outer, step * 180 / points) for step in range(2 * points))


def _snowflake() -> str:
    half = [(3.6, -30), (6.6, -16), (10.6, -27), (11.8, -14), (10, -9), (12.6, -6)]
    arm = half + [(radius, -angle) for radius, angle in reversed(half[1:])]
    return polygon(around(radius, angle + 60 * turn) for turn in range(6) for radius, angle in arm)


PLAIN = {
    "disc": Icon(circle(10.5), blank=(0, 0)),
    "diamond": Icon("M0-12L12 0 0 12-12 0Z", blank=(0, 0)),
    "triangle": Icon("M0-11.5L12 10.5H-12Z", blank=(0, 3.5)),
    "drop": Icon("M0-12C3-7 9-2 9 3.5A9 8.5 0 0 1-9 3.5C-9-2-3-7 0-12Z", blank=(0, 3)),
    "pentagon": Icon(polygon(around(11.5, 72 * step) for step in range(5)), blank=(0, 0.5)),
    "heart": Icon("M0 11C-19-2-8-16 0-7C8-16 19-2 0 11Z", blank=(0, 0)),
    "cross": Icon("M-5.5-11H5.5V-5.5H11V5.5H5.5V11H-5.5V5.5H-11V-5.5H-5.5Z", blank=(0, 0)),
    "arch": Icon("M-9.5 11V-2A9.5 9.5 0 0 1 9.5-2V11Z", blank=(0, 1)),
}
"""What is handed out to pieces and decks that name no icon."""

ICONS = PLAIN | {
    "square": Icon(rounded(20, 20, 4), blank=(0, 0)),
    "hoof": Icon("M-2.5-11.5C-11-6-13 10.5-6 10.5Q-1 10.5-1.2 2ZM2.5-11.5C11-6 13 10.5 6 10.5Q1 10.5 1.2 2Z"),
    "star": Icon(_star(5, 12.5, 6.5), blank=(0, 0.5)),
    "figure": Icon(
        "M-2.8-4.6A4.2 4.2 0 1 1 2.8-4.6Q8-4 10.5 1.5Q9.5 4 6.8 3L8.5 11.8H-8.5L-6.8 3"
        "Q-9.5 4-10.5 1.5Q-8-4-2.8-4.6Z",
        blank=(0, 4.2),
    ),
    "barrel": Icon(
        "M-6-11.5H6Q15 0 6 11.5H-6Q-15 0-6-11.5Z",
        dark="M-7.8-9H7.8L9-6.5H-9ZM-7.8 9H7.8L9 6.5H-9Z",
        blank=(0, 0),
    ),
    "sack": Icon(
        "M-3-6L-6-11.5H6L3-6C12 0 13 11.5 5 11.5H-5C-13 11.5-12 0-3-6Z", lines="M-4-6H4", blank=(0, 4)
    ),
    "block": Icon(
        "M-12-6H-5V-8H11.5V-2.5Q5-2 5 2Q5 5 9 6V9.5H-6V6Q-2 5-2 2Q-2-.5-5-1Q-10-2-12-6Z",
        light="M-5-8H11.5V-5H-5Z",
    ),
    "pickaxe": Icon(
        "M-9-9.5Q1-14 7.5-7.5Q14-1 9.5 9Q8 1 3.5-3.5Q-1-8-9-9.5Z",
        behind="M-11.5 8.5L7-10L10-7-8.5 11.5Z",
    ),
    "blade": Icon(
        "M1-9L9-1 5.5-.5 6 3 2.2 2.5 2.2 6-1.6 5.5-1.6 9-5.2 8.2-5.5 11.8-9 11-12 6.5Z",
        dark="M0-8L4-12Q11-11.5 12-4L8 0Z",
        light="M4.5-8.5Q8-8 8.5-4.5L7.5-3.5 3.5-7.5Z",
    ),
    "hammer": Icon("M-3-6L3-12 12-3 6 3Z", behind="M-11.5 8.5L2-5 5-2-8.5 11.5Z"),
    "coin": Icon(circle(10.5), light=circle(7.3), lines=_star(4, 4.6, 1.8)),
    "ingot": Icon("M-12 8L-9-1 1-8H9L12 0 3 8Z", light="M-9-1L1-8H9L0-1Z", dark="M0-1L9-8 12 0 3 8Z"),
    "rock": Icon(
        "M-11.5 3L-7-7 2-10 9-5 11.5 5 5 9.5H-7Z",
        light="M-7-7L2-10 9-5 2-1-5-1Z",
        dark="M2-1L9-5 11.5 5 5 9.5Z",
    ),
    "log": Icon(
        "M-9.5 0L3-9.5A6 6 0 0 1 10.5 0L-2 9.8Z",
        light=circle(6.2, -5.7, 4.8),
        lines=circle(2.5, -5.7, 4.8) + "M1-3L6-7M3.5 1.5L8-2",
    ),
    "brick": Icon("M-11.5-8H11.5V8H-11.5Z", lines="M-11.5 0H11.5M0-8V0M-5 0V8M5 0V8"),
    "pot": Icon("M-5.5-11H5.5L4-6.5C13-2 11 7 5 11H-5C-11 7-13-2-4-6.5Z", lines="M-4-6.5H4", blank=(0, 2.5)),
    "gem": Icon(
        "M-6-9H6L12-2.5 0 11-12-2.5Z", light="M-6-9H6L12-2.5H-12Z", lines="M-3-9L-5-2.5 0 11 5-2.5 3-9"
    ),
    "fish": Icon(
        "M-12 0Q-4-12 6-2L12-7Q10 0 12 7L6 2Q-4 12-12 0Z",
        dark=circle(0.8, -7, -1),
        lines="M-3.5-4Q-1.5 0-3.5 4",
    ),
    "sheep": Icon(
        "M-7-4Q-6-10-1-7Q4-10 6-6Q12-6 10.5-1Q13 4 7 5Q4 9 0 6Q-5 8-6 4Q-11 2-7-4Z",
        behind="M-4.5 4H-2V10.5H-4.5ZM4.5 4H7V10.5H4.5Z",
        dark="M-12 0Q-12-7-7-7Q-3-5-6-1Q-10 3-12 0Z",
    ),
    "pig": Icon(
        "M-9.5-2Q-8-7.5 0-7.5Q10.5-7.5 10.5 0Q10.5 4 8 5.5V10H5V6.5H-2V10H-5V5.5Q-8 4.5-9.5 2.5Z",
        light="M-12.5-2H-9.3V2.8H-12.5Z",
        dark="M-7-5.5L-6.5-10.5-2.5-6.5Z" + circle(0.6, -6, -2),
        lines="M10.3-2Q13.5-3 12.5-5.5Q10.5-7 10.8-4.5",
    ),
    "cow": Icon(
        "M-5-5H9Q11-5 11-2V10.5H8V5H-1.5V10.5H-4.5V3Z",
        behind="M2 5H6.5Q6.5 8 4.2 8Q2 8 2 5Z",
        dark="M-11.5-7H-4.5V-1Q-5 3-8 3Q-11 3-11.5-1ZM1-5H7Q7.5 0 4 0Q.5-.5 1-5Z",
        light="M-11.3 0H-4.7Q-5 3-8 3Q-11 3-11.3 0ZM-11.5-7Q-13.5-9-12-11.5Q-11.5-8.5-9.5-7Z"
        "M-4.5-7Q-2.5-9-4-11.5Q-4.5-8.5-6.5-7Z",
        lines="M11-3Q13 0 12.5 4",
    ),
    "grain": Icon(
        "M0-12Q4-8 0-4Q-4-8 0-12ZM0 0Q0-6 7-6.5Q7 0 0 0ZM0 0Q0-6-7-6.5Q-7 0 0 0Z"
        "M0 7Q0 1 7 .5Q7 7 0 7ZM0 7Q0 1-7 .5Q-7 7 0 7Z",
        lines="M0-4V12",
    ),
    "key": Icon("M-1.5-2H12V6H9V2.5H7V6H4V2.5H-1.5A5.6 5.6 0 1 1-1.5-2Z", light=circle(2, -6.6, 0.2)),
    "crown": Icon("M-9.5 9L-12-7-5-2 0-10 5-2 12-7 9.5 9Z", light="M-9.5 9L-10 5H10L9.5 9Z"),
    "flag": Icon("M-7-10Q-2-13 2-10T11-10V2Q6 5 2 2T-7 2Z", behind="M-9.5-12H-7V12H-9.5Z"),
    "house": Icon("M-8.5-1H8.5V10.5H-8.5Z", dark="M0-11.5L12 0H-12ZM-2.5 4H2.5V10.5H-2.5Z"),
    "cabin": Icon(
        "M-9.5-2H9.5V10H-9.5Z",
        behind="M4-12H7.5V-6H4Z",
        dark="M-7-9H7L12.5-2H-12.5Z",
        light="M-2.5 2.5H2.5V10H-2.5Z",
        lines="M-9.5 2H-2.5M2.5 2H9.5M-9.5 6H-2.5M2.5 6H9.5",
    ),
    "annex": Icon(
        "M-4-4L10.5 1V10.5H-4Z",
        behind="M-12-5L-4-12V10.5H-12Z",
        dark="M-4-7.5L12.5-1.5V1.7L-4-4Z",
        light="M2 1.5H4.5V4H7V6.5H4.5V9H2V6.5H-.5V4H2Z",
    ),
    "scroll": Icon(
        "M-6-11H8.5Q6.5-11 6.5-8V8Q6.5 11 3.5 11H-9V-8Q-9-11-6-11Z",
        dark="M8.5-11Q11.5-11 11.5-6H6.5V-8Q6.5-11 8.5-11ZM-12 6.5H1Q1 11 3.5 11H-9Q-12 11-12 6.5Z",
        lines="M-5.5-6H3M-5.5-2H3M-5.5 2H0",
    ),
    "sail": Icon("M1-12Q10-5 10 3H1ZM-2-8V3H-10Z", dark="M-12 5.5H12L7.5 11.5H-7.5Z"),
    "sprout": Icon("M0 1Q-1-11 11.5-10Q12 1 0 1ZM0 5Q0-6-11.5-5Q-11 6 0 5Z", lines="M0 12V2L6-5M0 6L-6 0"),
    "sun": Icon(_star(10, 12.5, 7.8), light=circle(5.8)),
    "moon": Icon("M3-11A11 11 0 1 0 11 4A9 9 0 0 1 3-11Z"),
    "leaf": Icon(
        "M0-12L4-5.5 7-7 6.5-1.5 11.5-2.5 8 5 0 7.5-8 5-11.5-2.5-6.5-1.5-7-7-4-5.5Z",
        lines="M0 12V-5M0 5L5 1.5M0 5L-5 1.5",
    ),
    "snowflake": Icon(_snowflake(), rim=0.6),
}
"""What a pack can name."""

CART = Icon(
    "M-12-6H7L5.5 4H-10.5Z",
    behind="M5-2L12.5-7 13.5-5 5 1ZM-9-6Q-8-12-3-9.5Q3-13 4.5-6Z",
    light=circle(5.5, -2.5, 5.5),
    lines="M-2.5 0V11M-8 5.5H3M-6.4 1.6L1.4 9.4M1.4 1.6L-6.4 9.4",
)
UPGRADE = Icon("M0-12L12.5-1H9V11H-9V-1H-12.5Z", light="M0-6L6 1H2.5V8.5H-2.5V1H-6Z")
RAISED = Icon("M0-11L10 0H4.5V10H-4.5V0H-10Z")
ARROW = Icon("M-10-3H0V-8.5L10 0 0 8.5V3H-10Z")
SHIELD = Icon("M0-12Q5-9.5 11-10V0Q11 8 0 12.5Q-11 8-11 0V-10Q-5-9.5 0-12Z", blank=(0, -0.5))
BOLT = Icon("M4-12L-8 2H-1L-4 12 8-3H1Z")
FIELD = Icon(
    rounded(24, 21, 4),
    light="M-9-3.5H9V-1H-9ZM-9 2H9V4.5H-9ZM-7.5-6L-6-8-4.5-6V7.5H-7.5ZM-1.5-6L0-8 1.5-6V7.5H-1.5Z"
    "M4.5-6L6-8 7.5-6V7.5H4.5Z",
)
DIE = Icon(rounded(21, 21, 4), dark="".join(circle(1.7, 5 * step, -5 * step) for step in (-1, 0, 1)))
DISCARD = Icon(
    rounded(16, 23, 2.5),
    light="M-5.5-3.5L-3.5-5.5 0-2 3.5-5.5 5.5-3.5 2 0 5.5 3.5 3.5 5.5 0 2-3.5 5.5-5.5 3.5-2 0Z",
)
HERE = Icon(hexagon(12.5), dark="M0 7.5L-7-.5H-2.6V-7H2.6V-.5H7Z")


@lru_cache(maxsize=1024)
def painted(icon: Icon, colour: str) -> Group:
    shade, light = mixed(colour, INK, 0.45), mixed(colour, WHITE, 0.55)
    layers = (
        VectorPath(icon.behind, shade, INK, 1),
        VectorPath(icon.body, colour, INK, icon.rim),
        VectorPath(icon.dark, shade, INK, 0.9),
        VectorPath(icon.light, light, INK, 0.9),
        VectorPath(icon.lines, None, INK, 0.9),
    )
    return placed(*(layer for layer in layers if layer.path))
