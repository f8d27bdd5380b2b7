"""The decisions of a transport: which resource or animal moves where, one step at a time."""

from typing import Final

from kfdsl.engine.effects.actions import (
    MOST_ACTIONS,
    Taken,
    action_caption,
    check_action,
    may_have_actions,
    open_actions,
    owned_actions,
    take_action,
)
from kfdsl.engine.effects.landing import may_stay, put_in_field
from kfdsl.engine.effects.secrets import has_secret_price
from kfdsl.engine.moves.types import DONE, DoAction, Done, Move, MoveResource
from kfdsl.engine.state.presentation import Caption, Form, Presentation
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Decision, Table
from kfdsl.language.ast.abilities import Timing
from kfdsl.language.ast.footprint import Footprint, Quantity, Unit
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_OVER
from kfdsl.model.pieces import kinds_in, plus
from kfdsl.model.places import is_field, tile_of
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import counted, listing
from kfdsl.text.phrases import by_way

_WAYS: Final = tuple(Way)


def begin_transport(table: Table, scope: Scope, steps: int) -> None:
    if steps:
        way = _WAYS[table.rule(TRANSPORT_OVER, scope.seat, scope.tile)]
        table.agenda.append(Transporting(scope.seat, way, steps, _taken_at_first(table, scope.seat)))


def _taken_at_first(table: Table, seat: int) -> Taken:
    """The actions that count as taken: all in a transport inside another, or they could nest for ever."""
    for task in table.agenda if owned_actions(table, seat) else []:
        if isinstance(task, Transporting):
            return task.taken[-1:] * MOST_ACTIONS
    return ()


def add_steps(table: Table, seat: int, steps: int) -> None:
    """Add steps to the player's open transport, if they have one."""
    agenda = table.agenda
    for at in reversed(range(len(agenda))):
        open = agenda[at]
        if isinstance(open, Transporting) and open.seat == seat:
            agenda[at] = Transporting(seat, open.way, open.left + max(0, steps), open.taken)
            return


