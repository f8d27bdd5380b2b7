"""The decisions of an upgrade: which tile, perhaps with an attachment, and how it is paid for."""

from kfdsl.engine.effects.attachments import attach, caption_of, hosts, same_as, suits_workers, unused
from kfdsl.engine.effects.exchanges import collect
from kfdsl.engine.effects.picking import Transfer, pick
from kfdsl.engine.effects.secrets import hides_any, may_hide_powers
from kfdsl.engine.effects.upgrade_costs import MOST_WAYS, bill_for, other_heaps, payments
from kfdsl.engine.moves.types import DONE, ChooseGoods, Done, Move, UpgradeTile
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Caption, Form, Presentation
from kfdsl.engine.state.state import NOBODY, Scope
from kfdsl.engine.state.table import EffectDecision, Table
from kfdsl.language.ast.abilities import Occasion
from kfdsl.model.payments import Bill, Heap, Want
from kfdsl.model.pieces import Goods, mask_of, tally
from kfdsl.model.places import SCREEN
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import counted, listing
from kfdsl.text.english import english


class Upgrading(EffectDecision):
    __slots__ = ("free", "left")

    is_optional = True

    def __init__(self, scope: Scope, free: bool, left: int) -> None:
        super().__init__(scope)
        self.free, self.left = free, left

    def prompt(self, table: Table) -> str:
        return f'upgrade a tile{" for free" if self.free else ""} ({self.left} left), or say "done"'

    def present(self, table: Table) -> Presentation:
        heading = f"Upgrade up to {counted(self.left, 'tile')}{' for free' if self.free else ''}."
        return Presentation(heading, "Click a lit tile.", Form.UPGRADE)

    def caption(self, table: Table, move: Move) -> Caption:
        if not isinstance(move, UpgradeTile):
            return Caption(move.text)
        is_settled = move.paying or len(self._ways(table, move.tile, _item(move))) <= MOST_WAYS
        paid = self.payment(table, move) if is_settled else ()
        return Caption(move.text, paid) if move.attachment is None else caption_of(table, move, paid)

    def _ways(self, table: Table, tile: int, item: int) -> tuple[Goods, ...]:
        return ((),) if self.free else payments(table, self.scope, tile, item)

    def payment(self, table: Table, move: UpgradeTile) -> Goods:
        """What a legal move pays. If it is to be paid piece by piece, this is one of the ways."""
        ways = self._ways(table, move.tile, _item(move))
        return move.paying or (() if () in ways else ways[0])

    def moves(self, table: Table) -> list[Move]:
        moves: list[Move] = []
        waiting = table.lookups.upgradable & ~table.upgraded
        for tile in table.players[self.seat].village.spots:
            if waiting >> tile & 1 and (ways := self._ways(table, tile, tile)):
                self._list(table, moves, tile, None, ways)
        if table.lookups.for_sale and not self.free:
            self._list_attachments(table, moves)
        moves.append(DONE)
        return moves

    def depends_on_secrets(self, table: Table) -> bool:
        if self.free:
            return False
        waiting = [tile for tile in table.players[self.seat].village.spots if not table.is_upgraded(tile)]
        costs = [cost for item in waiting + left_to_buy(table) if (cost := table.rules.tiles[item].cost)]
        stand_ins = table.powers[self.seat].when_upgrading
        return may_hide_powers(table, self.seat) or any(
            hides_any(table, self.seat, stand_ins.widen(cost.mask) | cost.footprint.counts) for cost in costs
        )

    def _list_attachments(self, table: Table, moves: list[Move]) -> None:
        fitting = {item: hosts(table, self.seat, item) for item in table.lookups.first_of_each_fit}
        for item in left_to_buy(table) if any(fitting.values()) else ():
            for tile in fitting[table.lookups.tiles[item].fits_like]:
                if (ways := self._ways(table, tile, item)) and suits_workers(table, item, tile):
                    self._list(table, moves, tile, item, ways)

    def _list(
        self, table: Table, moves: list[Move], tile: int, attachment: int | None, ways: tuple[Goods, ...]
    ) -> None:
        if 1 < len(ways) <= MOST_WAYS:
            for way in ways:
                moves.append(UpgradeTile(table.lookups.names, tile, way, attachment))
        else:
            moves.append(UpgradeTile(table.lookups.names, tile, None, attachment))

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done):
            return move
        if not isinstance(move, UpgradeTile):
            self.refuse(table)
        self.need_in_village(table, move.tile)
        printed = table.rules.tiles[move.tile]
        if move.attachment is not None:
            return self._check_payment(table, self._with_attachment(table, move, move.attachment))
        if not printed.back or table.is_upgraded(move.tile):
            fault = "is upgraded already" if printed.back else "has no upgraded side"
            raise IllegalMove(f"{printed.id} {fault}")
        return self._check_payment(table, move)

    def _with_attachment(self, table: Table, move: UpgradeTile, named: int) -> UpgradeTile:
        """The move with the copy of that attachment which is next to be sold."""
        names, item = table.lookups.names, same_as(table, named, left_to_buy(table))
        if self.free:
            raise IllegalMove("a free upgrade buys no attachment")
        if item is None:
            raise IllegalMove(f"{names.tiles[named]} is not an attachment that is left to buy")
        fits = table.rules.tiles[item].fits
        if fits and move.tile not in hosts(table, self.seat, item):
            raise IllegalMove(f"{names.tiles[item]} goes only on tiles that {english(fits)}")
        if not suits_workers(table, item, move.tile):
            colour = names.kinds[table.sites[move.tile].colour]
            raise IllegalMove(
                f"the workers on {names.tiles[move.tile]} are {colour}, and {names.tiles[item]} is not"
            )
        return UpgradeTile(names, move.tile, move.paying, item)

    def _check_payment(self, table: Table, move: UpgradeTile) -> Move:
        printed, ways = table.rules.tiles[_item(move)], self._ways(table, move.tile, _item(move))
        if (move.paying or ()) in ways or (move.paying is None and len(ways) == 1):
            return move
        if len(ways) > MOST_WAYS and (
            move.paying is None or self._bill(table, move).missing(move.paying) == 0
        ):
            return move
        if not ways and printed.cost:
            place = "it" if move.attachment is None else "the tile"
            raise IllegalMove(
                f"{printed.id} costs {english(printed.cost)}, and resources must lie on {place}"
            )
        spelt = [f'"paying {table.lookups.names.goods_text(way)}"' if way else "nothing" for way in ways[:8]]
        if move.paying is None:
            raise AmbiguousMove(f"say how to pay for {printed.id}: {listing(spelt, 'or')}")
        raise IllegalMove(f"that does not pay for {printed.id}: after its name, write {listing(spelt, 'or')}")

    def _bill(self, table: Table, move: UpgradeTile) -> Bill:
        return bill_for(table, self.scope, move.tile, _item(move))

    def apply(self, table: Table, move: Move) -> None:
        if not isinstance(move, UpgradeTile):
            return
        if self.left > 1:
            table.agenda.append(Upgrading(self.scope, self.free, self.left - 1))
        if move.paying is None and len(self._ways(table, move.tile, _item(move))) > MOST_WAYS:
            table.agenda.append(PayingByPiece(self.scope, move, self._bill(table, move), ()))
        else:
            _pay_for(table, self.scope, move, self.payment(table, move))


