"""Saved games. A record holds its pack, every move and every random outcome, and so needs nothing else.

It also says under which rulings it was played. Releases 1.0 and 1.1 played some sentences wrongly, and a game
of theirs that depends on one replays only as they played it. The engine keeps those ways under
`has_first_rulings`.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, get_args

from kfdsl.engine.game import BadSetUp, Game, new_table, tiles_called
from kfdsl.engine.state.chance import ImpossibleDraw, Outcome
from kfdsl.engine.state.snapshots import snapshot
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.footprint import ZONE_FACTS, Fact
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import load
from kfdsl.packs.models import Content
from kfdsl.packs.tools.export import resolved
from kfdsl.records.name_lookup import Mentions, outcome_name
from kfdsl.records.narration import Scene, opening, play_scene
from kfdsl.records.position_forms import LONGEST_GAME, Draws, Moves, Seed
from kfdsl.support.diagnostics import Diagnostic, IllegalMove, LocatedText, PackError, Span
from kfdsl.support.refusals import most_severe
from kfdsl.support.spelling import counted
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import Several, Text, Unread, one_of, whole
from kfdsl.yamlio.forms import YamlForm, fill, optional
from kfdsl.yamlio.nodes import Node
from kfdsl.yamlio.reading import read_text, read_value

FORMAT = 1
RULINGS = 2
LARGEST_SAVE = 16_000_000
_SURELY_WITHIN_LIMITS = 200_000  # letters: too few to hold too many moves, draws, values or sentences
_KIND = "saved game"
_ORDER_COUNTS = "and the order of a pack's keys is part of its rules"
_UNTOUCHED = "the file is left as it is"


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
            "kfdsl": _KIND,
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


def record_text(
    record: Record, file: str, pack: dict[str, Any] | None = None, check_pack: bool = True
) -> str:
    """The JSON document. Raises PackError if it is past a limit of `read_record`."""
    data = record.as_json(pack)
    text = json.dumps(data, indent=1, ensure_ascii=False) + "\n"
    if len(text) < _SURELY_WITHIN_LIMITS:
        return text
    if len(text.encode("utf-8", "replace")) > LARGEST_SAVE:
        raise too_long(f"it takes more than {LARGEST_SAVE:,} bytes", file)
    try:
        mistakes = Mistakes()
        fill(_Save, read_value(data | {"pack": None}, file, mistakes), mistakes)
        mistakes.refuse_errors()
        if check_pack:
            load(data["pack"])
    except PackError as error:
        raise too_long(most_severe(error.diagnostics).message, file) from None
    return text


def too_long(cause: str, file: str) -> PackError:
    message = f"this game is past the limits of a saved game, as {cause}"
    return PackError([Diagnostic("too-large", message, Span(file), _UNTOUCHED)])


def with_moves(record: Record, notation: Sequence[str]) -> Record:
    """The record after more moves, each written after its player's name. Raises IllegalMove."""
    game = record.game()
    for line in notation:
        _play_line(game, line)
    played, of_remarks = Record.of(game, record.seats, record.offer), record.open_choices[1:]
    open_choices = (0, *of_remarks) if of_remarks else ()
    return replace(played, undone=record.undone, remarks=record.remarks, open_choices=open_choices)


def _play_line(game: Game, line: str) -> None:
    name = game.names[game.decision.seat]
    if not line.startswith(f"{name} "):
        raise IllegalMove(f"it is {name}'s decision")
    game.play(line[len(name) :])


class _PlayerForm(YamlForm):
    noun = "a player"

    name: Text
    seat: Text


class _RemarkForm(YamlForm):
    noun = "a remark"

    seat: Annotated[int, whole(0, limits.PLAYERS - 1)]
    after: Annotated[int, whole(0, LONGEST_GAME)]
    tile: Text | None = None
    text: Text
    taken_back: Text | None = None


