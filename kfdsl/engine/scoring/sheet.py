"""Final scores, with what scored where."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from kfdsl.engine.scoring.allocation import Line, Need, TooHard, allocate, best_points
from kfdsl.engine.state.state import NOWHERE, SCREEN
from kfdsl.engine.state.table import Action, Table
from kfdsl.language.ast.base import Score
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ast.scores import Measure, Per
from kfdsl.model.payments import Heap
from kfdsl.support.diagnostics import Diagnostic, PackError, Span

_ANYWHERE = SCREEN  # and on tiles that have no line with `here`
Answer = TypeVar("Answer")


class Entry(NamedTuple):
    """What one line scored. A line of the pack's own has a `name`, and lies on no tile."""

    tile: int
    name: str
    line: Score
    points: int
    spent: tuple[Heap, ...] = ()


class Sheet(NamedTuple):
    gained: int
    entries: tuple[Entry, ...]

    @property
    def total(self) -> int:
        return self.gained + sum([entry.points for entry in self.entries])


class Layer(NamedTuple):
    """Pieces that differ only in kind. `place` matters to `here`, and `tile` to allocation by hand."""

    place: int = _ANYWHERE
    tile: int = NOWHERE


_OWN = Layer()


def score_lines(table: Table, seat: int) -> list[tuple[int, str, Score]]:
    lines = []
    for tile in table.players[seat].village.spots:
        for line in table.side(tile).score:
            lines.append((tile, "", line))
    for name, line in table.rules.score.items():
        lines.append((NOWHERE, name, line))
    return lines


def serving(table: Table, seat: int, tile: int, line: Per, wanted: int, place: int) -> int:
    """The kinds that, lying at a place, can count as one of the wanted kinds for a line on a tile."""
    stand_ins, on_tiles = (
        table.powers[seat].when_scoring.standing_for(wanted),
        table.rules.pieces.on_tiles,
    )
    if line.here:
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


class _Reckoning:
    """One player's score lines, and their pieces as the stocks of an allocation, by layer and kind."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table, self.seat = table, seat
        self.lines = score_lines(table, seat)
        self.stores = [tile for tile, _, line in self.lines if type(line) is Per and line.here]
        self.layers = {_OWN: table.pieces_of(seat)}
        kinds = len(table.bag)
        for tile in self.stores:
            if Layer(tile) not in self.layers:
                self.layers[Layer(tile)] = list(table.holds[tile])
                for kind in table.rules.pieces.carted:
                    self.layers[_OWN][kind] -= table.holds[tile][kind]
        for place, kind, tile in table.players[seat].assigned:
            layer = self.layer_of(place)
            self.layers[layer][kind] -= 1
            self.layers.setdefault(Layer(layer.place, tile), [0] * kinds)[kind] += 1
        self.stocks: list[int] = []
        for counts in self.layers.values():
            self.stocks += counts
        self.sets: dict[int, Line] = {}
        self.points = [0] * len(self.lines)
        present = 0
        for stock, pieces in enumerate(self.stocks):
            if pieces:
                present |= 1 << stock
        for index, (tile, _, line) in enumerate(self.lines):
            if isinstance(line, Measure):
                self.points[index] = line.points.value(Action(table, seat, tile))
            elif isinstance(line, Per) and (asked := self._asked(tile, line, present)):
                self.sets[index] = asked

    def layer_of(self, place: int) -> Layer:
        return Layer(place) if place in self.stores else _OWN

    def _asked(self, tile: int, line: Per, present: int) -> Line | None:
        """None for a line that cannot score."""
        table, seat, kinds = self.table, self.seat, len(self.table.bag)
        action, by_hand = Action(table, seat, tile), table.by_hand >> seat & 1 and tile != NOWHERE
        needs = []
        for lot in line.goods.lots:
            if count := lot.count(action, (), ()):
                options = []
                for wanted in (
                    [1 << kind for kind in lot.kinds.kinds]
                    if lot.manner is Manner.SAME
                    else (lot.kinds.mask,)
                ):
                    stocks = 0
                    for index, layer in enumerate(self.layers):
                        if not by_hand or layer.tile == tile:
                            stocks |= serving(table, seat, tile, line, wanted, layer.place) << index * kinds
                    if stocks & present:
                        options.append(stocks & present)
                if not options:
                    return None
                needs.append(Need(count, tuple(options)))
        points, cap = line.points.value(action), line.cap.value(action) if line.cap else None
        if (
            points <= 0
            or (cap is not None and cap <= 0)
            or (line.condition and not line.condition.value(action))
        ):
            return None
        return Line(points, tuple(needs), cap) if needs else None

    def solved(self, solve: Callable[[list[int], list[Line]], Answer]) -> Answer:
        try:
            return solve(self.stocks, list(self.sets.values()))
        except TooHard as error:
            help = 'give some "per" lines an "at most", or let them score different pieces'
            raise PackError(
                [Diagnostic("too-hard-to-score", str(error), Span(self.table.rules.name), help)]
            ) from None

    def heaps(self) -> dict[int, list[Heap]]:
        """Where the pieces of each stock lie."""
        layers, kinds, heaps = list(self.layers), len(self.table.bag), defaultdict(list)
        for place, kind, count in scoring_heaps(self.table, self.seat):
            layer = self.layer_of(place)
            for piece in self.table.players[self.seat].assigned:
                if piece[:2] == (place, kind):
                    heaps[layers.index(Layer(layer.place, piece.tile)) * kinds + kind].append(
                        Heap(place, kind, 1)
                    )
                    count -= 1
            if count and (
                layer is not _OWN or place == SCREEN or self.table.rules.pieces.on_tiles >> kind & 1
            ):
                heaps[layers.index(layer) * kinds + kind].append(Heap(place, kind, count))
        return heaps


def total_score(table: Table, seat: int) -> int:
    """A player's score, were the game to end now."""
    reckoning = _Reckoning(table, seat)
    return table.players[seat].points + sum(reckoning.points) + reckoning.solved(best_points)


def score_sheet(table: Table, seat: int) -> Sheet:
    """The same, with what scored where."""
    reckoning = _Reckoning(table, seat)
    entries = [Entry(*line, points) for line, points in zip(reckoning.lines, reckoning.points, strict=True)]
    heaps = reckoning.heaps()
    for (index, asked), (times, spent) in zip(
        reckoning.sets.items(), reckoning.solved(allocate), strict=True
    ):
        if times:
            used = tuple([heap for stock, count in spent for heap in _take(heaps[stock], count)])
            entries[index] = Entry(*reckoning.lines[index], asked.points * times, used)
    return Sheet(table.players[seat].points, tuple(entries))


def winners(table: Table, totals: Sequence[int]) -> list[int]:
    """Most points, then the pack's tie-breaks in order. A tie that is left is shared."""
    ranks = [
        (total, *(measure.value(Action(table, seat)) for measure in table.rules.tiebreak))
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
