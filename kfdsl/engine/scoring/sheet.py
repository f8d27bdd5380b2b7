"""Final scores, with what scored where."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from kfdsl.engine.scoring.allocation import Need, SetLine, TooHard, allocate, best_points
from kfdsl.engine.scoring.terms import SetTerms, terms_of
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ast.unions import Score
from kfdsl.model.payments import Heap
from kfdsl.model.places import NOWHERE, SCREEN
from kfdsl.support.diagnostics import Diagnostic, PackError, Span

_ANYWHERE = SCREEN  # and on tiles that have no line with `here`
Answer = TypeVar("Answer")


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


class StockGroup(NamedTuple):
    """Pieces that differ only in kind. `place` matters to `here`, and `tile` to allocation by hand."""

    place: int = _ANYWHERE
    tile: int = NOWHERE


_OWN = StockGroup()


def score_lines(table: Table, seat: int) -> list[tuple[int, str, Score]]:
    lines = []
    for tile in table.players[seat].village.spots:
        for line in table.side(tile).score:
            lines.append((tile, "", line))
    for name, line in table.rules.score.items():
        lines.append((NOWHERE, name, line))
    return lines


def serving(table: Table, seat: int, tile: int, here: bool, wanted: int, place: int) -> int:
    """The kinds that, lying at a place, can count as one of the wanted kinds for a line on a tile."""
    stand_ins, on_tiles = (
        table.powers[seat].when_scoring.standing_for(wanted),
        table.lookups.on_tiles,
    )
    if here:
        return wanted | stand_ins if place == tile else stand_ins & ~on_tiles if place < 0 else 0
    return wanted | stand_ins if place < 0 else (wanted | stand_ins) & on_tiles


def scoring_heaps(table: Table, seat: int) -> list[Heap]:
    """All that lies behind a player's screen and on their village."""
    player = table.players[seat]
    heaps = [Heap(SCREEN, kind, count) for kind, count in enumerate(player.screen) if count]
    for tile in player.village.spots:
        if table.holds[tile] != table.nothing:
            heaps += [Heap(tile, kind, count) for kind, count in enumerate(table.holds[tile]) if count]
    return heaps


class _ScoreProblem:
    """One player's score lines, and their pieces as the stocks of an allocation, by group and kind."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat = table, seat
        self.lines = score_lines(table, seat)
        self.points = [0] * len(self.lines)
        asking: list[tuple[int, int, SetTerms]] = []
        for index, (tile, _, line) in enumerate(self.lines):
            terms = terms_of(line, table, Scope(seat, tile))
            if isinstance(terms, int):
                self.points[index] = terms
            else:
                asking.append((index, tile, terms))
        self.stores = [tile for _, tile, terms in asking if terms.here]
        self.groups = {_OWN: table.pieces_of(seat)}
        kinds = len(table.bag)
        for tile in self.stores:
            if StockGroup(tile) not in self.groups:
                self.groups[StockGroup(tile)] = list(table.holds[tile])
                for kind in table.lookups.carted:
                    self.groups[_OWN][kind] -= table.holds[tile][kind]
        for place, kind, tile in table.players[seat].assigned:
            group = self.group_of(place)
            self.groups[group][kind] -= 1
            self.groups.setdefault(StockGroup(group.place, tile), [0] * kinds)[kind] += 1
        self.stocks: list[int] = []
        for counts in self.groups.values():
            self.stocks += counts
        self.sets: dict[int, SetLine] = {}
        present = 0
        for stock, pieces in enumerate(self.stocks):
            if pieces:
                present |= 1 << stock
        for index, tile, terms in asking:
            if demand := self._demand(tile, terms, present):
                self.sets[index] = demand

    def group_of(self, place: int) -> StockGroup:
        return StockGroup(place) if place in self.stores else _OWN

    def _demand(self, tile: int, terms: SetTerms, present: int) -> SetLine | None:
        """None for a line that lacks some of its pieces altogether."""
        needs = []
        for lot, count in terms.lots:
            meant = [1 << kind for kind in lot.kinds.kinds] if lot.manner is Manner.SAME else [lot.kinds.mask]
            options = [
                stocks for wanted in meant if (stocks := self._stocks(tile, terms.here, wanted) & present)
            ]
            if not options:
                return None
            needs.append(Need(count, tuple(options)))
        return SetLine(terms.points, tuple(needs), terms.cap)

    def _stocks(self, tile: int, here: bool, wanted: int) -> int:
        """Those that can serve as one of the wanted kinds, as a bit mask."""
        table, kinds, stocks = self.table, len(self.table.bag), 0
        by_hand = table.by_hand >> self.seat & 1 and tile != NOWHERE
        for index, group in enumerate(self.groups):
            if not by_hand or group.tile == tile:
                stocks |= serving(table, self.seat, tile, here, wanted, group.place) << index * kinds
        return stocks

    def solved(self, solve: Callable[[list[int], list[SetLine]], Answer]) -> Answer:
        try:
            return solve(self.stocks, list(self.sets.values()))
        except TooHard as error:
            help = 'give some "per" lines an "at most", or let them score different pieces'
            raise PackError(
                [Diagnostic("too-hard-to-score", str(error), Span(self.table.rules.name), help)]
            ) from None

    def heaps(self) -> dict[int, list[Heap]]:
        """Where the pieces of each stock lie."""
        groups, kinds, heaps = list(self.groups), len(self.table.bag), defaultdict(list)
        for place, kind, count in scoring_heaps(self.table, self.seat):
            group = self.group_of(place)
            for piece in self.table.players[self.seat].assigned:
                if piece[:2] == (place, kind):
                    heaps[groups.index(StockGroup(group.place, piece.tile)) * kinds + kind].append(
                        Heap(place, kind, 1)
                    )
                    count -= 1
            if count and (
                group is not _OWN or place == SCREEN or self.table.rules.pieces.on_tiles >> kind & 1
            ):
                heaps[groups.index(group) * kinds + kind].append(Heap(place, kind, count))
        return heaps


def total_score(table: Table, seat: int) -> int:
    """A player's score, were the game to end now."""
    problem = _ScoreProblem(table, seat)
    return table.players[seat].points + sum(problem.points) + problem.solved(best_points)


def score_sheet(table: Table, seat: int) -> ScoreSheet:
    """The same, with what scored where."""
    problem = _ScoreProblem(table, seat)
    entries = [ScoreEntry(*line, points) for line, points in zip(problem.lines, problem.points, strict=True)]
    heaps = problem.heaps()
    for (index, asked), (times, spent) in zip(problem.sets.items(), problem.solved(allocate), strict=True):
        if times:
            used = tuple([heap for stock, count in spent for heap in _take(heaps[stock], count)])
            entries[index] = ScoreEntry(*problem.lines[index], asked.points * times, used)
    return ScoreSheet(table.players[seat].points, tuple(entries))


def winners(table: Table, totals: Sequence[int]) -> list[int]:
    """Most points, then the pack's tie-breaks in order. A tie that is left is shared."""
    ranks = [
        (total, *(evaluate(measure, table, Scope(seat)) for measure in table.rules.tiebreak))
        for seat, total in enumerate(totals)
    ]
    return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]


def _take(heaps: list[Heap], count: int) -> Iterator[Heap]:
    while count:
        heap = heaps.pop(0)
        if heap.pieces > count:
            heaps.insert(0, heap._replace(pieces=heap.pieces - count))
        yield heap._replace(pieces=min(count, heap.pieces))
        count -= min(count, heap.pieces)
