"""Final scores, with what scored where."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kfdsl.core.diagnostics import Diagnostic, PackError, Span
from kfdsl.core.matching import Heap
from kfdsl.core.pieces import mask_of
from kfdsl.core.state import NOWHERE, SCREEN
from kfdsl.engine.allocation import Line, Need, TooHard, allocate
from kfdsl.language.abilities import When
from kfdsl.language.constructs import Score
from kfdsl.language.goods import Manner
from kfdsl.language.scores import Measure, Per
from kfdsl.language.table import Action, Table

_ANYWHERE = -9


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


class Stock(NamedTuple):
    """Pieces that are alike to every line.

    `place` matters only to `here`, and `tile` only when assigned by hand.
    """

    kind: int
    place: int
    tile: int = NOWHERE


def score_lines(table: Table, seat: int) -> Iterator[tuple[int, str, Score]]:
    for tile in table.players[seat].village.spots:
        for line in table.side(tile).score:
            yield tile, "", line
    for name, line in table.rules.score.items():
        yield NOWHERE, name, line


def can_serve(table: Table, seat: int, tile: int, line: Per, wanted: int, kind: int, place: int) -> bool:
    """Whether a piece that lies at a place can count as one of the wanted kinds, for a line on a tile."""
    stands_in = bool(table.powers[seat].stand_ins[When.SCORING].standing_for(wanted) >> kind & 1)
    if line.here and place != tile:
        return stands_in and place == SCREEN
    is_owned = line.here or place == SCREEN or table.rules.pieces.on_tiles >> kind & 1
    return bool(is_owned) and (stands_in or bool(wanted >> kind & 1))


def scoring_heaps(table: Table, seat: int) -> list[Heap]:
    """All that lies behind a player's screen and on their village."""
    player = table.players[seat]
    heaps = [Heap(SCREEN, kind, count) for kind, count in enumerate(player.screen) if count]
    for tile in player.village.spots:
        if any(table.holds[tile]):
            heaps += [Heap(tile, kind, count) for kind, count in enumerate(table.holds[tile]) if count]
    return heaps


def score_sheet(table: Table, seat: int) -> Sheet:
    """A player's score, were the game to end now."""
    entries: list[Entry] = []
    sets = []
    for tile, name, line in score_lines(table, seat):
        if isinstance(line, Per):
            sets.append((len(entries), tile, line))
        points = line.points.value(Action(table, seat, tile)) if isinstance(line, Measure) else 0
        entries.append(Entry(tile, name, line, points))
    stocks = _stocks(table, seat, {tile for _, tile, line in sets if line.here})
    lines = {
        index: asked
        for index, tile, line in sets
        if (asked := _line(Action(table, seat, tile), line, list(stocks)))
    }
    heaps = list(stocks.values())
    try:
        awards = allocate([sum([heap.pieces for heap in stock]) for stock in heaps], list(lines.values()))
    except TooHard as error:
        help = 'give some "per" lines an "at most", or let them score different pieces'
        raise PackError([Diagnostic("too-hard-to-score", str(error), Span(table.rules.name), help)]) from None
    for (index, asked), (times, spent) in zip(lines.items(), awards, strict=True):
        if times:
            used = tuple(heap for stock, count in spent for heap in _take(heaps[stock], count))
            entries[index] = entries[index]._replace(points=asked.points * times, spent=used)
    return Sheet(table.players[seat].points, tuple(entries))


def winners(table: Table, totals: Sequence[int]) -> list[int]:
    """Most points, then the pack's tie-breaks in order. A tie that is left is shared."""
    ranks = [
        (total, *(measure.value(Action(table, seat)) for measure in table.rules.tiebreak))
        for seat, total in enumerate(totals)
    ]
    return [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]


def _stocks(table: Table, seat: int, stores: set[int]) -> dict[Stock, list[Heap]]:
    stocks: dict[Stock, list[Heap]] = {}
    assigned = table.players[seat].assigned
    for place, kind, count in scoring_heaps(table, seat):
        alike = Stock(kind, place if place == SCREEN or place in stores else _ANYWHERE)
        for piece in assigned:
            if piece.place == place and piece.kind == kind:
                stocks.setdefault(alike._replace(tile=piece.tile), []).append(Heap(place, kind, 1))
                count -= 1
        if count:
            stocks.setdefault(alike, []).append(Heap(place, kind, count))
    return stocks


def _line(action: Action, line: Per, stocks: list[Stock]) -> Line | None:
    """None for a line that cannot score."""
    table, seat, tile = action.table, action.seat, action.tile
    points, cap = line.points.value(action), line.cap.value(action) if line.cap else None
    if points <= 0 or (cap is not None and cap <= 0) or (line.condition and not line.condition.value(action)):
        return None
    by_hand = table.by_hand >> seat & 1 and tile != NOWHERE
    open_stocks = [(index, stock) for index, stock in enumerate(stocks) if not by_hand or stock.tile == tile]
    needs = []
    for lot in line.goods.lots:
        if count := lot.count(action, (), ()):
            readings = (
                [1 << kind for kind in lot.kinds.kinds] if lot.manner is Manner.SAME else [lot.kinds.mask]
            )
            options = {
                mask_of(
                    i for i, stock in open_stocks if can_serve(table, seat, tile, line, wanted, *stock[:2])
                ): None
                for wanted in readings
            }
            if not any(options):
                return None
            needs.append(Need(count, tuple(filter(None, options))))
    return Line(points, tuple(needs), cap) if needs else None


def _take(heaps: list[Heap], count: int) -> Iterator[Heap]:
    while count:
        heap = heaps.pop(0)
        if heap.pieces > count:
            heaps.insert(0, heap._replace(pieces=heap.pieces - count))
        yield heap._replace(pieces=min(count, heap.pieces))
        count -= min(count, heap.pieces)
