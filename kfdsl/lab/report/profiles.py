"""The tables about one variant: the game as a whole, its seats, and its decks."""

from collections.abc import Sequence
from itertools import groupby

from kfdsl.lab.report.tables import Figure, ReportRow, ReportSection, figures, tile_measures
from kfdsl.lab.run.measuring import SEAT_MEASURES, Topic
from kfdsl.lab.stats.findings import VariantFindings
from kfdsl.support.spelling import spoken

MARGIN_AND_SPREAD = "The margin is the winner's over the second; the spread is the winner's over the last."


def profile(outcome: VariantFindings, seats: Sequence[str]) -> list[ReportSection]:
    decks = [
        _deck(outcome, outcome.rules.decks[deck].id, [tile.id for tile in tiles])
        for deck, tiles in groupby(outcome.tiles, lambda tile: tile.deck)
    ]
    return [_game(outcome), *_seats(outcome, seats), *decks]


def _game(outcome: VariantFindings) -> ReportSection:
    rows = [ReportRow([spoken(name), Figure(estimate)]) for name, estimate in outcome.about("game").items()]
    return ReportSection("The game", MARGIN_AND_SPREAD, ("measure", "per game"), rows)


def _seats(outcome: VariantFindings, seats: Sequence[str]) -> tuple[ReportSection, ReportSection]:
    def row(label: str, topic: Topic, number: int) -> ReportRow:
        return ReportRow([label, *figures(outcome.about(topic, number), SEAT_MEASURES)])

    by_seat = [row(f"P{number} {bot}", "seat", number) for number, bot in enumerate(seats, 1)]
    by_place = [row(str(number), "order", number) for number in range(1, len(seats) + 1)]
    columns, even = list(map(spoken, SEAT_MEASURES)), [("even", 1 / len(seats))]
    dealt = "By place in the first turn, which is dealt at random with the homes: 1 starts the game."
    return (
        ReportSection(
            "Seats", "A shared win counts as a share.", ["seat", *columns], by_seat, "win rate", even
        ),
        ReportSection("Seat advantage", dealt, ["place", *columns], by_place, "win rate", even),
    )


def _deck(outcome: VariantFindings, deck: str, tiles: Sequence[str]) -> ReportSection:
    about = [outcome.about("tile", tile) for tile in tiles]
    names = tile_measures(about)
    rows = [ReportRow([tile, *figures(each, names)]) for tile, each in zip(tiles, about, strict=True)]
    return ReportSection(f"The {spoken(deck)} deck", "", ["tile", *names], rows, "yield")
