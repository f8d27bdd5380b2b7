"""Where gained pieces go: behind the screen, onto a tile, or into a field."""

from typing import Final

from kfdsl.engine.effects.places import PickingPlace
from kfdsl.engine.moves.types import Move
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table, Task
from kfdsl.language.ast.footprint import Where
from kfdsl.model.named_rules import FIELD_MIXED, PRODUCE_ANYWHERE
from kfdsl.model.pieces import Goods, plus, tally
from kfdsl.model.places import NOWHERE, tile_of

_USUAL: Final = Where.USUAL  # a member of an enum is slow to look up


def land(table: Table, scope: Scope, goods: Goods, where: Where, in_sight: bool = True) -> None:
    """Put gained pieces in place. What needs a choice of tile or field waits in `table.arriving`."""
    if not goods:
        return
    lookups = table.lookups
    has_animals = lookups.in_fields and only(goods, lookups.in_fields)
    if where is _USUAL and not (has_animals or table.powers[scope.seat].may_land_anywhere):
        table.give(scope.seat, goods, scope.tile, in_sight)
        return
    where = _destination(table, scope, where)
    waits = lookups.in_fields | (lookups.on_tiles if where is Where.ANYWHERE else 0)
    if only(goods, waits):
        animals, resources = only(goods, lookups.in_fields), only(goods, waits & lookups.on_tiles)
        table.arriving = tally(table.arriving + animals + resources)
        if animals:
            table.agenda.append(NextAnimal(scope, animals, _fields(table, scope, where)))
        if resources:
            table.agenda.append(Landing(scope, tuple(table.players[scope.seat].village.spots), resources))
        goods = only(goods, ~waits)
    if where is Where.HERE:
        table.put(scope.tile, goods)
    else:
        table.give(scope.seat, goods, NOWHERE if where is Where.HOME else scope.tile, in_sight)


def with_room(table: Table, scope: Scope, goods: Goods, where: Where) -> Goods:
    """Returns to their pools the animals that no field would take, and gives the rest of the goods."""
    in_fields = table.lookups.in_fields
    if not only(goods, in_fields):
        return goods
    fields = _fields(table, scope, _destination(table, scope, where))
    homeless = tuple([pair for pair in only(goods, in_fields) if not _open_to(table, fields, pair[0])])
    table.release(homeless)
    return tuple([pair for pair in goods if pair not in homeless])


def only(goods: Goods, mask: int) -> Goods:
    return tuple([pair for pair in goods if mask >> pair[0] & 1])


def _destination(table: Table, scope: Scope, where: Where) -> Where:
    if where is Where.USUAL and table.powers[scope.seat].may_land_anywhere:
        is_outside = scope.tile not in table.players[scope.seat].village.spots
        if is_outside and table.rule(PRODUCE_ANYWHERE, scope.seat, scope.tile):
            return Where.ANYWHERE
    return where


def _fields(table: Table, scope: Scope, where: Where) -> tuple[int, ...]:
    village = table.players[scope.seat].village
    if where is Where.HERE:
        return table.fields_here(scope)
    if where is Where.ANYWHERE:
        return village.fields().all
    is_inside = where is not Where.HOME and scope.tile in village.spots
    return village.fields().of_tile(scope.tile if is_inside else village.home)


def may_stay(table: Table, field: int, kind: int) -> bool:
    """Whether the field is empty or holds only that kind, or its owner lets kinds share."""
    owner = table.owners[tile_of(field)]
    herd = table.players[owner].herds.get(field)
    return herd is None or herd[kind] == sum(herd) or bool(table.rule(FIELD_MIXED, owner))


def _open_to(table: Table, fields: tuple[int, ...], kind: int) -> tuple[int, ...]:
    return tuple([field for field in fields if may_stay(table, field, kind)])


def put_in_field(table: Table, field: int, kind: int) -> None:
    owner = table.players[table.owners[tile_of(field)]]
    owner.change_herd(field, plus(owner.herds.get(field, table.nothing), kind, 1))


def _less(goods: Goods, gone: Goods) -> Goods:
    return tuple([pair for pair in tally([*goods, *[(kind, -count) for kind, count in gone]]) if pair[1]])


class Landing(PickingPlace):
    __slots__ = ("goods",)

    def __init__(self, scope: Scope, tiles: tuple[int, ...], goods: Goods) -> None:
        super().__init__(scope, tiles)
        self.goods = goods

    def prompt(self, table: Table) -> str:
        return f"choose a tile for {table.rules.pieces.english(self.goods)}"

    def deed(self, table: Table, move: Move) -> str | None:
        return ""  # the event says it

    def pick(self, table: Table, place: int) -> None:
        table.arriving = _less(table.arriving, self.goods)
        table.put(place, self.goods)
        table.note(EventKind.LAND, self.seat, place, self.goods)


class NextAnimal(Task):
    """Lets one animal enter a field. Each may go to another, and may close one to the next."""

    __slots__ = ("animals", "fields", "scope")

    def __init__(self, scope: Scope, animals: Goods, fields: tuple[int, ...]) -> None:
        self.scope, self.animals, self.fields = scope, animals, fields

    def run(self, table: Table) -> None:
        kind = self.animals[0][0]
        fields = _open_to(table, self.fields, kind)
        now = ((kind, 1),) if fields else self.animals[:1]
        if rest := _less(self.animals, now):
            table.agenda.append(NextAnimal(self.scope, rest, self.fields))
        if fields:
            table.agenda.append(Entering(self.scope, fields, kind))
        else:
            table.arriving = _less(table.arriving, now)
            table.release(now)
            table.note(EventKind.ENTER, self.scope.seat, goods=now, number=NOWHERE)


class Entering(PickingPlace):
    __slots__ = ("kind",)

    def __init__(self, scope: Scope, fields: tuple[int, ...], kind: int) -> None:
        super().__init__(scope, fields)
        self.kind = kind

    def prompt(self, table: Table) -> str:
        return f"choose a field for {table.rules.pieces.english(((self.kind, 1),))}"

    def deed(self, table: Table, move: Move) -> str | None:
        return ""  # the event says it

    def pick(self, table: Table, place: int) -> None:
        table.arriving = _less(table.arriving, ((self.kind, 1),))
        put_in_field(table, place, self.kind)
        table.note(EventKind.ENTER, self.seat, goods=((self.kind, 1),), number=place)
