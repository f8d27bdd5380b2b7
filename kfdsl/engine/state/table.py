"""The table that effects act on: the state of a game, its rules, and the agenda of what is still to do."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Final, NamedTuple, NoReturn, Self

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.types import Move, TakeTile
from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.evaluate import rule_value
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.state.filters import passing
from kfdsl.engine.state.presentation import Caption, Presentation
from kfdsl.engine.state.state import NOBODY, Scope, State, Usage, without
from kfdsl.language.ast.abilities import Occasion, Trigger
from kfdsl.language.ast.goods import Lot
from kfdsl.language.ast.unions import Effect
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Goods, goods_in, plus, tally
from kfdsl.model.places import NOWHERE, POOL, SCREEN, is_field, side_place, tile_of, tile_of_side
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.mypyc_compat import attributes_of

_ON_ANY_TILE: Final = (
    Occasion.VILLAGE_USE,
    Occasion.RIVAL_VILLAGE_USE,
    Occasion.OWN_USE,
    Occasion.VILLAGE_UPGRADE,
)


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
class Decision(Task):
    """What `seat` has to decide. It declares who may see the answer, and how it is shown."""

    __slots__ = ("seat",)

    is_optional: ClassVar[bool] = False  # `done` answers it
    is_secret: ClassVar[bool] = True  # only `seat` may know the answer
    secret_deed: ClassVar[str] = "makes a secret choice"  # what the others are told in its place

    def __init__(self, seat: int) -> None:
        self.seat = seat

    @abstractmethod
    def prompt(self, table: Table) -> str:
        """What to do, in words that follow "must"."""

    @abstractmethod
    def moves(self, table: Table) -> list[Move]:
        """The legal answers, in a fixed order. There is always one."""

    @abstractmethod
    def check(self, table: Table, move: Move) -> Move:
        """The move as `apply` takes it. Raises IllegalMove with the reason, and changes nothing."""

    @abstractmethod
    def apply(self, table: Table, move: Move) -> None:
        """Carry out a move that was checked or listed. This decision is already off the agenda."""

    def is_forced(self, table: Table) -> bool:
        """Whether there is nothing to choose, so that only a discreet game asks."""
        return len(self.moves(table)) == 1

    def depends_on_secrets(self, table: Table) -> bool:
        """Whether rivals cannot tell if it is forced. The answer itself must follow from what they see."""
        return False

    def source(self) -> int:
        """The tile whose effect asks for it, if any."""
        return NOWHERE

    def heading(self, table: Table) -> str:
        return "Your choice." if self.source() == NOWHERE else f"{table.rules.tiles[self.source()].name}."

    def present(self, table: Table) -> Presentation:
        prompt = self.prompt(table)
        return Presentation(self.heading(table), f"{prompt[:1].upper()}{prompt[1:]}.")

    def caption(self, table: Table, move: Move) -> Caption:
        return Caption(
            f"take {table.rules.tiles[move.tile].name}" if isinstance(move, TakeTile) else move.text
        )

    def deed(self, table: Table, move: Move) -> str | None:
        """How to narrate a move that has been made, or None to leave that to the move itself."""
        return None

    def need_in_village(self, table: Table, tile: int) -> None:
        player = table.players[self.seat]
        if tile not in player.village.spots:
            raise IllegalMove(f"{table.rules.tiles[tile].id} is not in {player.name}'s village")

    def refuse(self, table: Table) -> NoReturn:
        raise IllegalMove(f"{table.players[self.seat].name} must {self.prompt(table)}")


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class EffectDecision(Decision):
    """A decision that an effect asks of its actor, and whose answer everyone sees."""

    __slots__ = ("scope",)
    is_secret = False

    def __init__(self, scope: Scope) -> None:
        self.seat, self.scope = scope.seat, scope

    def source(self) -> int:
        return self.scope.tile


class Firing(NamedTuple):
    """A trigger that waits for the effect that caused it to finish."""

    seat: int
    rank: int
    tile: int
    side: int
    effect: Effect
    usage: Usage | None = None


class Table(State):
    __slots__ = ("agenda", "by_hand", "firings", "is_discreet", "journal", "quiet", "welcomed")

    def __init__(self, rules: Ruleset, names: Sequence[str], chance: Chance) -> None:
        super().__init__(rules, names, chance)
        self.agenda: list[Task] = []  # the last comes first
        self.firings: tuple[Firing, ...] = ()
        self.quiet = False  # a trigger is running, so none fires
        self.welcomed = 0  # a bit mask of the cards and attachments that the running triggers have brought
        self.by_hand = 0  # a bit mask of the seats that score only the pieces that they assigned
        self.is_discreet = False  # a forced choice is asked too, if skipping it would give a secret away
        self.journal: list[Event] | None = None  # kept only if somebody listens, and never copied

    def copy(self) -> Self:
        twin = super().copy()
        twin.agenda = self.agenda[:]
        twin.firings = self.firings
        twin.quiet = self.quiet
        twin.welcomed = self.welcomed
        twin.by_hand = self.by_hand
        twin.is_discreet = self.is_discreet
        twin.journal = None
        return twin

    def note(
        self,
        what: EventKind,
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
        usual = self.powers[seat].usual_rules[rule]
        return rule_value(rule, self, seat, tile) if usual is None else usual

    def fire(
        self, occasion: Occasion, seat: int, tile: int = NOWHERE, kinds: int = 0, usage: Usage | None = None
    ) -> None:
        """Queue a player's triggers. `tile` is given for an occasion that concerns one tile."""
        triggers = self.powers[seat].triggers
        if not triggers or self.quiet or occasion not in triggers:
            return
        for rank, side, here, trigger in triggers[occasion]:
            if trigger.filter is not None:
                concerned = bool(passing(trigger.filter, [tile], self, Scope(seat, here)))
            elif tile == NOWHERE or not trigger.on_tile or occasion in _ON_ANY_TILE:
                concerned = True
            else:
                concerned = tile == (tile_of_side(side) if occasion is Occasion.WIN else here)
            if concerned and (trigger.kinds is None or trigger.kinds.mask & kinds):
                self._queue(
                    trigger,
                    Firing(seat, rank, tile if here == NOWHERE else here, side, trigger.effect, usage),
                )

    def _queue(self, trigger: Trigger, firing: Firing) -> None:
        if trigger.is_once_a_season:
            # An upgrade does not make a trigger new that both sides have.
            player, deed = self.players[firing.seat], (tile_of_side(firing.side), trigger)
            if deed in player.done:
                return
            player.done += (deed,)
        self.firings += (firing,)

    def fire_printed(
        self, occasion: Occasion, seat: int, tile: int, here: int, usage: Usage | None = None
    ) -> None:
        """Queue the triggers that one tile shows, for a player who need not own it."""
        for ability in self.rules.tiles[tile].front.abilities:
            if isinstance(ability, Trigger) and ability.occasion is occasion:
                self._queue(ability, Firing(seat, -1, here, side_place(tile), ability.effect, usage))

    def welcome(self, seat: int, item: int, here: int) -> None:
        """Queue the `on win` of a new card or attachment, also if a trigger brought it.

        In one run of triggers it fires only once, or a card that discards and draws itself would never end.
        """
        if self.quiet:
            if self.welcomed >> item & 1 or self.lookups.has_first_rulings:
                return
            self.welcomed |= 1 << item
        self.fire_printed(Occasion.WIN, seat, item, here)

    def acquire(self, seat: int, tile: int) -> None:
        self.owners[tile] = seat
        self.players[seat].owned += (tile,)
        self.renew_powers(seat, tile)
        if self.powers[seat].triggers:
            self.fire(Occasion.WIN, seat, tile)

    def withdraw(self, tile: int, why: EventKind = EventKind.DISCARD) -> None:
        """Take a tile that lies in no village out of the game. What lay on it goes to the pools."""
        seat = self.owners[tile]
        self.release(self.clear(tile))
        self.note(why, seat, tile)
        if seat != NOBODY:
            self.owners[tile] = NOBODY
            self.players[seat].owned = without(self.players[seat].owned, tile)
            self.work_out_powers(seat)

    def set_row(self, row: tuple[int, ...]) -> None:
        before, self.row = self.shared_sources(), row
        for seat in range(len(self.players)) if self.shared_sources() != before else ():
            self.work_out_powers(seat)

    def renew_powers(self, seat: int, changed: int) -> None:
        """Work a player's powers out again, after they gained, lost or upgraded the `changed` thing."""
        if self.lookups.tiles[changed].has_abilities:
            self.work_out_powers(seat)

    def work_out_powers(self, seat: int) -> None:
        player, tiles, sources = self.players[seat], self.lookups.tiles, []
        for tile in player.owned + player.cards:
            if tiles[tile].has_abilities:
                sources.append((tile, self.is_upgraded(tile), tile))
            for item in self.attached.get(tile, ()):
                if tiles[item].has_abilities:
                    sources.append((item, False, tile))
        self.powers[seat] = self.lookups.powers[(*self.shared_sources(), *sources)]

    def remove(self, seat: int, place: int, kind: int, count: int) -> int:
        """Pick up pieces, and say how many: a pool that runs short gives what it has."""
        if place == POOL:
            count = min(count, self.in_pool(kind))
            from_supply = min(count, self.supply[kind])
            self.supply[kind] -= from_supply
            self.bag[kind] -= count - from_supply
        elif place == SCREEN:
            self.players[seat].lose(kind, count)
        elif is_field(place):
            owner = self.players[self.owners[tile_of(place)]]
            owner.change_herd(place, plus(owner.herds[place], kind, -count))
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

    def give(self, seat: int, goods: Goods, tile: int = NOWHERE, in_sight: bool = True) -> None:
        """Give a player pieces. Resources land on the tile if it is in their village, else on their home.

        Animals need a field, so goods that may hold any go through `effects/landing.py`.
        """
        player, on_tiles = self.players[seat], self.lookups.on_tiles
        for kind, count in goods:
            if on_tiles >> kind & 1:
                place = tile if tile in player.village.spots else player.village.home
                self.holds[place] = plus(self.holds[place], kind, count)
            else:
                player.screen[kind] += count
                if in_sight:
                    player.known[kind] += count

    def release(self, goods: Goods) -> None:
        """Return pieces to their pools."""
        for kind, count in goods:
            (self.bag if self.lookups.returns_blind[kind] else self.supply)[kind] += count


class Perform(Task):
    """An effect to carry out, or the rest of a chain of which some steps are `done`.

    It has no `run` of its own: the game's loop hands it to the interpreter. So a decision can ask for an
    effect without importing the interpreter that asked for the decision.
    """

    __slots__ = ("done", "effect", "is_trigger", "scope")

    def __init__(self, effect: Effect, scope: Scope, done: int = 0, is_trigger: bool = False) -> None:
        self.effect, self.scope, self.done, self.is_trigger = effect, scope, done, is_trigger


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
            for seat, _, tile, side, effect, usage in reversed(in_order):
                table.agenda += (FINISH, Perform(effect, Scope(seat, tile, usage, side), is_trigger=True))
        elif table.welcomed and not any(type(task) is Perform and task.is_trigger for task in table.agenda):
            table.welcomed = 0


FINISH: Final = Finish()
