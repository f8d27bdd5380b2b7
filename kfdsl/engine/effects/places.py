"""The decisions that pick one tile, card or field."""

from __future__ import annotations

from abc import abstractmethod

from kfdsl.engine.moves.types import ChoosePlace, ChooseRival, Move
from kfdsl.engine.state.presentation import Caption, Form, Presentation
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import EffectDecision, Table
from kfdsl.model.places import tile_of
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.support.spelling import identifier, listing
from kfdsl.text.places import place_name


def place_words(table: Table, place: int) -> str:
    return place_name(table.rules, place, [player.village for player in table.players])


class PickingPlace(EffectDecision):
    """The choice of one of some tiles, cards or fields. `places` is never empty."""

    __slots__ = ("places",)

    def __init__(self, scope: Scope, places: tuple[int, ...]) -> None:
        super().__init__(scope)
        self.places = places

    @abstractmethod
    def pick(self, table: Table, place: int) -> None:
        """Carry out the choice. This decision is already off the agenda."""

    def present(self, table: Table) -> Presentation:
        return super().present(table)._replace(form=Form.PLACE)

    def caption(self, table: Table, move: Move) -> Caption:
        assert isinstance(move, ChoosePlace)
        return Caption(place_words(table, move.place))

    def moves(self, table: Table) -> list[Move]:
        return [ChoosePlace(table.lookups.names, place) for place in self.places]

    def check(self, table: Table, move: Move) -> Move:
        names = table.lookups.names
        if isinstance(move, ChooseRival) and identifier(move.name) in table.rules.tile_names:
            move = ChoosePlace(names, table.rules.tile_names[identifier(move.name)])  # a player has its name
        if not isinstance(move, ChoosePlace):
            self.refuse(table)
        whole = table.whole_field(move.place)
        meant = [whole] if whole in self.places else [one for one in self.places if tile_of(one) == whole]
        if len(meant) == 1:
            return ChoosePlace(names, meant[0])
        choices = listing([names.place(place) for place in meant or self.places[:12]], "or")
        if meant:
            raise AmbiguousMove(f"say which field: {choices}")
        raise IllegalMove(f"{names.place(move.place)} cannot be chosen: choose {choices}")

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, ChoosePlace)
        self.pick(table, move.place)
