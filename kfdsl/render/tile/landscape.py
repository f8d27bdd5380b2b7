"""The ground of a tile: its field, roads and water."""

from kfdsl.model.hexes import edge_numbers
from kfdsl.render.drawing.palette import GRASS, INK, PAPER, ROAD, WATER, WHITE, mixed
from kfdsl.render.drawing.shapes import (
    APOTHEM,
    Backdrop,
    Drawing,
    Group,
    VectorPath,
    around,
    circle,
    hexagon,
    placed,
    short,
)
from kfdsl.render.tile.outlines import HEXAGON

_EDGE = short(-APOTHEM)
_KERB = mixed(ROAD, INK, 0.8)
_BANK = mixed(WATER, INK, 0.55)

# Each is drawn as if at the top edge. Every road and every river has the same mouth, so neighbours meet.
_ROAD_SIDES = f"M-13.8 {_EDGE}H13.8V0H-13.8Z"
_ROAD = f"M-12 {_EDGE}H12V0H-12Z"
_COBBLES = "".join(
    f"M{x} {y}h3" for row, y in enumerate(range(-81, -14, 6)) for x in ((-8, -1.5, 5), (-5, 2))[row % 2]
)
_RIVER_SIDES = f"M-24 0C-25-20-23-26-22-44C-21-62-29-66-29 {_EDGE}H29C29-66 21-62 22-44S25-20 24 0Z"
_RIVER = f"M-22 0C-23-20-21-26-20-44C-19-62-27-66-27 {_EDGE}H27C27-66 19-62 20-44S23-20 22 0Z"
_WAVES = "".join(
    f"M{x} {y}q2-3 4 0t4 0t4 0"
    for x, y in ((-20, -79), (7, -79), (-7, -71), (-15, -61), (2, -53), (-13, -43), (1, -33), (-12, -23))
)


def field(colour: str, variety: int, upgraded: bool, bleed: float) -> Group:
    """Grass in the tint of a deck. `variety` changes the trees. An upgraded side has fewer."""
    grass = mixed(GRASS, colour, 0.52)
    shade = mixed(grass, "#24491f", 0.4)
    tufts = "".join(
        f"M{short(x - 2.5)} {short(y - 2)}l1.5 3.5M{short(x)} {short(y - 3)}v4.5m2.5-3.5l-1.5 3.5"
        for corner in range(6)
        for x, y in (around(86, 60 * corner + 18), around(84, 60 * corner + 41), around(56, 60 * corner + 30))
    )
    leaves = mixed("#2f7434", colour, 0.3)
    trees = [
        placed(*_tree(leaves, pointed=(variety + corner) % 3 == 0), x=x, y=y)
        for corner, (x, y) in enumerate(((-42, -70), (42, -70), (43, 69), (-43, 69), (79, 0)))
        if not (upgraded and y < 0)
    ]
    return placed(
        VectorPath(HEXAGON.grown(bleed).path, mixed(grass, shade, 0.25)),
        VectorPath(hexagon(93), grass),
        VectorPath(circle(66), mixed(grass, WHITE, 0.14)),
        VectorPath(tufts, None, shade, 0.9),
        *trees,
    )


def backdrop(picture: bytes, bleed: float) -> Drawing:
    """A tile's own art, enlarged so that it covers the bleed."""
    if not bleed:
        return Backdrop(picture)
    return placed(VectorPath(hexagon(), PAPER), Backdrop(picture), scale=1 + bleed / APOTHEM)


def _tree(leaves: str, pointed: bool) -> tuple[VectorPath, ...]:
    rim = mixed(leaves, INK, 0.6)
    crown = (
        "M0-11L5-4H3L7.5 1H4.5L8 6H-8L-4.5 1H-7.5L-3-4H-5Z"
        if pointed
        else "M-5-4Q-5-10 0-9.5Q5-10 5-4Q10-2 7.5 3Q5 7 0 5Q-5 7-7.5 3Q-10-2-5-4Z"
    )
    return VectorPath("M0 3V9.5", None, mixed(_KERB, INK, 0.3), 2.4), VectorPath(crown, leaves, rim, 0.9)


def ways(roads: int, water: int, bleed: float) -> Group:
    """Rivers, and roads over them. The edges are bit masks."""

    def towards(edges: int, *parts: Drawing) -> list[Group]:
        return [placed(*parts, angle=60 * (edge - 1)) for edge in edge_numbers(edges)]

    def hub(edges: int, shape: VectorPath) -> list[VectorPath]:
        return [shape] if edges else []

    def beyond(*strips: tuple[float, str]) -> list[VectorPath]:
        """Strips across the bleed, each a half width and a colour. They start within the tile."""
        return [
            VectorPath(f"M{-half} {short(-APOTHEM - bleed)}H{half}V{short(0.5 - APOTHEM)}H{-half}Z", colour)
            for half, colour in strips
            if bleed
        ]

    return placed(
        *towards(water, VectorPath(_RIVER_SIDES, _BANK), *beyond((29, _BANK))),
        *hub(water, VectorPath(circle(25), WATER, _BANK, 2)),
        *towards(water, VectorPath(_RIVER, WATER), *beyond((27, WATER))),
        *towards(water, VectorPath(_WAVES, None, mixed(WATER, WHITE, 0.8), 1.4)),
        *towards(roads, VectorPath(_ROAD_SIDES, _KERB), *beyond((13.8, _KERB))),
        *hub(roads, VectorPath(circle(17), ROAD, _KERB, 1.6)),
        *towards(
            roads,
            VectorPath(_ROAD, ROAD),
            VectorPath(_COBBLES, None, mixed(ROAD, INK, 0.25), 2.2),
            *beyond((12, ROAD)),
        ),
    )