def _item(move: UpgradeTile) -> int:
    """The tile or the attachment whose cost is paid."""
    return move.tile if move.attachment is None else move.attachment


def left_to_buy(table: Table) -> list[int]:
    for_sale = table.lookups.for_sale
    return unused(table, for_sale[len(table.players)]) if for_sale else []


class PayingByPiece(EffectDecision):
    """The choice of the next piece for an upgrade that has too many ways to pay to list them."""

    __slots__ = ("bill", "paid", "upgrade")

    def __init__(self, scope: Scope, upgrade: UpgradeTile, bill: Bill, paid: Goods) -> None:
        super().__init__(scope)
        self.upgrade, self.bill, self.paid = upgrade, bill, paid

    def source(self) -> int:
        return self.upgrade.tile

    def prompt(self, table: Table) -> str:
        pieces = counted(self.bill.missing(self.paid) or 0, "more piece")
        return f"choose {pieces} to pay for the upgrade of {table.rules.tiles[self.upgrade.tile].name}"

    def caption(self, table: Table, move: Move) -> Caption:
        assert isinstance(move, ChooseGoods)
        return Caption(table.rules.pieces.english(move.goods), move.goods)

    def moves(self, table: Table) -> list[Move]:
        singles = [((kind, 1),) for kind, there in enumerate(self.bill.stock) if there]
        fitting = [goods for goods in singles if self.bill.missing(self.paid + goods) is not None]
        return [ChooseGoods(table.lookups.names, goods, None) for goods in fitting]

    def depends_on_secrets(self, table: Table) -> bool:
        return True

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, ChooseGoods) or not move.goods or move.more:
            self.refuse(table)
        if move.source not in (None, self.upgrade.tile) or self.bill.missing(self.paid + move.goods) is None:
            raise IllegalMove(f"{table.rules.pieces.english(move.goods)} cannot go to this upgrade")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, ChooseGoods)
        paid = tally(self.paid + move.goods)
        if self.bill.missing(paid):
            table.agenda.append(PayingByPiece(self.scope, self.upgrade, self.bill, paid))
        else:
            _pay_for(table, self.scope, self.upgrade, paid)


