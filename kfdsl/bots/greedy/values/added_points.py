"""What a tile or an attachment adds to the score, found by trying it on a copy of the table."""

from __future__ import annotations

from kfdsl.engine.effects.attachments import fix_to
from kfdsl.engine.scoring.sheet import total_score
from kfdsl.engine.scoring.terms import terms_of
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.unions import Score
from kfdsl.support.diagnostics import PackError


def attachment_points(table: Table, seat: int, host: int, item: int) -> int:
    """What an attachment adds to the lines of its host, and its own, as far as they use no pieces up."""
    trial = table.copy()
    fix_to(trial, host, item)
    lines, scope = table.side(host).score, Scope(seat, host)
    return _points(lines + table.side(item).score, trial, scope) - _points(lines, table, scope)


def _points(lines: tuple[Score, ...], table: Table, scope: Scope) -> int:
    return sum([terms for line in lines if isinstance(terms := terms_of(line, table, scope), int)])


def ability_points(table: Table, seat: int, tile: int, screen: list[int]) -> int:
    """What the abilities of a tile would add to the score of a player who had this behind their screen."""
    trial = table.copy()
    trial.players[seat].screen, trial.is_marker_won = screen, True
    try:
        before = total_score(trial, seat)
        trial.players[seat].owned += (tile,)
        trial.work_out_powers(seat)
        return total_score(trial, seat) - before
    except PackError:  # past the limit of exact scoring, which the game itself reports at its end
        return 0
