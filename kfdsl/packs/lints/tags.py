"""A tile may carry any tag, so a slip in one is no error."""

from collections import Counter
from collections.abc import Iterator

from kfdsl.language.ast.tile_filters import Tagged
from kfdsl.model.pieces import kinds_in
from kfdsl.packs.lints.context import LintContext, LintFinding
from kfdsl.support.diagnostics import Diagnostic, Fix
from kfdsl.yamlio.fields import as_names, as_word


def stray_tags(context: LintContext) -> Iterator[LintFinding]:
    """A tag that nothing counts, and that resembles a deck, a counted tag, or a tag that more tiles carry."""
    rules = context.rules
    meant = {rules.tags[part.tag] for part in context.constructs if isinstance(part, Tagged)}
    meant |= {deck.id for deck in rules.decks}
    carriers = Counter(rules.tags[tag] for tile in context.tiles for tag in kinds_in(tile.tags))
    guesses = {
        tag: other
        for tag in carriers.keys() - meant
        for other in rules.tags
        if (other in meant or carriers[other] > carriers[tag]) and is_one_slip_from(tag, other)
    }
    for tile in context.tiles if guesses else ():
        written = context.pack.content.at("tiles", tile.id, "tags")
        for tag in map(as_word, as_names(written) if isinstance(written, str | list) else ()):
            if (guess := guesses.get(tag)) and context.is_own(tag.span):
                message, help = f'no sentence counts the tag "{tag}"', f'did you mean "{guess}"?'
                fix = Fix(tag.span, guess, certain=False)
                yield LintFinding(
                    Diagnostic("stray-tag", message, tag.span, help, "warning", fix=fix), [tile]
                )


def is_one_slip_from(tag: str, other: str) -> bool:
    """One letter added, dropped or changed, or two swapped. A new initial or digit is no slip."""
    same = next(at for at in range(len(tag) + 1) if tag[: at + 1] != other[: at + 1])
    one, two = tag[same:], other[same:]
    if not same or any(map(str.isdigit, one[:1] + two[:1])):
        return False
    return one[1:] in (two, two[1:]) or one == two[1:] or one == two[1::-1] + two[2:]