def _pay_for(table: Table, scope: Scope, move: UpgradeTile, payment: Goods) -> None:
    """Pay for an upgrade and make it. Where animals or outbid groups can pay too, the player picks which."""
    on_tiles, kinds = table.lookups.on_tiles, mask_of(kind for kind, _ in payment)
    others = other_heaps(table, scope, move.tile, kinds)
    if others:
        heaps = table.heaps_on(move.tile, kinds & on_tiles) + table.heaps_of(
            scope.seat, kinds & table.lookups.on_screen
        )
        wants = tuple([Want(count, 1 << kind) for kind, count in payment])
        is_private = table.is_discreet and hides_any(table, scope.seat, mask_of(heap.kind for heap in others))
        pick(table, _UpgradePayment(scope, move), (wants,), heaps + others, is_private)
    else:
        for kind, count in payment:
            table.remove(scope.seat, move.tile if on_tiles >> kind & 1 else SCREEN, kind, count)
        _upgrade(table, scope.seat, move, payment)


class _UpgradePayment(Transfer):
    __slots__ = ("upgrade",)

    is_payment = True

    def __init__(self, scope: Scope, upgrade: UpgradeTile) -> None:
        self.scope, self.upgrade = scope, upgrade

    def wording(self, table: Table) -> str:
        return f"pay for {table.rules.tiles[_item(self.upgrade)].name}"

    def complete(self, table: Table, heaps: list[Heap]) -> None:
        _upgrade(table, self.scope.seat, self.upgrade, collect(table, self.scope.seat, heaps))


def _upgrade(table: Table, seat: int, move: UpgradeTile, payment: Goods) -> None:
    if payment:
        table.spent += payment
    if move.attachment is not None:
        attach(table, seat, move.tile, move.attachment, payment)
        return
    table.upgraded |= 1 << move.tile
    table.renew_powers(seat, move.tile)
    table.note(EventKind.UPGRADE, seat, move.tile, payment)
    table.fire(Occasion.UPGRADE, seat, move.tile)
    table.fire(Occasion.VILLAGE_UPGRADE, seat, move.tile)


def downgrade(table: Table, tile: int) -> None:
    owner = table.owner_of(tile)
    if owner != NOBODY and table.is_upgraded(tile):
        table.upgraded &= ~(1 << tile)
        table.renew_powers(owner, tile)
        table.note(EventKind.DOWNGRADE, owner, tile)
