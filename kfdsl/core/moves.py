"""Moves, and the one notation that people, logs, tests and saved games share.

A game makes thousands of moves and reads few, so a move is spelt only when asked. Moves are shared between
games and never change; they are not frozen only because that would triple the cost of making one.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kfdsl.core.hexes import Cell
from kfdsl.core.pieces import Goods

if TYPE_CHECKING:
    from kfdsl.core.move_book import MoveBook


class Move:
    """An answer to a decision. `str(move)` is its notation."""

    __slots__ = ()

    @property
    def text(self) -> str:
        return type(self).__name__.lower()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({self.text!r})"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Pass(Move):
    pass


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Again(Move):
    pass


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Done(Move):
    pass


PASS, AGAIN, DONE = Pass(), Again(), Done()


@dataclass(slots=True, unsafe_hash=True, repr=False)
class BookMove(Move):
    """A move that names tiles or pieces of one pack."""

    book: MoveBook = field(compare=False)


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Bid(BookMove):
    """`workers` is the whole bid after the move. `groups` are the tiles whose outbid workers join it."""

    tile: int
    colour: int
    workers: int
    groups: tuple[int, ...]

    @property
    def text(self) -> str:
        book = self.book
        return (
            f"bid {book.tiles[self.tile]} {self.workers} {book.kinds[self.colour]}{book.origin(*self.groups)}"
        )


@dataclass(slots=True, unsafe_hash=True, repr=False)
class MixedBid(BookMove):
    """A bid in several colours, which is well formed and never legal."""

    tile: int
    workers: Goods
    groups: tuple[int, ...]

    @property
    def text(self) -> str:
        book = self.book
        return f"bid {book.tiles[self.tile]} {book.goods_text(self.workers)}{book.origin(*self.groups)}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Use(BookMove):
    tile: int
    workers: Goods
    groups: tuple[int, ...]

    @property
    def text(self) -> str:
        book = self.book
        return f"use {book.tiles[self.tile]} {book.goods_text(self.workers)}{book.origin(*self.groups)}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class ChooseGoods(BookMove):
    goods: Goods
    source: int | None
    more: tuple[tuple[Goods, int | None], ...] = ()  # goods from further tiles; only typed, and never listed

    @property
    def parts(self) -> tuple[tuple[Goods, int | None], ...]:
        return ((self.goods, self.source), *self.more)

    @property
    def text(self) -> str:
        parts = (self.book.goods_text(goods) + self.book.origin(source) for goods, source in self.parts)
        return f"choose {' and '.join(parts)}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class ChooseOption(BookMove):
    """The sides of an `or` count from 1. One that can be told by its goods is spelt with them."""

    number: int
    goods: Goods | None = field(compare=False)

    @property
    def text(self) -> str:
        return f"choose {self.book.goods_text(self.goods) if self.goods else f'option {self.number}'}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class ChooseFamilies(Move):
    """The side of an `or` that names such goods as "2 random workers". Only typed, and never listed."""

    lots: tuple[tuple[int, str], ...]

    @property
    def text(self) -> str:
        return f"choose {' and '.join(f'{count} {name}' for count, name in self.lots)}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class ChooseRival(Move):
    seat: int
    name: str = field(compare=False)

    @property
    def text(self) -> str:
        return f"choose {self.name}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class MoveResource(BookMove):
    kind: int
    source: int
    target: int

    @property
    def text(self) -> str:
        book = self.book
        return f"move {book.kinds[self.kind]} {book.tiles[self.source]} {book.tiles[self.target]}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class UpgradeTile(BookMove):
    tile: int
    paying: Goods | None

    @property
    def text(self) -> str:
        paying = f" paying {self.book.goods_text(self.paying)}" if self.paying else ""
        return f"upgrade {self.book.tiles[self.tile]}{paying}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class TakeTile(BookMove):
    """A boat, or a tile in a draft."""

    tile: int

    @property
    def text(self) -> str:
        return f"take {self.book.tiles[self.tile]}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Place(BookMove):
    tile: int
    cell: Cell
    turn: int

    @property
    def text(self) -> str:
        turn = f" turn {self.turn}" if self.turn else ""
        return f"place {self.book.tiles[self.tile]} {self.cell[0]},{self.cell[1]}{turn}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Offer(BookMove):
    tiles: tuple[int, ...]

    @property
    def text(self) -> str:
        return f"offer {self.book.tiles_text(self.tiles)}"


@dataclass(slots=True, unsafe_hash=True, repr=False)
class Assign(BookMove):
    """One piece to a scoring tile, where pieces are allocated by hand."""

    kind: int
    source: int | None
    tile: int

    @property
    def text(self) -> str:
        book = self.book
        return f"assign {book.kinds[self.kind]}{book.origin(self.source)} to {book.tiles[self.tile]}"
