"""Effects on the actor's own village: transport and upgrades."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kfdsl.core.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.core.events import Happening
from kfdsl.core.hexes import Way
from kfdsl.core.matching import ways_to_meet
from kfdsl.core.moves import DONE, Done, Move, MoveResource, UpgradeTile
from kfdsl.core.pieces import Goods, kinds_in, plus
from kfdsl.core.rules import TRANSPORT_FACTOR, TRANSPORT_OVER, UPGRADE_DISCOUNT, UPGRADE_FACTOR
from kfdsl.core.spelling import counted, listing
from kfdsl.core.state import SCREEN
from kfdsl.language.abilities import When
from kfdsl.language.constructs import Effect, Expression
from kfdsl.language.goods import Bundle
from kfdsl.language.measures import Total
from kfdsl.language.powers import Cost
from kfdsl.language.table import Action, Choice, Occasion, Table
from kfdsl.language.tile_tests import way_english

if TYPE_CHECKING:
    from lark import Token

    from kfdsl.language.reader import Reader

_WAYS = tuple(Way)


def _need_in_village(table: Table, seat: int, tile: int) -> None:
    player = table.players[seat]
    if tile not in player.village.spots:
        raise IllegalMove(f"{table.rules.tiles[tile].id} is not in {player.name}'s village")


@dataclass(frozen=True, slots=True)
class Transport(Effect):
    """Up to that many steps. A step moves one resource to a neighbouring tile, along a road that both show.

    Example: transport 2
    """

    steps: Expression

    @classmethod
    def read(cls, reader: Reader, steps: Expression) -> Transport:
        Total.forbid(reader, steps, "a transport number")
        return cls(steps)

    def allowance(self, action: Action) -> int:
        steps = self.steps.value(action)
        return steps * action.rule(TRANSPORT_FACTOR) if steps > 0 else 0

    def run(self, action: Action) -> None:
        if steps := self.allowance(action):
            action.table.agenda.append(Transporting(action.seat, _WAYS[action.rule(TRANSPORT_OVER)], steps))

    def text(self) -> str:
        return f"transport {self.steps.amount_text()}"

    def english(self) -> str:
        return f"transport resources up to {self.steps.of('step')}"


@dataclass(slots=True)
class Transporting(Choice):
    is_optional = True

    seat: int
    way: Way
    left: int

    def prompt(self, table: Table) -> str:
        return f'move a resource ({counted(self.left, "step")} left), or say "done"'

    def moves(self, table: Table) -> list[Move]:
        village, book = table.players[self.seat].village, table.rules.moves
        resources = kinds_in(table.rules.pieces.on_tiles)
        moves: list[Move] = []
        for tile in village.spots:
            held = table.holds[tile]
            if any(held):
                targets = village.neighbours(tile, self.way)
                for kind in resources:
                    if held[kind]:
                        for target in targets:
                            moves.append(MoveResource(book, kind, tile, target))
        moves.append(DONE)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done):
            return move
        if not isinstance(move, MoveResource):
            self.refuse(table)
        _need_in_village(table, self.seat, move.source)
        _need_in_village(table, self.seat, move.target)
        tiles, kind = table.rules.tiles, table.rules.pieces.kinds[move.kind]
        if not kind.on_tiles:
            raise IllegalMove(f"{kind.id} is not kept on tiles, so it is not transported")
        if not table.holds[move.source][move.kind]:
            raise IllegalMove(f"there is no {kind.id} on {tiles[move.source].id}")
        if move.target not in table.players[self.seat].village.neighbours(move.source, self.way):
            source, target = tiles[move.source].id, tiles[move.target].id
            raise IllegalMove(f"{target} is not one step from {source} {way_english(self.way)}")
        return move

    def apply(self, table: Table, move: Move) -> None:
        if isinstance(move, MoveResource):
            holds = table.holds
            holds[move.source] = plus(holds[move.source], move.kind, -1)
            holds[move.target] = plus(holds[move.target], move.kind, 1)
            if self.left > 1:
                table.agenda.append(Transporting(self.seat, self.way, self.left - 1))


@dataclass(frozen=True, slots=True)
class Upgrade(Effect):
    """Upgrade up to that many tiles. A cost's resources must lie on the tile itself, and the rest comes
    from the screen. With `free`, nothing is paid.

    Example: upgrade 1 free
    """

    tiles: Expression
    free: bool

    @classmethod
    def read(cls, reader: Reader, tiles: Expression, free: Token | None) -> Upgrade:
        Total.forbid(reader, tiles, "an upgrade number")
        return cls(tiles, bool(free))

    def allowance(self, action: Action) -> int:
        tiles = self.tiles.value(action)
        return tiles * (1 if self.free else action.rule(UPGRADE_FACTOR)) if tiles > 0 else 0

    def run(self, action: Action) -> None:
        if tiles := self.allowance(action):
            action.table.agenda.append(Upgrading(action.seat, action.tile, self.free, tiles))

    def text(self) -> str:
        return f"upgrade {self.tiles.amount_text()}{' free' * self.free}"

    def english(self) -> str:
        return f"upgrade up to {self.tiles.of('tile')}{' for free' * self.free}"


@dataclass(slots=True)
class Upgrading(Choice):
    is_optional = True

    seat: int
    tile: int  # the one whose effect this is
    free: bool
    left: int

    def prompt(self, table: Table) -> str:
        return f'upgrade a tile{" for free" * self.free} ({self.left} left), or say "done"'

    def payments(self, table: Table, tile: int) -> tuple[Goods, ...]:
        printed, powers = table.rules.tiles[tile], table.powers[self.seat]
        if self.free or printed.cost is None:
            return ((),)
        stand_ins, held = powers.stand_ins[When.UPGRADING], table.holds[tile]
        readings, spendable, needs_resources = stand_ins.costs.get(tile) or self._cost(
            table, tile, printed.cost
        )
        discount = table.rule(
            UPGRADE_DISCOUNT, self.seat, tile if UPGRADE_DISCOUNT in printed.rules else self.tile
        )
        if needs_resources and not discount and not any(held):
            return ()
        stock, screen, on_tiles = (
            [0] * len(held),
            table.players[self.seat].screen,
            table.rules.pieces.on_tiles,
        )
        for kind in spendable:
            stock[kind] = held[kind] if on_tiles >> kind & 1 else screen[kind]
        return ways_to_meet(readings, tuple(stock), discount, on_tiles)

    def _cost(self, table: Table, tile: int, goods: Bundle) -> Cost:
        stand_ins, on_tiles = table.powers[self.seat].stand_ins[When.UPGRADING], table.rules.pieces.on_tiles
        readings = goods.readings(Action(table, self.seat, tile), (), stand_ins.widen)
        needs_resources = all(
            any(pieces and not kinds & ~on_tiles for pieces, kinds in wants) for wants in readings
        )
        cost = Cost(readings, kinds_in(stand_ins.widen(goods.mask)), needs_resources)
        if all(lot.amount and lot.amount.constant is not None for lot in goods.lots):
            stand_ins.costs[tile] = cost
        return cost

    def moves(self, table: Table) -> list[Move]:
        moves: list[Move] = []
        for tile in table.players[self.seat].village.spots:
            if table.rules.tiles[tile].back and not table.upgraded >> tile & 1:
                ways = self.payments(table, tile)
                for way in ways:
                    moves.append(UpgradeTile(table.rules.moves, tile, way if len(ways) > 1 else None))
        moves.append(DONE)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done):
            return move
        if not isinstance(move, UpgradeTile):
            self.refuse(table)
        _need_in_village(table, self.seat, move.tile)
        printed, book = table.rules.tiles[move.tile], table.rules.moves
        if not printed.back or table.is_upgraded(move.tile):
            raise IllegalMove(
                f"{printed.id} {'is upgraded already' if printed.back else 'has no upgraded side'}"
            )
        ways = self.payments(table, move.tile)
        if (move.paying or ()) in ways or (move.paying is None and len(ways) == 1):
            return move
        if not ways and printed.cost:
            raise IllegalMove(f"{printed.id} costs {printed.cost.english()}, and resources must lie on it")
        choices = listing(
            [f'"paying {book.goods_text(way)}"' if way else "nothing" for way in ways[:8]], "or"
        )
        if move.paying is None:
            raise AmbiguousMove(f"say how to pay for {printed.id}: {choices}")
        raise IllegalMove(f"that does not pay for {printed.id}: after its name, write {choices}")

    def apply(self, table: Table, move: Move) -> None:
        if not isinstance(move, UpgradeTile):
            return
        ways = self.payments(table, move.tile)
        payment = move.paying or (() if () in ways else ways[0])
        for kind, count in payment:
            table.remove(
                self.seat, move.tile if table.rules.pieces.on_tiles >> kind & 1 else SCREEN, kind, count
            )
        table.spent += payment
        table.upgraded |= 1 << move.tile
        table.renew_powers(self.seat, move.tile)
        table.note(Happening.UPGRADE, self.seat, move.tile, payment)
        table.fire(Occasion.UPGRADE, self.seat, move.tile)
        if self.left > 1:
            table.agenda.append(Upgrading(self.seat, self.tile, self.free, self.left - 1))
