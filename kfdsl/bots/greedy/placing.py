"""The choice of where to build."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import Final

from kfdsl.bots.greedy.routes import merit, neighbours_at, open_roads
from kfdsl.bots.greedy.values.village_values import VillageValues
from kfdsl.engine.moves.types import Place
from kfdsl.engine.phases.building import lay
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Tile
from kfdsl.model.hexes import Cell, Way
from kfdsl.model.named_rules import BUILD_MATCH_EDGES, TRANSPORT_OVER
from kfdsl.model.pieces import kinds_in, mask_of

_CELLS_TRIED: Final = 5
_CUT_OFF: Final = 5  # a tile that cannot be reached counts as this many steps away
_USES_TO_COME: Final = 2  # of a tile that produces what a store wants


def place(values: VillageValues, table: Table, moves: Sequence[Place]) -> Place:
    """The tile with most traffic goes first, to get the place nearest to it."""
    seat, village, player = values.seat, values.village, table.players[values.seat]
    traffic = {tile: _traffic(values, table, tile) for tile in sorted({move.tile for move in moves})}
    tile = table.rules.tiles[max(traffic, key=lambda one: fsum(traffic[one].values()))]
    places = [move for move in moves if move.tile == tile.index]
    if table.rule(BUILD_MATCH_EDGES, seat, tile.index):  # every turn that fits a cell joins the same edges
        places = list({move.cell: move for move in places}.values())
    way = Way(table.rule(TRANSPORT_OVER, seat))
    merits = [_merit(values, tile, move, traffic[tile.index], way) for move in places]
    scorers = player.owned + player.hand + values.promised
    if not any(
        lines.measures_layout
        for lines in [values.facts.common, *[values.facts.fronts[one] for one in scorers]]
    ):
        return places[merits.index(max(merits))]
    by_cell: dict[Cell, int] = {}
    for index in sorted(range(len(places)), key=merits.__getitem__, reverse=True):
        by_cell.setdefault(places[index].cell, index)
    trial = table.copy()

    def points(index: int) -> float:
        trial.players[seat].village, trial.players[seat].herds = village, player.herds
        lay(trial, seat, tile.index, places[index].cell, places[index].turn)
        return values.measured(trial) + merits[index] * (1.0 if values.left else 0.1)

    return places[max(list(by_cell.values())[:_CELLS_TRIED], key=points)]


def _merit(values: VillageValues, tile: Tile, move: Place, traffic: dict[int, float], way: Way) -> float:
    """A good fit, less the steps that its traffic will take. Open roads make room for later tiles."""
    village = values.village
    total = merit(village, tile, move.cell, move.turn) * values.weights.fit
    if values.left > 1:
        total += values.weights.open_road * open_roads(village, tile, move.cell, move.turn)
    beside = neighbours_at(village, tile, move.cell, move.turn, way) if traffic else []
    for other, pieces in traffic.items():
        routes = values.map.routes[other, way]
        total -= pieces * min([routes[near][0] for near in beside if near in routes], default=_CUT_OFF)
    return total


def _traffic(values: VillageValues, table: Table, tile: int) -> dict[int, float]:
    """For tiles of the village, about how many pieces will go between each of them and this one."""
    if not values.left:
        return {}
    facts, printed, carted = values.facts, table.rules.tiles[tile], table.lookups.on_tiles
    stored = _stored_kinds(values, table, tile)
    paid = printed.cost.mask & carted if printed.cost else 0
    made = mask_of([kind for side in facts.outputs for kind, _ in side[tile]]) & carted
    traffic = {
        values.village.home: 2.0 * bool(stored)
        + 1.5 * bool(paid)
        + 1.5 * bool(made)
        + 0.5 * bool(printed.roads)
    }
    for other in values.village.spots:
        held = table.holds[other]
        pieces = float(sum([held[kind] for kind in kinds_in(stored)]))
        pieces += min(3, sum([held[kind] for kind in kinds_in(paid)])) / 2
        for kind, count in facts.outputs[table.upgraded >> other & 1][other]:
            pieces += count * (_USES_TO_COME * (stored >> kind & 1) + (paid >> kind & 1) / 4)
        if made & _stored_kinds(values, table, other):
            pieces += 2 * _USES_TO_COME
        if pieces:
            traffic[other] = traffic.get(other, 0.0) + pieces
    return traffic


def _stored_kinds(values: VillageValues, table: Table, tile: int) -> int:
    """The kinds that score only if they lie on the tile, as a bit mask."""
    mask = 0
    for line in values.facts.lines(table, tile).sets:
        if (sets := values.read(table, tile, line)) and sets.here:
            mask |= mask_of(sets.kinds)
    return mask & table.lookups.on_tiles
