"""Moves, and the one notation that people, logs, tests and saved games share.

A game makes thousands of moves and reads few, so a move is spelt only when asked.
"""

from typing import ClassVar, Final

from kfdsl.model.hexes import Cell
from kfdsl.model.names import Names
from kfdsl.model.pieces import Goods
from kfdsl.support.mypyc_compat import Value


class Move(Value):
    """An answer to a decision. `str(move)` is its notation."""

    __slots__ = ()

    @property
    def text(self) -> str:
        return type(self).__name__.lower()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({self.text!r})"


class Pass(Move):
    __slots__ = ()


class Again(Move):
    __slots__ = ()


class Done(Move):
    __slots__ = ()


class Draw(Move):
    """The top card of a pile."""

    __slots__ = ()


DRAW: Final = Draw()
PASS: Final = Pass()
AGAIN: Final = Again()
DONE: Final = Done()


class PackMove(Move):
    """A move that names tiles or pieces of one pack."""

    __slots__ = ("names",)

    def __init__(self, names: Names) -> None:
        self.names = names


class Bid(PackMove):
    """A bid in one colour. `workers` is the whole of it, and the outbid workers at `groups` join it."""

    __slots__ = ("colour", "groups", "tile", "workers")

    def __init__(self, names: Names, tile: int, colour: int, workers: int, groups: tuple[int, ...]) -> None:
        self.names = names
        self.tile = tile
        self.colour = colour
        self.workers = workers
        self.groups = groups

    def key(self) -> tuple[object, ...]:
        return self.tile, self.colour, self.workers, self.groups

    @property
    def text(self) -> str:
        names, groups = self.names, self.names.origin(*self.groups)
        return f"bid {names.tiles[self.tile]} {self.workers} {names.kinds[self.colour]}{groups}"


class Sending(PackMove):
    """A move that sends workers of any colours to a tile, among them those who are outbid at `groups`."""

    __slots__ = ("groups", "tile", "workers")

    verb: ClassVar[str] = ""

    def __init__(self, names: Names, tile: int, workers: Goods, groups: tuple[int, ...]) -> None:
        self.names = names
        self.tile = tile
        self.workers = workers
        self.groups = groups

    def key(self) -> tuple[object, ...]:
        return self.tile, self.workers, self.groups

    @property
    def text(self) -> str:
        names, groups = self.names, self.names.origin(*self.groups)
        return f"{self.verb} {names.tiles[self.tile]} {names.goods_text(self.workers)}{groups}"


class Use(Sending):
    __slots__ = ()

    verb = "use"


class MixedBid(Sending):
    """A bid in several colours, of which some stand in. `workers` is the whole bid after the move."""

    __slots__ = ()

    verb = "bid"


class ChooseGoods(PackMove):
    __slots__ = ("goods", "more", "source")

    def __init__(
        self,
        names: Names,
        goods: Goods,
        source: int | None,
        more: tuple[tuple[Goods, int | None], ...] = (),
    ) -> None:
        self.names = names
        self.goods = goods
        self.source = source
        self.more = more  # goods from further tiles; only typed, and never listed

    def key(self) -> tuple[object, ...]:
        return self.goods, self.source, self.more

    @property
    def parts(self) -> tuple[tuple[Goods, int | None], ...]:
        return ((self.goods, self.source), *self.more)

    @property
    def chosen(self) -> str:
        return " and ".join(
            [self.names.goods_text(goods) + self.names.origin(at) for goods, at in self.parts]
        )

    @property
    def text(self) -> str:
        return f"choose {self.chosen}"


class ChooseOption(PackMove):
    """The choice of a side of an `or`, from 1. One that can be told by its goods is spelt with them."""

    __slots__ = ("goods", "number")

    def __init__(self, names: Names, number: int, goods: Goods | None) -> None:
        self.names = names
        self.number = number
        self.goods = goods

    def key(self) -> tuple[object, ...]:
        return (self.number,)

    @property
    def text(self) -> str:
        return f"choose {self.names.goods_text(self.goods) if self.goods else f'option {self.number}'}"


class ChooseFamilies(Move):
    """The side of an `or` that names such goods as "2 random workers". Only typed, and never listed."""

    __slots__ = ("lots",)

    def __init__(self, lots: tuple[tuple[int, str], ...]) -> None:
        self.lots = lots

    def key(self) -> tuple[object, ...]:
        return (self.lots,)

    @property
    def text(self) -> str:
        return f"choose {' and '.join(f'{count} {name}' for count, name in self.lots)}"


