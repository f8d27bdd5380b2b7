"""The choice of where to build."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import Final

from kfdsl.bots.greedy.routes import Routes, fit
from kfdsl.bots.greedy.values.holdings import Holdings
from kfdsl.engine.moves.types import Place
from kfdsl.engine.phases.building import lay
from kfdsl.engine.state.table import Table
from kfdsl.model.fitting import EDGES_OF, SHAPES, Shape
from kfdsl.model.hexes import AROUND, DIRECTIONS, Cell, Way
from kfdsl.model.named_rules import BUILD_MATCH_EDGES, TRANSPORT_OVER
from kfdsl.model.pieces import kinds_in, mask_of

_ROAD: Final = Way.ROAD  # a member of an enum is slow to look up
_WATER: Final = Way.WATER
_CELLS_TRIED: Final = 5
_CUT_OFF: Final = 5  # a tile that cannot be reached counts as this many steps away
_USES_TO_COME: Final = 2  # of a tile that produces what a store wants


def place(holdings: Holdings, table: Table, moves: Sequence[Place]) -> Place:
    """The best place for the tile with most traffic, which goes first."""
    seat, village, player = holdings.seat, holdings.village, table.players[holdings.seat]
    traffic = {tile: _traffic(holdings, table, tile) for tile in sorted({move.tile for move in moves})}
    tile = table.rules.tiles[max(traffic, key=lambda one: fsum(traffic[one].values()))]
    places = [move for move in moves if move.tile == tile.index]
    if table.rule(BUILD_MATCH_EDGES, seat, tile.index):  # every turn that fits a cell joins the same edges
        places = list({move.cell: move for move in places}.values())
    way = Way(table.rule(TRANSPORT_OVER, seat))
    routes = [(holdings.map.routes(other, way), pieces) for other, pieces in traffic[tile.index].items()]
    merits = [
        _merit(holdings, SHAPES[table.lookups.tiles[tile.index].edges], move, routes, way) for move in places
    ]
    if not holdings.layout_measures:
        return places[merits.index(max(merits))]
    by_cell: dict[Cell, int] = {}
    for index in sorted(range(len(places)), key=merits.__getitem__, reverse=True):
        by_cell.setdefault(places[index].cell, index)
    trial, weight = table.copy(), 1.0 if holdings.left else 0.1

    def points(index: int) -> float:
        trial.players[seat].village, trial.players[seat].herds = village, player.herds
        lay(trial, seat, tile.index, places[index].cell, places[index].turn)
        return holdings.measured(trial, holdings.layout_measures) + merits[index] * weight

    return places[max(list(by_cell.values())[:_CELLS_TRIED], key=points)]


def _merit(
    holdings: Holdings, shape: Shape, move: Place, traffic: list[tuple[Routes, float]], way: Way
) -> float:
    """A good fit, less the steps that its traffic will take. Open roads make room for later tiles."""
    village, (roads, water) = holdings.village, shape.looks[move.turn]
    touched, next_roads, next_water = EDGES_OF[village.gaps[move.cell]]
    total = fit(touched, roads & next_roads, water & next_water) * holdings.weights.fit
    if holdings.left > 1:
        total += holdings.weights.open_road * (roads & ~touched).bit_count()
    edges = roads & next_roads if way is _ROAD else water & next_water if way is _WATER else touched
    around = AROUND[move.cell]
    for routes, pieces in traffic:
        steps = _CUT_OFF
        for direction in DIRECTIONS[edges]:
            route = routes.get(village.grid[around[direction]])
            if route and route[0] < steps:
                steps = route[0]
        total -= pieces * steps
    return total


def _traffic(holdings: Holdings, table: Table, tile: int) -> dict[int, float]:
    """For tiles of the village, about how many pieces will go between each of them and this one."""
    if not holdings.left:
        return {}
    traits, printed, carted = holdings.traits, table.rules.tiles[tile], table.lookups.on_tiles
    stored = _stored_kinds(holdings, table, tile)
    paid = printed.cost.mask & carted if printed.cost else 0
    made = mask_of([kind for side in traits.outputs for kind, _ in side[tile]]) & carted
    traffic = {
        holdings.village.home: 2.0 * bool(stored)
        + 1.5 * bool(paid)
        + 1.5 * bool(made)
        + 0.5 * bool(printed.roads)
    }
    for other in holdings.village.spots:
        held = table.holds[other]
        pieces = 0.0
        if held != table.nothing:
            pieces += sum([held[kind] for kind in kinds_in(stored)])
            pieces += min(3, sum([held[kind] for kind in kinds_in(paid)])) / 2
        for kind, count in traits.outputs[table.upgraded >> other & 1][other]:
            pieces += count * (_USES_TO_COME * (stored >> kind & 1) + (paid >> kind & 1) / 4)
        if made and made & _stored_kinds(holdings, table, other):
            pieces += 2 * _USES_TO_COME
        if pieces:
            traffic[other] = traffic.get(other, 0.0) + pieces
    return traffic


def _stored_kinds(holdings: Holdings, table: Table, tile: int) -> int:
    """The kinds that score only if they lie on the tile, as a bit mask."""
    mask = 0
    for sets in holdings.sets_of(table, tile, table.is_upgraded(tile)):
        if sets.here:
            mask |= mask_of(sets.kinds)
    return mask & table.lookups.on_tiles
