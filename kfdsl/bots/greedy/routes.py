"""Where a tile is best placed, and how far tiles lie from each other."""

from __future__ import annotations

from kfdsl.language.ruleset import Tile
from kfdsl.model.fitting import EDGES_OF, SHAPES
from kfdsl.model.hexes import AROUND, DIRECTIONS, Cell, Way
from kfdsl.model.village import Village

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


def merit(village: Village, tile: Tile, cell: Cell, turn: int) -> float:
    """Joined roads and water and a close fit are good."""
    (touched, roads, water), shown = EDGES_OF[village.gaps[cell]], SHAPES[tile.roads, tile.water].looks[turn]
    roads, water = roads & shown[0], water & shown[1]
    return 0.3 * roads.bit_count() + 1.5 * water.bit_count() + 0.4 * touched.bit_count()


def neighbours_at(village: Village, tile: Tile, cell: Cell, turn: int, way: Way) -> list[int]:
    """The tiles that would be one step from a tile in that place."""
    (touched, roads, water), shown = EDGES_OF[village.gaps[cell]], SHAPES[tile.roads, tile.water].looks[turn]
    edges = roads & shown[0] if way is Way.ROAD else water & shown[1] if way is Way.WATER else touched
    return [village.grid[AROUND[cell][direction]] for direction in DIRECTIONS[edges]]


def open_roads(village: Village, tile: Tile, cell: Cell, turn: int) -> int:
    """How many of its roads would lead to an empty cell."""
    touched, roads = EDGES_OF[village.gaps[cell]][0], SHAPES[tile.roads, tile.water].looks[turn][0]
    return (roads & ~touched).bit_count()


def grown(village: Village, tile: Tile) -> Village:
    """With the tile where it fits best, or as it is if the tile fits nowhere."""
    places = [
        (merit(village, tile, cell, turns[0]), cell, turns[0])
        for cell, gap in village.gaps.items()
        if (turns := DIRECTIONS[SHAPES[tile.roads, tile.water].turns[gap]])
    ]
    return (
        village.with_tile(tile.index, *max(places)[1:], SHAPES[tile.roads, tile.water]) if places else village
    )
