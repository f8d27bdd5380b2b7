"""Where a tile is best placed, and how far tiles lie from each other."""

from __future__ import annotations

from kfdsl.language.ruleset import Tile
from kfdsl.model.fitting import EDGES_OF, SHAPES
from kfdsl.model.hexes import AROUND, DIRECTIONS, Cell, Way
from kfdsl.model.village import Village

Routes = dict[int, tuple[int, int]]
"""For each tile from which a target can be reached: the number of steps, and the next tile on the way."""

_CUT_OFF = 5  # a tile with no road to the home counts as this many steps away


def routes_to(village: Village, target: int, way: Way) -> Routes:
    routes, reached = {target: (0, target)}, [target]
    for tile in reached:
        steps = routes[tile][0] + 1
        for other in village.neighbours(tile, way):
            if other not in routes:
                routes[other] = (steps, tile)
                reached.append(other)
    return routes


def merit(village: Village, homeward: Routes | None, tile: Tile, cell: Cell, turn: int) -> float:
    """Joined roads and water and a close fit are good. So is a short way home, if `homeward` is given."""
    (touched, roads, water), shown = EDGES_OF[village.gaps[cell]], SHAPES[tile.roads, tile.water].looks[turn]
    roads, water = roads & shown[0], water & shown[1]
    total = 0.3 * roads.bit_count() + 1.5 * water.bit_count() + 0.4 * touched.bit_count()
    if homeward is None:
        return total
    steps = _CUT_OFF
    for direction in DIRECTIONS[roads]:
        route = homeward.get(village.grid[AROUND[cell][direction]])
        if route and route[0] < steps:
            steps = route[0]
    return total - 2 * steps


def grown(village: Village, tile: Tile) -> Village:
    """With the tile where it fits best, or as it is if the tile fits nowhere."""
    places = [
        (merit(village, None, tile, cell, turns[0]), cell, turns[0])
        for cell, gap in village.gaps.items()
        if (turns := SHAPES[tile.roads, tile.water].turns(gap))
    ]
    return (
        village.with_tile(tile.index, *max(places)[1:], SHAPES[tile.roads, tile.water]) if places else village
    )
