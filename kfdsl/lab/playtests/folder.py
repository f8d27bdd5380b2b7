"""What is in a folder of saves. Every file is accounted for, whether or not it counts."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kfdsl.engine.game import Game, tiles_called
from kfdsl.engine.moves.notation import read_move
from kfdsl.lab.judge.peers import as_played
from kfdsl.lab.playtests.stories import original_id, stories
from kfdsl.lab.run.measuring import SEAT_MEASURES, GameObserver, MeasureKey, Measurements
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.tools.export import resolved
from kfdsl.records.record import Record
from kfdsl.records.save_file import load_record
from kfdsl.runner.runner import HUMAN
from kfdsl.runner.saves import EDITS_FILE, HOST_LINKS, HOST_LOCK, HOST_REACH
from kfdsl.support.diagnostics import PackError
from kfdsl.support.spelling import counted, shell_quoted

PEOPLE, BOTS = "people", "bots"
_JOURNAL = ".journal"
_OWN_FILES = (HOST_LINKS, HOST_LOCK, HOST_REACH, EDITS_FILE)
_HEAD_BYTES = 200


class Status(StrEnum):
    COUNTED = "counted"
    UNFINISHED = "unfinished"
    COPY = "copy"
    ONLY_BOTS = "only_bots"
    DAMAGED = "damaged"
    NEWER = "newer"
    FOREIGN = "foreign"


class PlayerRemark(NamedTuple):
    """A remark with its `index` among those of its file. `season` is None during the set-up."""

    path: Path
    index: int  # type: ignore[assignment]  # hides tuple.index
    player: str
    after: int
    season: str | None
    tile: str | None
    text: str
    taken_back: str
    is_at_the_end: bool

    @property
    def command(self) -> str:
        file = os.path.join(".", self.path) if str(self.path).startswith("-") else str(self.path)
        return f"kfdsl replay {shell_quoted(file)} --at {self.after}"


class SavedGame(NamedTuple):
    """What a report needs of a game. `version` changes with how the pack plays. Only the end is measured."""

    rules: Ruleset
    version: str
    seats: tuple[str, ...]
    featured: tuple[str, ...]
    tested: list[str]  # those, and the tiles that were put on offer by choice, but no copies
    measurements: Measurements
    identity: str


@dataclass(frozen=True)
class FoundFile:
    """A file in the folder, with the `reason` why it does not count, if it does not.

    The fields after `game` are empty until that is over. `opinions` are by player's name and tile's id.
    """

    path: Path
    status: Status
    reason: str = ""
    game: SavedGame | None = None
    remarks: tuple[PlayerRemark, ...] = ()
    scores: str = ""
    stories: dict[str, list[str]] = field(default_factory=dict)
    opinions: dict[tuple[str, str], str] = field(default_factory=dict)


def read_folder(folder: Path) -> list[FoundFile]:
    """Every file in and below a folder, oldest first. Of two with the same game, the older counts."""
    found: list[FoundFile] = []
    by_identity: dict[str, list[FoundFile]] = {}
    for path, obstacle in sorted(paths_in(folder), key=lambda each: _age(each[0])):
        file = FoundFile(path, Status.FOREIGN, obstacle) if obstacle else _read(path)
        if file.game:
            same = by_identity.setdefault(file.game.identity, [])
            file = _as_copy(file, same, folder) if same else file
            same.append(file)
        found.append(file)
    return found


def paths_in(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each path in and below a folder but journals and kfdsl's own, and any reason not to read it."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.name not in _OWN_FILES)
    except OSError as error:
        yield folder, f"this folder cannot be read: {(error.strerror or '').lower()}"
        return
    for path in paths:
        if os.path.islink(path):
            yield path, "links are not followed"
        elif os.path.isdir(path):
            yield from [(path, "hidden folders are not searched")] if path.name[0] == "." else paths_in(path)
        elif path.suffix != _JOURNAL:
            yield path, "" if _may_be_a_save(path) else "this file is not a saved game"
        elif not os.path.isfile(path.with_suffix("")):
            yield path, "this is the journal of a saved game that is not here"


def _may_be_a_save(path: Path) -> bool:
    """Whether a file has a save's suffix or its first words."""
    if not os.path.isfile(path):
        return False
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == ".json" or b'"saved game"' in file.read(_HEAD_BYTES)
    except OSError:
        return True  # reading it will say why