class _OpinionForm(YamlForm):
    noun = "an opinion"

    seat: Annotated[int, whole(0, limits.PLAYERS - 1)]
    tile: Text
    felt: Annotated[Feeling, one_of(*get_args(Feeling))]


class _Save(YamlForm):
    noun = "a saved game"

    kfdsl: Unread = None
    format: Unread = None
    rulings: Annotated[int, whole(1, RULINGS)] = 1
    pack: Unread = None
    players: Several[_PlayerForm]
    seed: Seed
    offer: Several[Text] = optional()
    featured: Several[Text] = optional()
    moves: Moves
    draws: Draws
    undone: Annotated[int, whole(0, 10**15)] = 0
    remarks: Several[_RemarkForm] = optional()
    opinions: Several[_OpinionForm] = optional()
    open_choices: Several[Annotated[int, whole(0, LONGEST_GAME)]] = optional()


def read_record(text: str, file: str) -> Record:
    """The record in a saved game's text. Raises PackError unless the whole game replays."""
    data = _parse(text, file)
    try:
        return _read_record(data, None, file)
    except PackError:  # only an error needs lines and columns, which take longer than all the rest
        return _read_record(data, text, file)


def _read_record(data: dict[str, Any], text: str | None, file: str) -> Record:
    if isinstance(pack := data.get("pack"), dict) and len(pack) > 1 and list(pack) == sorted(pack):
        raise _damaged(f"its keys were sorted, {_ORDER_COUNTS}", Span(file))
    mistakes = Mistakes()
    save = fill(_Save, _located(text, data, file, mistakes), mistakes)
    if save is None or mistakes.errors:
        raise PackError(map(_as_damage, mistakes.in_order()))
    rules = _rules(data.get("pack"), save.rulings, file)
    outcomes = Mentions(rules, mistakes).outcomes(save.draws)
    if mistakes.errors:
        raise PackError(map(_as_damage, mistakes.in_order()))
    names = tuple(str(player.name) for player in save.players)
    seats = tuple(str(player.seat) for player in save.players)
    record = Record(rules, names, seats, save.seed, tuple(map(str, save.offer)), (), tuple(outcomes))
    try:
        return _replayed(replace(record, featured=tuple(map(str, save.featured))), save)
    except PackError:
        if _is_reordered(data["pack"], resolved(rules)):
            raise _damaged(f"its keys were put in another order, {_ORDER_COUNTS}", Span(file)) from None
        raise


def _is_reordered(found: dict[str, Any], as_saved: dict[str, Any]) -> bool:
    return [key for key in found if key in as_saved] != [key for key in as_saved if key in found]


def _damaged(message: str, span: Span) -> PackError:
    return PackError([_as_damage(Diagnostic("damaged-save", message, span))])


def _as_damage(mistake: Diagnostic) -> Diagnostic:
    return Diagnostic(
        "damaged-save", f"this saved game is damaged: {mistake.message}", mistake.span, _UNTOUCHED
    )


