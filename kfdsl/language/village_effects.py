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
from kfdsl.language.measures import Total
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
        return max(0, self.steps.value(action)) * action.rule(TRANSPORT_FACTOR)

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
        village, move = table.players[self.seat].village, table.rules.moves.move
        resources = kinds_in(table.rules.pieces.on_tiles)
        moves: list[Move] = []
        for tile in village.spots:
            held = table.holds[tile]
            if any(held):
                targets = village.neighbours(tile, self.way)
                moves += [move(kind, tile, target) for kind in resources if held[kind] for target in targets]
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
        return max(0, self.tiles.value(action)) * (1 if self.free else action.rule(UPGRADE_FACTOR))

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
        printed, on_tiles = table.rules.tiles[tile], table.rules.pieces.on_tiles
        if self.free or printed.cost is None:
            return ((),)
        stand_ins = table.powers[self.seat].stand_ins[When.UPGRADING]
        discount = table.rule(
            UPGRADE_DISCOUNT, self.seat, tile if UPGRADE_DISCOUNT in printed.rules else self.tile
        )
        held, screen = table.holds[tile], table.players[self.seat].screen
        if not discount and not any(held):
            for mask in printed.cost.always_wanted:
                if not stand_ins.widen(mask) & ~on_tiles:
                    return ()
        stock = [0] * len(held)
        for kind in kinds_in(stand_ins.widen(printed.cost.mask)):
            stock[kind] = held[kind] if on_tiles >> kind & 1 else screen[kind]
        have = tuple(stock)
        readings = printed.cost.readings(Action(table, self.seat, tile), have, stand_ins.widen)
        return ways_to_meet(readings, have, discount, on_tiles)

    def moves(self, table: Table) -> list[Move]:
        moves: list[Move] = []
        for tile in table.players[self.seat].village.spots:
            if table.rules.tiles[tile].back and not table.upgraded >> tile & 1:
                ways = self.payments(table, tile)
                moves += [table.rules.moves.upgrade(tile, way if len(ways) > 1 else None) for way in ways]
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
