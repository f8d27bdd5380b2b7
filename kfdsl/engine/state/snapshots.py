"""Snapshots of zones, under which whatever was worked out from those zones can be kept.

A cache compares what the zones hold, so no effect has to mark what it wrote. Counters of writes would not do:
two copies of a game would count alike, and a view's counters would tell of hidden moves.
"""

from typing import Final

from kfdsl.engine.state.state import NOBODY, Player, State
from kfdsl.language.ast.footprint import Fact

# Members of a Flag are slow to look up and to combine.
_SEASON: Final[int] = Fact.SEASON.value
_ORDER: Final[int] = Fact.ORDER.value
_PIECES: Final[int] = Fact.PIECES.value
_TILES: Final[int] = Fact.TILES.value
_LAYOUT: Final[int] = Fact.LAYOUT.value
_ATTACHMENTS: Final[int] = Fact.ATTACHMENTS.value
_CARDS: Final[int] = Fact.CARDS.value
_POINTS: Final[int] = Fact.POINTS.value
_BIDS: Final[int] = Fact.BIDS.value
_MARKET: Final[int] = Fact.MARKET.value
_POOLS: Final[int] = Fact.POOLS.value
_RULES: Final[int] = Fact.RULES.value
_RIVALS: Final[int] = Fact.RIVALS.value


def snapshot(state: State, facts: Fact, seat: int) -> tuple[object, ...]:
    """What the zones behind these facts hold for one player. It is equal for as long as they are unchanged.

    A sentence on a tile in a rival's village reads that village, so ask for it with RIVALS.
    """
    wanted: int = facts.value
    if wanted & _RULES:
        wanted |= state.lookups.behind_rules
    parts: list[object] = []
    if wanted & _SEASON:
        parts.append(state.season)
    if wanted & _ORDER:
        parts += (state.start, state.boat_order)
    if wanted & _BIDS:
        parts += (state.sites.copy(), state.order_bids, state.precedence)
    if wanted & _MARKET:
        parts += (state.offer, state.turn_order, state.boats, state.row, state.discards)
        parts += (state.face_down, state.face_down_on, state.dealt, state.shown)
    if wanted & _POOLS:
        parts += (state.bag[:], state.supply[:], state.spent)
    if wanted & _PIECES:
        parts += (state.holds[:], state.arriving, state.is_marker_won)
    if wanted & _ATTACHMENTS:
        attached = state.attached
        if attached and not wanted & _RIVALS:
            attached = {host: attached[host] for host in attached if state.owners[host] in (seat, NOBODY)}
        parts.append(attached)
    if wanted & _RIVALS:
        for player in state.players:
            _add_players(parts, state, player, wanted)
    else:
        _add_players(parts, state, state.players[seat], wanted)
    return tuple(parts)


def _add_players(parts: list[object], state: State, player: Player, wanted: int) -> None:
    if wanted & _PIECES:
        parts += (player.screen[:], player.herds, player.assigned)
    if wanted & _TILES:
        upgraded = state.upgraded
        parts += (player.owned, [tile for tile in player.owned if upgraded >> tile & 1])
    if wanted & (_TILES | _LAYOUT | _PIECES):
        parts.append(player.village)
    if wanted & _CARDS:
        parts += (player.cards, player.hand, player.packet, player.chosen)
    if wanted & _POINTS:
        parts.append(player.points)
    if wanted & _BIDS:
        parts += (player.done, player.has_passed)
