"""Drawing tiles.

A deck is never shuffled: each draw picks from what is left, so there is no order to hide. A featured tile
is in the first draw that can bring it, at a random place, and takes as much luck as any other.
"""

from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.filters import passing
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.steps import DeckStep, LayOut, SetOutBoats, TileChoice
from kfdsl.language.ast.unions import Step, TileFilter
from kfdsl.language.ruleset import Faces
from kfdsl.model.sorts import Sort


def left_in_deck(table: Table, deck: int) -> list[tuple[int, ...]]:
    dealt, players, counts = table.dealt, len(table.players), table.rules.player_counts
    if players not in counts:  # only in a position
        players = min(counts, key=lambda count: abs(count - len(table.players)))
    left = [
        faces for faces in table.rules.deck_contents.get((deck, players), ()) if not dealt >> faces[0] & 1
    ]
    return _with_featured_faces_up(table, left) if table.featured else left


def _with_featured_faces_up(table: Table, left: list[Faces]) -> list[Faces]:
    covered = 0
    for tile in table.featured:
        covered |= table.lookups.tiles[tile].drawn_with & ~(1 << tile)
    if not covered:
        return left
    kept = [tuple([face for face in faces if not covered >> face & 1]) for faces in left]
    return [faces for faces in kept if faces]


def draw_tiles(table: Table, deck: int | None, count: int, among: TileChoice | None = None) -> list[int]:
    """Draw so many tiles from a deck. A short deck gives what it has."""
    left = [] if deck is None else left_in_deck(table, deck)
    if among and among.only:
        left = _passing(among.only, left, table)
    due = _due(table, left)
    if len(due) > count and any(_is_choosy(table, step, deck) for step in table.rules.steps):
        due = due[: max(0, count)]  # only in this order is it known that the others find a later place
    if among and among.preferred:
        drawn = _draw(table, due, count)
        drawn += _draw(table, _passing(among.preferred, _undealt(table, left), table), count - len(drawn))
        return drawn + _draw(table, _undealt(table, left), count - len(drawn))
    if due:
        count = min(count, len(left))
        return [_draw_one_of(table, left, due, places) for places in range(count, 0, -1)]
    return _draw(table, left, count)


def draw_unseen(table: Table, deck: int, places: int = 1) -> list[int]:
    """One thing, if there is any, that not everyone sees. A featured tile is among the next `places`.

    Nobody may be able to tell who got a featured card. So it is kept for the open row, and if its deck has
    none, it is any one of the first cards drawn, of which there is one for each player.
    """
    left = left_in_deck(table, deck)
    due = _due(table, left)
    if not due:
        return _draw(table, left, 1)
    if table.rules.decks[deck].sort is Sort.CARD:
        if any(isinstance(step, LayOut) and step.deck == deck for step in table.rules.steps):
            return _draw(table, [faces for faces in left if faces not in due] or due, 1)
        players = len(table.players)
        drawn = len(table.rules.deck_contents[deck, players]) - len(left)
        places = max(places, players - drawn)
    return [_draw_one_of(table, left, due, min(places, len(left)))]


def _due(table: Table, left: list[Faces]) -> list[Faces]:
    """The featured tiles among these that have yet to come up."""
    if not table.awaited:
        return []
    return [(tile,) for tile in table.featured if table.awaited >> tile & 1 and (tile,) in left]


def _is_choosy(table: Table, step: Step, deck: int | None) -> bool:
    """Whether a step draws from the deck, and takes only some of its tiles."""
    if isinstance(step, SetOutBoats):
        return deck == table.rules.roles.boat and step.among.only is not None
    return isinstance(step, DeckStep) and step.deck == deck and step.among.only is not None


def _undealt(table: Table, left: list[Faces]) -> list[Faces]:
    return [faces for faces in left if not table.dealt >> faces[0] & 1]


def _draw_one_of(table: Table, left: list[Faces], due: list[Faces], places: int) -> int:
    """The first of so many places, each of which is as likely as the others to hold a tile that is due."""
    due = _undealt(table, due)
    others = [faces for faces in _undealt(table, left) if faces not in due]
    return _draw(table, due * max(1, len(others)) + others * (places - len(due)), 1)[0]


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
    """Note that a tile is out of its deck, for all to see."""
    faces = table.lookups.tiles[tile].drawn_with
    table.dealt |= faces
    table.shown |= faces
    if table.awaited:
        table.awaited &= ~faces


def put_on_offer(table: Table, tiles: list[int]) -> None:
    table.offer += tuple(tiles)
    for tile in tiles:
        show(table, tile)
        if table.journal is not None:
            table.note(EventKind.OFFER, tile=tile)
