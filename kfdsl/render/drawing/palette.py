"""Colours, each as #rrggbb."""

from collections.abc import Iterable, Sequence
from colorsys import hls_to_rgb
from math import dist

from PIL import ImageColor

INK = "#2e241b"
PAPER = "#fffaec"
PARCHMENT = "#f6ecd2"
WHITE = "#ffffff"
GILT = "#f4c53d"
TIMBER = "#b9803f"
GRASS = "#5f9a48"
WATER = "#2c7cc4"
ROAD = "#efd9a7"
POINTS = "#8e2436"


def _code(channels: Iterable[float]) -> str:
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


def _channels(colour: str) -> tuple[int, ...]:
    return ImageColor.getrgb(colour)[:3]


def from_css(colour: str) -> str:
    return _code(_channels(colour))


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a `share` of another mixed in, from 0 to 1."""
    return _code(a + (b - a) * share for a, b in zip(_channels(colour), _channels(other), strict=True))


def ink_on(colour: str) -> str:
    red, green, blue = _channels(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else WHITE


_SPARES = [
    _code(255 * channel for channel in hls_to_rgb(hue / 24, lightness, 0.45))
    for lightness in (0.52, 0.68, 0.38)
    for hue in range(24)
]


def unlike(taken: Sequence[str]) -> str:
    """The spare colour that is furthest from all of these."""
    others = [_channels(colour) for colour in {*taken, PAPER, INK}]
    return max(_SPARES, key=lambda spare: min(dist(_channels(spare), other) for other in others))
