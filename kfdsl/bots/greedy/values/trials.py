"""What a tile or an attachment adds to the score, found by trying it on a copy of the table."""

from __future__ import annotations

from kfdsl.engine.effects.attachments import fix_to
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.scoring.terms import terms_of
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.unions import Score
from kfdsl.support.diagnostics import PackError


def attachment_points(table: Table, seat: int, host: int, item: int) -> int:
    """What it adds to the lines of its host, and its own, as far as they use no pieces up."""
    trial = table.copy()
    fix_to(trial, host, item)
    lines, scope = table.side(host).score, Scope(seat, host)
    return _points(lines + table.side(item).score, trial, scope) - _points(lines, table, scope)


def _points(lines: tuple[Score, ...], table: Table, scope: Scope) -> int:
    return sum([terms for line in lines if isinstance(terms := terms_of(line, table, scope), int)])


def ability_points(table: Table, seat: int, tile: int) -> int:
    """What the abilities of a tile that the player does not own would add to their score as it is now."""
    trial = table.copy()
    trial.players[seat].owned += (tile,)
    trial.work_out_powers(seat)
    try:
        return score_sheet(trial, seat).total - score_sheet(table, seat).total
    except PackError:  # past the limit of exact scoring, which the game itself reports at its end
        return 0
