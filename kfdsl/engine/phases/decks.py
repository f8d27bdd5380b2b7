"""Drawing tiles.

A deck is never shuffled: each draw picks from what is left, so there is no order to hide.
"""

from kfdsl.engine.state.events import Happening
from kfdsl.engine.state.table import Table


def faces_of(table: Table, tile: int) -> int:
    """A bit mask of the tile and its other face."""
    other = table.rules.tiles[tile].other_face
    return 1 << tile if other is None else 1 << tile | 1 << other


def cards_left(table: Table, deck: int) -> list[tuple[int, ...]]:
    dealt, players, counts = table.dealt, len(table.players), table.rules.player_counts
    if players not in counts:  # only in a position
        players = min(counts, key=lambda count: abs(count - len(table.players)))
    return [card for card in table.rules.cards.get((deck, players), ()) if not dealt >> card[0] & 1]


def draw_tiles(table: Table, deck: int | None, count: int) -> list[int]:
    """A short deck gives what it has."""
    cards = [] if deck is None else cards_left(table, deck)
    tiles = []
    for _ in range(min(count, len(cards))):
        tile = table.chance.tile(cards)
        table.dealt |= faces_of(table, tile)
        tiles.append(tile)
    return tiles


def show(table: Table, tile: int) -> None:
    """The tile is out of its deck, for all to see."""
    faces = faces_of(table, tile)
    table.dealt |= faces
    table.shown |= faces


def put_on_offer(table: Table, tiles: list[int]) -> None:
    table.offer += tuple(tiles)
    for tile in tiles:
        show(table, tile)
        if table.journal is not None:
            table.note(Happening.OFFER, tile=tile)
