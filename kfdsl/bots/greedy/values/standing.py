"""The points that each player can expect from all that they have, as one of them judges it."""

from __future__ import annotations

from math import fsum
from typing import Final

from kfdsl.bots.greedy.values.added_points import attachment_points
from kfdsl.bots.greedy.values.herds import Herds
from kfdsl.bots.greedy.values.valuation import SeatValuation
from kfdsl.model.named_rules import TRANSPORT_OVER

_READINESS: Final = 0.3  # the share of a job's gain that counts once its pieces are there


def standing(valuation: SeatValuation) -> float:
    """The points that the valuation's own player can expect."""
    table, seat = valuation.table, valuation.seat
    holdings, inventory = valuation.holdings, valuation.inventory
    player, prices = table.players[seat], holdings.pack.prices[table.season]
    worths = [player.points + (valuation.forecast.measured() if holdings.measures else 0.0)]
    for kind, count in enumerate(table.pieces_of(seat)):
        if count and not table.lookups.in_fields >> kind & 1:
            worths.append(max(inventory.points[kind], prices[kind]) * count)
    for (tile, kind), rate in inventory.stores.items():
        worths.append(max(0.0, rate - inventory.points[kind]) * table.holds[tile][kind])
    for tile in player.owned + player.cards:
        for item in table.attached.get(tile, ()):
            worths.append(holdings.tiles[item].front + attachment_points(table, seat, tile, item) / 2)
    worths += [valuation.expected_upgrade(tile) for tile in holdings.upgradable + holdings.upgradable_later]
    worths += [*inventory.single_worths.values(), Herds(holdings, inventory, table).total()]
    jobs = valuation.job_list(table.rule(TRANSPORT_OVER, seat)).jobs
    worths += [_READINESS * gain / (1 + steps / 2) for _, gain, steps, _, _ in jobs]
    return fsum(worths) + _on_the_table(valuation, seat)


def lead_over_rivals(valuation: SeatValuation) -> float:
    """The player's standing, less a share of the rivals' mean, which goes by list prices."""
    table, rivals = valuation.table, valuation.table.seats_from(valuation.seat)[1:]
    prices, total = valuation.holdings.pack.prices[table.season], 0.0
    for rival in rivals:
        total += table.players[rival].points + _on_the_table(valuation, rival)
        total += fsum([prices[kind] * count for kind, count in enumerate(table.pieces_of(rival))])
    return standing(valuation) - valuation.weights.spite * total / max(1, len(rivals))


def _on_the_table(valuation: SeatValuation, seat: int) -> float:
    """The worth of a player's tiles and cards, their bids that lead, and the workers that will come back.

    A bid that leads is worth no less than its workers, or it would not have been made.
    """
    table, weights, tiles = valuation.table, valuation.weights, valuation.holdings.tiles
    player, prices = table.players[seat], valuation.holdings.pack.prices[table.season]
    total, stage = 0.0, valuation.stage
    for tile in player.owned + player.cards:
        total += tiles[tile].back if table.is_upgraded(tile) else tiles[tile].front
    for tile, site in table.sites.items():
        stake, is_heir = site.stake_of(seat), table.owners[tile] == seat
        if stake and (is_heir := site.stakes[-1].seat == seat):
            worth = weights.turn_order[stage] if tile in table.turn_order else valuation.tile_worth(tile)
            total += max(weights.bidding[stage] * worth, prices[stake.colour] * stake.workers)
        elif stake:
            total += min(1.0, weights.outbid[stage]) * prices[stake.colour] * stake.workers
        if is_heir and valuation.holdings.left:
            total += fsum([prices[colour] * count for colour, count in site.workers])
    return total
