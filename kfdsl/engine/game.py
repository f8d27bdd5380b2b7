"""One game, from its set-up to its scores, and what one seat can see of it."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from operator import index
from typing import Any, Final, SupportsIndex

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.notation import read_move
from kfdsl.engine.moves.types import Move, PackMove
from kfdsl.engine.phases.featuring import why_not_featured
from kfdsl.engine.phases.steps import advance, begin_game
from kfdsl.engine.scoring.sheet import total_score, winners
from kfdsl.engine.state.chance import Chance, Outcome
from kfdsl.engine.state.decks import put_on_offer
from kfdsl.engine.state.table import Decision, Table
from kfdsl.engine.visibility import deal_secrets, hide
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import mask_of
from kfdsl.model.sorts import Sort
from kfdsl.support.diagnostics import IllegalMove, KfdslError, MalformedMove
from kfdsl.support.mypyc_compat import blank
from kfdsl.support.spelling import guess_or, identifier, listing
from kfdsl.support.trail import Trail, unwind, wind

_UNLISTED: Final[list[Move]] = []


class BadSetUp(KfdslError, ValueError):
    """Raised for a game that cannot start with these players or these tiles."""


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class Game:
    """A game always stands at a decision, or is over. Seats count from 0.

    `players` is a number or a list of names. The same `seed` gives the same game. The tiles named in `offer`
    are up for bidding in the first season, beside the usual ones. Those that are `featured` are sure to come
    up in their usual way, each in the place of a random tile.
    """

    __slots__ = ("_history", "_moves", "seed", "table")

    def __init__(
        self,
        rules: Ruleset,
        players: SupportsIndex | Sequence[str] = 4,
        seed: SupportsIndex | None = None,
        *,
        offer: Iterable[str] = (),
        featured: Iterable[str] = (),
    ) -> None:
        self.seed = secrets.randbelow(10**9) if seed is None else index(seed)
        seats = list(players) if isinstance(players, Iterable) else index(players)
        offered = [offer] if isinstance(offer, str) else offer
        self._stand_at(new_table(rules, seats, self.seed, offered, featured=tiles_called(rules, featured)))

    @classmethod
    def at(cls, table: Table, seed: int = 0) -> Game:
        """The game that goes on from a table, such as a position or one made by `new_table`."""
        game = blank(cls)
        game.seed = seed
        game._stand_at(table)
        return game

    def _stand_at(self, table: Table) -> None:
        self.table = table
        self._history: Trail[tuple[int, Move]] = None
        self._moves = advance(table)

    @property
    def rules(self) -> Ruleset:
        return self.table.rules

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.table.players]

    @property
    def is_over(self) -> bool:
        return not self.table.agenda

    @property
    def decision(self) -> Decision:
        """The open decision."""
        return _open_decision(self.table)

    @property
    def seat(self) -> int | None:
        """Who decides now, which is not always whose turn it is. None once the game is over."""
        return _open_decision(self.table).seat if self.table.agenda else None

    @property
    def is_forced(self) -> bool:
        """Whether the open decision is asked only because the table is discreet."""
        return self.table.is_discreet and not self.is_over and self.decision.is_forced(self.table)

    def skip_forced(self) -> None:
        while self.is_forced:
            self.play(self.legal_moves()[0])

    @property
    def history(self) -> list[tuple[int, Move]]:
        """Each move so far with its seat, secret ones too. Choices with one answer are not moves."""
        return unwind(self._history)

    @property
    def last_move(self) -> tuple[int, Move] | None:
        """The end of `history`, without the cost of listing it."""
        return self._history[0] if self._history else None

    def legal_moves(self) -> list[Move]:
        """The answers to the open decision, in a fixed order. There are none only when the game is over."""
        moves = self._moves
        if moves is None:
            moves = self._moves = _open_decision(self.table).moves(self.table) if self.table.agenda else []
        return moves.copy()

    def play(self, move: object) -> None:
        """Make a move, given as a Move or its text. Raises IllegalMove, and then changes nothing."""
        table, decision = self.table, _open_decision(self.table)
        moves: list[Any] = self._moves or _UNLISTED  # as Moves, the compiled build would check each one
        for listed in moves:
            if listed is move:
                break
        else:
            listed = decision.check(table, self._read(move))
        if not (table.is_discreet and decision.is_forced(table)):
            self._history = ((decision.seat, listed), self._history)
        table.agenda.pop()
        decision.apply(table, listed)
        self._moves = advance(table)

    def _read(self, move: object) -> Move:
        if isinstance(move, str):
            return read_move(move, self.rules, self.names)
        if not isinstance(move, Move):
            raise MalformedMove(f"a move is a Move or its text, not {move!r}")
        if isinstance(move, PackMove) and move.names is not self.table.lookups.names:
            return self._read(move.text)
        return move

    def scores(self) -> list[int]:
        """Each seat's score, were the game to end now."""
        return [total_score(self.table, seat) for seat in range(len(self.table.players))]

    def winners(self) -> list[int]:
        """The seats with most points, after the pack's tie-breaks. None of them, if nobody meets its goal."""
        return winners(self.table, self.scores())

    def view(self, seat: SupportsIndex) -> View:
        if index(seat) not in range(len(self.table.players)):
            raise BadSetUp(f"the seats of this game are 0 to {len(self.table.players) - 1}")
        return View(self.table, index(seat))

    def copy(self) -> Game:
        """An independent game, with the same luck ahead of it."""
        twin = blank(Game)
        twin.table, twin.seed, twin._history, twin._moves = self.table.copy(), self.seed, self._history, None
        return twin

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    # A long trail nests deeper than pickle will go.
    def __getstate__(self) -> tuple[Any, ...]:
        return self.table, self.seed, self.history

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.table, self.seed, self._history, self._moves = state[0], state[1], wind(state[2]), None


