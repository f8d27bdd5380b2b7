"""The figures that the bots' judgement rests on. `make train` learns them, and writes `weights.json`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

from kfdsl.support.shipped import WEIGHTS

STAGES: Final = ("last", "late", "early")

ByStage = tuple[float, ...]
"""Three figures: for the last season, for the one before it, and for all earlier ones."""


class Weights(NamedTuple):
    """The figures, at the values where training starts. A worth is in points, and a share is out of 1."""

    # Workers
    worker: ByStage = (1.9, 3.0, 4.6)  # the worth of one
    rare_colour: ByStage = (1.4, 0.81, 0.88)  # the factor on a colour that is not drawn blind
    rare_spent: ByStage = (0.58, 0.56, 0.83)  # the share of its worth that it costs to put one down
    rare_surplus: float = 0.15  # how much cheaper each of them makes the next
    scarcity: ByStage = (0.51, 0.66, 0.26)  # how much dearer the last workers of a colour are
    plenty: ByStage = (0.065, 0.025, 0.028)  # how much cheaper each further worker makes them all
    patience: ByStage = (0.46, 0.4, 0.67)  # the share of their cost that is left when nothing else pays
    outbid: ByStage = (0.82, 0.34, 0.36)  # the share of its cost that an outbid worker keeps

    # Bids
    bidding: ByStage = (0.91, 0.91, 1.3)  # the factor on every tile's worth
    bid_first: ByStage = (0.74, 0.95, 1.1)  # the factor on a bid's gain, where it competes with a use
    challenge: ByStage = (1.1, 0.56, 0.88)  # the odds of being outbid, for each rival who can and wants to
    rival_limit: ByStage = (1.1, 0.65, 0.79)  # the share of a tile's worth up to which a rival bids
    second_chance: ByStage = (0.28, 0.35, 0.56)  # the share of a bid's gain that is left once outbid
    stranded: ByStage = (0.41, 0.29, 0.28)  # the share of its cost that a worker loses by being outbid
    contest: ByStage = (0.12, 0.1, 0.087)  # the share of a tile's worth added by taking it from a rival
    denial: float = 0.44  # the share that counts of what a tile's sets would score for the rival who leads
    lead: float = 0.46  # the chance of keeping the lead in a bid
    turn_order: ByStage = (1.4, 1.5, 1.6)  # the worth of any turn-order tile
    early_pick: ByStage = (1.0, 0.91, 0.81)  # the share that counts of what an earlier pick gains
    marker: ByStage = (4.2, 0.77, 0.59)  # the worth of the marker

    # Uses
    own_tile: float = 1.1  # the share of its worth that a worker keeps on a tile that sends it back
    rival_tile: float = 0.19  # the share that it costs on top, on a tile that hands it to a rival
    own_first: ByStage = (1.1, 0.71, 0.81)  # the factor on the gain of using one's own tile
    repeat: ByStage = (0.17, 0.1, 0.083)  # the bonus on a use in a colour that only the user has more of
    spite: float = 1.1  # what it costs if every rival gains a point

    # Pieces
    screen_piece: ByStage = (0.55, 1.3, 1.6)  # the worth of a spare piece kept behind the screen
    tile_piece: ByStage = (0.53, 1.7, 1.6)  # and of one kept on tiles
    surplus: float = 0.13  # how much cheaper each piece of a kind makes the next
    growth: float = 0.35  # how many pieces of each kind a season brings
    new_field: ByStage = (0.94, 1.1, 1.4)  # the share of a field's points that a new animal is worth

    # Score lines
    hand: ByStage = (0.32, 0.34, 0.31)  # the chance of winning a tile of the hand
    effort: ByStage = (0.84, 0.76, 1.9)  # how many more pieces a player gathers for a line that is theirs
    bottleneck: float = 1.4  # the factor on the pieces that a set is waiting for
    kept_workers: float = 2.1  # how many workers of each colour a player will have in the end
    unspent: float = 0.46  # the share of the workers that stay behind the screen in the last season
    stored: ByStage = (0.48, 0.32, 0.41)  # the share of its points that a piece has before it is in storage
    reach: ByStage = (0.33, 0.26, 0.39)  # the share of a player's loose pieces that will get there
    output: float = 0.41  # how many more will, for each that one use of their own tiles produces
    finish: ByStage = (0.3, 0.69, 0.65)  # the chance of finding each piece that a card lacks
    card: ByStage = (0.24, 0.52, 0.49)  # the share of its points that an unseen card is worth

    # Upgrades and transport
    upgrade: ByStage = (0.39, 0.32, 0.45)  # the chance that a tile gets upgraded
    affordable: float = 1.2  # how much likelier that is if the player has all of the cost
    backlog: float = 0.072  # and how much less likely for each other tile that waits
    missing: ByStage = (0.56, 0.35, 0.26)  # the share of an upgrade's gain for the pieces it lacks
    attachment: ByStage = (0.39, 0.59, 0.46)  # the chance that an upgraded tile gets the best attachment
    job: ByStage = (0.77, 0.78, 0.99)  # the share of a job's gain that goes to the use that finishes it
    progress: ByStage = (0.7, 0.7, 1.3)  # and to steps that do not get there yet
    step: float = 0.49  # the worth of a typical step of transport
    upgrading: float = 0.71  # and of a typical `upgrade 1`

    # Tiles
    income: ByStage = (0.57, 1.0, 0.77)  # the share of a use's worth that its owner earns in a season
    prompt_income: float = 0.28  # the share of a better use that an upgrade brings in its own season
    trigger: float = 0.81  # the factor on the worth of abilities that are effects
    rule: float = 1.8  # on those that change a rule
    stand_in: float = 2.4  # and on stand-ins
    fit: float = 0.91  # how much a close fit counts in building, beside a step of transport
    open_road: float = 0.36  # and a road that is left open
    offering: float = 0.53  # the share of the best tile of the hand that another needs to be offered too


def flatten(weights: Weights) -> dict[str, float]:
    """Every figure by its name, such as `lead` or `worker.late`."""
    figures: dict[str, float] = {}
    for name, value in weights._asdict().items():
        if isinstance(value, tuple):
            figures.update({f"{name}.{stage}": one for stage, one in zip(STAGES, value, strict=True)})
        else:
            figures[name] = value
    return figures


def from_figures(figures: Mapping[str, float]) -> Weights:
    """The opposite of `flatten`. Raises ValueError unless the names are exactly those that it gives."""
    start = Weights()
    if odd := sorted(figures.keys() ^ flatten(start).keys()):
        raise ValueError(f"these weights are missing or unknown: {', '.join(odd)}. Run `make train`")
    return Weights._make(
        [
            tuple([figures[f"{name}.{stage}"] for stage in STAGES])
            if isinstance(value, tuple)
            else figures[name]
            for name, value in start._asdict().items()
        ]
    )


@cache
def learned_weights() -> Weights:
    return from_figures(json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"])
