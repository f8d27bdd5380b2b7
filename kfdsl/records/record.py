"""The record of a game: its pack, every move and every random outcome, so that it needs nothing else.

It also says under which rulings it was played. Releases 1.0 and 1.1 played some sentences wrongly, and a game
of theirs that depends on one replays only as they played it. The engine keeps those ways under
`has_first_rulings`.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from kfdsl.engine.game import Game, new_table, tiles_called
from kfdsl.engine.state.chance import ImpossibleDraw, Outcome
from kfdsl.engine.state.snapshots import snapshot
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.footprint import ZONE_FACTS, Fact
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.tools.export import resolved
from kfdsl.records.name_lookup import outcome_name
from kfdsl.records.narration import Scene, opening, play_scene
from kfdsl.support.diagnostics import IllegalMove, PackError
from kfdsl.support.spelling import counted

FORMAT = 1
RULINGS = 2
KIND = "saved game"


class Remark(NamedTuple):
    """What a player said when `after` moves had been made. `tile` is the id of the tile meant, if any.

    `taken_back` tells the move that it really followed, if an undo has withdrawn that.
    """

    seat: int
    after: int
    tile: str | None
    text: str
    taken_back: str = ""

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value != ""}


Feeling = Literal["weak", "fair", "strong"]


class Opinion(NamedTuple):
    """How a tile felt to a player, who was asked at the end."""

    seat: int
    tile: str
    felt: Feeling


@dataclass(frozen=True)
class Record:
    """A game as it is saved: its pack, its players, its luck and its moves.

    `seats` says who sits where: "human" or a bot's name. `offer` are the tiles put on offer at the start,
    and `featured` are the ids of those that are sure to come up.
    `undone` counts the decisions that undo has withdrawn, whose numbers are not used again.

    A discreet table also asks some choices that have one answer, which are no moves. `open_choices` says
    which of those after the last move was open, from 1, or has 0 for none: for the game, and each remark.
    """

    rules: Ruleset
    names: tuple[str, ...]
    seats: tuple[str, ...]
    seed: int
    offer: tuple[str, ...] = ()
    moves: tuple[tuple[int, str], ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    undone: int = 0
    remarks: tuple[Remark, ...] = ()
    open_choices: tuple[int, ...] = ()
    featured: tuple[str, ...] = ()
    opinions: tuple[Opinion, ...] = ()

    @classmethod
    def of(cls, game: Game, seats: Sequence[str], offer: Sequence[str] = ()) -> Record:
        """The record of a game that was played from its set-up."""
        moves = tuple((seat, move.text) for seat, move in game.history)
        outcomes = tuple(game.table.chance.outcomes)
        record = cls(game.rules, tuple(game.names), tuple(seats), game.seed, tuple(offer), moves, outcomes)
        return replace(record, featured=tuple(game.rules.tiles[tile].id for tile in game.table.featured))

    def table(self) -> Table:
        """The table before its set-up, with a journal."""
        featured = tiles_called(self.rules, self.featured)
        return new_table(self.rules, self.names, self.seed, self.offer, self.outcomes, True, featured)

    def start(self) -> Game:
        """The game before its first move, with a journal. Only the recorded moves can follow."""
        return Game.at(self.table(), self.seed)

    def replay(self, moves: int | None = None) -> tuple[Game, list[Scene]]:
        """The game after so many moves (default: all), and its scenes, the opening first.

        The game can go on in any way, with luck from its seed.
        """
        game = self.start()
        scenes = [opening(game), *(play_scene(game, move) for _, move in self.moves[:moves])]
        drawn = len(game.table.chance.outcomes)
        if drawn < len(self.outcomes):
            return replace(self, outcomes=self.outcomes[:drawn]).replay(moves)
        return game, scenes

    def game(self, moves: int | None = None) -> Game:
        return self.replay(moves)[0]

    @property
    def notation(self) -> list[str]:
        return [f"{self.names[seat]} {move}" for seat, move in self.moves]

    def as_json(self, pack: dict[str, Any] | None = None) -> dict[str, Any]:
        """The saved game's data. `pack` is the rules as `resolved` gives them, if the caller has that."""
        return {
            "kfdsl": KIND,
            "format": FORMAT,
            **({} if self.rules.has_first_rulings else {"rulings": RULINGS}),
            "players": [{"name": n, "seat": s} for n, s in zip(self.names, self.seats, strict=True)],
            "seed": self.seed,
            "offer": list(self.offer),
            **({"featured": list(self.featured)} if self.featured else {}),
            "moves": self.notation,
            "draws": [outcome_name(self.rules, outcome) for outcome in self.outcomes],
            **({"undone": self.undone} if self.undone else {}),
            **({"remarks": [remark.as_json() for remark in self.remarks]} if self.remarks else {}),
            **({"opinions": [opinion._asdict() for opinion in self.opinions]} if self.opinions else {}),
            **({"open_choices": list(self.open_choices)} if self.open_choices else {}),
            "pack": pack or resolved(self.rules),
        }


def with_moves(record: Record, notation: Sequence[str]) -> Record:
    """The record after more moves, each written after its player's name. Raises IllegalMove."""
    game = record.game()
    for line in notation:
        play_line(game, line)
    played, of_remarks = Record.of(game, record.seats, record.offer), record.open_choices[1:]
    open_choices = (0, *of_remarks) if of_remarks else ()
    return replace(played, undone=record.undone, remarks=record.remarks, open_choices=open_choices)


def play_line(game: Game, line: str) -> None:
    name = game.names[game.decision.seat]
    if not line.startswith(f"{name} "):
        raise IllegalMove(f"it is {name}'s decision")
    game.play(line[len(name) :])


@lru_cache(8)
def under_rulings(rules: Ruleset, first_rulings: bool) -> Ruleset:
    return replace(rules, has_first_rulings=first_rulings)


def migrated(record: Record) -> Record:
    """The record under today's rulings, unless the game so far depends on the first ones."""
    if not record.rules.has_first_rulings:
        return record
    mended = replace(record, rules=under_rulings(record.rules, first_rulings=False))
    with suppress(IllegalMove, ImpossibleDraw, PackError):
        if _result(mended) == _result(record):
            return mended
    return record


def _result(record: Record) -> tuple[object, ...]:
    game = record.start()
    for _, move in record.moves:
        game.play(move)
    zones = snapshot(game.table, ZONE_FACTS | Fact.RIVALS, 0)
    end = (game.scores(), game.winners()) if game.is_over else None
    return zones, game.table.chance.outcomes, game.seat, [seat for seat, _ in game.history], end


def fault_of(remark: Remark, rules: Ruleset, players: int, moves: int) -> str | None:
    """Why a remark cannot belong to a game, if it cannot."""
    if not 0 <= remark.seat < players:
        return f"a remark is by seat {remark.seat}, and the seats are 0 to {players - 1}"
    if not 0 <= remark.after <= moves:
        return f"a remark comes after move {remark.after}, and the game has {counted(moves, 'move')}"
    if remark.tile is not None and remark.tile not in rules.tile_ids:
        return f'a remark is on "{remark.tile}", and there is no such tile'
    return None
