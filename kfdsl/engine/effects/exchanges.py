"""Moves pieces between the pools, the players and the tiles."""

from typing import Final

from kfdsl.engine.effects.landing import land, only, with_room
from kfdsl.engine.effects.picking import Transfer, pick
from kfdsl.engine.effects.prices import along_with, outbid_heaps, payable, plain_price, stock_for
from kfdsl.engine.effects.secrets import hides_any, may_hide_powers
from kfdsl.engine.moves.types import ChooseRival, Move
from kfdsl.engine.state.amounts import lot_size, readings
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Caption
from kfdsl.engine.state.state import NOBODY, Scope
from kfdsl.engine.state.table import EffectDecision, Table, Task
from kfdsl.engine.state.workers import gather
from kfdsl.language.ast.abilities import Occasion
from kfdsl.language.ast.exchanges import Give, Payee
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Bundle, Lot
from kfdsl.language.ast.unions import Effect
from kfdsl.model.payments import Heap, Want, Wants, counts_of, wanted
from kfdsl.model.pieces import Counts, Goods, kinds_in, mask_of, plus, size, tally
from kfdsl.model.places import NOWHERE, POOL, SCREEN, is_group, tile_of
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.text.english import english

_HERE: Final = Where.HERE  # a member of an enum is slow to look up

Draws = tuple[tuple[Lot, int], ...]
"""The random lots that are still to be drawn, each with its size."""


def produce(effect: Effect, goods: Bundle, where: Where, table: Table, scope: Scope) -> None:
    if where is _HERE and not table.is_in_play(scope.tile):
        return
    if goods.fixed is not None:
        _deliver(table, scope, where, table.from_pools(goods.fixed), ())
        return
    if len(goods.lots) == len(goods.drawn) == 1 and (lot := goods.drawn[0]).amount:
        _deliver(table, scope, where, (), table.draw(lot, lot_size(lot, table, scope)), goods)
        return
    every = [kind.count for kind in table.rules.pieces.kinds]
    draws = tuple([(lot, lot_size(lot, table, scope, every, lot.yields)) for lot in goods.drawn])
    wants = readings(goods, table, scope, every)
    # No more of a pool is shown than could be picked: what is in the bag is a secret.
    most = max(map(wanted, wants))
    heaps = [Heap(POOL, kind, min(most, table.in_pool(kind))) for kind in kinds_in(goods.mask)]
    production = _Production(effect, scope, goods, where, draws)
    is_private = table.is_discreet and any(
        len(lot.yields) > 1 and any(table.lookups.starts_blind[kind] for kind in lot.yields)
        for lot in goods.picked
    )
    pick(table, production, wants, [heap for heap in heaps if heap.pieces], is_private)


class _EffectTransfer(Transfer):
    __slots__ = ("effect",)

    def __init__(self, effect: Effect, scope: Scope) -> None:
        self.effect, self.scope = effect, scope

    def wording(self, table: Table) -> str:
        return english(self.effect)


class _Production(_EffectTransfer):
    __slots__ = ("draws", "goods", "where")

    def __init__(self, effect: Effect, scope: Scope, goods: Bundle, where: Where, draws: Draws) -> None:
        super().__init__(effect, scope)
        self.goods, self.where, self.draws = goods, where, draws

    def complete(self, table: Table, heaps: list[Heap]) -> None:
        picked = tally([(kind, table.remove(NOBODY, POOL, kind, count)) for _, kind, count in heaps])
        drawn = tally([pair for lot, count in self.draws for pair in table.draw(lot, count)])
        _deliver(table, self.scope, self.where, picked, drawn, self.goods)


def _deliver(
    table: Table, scope: Scope, where: Where, named: Goods, drawn: Goods, asked: Bundle | None = None
) -> None:
    """Hand over what was produced. All see the `named` pieces, but not those `drawn` for a screen."""
    if table.lookups.in_fields:
        named, drawn = with_room(table, scope, named, where), with_room(table, scope, drawn, where)
    goods = tally(named + drawn) if named and drawn else named or drawn
    if drawn and (unseen := only(drawn, table.lookups.on_screen)):
        land(table, scope, unseen, where, in_sight=False)
        drawn = () if unseen == drawn else only(drawn, ~table.lookups.on_screen)
    if named or drawn:
        land(table, scope, tally(named + drawn) if drawn else named, where)
    if table.journal is not None:
        stays = where is Where.HERE
        secret = asked is not None and not stays and any(lot.kinds.name.on_screen for lot in asked.drawn)
        table.note(
            EventKind.PRODUCE,
            scope.seat,
            scope.tile,
            goods,
            int(stays and scope.field == NOWHERE),
            secret=secret,
        )
    if goods and table.powers[scope.seat].triggers:
        table.fire(Occasion.PRODUCE, scope.seat, kinds=mask_of(kind for kind, _ in goods))


