"""Moves, and the one notation that people, logs, tests and saved games share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from kfdsl.core.hexes import Cell
from kfdsl.core.pieces import Goods

_REMEMBERED = 1 << 13


@dataclass(frozen=True, slots=True)
class Move:
    """An answer to a decision. `str(move)` is its notation."""

    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({self.text!r})"


@dataclass(frozen=True, slots=True, repr=False)
class Bid(Move):
    """`workers` is the player's whole bid after the move; `groups` are the tiles whose
    outbid workers join it.
    """

    tile: int
    colour: int
    workers: int
    groups: tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Use(Move):
    tile: int
    workers: Goods
    groups: tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Pass(Move):
    pass


@dataclass(frozen=True, slots=True, repr=False)
class ChooseGoods(Move):
    goods: Goods
    source: int | None


@dataclass(frozen=True, slots=True, repr=False)
class ChooseOption(Move):
    """The sides of an `or` count from 1."""

    number: int


@dataclass(frozen=True, slots=True, repr=False)
class ChooseRival(Move):
    seat: int


@dataclass(frozen=True, slots=True, repr=False)
class Again(Move):
    pass


@dataclass(frozen=True, slots=True, repr=False)
class Done(Move):
    pass


@dataclass(frozen=True, slots=True, repr=False)
class MoveResource(Move):
    kind: int
    source: int
    target: int


@dataclass(frozen=True, slots=True, repr=False)
class UpgradeTile(Move):
    tile: int
    paying: Goods | None


@dataclass(frozen=True, slots=True, repr=False)
class TakeTile(Move):
    """A boat, or a tile in a draft."""

    tile: int


@dataclass(frozen=True, slots=True, repr=False)
class Place(Move):
    tile: int
    cell: Cell
    turn: int


@dataclass(frozen=True, slots=True, repr=False)
class Offer(Move):
    tiles: tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Assign(Move):
    """One piece to a scoring tile, where pieces are allocated by hand."""

    kind: int
    source: int | None
    tile: int


PASS = Pass("pass")
AGAIN = Again("again")
DONE = Done("done")


class MoveBook:
    """Writes the moves of one pack. The same few come up at every turn, so it keeps those it has made."""

    def __init__(self, tiles: Sequence[str], kinds: Sequence[str]) -> None:
        self._tiles, self._kinds = tiles, kinds
        remember = lru_cache(_REMEMBERED)
        self.bid = remember(self._bid)
        self.bids = remember(self._bids)
        self.use = remember(self._use)
        self.uses = remember(self._uses)
        self.move = remember(self._move)
        self.place = remember(self._place)

    def __reduce__(self) -> tuple[type[MoveBook], tuple[Sequence[str], Sequence[str]]]:
        return MoveBook, (self._tiles, self._kinds)

    def goods_text(self, goods: Goods) -> str:
        return " and ".join(f"{count} {self._kinds[kind]}" for kind, count in goods)

    def _tiles_text(self, tiles: Sequence[int]) -> str:
        return " and ".join(self._tiles[tile] for tile in tiles)

    def _from(self, *tiles: int | None) -> str:
        named = [tile for tile in tiles if tile is not None]
        return f" from {self._tiles_text(named)}" if named else ""

    def _bid(self, tile: int, colour: int, workers: int, groups: tuple[int, ...]) -> Bid:
        text = f"bid {self._tiles[tile]} {workers} {self._kinds[colour]}{self._from(*groups)}"
        return Bid(text, tile, colour, workers, groups)

    def _bids(
        self, tile: int, colour: int, fewest: int, most: int, groups: tuple[int, ...]
    ) -> tuple[Bid, ...]:
        return tuple([self.bid(tile, colour, workers, groups) for workers in range(fewest, most + 1)])

    def _use(self, tile: int, workers: Goods, groups: tuple[int, ...]) -> Use:
        return Use(
            f"use {self._tiles[tile]} {self.goods_text(workers)}{self._from(*groups)}", tile, workers, groups
        )

    def _uses(
        self, tile: int, colour: int, fewest: int, most: int, groups: tuple[int, ...]
    ) -> tuple[Use, ...]:
        return tuple([self.use(tile, ((colour, workers),), groups) for workers in range(fewest, most + 1)])

    def _move(self, kind: int, source: int, target: int) -> MoveResource:
        text = f"move {self._kinds[kind]} {self._tiles[source]} {self._tiles[target]}"
        return MoveResource(text, kind, source, target)

    def _place(self, tile: int, cell: Cell, turn: int) -> Place:
        text = f"place {self._tiles[tile]} {cell[0]},{cell[1]}"
        return Place(f"{text} turn {turn}" if turn else text, tile, cell, turn)

    def choose(self, goods: Goods, source: int | None) -> ChooseGoods:
        return ChooseGoods(f"choose {self.goods_text(goods)}{self._from(source)}", goods, source)

    def option(self, number: int, label: str | None = None) -> ChooseOption:
        return ChooseOption(f"choose {label or f'option {number}'}", number)

    def rival(self, seat: int, name: str) -> ChooseRival:
        return ChooseRival(f"choose {name}", seat)

    def upgrade(self, tile: int, paying: Goods | None) -> UpgradeTile:
        text = f"upgrade {self._tiles[tile]}"
        return UpgradeTile(f"{text} paying {self.goods_text(paying)}" if paying else text, tile, paying)

    def take(self, tile: int) -> TakeTile:
        return TakeTile(f"take {self._tiles[tile]}", tile)

    def offer(self, tiles: tuple[int, ...]) -> Offer:
        return Offer(f"offer {self._tiles_text(tiles)}", tiles)

    def assign(self, kind: int, source: int | None, tile: int) -> Assign:
        return Assign(
            f"assign {self._kinds[kind]}{self._from(source)} to {self._tiles[tile]}", kind, source, tile
        )
