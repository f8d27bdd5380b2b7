"""Spells the moves of one pack, and keeps the bids and uses that come up turn after turn."""

from __future__ import annotations

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.types import (
    Bid,
    Move,
    Use,
)
from kfdsl.model.pieces import Goods
from kfdsl.support.memo import Memo


@mypyc_attr(serializable=True)
class MoveBook:
    def __init__(self, tiles: Sequence[str], kinds: Sequence[str]) -> None:
        self.tiles, self.kinds = tiles, kinds
        # By colour and number of workers, then by a tile for the bid there, or by ~tile for the use.
        self.plain = Memo(self._plain, 128)

    def __reduce__(self) -> tuple[type[MoveBook], tuple[object, ...]]:
        return MoveBook, (self.tiles, self.kinds)

    def goods_text(self, goods: Goods) -> str:
        return " and ".join([f"{count} {self.kinds[kind]}" for kind, count in goods])

    def tiles_text(self, tiles: Sequence[int]) -> str:
        return " and ".join([self.tiles[tile] for tile in tiles])

    def origin(self, *tiles: int | None) -> str:
        named = [tile for tile in tiles if tile is not None]
        return f" from {self.tiles_text(named)}" if named else ""

    def _plain(self, crew: tuple[int, int]) -> list[Move]:
        colour, count = crew
        tiles, workers = range(len(self.tiles)), (crew,)
        bids: list[Move] = [Bid(self, tile, colour, count, ()) for tile in tiles]
        return bids + [Use(self, tile, workers, ()) for tile in reversed(tiles)]
