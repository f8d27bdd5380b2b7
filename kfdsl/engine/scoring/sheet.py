"""Final scores, with what scored where."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import Final, NamedTuple, TypeVar

from kfdsl.engine.scoring.allocation import Need, SetLine, TooHard, allocate, best_points
from kfdsl.engine.scoring.limits import Asked, within
from kfdsl.engine.scoring.stocks import Stocks
from kfdsl.engine.scoring.terms import SetTerms, terms_of
from kfdsl.engine.state.evaluate import evaluate, score_limit
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.expressions import is_condition
from kfdsl.language.ast.goods import Lot, Manner
from kfdsl.language.ast.scores import Once, PerUnfinished
from kfdsl.language.ast.unions import Expression, Score
from kfdsl.model.named_rules import NO_LIMIT, SCORE_MAX
from kfdsl.model.payments import Heap
from kfdsl.model.places import NOWHERE, side_place
from kfdsl.support.diagnostics import Diagnostic, PackError, Span

Answer = TypeVar("Answer")
_MOST_WAYS: Final = 4096
_BY_KIND: Final = (Manner.SAME, Manner.DIFFERENT)


class ScoreEntry(NamedTuple):
    """What one line scored. A line of the pack's own has a `name`, and lies on no tile."""

    tile: int
    name: str
    line: Score
    points: int
    spent: tuple[Heap, ...] = ()


class ScoreSheet(NamedTuple):
    gained: int
    entries: tuple[ScoreEntry, ...]

    @property
    def total(self) -> int:
        return self.gained + sum([entry.points for entry in self.entries])


def score_lines(table: Table, seat: int) -> list[tuple[int, str, Score]]:
    """A player's lines, each after its tile or card and a name. An attachment's has its host and its id."""
    lines, player = [], table.players[seat]
    for tile in (*player.village.spots, *player.cards, *table.shared_cards()):
        for line in table.side(tile).score:
            lines.append((tile, "", line))
        for item in table.attached.get(tile, ()):
            lines += [(tile, table.rules.tiles[item].id, line) for line in table.side(item).score]
    for name, line in table.rules.score.items():
        lines.append((NOWHERE, name, line))
    return lines


def line_scope(table: Table, seat: int, tile: int, name: str) -> Scope:
    """The scope of one of `score_lines`."""
    is_attached = bool(name) and tile != NOWHERE
    return Scope(seat, tile, None, side_place(table.rules.tile_ids[name]) if is_attached else NOWHERE)


