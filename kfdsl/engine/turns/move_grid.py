"""Where workers can go, kept up from move to move.

Listing a turn's moves is the engine's innermost loop, so they are laid out once a season, in a grid: a column
for each tile's bids and one for its uses, and a row for each colour and number of workers. A byte for each
cell says whether that move is open. A listing reads a few rows.

A grid remembers the zones that it was made from, and each listing compares those with the table. So whatever
an effect changes, only the columns of the tiles whose workers differ are written again, and none is stale.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from operator import itemgetter
from typing import Final

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.types import Move
from kfdsl.engine.state.evaluate import changes_on
from kfdsl.engine.state.state import Site
from kfdsl.engine.state.table import Table
from kfdsl.model.named_rules import USE_COLOUR
from kfdsl.model.pieces import kinds_in
from kfdsl.support.mypyc_compat import add_marked

ANY_COLOUR: Final = -1
_USUAL_HEIGHT: Final = 10

PricedColumn = tuple[int, int, tuple[int, ...], tuple[int, ...]]
"""A column, how many pieces its use costs, of which kinds, and those of the kinds that are workers."""


@mypyc_attr(serializable=True)
class GridColumns:
    """The columns of the grid: the tiles that can be bid on or used during one season's turns."""

    def __init__(self, table: Table, height: int) -> None:
        lookups = table.lookups
        self.colours, self.height = lookups.colours, height
        self.offer, self.turn_order, self.attached = table.offer, table.turn_order, table.attached
        self.villages = [player.village for player in table.players]
        self.limits = lookups.common_powers.use_limits
        # By column: a tile for its bids, or ~tile for its uses.
        self.slots = [*table.offer, *table.turn_order]
        self.bids = {tile: column for column, tile in enumerate(self.slots)}
        self.uses: dict[int, int] = {}
        self.fixed_prices: list[PricedColumn] = []
        self.needs_full_check: list[int] = []  # tiles whose limits or price must be worked out on every turn
        self.kept_for: dict[int, int] = {}  # by tile, the only colours that its attachments let use it
        in_play = self.slots[:]
        for player in table.players:
            in_play += player.village.spots
        for tile in in_play:
            printed = lookups.tiles[tile]
            if printed.has_use:
                self.uses[tile] = column = len(self.slots)
                self.slots.append(~tile)
                colours = _kept_for(table, tile) if tile in table.attached else 0
                if self.limits is None or not printed.has_simple_terms or colours is None:
                    self.needs_full_check.append(tile)
                    continue
                if colours:
                    self.kept_for[tile] = colours
                if price := printed.front.fixed_price:
                    pieces, kinds = price
                    workers = tuple([kind for kind in kinds if kind in self.colours])
                    self.fixed_prices.append((column, pieces, kinds, workers))
        self.has_price_in_workers = any(workers for _, _, _, workers in self.fixed_prices)
        self.width = len(self.slots)
        self._in_columns = itemgetter(0, *self.slots)  # with the 0, even a single slot gives a tuple
        self.starts = {colour: at * height * self.width for at, colour in enumerate(self.colours)}  # in cells
        self._columns = _known_columns(self.colours, height)
        self.closed = self.column(ANY_COLOUR, 1, 0)
        self.moves: dict[int, list[Move]] = {colour: [] for colour in self.colours}

    def suit(self, table: Table) -> bool:
        """Whether the zones that they were made from are unchanged. Each of those is replaced whole."""
        if table.offer is not self.offer or table.turn_order is not self.turn_order:
            return False
        villages, seat = self.villages, 0
        for player in table.players:
            if player.village is not villages[seat]:
                return False
            seat += 1  # noqa: SIM113  # enumerate is slower
        return table.attached is self.attached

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
        moves, plain = self.moves[colour].copy(), table.lookups.turn_moves
        for workers in range(len(moves) // self.width, count):
            moves += self._in_columns(plain[colour, workers + 1])[1:]
        self.moves[colour] = moves
        return moves


@mypyc_attr(serializable=True)
class MoveGrid:
    """The cells that are open to a player with no abilities, prices apart. Copied before it is changed."""

    __slots__ = ("cells", "columns", "sites")

    def __init__(self, columns: GridColumns, cells: bytearray, sites: dict[int, Site]) -> None:
        self.columns, self.cells, self.sites = columns, cells, sites

    @staticmethod
    def of(table: Table, height: int = _USUAL_HEIGHT) -> MoveGrid:
        columns = GridColumns(table, height)
        first = min(columns.limits[0], height) if columns.limits else 0
        small, large = b"\1" * columns.width, b"\1" * len(columns.bids) + b"\0" * len(columns.uses)
        cells = bytearray(small * first + large * (height - first)) * len(columns.colours)
        grid = MoveGrid(columns, cells, table.sites.copy())
        for tile, colours in columns.kept_for.items():
            grid.open_to(columns.uses[tile], colours, 1, first)
        for tile, site in table.sites.items():
            grid._follow(tile, site)
        return grid

    def copy(self) -> MoveGrid:
        return MoveGrid(self.columns, self.cells[:], self.sites)

    def renewed(self, table: Table, height: int) -> MoveGrid:
        """The grid for the table as it is now, with at least so many rows for each colour."""
        columns, known = self.columns, self.sites
        if height > columns.height or not columns.suit(table):
            return MoveGrid.of(table, max(height, columns.height))
        grid, added = self, 0
        for tile, site in table.sites.items():
            before = known.get(tile)
            if site is not before:
                if grid is self:
                    grid = MoveGrid(columns, self.cells[:], table.sites.copy())
                grid._follow(tile, site)
                added += before is None
        is_any_cleared = len(table.sites) < len(known) + added
        return MoveGrid.of(table, columns.height) if is_any_cleared else grid

    def _follow(self, tile: int, site: Site) -> None:
        """Bring a tile's columns up to date with the workers there."""
        columns, colour = self.columns, site.colour
        if tile in columns.bids:
            lead = site.stakes[-1].workers if site.stakes else 0
            self.cells[columns.bids[tile] :: columns.width] = columns.column(colour, lead + 1, columns.height)
        if tile in columns.uses and columns.limits:
            most = columns.limits[1] - site.placed if site.uses else columns.limits[0]
            if tile in columns.kept_for and not columns.kept_for[tile] >> colour & 1:
                most = 0
            self.cells[columns.uses[tile] :: columns.width] = columns.column(colour, site.last_use + 1, most)

    def open_to(self, column: int, colours: int, fewest: int, most: int) -> None:
        """Open a column to so many workers of the colours in a bit mask, and close it to all others."""
        columns = self.columns
        if len(kinds := kinds_in(colours)) == 1:
            self.cells[column :: columns.width] = columns.column(kinds[0], fewest, most)
            return
        self.cells[column :: columns.width] = columns.column(ANY_COLOUR, fewest, most)
        for colour in columns.colours:
            if not colours >> colour & 1:
                start = self.cell(column, colour, 1)
                self.cells[start : start + columns.height * columns.width : columns.width] = bytes(
                    columns.height
                )

    def close(self, column: int) -> None:
        self.cells[column :: self.columns.width] = self.columns.closed

    def cell(self, column: int, colour: int, workers: int) -> int:
        return self.columns.starts[colour] + (workers - 1) * self.columns.width + column

    def slots_for(self, colour: int, workers: int) -> Iterator[int]:
        start = self.cell(0, colour, workers)
        return compress(self.columns.slots, self.cells[start : start + self.columns.width])

    def moves(
        self, table: Table, screen: list[int], largest: int, fixed_prices: list[PricedColumn]
    ) -> list[Move]:
        """The open moves that take only workers from this screen, and leave enough of it for their price.

        No colour has more than `largest` workers there.
        """
        columns, cells = self.columns, self.cells[:] if fixed_prices else self.cells
        starts, width = columns.starts, columns.width
        for column, price, kinds, colours in fixed_prices:
            spare = -price
            for kind in kinds:
                spare += screen[kind]
            if spare < 0:
                cells[column::width] = columns.closed
            elif spare < largest:
                for colour in colours:
                    workers = screen[colour]
                    while workers > spare:
                        workers -= 1
                        cells[starts[colour] + workers * width + column] = 0
        moves: list[Move] = []
        marks = bytes(cells)
        for colour in columns.colours:
            if screen[colour]:
                start, size, rows = starts[colour], screen[colour] * width, columns.moves[colour]
                if len(rows) < size:
                    rows = columns.add_rows(table, colour, screen[colour])
                add_marked(moves, rows, marks[start : start + size])
        return moves


def _kept_for(table: Table, tile: int) -> int | None:
    """The rule use.colour as the tile's attachments set it, or None if they change its use in another way."""
    for item in table.attached[tile]:
        if not table.lookups.tiles[item].only_sets_colour:
            return None
    colours = 0
    for change in changes_on(table, tile, USE_COLOUR):
        colours = change.applied(colours, change.value.constant or 0)
    return colours


@lru_cache(16)
def _known_columns(colours: tuple[int, ...], height: int) -> dict[int, bytearray]:
    """The columns that grids of this size have had. Few different ones come up."""
    return {}
