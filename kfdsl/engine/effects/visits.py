"""Carries an effect to other tiles: one that is chosen or drawn, or each in turn."""

from kfdsl.engine.effects.places import PickingPlace
from kfdsl.engine.effects.prices import is_blocked, visiting
from kfdsl.engine.effects.secrets import has_secret_price
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.filters import tiles_of
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Perform, Table, Task
from kfdsl.language.ast.unions import Effect
from kfdsl.language.ast.visits import ChooseTile, EachTile
from kfdsl.text.english import english_there


def choose_tile(choice: ChooseTile, table: Table, scope: Scope) -> None:
    tiles = tiles_of(choice.whose, choice.filter, table, scope)
    if not choice.is_random:
        if tiles := [tile for tile in tiles if not is_blocked(choice.effect, table, visiting(scope, tile))]:
            table.agenda.append(PickingTile(scope, tuple(tiles), choice.effect))
    elif tiles:
        tile = table.chance.one_of(tiles)
        table.note(EventKind.DRAW_TILE, scope.seat, tile)
        table.agenda.append(Perform(choice.effect, visiting(scope, tile)))


def visit_each_tile(each: EachTile, table: Table, scope: Scope) -> None:
    for tile in reversed(tiles_of(each.whose, each.filter, table, scope)):
        table.agenda.append(NextTile(each.effect, visiting(scope, tile)))


class NextTile(Task):
    """The effect on one tile of several, unless that tile has left the game meanwhile."""

    __slots__ = ("effect", "scope")

    def __init__(self, effect: Effect, scope: Scope) -> None:
        self.effect, self.scope = effect, scope

    def run(self, table: Table) -> None:
        if table.is_in_play(self.scope.tile):
            table.agenda.append(Perform(self.effect, self.scope))


class PickingTile(PickingPlace):
    __slots__ = ("effect",)

    def __init__(self, scope: Scope, tiles: tuple[int, ...], effect: Effect) -> None:
        super().__init__(scope, tiles)
        self.effect = effect

    def prompt(self, table: Table) -> str:
        return f"choose a tile: {english_there(self.effect)}"

    def depends_on_secrets(self, table: Table) -> bool:
        return has_secret_price(self.effect.footprint, table, self.seat)

    def pick(self, table: Table, place: int) -> None:
        table.agenda.append(Perform(self.effect, visiting(self.scope, place)))