class ChooseRival(Move):
    __slots__ = ("name", "seat")

    def __init__(self, seat: int, name: str) -> None:
        self.seat = seat
        self.name = name

    def key(self) -> tuple[object, ...]:
        return (self.seat,)

    @property
    def text(self) -> str:
        return f"choose {self.name}"


class MoveResource(PackMove):
    """One step: of a resource between two tiles, or of an animal between two fields."""

    __slots__ = ("kind", "source", "target")

    def __init__(self, names: Names, kind: int, source: int, target: int) -> None:
        self.names = names
        self.kind = kind
        self.source = source
        self.target = target

    def key(self) -> tuple[object, ...]:
        return self.kind, self.source, self.target

    @property
    def text(self) -> str:
        names = self.names
        return f"move {names.kinds[self.kind]} {names.place(self.source)} {names.place(self.target)}"


class UpgradeTile(PackMove):
    """An upgrade of a tile. With an `attachment`, the tile gets that and is not turned over."""

    __slots__ = ("attachment", "paying", "tile")

    def __init__(self, names: Names, tile: int, paying: Goods | None, attachment: int | None = None) -> None:
        self.names = names
        self.tile = tile
        self.paying = paying
        self.attachment = attachment

    def key(self) -> tuple[object, ...]:
        return self.tile, self.paying, self.attachment

    @property
    def text(self) -> str:
        names = self.names
        attached = "" if self.attachment is None else f" with {names.tiles[self.attachment]}"
        paying = f" paying {names.goods_text(self.paying)}" if self.paying else ""
        return f"upgrade {names.tiles[self.tile]}{attached}{paying}"


class ChoosePlace(PackMove):
    """A tile, a card or a field."""

    __slots__ = ("place",)

    def __init__(self, names: Names, place: int) -> None:
        self.names = names
        self.place = place

    def key(self) -> tuple[object, ...]:
        return (self.place,)

    @property
    def text(self) -> str:
        name = self.names.place(self.place)
        return f"choose tile {name}" if name in self.names.kinds else f"choose {name}"


class DoAction(Move):
    """An action of the tile, card or ability that has this `name`. `number` tells several apart."""

    __slots__ = ("name", "number")

    def __init__(self, name: str, number: int) -> None:
        self.name = name
        self.number = number

    def key(self) -> tuple[object, ...]:
        return self.name, self.number

    @property
    def text(self) -> str:
        return f"do {self.name}" if self.number == 1 else f"do {self.name} action {self.number}"


class TakeTile(PackMove):
    """A boat, a tile in a draft, or an open card."""

    __slots__ = ("tile",)

    def __init__(self, names: Names, tile: int) -> None:
        self.names = names
        self.tile = tile

    def key(self) -> tuple[object, ...]:
        return (self.tile,)

    @property
    def text(self) -> str:
        return f"take {self.names.tiles[self.tile]}"


class Place(PackMove):
    __slots__ = ("cell", "tile", "turn")

    def __init__(self, names: Names, tile: int, cell: Cell, turn: int) -> None:
        self.names = names
        self.tile = tile
        self.cell = cell
        self.turn = turn

    def key(self) -> tuple[object, ...]:
        return self.tile, self.cell, self.turn

    @property
    def text(self) -> str:
        turn = f" turn {self.turn}" if self.turn else ""
        return f"place {self.names.tiles[self.tile]} {self.cell[0]},{self.cell[1]}{turn}"


class Offer(PackMove):
    __slots__ = ("tiles",)

    def __init__(self, names: Names, tiles: tuple[int, ...]) -> None:
        self.names = names
        self.tiles = tiles

    def key(self) -> tuple[object, ...]:
        return (self.tiles,)

    @property
    def text(self) -> str:
        return f"offer {self.names.tiles_text(self.tiles)}"


class Assign(PackMove):
    """One piece to a scoring tile, where pieces are allocated by hand."""

    __slots__ = ("kind", "source", "tile")

    def __init__(self, names: Names, kind: int, source: int | None, tile: int) -> None:
        self.names = names
        self.kind = kind
        self.source = source
        self.tile = tile

    def key(self) -> tuple[object, ...]:
        return self.kind, self.source, self.tile

    @property
    def text(self) -> str:
        names = self.names
        return f"assign {names.kinds[self.kind]}{names.origin(self.source)} to {names.tiles[self.tile]}"


AnyMove = (
    Pass | Again | Done | Bid | Use | MixedBid | ChooseGoods | ChooseOption | ChooseFamilies | ChooseRival
    | MoveResource | UpgradeTile | TakeTile | Place | Offer | Assign | ChoosePlace | DoAction | Draw
)  # fmt: skip
"""Every sort of move, for code that must have a case for each."""
