"""What one finished game says: at most one number for each measure."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Literal, NamedTuple

from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Move, MoveResource, UpgradeTile
from kfdsl.engine.scoring.sheet import score_sheet, winners
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Table

Topic = Literal["game", "seat", "order", "tile"]
SEAT_MEASURES = ("win_rate", "score")
TILE_MEASURES = ("offered", "won", "price", "uses", "upgraded", "points", "lead", "yield")


class MeasureKey(NamedTuple):
    """What is measured. `subject` is a tile's id, a seat or a starting place from 1, or empty for a game."""

    topic: Topic
    subject: str
    name: str


Measurements = dict[MeasureKey, float]

_TURNING_POINTS = (EventKind.USE, EventKind.SEASON, EventKind.WIN, EventKind.CARGO, EventKind.KEEP)
"""A transport step or an upgrade is the work of the tile that was last used, until the turns are over."""


class GameObserver:
    """Follows a game that keeps a journal, and credits each tile with what it brings."""

    def __init__(self, game: Game) -> None:
        assert game.table.journal is not None
        self._game, self._journal = game, game.table.journal
        self._moves = 0
        self._yields: Counter[int] = Counter()
        self.totals: list[int] = []

    def follow(self, move: Move) -> None:
        """Notes a move, before it is played."""
        self._moves += 1
        if isinstance(move, MoveResource | UpgradeTile):
            use = next((event for event in reversed(self._journal) if event.what in _TURNING_POINTS), None)
            if use and use.what is EventKind.USE:
                self._yields[use.tile] += 1

    def measurements(self) -> Measurements:
        table = self._game.table
        sheets = [score_sheet(table, seat) for seat in range(len(table.players))]
        self.totals = [sheet.total for sheet in sheets]
        events: dict[EventKind, list[Event]] = defaultdict(list)
        for event in self._journal:
            events[event.what].append(event)
        points: Counter[int] = Counter()
        for entry in (entry for sheet in sheets for entry in sheet.entries):
            points[entry.tile] += entry.points
        for gain in events[EventKind.GAIN]:
            points[gain.tile] += gain.number
        self._credit_pieces()
        return self._of_game(events) | self._of_seats(events) | self._of_tiles(events, points)

    def _credit_pieces(self) -> None:
        """Adds pieces to the yields: also those that rivals pay or lose, but not the user's own price."""
        used = user = NOBODY
        for event in self._journal:
            if event.what is EventKind.USE:
                used, user = event.tile, event.seat
            is_levy = event.what is EventKind.PAY and event.tile == used and event.seat != user
            is_theft = event.what is EventKind.TAKE and event.rival != NOBODY
            if is_levy or is_theft or event.what in (EventKind.PRODUCE, EventKind.CARGO):
                self._yields[event.tile] += _pieces(event)

    def _of_game(self, events: dict[EventKind, list[Event]]) -> Measurements:
        ranked = sorted(self.totals, reverse=True)
        values = {
            "mean_score": fmean(ranked),
            "winning_score": ranked[0],
            "winning_margin": ranked[0] - max(ranked[1:], default=ranked[0]),
            "score_spread": ranked[0] - ranked[-1],
            "moves": self._moves,
            "tiles_built": len(events[EventKind.PLACE]),
            "workers_bid": sum(map(_pieces, events[EventKind.WIN])),
            "losing_bids": len(events[EventKind.LOSE]),
            "uses": len(events[EventKind.USE]),
            "upgrades": len(events[EventKind.UPGRADE]),
        }
        return {MeasureKey("game", "", name): value for name, value in values.items()}

    def _of_seats(self, events: dict[EventKind, list[Event]]) -> Measurements:
        table = self._game.table
        best = winners(table, self.totals)
        measurements: Measurements = {}
        for place, seat in enumerate(table.seats_from(events[EventKind.MARKER][0].seat), 1):
            win_share = 1 / len(best) if seat in best else 0.0
            for name, value in (("win_rate", win_share), ("score", self.totals[seat])):
                measurements[MeasureKey("seat", str(seat + 1), name)] = value
                measurements[MeasureKey("order", str(place), name)] = value
        return measurements

    def _of_tiles(self, events: dict[EventKind, list[Event]], points: Counter[int]) -> Measurements:
        """The measures of each tile. Copies are averaged, as they are not independent of each other."""
        table = self._game.table
        tiles = table.rules.tiles
        offered = {event.tile for event in events[EventKind.OFFER]}
        uses = Counter(event.tile for event in events[EventKind.USE])
        prices = defaultdict(list)
        for event in events[EventKind.WIN]:
            prices[event.tile].append(_pieces(event))
        values: dict[tuple[int, str], list[float]] = defaultdict(list)
        in_play = _in_play(table) | offered  # a tile that is put on offer by choice is never drawn
        for tile in tiles:
            index, owner = tile.index, table.owners[tile.index]
            original = index if tile.copy_of is None else tile.copy_of
            is_offered = index in offered or (index in in_play and tile.deck == table.rules.roles.turn_order)
            found: dict[str, float] = {"offered": is_offered}
            if index in in_play:
                found["yield"] = points[index] + self._yields[index]
            if is_offered:
                found["won"] = index in prices
            if index in prices:
                found["price"] = fmean(prices[index])
            if tile.has_use and (is_offered or owner != NOBODY):
                found["uses"] = uses[index]
            if owner != NOBODY:
                found["points"] = points[index]
                found["lead"] = lead(self.totals, owner)
                if tile.back:
                    found["upgraded"] = table.is_upgraded(index)
            for name, value in found.items():
                values[original, name].append(value)
        return {
            MeasureKey("tile", tiles[tile].id, name): fmean(each) for (tile, name), each in values.items()
        }


def lead(totals: list[int], seat: int) -> float:
    """A seat's lead over the mean of its rivals."""
    return totals[seat] - (sum(totals) - totals[seat]) / max(len(totals) - 1, 1)


def _pieces(event: Event) -> int:
    return sum([count for _, count in event.goods])


def _in_play(table: Table) -> set[int]:
    """The faces that were drawn from a deck, for an offer or a hand, and the turn-order tiles."""
    rules = table.rules
    drawn = {outcome.drawn for outcome in table.chance.outcomes if outcome.of == "tile"}
    if rules.roles.turn_order is not None:
        drawn.update(card[0] for card in rules.deck_contents[rules.roles.turn_order, len(table.players)])
    return drawn
