"""The totals of playtests and their method, as the terminal and the report both show them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from kfdsl.lab.playtests.findings import GameSet, Playtests
from kfdsl.lab.playtests.folder import BOTS, PEOPLE, Status
from kfdsl.lab.report.profiles import MARGIN_AND_SPREAD
from kfdsl.lab.report.tables import Figure, ReportRow, ReportSection, figures, tile_measures
from kfdsl.lab.run.measuring import SEAT_MEASURES, Topic
from kfdsl.lab.stats.estimates import RISK, Estimate
from kfdsl.packs.tools.diff import differences
from kfdsl.support.spelling import counted, listing, spoken

_MOST_NAMED = 8
_METHOD = (
    "The games of a playtest are few and mostly by the same people, so their figures call no tile strong or "
    "weak. Take a gap between people and bots as a question for the next playtest.",
    "What the judge says is from bots' games, with as many players as that version's latest game had.",
    f"Each mean comes with its {1 - RISK:.0%} confidence interval. A figure from a single game has none.",
)

Row = tuple[str, str, dict[str, Estimate]]
"""What a row is about, who played, and its estimates by name."""


def extent(playtests: Playtests) -> str:
    if not playtests.games:
        return f"{playtests.folder} holds no finished game with a person in it, so there are no figures."
    return f"This report is from {counted(playtests.games, 'finished game')} with people."


def totals(playtests: Playtests) -> list[ReportSection]:
    """The tables in which all versions stand together."""
    sets = playtests.sets
    own = dict.fromkeys([*playtests.tested_tiles, *(id for games in sets for id in games.version.own_tiles)])
    tiles = [
        row
        for id in own
        for games in sets
        if id in games.version.rules.tile_ids
        for row in _tile_rows(games, id, f" ({games.name})" if sets[1:] else "")
    ]
    whole = [row for games in sets for row in _rows(games, games.name, "game")]
    mixed = [(games.name, who, games.people.about("seat", who)) for games in sets for who in (PEOPLE, BOTS)]
    tables = [
        _table("Your tiles", "", "tile", tiles),
        _table("The game", MARGIN_AND_SPREAD, "variant", whole, list(whole[0][2]) if whole else []),
        _table("People and bots at one table", "", "seat", [row for row in mixed if row[2]], SEAT_MEASURES),
    ]
    return [table for table in tables if table.rows]


def details(games: GameSet) -> list[ReportSection]:
    """The tables of one set's places and decks."""
    numbers = [str(place) for place in range(1, games.players + 1)]
    places = [row for number in numbers for row in _rows(games, number, "order", number)]
    note = "By place in the first turn: 1 starts the game."
    tables = [_table("Seat advantage", note, "place", places, SEAT_MEASURES)]
    for deck, tiles in groupby(games.people.tiles, lambda tile: tile.deck):
        rows = [row for tile in tiles for row in _tile_rows(games, tile.id)]
        tables.append(_table(f"The {spoken(games.people.rules.decks[deck].id)} deck", "", "tile", rows))
    return tables


def notes(playtests: Playtests) -> list[ReportSection]:
    """The sections of prose that end a report."""
    lines = {
        "Versions": list(_changes(playtests)),
        "Not counted": list(_left_out(playtests)),
        "Method": [*map(_about, playtests.sets), *_METHOD] if playtests.games else [],
    }
    return [ReportSection(title, "\n".join(each), [], []) for title, each in lines.items() if each]


def _changes(playtests: Playtests) -> Iterator[str]:
    for old, new in pairwise(playtests.versions):
        changes = [str(each) for each in differences(old.rules, new.rules)]
        more = [f"And {counted(len(changes) - _MOST_NAMED, 'more change')}."] if changes[_MOST_NAMED:] else []
        yield " ".join(
            [f"{new.name}, against {old.name}:", *(changes[:_MOST_NAMED] or ["reordered."]), *more]
        )


def _about(games: GameSet) -> str:
    count, seats = len(games.games), len(games.games) * games.players
    sentences = [f"{games.name}: {counted(count, 'game')}."]
    if games.seats_of_people < seats:
        sentences.append(
            f"People had {games.seats_of_people} of the {seats} seats, and the people's figures include "
            "what the bots at their tables did."
        )
    if bots := games.bots:
        played = f"{counted(bots.games, 'game')} of {bots.study.seats[0]} bots, seed {bots.study.seed}"
        featuring = f", featuring {listing(bots.study.featured)}" if bots.study.featured else ""
        sentences.append(f"Beside them: {played}{featuring}.")
        if bots.cut_short:
            sentences.append(f"The bots' study was to have {bots.study.games} games, but {bots.cut_short}.")
        if bots.failed:
            failed = counted(bots.failed, "game")
            sentences.append(f"Left out, having failed: {failed} of bots ({bots.failures[0].message}).")
    return " ".join(sentences)


def _left_out(playtests: Playtests) -> Iterator[str]:
    """A line for each game that does not count, and one for each sort of file that is no game."""
    foreign: dict[str, list[str]] = defaultdict(list)
    for file in playtests.files:
        if file.status is Status.FOREIGN:
            foreign[file.reason].append(playtests.name_of(file))
        elif file.status is not Status.COUNTED:
            yield f"{playtests.name_of(file)}: {file.reason}."
    for reason, paths in foreign.items():
        more = [f"{len(paths) - _MOST_NAMED:,} more"] if paths[_MOST_NAMED:] else []
        yield f"{listing(paths[:_MOST_NAMED] + more)}: {reason.replace('this file is ', '')}."


def _rows(games: GameSet, label: str, topic: Topic, subject: str = "") -> list[Row]:
    return [(label, who, outcome.about(topic, subject)) for who, outcome in games.sides]


def _tile_rows(games: GameSet, id: str, suffix: str = "") -> list[Row]:
    rules = games.version.rules
    return _rows(games, rules.tiles[rules.tile_ids[id]].name + suffix, "tile", id)


def _table(title: str, note: str, subject: str, rows: list[Row], names: Sequence[str] = ()) -> ReportSection:
    """A table of these measures, or else of those of tiles. A tile's games are those that drew it."""
    names = names or tile_measures([estimates for _, _, estimates in rows])
    table = []
    for label, who, estimates in rows:
        counting = estimates.get("yield" if subject == "tile" else names[0])
        cells = [
            cell._replace(shows_interval=cell.estimate.games > 1) if isinstance(cell, Figure) else cell
            for cell in figures(estimates, names)
        ]
        table.append(ReportRow([f"{label}: {who}", str(counting.games if counting else 0), *cells], who))
    return ReportSection(title, note, [subject, "games", *map(spoken, names)], table)
