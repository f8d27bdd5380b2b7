"""Findings for people: the sentences and tables that the terminal and the report both show."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import ceil, floor
from typing import NamedTuple

from kfdsl.core.spelling import counted, listing
from kfdsl.lab.estimates import RISK, Estimate
from kfdsl.lab.findings import RATES, Difference, Findings, Outcome
from kfdsl.lab.measuring import SEAT_MEASURES, TILE_MEASURES, Measure
from kfdsl.lab.verdicts import METHOD, Verdict

_SWEPT_COLUMNS = ("won", "price", "uses", "points", "yield")


class Figure(NamedTuple):
    estimate: Estimate
    is_rate: bool = False
    is_signed: bool = False

    def _text(self, number: float, rounding: Callable[[float], int] = round) -> str:
        steps = rounding(round(number * (100 if self.is_rate else 10), 6))
        value = steps if self.is_rate else steps / 10
        return f"{value:{'+' if self.is_signed and value else ''}}"

    @property
    def mean(self) -> str:
        return self._text(self.estimate.mean) + "%" * self.is_rate

    @property
    def interval(self) -> str:
        """Rounded outwards."""
        return f"{self._text(self.estimate.low, floor)}..{self._text(self.estimate.high, ceil)}"


Cell = str | Figure


class Row(NamedTuple):
    """`tone` is "strong" or "weak" for a flagged tile, and "changed" for a significant difference."""

    cells: Sequence[Cell]
    tone: str = ""


class Section(NamedTuple):
    """`plotted` is the column that a plot shows, against the `marks`. The terminal leaves out a `detail`."""

    title: str
    note: str
    columns: Sequence[str]
    rows: list[Row]
    plotted: str = ""
    marks: Sequence[tuple[str, float]] = ()
    is_answer: bool = False
    is_detail: bool = False

    def holds_figures(self, column: int) -> bool:
        return any(isinstance(row.cells[column], Figure) for row in self.rows)


def title(findings: Findings) -> str:
    first, *others = (outcome.name for outcome in findings.outcomes)
    if not others:
        return first
    if findings.study.compares:
        return f"{first} against {others[0] if len(others) == 1 else counted(len(others), 'variant')}"
    return f"A sweep of {len(others) + 1} variants"


def preamble(findings: Findings) -> list[str]:
    study = findings.study
    each = " of each variant" * (len(study.variants) > 1)
    seeds = (
        f"seed {study.seed}" if study.second_seed is None else f"seeds {study.seed} and {study.second_seed}"
    )
    lines = [
        f"{counted(findings.games, 'game')}{each}, {seeds}, played by {listing(study.seats)}.",
        "Bots are not people: these figures tell how these bots play, and where to look in a playtest.",
        f"Each mean comes with its {1 - RISK:.0%} confidence interval.",
    ]
    if findings.cut_short:
        lines.append(f"The study was to have {study.games} games, but {findings.cut_short}.")
    if findings.failed:
        lines.append(f"Left out, having failed: {counted(findings.failed, 'game')}.")
    return lines


def sections(findings: Findings) -> list[Section]:
    """The answer comes first."""
    if not findings.games:
        return []
    outcomes, is_several = findings.outcomes, len(findings.outcomes) > 1
    found = [section for each in outcomes if each.differences for section in _differences(outcomes[0], each)]
    if found and len(outcomes) > 2:
        found = [_all_differences(outcomes), *(section._replace(is_detail=True) for section in found)]
    found = [section._replace(is_answer=True) for section in (*found, *_worth(findings), _flags(findings))]
    if is_several:
        found += _side_by_side(findings)
    for outcome in outcomes:
        for section in (_game(outcome), *_seats(findings, outcome), *_decks(outcome)):
            named = f"{section.title}: {outcome.name}"
            found.append(section._replace(title=named, is_detail=True) if is_several else section)
    return found


def _words(name: str) -> str:
    return name.replace("_", " ")


def _figures(estimates: dict[str, Estimate], names: Sequence[str]) -> list[Cell]:
    return [
        Figure(estimates[name], name in RATES, name.startswith(("lead", "worth")))
        if name in estimates
        else ""
        for name in names
    ]


def _verdict(verdict: Verdict) -> str:
    if verdict.ruling == "undecided":
        return f"needs {verdict.games_needed:,} games" if verdict.games_needed else "on the line"
    return "has an ability" if verdict.ruling == "unseen" else verdict.ruling


def _flags(findings: Findings) -> Section:
    is_several = len(findings.outcomes) > 1
    rows = []
    for outcome in findings.outcomes:
        for tile in outcome.flagged:
            verdict = outcome.verdicts[tile.id]
            names = [outcome.name] * is_several + [tile.id, outcome.rules.decks[tile.deck].id]
            figure = _figures(outcome.about("tile", tile.id), ["yield"])
            band = "{:.1f} to {:.1f}".format(*verdict.band)
            rows.append(Row([*names, *figure, band, verdict.ruling], verdict.ruling))
    verdicts = [verdict for outcome in findings.outcomes for verdict in outcome.verdicts.values()]
    needs = sorted(verdict.games_needed for verdict in verdicts if verdict.games_needed)
    counts = {
        ruling: sum(each.ruling == ruling for each in verdicts) for ruling in ("fair", "undecided", "unseen")
    }
    note = (
        f"Flagged: {len(rows)}. Fair: {counts['fair']}. Undecided: {counts['undecided']}"
        + (f"; about {needs[len(needs) // 2]:,} games would decide half of those. " if needs else ". ")
        + f"With an ability, which only the worth experiment measures: {counts['unseen']}.\n"
        "Yield is the points, pieces, transport steps and upgrades that a tile brings in a game, 1 each. "
        f"{METHOD} The chance of any false flag is at most {RISK:.0%}."
    )
    columns = ["variant"] * is_several + ["tile", "deck", "yield", "fair in its deck", "verdict"]
    return Section("Flagged tiles", note, columns, rows)


def _worth(findings: Findings) -> Iterator[Section]:
    is_several = len(findings.outcomes) > 1
    rows = [
        Row([tile.id, *[outcome.name] * is_several, *_figures(about, ("worth", "lead_gained"))])
        for outcome in findings.outcomes
        for tile, _ in findings.study.gifts(outcome.rules)
        if (about := outcome.about("worth", tile.id))
    ]
    note = "What a seat gains by being given the tile for nothing: in its score, and in its lead."
    if rows:
        columns = ["tile", *["variant"] * is_several, "worth", "lead gained"]
        yield Section("Worth in points, by experiment", note, columns, rows, "worth", [("0", 0)])


def _game(outcome: Outcome) -> Section:
    rows = [Row([_words(name), Figure(estimate)]) for name, estimate in outcome.about("game").items()]
    note = "The margin is the winner's over the second; the spread is the winner's over the last."
    return Section("The game", note, ("measure", "per game"), rows)


def _seats(findings: Findings, outcome: Outcome) -> Iterator[Section]:
    seats, names = findings.study.seats, SEAT_MEASURES
    even = [("even", 1 / len(seats))]
    rows = [
        Row([f"P{n} {bot}", *_figures(outcome.about("seat", n), names)]) for n, bot in enumerate(seats, 1)
    ]
    yield Section(
        "Seats", "A shared win counts as a share.", ("seat", "win rate", "score"), rows, "win rate", even
    )
    rows = [Row([str(n), *_figures(outcome.about("order", n), names)]) for n in range(1, len(seats) + 1)]
    note = "By place in the first turn, which is dealt at random with the homes: 1 starts the game."
    yield Section("Seat advantage", note, ("place", "win rate", "score"), rows, "win rate", even)


def _decks(outcome: Outcome) -> Iterator[Section]:
    for deck, group in groupby(outcome.tiles, lambda tile: tile.deck):
        about = {tile.id: outcome.about("tile", tile.id) for tile in group}
        is_offered = any(each["offered"].mean for each in about.values())
        names = [name for name in TILE_MEASURES if any(name in each for each in about.values())]
        names = [name for name in names if name != "offered" or is_offered]
        rows = [_tile_row(outcome, tile, tile, names) for tile in about]
        band = outcome.verdicts[next(iter(about))].band
        marks = [("weak", band.weak_below), ("strong", band.strong_above)]
        heading = f"The {_words(outcome.rules.decks[deck].id)} deck"
        yield Section(heading, "", ["tile", *names, "verdict"], rows, "yield", marks)


def _tile_row(outcome: Outcome, tile: str, label: str, names: Sequence[str]) -> Row:
    verdict = outcome.verdicts[tile]
    tone = verdict.ruling * verdict.is_flag
    return Row([label, *_figures(outcome.about("tile", tile), names), _verdict(verdict)], tone)


def _side_by_side(findings: Findings) -> Iterator[Section]:
    """The game as a whole, and each tile that the variants do not all print alike."""
    outcomes = findings.outcomes
    names = ("mean_score", "winning_score", "winning_margin", "score_spread")
    rows = [Row([outcome.name, *_figures(outcome.about("game"), names)]) for outcome in outcomes]
    yield Section("Scores by variant", "", ["variant", *map(_words, names)], rows, "winning score")
    printed: dict[str, set[object]] = {}
    for outcome in outcomes:
        for tile in outcome.tiles:
            printed.setdefault(tile.id, set()).add(_print_of(outcome, tile.id))
    for id, prints in printed.items():
        if len(prints) > 1 or any(id not in outcome.rules.tile_ids for outcome in outcomes):
            having = [outcome for outcome in outcomes if id in outcome.verdicts]
            known = [
                name for name in _SWEPT_COLUMNS if any(name in each.about("tile", id) for each in having)
            ]
            rows = [_tile_row(each, id, each.name, known) for each in having]
            yield Section(f"{id} by variant", "", ["variant", *known, "verdict"], rows, "yield")


def _print_of(outcome: Outcome, id: str) -> object:
    tile = outcome.rules.tiles[outcome.rules.tile_ids[id]]
    sides = [side for side in (tile.front, tile.back) if side]
    sentences = [tile.cost, *(each for side in sides for each in (side.use, *side.score, *side.abilities))]
    return tuple(sentence and sentence.english() for sentence in sentences)


def _difference_row(first: Outcome, other: Outcome, difference: Difference) -> Row:
    measure = difference.measure
    is_rate = measure.name in RATES
    before, after = (Figure(each.estimates[measure], is_rate).mean for each in (first, other))
    change, is_real = Figure(difference.estimate, is_rate, True), difference.is_significant
    return Row([_label(measure), before, after, change, "yes" * is_real], "changed" * is_real)


def _label(measure: Measure) -> str:
    topic, subject, name = measure
    whose = {"game": "", "seat": f"P{subject}: ", "order": f"place {subject}: "}.get(topic, f"{subject}: ")
    return whose + _words(name)


_DIFFERENCE_COLUMNS = ("measure", "before", "after", "difference", "significant")
_TOGETHER = (
    f"These intervals are widened to hold all together: the chance of any false alarm is at most {RISK:.0%}."
)


def _differences(first: Outcome, other: Outcome) -> tuple[Section, Section]:
    of_game = [each for each in other.differences if each.measure.topic != "tile"]
    of_tiles = [each for each in other.differences if each.measure.topic == "tile"]
    changed = [each for each in of_tiles if each.is_significant]
    found = sum(each.is_significant for each in of_game)
    game_rows, tile_rows = (
        [_difference_row(first, other, each) for each in some] for some in (of_game, changed)
    )
    return (
        Section(
            f"From {first.name} to {other.name}",
            f"Significant: {found or 'none'} of {len(of_game)}. {_TOGETHER}",
            _DIFFERENCE_COLUMNS,
            game_rows,
            "difference",
        ),
        Section(
            f"Tiles that play differently in {other.name}",
            f"Significant: {len(changed) or 'none'} of {len(of_tiles)} measures of tiles.",
            _DIFFERENCE_COLUMNS,
            tile_rows,
            "difference",
        ),
    )


def _all_differences(outcomes: list[Outcome]) -> Section:
    rows = [
        Row([outcome.name, *_difference_row(outcomes[0], outcome, difference).cells[:-1]], "changed")
        for outcome in outcomes
        for difference in outcome.differences
        if difference.is_significant
    ]
    note = f"Found: {len(rows) or 'none'}. {_TOGETHER}"
    columns = ["variant", *_DIFFERENCE_COLUMNS[:-1]]
    return Section(f"Significant differences from {outcomes[0].name}", note, columns, rows)


GLOSSARY = {
    "offered": "the share of all games in which it came up for bidding",
    "won": "the share of those in which somebody won it",
    "price": "the workers in the winning bid",
    "uses": "by all players, in a game in which it was on offer or in a village",
    "upgraded": "how often it was upgraded, if it ended in a village",
    "points": "what it scored, in a game that it ended in a village",
    "lead": "its owner's score less the rivals' mean. Whoever is ahead wins more tiles, so this shows no "
    "cause, except for homes, which are dealt at random",
    "yield": "its points, pieces, transport steps and upgrades, in a game for which it was drawn",
}
