"""How a game ended, in English."""

from kfdsl.engine.scoring.sheet import meets_goal, total_score, winners
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.expressions import Negative
from kfdsl.support.spelling import counted, listing
from kfdsl.text.numbers import number
from kfdsl.text.phrases import Person


def verdict(table: Table) -> list[str]:
    """Who won, and then why, if their points do not say it. The sentences have no full stops."""
    totals = [total_score(table, seat) for seat in range(len(table.players))]
    best = winners(table, totals)
    if not best:
        return ["Nobody wins: the goal was not met"]
    names, points = _names(table, best), counted(totals[best[0]], "point")
    if len(totals) == 1 and not table.rules.goals:
        return [f"{names} ends with {points}"]
    as_good = [seat for seat, total in enumerate(totals) if total >= totals[best[0]]]
    tied = [seat for seat in as_good if meets_goal(table, seat, totals[seat])]
    missed = [seat for seat in as_good if seat not in tied]
    why = [f"{_names(table, missed)} did not meet the goal"] * bool(missed) + _tie_breaks(table, tied)
    outcome = f"{names} {'share the win' if best[1:] else 'wins'} with {points}"
    return [outcome, ". ".join(why)] if why else [outcome]


def _tie_breaks(table: Table, tied: list[int]) -> list[str]:
    """A sentence for each tie-break that put somebody out."""
    told = []
    for measure in table.rules.tiebreak:
        values = {seat: evaluate(measure, table, Scope(seat)) for seat in tied}
        tied = [seat for seat in tied if values[seat] == max(values.values())]
        if len(tied) < len(values):
            shown, sign = (measure.operand, -1) if isinstance(measure, Negative) else (measure, 1)
            each = listing([f"{sign * value} for {_names(table, [seat])}" for seat, value in values.items()])
            winning = "lowest" if sign < 0 else "highest"
            said = number(shown, Person.RIVAL)
            told.append(f"The tie is broken by {said}, where the {winning} wins: {each}")
    return told


def _names(table: Table, seats: list[int]) -> str:
    return listing([table.players[seat].name for seat in seats])
