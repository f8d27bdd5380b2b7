"""Moves and what came of them, in English. A viewer is told only what they may see."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, assert_never, cast

from kfdsl.engine.game import Game
from kfdsl.engine.moves import types as moves
from kfdsl.engine.moves.types import Move
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.state.state import NEUTRAL, NOBODY
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns.bidding import workers_of
from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ast.abilities import Trigger
from kfdsl.model.named_rules import SCREEN_OPEN
from kfdsl.model.pieces import Goods
from kfdsl.model.places import NOWHERE
from kfdsl.model.sorts import Sort
from kfdsl.model.village import Village
from kfdsl.support.spelling import counted, default_name, listing, spoken
from kfdsl.text.english import english
from kfdsl.text.phrases import with_article
from kfdsl.text.places import cell_name, place_name

ONLOOKER = -2
"""A viewer who has no seat, and sees what everyone does."""
ALL_SEEING = -3
_RESULTS = (
    EventKind.PRODUCE,
    EventKind.PAY,
    EventKind.TAKE,
    EventKind.GAIN,
    EventKind.CARD,
    EventKind.ROLL,
    EventKind.NEUTRAL_BID,
    EventKind.RETURN,
    EventKind.REMOVE,
    EventKind.DOWNGRADE,
)


class Scene(NamedTuple):
    """One move and all that followed from it. The opening of a game has no move.

    `deed` is how the decision itself words the move, if it does. `secret_deed` is what those are told who may
    not know the move, and is empty for one that all may know. `villages` are as the scene leaves them.
    """

    seat: int
    move: Move | None
    events: tuple[Event, ...]
    villages: tuple[Village, ...]
    deed: str | None = None
    secret_deed: str = ""

    @property
    def is_secret(self) -> bool:
        return bool(self.secret_deed)

    @property
    def draws_a_card(self) -> bool:
        """Whether the player got a card that nobody else saw."""
        return any(event[:2] == (EventKind.CARD, self.seat) and event.secret for event in self.events)

    def notation(self, viewer: int) -> str | None:
        """The move as it is typed, if the viewer may know it."""
        hidden = self.is_secret and viewer not in (self.seat, ALL_SEEING)
        return None if hidden or self.move is None else self.move.text


class LogLine(NamedTuple):
    """One line of a game's story. A heading opens or ends a season."""

    text: str
    seat: int = NOBODY
    is_move: bool = False
    is_heading: bool = False


def opening(game: Game) -> Scene:
    """The set-up of a game whose table was made with a journal."""
    return Scene(NOBODY, None, _gather(game.table), _villages(game.table))


def play_scene(game: Game, move: Move | str) -> Scene:
    """Play a move, as `Game.play` does, and give what happened."""
    choice, game.table.journal = game.decision, []
    listed, is_forced = [] if isinstance(choice, Turn) else game.legal_moves(), game.is_forced
    if choice.source() != NOWHERE:
        game.table.note(EventKind.CAUSE, choice.seat, number=choice.source())
    game.play(move)
    played = listed[0] if is_forced or not game.last_move else game.last_move[1]
    if isinstance(played, moves.ChooseGoods):  # an option may be typed as its goods, and is told as if listed
        played = next((each for each in listed if each.text == played.text), played)
    secret_deed = choice.secret_deed if choice.is_secret else ""
    deed = choice.deed(game.table, played)
    return Scene(choice.seat, played, _gather(game.table), _villages(game.table), deed, secret_deed)


def _villages(table: Table) -> tuple[Village, ...]:
    return tuple(player.village for player in table.players)


def _gather(table: Table) -> tuple[Event, ...]:
    events, table.journal = table.journal or [], None
    return tuple(event._replace(secret=_is_secret(table, event)) for event in events)


def _is_secret(table: Table, event: Event) -> bool:
    is_secret = event.secret
    if event.what is EventKind.CAUSE and event.number != NOWHERE:
        is_secret = table.rules.tiles[event.number].sort is Sort.CARD and not table.shown >> event.number & 1
    return is_secret and not table.rule(SCREEN_OPEN, event.seat)


def narrate(scene: Scene, table: Table, viewer: int) -> list[LogLine]:
    """A scene as told to a seat, ONLOOKER or ALL_SEEING. Any table of the game will do, for the names."""
    teller = _Teller(table, scene.villages, viewer)
    said = teller.move(scene)
    return [LogLine(said, scene.seat, is_move=True)] * bool(said) + list(teller.events(scene.events))