class Transporting(Decision):
    """The next step of a transport. `crossing` is the last, if it left an animal where it cannot stay."""

    __slots__ = ("crossing", "left", "taken", "way")

    is_optional = True
    is_secret = False

    def __init__(
        self, seat: int, way: Way, left: int, taken: Taken = (), crossing: MoveResource | None = None
    ) -> None:
        self.seat = seat
        self.way, self.left, self.taken, self.crossing = way, left, taken, crossing

    def prompt(self, table: Table) -> str:
        if self.crossing:
            animal = table.lookups.names.kinds[self.crossing.kind]
            return f"move the {animal} on, as it cannot stay in that field"
        return f'move {_movable(table)} ({counted(self.left, "step")} left), or say "done"'

    def present(self, table: Table) -> Presentation:
        heading = f"Transport: {counted(self.left, 'step')} left."
        hint = f"Click {_movable(table)}, then where it goes."
        if self.crossing:
            pieces = table.rules.pieces
            animal = pieces.names[pieces.kinds[self.crossing.kind].id].noun
            hint = f"The {animal} cannot stay with another kind, so move it on. Click it, then a lit field."
        return Presentation(heading, hint, Form.TRANSPORT)

    def caption(self, table: Table, move: Move) -> Caption:
        return action_caption(table, self.seat, move) if isinstance(move, DoAction) else Caption(move.text)

    def moves(self, table: Table) -> list[Move]:
        if self.crossing:
            return self._animal_steps(table, self.crossing.kind, self.crossing.target)
        moves = self._steps(table) if self.left else []
        if owned_actions(table, self.seat):
            moves += self._actions(table, can_move=bool(moves))
        moves.append(DONE)
        return moves

    def depends_on_secrets(self, table: Table) -> bool:
        if self.crossing:
            return False
        if table.players[self.seat].cards and table.lookups.has_cards_for_transport:
            return True
        actions = [one.action for one in owned_actions(table, self.seat)]
        return any(
            action.timing is Timing.TRANSPORT and has_secret_price(action.footprint, table, self.seat)
            for action in actions
        )

    def _steps(self, table: Table) -> list[Move]:
        player, names = table.players[self.seat], table.lookups.names
        moves: list[Move] = []
        for tile in player.village.spots:
            held = table.holds[tile]
            if held != table.nothing:
                targets = player.village.neighbours(tile, self.way)
                for kind in table.lookups.carted:
                    if held[kind]:
                        for target in targets:
                            moves.append(MoveResource(names, kind, tile, target))
        for field in sorted(player.herds) if player.herds else []:
            for kind in kinds_in(table.lookups.in_fields):
                if player.herds[field][kind]:
                    moves += self._animal_steps(table, kind, field)
        return moves

    def _animal_steps(self, table: Table, kind: int, field: int) -> list[Move]:
        targets = table.players[self.seat].village.fields().adjacent(field)
        names = table.lookups.names
        return [
            MoveResource(names, kind, field, target)
            for target in targets
            if self._can_end_well(table, kind, target)
        ]

    def _can_end_well(self, table: Table, kind: int, target: int) -> bool:
        """Whether an animal that steps there can stay, or can go on to a field where it can."""
        if may_stay(table, target, kind):
            return True
        fields, reached, edge = table.players[self.seat].village.fields(), {target}, [target]
        for _ in range(1, min(self.left, len(fields.all))):
            edge = list({beside for field in edge for beside in fields.adjacent(field)} - reached)
            if any(may_stay(table, field, kind) for field in edge):
                return True
            reached.update(edge)
        return False

    def _actions(self, table: Table, can_move: bool = False) -> list[Move]:
        """The open actions. Nobody is asked to buy steps while they have nothing to move."""
        actions = open_actions(table, self.seat, Timing.TRANSPORT, self.taken)
        if actions and not (
            can_move or Transporting(self.seat, self.way, self.left + MOST_ACTIONS)._steps(table)
        ):
            actions = [one for one in actions if not _gives_only_steps(one.action.footprint)]
        return [one.move for one in actions]

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Done) and not self.crossing:
            return move
        if isinstance(move, DoAction) and not self.crossing:
            check_action(table, self.seat, Timing.TRANSPORT, self.taken, move)
            if move not in self._actions(table):
                raise IllegalMove("there is nothing to move")
            return move
        if not isinstance(move, MoveResource):
            self.refuse(table)
        if not self.left:
            raise IllegalMove("no step is left")
        self.need_in_village(table, tile_of(move.source))
        self.need_in_village(table, tile_of(move.target))
        if table.lookups.in_fields >> move.kind & 1:
            return self._checked_animal(table, move)
        if self.crossing:
            self.refuse(table)
        tiles, kind = table.rules.tiles, table.rules.pieces.kinds[move.kind]
        if not kind.on_tiles:
            raise IllegalMove(f"{kind.id} is not kept on tiles, so it is not transported")
        if is_field(move.source) or is_field(move.target):
            raise IllegalMove(f"{kind.id} moves between tiles, not fields")
        if not table.holds[move.source][move.kind]:
            raise IllegalMove(f"there is no {kind.id} on {tiles[move.source].id}")
        if move.target not in table.players[self.seat].village.neighbours(move.source, self.way):
            source, target = tiles[move.source].id, tiles[move.target].id
            raise IllegalMove(f"{target} is not one step from {source} {by_way(self.way)}")
        return move

    def _checked_animal(self, table: Table, move: MoveResource) -> Move:
        player, names = table.players[self.seat], table.lookups.names
        source, target, name = (
            self._field(table, move.source),
            self._field(table, move.target),
            names.kinds[move.kind],
        )
        if self.crossing and (move.kind, source) != (self.crossing.kind, self.crossing.target):
            self.refuse(table)
        if not player.herds.get(source, table.nothing)[move.kind]:
            raise IllegalMove(f"there is no {name} in {names.place(move.source)}")
        if target not in player.village.fields().adjacent(source):
            raise IllegalMove(f"{names.place(move.target)} is not a field beside {names.place(move.source)}")
        if not self._can_end_well(table, move.kind, target):
            raise IllegalMove(
                f"{names.place(move.target)} holds another kind, and too few steps are left to cross it"
            )
        return MoveResource(names, move.kind, source, target)

    def _field(self, table: Table, place: int) -> int:
        """The field that a place names. A tile that is all one field needs no corner."""
        fields = table.players[self.seat].village.fields()
        own = (fields.containing(place),) if is_field(place) else fields.of_tile(place)
        if len(own) > 1:
            raise AmbiguousMove(
                f"say which field: {listing([table.lookups.names.place(one) for one in own], 'or')}"
            )
        return own[0]

    def apply(self, table: Table, move: Move) -> None:
        if isinstance(move, DoAction):
            table.agenda.append(Transporting(self.seat, self.way, self.left, (*self.taken, move)))
            take_action(table, self.seat, move)
        elif isinstance(move, MoveResource):
            crossing = None
            table.remove(self.seat, move.source, move.kind, 1)
            if is_field(move.target):
                crossing = None if may_stay(table, move.target, move.kind) else move
                put_in_field(table, move.target, move.kind)
            else:
                table.holds[move.target] = plus(table.holds[move.target], move.kind, 1)
            if self.left > 1 or may_have_actions(table, self.seat):
                table.agenda.append(Transporting(self.seat, self.way, self.left - 1, self.taken, crossing))


def _movable(table: Table) -> str:
    return "a resource or an animal" if table.lookups.in_fields else "a resource"


def _gives_only_steps(footprint: Footprint) -> bool:
    return all(isinstance(asset, Quantity) and asset.unit is Unit.STEPS for asset in footprint.gives)
