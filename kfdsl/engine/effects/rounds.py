"""The decision of a `may` or an `up to`: once more, or no more."""

from kfdsl.engine.effects.prices import is_blocked
from kfdsl.engine.effects.secrets import has_secret_price
from kfdsl.engine.moves.types import AGAIN, DONE, Again, Done, Move
from kfdsl.engine.state.presentation import Caption, Presentation
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import EffectDecision, Perform, Table
from kfdsl.language.ast.unions import Effect
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import counted
from kfdsl.text.english import english


class Rounds(EffectDecision):
    __slots__ = ("effect", "left")

    is_optional = True

    def __init__(self, scope: Scope, effect: Effect, left: int) -> None:
        super().__init__(scope)
        self.effect, self.left = effect, left

    def prompt(self, table: Table) -> str:
        return f'say "again" to {english(self.effect)} ({counted(self.left, "time")} left), or "done"'

    def present(self, table: Table) -> Presentation:
        times = f" ({self.left} times left)" if self.left > 1 else ""
        return Presentation(self.heading(table), f"You may {english(self.effect)}{times}.")

    def caption(self, table: Table, move: Move) -> Caption:
        return Caption("yes, do it" if isinstance(move, Again) else "no, go on")

    def moves(self, table: Table) -> list[Move]:
        is_over = self.left <= 0 or is_blocked(self.effect, table, self.scope)
        return [DONE] if is_over else [AGAIN, DONE]

    def depends_on_secrets(self, table: Table) -> bool:
        return self.left > 0 and has_secret_price(self.effect.footprint, table, self.seat)

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Again) and self.is_forced(table):
            raise IllegalMove("its price cannot be paid")
        return move if isinstance(move, Again | Done) else self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        if isinstance(move, Again):
            table.agenda += (Rounds(self.scope, self.effect, self.left - 1), Perform(self.effect, self.scope))
