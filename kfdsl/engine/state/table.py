"""The table that effects act on: the state of a game, its rules, and the agenda of what is still to do."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar, Final, NamedTuple, NoReturn, Self

from mypy_extensions import mypyc_attr

from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.events import Event, Happening
from kfdsl.engine.state.state import NOBODY, NOWHERE, POOL, SCREEN, Player, State, without
from kfdsl.language.ast.base import Effect
from kfdsl.model.payments import Heap
from kfdsl.model.pieces import Goods, goods_in, kinds_in, plus, tally
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.mypyc_compat import attributes_of

if TYPE_CHECKING:
    from kfdsl.engine.moves.types import Move
    from kfdsl.language.ast.goods import Lot
    from kfdsl.language.ruleset import Ruleset, Side
    from kfdsl.model.village import Village


class Occasion(StrEnum):
    WIN = "win"
    USE = "use"
    RIVAL_USE = "rival use"
    UPGRADE = "upgrade"
    TAKE_BOAT = "take boat"
    PRODUCE = "produce"
    OUTBID = "outbid"
    SEASON_START = "season start"
    SEASON_END = "season end"


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Task:
    """Something still to do. It is plain data that never changes, so copies of a game share it."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        raise NotImplementedError

    # The compiled default would drop the attributes of a subclass that is not compiled.
    def __getstate__(self) -> dict[str, object]:
        return attributes_of(self)

    def __setstate__(self, state: dict[str, object]) -> None:
        for name, value in state.items():
            setattr(self, name, value)


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Choice(Task):
    """A decision that `seat` has to make."""

    __slots__ = ("seat",)

    is_optional: ClassVar[bool] = False  # `done` answers it

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def prompt(self, table: Table) -> str:
        """What to do, in words that follow "must"."""
        raise NotImplementedError

    def moves(self, table: Table) -> list[Move]:
        """Never empty, and in a fixed order."""
        raise NotImplementedError

    def check(self, table: Table, move: Move) -> Move:
        """The move as `apply` takes it. Raises IllegalMove with the reason, and changes nothing."""
        raise NotImplementedError

    def apply(self, table: Table, move: Move) -> None:
        """Called with this choice already off the agenda."""
        raise NotImplementedError

    def need_in_village(self, table: Table, tile: int) -> None:
        player = table.players[self.seat]
        if tile not in player.village.spots:
            raise IllegalMove(f"{table.rules.tiles[tile].id} is not in {player.name}'s village")

    def refuse(self, table: Table) -> NoReturn:
        raise IllegalMove(f"{table.players[self.seat].name} must {self.prompt(table)}")


class Firing(NamedTuple):
    """A trigger that waits for the effect that caused it to finish."""

    seat: int
    rank: int
    tile: int
    effect: Effect


