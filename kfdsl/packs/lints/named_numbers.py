"""A side may name any number, so a slip in one is no error."""

from collections import Counter
from collections.abc import Iterator

from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ast.measures import NamedNumber, Total
from kfdsl.language.ruleset import Tile
from kfdsl.model.named_rules import Rule
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.context import LintContext, LintFinding, finding
from kfdsl.packs.lints.tags import is_one_slip_from
from kfdsl.support.diagnostics import Span
from kfdsl.support.spelling import guess_or


def stray_numbers(context: LintContext) -> Iterator[LintFinding]:
    """Warn of a named number that nothing reads, or that resembles one which is given in more places."""
    read = {part.rule.id for part in context.constructs if isinstance(part, NamedNumber)}
    read |= {part.number.id for part in context.constructs if isinstance(part, Total) and part.number}
    given = list(_declarations(context))
    places = Counter(id for id, _, _ in given)
    for id in places:
        own = [(span, tile) for name, span, tile in given if name == id and context.is_own(span)]
        if not own:
            continue
        span, tiles = own[0][0], [tile for _, tile in own if tile] or context.tiles
        likelier = (other for other in sorted(read) if places[other] > places[id])
        if id not in read:
            help = guess_or(id, sorted(read), f'read it, as in "total({id})", or delete it')
            yield finding("unused-number", f'no sentence reads the number "{id}"', span, help, tiles)
        elif guess := next((other for other in likelier if is_one_slip_from(id, other)), None):
            message = f'"{id}" is a number of its own, and does not count as "{guess}"'
            yield finding("stray-number", message, span, f'did you mean "{guess}"?', tiles)


def unset_numbers(context: LintContext) -> Iterator[LintFinding]:
    """A sentence reads its own side's value or the pack's, and never another tile's."""
    changed = {part.rule for part in context.constructs if isinstance(part, RuleChange)}
    for written in context.own_sentences:
        tile = written.tile
        if not (
            tile.sort is not Sort.ATTACHMENT
            if tile
            else written.keys[:1] in (("score",), ("tiebreak",), ("goal",))
        ):
            continue  # it may be carried out on any tile
        for rule in (part.rule for part in written.sentence.walk() if isinstance(part, NamedNumber)):
            if rule.index not in context.rules.rules and rule not in changed and not _has(tile, rule):
                message = f'{written.subject} has no number "{rule.id}" of its own, so that is always 0'
                help = f'for those of the village, write "total({rule.id})"; or give it under "numbers"'
                yield context.about(written, "never-counted", message, help)


def _has(tile: Tile | None, rule: Rule) -> bool:
    return tile is not None and any(rule in dict(side.numbers) for side in tile.sides)


def _declarations(context: LintContext) -> Iterator[tuple[str, Span, Tile | None]]:
    for written in context.sentences:
        if written.keys[-2:-1] == ("numbers",):
            above = ("tiles", written.tile.id) if written.tile else ()
            numbers = context.pack.content.map_at(*above, *written.keys[:-1])
            yield written.keys[-1], numbers.written[written.keys[-1]].span, written.tile
