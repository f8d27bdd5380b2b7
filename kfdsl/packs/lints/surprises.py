"""Sentences and tiles that play, but do less than they seem to say, or something else."""

from collections.abc import Iterator

from kfdsl.language.ast.abilities import Occasion, Trigger
from kfdsl.language.ast.expressions import LARGEST_NUMBER, Operation
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.measures import CountPieces
from kfdsl.language.canonical import canonical
from kfdsl.language.ruleset import Tile
from kfdsl.packs.lints.context import Finding, LintContext, sides
from kfdsl.text.tiles import side_fields


def empty_tiles(context: LintContext) -> Iterator[Finding]:
    """Homes, boats and turn-order tiles have a job whatever they show. A tag that is counted is a job too."""
    roles = context.rules.roles
    for tile in context.tiles:
        does_something = any(True for side in tile.sides for _ in side.sentences())
        if does_something or tile.deck in (roles.home, roles.boat, roles.turn_order):
            continue
        if context.is_counted(tile):
            continue
        if span := context.own_place(tile, (), ("use",), ("score",), ("ability",)):
            message = f'"{tile.id}" does nothing: it has no use, score or ability'
            help = 'give it one, such as "score: 3"; if you did, indent that line under the tile'
            yield context.finding("empty-tile", message, span, help, [tile])


def idle_triggers(context: LintContext) -> Iterator[Finding]:
    for tile in context.tiles:
        is_won = (isinstance(one, Trigger) and one.occasion is Occasion.WIN for one in tile.front.abilities)
        if tile.deck == context.rules.roles.turn_order and any(is_won):
            message = f'"on win" waits until "{tile.id}" is kept, which a winning bid alone does not bring'
            help = 'to reward the winning bid in every season, write "on win bid"'
            yield context.finding("idle-trigger", message, context.place(tile, "ability"), help, [tile])


def uncounted_workers(context: LintContext) -> Iterator[Finding]:
    for tile in context.tiles:
        stored = _stored_on(tile)
        for keys, side in sides(tile):
            for key, sentences in side_fields(side).items():
                parts = (part for sentence in sentences for part in sentence.walk())
                counts = [part for part in parts if isinstance(part, CountPieces) and part.here]
                idle = [one for one in counts if one.kinds.name.bids and not one.kinds.mask & stored]
                if idle and not idle[0].kinds.mask & context.rules.pieces.on_tiles:
                    message = f'"{canonical(idle[0])}" leaves out workers who use the tile, so it is always 0'
                    help = f'for those of this use, write "count({canonical(idle[0].kinds)} placed)"'
                    yield context.finding(
                        "never-counted", message, context.place(tile, *keys, key), help, [tile]
                    )


def _stored_on(tile: Tile) -> int:
    """The kinds that its own sentences or its cargo can put on it."""
    mask = 0
    for sentence in tile.sentences():
        for given in sentence.footprint.goods_given:
            mask |= given.goods.mask if given.where is Where.HERE and not given.taken else 0
    for cargo in tile.cargo.values():
        mask |= cargo.mask
    return mask


def huge_numbers(context: LintContext) -> Iterator[Finding]:
    for tile in context.tiles:
        for keys, side in sides(tile):
            for key, sentences in side_fields(side).items():
                parts = (part for sentence in sentences for part in sentence.walk())
                if any(
                    isinstance(part, Operation) and abs(part.constant or 0) > LARGEST_NUMBER for part in parts
                ):
                    message = f'"{tile.id}" works out a number that is past {LARGEST_NUMBER:,}'
                    help = "it would drown all other points: write a smaller one"
                    yield context.finding(
                        "huge-number", message, context.place(tile, *keys, key), help, [tile]
                    )


def reordered_turn_order(context: LintContext) -> Iterator[Finding]:
    """New tiles come after inherited ones, even where they are meant to replace some that came first."""
    written = context.pack.content.map_at("tiles")
    tiles = [tile for tile in context.tiles if tile.deck == context.rules.roles.turn_order]
    new = [tile for tile in tiles if context.is_own(context.place(tile, "deck"))]
    ids = list(written)
    for kept in (tile for tile in tiles if new and tile not in new):
        at = ids.index(kept.id)
        if at and not written.has(ids[at - 1]):
            message = f'"{kept.id}" is inherited, so it picks before "{new[0].id}"'
            help = 'give the turn-order tiles their ranks, as in "order: 1"'
            yield context.finding("reordered-tiles", message, context.place(new[0]), help, tiles)
            return
