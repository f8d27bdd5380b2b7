"""The fields of a village, which follow from the edges of its tiles.

Roads and rivers cut a tile into arcs of corners. A field is the arcs that join across shared sides.
Corners are numbered as printed (see `field_place`), and a field is known by the place of its first corner:
the lowest one of the earliest tile in it.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from kfdsl.model.hexes import ALL_EDGES, AROUND, DIRECTIONS, Cell, opposite, turned
from kfdsl.model.places import field_place, tile_and_corner, tile_of
from kfdsl.model.spot import Spot
from kfdsl.support.memo import Memo


def arcs(roads: int, water: int) -> tuple[tuple[int, ...], ...]:
    """The runs of corners between a tile's dividing edges, each clockwise, in order of their lowest corners.

    The edges are masks, as printed. A single edge of water divides nothing.
    """
    dividing = DIRECTIONS[roads | water if len(DIRECTIONS[water]) > 1 else roads]
    if len(dividing) < 2:
        return ((1, 2, 3, 4, 5, 6),)
    bounds = [*dividing, dividing[0] + 6]
    runs = [
        tuple([side % 6 + 1 for side in range(bounds[index], bounds[index + 1])])
        for index in range(len(dividing))
    ]
    return tuple(runs if dividing[0] == 0 else [runs[-1], *runs[:-1]])


@mypyc_attr(serializable=True)
class _ArcLayout:
    """The arcs of one shape of tile at one turn, numbered from 0."""

    __slots__ = ("after", "at_corner", "before", "land", "lowest_corners")

    def __init__(self, key: int) -> None:
        roads, water, turn = key & ALL_EDGES, key >> 6 & ALL_EDGES, key >> 12
        runs = arcs(turned(roads, -turn % 6), turned(water, -turn % 6))
        arc_of = {corner: arc for arc, run in enumerate(runs) for corner in run}
        self.lowest_corners = [min(run) for run in runs]
        self.at_corner = [arc_of[corner] for corner in range(1, 7)]
        # By direction: the arcs at the two ends of the side that lies there, going clockwise.
        self.before = [self.at_corner[(side - turn - 1) % 6] for side in range(6)]
        self.after = [self.at_corner[(side - turn) % 6] for side in range(6)]
        self.land = DIRECTIONS[ALL_EDGES & ~water]


_LAYOUTS: Final = Memo(_ArcLayout)


def _first_of(joined: list[int], arc: int) -> int:
    while joined[arc] != arc:
        arc = joined[arc]
    return arc


def _join(joined: list[int], one: int, other: int) -> None:
    one, other = _first_of(joined, one), _first_of(joined, other)
    joined[max(one, other)] = min(one, other)


@mypyc_attr(serializable=True)
class Fields:
    """The fields of a village. `all` lists them in the order of its tiles, then by corner."""

    __slots__ = (
        "_adjacent", "_by_arc", "_first_arcs", "_joined", "_layouts", "_of_tile", "_places", "_tiles_of",
        "all",
    )  # fmt: skip

    def __init__(self, spots: dict[int, Spot], grid: dict[Cell, int], earlier: Fields | None = None) -> None:
        """Join the tiles' fields. `earlier` has those of the first few tiles, which are not joined again."""
        # Arcs are numbered tile after tile. Each points to an earlier one of its field, or to itself.
        joined: list[int] = earlier._joined[:] if earlier else []
        places: list[int] = earlier._places[:] if earlier else []
        first_arcs: dict[int, int] = earlier._first_arcs.copy() if earlier else {}
        layouts: dict[int, _ArcLayout] = earlier._layouts.copy() if earlier else {}
        for tile, spot in list(spots.items())[len(layouts) :]:
            layout = _LAYOUTS[spot.roads | spot.water << 6 | spot.turn << 12]
            first = len(joined)
            for corner in layout.lowest_corners:
                joined.append(len(joined))
                places.append(field_place(tile, corner))
            around = AROUND[spot.cell]
            for side in layout.land:
                other = grid.get(around[side])
                if other is None or other not in layouts:
                    continue
                beside, facing = spots[other], opposite(side)
                if beside.water >> facing & 1 or beside.roads >> facing & 1 != spot.roads >> side & 1:
                    continue
                if spot.is_boat and beside.is_boat:
                    continue
                _join(joined, first + layout.before[side], first_arcs[other] + layouts[other].after[facing])
                _join(joined, first + layout.after[side], first_arcs[other] + layouts[other].before[facing])
            first_arcs[tile], layouts[tile] = first, layout
        self.all = tuple([places[arc] for arc in range(len(joined)) if joined[arc] == arc])
        self._by_arc = by_arc = places[:]
        for arc, before in enumerate(joined):
            by_arc[arc] = by_arc[before]
        self._joined: list[int] = joined
        self._places: list[int] = places
        self._first_arcs: dict[int, int] = first_arcs
        self._layouts: dict[int, _ArcLayout] = layouts
        self._of_tile: dict[int, tuple[int, ...]] = {}
        self._tiles_of: dict[int, tuple[int, ...]] = {}
        self._adjacent: dict[int, tuple[int, ...]] = {}

    def at(self, tile: int, corner: int) -> int:
        return self._by_arc[self._first_arcs[tile] + self._layouts[tile].at_corner[corner - 1]]

    def containing(self, place: int) -> int:
        """The field that has this corner. A later tile may have joined its field to another."""
        tile, corner = tile_and_corner(place)
        return self.at(tile, corner)

    def corner_off(self, field: int, tile: int) -> int | None:
        """The first corner of a field that lies on another tile than this one, if any does."""
        corners = [place for place, own in zip(self._places, self._by_arc, strict=True) if own == field]
        return next((corner for corner in corners if tile_of(corner) != tile), None)

    def of_tile(self, tile: int) -> tuple[int, ...]:
        """The fields that lie on a tile, each once, in the order of its corners."""
        known = self._of_tile.get(tile)
        if known is None:
            first = self._first_arcs[tile]
            by_arc = self._by_arc[first : first + len(self._layouts[tile].lowest_corners)]
            known = self._of_tile[tile] = tuple(dict.fromkeys(by_arc))
        return known

    def tiles_of(self, field: int) -> tuple[int, ...]:
        """The tiles that a field lies on, in the order of the village."""
        known = self._tiles_of.get(field)
        if known is None:
            tiles = [tile for tile in self._layouts if field in self.of_tile(tile)]
            known = self._tiles_of[field] = tuple(tiles)
        return known

    def adjacent(self, field: int) -> tuple[int, ...]:
        """The other fields that share a tile with it, in the order of `all`."""
        known = self._adjacent.get(field)
        if known is None:
            near = {other for tile in self.tiles_of(field) for other in self.of_tile(tile) if other != field}
            known = self._adjacent[field] = tuple([other for other in self.all if other in near])
        return known
