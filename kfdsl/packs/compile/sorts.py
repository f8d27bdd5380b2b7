"""Keys and sentences that only some sorts of tile can have: cards, attachments, boats and ranked tiles."""

from collections.abc import Iterator

from kfdsl.language.ast.abilities import Occasion, Trigger
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ast.items import DiscardThis, SwapBoat
from kfdsl.language.ast.scores import Once
from kfdsl.language.ast.visits import Visit
from kfdsl.language.ruleset import Roles, Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.models import TileForm
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.text.phrases import with_article

_OF_TILES = ("use", "roads", "water", "upgraded", "rules", "other_face", "instead_of")
_OF_ATTACHMENTS = ("cost", "fits")
_HELP = {
    "use": 'give it an ability such as "in your turn (...)"',
    "rules": 'give it an ability such as "rule use.max += 1"',
}


def misfits(tile: Tile, form: TileForm, roles: Roles) -> Iterator[Diagnostic]:
    source, sort = form.source, with_article(tile.sort)
    for key in (
        *(() if tile.sort is Sort.TILE else _OF_TILES),
        *(() if tile.sort is Sort.ATTACHMENT else _OF_ATTACHMENTS),
    ):
        if source.has(key):
            is_upgrade_cost = key == "cost" and tile.sort is Sort.TILE
            help = 'the cost of an upgrade goes under "upgraded", indented further' if is_upgrade_cost else ""
            help = help or _HELP.get(key, 'delete this, or see "holds" under "decks"')
            code = "unknown-key" if tile.sort is Sort.TILE else "wrong-sort"
            yield Diagnostic(code, f'{sort} has no key "{key}"', source.written[key].span, help)
    if tile.order and tile.deck not in (roles.home, roles.turn_order):
        message = 'only homes and turn-order tiles have an "order"'
        yield Diagnostic("wrong-sort", message, source.written["order"].span, "delete this")
    if tile.sort is Sort.CARD and sum(isinstance(line, Once) for line in tile.front.score) > 1:
        message = 'a card is finished by one "for" line, and this has several'
        yield Diagnostic("wrong-sort", message, source.written["score"].span, 'join their goods with "and"')
    for sentence in tile.sentences():
        if fault := misplaced(sentence, tile.sort, tile.deck == roles.boat):
            key = next(key for key in ("ability", "score", "use", "upgraded", "deck") if source.has(key))
            yield Diagnostic(
                "wrong-sort", f'"{tile.id}" is {fault}', source.written[key].span, "leave that out"
            )
            return


def misplaced(part: Construct, sort: Sort, is_boat: bool, is_elsewhere: bool = False) -> str | None:
    """What a tile is, if that keeps it from having this sentence. A part may be on a tile that it picks."""
    if isinstance(part, DiscardThis):
        return None if sort is Sort.CARD else 'no card, so it cannot say "discard this card"'
    is_of_a_boat = isinstance(part, SwapBoat) or (
        isinstance(part, Trigger) and part.occasion is Occasion.TAKE_THIS_CARGO
    )
    if is_of_a_boat and not is_boat:
        return 'no boat that brings cargo, so it cannot speak of "this boat" or "this cargo"'
    if (
        sort is Sort.CARD
        and not is_elsewhere
        and (Fact.HERE in part.own.reads or getattr(part, "here", False))
    ):
        return "a card, which lies in no village, so it cannot speak of its place"
    body = part.effect if isinstance(part, Visit) else None
    faults = (misplaced(inner, sort, is_boat, is_elsewhere or inner is body) for inner in part.parts())
    return next(filter(None, faults), None)