def pay(effect: Effect, goods: Bundle, where: Where, table: Table, scope: Scope) -> None:
    """Pay a price whole, or not at all."""
    is_private = table.is_discreet and _is_private(goods, where, table, scope)
    if not is_private and (price := plain_price(goods, where, table, scope)):
        screen = table.players[scope.seat].screen
        held = [kind for kind in price.kinds if screen[kind]]
        if len(held) == 1 and screen[held[0]] >= price.pieces:
            spend(table, scope, ((held[0], table.remove(scope.seat, SCREEN, held[0], price.pieces)),))
        elif sum([screen[kind] for kind in held]) >= price.pieces:
            heaps = table.heaps_of(scope.seat, goods.mask)
            pick(table, _Payment(effect, scope), ((Want(price.pieces, goods.mask),),), heaps)
        return
    stock = stock_for(goods, where, table, scope)
    blind, wants = payable(goods, table, scope, stock)
    if wants:
        wants = _pay_blind(table, scope, where, blind, wants, stock)
        spendable = table.powers[scope.seat].when_paying.widen(goods.mask)
        heaps = _heaps(table, scope, where, scope.seat, spendable)
        if where is Where.USUAL and not goods.drawn:
            heaps += outbid_heaps(table, scope, spendable)
        pick(table, _Payment(effect, scope), wants, heaps, is_private)


def _is_private(goods: Bundle, where: Where, table: Table, scope: Scope) -> bool:
    """Whether rivals cannot tell if there are several ways to pay."""
    if may_hide_powers(table, scope.seat):
        return True
    for lot in goods.picked if where is Where.USUAL else ():
        kinds = table.powers[scope.seat].when_paying.widen(lot.kinds.mask)
        has_ways = len(kinds_in(kinds)) > 1 or bool(outbid_heaps(table, scope, kinds))
        if has_ways and hides_any(table, scope.seat, kinds):
            return True
    return False


def _pay_blind(
    table: Table, scope: Scope, where: Where, blind: Wants, picked: tuple[Wants, ...], stock: Counts
) -> tuple[Wants, ...]:
    """Pay the random lots with pieces that the rest can spare. Gives the readings that can still be paid."""
    drawn = []
    for index, (count, kinds) in enumerate(blind):
        for left in reversed(range(count)):
            rest = (Want(left, kinds), *blind[index + 1 :])
            spare = [k for k in kinds_in(kinds) if stock[k] and along_with(rest, picked, plus(stock, k, -1))]
            kind = table.chance.piece(stock, spare)
            assert kind is not None
            stock = plus(stock, kind, -1)
            picked = along_with(rest, picked, stock)
            place = _heaps(table, scope, where, scope.seat, 1 << kind)[0].place
            drawn.append((kind, table.remove(scope.seat, place, kind, 1)))
    spend(table, scope, tally(drawn))
    return picked


class _Payment(_EffectTransfer):
    __slots__ = ()

    is_payment = True

    def complete(self, table: Table, heaps: list[Heap]) -> None:
        spend(table, self.scope, collect(table, self.scope.seat, heaps))


def collect(table: Table, seat: int, heaps: list[Heap]) -> Goods:
    """Pick up a payment. An outbid group goes whole, even if that is more than was asked."""
    paid = []
    for place, kind, count in heaps:
        if is_group(place):
            screen = table.players[seat].screen
            before = screen[kind]
            gather(table, seat, (tile_of(place),))
            place, count = SCREEN, screen[kind] - before
        paid.append((kind, table.remove(seat, place, kind, count)))
    return tally(paid)


def spend(table: Table, scope: Scope, goods: Goods) -> None:
    """Set a payment aside. Its pieces return to their pools when the whole effect has ended."""
    table.spent += goods
    if goods and table.journal is not None:
        table.note(EventKind.PAY, scope.seat, scope.tile, goods)


def _heaps(table: Table, scope: Scope, where: Where, seat: int, mask: int) -> list[Heap]:
    return table.heaps_here(scope, mask) if where is Where.HERE else table.heaps_of(seat, mask)


def take(effect: Effect, goods: Bundle, where: Where, table: Table, scope: Scope) -> None:
    if where is Where.HERE:
        _take_from(effect, goods, table, scope, NOBODY)
    elif len(table.players) > 1:
        table.agenda.append(PickingVictim(scope, effect, goods))


def _take_from(effect: Effect, goods: Bundle, table: Table, scope: Scope, rival: int) -> None:
    where = Where.HERE if rival == NOBODY else Where.RIVAL
    stock = counts_of(_heaps(table, scope, where, rival, goods.mask), len(table.nothing))
    draws = tuple([(lot, lot_size(lot, table, scope, stock, lot.kinds.kinds)) for lot in goods.drawn])
    in_sight = mask_of(kind for lot in goods.picked for kind in lot.kinds.kinds)
    heaps = _heaps(table, scope, where, rival, in_sight)
    pick(table, _Taking(effect, scope, where, rival, draws), readings(goods, table, scope, stock), heaps)


