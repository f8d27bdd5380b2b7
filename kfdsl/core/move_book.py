"""Makes and spells the moves of one pack. The same ones come up turn after turn, so it keeps them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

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

MOST_AT_HAND = 16


Opening = tuple[tuple[Move, ...], int]
"""The bids or uses of 1, 2, 3, ... workers of one colour at one tile, and how many of them are too small."""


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

        # By tile, colour, and the most workers in a use, or None for bids.
        self.ladders = Memo(self._ladder, 8192)
        # Of a tile that has no colour yet: by the most workers in a first use, by tile or ~tile, by colour.
        self.first_openings = Memo(self._first_openings)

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
        if most is None:
            return tuple([Bid(self, tile, colour, count + 1, ()) for count in range(MOST_AT_HAND)])
        if not most:
            return ()
        return (*self.ladders[tile, colour, most - 1], Use(self, tile, ((colour, most),), ()))

    def _first_openings(self, most: int) -> Memo[int, dict[int, Opening]]:
        def by_colour(slot: int) -> dict[int, Opening]:
            tile, limit = (slot, None) if slot >= 0 else (~slot, most)
            return {colour: (self.ladders[tile, colour, limit], 0) for colour in self._colours}

        return Memo(by_colour)