def _age(path: Path) -> int:
    try:
        return path.lstat().st_mtime_ns
    except OSError:
        return 0


def _read(path: Path) -> FoundFile:
    try:
        return _measured(path, load_record(path))
    except PackError as error:
        first = min(error.diagnostics, key=lambda each: each.severity != "error")
        if first.code == "newer-format":
            return FoundFile(path, Status.NEWER, first.message)
        is_foreign = first.message == "this file is not a saved game"
        return FoundFile(path, Status.FOREIGN if is_foreign else Status.DAMAGED, first.message)


def _measured(path: Path, record: Record) -> FoundFile:
    game = record.start()
    observer, seasons = GameObserver(game), [_season(game)]
    for _, text in record.moves:
        move = read_move(text, record.rules, record.names)
        observer.follow(move)
        game.play(move)
        seasons.append(_season(game))
    measurements = observer.measurements() if game.is_over else {}
    rules, names, version = record.rules, record.names, _version(record.rules)
    chosen = [*game.table.featured, *tiles_called(rules, record.offer)]
    saved = SavedGame(
        record.rules,
        version,
        record.seats,
        record.featured,
        [original_id(rules, tile) for tile in chosen],
        measurements | _people_against_bots(record.seats, measurements) if measurements else {},
        _digest([version, record.names, record.moves, repr(record.outcomes)]),
    )
    if not game.is_over:  # its remarks are private until the end
        reason = f"this game is not finished: it stops after {counted(len(record.moves), 'move')}"
        return FoundFile(path, Status.UNFINISHED, reason, saved)
    end = len(record.moves)
    remarks = tuple(
        PlayerRemark(path, index, names[seat], after, seasons[after], tile, text, taken_back, after == end)
        for index, (seat, after, tile, text, taken_back) in sorted(
            enumerate(record.remarks), key=lambda each: each[1].after
        )
    )
    scores = ", ".join(f"{name} {total}" for name, total in zip(names, observer.totals, strict=True))
    opinions: dict[tuple[str, str], str] = {
        (names[seat], original_id(rules, rules.tile_ids[tile])): felt for seat, tile, felt in record.opinions
    }
    file = FoundFile(path, Status.COUNTED, "", saved, remarks, scores, stories(game.table), opinions)
    reason = "only bots had seats at the end of this game, and a seat counts for whoever had it last"
    return file if HUMAN in record.seats else replace(file, status=Status.ONLY_BOTS, reason=reason)


def _season(game: Game) -> str | None:
    return game.rules.seasons[game.table.season].id if game.table.season >= 0 else None


@lru_cache(maxsize=8)  # the games of one pack share their rules
def _version(rules: Ruleset) -> str:
    return _digest(as_played(resolved(rules)))


def _digest(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()


def _people_against_bots(seats: tuple[str, ...], measurements: Measurements) -> Measurements:
    """The means of the people's seats and of the bots', in a game that has both."""
    people = [number for number, who in enumerate(seats, 1) if who == HUMAN]
    bots = [number for number, who in enumerate(seats, 1) if who != HUMAN]
    if not people or not bots:
        return {}
    return {
        MeasureKey("seat", who, name): fmean(
            measurements[MeasureKey("seat", str(number), name)] for number in numbers
        )
        for who, numbers in ((PEOPLE, people), (BOTS, bots))
        for name in SEAT_MEASURES
    }


def _as_copy(file: FoundFile, earlier: list[FoundFile], folder: Path) -> FoundFile:
    """The file marked as a copy, with only the remarks that the earlier files lack.

    Its opinions go to the first, which may have been downloaded before they were given.
    """
    known = {remark[2:] for each in earlier for remark in each.remarks}
    remarks = tuple(remark for remark in file.remarks if remark[2:] not in known)
    reason = f"this is the same game as {earlier[0].path.relative_to(folder)}"
    earlier[0].opinions.update(file.opinions)
    return replace(file, status=Status.COPY, reason=reason, remarks=remarks, opinions={})
