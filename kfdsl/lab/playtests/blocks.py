"""The blocks that open a report: one for each of the designer's tiles, and then the other remarks."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, get_args

from kfdsl.lab.playtests.findings import PackVersion, Playtests
from kfdsl.lab.playtests.folder import FoundFile, PlayerRemark, Status
from kfdsl.lab.playtests.stories import original_id
from kfdsl.language.ruleset import Tile
from kfdsl.records.record import Feeling
from kfdsl.support.spelling import listing, spoken
from kfdsl.text.tiles import describe


class GameEntry(NamedTuple):
    """What one game has to say. Each remark comes after its heading."""

    file: str
    scores: str
    lines: list[str]
    remarks: list[tuple[str, PlayerRemark]]


class TileColumn(NamedTuple):
    """A tile in one version of its pack."""

    version: PackVersion
    tile: Tile
    english: list[str]
    felt: str
    judged: str
    games: list[GameEntry]


def tile_blocks(playtests: Playtests) -> list[list[TileColumn]]:
    """For each tile under test, a column for each version that has it, from the oldest."""
    return [
        [_column(playtests, version, id) for version in playtests.versions if id in version.rules.tile_ids]
        for id in playtests.tested_tiles
    ]


def other_remarks(playtests: Playtests) -> list[GameEntry]:
    """The games with remarks that no tile's block has."""
    entries = (_entry(playtests, file, [], None) for file in playtests.files if file.remarks)
    return [entry for entry in entries if entry.remarks]


def _column(playtests: Playtests, version: PackVersion, id: str) -> TileColumn:
    tile, games, felt = version.rules.tiles[version.rules.tile_ids[id]], [], Counter[str]()
    for file in version.files:
        opinions = [(player, feeling) for (player, of), feeling in file.opinions.items() if of == id]
        felt.update(feeling for _, feeling in opinions)
        lines = [] if file.status is Status.COPY else file.stories.get(id, ["It did not come up."])
        told = [f"It felt {listing([f'{feeling} to {player}' for player, feeling in opinions])}."]
        entry = _entry(playtests, file, lines + told if opinions else lines, id)
        if file.status is Status.COUNTED or entry.remarks or opinions:
            games.append(entry)
    tally = ", ".join(f"{felt[feeling]} {feeling}" for feeling in get_args(Feeling)) if felt else "no answers"
    english = [str(line) for line in describe(version.rules, tile)]
    return TileColumn(version, tile, english, tally, version.judged.get(id, "not measured yet."), games)


def _entry(playtests: Playtests, file: FoundFile, lines: list[str], tile: str | None) -> GameEntry:
    """A game with its remarks on a tile under test, or with None those on anything else."""
    return GameEntry(playtests.name_of(file), file.scores, lines, list(_remarks(playtests, file, tile)))


def _remarks(playtests: Playtests, file: FoundFile, tile: str | None) -> Iterator[tuple[str, PlayerRemark]]:
    assert file.game
    rules = file.game.rules
    for remark in file.remarks:
        on = remark.tile and original_id(rules, rules.tile_ids[remark.tile])
        if (on if on in playtests.tested_tiles else None) == tile:
            about = f" on {rules.tiles[rules.tile_ids[on]].name}" if on and not tile else ""
            season = f" in {spoken(remark.season)}" if remark.season else ""
            when = "at the end" if remark.is_at_the_end else f"after move {remark.after}{season}"
            undone = f", following a move that was taken back: “{remark.taken_back}”" * bool(
                remark.taken_back
            )
            yield f"{remark.player}{about}, {when}{undone}", remark