class Table(State):
    __slots__ = ("agenda", "by_hand", "firings", "journal", "powers", "quiet", "rules")

    def __init__(self, rules: Ruleset, names: Sequence[str], chance: Chance) -> None:
        super().__init__(names, rules.pieces.kinds, len(rules.tiles), chance)
        self.rules = rules
        self.powers = [rules.common_powers] * len(names)
        self.agenda: list[Task] = []  # the last comes first
        self.firings: tuple[Firing, ...] = ()
        self.quiet = False  # a trigger is running, so none fires
        self.by_hand = 0  # a bit mask of the seats that score only the pieces that they assigned
        self.journal: list[Event] | None = None  # kept only if somebody listens, and never copied

    def copy(self) -> Self:
        twin = super().copy()
        twin.rules = self.rules
        twin.powers = self.powers[:]
        twin.agenda = self.agenda[:]
        twin.firings = self.firings
        twin.quiet = self.quiet
        twin.by_hand = self.by_hand
        twin.journal = None
        return twin

    def note(
        self,
        what: Happening,
        seat: int = NOBODY,
        tile: int = NOWHERE,
        goods: Goods = (),
        number: int = 0,
        rival: int = NOBODY,
        secret: bool = False,
    ) -> None:
        if self.journal is not None:
            self.journal.append(Event(what, seat, tile, goods, number, rival, secret))

    def rule(self, rule: int, seat: int, tile: int = NOWHERE) -> int:
        """A named rule's value for a player who acts on a tile."""
        powers = self.powers[seat]
        value = powers.fixed_rules[rule]
        if value is None or (rule in powers.set_by_tiles and tile != NOWHERE):
            return powers.rule(rule, Action(self, seat, tile))
        return value

    def side(self, tile: int) -> Side:
        printed = self.rules.tiles[tile]
        return (printed.back or printed.front) if self.upgraded >> tile & 1 else printed.front

    def fire(self, occasion: Occasion, seat: int, tile: int = NOWHERE, kinds: int = 0) -> None:
        """Queue a player's triggers. `tile` is given for an occasion that concerns one tile."""
        triggers = self.powers[seat].triggers.get(occasion)
        if triggers and not self.quiet:
            for rank, source, trigger in triggers:
                concerned = tile == NOWHERE or source in (tile, NOWHERE)
                if concerned and (trigger.kinds is None or trigger.kinds.mask & kinds):
                    self.firings += (Firing(seat, rank, max(source, tile), trigger.effect),)

    def acquire(self, seat: int, tile: int) -> None:
        self.owners[tile] = seat
        self.players[seat].owned += (tile,)
        self.renew_powers(seat, tile)
        if self.powers[seat].triggers:
            self.fire(Occasion.WIN, seat, tile)

    def withdraw(self, tile: int) -> None:
        """Take a tile that lies in no village out of the game. What lay on it goes to the pools."""
        seat = self.owners[tile]
        self.release(self.clear(tile))
        self.note(Happening.DISCARD, seat, tile)
        if seat != NOBODY:
            self.owners[tile] = NOBODY
            self.players[seat].owned = without(self.players[seat].owned, tile)
            self.renew_powers(seat, tile)

    def renew_powers(self, seat: int, changed: int) -> None:
        """After the player gained, lost or upgraded the changed tile."""
        tiles = self.rules.tiles
        if tiles[changed].has_abilities:
            sources = [
                (tile, self.is_upgraded(tile))
                for tile in self.players[seat].owned
                if tiles[tile].has_abilities
            ]
            self.powers[seat] = self.rules.powers[tuple(sources)]

    def pieces_of(self, seat: int) -> list[int]:
        """A player's pieces by kind: behind the screen, or on their village if they are kept on tiles."""
        player = self.players[seat]
        counts = player.screen[:]
        for tile in player.village.spots:
            held = self.holds[tile]
            if held != self.nothing:
                for kind in self.rules.pieces.carted:
                    counts[kind] += held[kind]
        return counts

    def heaps_of(self, seat: int, mask: int) -> list[Heap]:
        """The same pieces, place by place, for some kinds."""
        player = self.players[seat]
        heaps = []
        for kind in kinds_in(mask):
            if player.screen[kind]:
                heaps.append(Heap(SCREEN, kind, player.screen[kind]))
        if mask := mask & self.rules.pieces.on_tiles:
            for tile in player.village.spots:
                if self.holds[tile] != self.nothing:
                    heaps += self.heaps_on(tile, mask)
        return heaps

    def heaps_on(self, tile: int, mask: int) -> list[Heap]:
        held = self.holds[tile]
        return [Heap(tile, kind, held[kind]) for kind in kinds_in(mask) if held[kind]]

    def in_pool(self, kind: int) -> int:
        """How many can be taken by name. An open kind that was spent into the bag can only be drawn."""
        return self.supply[kind] + (self.bag[kind] if self.rules.pieces.kinds[kind].blind else 0)

    def remove(self, seat: int, place: int, kind: int, count: int) -> int:
        """Pick up pieces, and say how many: a pool that runs short gives what it has."""
        if place == POOL:
            count = min(count, self.in_pool(kind))
            from_supply = min(count, self.supply[kind])
            self.supply[kind] -= from_supply
            self.bag[kind] -= count - from_supply
        elif place == SCREEN:
            self.players[seat].screen[kind] -= count
        else:
            self.holds[place] = plus(self.holds[place], kind, -count)
        return count

    def from_pools(self, goods: Goods) -> Goods:
        for kind, count in goods:
            if self.supply[kind] < count:
                return tally([(kind, self.remove(NOBODY, POOL, kind, count)) for kind, count in goods])
        for kind, count in goods:
            self.supply[kind] -= count
        return goods

    def draw(self, lot: Lot, count: int) -> Goods:
        """Take pieces from the pools without looking."""
        if lot.is_from_bag:
            return self.chance.pieces(self.bag, lot.yields, count)
        drawn = self.chance.pieces([self.in_pool(kind) for kind in range(len(self.bag))], lot.yields, count)
        for kind, pieces in drawn:
            self.remove(NOBODY, POOL, kind, pieces)
        return drawn

    def put(self, tile: int, goods: Goods) -> None:
        held = list(self.holds[tile])
        for kind, count in goods:
            held[kind] += count
        self.holds[tile] = tuple(held)

    def clear(self, tile: int) -> Goods:
        held = self.holds[tile]
        if held == self.nothing:
            return ()
        self.holds[tile] = self.nothing
        return goods_in(held)

    def give(self, seat: int, goods: Goods, tile: int = NOWHERE) -> None:
        """Resources land on the tile if it is in the player's village, else on their home."""
        player, on_tiles = self.players[seat], self.rules.pieces.on_tiles
        for kind, count in goods:
            if on_tiles >> kind & 1:
                place = tile if tile in player.village.spots else player.village.home
                self.holds[place] = plus(self.holds[place], kind, count)
            else:
                player.screen[kind] += count

    def release(self, goods: Goods) -> None:
        """Return pieces to their pools."""
        kinds = self.rules.pieces.kinds
        for kind, count in goods:
            (self.bag if kinds[kind].returns_blind else self.supply)[kind] += count


