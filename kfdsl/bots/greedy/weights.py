"""The figures that the bots' judgement rests on. `make train` improves those in `weights.json`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final, NamedTuple

from kfdsl.support.shipped import WEIGHTS

STAGES: Final = ("last", "late", "early")

ByStage = tuple[float, ...]
"""Three figures: for the last season, for the one before it, and for all earlier ones."""


class Weights(NamedTuple):
    """The figures. A worth is in points, and a share is out of 1."""

    # By stage, and then for a bid, a use and a pass: a weight for each of its features.
    turns: tuple[tuple[tuple[float, ...], ...], ...]

    # Workers
    worker: ByStage  # the worth of one
    rare_colour: ByStage  # the factor on a colour that is not drawn blind
    rare_spent: ByStage  # the share of its worth that it costs to put one down
    rare_surplus: float  # how much cheaper each of them makes the next
    outbid: ByStage  # the share of its cost that an outbid worker keeps

    # Bids
    bidding: ByStage  # the factor on a tile's worth, beside that of the workers in a bid
    lead: float  # the chance of keeping the lead in a bid
    turn_order: ByStage  # the worth of any turn-order tile
    early_pick: ByStage  # the share that counts of what an earlier pick gains
    marker: ByStage  # the worth of the marker

    # Uses
    lent: float  # the share of its worth that it costs to put a worker where it comes back
    spite: float  # what it costs if every rival gains a point

    # Pieces
    screen_piece: ByStage  # the worth of a spare piece kept behind the screen
    tile_piece: ByStage  # and of one kept on tiles
    surplus: float  # how much cheaper each piece of a kind makes the next
    growth: float  # how many pieces of each kind a season brings
    new_field: ByStage  # the share of a field's points that a new animal is worth

    # Score lines
    hand: ByStage  # the chance of winning a tile of the hand
    effort: ByStage  # how many more pieces a player gathers for a line that is theirs
    bottleneck: float  # the factor on the pieces that a set is waiting for
    kept_workers: float  # how many workers of each colour a player will have in the end
    unspent: float  # the share of the workers that stay behind the screen in the last season
    stored: ByStage  # the share of its points that a piece has before it is in storage
    reach: ByStage  # the share of a player's loose pieces that will get there
    output: float  # how many more will, for each that one use of their own tiles produces
    finish: ByStage  # the chance of finding each piece that a card lacks
    card: ByStage  # the share of its points that an unseen card is worth

    # Upgrades and transport
    upgrade: ByStage  # the chance that a tile gets upgraded
    affordable: float  # how much likelier that is if the player has all of the cost
    backlog: float  # and how much less likely for each other tile that waits
    missing: ByStage  # the share of an upgrade's gain for the pieces it lacks
    attachment: ByStage  # the chance that an upgraded tile gets the best attachment
    job: ByStage  # the share of a job's gain that goes to the use that finishes it
    progress: ByStage  # and to steps that do not get there yet
    step: float  # the worth of a typical step of transport
    upgrading: float  # and of a typical `upgrade 1`

    # Tiles
    income: ByStage  # the share of a use's worth that its owner earns in a season
    prompt_income: float  # the share of a better use that an upgrade brings in its own season
    trigger: float  # the factor on the worth of abilities that are effects
    rule: float  # on those that change a rule
    crossing: float  # the worth for a season of transport over any edge
    stand_in: float  # on stand-ins in play
    scoring_stand_in: float  # and on those that score
    fit: float  # how much a close fit counts in building, beside a step of transport
    open_road: float  # and a road that is left open
    offering: float  # the share of the best tile of the hand that another needs to be offered too


def flatten(weights: Weights) -> dict[str, float]:
    """Every figure but those of `turns` by its name, such as `lead` or `worker.late`."""
    figures: dict[str, float] = {}
    for name, value in list(weights._asdict().items())[1:]:
        if isinstance(value, tuple):
            figures.update({f"{name}.{stage}": one for stage, one in zip(STAGES, value, strict=True)})
        else:
            figures[name] = value
    return figures


def from_figures(figures: Mapping[str, float], turns: Sequence[Sequence[Sequence[float]]]) -> Weights:
    """The opposite of `flatten`. Raises ValueError unless the names are those of the fields."""
    names = [
        [field] if field in figures else [f"{field}.{stage}" for stage in STAGES]
        for field in Weights._fields[1:]
    ]
    if odd := sorted(set(figures) ^ {name for some in names for name in some}):
        raise ValueError(f"these weights are missing or unknown: {', '.join(odd)}")
    values: list[object] = [tuple([tuple(map(tuple, stage)) for stage in turns])]
    for some in names:
        values.append(tuple([figures[name] for name in some]) if some[1:] else figures[some[0]])
    return Weights._make(values)


@cache
def learned_weights() -> Weights:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return from_figures(stored["figures"], stored["turns"])
