"""Effects that move pieces between the pools, the players and the tiles."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from kfdsl.engine.effects.picking import pick
from kfdsl.engine.moves.types import ChooseRival, Move
from kfdsl.engine.state.events import Happening
from kfdsl.engine.state.state import NOBODY, POOL, SCREEN
from kfdsl.engine.state.table import Action, Choice, Occasion, Table
from kfdsl.language.ast.base import Effect, Phrase
from kfdsl.language.ast.control import Or
from kfdsl.language.ast.goods import Alternatives, Bundle, Lot, Manner, Purpose, sides_of
from kfdsl.model.payments import Heap, Want, Wants, can_meet, counts_of, wanted
from kfdsl.model.pieces import Counts, Goods, kinds_in, mask_of, plus, tally
from kfdsl.support.derived import derived
from kfdsl.support.diagnostics import IllegalMove

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.language.parsing.ast_builder import Reader


class Source(StrEnum):
    USUAL = ""
    HERE = "here"
    RIVAL = "from a rival"


class Place(Phrase):
    @classmethod
    def read(cls, reader: Reader, *words: Token) -> Source:
        if words[-1] != "here":
            return Source.RIVAL
        reader.need_tile("here")
        return Source.HERE


class Terms(NamedTuple):
    """What was settled before the actor began to pick: the blind draws still to come, and the rival."""

    draws: tuple[tuple[Lot, int], ...] = ()
    rival: int = NOBODY


NO_TERMS = Terms()


@dataclass(frozen=True, slots=True)
class Exchange(Effect):
    purpose: ClassVar[Purpose]

    goods: Bundle
    place: Source

    @classmethod
    def read(cls, reader: Reader, goods: Bundle | Alternatives, place: Source | None) -> Effect:
        sides = tuple(
            cls(side.checked(reader, cls.purpose), place or Source.USUAL) for side in sides_of(goods)
        )
        for side in sides:
            side.check_place(reader)
        return sides[0] if len(sides) == 1 else Or(sides)

    def check_place(self, reader: Reader) -> None:
        if self.place is Source.RIVAL:
            reader.refuse("wrong-place", 'only "take" reaches a rival', 'write "take ... from a rival"')

    def complete(self, action: Action, terms: Terms, heaps: list[Heap]) -> None:
        """Move the pieces that were picked."""
        raise NotImplementedError

    def named_goods(self, action: Action) -> Goods | None:
        lots = self.goods.lots
        if any(lot.amount is None or len(lot.kinds.kinds) > 1 for lot in lots):
            return None
        return tally((lot.kinds.kinds[0], lot.count(action, (), ())) for lot in lots)

    def text(self) -> str:
        return f"{self.purpose.name.lower()} {self.goods.text()} {self.place}".rstrip()


@dataclass(frozen=True, slots=True)
class Produce(Exchange):
    """Take pieces from the pools; a pool that runs short gives what it has. Resources land on this tile if
    it is in the actor's village, else on their home. With `here`, everything lands on this tile, whoever
    owns it.

    Example: produce 1 gold and 2 random workers
    """

    purpose = Purpose.PRODUCE

    def run(self, action: Action) -> None:
        table, goods = action.table, self.goods
        if goods.fixed is not None:
            self._deliver(action, table.from_pools(goods.fixed))
            return
        if len(goods.lots) == len(goods.drawn) == 1 and (amount := goods.drawn[0].amount):
            self._deliver(action, table.draw(goods.drawn[0], amount.value(action)))
            return
        every = [kind.count for kind in table.rules.pieces.kinds]
        terms = Terms(tuple([(lot, lot.count(action, every, lot.yields)) for lot in goods.drawn]))
        readings = goods.readings(action, every)
        # No more of a pool is shown than could be picked: what is in the bag is a secret.
        most = max(map(wanted, readings))
        heaps = [Heap(POOL, kind, min(most, table.in_pool(kind))) for kind in kinds_in(goods.mask)]
        pick(action, self, terms, readings, [heap for heap in heaps if heap.pieces])

    def complete(self, action: Action, terms: Terms, heaps: list[Heap]) -> None:
        table = action.table
        pieces = [(kind, table.remove(NOBODY, POOL, kind, count)) for _, kind, count in heaps]
        for lot, count in terms.draws:
            pieces += table.draw(lot, count)
        self._deliver(action, tally(pieces))

    def _deliver(self, action: Action, goods: Goods) -> None:
        table = action.table
        if self.place:
            table.put(action.tile, goods)
        else:
            table.give(action.seat, goods, action.tile)
        if table.journal is not None:
            secret = not self.place and any(lot.kinds.name.on_screen for lot in self.goods.drawn)
            stays = int(self.place is Source.HERE)
            table.note(Happening.PRODUCE, action.seat, action.tile, goods, stays, secret=secret)
        if goods and table.powers[action.seat].triggers:
            table.fire(Occasion.PRODUCE, action.seat, kinds=mask_of(kind for kind, _ in goods))

    def english(self) -> str:
        return f"produce {self.goods.english()}{' on this tile' * (self.place is Source.HERE)}"


@dataclass(frozen=True)
class Pay(Exchange):
    """A price, from the screen and from any tiles of the actor's village; with `here`, from this tile. It
    is paid whole or not at all. If it cannot be paid, what follows it is skipped, to the end of the
    brackets that it stands in. The pieces return to their pools when the whole effect has ended.

    Example: pay 1 skill then produce 2 gold
    """

    purpose = Purpose.PAY

    @property
    def is_price(self) -> bool:
        return True

    @derived
    def toll(self) -> tuple[int, tuple[int, ...]] | None:
        """The pieces and the kinds, if it is like most prices: a fixed number of any mix from the screen."""
        lot, *others = self.goods.lots
        pieces = lot.amount.constant if lot.amount else None
        if others or self.place or not pieces or pieces < 0 or not lot.kinds.name.on_screen:
            return None
        return (pieces, lot.kinds.kinds) if lot.manner in (Manner.NAMED, Manner.ANY) else None

    def _stock(self, action: Action) -> Counts:
        table = action.table
        if self.place is Source.HERE:
            return table.holds[action.tile]
        spendable = table.powers[action.seat].when_paying.widen(self.goods.mask)
        return tuple(
            table.pieces_of(action.seat) if spendable & table.rules.pieces.on_tiles else action.player.screen
        )

    def _wants(self, action: Action, stock: Counts) -> tuple[Wants, tuple[Wants, ...]]:
        """What is to be drawn blind, and the readings of the rest that can be paid along with it."""
        blind = tuple(
            [Want(lot.count(action, stock, lot.kinds.kinds), lot.kinds.mask) for lot in self.goods.drawn]
        )
        readings = self.goods.readings(action, stock, action.table.powers[action.seat].when_paying.widen)
        return blind, tuple([wants for wants in readings if can_meet(blind + wants, stock)])

    def is_blocked(self, action: Action) -> bool:
        if self.toll and not action.table.powers[action.seat].pays_with_stand_ins:
            (missing, kinds), screen = self.toll, action.table.players[action.seat].screen
            for kind in kinds:
                missing -= screen[kind]
            return missing > 0
        return not self._wants(action, self._stock(action))[1]

    def run(self, action: Action) -> None:
        table = action.table
        if self.toll and not table.powers[action.seat].pays_with_stand_ins:
            pieces, heaps = self.toll[0], table.heaps_of(action.seat, self.goods.mask)
            if len(heaps) == 1 and heaps[0].pieces >= pieces:
                self._spend(
                    action, ((heaps[0].kind, table.remove(action.seat, SCREEN, heaps[0].kind, pieces)),)
                )
            elif sum([heap.pieces for heap in heaps]) >= pieces:
                pick(action, self, NO_TERMS, ((Want(pieces, self.goods.mask),),), heaps)
            return
        stock = self._stock(action)
        blind, readings = self._wants(action, stock)
        if not readings:
            return
        mask = table.powers[action.seat].when_paying.widen(self.goods.mask)
        drawn = []
        for index, (count, kinds) in enumerate(blind):
            for left in reversed(range(count)):
                rest = (Want(left, kinds), *blind[index + 1 :])
                spare = [
                    kind
                    for kind in kinds_in(kinds)
                    if stock[kind] and _payable(rest, readings, plus(stock, kind, -1))
                ]
                kind = table.chance.piece(stock, spare)
                assert kind is not None
                stock = plus(stock, kind, -1)
                readings = _payable(rest, readings, stock)
                drawn.append(
                    (kind, table.remove(action.seat, self._heaps(action, 1 << kind)[0].place, kind, 1))
                )
        self._spend(action, tally(drawn))
        pick(action, self, NO_TERMS, readings, self._heaps(action, mask))

    def _heaps(self, action: Action, mask: int) -> list[Heap]:
        table = action.table
        return (
            table.heaps_on(action.tile, mask)
            if self.place is Source.HERE
            else table.heaps_of(action.seat, mask)
        )

    def complete(self, action: Action, terms: Terms, heaps: list[Heap]) -> None:
        table = action.table
        self._spend(
            action,
            tally([(kind, table.remove(action.seat, place, kind, count)) for place, kind, count in heaps]),
        )

    def _spend(self, action: Action, goods: Goods) -> None:
        if goods:
            action.table.spent += goods
            if action.table.journal is not None:
                action.table.note(Happening.PAY, action.seat, action.tile, goods)

    def english(self) -> str:
        return f"pay {self.goods.english()}{' from this tile' * (self.place is Source.HERE)}"


def _payable(blind: Wants, readings: tuple[Wants, ...], stock: Counts) -> tuple[Wants, ...]:
    return tuple([wants for wants in readings if can_meet(blind + wants, stock)])


@dataclass(frozen=True, slots=True)
class Take(Exchange):
    """Move what is there, `from here` or `from a rival` of the actor's choice. It lands as if produced.
    From behind a hidden screen, only `random` pieces can be taken.

    Example: take 1 random worker from a rival
    """

    purpose = Purpose.TAKE

    def check_place(self, reader: Reader) -> None:
        vocabulary = reader.vocabulary
        if self.place is Source.USUAL:
            help = 'add "from here" or "from a rival"; for pieces from the pools, write "produce"'
            reader.refuse("wrong-place", '"take" needs to say from where', help)
        for lot in self.goods.picked:
            if (
                self.place is Source.RIVAL
                and lot.kinds.mask & ~vocabulary.pieces.on_tiles
                and not vocabulary.open_screens
            ):
                blind = Lot(lot.amount, Manner.RANDOM, lot.kinds).text()
                reader.refuse("hidden-screen", "nobody can see behind a rival's screen", f'write "{blind}"')

    def run(self, action: Action) -> None:
        if self.place is Source.HERE:
            self.take_from(action, NOBODY)
        elif len(action.table.players) > 1:
            action.table.agenda.append(PickingRival(action.seat, action.tile, self))

    def _heaps(self, action: Action, rival: int, mask: int) -> list[Heap]:
        return (
            action.table.heaps_on(action.tile, mask)
            if rival == NOBODY
            else action.table.heaps_of(rival, mask)
        )

    def take_from(self, action: Action, rival: int) -> None:
        goods = self.goods
        stock = counts_of(self._heaps(action, rival, goods.mask), len(action.table.bag))
        terms = Terms(tuple([(lot, lot.count(action, stock, lot.kinds.kinds)) for lot in goods.drawn]), rival)
        in_sight = mask_of(kind for lot in goods.picked for kind in lot.kinds.kinds)
        pick(action, self, terms, goods.readings(action, stock), self._heaps(action, rival, in_sight))

    def complete(self, action: Action, terms: Terms, heaps: list[Heap]) -> None:
        table = action.table
        pieces = [(heap.kind, table.remove(terms.rival, *heap)) for heap in heaps]
        for lot, count in terms.draws:
            for _ in range(count):
                left = self._heaps(action, terms.rival, lot.kinds.mask)
                kind = table.chance.piece(counts_of(left, len(table.bag)), lot.kinds.kinds)
                if kind is None:
                    break
                place = next(heap.place for heap in left if heap.kind == kind)
                pieces.append((kind, table.remove(terms.rival, place, kind, 1)))
        goods = tally(pieces)
        table.give(action.seat, goods, action.tile)
        secret = terms.rival != NOBODY and any(
            lot.kinds.mask & ~table.rules.pieces.on_tiles for lot, _ in terms.draws
        )
        table.note(Happening.TAKE, action.seat, action.tile, goods, rival=terms.rival, secret=secret)

    def text(self) -> str:
        return f"take {self.goods.text()} {'from here' if self.place is Source.HERE else self.place}"

    def english(self) -> str:
        return f"take {self.goods.english()} from {'this tile' if self.place is Source.HERE else 'a rival'}"


class PickingRival(Choice):
    """Every rival is offered, for leaving one out would tell what is behind their screen."""

    __slots__ = ("take", "tile")

    def __init__(self, seat: int, tile: int, take: Take) -> None:
        self.seat = seat
        self.tile = tile
        self.take = take

    def prompt(self, table: Table) -> str:
        return f"choose whom to take {self.take.goods.english()} from"

    def moves(self, table: Table) -> list[Move]:
        return [ChooseRival(seat, table.players[seat].name) for seat in table.seats_from(self.seat)[1:]]

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, ChooseRival):
            self.refuse(table)
        if move.seat not in table.seats_from(self.seat)[1:]:
            raise IllegalMove("choose a rival, not yourself")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, ChooseRival)
        self.take.take_from(Action(table, self.seat, self.tile), move.seat)
