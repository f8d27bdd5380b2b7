"""The small decisions of effects: whose use to copy, which rival acts, and which boat comes in."""

from kfdsl.engine.effects.exchanges import PickingRival
from kfdsl.engine.effects.places import PickingPlace
from kfdsl.engine.effects.prices import copied_scope
from kfdsl.engine.effects.secrets import has_secret_price
from kfdsl.engine.moves.types import ChooseRival, Move
from kfdsl.engine.state.decks import show
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Caption, Focus, Form, Presentation
from kfdsl.engine.state.state import NOBODY, Scope
from kfdsl.engine.state.table import Perform, Table
from kfdsl.engine.state.zones import ZONES, Visibility, tiles_in
from kfdsl.language.ast.control import CopyUse
from kfdsl.text.english import english


class PickingActor(PickingRival):
    __slots__ = ()

    def prompt(self, table: Table) -> str:
        return f"choose which rival is to {english(self.effect)}"

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, ChooseRival)
        table.agenda.append(Perform(self.effect, self.scope.by(move.seat)))


class Copying(PickingPlace):
    __slots__ = ("among",)

    def __init__(self, scope: Scope, tiles: tuple[int, ...], among: tuple[int, ...]) -> None:
        super().__init__(scope, tiles)
        self.among = among  # with those whose price cannot be paid

    def prompt(self, table: Table) -> str:
        return "choose the tile whose use to copy"

    def depends_on_secrets(self, table: Table) -> bool:
        uses = [table.lookup_of(tile).effect for tile in self.among]
        return any(
            use and not isinstance(use, CopyUse) and has_secret_price(use.footprint, table, self.seat)
            for use in uses
        )

    def pick(self, table: Table, place: int) -> None:
        use = table.lookup_of(place).effect
        assert use is not None
        table.agenda.append(Perform(use, copied_scope(table, self.scope, place)))


def begin_swap(table: Table, scope: Scope) -> None:
    """Offer a swap of this boat for any that is not in the game, even one for more players."""
    if scope.tile not in table.boats or table.owners[scope.tile] != NOBODY:
        return
    in_game = 0
    for zone in ZONES:
        for tile in tiles_in(table, zone) if zone.visibility is Visibility.EVERYONE else []:
            in_game |= table.lookups.tiles[tile].faces
    in_game |= table.dealt & ~table.shown
    deck = table.rules.roles.boat
    boats = [tile.index for tile in table.rules.tiles if tile.deck == deck and not in_game >> tile.index & 1]
    if boats:
        table.agenda.append(Swapping(scope, tuple(boats)))


class Swapping(PickingPlace):
    __slots__ = ()

    def prompt(self, table: Table) -> str:
        return f"choose the boat that takes the place of {table.rules.tiles[self.scope.tile].name}"

    def present(self, table: Table) -> Presentation:
        return super().present(table)._replace(form=Form.BUTTONS, focus=Focus.BOATS)

    def caption(self, table: Table, move: Move) -> Caption:
        label, place = super().caption(table, move).label, self.places[self.moves(table).index(move)]
        does = "; ".join([english(sentence) for sentence in table.rules.tiles[place].front.sentences()])
        return Caption(f"{label}: {does}" if does else label)

    def pick(self, table: Table, place: int) -> None:
        old = self.scope.tile
        table.boats = tuple(sorted([place if boat == old else boat for boat in table.boats]))
        table.put(place, table.clear(old))
        table.face_down_on = tuple([place if boat == old else boat for boat in table.face_down_on])
        table.attached = {place if host == old else host: items for host, items in table.attached.items()}
        show(table, place)
        table.note(EventKind.SWAP, self.seat, old, number=place)