def _parse(text: str, file: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        if _KIND in text[:200] or is_cut:
            span = Span(file, error.lineno, error.colno, error.lineno, error.colno + 1)
            raise _damaged(
                "it stops too soon" if is_cut else "it cannot be read from here on", span
            ) from None
        data = None
    except (RecursionError, ValueError):
        raise _damaged("it nests too deeply, or has an endless number", Span(file)) from None
    if not isinstance(data, dict) or data.get("kfdsl") != _KIND:
        help = '"kfdsl play --save FILE" makes one'
        raise PackError([Diagnostic("damaged-save", "this file is not a saved game", Span(file), help)])
    version = data.get("format")
    if type(version) is not int or version < 1:
        raise _damaged('its "format" is missing, or is not a whole number such as 1', Span(file))
    if type(rulings := data.get("rulings")) is int and rulings > RULINGS:
        message = "this game was played under the rulings of a newer kfdsl"
        raise PackError([Diagnostic("newer-format", message, Span(file), "upgrade kfdsl")])
    if version > FORMAT:
        message = f"this game was saved in format {version}, and this kfdsl reads format {FORMAT}"
        raise PackError([Diagnostic("newer-format", message, Span(file), "upgrade kfdsl")])
    return data


def _located(text: str | None, data: dict[str, Any], file: str, mistakes: Mistakes) -> Node:
    """The save's tree, with lines and columns if its text is given and the reader of packs takes it."""
    problems = Mistakes()
    node = None if text is None else read_text(text, file, problems)
    return read_value(data | {"pack": None}, file, mistakes) if node is None or problems else node


def _rules(pack: object, rulings: int, file: str) -> Ruleset:
    # A parent would be read from the disk, where it may have changed.
    if not isinstance(pack, dict) or not pack.keys() <= {"format", "name", "note", *Content.key_names()}:
        raise _damaged("it does not hold a whole pack", Span(file))
    try:
        rules = _loaded(json.dumps(pack))
    except PackError as error:
        errors = (mistake for mistake in error.diagnostics if mistake.severity == "error")
        raise PackError(
            _as_damage(replace(each, span=Span(each.span.file.replace("<pack>", f"the pack in {file}"))))
            for each in errors
        ) from None
    return rules if rulings == RULINGS else _under(rules, first_rulings=True)


@lru_cache(8)
def _under(rules: Ruleset, first_rulings: bool) -> Ruleset:
    return replace(rules, has_first_rulings=first_rulings)


def migrated(record: Record) -> Record:
    """The record under today's rulings, unless the game so far depends on the first ones."""
    if not record.rules.has_first_rulings:
        return record
    mended = replace(record, rules=_under(record.rules, first_rulings=False))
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


@lru_cache(8)
def _loaded(pack: str) -> Ruleset:
    """The rules of a saved pack. They are cached, as the games in a folder mostly have the same pack."""
    return load(json.loads(pack))


def _replayed(record: Record, save: _Save) -> Record:
    at: LocatedText = save.source.written["players"]
    try:
        game = record.start()
        for at in save.moves:
            _play_line(game, at)
    except (BadSetUp, IllegalMove, ImpossibleDraw) as error:
        raise _damaged(str(error), at.span) from None
    replayed = Record.of(game, record.seats, record.offer)
    if len(replayed.outcomes) != len(record.outcomes):
        taken = counted(len(replayed.outcomes), "draw")
        message = f"its moves take {taken}, and it has {len(record.outcomes)}"
        raise _damaged(message, save.source.written["draws"].span)
    remarks = tuple(_remark(written, replayed) for written in save.remarks)
    opinions, choices = tuple(_opinion(each, replayed) for each in save.opinions), tuple(save.open_choices)
    return replace(replayed, undone=save.undone, remarks=remarks, open_choices=choices, opinions=opinions)


def _opinion(written: _OpinionForm, record: Record) -> Opinion:
    if written.seat >= len(record.names) or written.tile not in record.rules.tile_ids:
        raise _damaged("an opinion names a seat or a tile that the game lacks", written.tile.span)
    return Opinion(written.seat, str(written.tile), written.felt)


def _remark(written: _RemarkForm, record: Record) -> Remark:
    tile = None if written.tile is None else str(written.tile)
    remark = Remark(written.seat, written.after, tile, str(written.text), str(written.taken_back or ""))
    if fault := fault_of(remark, record.rules, len(record.names), len(record.moves)):
        raise _damaged(fault, written.text.span)
    return remark


def fault_of(remark: Remark, rules: Ruleset, players: int, moves: int) -> str | None:
    """Why a remark cannot belong to a game, if it cannot."""
    if not 0 <= remark.seat < players:
        return f"a remark is by seat {remark.seat}, and the seats are 0 to {players - 1}"
    if not 0 <= remark.after <= moves:
        return f"a remark comes after move {remark.after}, and the game has {counted(moves, 'move')}"
    if remark.tile is not None and remark.tile not in rules.tile_ids:
        return f'a remark is on "{remark.tile}", and there is no such tile'
    return None
