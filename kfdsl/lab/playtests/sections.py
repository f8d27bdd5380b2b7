"""Playtests for people: the sentences and tables that the terminal and the report both show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from kfdsl.lab.playtests.findings import GameSet, Playtests
from kfdsl.lab.playtests.folder import BOTS, PEOPLE, FoundFile, PlayerRemark, Status
from kfdsl.lab.report.profiles import MARGIN_AND_SPREAD
from kfdsl.lab.report.tables import Figure, ReportRow, ReportSection, TableCell, figures, tile_measures
from kfdsl.lab.run.measuring import SEAT_MEASURES, Topic
from kfdsl.lab.stats.estimates import RISK, Estimate
from kfdsl.packs.shipped_tiles import shipped_tiles
from kfdsl.support.spelling import counted, listing, spoken

_MOST_FOREIGN_NAMED = 8


def preamble(playtests: Playtests) -> list[str]:
    if not playtests.games:
        return [f"{playtests.folder} holds no finished game with a person in it, so there are no figures."]
    lines = [
        f"These figures come from {counted(playtests.games, 'finished game')} with people.",
        "No tile is called strong or weak here. That takes hundreds of independent games, and the games of "
        "a playtest are few and mostly by the same people. Take a gap between people and bots as a question "
        "for the next playtest.",
        f"Each mean comes with its {1 - RISK:.0%} confidence interval, which is wide where games are few. "
        "A figure from a single game has none.",
    ]
    if len(playtests.sets) > 1:
        lines.append("Games with another pack, version of a pack or number of players are kept apart.")
    return lines + [_about(each) for each in playtests.sets]


def _about(games: GameSet) -> str:
    count, seats = len(games.games), len(games.games) * games.players
    sentences = [f"{games.name}: {counted(count, 'game')}."]
    if games.seats_of_people < seats:
        sentences.append(
            f"People had {games.seats_of_people} of the {seats} seats, and the people's figures include "
            "what the bots at their tables did."
        )
    if featured := sum(game.has_featured_tiles for game in games.games):
        sentences.append(f"In {featured} of them, tiles were put on offer by choice.")
    if bots := games.bots:
        played = f"{counted(bots.games, 'game')} of {bots.study.seats[0]} bots, seed {bots.study.seed}"
        sentences.append(f"Beside them: {played}.")
        if bots.cut_short:
            sentences.append(f"The bots' study was to have {bots.study.games} games, but {bots.cut_short}.")
        if bots.failed:
            failed = counted(bots.failed, "game")
            sentences.append(f"Left out, having failed: {failed} of bots ({bots.failures[0].message}).")
    return " ".join(sentences)


def left_out(playtests: Playtests) -> list[str]:
    """A line for each game that does not count, and one for each sort of file that is no game."""
    lines: list[str] = []
    foreign: dict[str, list[str]] = defaultdict(list)
    for file in playtests.files:
        if file.status is Status.FOREIGN:
            foreign[file.reason].append(playtests.name_of(file))
        elif file.status is not Status.COUNTED:
            lines.append(f"{playtests.name_of(file)}: {file.reason}.")
    for reason, paths in foreign.items():
        more = paths[_MOST_FOREIGN_NAMED:]
        names = [*paths[:_MOST_FOREIGN_NAMED], *([f"{len(more):,} more"] if more else [])]
        lines.append(f"{listing(names)}: {reason.replace('this file is ', '')}.")
    return lines


def remark_heading(playtests: Playtests, file: FoundFile, remark: PlayerRemark) -> str:
    rules = file.game and file.game.rules
    on = f" on {rules.tiles[rules.tile_ids[remark.tile]].name}" if rules and remark.tile else ""
    season = f" in {spoken(remark.season)}" if remark.season else ""
    return f"{remark.player}{on}, after move {remark.after}{season} ({playtests.variant_of(file)})"


def tables(playtests: Playtests, games: GameSet, own_last: bool = False) -> list[ReportSection]:
    rules = games.people.rules
    decks = [
        _tiles(games, f"The {spoken(rules.decks[deck].id)} deck", [tile.id for tile in tiles])
        for deck, tiles in groupby(games.people.tiles, lambda tile: tile.deck)
    ]
    own, others = _own_tiles(games), [_game(playtests, games), *_mixed_tables(games), _order(games), *decks]
    return [*others, *own] if own_last else [*own, *others]


def _own_tiles(games: GameSet) -> list[ReportSection]:
    """The section of new tiles: those whose id no shipped pack has, as a save names no parents."""
    tiles = games.people.rules.tiles
    originals = {
        tile.id: tile if tile.copy_of is None else tiles[tile.copy_of] for tile in games.people.tiles
    }
    new = [id for id, original in originals.items() if original.id not in shipped_tiles()]
    return [_tiles(games, "Your new tiles", new)] if 0 < len(new) < len(originals) else []


def _game(playtests: Playtests, games: GameSet) -> ReportSection:
    sides = [outcome.about("game") for _, outcome in games.sides]
    rows = [ReportRow([spoken(name), *(_figures(side, [name])[0] for side in sides)]) for name in sides[0]]
    paths = [
        playtests.name_of(file) for file in playtests.files if any(file.game is game for game in games.games)
    ]
    note = f"From {listing(paths)}.\n{MARGIN_AND_SPREAD}"
    return ReportSection("The game", note, ["measure", *(who for who, _ in games.sides)], rows)


def _mixed_tables(games: GameSet) -> Iterator[ReportSection]:
    if games.people.about("seat", PEOPLE):
        sides = [(who, games.people.about("seat", who)) for who in (PEOPLE, BOTS)]
        rows = [
            ReportRow([who, str(about["score"].games), *_figures(about, SEAT_MEASURES)])
            for who, about in sides
        ]
        columns = ["seat", "games", *map(spoken, SEAT_MEASURES)]
        yield ReportSection("People and bots at one table", "For a seat of each.", columns, rows)


def _order(games: GameSet) -> ReportSection:
    places = [str(place) for place in range(1, games.players + 1)]
    note = "By place in the first turn: 1 starts the game."
    columns = ["place", "games", *map(spoken, SEAT_MEASURES)]
    return ReportSection("Seat advantage", note, columns, _rows(games, "order", places, SEAT_MEASURES))


def _tiles(games: GameSet, title: str, tiles: Sequence[str]) -> ReportSection:
    about = [outcome.about("tile", tile) for _, outcome in games.sides for tile in tiles]
    names = tile_measures(about)
    rows = _rows(games, "tile", tiles, names)
    return ReportSection(title, "", ["tile", "games", *names], rows)


def _rows(games: GameSet, topic: Topic, subjects: Sequence[str], names: Sequence[str]) -> list[ReportRow]:
    """The people's row and the bots' for each subject. A tile's games are those that drew it."""
    rows = []
    for subject in subjects:
        for who, outcome in games.sides:
            about = outcome.about(topic, subject)
            counting = about.get("yield" if topic == "tile" else "score")
            cells: list[TableCell] = [f"{subject}: {who}", str(counting.games if counting else 0)]
            rows.append(ReportRow([*cells, *_figures(about, names)], "bots" if who == BOTS else ""))
    return rows


def _figures(estimates: dict[str, Estimate], names: Sequence[str]) -> list[TableCell]:
    """The cells of some estimates. One game shows no spread, so its figure gets no interval."""
    return [
        cell._replace(shows_interval=cell.estimate.games > 1) if isinstance(cell, Figure) else cell
        for cell in figures(estimates, names)
    ]
