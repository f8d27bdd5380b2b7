"""The figures that the bots' judgement rests on. `make train` learns them, and writes `weights.json`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from typing import Final, NamedTuple

from kfdsl.support.shipped import WEIGHTS

STAGES: Final = ("last", "late", "early")

ByStage = tuple[float, float, float]
"""For the last season, for the one before it, and for all earlier ones."""


class Weights(NamedTuple):
    """Each default is only where training starts. A worth is in points, and a share is a part of 1."""

    # Workers
    worker: ByStage = (1.8, 3.0, 3.4)  # the worth of one
    rare_colour: ByStage = (1.3, 1.7, 1.7)  # the factor on a colour that is not drawn blind
    rare_spent: ByStage = (0.8, 0.5, 0.5)  # the share of its worth that it costs to put one down
    rare_surplus: float = 0.15  # how much cheaper each of them makes the next
    scarcity: ByStage = (0.6, 0.5, 0.5)  # how much dearer the last workers of a colour are
    plenty: ByStage = (0.06, 0.03, 0.03)  # how much cheaper each further worker makes them all
    patience: ByStage = (0.6, 0.6, 0.6)  # the share of their cost that is left when nothing else pays
    outbid: ByStage = (0.5, 0.35, 0.35)  # the share of its cost that an outbid worker keeps

    # Bids
    bidding: ByStage = (0.8, 1.0, 1.0)  # the factor on every tile's worth
    bid_first: ByStage = (1.0, 1.0, 1.0)  # the factor on a bid's gain, where it competes with a use
    challenge: ByStage = (0.8, 0.8, 0.8)  # the odds of being outbid, for each rival who can and wants to
    rival_limit: ByStage = (0.7, 0.7, 0.7)  # the share of a tile's worth up to which a rival bids
    second_chance: ByStage = (0.4, 0.4, 0.4)  # the share of a bid's gain that is left once it is outbid
    stranded: ByStage = (0.3, 0.3, 0.3)  # the share of its cost that a worker loses by being outbid
    contest: ByStage = (0.1, 0.1, 0.1)  # the share of a tile's worth that is added by taking it from a rival
    denial: float = 0.6  # the share that counts of what a tile's sets would score for the rival who leads
    lead: float = 0.8  # the chance of keeping the lead in a bid
    turn_order: ByStage = (1.5, 2.0, 2.0)  # the worth of any turn-order tile
    early_pick: ByStage = (0.8, 0.8, 0.8)  # the share that counts of what an earlier pick of boats gains
    marker: ByStage = (3.0, 1.0, 1.0)  # the worth of the marker

    # Uses
    own_tile: float = 0.95  # the share of its worth that a worker keeps on a tile that sends it back
    rival_tile: float = 0.2  # the share that it costs on top, on a tile that hands it to a rival
    own_first: ByStage = (1.0, 1.0, 1.0)  # the factor on the gain of using one's own tile, among other moves
    repeat: ByStage = (0.15, 0.1, 0.1)  # the bonus on a use in a colour that only the user has more of
    spite: float = 0.7  # what it costs if every rival gains a point

    # Pieces
    screen_piece: ByStage = (0.5, 1.25, 1.25)  # the worth of a spare piece kept behind the screen
    tile_piece: ByStage = (0.5, 1.1, 1.1)  # and of one kept on tiles
    surplus: float = 0.08  # how much cheaper each piece of a kind makes the next
    growth: float = 0.55  # how many pieces of each kind a season brings
    new_field: ByStage = (0.7, 1.0, 1.3)  # the share of a field's points that a new animal is worth

    # Score lines
    hand: ByStage = (0.4, 0.4, 0.4)  # the chance of winning a tile of the hand
    effort: ByStage = (1.5, 1.5, 1.5)  # how many more pieces a player gathers for a line that is theirs
    bottleneck: float = 1.5  # the factor on the pieces that a set is waiting for
    kept_workers: float = 3.0  # how many workers of each colour a player will have in the end
    unspent: float = 0.35  # the share of the workers that stay behind the screen in the last season
    stored: ByStage = (0.4, 0.3, 0.3)  # the share of its points that a piece has before it is in storage
    reach: ByStage = (0.35, 0.45, 0.45)  # the share of a player's loose pieces that will get there
    output: float = 0.4  # how many more will, for each that one use of their own tiles produces
    finish: ByStage = (0.35, 0.6, 0.7)  # the chance of finding each piece that a card lacks
    card: ByStage = (0.2, 0.4, 0.45)  # the share of its points that an unseen card is worth

    # Upgrades and transport
    upgrade: ByStage = (0.3, 0.35, 0.4)  # the chance that a tile gets upgraded
    affordable: float = 1.2  # how much likelier that is if the player has all of the cost
    backlog: float = 0.05  # and how much less likely for each other tile that waits
    missing: ByStage = (0.4, 0.35, 0.3)  # the share of an upgrade's gain that goes to the pieces it lacks
    attachment: ByStage = (0.25, 0.5, 0.5)  # the chance that an upgraded tile gets the best attachment
    job: ByStage = (0.9, 0.75, 0.75)  # the share of a job's gain that goes to the use that finishes it
    progress: ByStage = (0.7, 0.8, 0.8)  # and to steps that do not get there yet
    step: float = 0.45  # the worth of a typical step of transport
    upgrading: float = 0.75  # and of a typical `upgrade 1`

    # Tiles
    income: ByStage = (1.0, 0.9, 0.95)  # the share of a use's worth that the tile's owner earns in a season
    prompt_income: float = 0.5  # the share of a better use that an upgrade brings in its own season
    trigger: float = 1.35  # the factor on the worth of abilities that are effects
    rule: float = 1.35  # on those that change a rule
    stand_in: float = 1.35  # and on stand-ins
    fit: float = 0.8  # how much a close fit counts in building, beside a step of transport
    open_road: float = 0.4  # and a road that is left open
    offering: float = 0.5  # the share of the best tile of the hand that another needs to be offered too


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
    """Raises ValueError unless the names are exactly those that `flatten` gives."""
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
