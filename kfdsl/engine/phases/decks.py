"""Drawing tiles.

A deck is never shuffled: each draw picks from what is left, so there is no order to hide.
"""

from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.table import Table


def left_in_deck(table: Table, deck: int) -> list[tuple[int, ...]]:
    dealt, players, counts = table.dealt, len(table.players), table.rules.player_counts
    if players not in counts:  # only in a position
        players = min(counts, key=lambda count: abs(count - len(table.players)))
    return [
        faces for faces in table.rules.deck_contents.get((deck, players), ()) if not dealt >> faces[0] & 1
    ]


def draw_tiles(table: Table, deck: int | None, count: int) -> list[int]:
    """A short deck gives what it has."""
    left = [] if deck is None else left_in_deck(table, deck)
    tiles = []
    for _ in range(min(count, len(left))):
        tile = table.chance.tile(left)
        table.dealt |= table.lookups.tiles[tile].faces
        tiles.append(tile)
    return tiles


def show(table: Table, tile: int) -> None:
    """The tile is out of its deck, for all to see."""
    faces = table.lookups.tiles[tile].faces
    table.dealt |= faces
    table.shown |= faces


def put_on_offer(table: Table, tiles: list[int]) -> None:
    table.offer += tuple(tiles)
    table.revision += 1
    for tile in tiles:
        show(table, tile)
        if table.journal is not None:
            table.note(EventKind.OFFER, tile=tile)
