"""Rolls the dice of an effect just before it runs, so that its numbers then stay what they are."""

from dataclasses import replace
from typing import Any

from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.base import BaseEffect, Construct
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ast.measures import Roll


def rolled(construct: Any, table: Table, scope: Scope) -> Any:
    """The construct with a number in place of each die. The effects inside it roll theirs when they run."""
    if isinstance(construct, Roll):
        number = table.chance.roll(construct.sides)
        table.note(EventKind.ROLL, scope.seat, scope.tile, number=number)
        return Number(number)
    fields = {name: _field(getattr(construct, name), table, scope) for name in construct.__match_args__}
    return replace(construct, **fields)


def _field(field: object, table: Table, scope: Scope) -> object:
    if isinstance(field, tuple):
        return tuple([_field(part, table, scope) for part in field])
    has_dice = isinstance(field, Construct) and Fact.CHANCE in field.footprint.reads
    return rolled(field, table, scope) if has_dice and not isinstance(field, BaseEffect) else field
