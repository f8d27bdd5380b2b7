"""Drawing tiles.

A deck is never shuffled: each draw picks from what is left, so there is no order to hide.
"""

from kfdsl.engine.state.evaluate import passing
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.steps import TileChoice
from kfdsl.language.ast.unions import TileFilter
from kfdsl.language.ruleset import Faces


def left_in_deck(table: Table, deck: int) -> list[tuple[int, ...]]:
    dealt, players, counts = table.dealt, len(table.players), table.rules.player_counts
    if players not in counts:  # only in a position
        players = min(counts, key=lambda count: abs(count - len(table.players)))
    return [
        faces for faces in table.rules.deck_contents.get((deck, players), ()) if not dealt >> faces[0] & 1
    ]


def draw_tiles(table: Table, deck: int | None, count: int, among: TileChoice | None = None) -> list[int]:
    """A short deck gives what it has."""
    left = [] if deck is None else left_in_deck(table, deck)
    if among and among.only:
        left = _passing(among.only, left, table)
    if among and among.preferred:
        first = _draw(table, _passing(among.preferred, left, table), count)
        return first + _draw(
            table, [faces for faces in left if not table.dealt >> faces[0] & 1], count - len(first)
        )
    return _draw(table, left, count)


def _passing(filter: TileFilter, left: list[Faces], table: Table) -> list[Faces]:
    kept = [tuple(passing(filter, list(faces), table, Scope(table.start))) for faces in left]
    return [faces for faces in kept if faces]


def _draw(table: Table, left: list[Faces], count: int) -> list[int]:
    tiles = []
    for _ in range(min(count, len(left))):
        tile = table.chance.tile(left)
        table.dealt |= table.lookups.tiles[tile].drawn_with
        tiles.append(tile)
    return tiles


def show(table: Table, tile: int) -> None:
    """The tile is out of its deck, for all to see."""
    faces = table.lookups.tiles[tile].drawn_with
    table.dealt |= faces
    table.shown |= faces


def put_on_offer(table: Table, tiles: list[int]) -> None:
    table.offer += tuple(tiles)
    for tile in tiles:
        show(table, tile)
        if table.journal is not None:
            table.note(EventKind.OFFER, tile=tile)
