"""What each score line comes to, with its numbers worked out."""

from typing import NamedTuple, assert_never

from kfdsl.engine.state.amounts import lot_size
from kfdsl.engine.state.evaluate import evaluate, rule_value
from kfdsl.engine.state.state import Scope, State
from kfdsl.language.ast.goods import Bundle, Lot
from kfdsl.language.ast.scores import Once, Per, PerField, PerUnfinished, Points
from kfdsl.language.ast.unions import Score
from kfdsl.model.named_rules import SCORE_FACTOR
from kfdsl.model.places import NOWHERE
from kfdsl.model.sorts import Sort


class SetTerms(NamedTuple):
    """A line that uses pieces up: `points` for each set of these lots, at most `cap` times."""

    points: int
    lots: list[tuple[Lot, int]]  # each with its size
    here: bool
    cap: int | None
    each_field: bool = False  # one set for each field, from the animals in it


def terms_of(line: Score, state: State, scope: Scope) -> int | SetTerms:
    """The points of a line that uses nothing up, or else the terms on which it scores."""
    match line:
        case Points():
            points = evaluate(line.points, state, scope)
            if scope.tile == NOWHERE or line.points.constant is None:
                return points
            # A tile's factor is for its own points, and not for those of its attachments.
            is_own = scope.carrier == scope.tile or state.lookups.has_first_rulings
            return points * rule_value(SCORE_FACTOR, state, scope.seat, scope.tile if is_own else NOWHERE)
        case Per():
            if line.condition and not evaluate(line.condition, state, scope):
                return 0
            cap = evaluate(line.cap, state, scope) if line.cap else None
            return _sets_of(line.goods, evaluate(line.points, state, scope), state, scope, line.here, cap)
        case Once():
            return _sets_of(line.goods, evaluate(line.points, state, scope), state, scope, line.here, 1)
        case PerField():
            points, lot = evaluate(line.points, state, scope), line.own.goods_charged[0].goods.lots[0]
            return SetTerms(points, [(lot, 1)], False, None, each_field=True) if points > 0 else 0
        case PerUnfinished():  # as if none were finished: the allocation takes off those that are
            cards = [
                card for card in state.players[scope.seat].cards if state.rules.tiles[card].deck == line.deck
            ]
            return evaluate(line.points, state, scope) * len(cards)
        case _:
            assert_never(line)


def _sets_of(
    goods: Bundle, points: int, state: State, scope: Scope, here: bool = False, cap: int | None = None
) -> int | SetTerms:
    """The terms of a line, or 0 if it could never score. A card may be worth finishing for nothing."""
    lots = [(lot, size) for lot in goods.lots if (size := lot_size(lot, state, scope))]
    is_card = scope.tile != NOWHERE and state.rules.tiles[scope.tile].sort is Sort.CARD
    may_score = points > 0 or (points == 0 and is_card and not state.lookups.has_first_rulings)
    return SetTerms(points, lots, here, cap) if lots and may_score and (cap is None or cap > 0) else 0
