"""Moves, what came of them, and scores, in English. A viewer is told only what they may see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, assert_never, cast

from kfdsl.engine.game import Game
from kfdsl.engine.moves import types as moves
from kfdsl.engine.moves.types import Move
from kfdsl.engine.scoring.sheet import ScoreEntry, ScoreSheet, line_scope
from kfdsl.engine.state.evaluate import evaluate, score_limit
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.state.state import NEUTRAL, NOBODY
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns.bidding import workers_of
from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.measures import NamedNumber
from kfdsl.model.named_rules import SCREEN_OPEN
from kfdsl.model.pieces import Goods, tally
from kfdsl.model.places import NOWHERE
from kfdsl.records.stand_ins import stand_ins_used
from kfdsl.support.spelling import counted, default_name, listing, spoken
from kfdsl.text.english import english
from kfdsl.text.phrases import with_article
from kfdsl.text.tiles import place_name

ONLOOKER = -2
"""A viewer who has no seat, and sees what everyone does."""
ALL_SEEING = -3


class Scene(NamedTuple):
    """One move and all that followed from it. The opening of a game has no move.

    `deed` is how the decision itself words the move, if it does. `secret_deed` is what those are told who may
    not know the move, and is empty for one that all may know.
    """

    seat: int
    move: Move | None
    events: tuple[Event, ...]
    deed: str | None = None
    secret_deed: str = ""

    @property
    def is_secret(self) -> bool:
        return bool(self.secret_deed)

    def notation(self, viewer: int) -> str | None:
        """The move as it is typed, if the viewer may know it."""
        hidden = self.is_secret and viewer not in (self.seat, ALL_SEEING)
        return None if hidden or self.move is None else self.move.text


class LogLine(NamedTuple):
    """One line of a game's story. `season` is set on the line that opens one."""

    text: str
    seat: int = NOBODY
    is_move: bool = False
    season: int | None = None


class ScoreLine(NamedTuple):
    points: int
    source: str
    reason: str


def opening(game: Game) -> Scene:
    """The set-up of a game whose table was made with a journal."""
    return Scene(NOBODY, None, _gather(game.table))


def play_scene(game: Game, move: Move | str) -> Scene:
    """Play a move, as `Game.play` does, and give what happened."""
    choice, game.table.journal = game.decision, []
    listed, is_forced = [] if isinstance(choice, Turn) else game.legal_moves(), game.is_forced
    game.play(move)
    played = listed[0] if is_forced or not game.last_move else game.last_move[1]
    if isinstance(played, moves.ChooseGoods):  # an option may be typed as its goods, and is told as if listed
        played = next((each for each in listed if each.text == played.text), played)
    secret_deed = choice.secret_deed if choice.is_secret else ""
    return Scene(choice.seat, played, _gather(game.table), choice.deed(game.table, played), secret_deed)


def _gather(table: Table) -> tuple[Event, ...]:
    events, table.journal = table.journal or [], None
    return tuple(
        event._replace(secret=False) if event.secret and table.rule(SCREEN_OPEN, event.seat) else event
        for event in events
    )


def narrate(scene: Scene, table: Table, viewer: int) -> list[LogLine]:
    """A scene as told to a seat, ONLOOKER or ALL_SEEING. Any table of the game will do, for the names."""
    teller = _Teller(table, viewer)
    said = teller.move(scene)
    return [LogLine(said, scene.seat, is_move=True)] * bool(said) + list(teller.events(scene.events))


def as_scored(table: Table, seat: int, entry: ScoreEntry) -> ScoreEntry:
    """An entry with the player's own value for a named number, whose name does not say what it is worth."""
    if not isinstance(entry.line.points, NamedNumber):
        return entry
    worth = evaluate(entry.line.points, table, line_scope(table, seat, entry.tile, entry.name))
    return entry._replace(line=replace(entry.line, points=Number(worth)))


def limit_reached(table: Table, seat: int, sheet: ScoreSheet, entry: ScoreEntry) -> str:
    """What follows the words of a line whose tile scores all that it may."""
    if entry.name or entry.tile not in table.players[seat].village.spots:
        return ""
    limit = score_limit(table, seat, entry.tile)
    points = sum(each.points for each in sheet.entries if each.tile == entry.tile and not each.name)
    return f" (the tile scores at most {limit})" if points >= limit else ""


