"""Where workers can go, kept up from move to move.

Listing a turn's moves is the engine's innermost loop, so they are laid out once a season, in a grid: a column
for each tile's bids and one for its uses, and a row for each colour and number of workers. A byte for each
cell says whether that move is open. A move rewrites its tile's columns, and a listing reads a few rows.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from operator import itemgetter
from typing import Final

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.types import Move
from kfdsl.engine.state.state import Site
from kfdsl.engine.state.table import Table

ANY_COLOUR: Final = -1
_USUAL_HEIGHT: Final = 10

Toll = tuple[int, int, tuple[int, ...], tuple[int, ...]]
"""A column, how many pieces its use costs, of which kinds, and those of the kinds that are workers."""


@mypyc_attr(serializable=True)
class Stalls:
    """The columns of the grid: the tiles that can be bid on or used during one season's turns."""

    def __init__(self, table: Table, height: int) -> None:
        rules = table.rules
        self.colours, self.height = rules.pieces.colours, height
        self.limits = rules.common_powers.use_limits
        # By column: a tile for its bids, or ~tile for its uses.
        self.slots = [*table.offer, *table.turn_order]
        self.bids = {tile: column for column, tile in enumerate(self.slots)}
        self.uses: dict[int, int] = {}
        self.tolls: list[Toll] = []
        self.fussy: list[int] = []  # tiles whose limits or price must be worked out on every turn
        in_play = self.slots[:]
        for player in table.players:
            in_play += player.village.spots
        for tile in in_play:
            printed = rules.tiles[tile]
            if printed.has_use:
                self.uses[tile] = column = len(self.slots)
                self.slots.append(~tile)
                if self.limits is None or not printed.has_simple_terms:
                    self.fussy.append(tile)
                elif toll := printed.front.toll:
                    pieces, kinds = toll
                    workers = tuple([kind for kind in kinds if kind in self.colours])
                    self.tolls.append((column, pieces, kinds, workers))
        self.width = len(self.slots)
        self._pick = itemgetter(0, 0, *self.slots)  # with fewer than two items it would give no tuple
        self.starts = {colour: at * height * self.width for at, colour in enumerate(self.colours)}  # in cells
        self._columns = _known_columns(self.colours, height)
        self.closed = self.column(ANY_COLOUR, 1, 0)
        self.moves: dict[int, list[Move]] = {colour: [] for colour in self.colours}

    def column(self, colour: int, fewest: int, most: int) -> bytearray:
        """The cells of a column that is open to so many workers of that colour, and to no others."""
        height = self.height
        if most > height:
            most = height
        key = ((colour + 1) * height + fewest) * height + most if fewest <= most else 0
        column = self._columns.get(key)
        if column is None:
            sizes = [fewest <= size <= most for size in range(1, height + 1)]
            cells = [is_open and colour in (own, ANY_COLOUR) for own in self.colours for is_open in sizes]
            column = self._columns[key] = bytearray(cells)
        return column

    def add_rows(self, table: Table, colour: int, count: int) -> list[Move]:
        """Few seasons need all the rows of moves, so they are added on demand.

        The list is replaced whole, as copies of a game share it, and may be in other threads.
        """
        moves, plain = self.moves[colour].copy(), table.rules.moves.plain
        for workers in range(len(moves) // self.width, count):
            moves += self._pick(plain[colour, workers + 1])[2:]
        self.moves[colour] = moves
        return moves


@mypyc_attr(serializable=True)
class Openings:
    """The cells that are open to a player with no abilities, prices apart. Copied before it is changed."""

    __slots__ = ("cells", "stalls")

    def __init__(self, stalls: Stalls, cells: bytearray) -> None:
        self.stalls, self.cells = stalls, cells

    @staticmethod
    def of(table: Table, height: int = _USUAL_HEIGHT) -> Openings:
        stalls = Stalls(table, height)
        first = min(stalls.limits[0], height) if stalls.limits else 0
        small, large = b"\1" * stalls.width, b"\1" * len(stalls.bids) + b"\0" * len(stalls.uses)
        openings = Openings(stalls, bytearray(small * first + large * (height - first)) * len(stalls.colours))
        for tile, site in table.sites.items():
            openings.follow(tile, site)
        return openings

    def copy(self) -> Openings:
        return Openings(self.stalls, self.cells[:])

    def follow(self, tile: int, site: Site) -> None:
        """Bring a tile's columns up to date with the workers there."""
        stalls = self.stalls
        if tile in stalls.bids:
            lead = site.stakes[-1].workers if site.stakes else 0
            self.open(stalls.bids[tile], site.colour, lead + 1, stalls.height)
        if tile in stalls.uses and stalls.limits:
            most = stalls.limits[1] - site.placed if site.uses else stalls.limits[0]
            self.open(stalls.uses[tile], site.colour, site.last_use + 1, most)

    def open(self, column: int, colour: int, fewest: int, most: int) -> None:
        self.cells[column :: self.stalls.width] = self.stalls.column(colour, fewest, most)

    def close(self, column: int) -> None:
        self.cells[column :: self.stalls.width] = self.stalls.closed

    def cell(self, column: int, colour: int, workers: int) -> int:
        return self.stalls.starts[colour] + (workers - 1) * self.stalls.width + column

    def slots_for(self, colour: int, workers: int) -> Iterator[int]:
        start = self.cell(0, colour, workers)
        return compress(self.stalls.slots, self.cells[start : start + self.stalls.width])

    def moves(self, table: Table, screen: list[int], tolls: list[Toll]) -> list[Move]:
        """The open moves that take only workers from this screen, and leave enough of it for their toll."""
        stalls, cells = self.stalls, self.cells[:] if tolls else self.cells
        starts, width = stalls.starts, stalls.width
        for column, price, kinds, colours in tolls:
            spare = -price
            for kind in kinds:
                spare += screen[kind]
            if spare < 0:
                cells[column::width] = stalls.closed
            elif colours:
                for colour in colours:
                    workers = screen[colour]
                    while workers > spare:
                        workers -= 1
                        cells[starts[colour] + workers * width + column] = 0
        moves: list[Move] = []
        for colour in stalls.colours:
            if screen[colour]:
                start, size, rows = starts[colour], screen[colour] * width, stalls.moves[colour]
                if len(rows) < size:
                    rows = stalls.add_rows(table, colour, screen[colour])
                moves += compress(rows, cells[start : start + size])
        return moves


@lru_cache(16)
def _known_columns(colours: tuple[int, ...], height: int) -> dict[int, bytearray]:
    """The columns that grids of this size have had. Few different ones come up."""
    return {}