class Action:
    """Who carries out an effect or is measured, and the tile that "here" means."""

    __slots__ = ("_villager", "seat", "table", "tile")

    def __init__(self, table: Table, seat: int, tile: int = NOWHERE, villager: int = NOBODY) -> None:
        self.table = table
        self.seat = seat
        self.tile = tile
        self._villager = villager

    @property
    def player(self) -> Player:
        return self.table.players[self.seat]

    @property
    def owner(self) -> int:
        return NOBODY if self.tile == NOWHERE else self.table.owners[self.tile]

    @property
    def villager(self) -> int:
        """Whose tiles an expression counts."""
        if self._villager != NOBODY:
            return self._villager
        return self.seat if self.owner == NOBODY else self.owner

    @property
    def village(self) -> Village:
        return self.table.players[self.villager].village

    def rule(self, rule: int) -> int:
        return self.table.rule(rule, self.seat, self.tile)


class Perform(Task):
    __slots__ = ("effect", "seat", "tile")

    def __init__(self, seat: int, tile: int, effect: Effect) -> None:
        self.seat = seat
        self.tile = tile
        self.effect = effect

    def run(self, table: Table) -> None:
        self.effect.run(Action(table, self.seat, self.tile))


class Finish(Task):
    """The end of a whole effect: what was paid returns to the pools, and the triggers that it fired run."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        table.quiet = False
        if table.spent:
            table.release(table.spent)
            table.spent = ()
        if table.firings:
            seats = table.seats_from(table.start)
            in_order = sorted(table.firings, key=lambda firing: (seats.index(firing.seat), firing.rank))
            table.firings = ()
            for seat, _, tile, effect in reversed(in_order):
                table.agenda += (FINISH, Triggered(seat, tile, effect))


FINISH: Final = Finish()


class Triggered(Perform):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.quiet = True
        super().run(table)
