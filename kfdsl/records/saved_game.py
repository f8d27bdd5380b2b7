"""The text of a saved game: writing it within its limits, and reading it back as a record."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, get_args

from kfdsl.engine.game import BadSetUp
from kfdsl.engine.state.chance import ImpossibleDraw
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import load
from kfdsl.packs.models import Content
from kfdsl.packs.tools.export import resolved
from kfdsl.records.name_lookup import Mentions
from kfdsl.records.position_forms import LONGEST_GAME, Draws, Moves, Seed
from kfdsl.records.record import (
    FORMAT,
    KIND,
    RULINGS,
    Feeling,
    Opinion,
    Record,
    Remark,
    fault_of,
    play_line,
    under_rulings,
)
from kfdsl.support.diagnostics import Diagnostic, IllegalMove, LocatedText, PackError, Span
from kfdsl.support.refusals import most_severe
from kfdsl.support.spelling import counted
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import Several, Text, Unread, one_of, whole
from kfdsl.yamlio.forms import YamlForm, fill, optional
from kfdsl.yamlio.nodes import Node
from kfdsl.yamlio.reading import read_text, read_value

LARGEST_SAVE = 16_000_000
_SURELY_WITHIN_LIMITS = 200_000  # letters: too few to hold too many moves, draws, values or sentences
_ORDER_COUNTS = "and the order of a pack's keys is part of its rules"
_UNTOUCHED = "the file is left as it is"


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
        if KIND in text[:200] or is_cut:
            span = Span(file, error.lineno, error.colno, error.lineno, error.colno + 1)
            raise _damaged(
                "it stops too soon" if is_cut else "it cannot be read from here on", span
            ) from None
        data = None
    except (RecursionError, ValueError):
        raise _damaged("it nests too deeply, or has an endless number", Span(file)) from None
    if not isinstance(data, dict) or data.get("kfdsl") != KIND:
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
    return rules if rulings == RULINGS else under_rulings(rules, first_rulings=True)


@lru_cache(8)
def _loaded(pack: str) -> Ruleset:
    """The rules of a saved pack. They are cached, as the games in a folder mostly have the same pack."""
    return load(json.loads(pack))


def _replayed(record: Record, save: _Save) -> Record:
    at: LocatedText = save.source.written["players"]
    try:
        game = record.start()
        for at in save.moves:
            play_line(game, at)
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