def sheet_lines(table: Table, seat: int, sheet: ScoreSheet) -> list[ScoreLine]:
    """What scored where. Lines that scored nothing are left out."""
    lines = [ScoreLine(sheet.gained, "In play", "points gained")] * bool(sheet.gained)
    for entry in sheet.entries:
        if entry.points:
            source = default_name(entry.name) if entry.name else _name(table, entry.tile)
            spent = table.rules.pieces.english(tally((heap.kind, heap.pieces) for heap in entry.spent))
            if stand_ins := stand_ins_used(table, seat, entry):
                spent += f" ({stand_ins})"
            said = english(as_scored(table, seat, entry).line) + limit_reached(table, seat, sheet, entry)
            lines.append(ScoreLine(entry.points, source, said + (f": {spent}" if entry.spent else "")))
    return lines


def _name(table: Table, tile: int) -> str:
    return place_name(table.rules, tile)


class _Teller:
    def __init__(self, table: Table, viewer: int) -> None:
        self._table, self._viewer, self._english = table, viewer, table.rules.pieces.english

    def move(self, scene: Scene) -> str:
        """A move in words, or nothing where an event says it better."""
        if scene.move is None:
            return ""
        if scene.notation(self._viewer) is None:
            deed = scene.secret_deed
        else:
            deed = self._deed(cast("moves.AnyMove", scene.move)) if scene.deed is None else scene.deed
        return deed and f"{self._table.players[scene.seat].name} {deed}."

    def _deed(self, move: moves.AnyMove) -> str:
        tiles, pieces = self._tiles, self._english
        match move:
            case moves.Bid() | moves.MixedBid():
                return f"bids {pieces(workers_of(move))} for {tiles(move.tile)}{self._outbid(move.groups)}"
            case moves.Use():
                return f"uses {tiles(move.tile)} with {pieces(move.workers)}{self._outbid(move.groups)}"
            case moves.Pass():
                return "passes"
            case moves.MoveResource():
                return f"moves {pieces(((move.kind, 1),))} from {tiles(move.source)} to {tiles(move.target)}"
            case moves.Place():
                return f"places {tiles(move.tile)} at {move.cell[0]},{move.cell[1]}"
            case moves.Offer():
                return f"chooses to offer {tiles(*move.tiles)}"
            case moves.Assign():
                return f"assigns {pieces(((move.kind, 1),))} to {tiles(move.tile)}"
            case moves.ChooseGoods():
                return f"chooses {move.chosen}"
            case moves.ChoosePlace():
                return f"chooses {tiles(move.place)}"
            case moves.DoAction():
                tile = self._table.rules.tile_ids.get(move.name)
                return f"takes the action of {default_name(move.name) if tile is None else tiles(tile)}"
            case moves.Draw():
                return ""
            case moves.ChooseRival():
                return f"chooses {move.name}"
            case moves.TakeTile() | moves.UpgradeTile() | moves.Done() | moves.Again() | moves.ChooseOption():
                return ""
            case moves.ChooseFamilies():
                raise AssertionError(f"{move} is only ever typed, and never made")
            case _:
                assert_never(move)

    def _tiles(self, *tiles: int) -> str:
        return listing([_name(self._table, tile) for tile in tiles])

    def _outbid(self, groups: tuple[int, ...]) -> str:
        return f", bringing those outbid at {self._tiles(*groups)}" if groups else ""

    def events(self, events: tuple[Event, ...]) -> Iterator[LogLine]:
        for (what, seat), run in groupby(events, key=lambda event: event[:2]):
            if what is EventKind.OFFER:
                yield LogLine(f"On offer: {self._tiles(*(event.tile for event in run))}.")
            elif what is EventKind.OPEN:
                yield LogLine(f"Laid open: {self._tiles(*(event.tile for event in run))}.")
            elif what is EventKind.DISCARD and seat == NOBODY:
                yield LogLine(f"Nobody bid for {self._tiles(*(event.tile for event in run))}.")
            else:
                yield from filter(None, map(self._event, run))

    def _event(self, event: Event) -> LogLine | None:
        if event.what is EventKind.SEASON:
            name = default_name(self._table.rules.seasons[event.number].id)
            return LogLine(name, season=event.number)
        if event.what is EventKind.LOAD:
            return LogLine(f"{self._tiles(event.tile)} carries {self._english(event.goods)}.")
        if event.what is EventKind.LOAD_ITEM:
            return LogLine(f"{self._tiles(event.tile)} also carries {self._one_of(event.number)}.")
        if news := self._news(event):
            return LogLine(news)
        deed = self._outcome(event)
        return LogLine(f"{self._table.players[event.seat].name} {deed}.", event.seat) if deed else None

    def _news(self, event: Event) -> str:
        """The line for an event of the auction that is no player's deed, and nothing for any other."""
        tile, goods = "" if event.tile == NOWHERE else self._tiles(event.tile), self._english(event.goods)
        if event.what is EventKind.RETURN and event.seat == NEUTRAL:
            return f"The neutral bid of {goods} leaves {tile}."
        return {
            EventKind.NEUTRAL_BID: f"A neutral bid of {goods} leads at {tile}.",
            EventKind.NEUTRAL_WIN: f"The neutral bid wins {tile}, which leaves the game.",
            EventKind.REMOVE: f"{tile} leaves the game.",
            EventKind.DRAW_TILE: f"Chance picks {tile}.",
        }.get(event.what, "")

    def _outcome(self, event: Event) -> str:
        tile = "" if event.tile == NOWHERE else self._tiles(event.tile)
        is_hidden = event.secret and self._viewer not in (ALL_SEEING, event.seat, event.rival)
        goods = self._backs(event.goods) if is_hidden else self._english(event.goods)
        source = tile if event.rival == NOBODY else self._table.players[event.rival].name
        match event.what:
            case EventKind.HOME:
                return f"settles in {tile}"
            case EventKind.PRODUCE:
                return f"puts {goods} on {tile}" if event.number else f"gets {goods}"
            case EventKind.PAY:
                return f"pays {goods}"
            case EventKind.TAKE:
                return f"takes {goods} from {source}"
            case EventKind.GAIN:
                return f"{'loses' if event.number < 0 else 'gains'} {counted(abs(event.number), 'point')}"
            case EventKind.UPGRADE:
                return f"upgrades {tile} for {goods if event.goods else 'free'}"
            case EventKind.LOSE:
                return f"{'takes back' if event.number else 'loses'} {goods}, outbid at {tile}"
            case EventKind.WIN:
                return f"wins {tile} with {goods}" if event.goods else f"wins {tile} at once"
            case EventKind.RETURN:
                return f"gets back the bid of {goods} from {tile}"
            case EventKind.COLLECT:
                return f"collects {goods} from {tile}"
            case EventKind.CARGO:
                return f"takes {goods} from {tile}"
            case EventKind.KEEP:
                return f"keeps {tile}"
            case EventKind.MARKER:
                return "becomes the start player"
            case EventKind.DISCARD:
                return f"cannot place {tile}, which leaves the game"
            case EventKind.ENTER:
                has_field = event.number != NOWHERE
                return (
                    f"puts {goods} in {self._tiles(event.number)}"
                    if has_field
                    else f"has no field for {goods}"
                )
            case EventKind.LAND:
                return f"puts {goods} on {tile}"
            case EventKind.ROLL:
                return f"rolls {event.number}"
            case EventKind.CARD:
                return f"gets {self._one_of(self._table.rules.tiles[event.tile].deck) if is_hidden else tile}"
            case EventKind.DISCARD_CARD:
                return f"discards {tile}"
            case EventKind.ATTACH:
                return f"puts {self._tiles(event.number)} on {tile}" + (
                    f" for {goods}" if event.goods else ""
                )
            case EventKind.SWAP:
                return f"swaps {tile} for {self._tiles(event.number)}"
            case EventKind.USE | EventKind.PLACE:  # told as moves
                return ""
            case EventKind.SEASON | EventKind.OFFER | EventKind.LOAD | EventKind.LOAD_ITEM | EventKind.OPEN:
                raise AssertionError(f"{event.what} is nobody's deed")
            case EventKind.NEUTRAL_BID | EventKind.NEUTRAL_WIN | EventKind.REMOVE | EventKind.DRAW_TILE:
                raise AssertionError(f"{event.what} is news")
            case _:
                assert_never(event.what)

    def _one_of(self, deck: int) -> str:
        return with_article(spoken(self._table.rules.decks[deck].id))

    def _backs(self, goods: Goods) -> str:
        """Pieces that go behind a screen, as a rival sees them: by family."""
        pieces = self._table.rules.pieces
        counts: Counter[str] = Counter()
        for index, count in goods:
            kind = pieces.kinds[index]
            counts[kind.family.id if kind.family and kind.on_screen else kind.id] += count
        return (
            listing([name.counted(counts[id]) for id, name in pieces.names.items() if counts[id]])
            or "nothing"
        )
