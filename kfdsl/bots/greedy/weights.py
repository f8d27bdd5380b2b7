"""The figures that the bots' judgement rests on. They were tuned by self-play."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """A worth is in points, and a share is a part of 1."""

    worker: float = 2.2  # the worth of a worker
    last_worker: float = 1.0  # the same in the last season, after which it cannot be spent
    scarcity: float = 0.6  # how much dearer the last workers of a colour are
    rare_colour: float = 1.1  # the factor on getting a colour that is not drawn blind
    safe_bid: float = 1.4  # the factor on a bid in such a colour, which few can answer
    outbid: float = 0.35  # the share of its worth that an outbid worker keeps
    own_tile: float = 0.95  # the share of its worth that a worker keeps on a tile that sends it back
    rival_tile: float = 0.2  # and that it costs on top, on a tile that hands it to a rival
    bidding: float = 1.05  # the factor on every tile's worth
    last_bidding: float = 0.65  # the same in the last season
    jump: float = 0.1  # the share of a tile's worth to bid at once
    first_pick: float = 7.0  # the worth of choosing a cargo first
    last_pick: float = 4.5  # the worth of choosing first among boats that are kept, with the marker

    screen_piece: float = 1.25  # the worth of a spare piece kept behind the screen
    tile_piece: float = 1.1  # and of one kept on tiles
    last_piece: float = 0.55  # the share of those that is left in the last season
    growth: float = 0.55  # how many pieces of each kind a season brings
    hope: float = 0.4  # the chance of winning a tile of the hand
    lead: float = 0.8  # and of keeping the lead in a bid
    effort: float = 1.15  # how many more pieces a player gathers for a line, once it is theirs
    stored: float = 0.2  # the share of its points that a piece has before it lies where it scores
    reach: float = 0.25  # the share of a player's loose pieces that will get there
    kept_workers: float = 3.4  # how many workers of each colour a player can keep for a line
    missing: float = 0.3  # the share of an upgrade's gain that goes to the pieces that it lacks

    upgrade: float = 0.5  # the chance that a tile gets upgraded
    late_upgrade: float = 0.35  # the same with one season to do it in
    errand: float = 0.85  # the share of an upgrade's gain that goes to the use that makes it
    progress: float = 0.9  # and to steps that do not get there yet
    step: float = 0.4  # the worth of a typical step of transport
    upgrading: float = 0.75  # and of a typical `upgrade 1`
    custom: float = 0.95  # the share of a use's worth that the tile's owner earns in a season
    ability: float = 1.35  # the factor on every ability's worth
    spite: float = 0.7  # what the rivals' gain of a point each costs
    offering: float = 0.4  # the share of the best tile of the hand that another needs to be offered too
