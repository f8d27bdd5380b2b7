"""Makes and spells the moves of one pack. The same ones come up turn after turn, so it keeps them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from kfdsl.core.hexes import FITTING_TURNS, Cell
from kfdsl.core.memo import Memo
from kfdsl.core.moves import (
    Assign,
    Bid,
    ChooseGoods,
    ChooseOption,
    ChooseRival,
    Move,
    MoveResource,
    Offer,
    Place,
    TakeTile,
    UpgradeTile,
    Use,
)
from kfdsl.core.pieces import Goods
from kfdsl.core.village import Gap

MOST_AT_HAND = 16


@dataclass(frozen=True, slots=True)
class Opening:
    """The bids, or the uses, that one tile takes in one colour.

    `moves[n]` is for a player with n such workers.
    """

    fewest: int
    most: int
    moves: tuple[tuple[Move, ...], ...]


class MoveBook:
    def __init__(self, tiles: Sequence[str], kinds: Sequence[str], colours: Sequence[int]) -> None:
        self.tiles, self.kinds, self._colours = tiles, kinds, colours
        self.bid, self.use, self.place = partial(Bid, self), partial(Use, self), partial(Place, self)
        self.choose, self.option = partial(ChooseGoods, self), partial(ChooseOption, self)
        self.move, self.upgrade = partial(MoveResource, self), partial(UpgradeTile, self)
        self.take, self.offer, self.assign = (
            partial(TakeTile, self),
            partial(Offer, self),
            partial(Assign, self),
        )
        self.rival = ChooseRival

        # By tile, colour, and the fewest and the most workers. A bid has no most.
        self.openings = Memo(self._opening, 8192)
        # Of a tile that has no colour yet: by the most workers in a first use, by tile or ~tile, by colour.
        self.first_openings = Memo(self._first_openings)
        self._ladders = Memo(self._ladder)
        # By a tile with its roads and water, then by a gap, then by its cell.
        self.places = Memo(self._places)

    def __reduce__(self) -> tuple[type[MoveBook], tuple[object, ...]]:
        return MoveBook, (self.tiles, self.kinds, self._colours)

    def goods_text(self, goods: Goods) -> str:
        return " and ".join([f"{count} {self.kinds[kind]}" for kind, count in goods])

    def tiles_text(self, tiles: Sequence[int]) -> str:
        return " and ".join([self.tiles[tile] for tile in tiles])

    def origin(self, *tiles: int | None) -> str:
        named = [tile for tile in tiles if tile is not None]
        return f" from {self.tiles_text(named)}" if named else ""

    def _ladder(self, key: tuple[int, int, int | None]) -> tuple[Move, ...]:
        tile, colour, most = key
        counts = range(1, min(MOST_AT_HAND, MOST_AT_HAND if most is None else most) + 1)
        if most is None:
            return tuple([Bid(self, tile, colour, count, ()) for count in counts])
        return tuple([Use(self, tile, ((colour, count),), ()) for count in counts])

    def _opening(self, key: tuple[int, int, int, int | None]) -> Opening:
        tile, colour, fewest, most = key
        ladder = self._ladders[tile, colour, most]
        moves = [ladder[fewest - 1 : count] for count in range(len(ladder) + 1)]
        return Opening(fewest, most or 0, tuple(moves + moves[-1:] * (MOST_AT_HAND - len(ladder))))

    def _first_openings(self, most: int) -> Memo[int, dict[int, Opening]]:
        def by_colour(slot: int) -> dict[int, Opening]:
            tile, limit = (slot, None) if slot >= 0 else (~slot, most)
            return {colour: self.openings[tile, colour, 1, limit] for colour in self._colours}

        return Memo(by_colour)

    def _places(self, key: tuple[int, int, int]) -> Memo[Gap, Memo[Cell, tuple[Move, ...]]]:
        tile, roads, water = key
        turns_at = FITTING_TURNS[roads, water]
        every_turn: Memo[Cell, list[Move]] = Memo(
            lambda cell: [Place(self, tile, cell, turn) for turn in range(6)], 128
        )

        def at_cells(turns: tuple[int, ...]) -> Memo[Cell, tuple[Move, ...]]:
            return Memo(lambda cell: tuple([every_turn[cell][turn] for turn in turns]), 128)

        by_turns = Memo(at_cells)
        return Memo(lambda gap: by_turns[turns_at[gap]])