def _open_decision(table: Table) -> Decision:
    if not table.agenda:
        raise IllegalMove("the game is over")
    return table.agenda[-1]  # type: ignore[return-value]  # advance stops only at a Decision


@mypyc_attr(serializable=True)
class View:
    """A snapshot that holds nothing hidden from its seat.

    In `table`, rivals' screens and hands and the bag are empty. `unseen` counts those pieces all together.
    """

    __slots__ = ("backs", "deciding", "seat", "table", "unseen")

    def __init__(self, table: Table, seat: int) -> None:
        self.seat = seat
        task = table.agenda[-1] if table.agenda else None
        self.deciding = task.seat if isinstance(task, Decision) else None
        self.table, self.backs, self.unseen = hide(table, seat)
        if self.deciding != seat:
            self.table.agenda = []

    @property
    def season(self) -> str | None:
        """The season's id, or None during the set-up."""
        return self.table.rules.seasons[self.table.season].id if self.table.season >= 0 else None

    @property
    def screen(self) -> dict[str, int]:
        counts = self.table.players[self.seat].screen
        return {kind.id: counts[kind.index] for kind in self.table.rules.pieces.kinds if counts[kind.index]}

    @property
    def hand(self) -> list[str]:
        return self._ids(self.table.players[self.seat].hand)

    @property
    def offer(self) -> list[str]:
        return self._ids(self.table.offer)

    @property
    def featured(self) -> list[str]:
        return self._ids(self.table.featured)

    @property
    def villages(self) -> list[list[str]]:
        return [self._ids(tuple(player.village.spots)) for player in self.table.players]

    def _ids(self, tiles: tuple[int, ...]) -> list[str]:
        return [self.table.rules.tiles[tile].id for tile in tiles]

    def sample(self, seed: SupportsIndex) -> Game:
        """A whole game that looks like this one from this seat, with what is hidden dealt at random."""
        if self.deciding not in (self.seat, None):
            raise ValueError("a view can be sampled only when its seat is to decide")
        return Game.at(deal_secrets(self.table, self.backs, self.unseen, index(seed)))


def new_table(
    rules: Ruleset,
    players: int | Sequence[str],
    seed: int,
    offer: Iterable[str] = (),
    outcomes: Sequence[Outcome] = (),
    journal: bool = False,
    featured: Sequence[int] = (),
) -> Table:
    """A table before its set-up. Recorded `outcomes` come before the seed's; a `journal` gathers events."""
    count = players if isinstance(players, int) else len(players)
    if count not in rules.player_counts:
        counts = listing(list(map(str, rules.player_counts)), "or")
        raise BadSetUp(f"{rules.name} is for {counts} players, not {count}")
    names = [f"P{seat + 1}" for seat in range(count)] if isinstance(players, int) else list(players)
    if not isinstance(players, int) and len({identifier(name) for name in names} - {""}) < count:
        raise BadSetUp("each player needs a name of their own")
    table = Table(rules, names, Chance(seed, outcomes))
    table.journal = [] if journal else None
    for name in offer:
        put_on_offer(table, [_offered(table, name)])
    if featured:
        feature(table, featured)
    begin_game(table)
    return table


def tiles_called(rules: Ruleset, names: Iterable[str]) -> tuple[int, ...]:
    """The indices of the tiles with these ids or printed names. Raises BadSetUp."""
    ids = [identifier(name) for name in ([names] if isinstance(names, str) else names)]
    for name in ids:
        if name not in rules.tile_names:
            way_out = guess_or(name, rules.tile_names, '"kfdsl show" lists them')
            raise BadSetUp(f'there is no tile called "{name}": {way_out}')
    return tuple([rules.tile_names[name] for name in ids])


def feature(table: Table, tiles: Iterable[int]) -> None:
    """Make sure that these come up, unless they have already. Raises BadSetUp."""
    featured = tuple(dict.fromkeys(tiles))
    if reason := why_not_featured(table.rules, len(table.players), featured):
        raise BadSetUp(reason)
    for tile in featured:
        if tile not in table.offer and mask_of(table.offer) & table.lookups.tiles[tile].drawn_with:
            raise BadSetUp(f"{table.rules.tiles[tile].id} cannot be featured, as its other face is on offer")
    table.featured, table.awaited = featured, mask_of(featured) & ~table.shown


def _offered(table: Table, typed: str) -> int:
    rules, name = table.rules, identifier(typed)
    tile = rules.tiles[tiles_called(rules, name)[0]]
    if tile.sort is not Sort.TILE or tile.deck in (rules.roles.home, rules.roles.turn_order):
        raise BadSetUp(f"{name} is a {rules.decks[tile.deck].id} {tile.sort}, which is not offered")
    if table.dealt >> tile.index & 1:
        raise BadSetUp(f"{name} is on offer already, or its other face is")
    return tile.index
