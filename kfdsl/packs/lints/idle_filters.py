"""Filters that nothing passes."""

from collections.abc import Iterator, Sequence

from kfdsl.language.ast.abilities import Trigger
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.control import CopyUse
from kfdsl.language.ast.measures import CountAttachments, CountCards, CountTiles, Total
from kfdsl.language.ast.tile_filters import Has
from kfdsl.language.ast.unions import TileFilter
from kfdsl.language.ast.visits import CountTilesOf, Visit
from kfdsl.language.filter_outcomes import can_be_drawn, may_pass
from kfdsl.language.ruleset import Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.context import LintContext, LintFinding, finding

_OTHER_SORTS = {
    Sort.TILE: 'for cards write "count(cards where ...)", and for attachments "has(...)"',
    Sort.CARD: "name a deck or a tag of cards",
    Sort.ATTACHMENT: "name a deck or a tag of attachments",
}


def never_fits(context: LintContext) -> Iterator[LintFinding]:
    rules = context.rules
    hosts = [tile for tile in context.in_play if tile.sort is Sort.TILE]
    hosts = [tile for tile in hosts if context.timeline.built(tile) is not None]
    for tile in context.tiles:
        if tile.fits and not any(may_pass(tile.fits, host, rules) for host in hosts):
            message = (
                f'"{tile.id}" fits nowhere: no tile that can be in a village is "{context.quoted(tile.fits)}"'
            )
            help = 'name tiles that can be built, or delete "fits" to let it go on any'
            if span := context.own_place(tile, ("fits",)):
                yield finding("never-fits", message, span, help, [tile])


def idle_step_filters(context: LintContext) -> Iterator[LintFinding]:
    rules = context.rules
    for draw in context.timeline.draws:
        left = [tile for tile in context.tiles if tile.deck == draw.deck]
        for word, filter in (("where", draw.among.only), ("preferring", draw.among.preferred)):
            if filter and left and not (left := [one for one in left if can_be_drawn(filter, one, rules)]):
                span = context.place_of_step(context.timeline.steps[draw.moment])
                deck = rules.decks[draw.deck].id
                message = f'"{word} {context.quoted(filter)}" finds no tile in the deck "{deck}"'
                help = "name a tag that its tiles have: in a deck, none is upgraded or lies next to another"
                if context.is_own(span):
                    yield finding("idle-filter", message, span, help, context.tiles)


def idle_filters(context: LintContext) -> Iterator[LintFinding]:
    def any_passes(filter: TileFilter, tiles: Sequence[Tile]) -> bool:
        return any(may_pass(filter, tile, context.rules) for tile in tiles)

    for written in context.own_sentences:
        for part in written.sentence.walk():
            filter, sort, needs_a_use = _sought_by(part)
            if filter is None:
                continue
            of_the_sort = [tile for tile in context.rules.tiles if tile.sort is sort]
            if not any_passes(filter, [tile for tile in of_the_sort if tile.has_use or not needs_a_use]):
                noun = "tile with a use" if needs_a_use else sort
                message = f'{written.subject} looks for "{context.quoted(filter)}", and no {noun} is that'
                others = [tile for tile in context.tiles if tile.sort is not sort]
                help = 'name what some of them are; "and" asks for both, and "or" for either'
                help = _OTHER_SORTS[sort] if any_passes(filter, others) else help
                yield context.about(written, "idle-filter", message, help)


def _sought_by(part: Construct) -> tuple[TileFilter | None, Sort, bool]:
    """What a part looks for: its filter, the sort that this picks from, and whether it needs a use."""
    if isinstance(part, CountTiles | CountTilesOf | Visit | Total | CopyUse | Trigger):
        return part.filter, Sort.TILE, isinstance(part, CopyUse | Trigger)
    if isinstance(part, CountAttachments | Has):
        return part.filter, Sort.ATTACHMENT, False
    return part.filter if isinstance(part, CountCards) else None, Sort.CARD, False
