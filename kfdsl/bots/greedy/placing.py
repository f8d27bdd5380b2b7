"""The choice of where to build."""

from __future__ import annotations

from collections.abc import Sequence

from kfdsl.bots.greedy.routes import merit, routes_to
from kfdsl.bots.greedy.village_values import VillageValues
from kfdsl.engine.moves.types import Place
from kfdsl.engine.phases.building import lay
from kfdsl.engine.state.table import Table
from kfdsl.model.hexes import Cell, Way
from kfdsl.model.named_rules import BUILD_MATCH_EDGES

_CELLS_TRIED = 4


def place(values: VillageValues, table: Table, moves: Sequence[Place]) -> Place:
    """Tiles that goods must be carted to go first, to get the places near the home."""
    seat, facts, left = values.seat, values.facts, values.left
    player, village = table.players[seat], values.village

    def need(tile: int) -> float:
        return values.tiles[tile].back - values.tiles[tile].front + 10 * bool(facts.fronts[tile].sets)

    tile = table.rules.tiles[max(sorted({move.tile for move in moves}), key=need)]
    homeward = routes_to(village, village.home, Way.ROAD) if left and tile.roads else None
    places = [move for move in moves if move.tile == tile.index]
    if table.rule(BUILD_MATCH_EDGES, seat, tile.index):  # every turn that fits a cell joins the same edges
        places = list({move.cell: move for move in places}.values())
    merits = [merit(village, homeward, tile, move.cell, move.turn) for move in places]
    scoring = [facts.common, *[facts.fronts[other] for other in player.owned + player.hand + values.promised]]
    if not any(lines.measures_layout for lines in scoring):
        return places[merits.index(max(merits))]
    by_cell: dict[Cell, int] = {}
    for index in sorted(range(len(places)), key=merits.__getitem__, reverse=True):
        by_cell.setdefault(places[index].cell, index)
    trial = table.copy()

    def points(index: int) -> float:
        trial.players[seat].village, trial.players[seat].herds = village, player.herds
        lay(trial, seat, tile.index, places[index].cell, places[index].turn)
        return values.measured(trial) + merits[index] * (0.5 if left else 0.1)

    return places[max(list(by_cell.values())[:_CELLS_TRIED], key=points)]