class _ScoreProblem:
    """One player's score lines: the `points` that need no pieces, and the `demands` of the others."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat = table, seat
        self.lines = score_lines(table, seat)
        self.points = [0] * len(self.lines)
        asking: list[tuple[int, int, SetTerms]] = []
        for index, (tile, name, line) in enumerate(self.lines):
            terms = terms_of(line, table, line_scope(table, seat, tile, name))
            if isinstance(terms, int):
                self.points[index] = terms
            else:
                asking.append((index, tile, terms))
        self.stocks = Stocks(table, seat, [tile for _, tile, terms in asking if terms.here])
        self.asked: list[Asked] = []
        cards = table.players[seat].cards
        for index, tile, terms in asking:
            points = terms.points
            for _, each in self.forgone(index) if tile in cards else []:
                points -= each
            if points > 0:
                demands = self._by_field(tile, terms) if terms.each_field else self._sets(tile, terms, points)
                self.asked += [(index, demand) for demand in demands]
        self.limits: list[tuple[int, list[int]]] = []  # a tile's limit, and its own lines
        if table.powers[seat].usual_rules[SCORE_MAX] != NO_LIMIT:
            for tile in table.players[seat].village.spots:
                own = [index for index, line in enumerate(self.lines) if line[0] == tile and not line[1]]
                self.limits.append((score_limit(table, seat, tile), own))

    def ways_to_ask(self) -> Iterator[list[Asked]]:
        """The demands, held to the tiles' limits. The best allocation is the best for one of these lists."""
        limited = [index for _, own in self.limits for index in own]
        ways = [[[one for one in self.asked if one[0] not in limited]]]
        for limit, own in self.limits:
            room = max(0, limit - sum([self.points[index] for index in own]))
            ways.append(within(room, [one for one in self.asked if one[0] in own], self.stocks))
        if prod([len(each) for each in ways]) > _MOST_WAYS:
            raise self.too_hard('too many tiles that say "same" reach their limit')
        for picked in product(*ways):
            yield [one for way in picked for one in way]

    def forgone(self, index: int) -> list[tuple[int, int]]:
        """The lines for unfinished cards that lose points if this one finishes its card, and how many."""
        card, _, line = self.lines[index]
        if card not in self.table.players[self.seat].cards or not isinstance(line, Once):
            return []
        return [
            (at, evaluate(other.points, self.table, line_scope(self.table, self.seat, tile, name)))
            for at, (tile, name, other) in enumerate(self.lines)
            if isinstance(other, PerUnfinished) and other.deck == self.table.rules.tiles[card].deck
        ]

    def _sets(self, tile: int, terms: SetTerms, points: int) -> list[SetLine]:
        """One demand, or with `different` one for each choice of kinds. None, if it lacks pieces."""
        sets: list[tuple[Need, ...]] = [()]
        for lot, count in terms.lots:
            ways = self._ways(tile, terms.here, lot, count)
            if not ways:
                return []
            sets = ways if sets == [()] else [needs + way for needs in sets for way in ways]
        if terms.cap is not None and len(sets) > 1:
            shared = Need(1, (self.stocks.add_tokens(terms.cap),))
            sets = [(*needs, shared) for needs in sets]
        return [SetLine(points, needs, terms.cap) for needs in sets]

    def _ways(self, tile: int, here: bool, lot: Lot, count: int) -> list[tuple[Need, ...]]:
        if lot.manner not in _BY_KIND:
            stocks = self.stocks.serving(tile, here, lot.kinds.mask)
            return [(Need(count, (stocks,)),)] if stocks else []
        options = [
            stocks for kind in lot.kinds.kinds if (stocks := self.stocks.serving(tile, here, 1 << kind))
        ]
        if lot.manner is Manner.SAME:
            return [(Need(count, tuple(options)),)] if options else []
        choices = combinations(options, min(count, len(lot.kinds.kinds) + 1))
        return [tuple([Need(1, (one,)) for one in some]) for some in choices]

    def _by_field(self, tile: int, terms: SetTerms) -> list[SetLine]:
        fields, behind = self.stocks.by_field(tile, terms.lots[0][0].kinds.mask)
        demands = [SetLine(terms.points, (Need(1, (stocks | behind,)),), 1) for stocks in fields.values()]
        others = len(self.table.players[self.seat].village.fields().all) - len(fields) if behind else 0
        return [*demands, SetLine(terms.points, (Need(1, (behind,)),), others)] if others else demands

    def solved(self, solve: Callable[[list[int], list[SetLine]], Answer], asked: list[Asked]) -> Answer:
        try:
            return solve(self.stocks.counts, [demand for _, demand in asked])
        except TooHard as error:
            raise self.too_hard(str(error)) from None

    def too_hard(self, cause: str) -> PackError:
        help = 'give some "per" lines an "at most", or let them score different pieces'
        return PackError([Diagnostic("too-hard-to-score", cause, Span(self.table.rules.name), help)])

    def sheet(self, asked: list[Asked]) -> ScoreSheet:
        points, heaps = self.points[:], self.stocks.heaps()
        used: list[list[Heap]] = [[] for _ in points]
        for (index, demand), (times, spent) in zip(asked, self.solved(allocate, asked), strict=True):
            points[index] += demand.points * times
            used[index] += [
                heap for stock, count in spent if stock in heaps for heap in _take(heaps[stock], count)
            ]
            for loser, each in self.forgone(index):
                points[index] += each * times
                points[loser] -= each * times
        for limit, own in self.limits:
            for index in reversed(own):
                excess = sum([points[line] for line in own]) - limit
                points[index] -= max(0, min(excess, points[index]))
        entries = [ScoreEntry(*line, points[at], tuple(used[at])) for at, line in enumerate(self.lines)]
        return ScoreSheet(self.table.players[self.seat].points, tuple(entries))

    def best_sheet(self) -> ScoreSheet:
        return max([self.sheet(asked) for asked in self.ways_to_ask()], key=lambda sheet: sheet.total)


def total_score(table: Table, seat: int) -> int:
    """A player's score, were the game to end now."""
    problem = _ScoreProblem(table, seat)
    if problem.limits:
        return problem.best_sheet().total
    return table.players[seat].points + sum(problem.points) + problem.solved(best_points, problem.asked)


def score_sheet(table: Table, seat: int) -> ScoreSheet:
    """A player's score were the game to end now, line by line, with the pieces that scored on each."""
    return _ScoreProblem(table, seat).best_sheet()


def score_to_reach(table: Table, seat: int) -> int | None:
    """The score that a player needs to win, if the pack's goal names one."""
    scores = [evaluate(goal, table, Scope(seat)) for goal in table.rules.goals if not is_condition(goal)]
    return max(scores, default=None)


def winners(table: Table, totals: Sequence[int]) -> list[int]:
    """The seats that meet the pack's goal and have most points, after its tie-breaks."""
    ranks = {
        seat: (total, *(evaluate(measure, table, Scope(seat)) for measure in table.rules.tiebreak))
        for seat, total in enumerate(totals)
        if meets_goal(table, seat, total)
    }
    return [seat for seat, rank in ranks.items() if rank == max(ranks.values())]


def meets_goal(table: Table, seat: int, total: int) -> bool:
    return all(_meets(goal, table, seat, total) for goal in table.rules.goals)


def _meets(goal: Expression, table: Table, seat: int, total: int) -> bool:
    value = evaluate(goal, table, Scope(seat))
    return bool(value) if is_condition(goal) else total >= value


def _take(heaps: list[Heap], count: int) -> Iterator[Heap]:
    while count:
        heap = heaps.pop(0)
        if heap.pieces > count:
            heaps.insert(0, heap._replace(pieces=heap.pieces - count))
        yield heap._replace(pieces=min(count, heap.pieces))
        count -= min(count, heap.pieces)