class _Taking(_EffectTransfer):
    __slots__ = ("draws", "rival", "where")

    def __init__(self, effect: Effect, scope: Scope, where: Where, rival: int, draws: Draws) -> None:
        super().__init__(effect, scope)
        self.where, self.rival, self.draws = where, rival, draws

    def complete(self, table: Table, heaps: list[Heap]) -> None:
        scope, rival = self.scope, self.rival
        picked = tally([(heap.kind, table.remove(rival, *heap)) for heap in heaps])
        drawn = tally([pair for lot, count in self.draws for pair in self._draw(table, lot, count)])
        secret = rival != NOBODY and any(lot.kinds.mask & table.lookups.on_screen for lot, _ in self.draws)
        land(table, scope, picked, Where.USUAL)
        land(table, scope, drawn, Where.USUAL, in_sight=not secret)
        table.note(EventKind.TAKE, scope.seat, scope.tile, tally(picked + drawn), rival=rival, secret=secret)

    def _draw(self, table: Table, lot: Lot, count: int) -> Goods:
        known = [] if self.rival == NOBODY else table.players[self.rival].known[:]
        pieces = []
        for _ in range(count):
            left = _heaps(table, self.scope, self.where, self.rival, lot.kinds.mask)
            kind = table.chance.piece(counts_of(left, len(table.nothing)), lot.kinds.kinds)
            if kind is None:
                break
            place = next(heap.place for heap in left if heap.kind == kind)
            pieces.append((kind, table.remove(self.rival, place, kind, 1)))
        drawn = tally(pieces)
        # Onlookers cannot tell which kinds went, so they are less sure of each.
        for kind in lot.kinds.kinds if known else ():
            table.players[self.rival].known[kind] = max(0, known[kind] - size(drawn))
        return drawn


class PickingRival(EffectDecision):
    """The choice of a rival. All are offered, as leaving one out would tell what is behind their screen."""

    __slots__ = ("effect",)

    def __init__(self, scope: Scope, effect: Effect) -> None:
        super().__init__(scope)
        self.effect = effect

    def moves(self, table: Table) -> list[Move]:
        return [ChooseRival(seat, table.players[seat].name) for seat in table.seats_from(self.seat)[1:]]

    def caption(self, table: Table, move: Move) -> Caption:
        assert isinstance(move, ChooseRival)
        return Caption(table.players[move.seat].name)

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, ChooseRival):
            self.refuse(table)
        if move.seat not in table.seats_from(self.seat)[1:]:
            raise IllegalMove("choose a rival, not yourself")
        return move


class PickingVictim(PickingRival):
    __slots__ = ("goods",)

    def __init__(self, scope: Scope, effect: Effect, goods: Bundle) -> None:
        super().__init__(scope, effect)
        self.goods = goods

    def prompt(self, table: Table) -> str:
        return f"choose whom to take {english(self.goods)} from"

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, ChooseRival)
        _take_from(self.effect, self.goods, table, self.scope, move.seat)


def give(gift: Give, table: Table, scope: Scope) -> None:
    table.agenda.append(_Handing(gift, scope, len(table.spent)))
    pay(gift, gift.goods, Where.USUAL, table, scope)


class _Handing(Task):
    """Hands over what was paid after the first so many entries of `table.spent`."""

    __slots__ = ("before", "gift", "scope")

    def __init__(self, gift: Give, scope: Scope, before: int) -> None:
        self.gift, self.scope, self.before = gift, scope, before

    def run(self, table: Table) -> None:
        if self.gift.payee is Payee.OWNER:
            self.hand_to(table, table.owner_of(self.scope.tile))
        elif self.gift.payee is Payee.USER:
            self.hand_to(table, self.scope.usage.user if self.scope.usage else NOBODY)
        elif table.spent[self.before :] and (rivals := table.seats_from(self.scope.seat)[1:]):
            if self.gift.payee is Payee.RIVAL:
                table.agenda.append(PickingPayee(self))
            else:
                self.hand_to(table, rivals[0 if self.gift.payee is Payee.LEFT else -1])

    def hand_to(self, table: Table, payee: int) -> None:
        scope, paid = self.scope, tally(table.spent[self.before :])
        if paid and payee != NOBODY:
            table.spent = table.spent[: self.before]
            if self.gift.wanted and payee != scope.seat:
                _take_from(self.gift, self.gift.wanted, table, scope, payee)
            land(table, scope.by(payee), paid, Where.USUAL)
            table.note(EventKind.TAKE, payee, scope.tile, paid, rival=scope.seat)


class PickingPayee(PickingRival):
    __slots__ = ("handing",)

    def __init__(self, handing: _Handing) -> None:
        super().__init__(handing.scope, handing.gift)
        self.handing = handing

    def prompt(self, table: Table) -> str:
        return f"choose a rival, to {english(self.effect)}"

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, ChooseRival)
        self.handing.hand_to(table, move.seat)