class _Teller:
    def __init__(self, table: Table, villages: tuple[Village, ...], viewer: int) -> None:
        self._table, self._viewer, self._english = table, viewer, table.rules.pieces.english
        self._villages = villages
        self._cause: Event | None = None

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
                return f"places {tiles(move.tile)} {self._whereabouts(move.tile)}"
            case moves.Offer():
                return f"chooses to offer {tiles(*move.tiles)}"
            case moves.Assign():
                return f"assigns {pieces(((move.kind, 1),))} to {tiles(move.tile)}"
            case moves.ChooseGoods():
                parts = [
                    pieces(goods) + ("" if at is None or at < 0 else f" from {tiles(at)}")
                    for goods, at in move.parts
                ]
                return f"chooses {listing(parts)}"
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
        return listing([place_name(self._table.rules, tile, self._villages) for tile in tiles])

    def _whereabouts(self, tile: int) -> str:
        for village in self._villages:
            if tile in village.spots:
                return cell_name(self._table.rules, village, village.spots[tile].cell)
        return "in the village"  # which it has left again

    def _outbid(self, groups: tuple[int, ...]) -> str:
        return f", bringing those outbid at {self._tiles(*groups)}" if groups else ""

    def events(self, events: tuple[Event, ...]) -> Iterator[LogLine]:
        for (what, seat), run in groupby(events, key=lambda event: event[:2]):
            if what is EventKind.CAUSE:
                *_, self._cause = run
            elif what is EventKind.OFFER:
                yield LogLine(f"On offer: {self._tiles(*(event.tile for event in run))}.")
            elif what is EventKind.OPEN:
                yield LogLine(f"Laid open: {self._tiles(*(event.tile for event in run))}.")
            elif what is EventKind.DISCARD and seat == NOBODY:
                yield LogLine(f"Nobody bid for {self._tiles(*(event.tile for event in run))}.")
            else:
                yield from filter(None, map(self._event, run))

    def _event(self, event: Event) -> LogLine | None:
        if event.what in (EventKind.SEASON, EventKind.SETTLE):
            name = default_name(self._table.rules.seasons[event.number].id)
            return LogLine(name if event.what is EventKind.SEASON else f"End of {name}", is_heading=True)
        if event.what is EventKind.LOAD:
            return LogLine(f"{self._tiles(event.tile)} carries {self._english(event.goods)}.")
        if event.what is EventKind.LOAD_ITEM:
            return LogLine(f"{self._tiles(event.tile)} also carries {self._one_of(event.number)}.")
        why = self._why() if event.what in _RESULTS else ""
        if news := self._news(event):
            return LogLine(f"{news}{why}.")
        deed = self._outcome(event)
        return LogLine(f"{self._table.players[event.seat].name} {deed}{why}.", event.seat) if deed else None

    def _why(self) -> str:
        """The cause, in brackets: a tile, an ability of the pack, or the words of a step."""
        cause, rules = self._cause, self._table.rules
        if cause is None:
            return ""
        if cause.secret and self._viewer not in (ALL_SEEING, cause.seat):
            return f" ({self._one_of(rules.tiles[cause.number].deck)})"
        if cause.effect is None or cause.number != NOWHERE:
            return f" ({self._tiles(cause.number)})"
        for name, ability in rules.abilities.items():
            if isinstance(ability, Trigger) and ability.effect == cause.effect:
                return f" ({default_name(name)})"
        return f" (by the rule: {english(cause.effect)})"

    def _news(self, event: Event) -> str:
        """The line for an event that is no player's deed, and nothing for any other."""
        tile, goods = "" if event.tile == NOWHERE else self._tiles(event.tile), self._english(event.goods)
        if event.what is EventKind.RETURN and event.seat == NEUTRAL:
            return f"The neutral bid of {goods} leaves {tile}"
        return {
            EventKind.NEUTRAL_BID: f"A neutral bid of {goods} leads at {tile}",
            EventKind.NEUTRAL_WIN: f"The neutral bid wins {tile}, which leaves the game",
            EventKind.REMOVE: f"{tile} leaves the game",
            EventKind.DOWNGRADE: f"{tile} is turned back to its front",
            EventKind.DRAW_TILE: f"Chance picks {tile}",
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
            case EventKind.USE | EventKind.PLACE | EventKind.CAUSE | EventKind.SETTLE:  # told elsewhere
                return ""
            case EventKind.SEASON | EventKind.OFFER | EventKind.LOAD | EventKind.LOAD_ITEM | EventKind.OPEN:
                raise AssertionError(f"{event.what} is nobody's deed")
            case (
                EventKind.NEUTRAL_BID
                | EventKind.NEUTRAL_WIN
                | EventKind.REMOVE
                | EventKind.DOWNGRADE
                | EventKind.DRAW_TILE
            ):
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
