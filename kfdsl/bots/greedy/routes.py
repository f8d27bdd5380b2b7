"""Where a tile is best placed, and how far tiles lie from each other."""

from __future__ import annotations

from typing import Final

from kfdsl.language.ruleset import Tile
from kfdsl.model.fitting import EDGES_OF, SHAPES
from kfdsl.model.hexes import DIRECTIONS, Way
from kfdsl.model.village import Village
from kfdsl.support.memo import Memo

Routes = dict[int, tuple[int, int]]
"""For each tile from which a target can be reached: the number of steps, and the next tile on the way."""


def routes_to(village: Village, target: int, way: Way) -> Routes:
    routes, reached = {target: (0, target)}, [target]
    for tile in reached:
        steps = routes[tile][0] + 1
        for other in village.neighbours(tile, way):
            if other not in routes:
                routes[other] = (steps, tile)
                reached.append(other)
    return routes


def fit(touched: int, roads: int, water: int) -> float:
    """How good it is for a tile to touch others at these edges, and to join these roads and this water."""
    return 0.3 * roads.bit_count() + 1.5 * water.bit_count() + 0.4 * touched.bit_count()


def grown(village: Village, tile: Tile) -> Village:
    """The village with the tile where it fits best, or as it is if the tile fits nowhere."""
    shape = SHAPES[tile.roads, tile.water]
    places = [(_FITS[gap], cell, gap) for cell, gap in village.gaps.items() if shape.turns[gap]]
    if not places:
        return village
    _, cell, gap = max(places)
    return village.with_tile(tile.index, cell, DIRECTIONS[shape.turns[gap]][0], shape)


_FITS: Final[Memo[int, float]] = Memo(lambda gap: fit(*EDGES_OF[gap]))  # of a tile that matches the gap
