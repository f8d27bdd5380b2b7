"""Playtests for other programs: JSON and CSV, with the tables and the columns of a study."""

from collections.abc import Iterator
from typing import Any

from kfdsl.lab.playtests.findings import GameSet, Playtests
from kfdsl.lab.playtests.folder import BOTS, PEOPLE, FoundFile
from kfdsl.lab.report.exports import (
    JsonRow,
    csv_text,
    estimate_columns,
    estimate_rows,
    game_rows,
    tile_columns,
)
from kfdsl.lab.run.measuring import SEAT_MEASURES, TILE_MEASURES
from kfdsl.lab.stats.estimates import RISK
from kfdsl.lab.stats.findings import VariantFindings

_TABLES = ("summary", "seats", "order", "tiles")
_REMARK_KEYS = ("player", "after", "season", "tile", "text", "taken_back", "command")
_CSV_COLUMNS = (
    "variant", "played_by", "table", "subject", "metric", "mean", "low", "high", "games", "text", "command",
)  # fmt: skip


def as_json(playtests: Playtests) -> dict[str, Any]:
    tables: dict[str, list[JsonRow]] = {name: [] for name in _TABLES}
    for games in playtests.sets:
        for who, outcome in games.sides:
            for table, row in _rows(outcome, games.players):
                tables[table].append(
                    {"variant": games.name, "played_by": who, **_no_interval_of_one_game(row)}
                )
    return {
        "games": playtests.games,
        "confidence": 1 - RISK,
        "variants": list(map(_variant, playtests.sets)),
        "files": _files(playtests),
        "remarks": _remarks(playtests),
        "opinions": _opinions(playtests),
        **tables,
    }


def _variant(games: GameSet) -> JsonRow:
    bots = games.bots
    return {
        "variant": games.name,
        "pack": games.people.rules.name,
        "players": games.players,
        "games": len(games.games),
        "seats_of_people": games.seats_of_people,
        "bots": bots
        and {
            "bot": bots.study.seats[0],
            "games": bots.games,
            "seed": bots.study.seed,
            "cut_short": bots.cut_short,
            "failed": bots.failed,
        },
    }


def _source(playtests: Playtests, file: FoundFile) -> JsonRow:
    return {"file": str(file.path), "variant": file.game and playtests.variant_of(file.game)}


def _files(playtests: Playtests) -> list[JsonRow]:
    return [
        _source(playtests, file) | {"status": file.status.value, "message": file.reason or None}
        for file in playtests.files
    ]


def _remarks(playtests: Playtests) -> list[JsonRow]:
    return [
        _source(playtests, file) | {key: getattr(remark, key) for key in _REMARK_KEYS}
        for file in playtests.files
        for remark in file.remarks
    ]


def _opinions(playtests: Playtests) -> list[JsonRow]:
    return [
        _source(playtests, file) | {"player": player, "tile": tile, "felt": felt}
        for file in playtests.files
        for (player, tile), felt in file.opinions.items()
    ]


def _rows(outcome: VariantFindings, players: int) -> Iterator[tuple[str, JsonRow]]:
    yield from game_rows(outcome, players)
    for who in (PEOPLE, BOTS):
        if about := outcome.about("seat", who):
            yield "seats", {"seat": who} | estimate_columns(about, SEAT_MEASURES)
    for tile in outcome.tiles:
        row = tile_columns(outcome, tile)
        yield "tiles", row | estimate_columns(outcome.about("tile", tile.id), TILE_MEASURES)


def _no_interval_of_one_game(row: JsonRow) -> JsonRow:
    single = [key.removesuffix("games") for key in row if key.endswith("games") and row[key] == 1]
    return row | {f"{figure}{end}": None for figure in single for end in ("low", "high")}


def as_csv(playtests: Playtests) -> str:
    """One row for each estimate, remark, opinion and file. The tables are named as in the JSON."""
    return csv_text(_CSV_COLUMNS, _csv_rows(playtests))


def _csv_rows(playtests: Playtests) -> Iterator[JsonRow]:
    for games in playtests.sets:
        for who, outcome in games.sides:
            for row in estimate_rows(outcome):
                if row["table"] != "seats" or row["subject"] in (PEOPLE, BOTS):
                    yield {"variant": games.name, "played_by": who} | _no_interval_of_one_game(row)
    for remark in _remarks(playtests):
        kept = {key: remark[key] for key in ("variant", "text", "command")}
        yield kept | {"played_by": remark["player"], "table": "remarks", "subject": remark["tile"]}
    for opinion in _opinions(playtests):
        told = {"played_by": opinion["player"], "subject": opinion["tile"], "text": opinion["felt"]}
        yield {"variant": opinion["variant"], "table": "opinions"} | told
    for file in _files(playtests):
        told = {"subject": file["file"], "metric": file["status"], "text": file["message"]}
        yield {"variant": file["variant"], "table": "files"} | told
