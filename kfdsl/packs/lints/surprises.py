"""Sentences and tiles that play, but do less than they seem to say, or something else."""

from collections.abc import Iterator
from itertools import pairwise

from kfdsl.language.ast.expressions import LARGEST_NUMBER, Operation
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Bundle
from kfdsl.language.ast.measures import CountPieces
from kfdsl.language.parsing.lexer import tokenize
from kfdsl.language.ruleset import Tile
from kfdsl.language.vocabulary import find
from kfdsl.model.pieces import kinds_in, mask_of
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.context import LintContext, LintFinding, finding, sides
from kfdsl.packs.merge.patching import RemovedTile
from kfdsl.text.tiles import side_fields


def empty_tiles(context: LintContext) -> Iterator[LintFinding]:
    """Warn of tiles that do nothing. To be a home, a boat or a turn-order tile, or counted, is a job."""
    roles = context.rules.roles
    for tile in context.tiles:
        does_something = any(side.numbers or list(side.sentences()) for side in tile.sides)
        if does_something or tile.deck in (roles.home, roles.boat, roles.turn_order):
            continue
        if context.is_counted(tile):
            continue
        if span := context.own_place(tile, (), ("use",), ("score",), ("ability",)):
            keys = "use, score or ability" if tile.sort is Sort.TILE else "score or ability"
            message = f'"{tile.id}" does nothing: it has no {keys}'
            help = 'give it one, such as "score: 3"; if you did, indent that line under the tile'
            yield finding("empty-tile", message, span, help, [tile])


def uncounted_workers(context: LintContext) -> Iterator[LintFinding]:
    for tile in (tile for tile in context.tiles if tile.sort is Sort.TILE):
        stored = _stored_on(tile)
        for keys, side in sides(tile):
            for key, sentences in side_fields(side).items():
                parts = (part for sentence in sentences for part in sentence.walk())
                counts = [part for part in parts if isinstance(part, CountPieces) and part.here]
                idle = [one for one in counts if one.kinds.name.bids and not one.kinds.mask & stored]
                if idle and not idle[0].kinds.mask & context.rules.pieces.on_tiles:
                    message = (
                        f'"{context.quoted(idle[0])}" leaves out workers who use the tile, so it is always 0'
                    )
                    help = f'for those of this use, write "count({context.quoted(idle[0].kinds)} placed)"'
                    yield finding("never-counted", message, context.place(tile, *keys, key), help, [tile])


def _stored_on(tile: Tile) -> int:
    """The kinds that its own sentences or its cargo can put on it."""
    given = (each for sentence in tile.sentences() for each in sentence.footprint.goods_given)
    stored = (each.goods for each in given if each.where is Where.HERE and not each.taken)
    return mask_of(kind for goods in (*stored, *tile.cargo.values()) for kind in kinds_in(goods.mask))


def huge_numbers(context: LintContext) -> Iterator[LintFinding]:
    for written in context.sentences:
        results = (part.constant or 0 for part in written.sentence.walk() if isinstance(part, Operation))
        if any(abs(result) > LARGEST_NUMBER for result in results):
            message = f"{written.subject} works out a number that is past {LARGEST_NUMBER:,}"
            help = "it would drown all other numbers: write a smaller one"
            yield context.about(written, "huge-number", message, help)


def ambiguous_exceptions(context: LintContext) -> Iterator[LintFinding]:
    """Warn of "any resource except gold and iron", in which the iron is one more piece."""
    vocabulary = context.pack.vocabulary
    for written in context.own_sentences:
        bundles = (part for part in written.sentence.walk() if isinstance(part, Bundle))
        for lot, following in (pair for bundle in bundles for pair in pairwise(bundle.lots)):
            added = following.kinds.name
            if not (lot.kinds.excepted and added.mask & lot.kinds.mask):
                continue
            left_out = lot.kinds.excepted[-1]
            for text in context.texts_of(written):
                words = [lexeme.text for lexeme in tokenize(text, vocabulary.compounds)]
                meant = [find(word, vocabulary.pieces.names) or word for word in words]
                if any(meant[at : at + 4] == ["except", left_out, "and", added] for at in range(len(words))):
                    message = f'"and {added.id}" is not left out: it adds 1 {added.noun} to the goods'
                    help = f'write "except {left_out.id} except {added.id}", or else "and 1 {added.id}"'
                    yield context.about(written, "ambiguous-except", message, help)


def reordered_turn_order(context: LintContext) -> Iterator[LintFinding]:
    """Warn that new turn-order tiles come last, where they are meant to replace some that came first."""
    rules, written = context.rules, context.pack.content.map_at("tiles")
    tiles = {tile.id: tile for tile in context.tiles if tile.deck == rules.roles.turn_order}
    if not tiles:
        return
    deck = rules.decks[next(iter(tiles.values())).deck].id
    declared = [
        id
        for id, node in written.items()
        if id in tiles or (isinstance(node, RemovedTile) and node.deck == deck)
    ]
    unranked = [tile for tile in tiles.values() if not tile.order]
    new = [tile for tile in unranked if context.is_own(context.place(tile, "deck"))]
    for kept in (tile for tile in unranked if tile not in new):
        rank = rules.ranks[kept.index]
        passed = [tile for tile in new if rules.ranks[tile.index] > rank]
        earlier = declared[: declared.index(kept.id)]
        if passed and rank <= len(earlier) and not set(earlier) <= tiles.keys():
            message = f'"{kept.id}" is inherited, so it picks before "{passed[0].id}"'
            help = 'give the turn-order tiles their ranks, as in "order: 1"'
            yield finding("reordered-tiles", message, context.place(passed[0]), help, [*tiles.values()])
            return
