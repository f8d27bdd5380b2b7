"""Icons, art, fonts and letters that pictures would silently go without."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.pieces import kinds_in
from kfdsl.packs.art import art_file
from kfdsl.packs.font import read_font
from kfdsl.packs.lints.context import LintContext, LintFinding
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.support.spelling import misspelt
from kfdsl.support.typeface import missing_letters
from kfdsl.yamlio.fields import as_word

ICON_NAMES = (
    "disc", "diamond", "triangle", "drop", "pentagon", "heart", "cross", "arch",
    "figure", "square", "barrel", "sack", "hoof", "star",
    "block", "pickaxe", "blade", "hammer", "key",
    "coin", "ingot", "rock", "log", "brick", "pot", "gem", "fish", "sheep", "pig", "cow", "grain",
    "crown", "flag", "house", "cabin", "annex", "scroll",
    "sail", "sprout", "sun", "moon", "leaf", "snowflake",
)  # fmt: skip
_MOST_LETTERS_QUOTED = 12


def unknown_icons(context: LintContext) -> Iterator[LintFinding]:
    for section in ("families", "pieces", "decks"):
        things = context.pack.content.map_at(section)
        written = (things.at(id, "icon") for id in things)
        for icon in map(as_word, (node for node in written if isinstance(node, str))):
            if icon not in ICON_NAMES:
                message, help = f'there is no icon called "{icon}"', f"the icons are {', '.join(ICON_NAMES)}"
                mistake = misspelt("unknown-icon", message, icon, icon.span, ICON_NAMES, help)
                yield LintFinding(replace(mistake, severity="warning"), context.tiles)


def unreadable_art(context: LintContext) -> Iterator[LintFinding]:
    for tile in context.tiles:
        if tile.art and isinstance(found := art_file(context.pack, tile.id, tile.art), Diagnostic):
            yield LintFinding(found, [tile])


def unreadable_font(context: LintContext) -> Iterator[LintFinding]:
    if isinstance(found := read_font(context.pack), Diagnostic):
        yield LintFinding(found, context.tiles)


def unprintable_letters(context: LintContext) -> Iterator[LintFinding]:
    return letters_not_in_typeface(context.pack, context.rules, context.tiles)


def letters_not_in_typeface(pack: Pack, rules: Ruleset, tiles: Sequence[Tile]) -> Iterator[LintFinding]:
    """Warn of letters that the typeface lacks, in all that is printed with these tiles."""
    font = read_font(pack)
    if isinstance(font, Diagnostic):
        return  # which letters it was to bring is not known
    own = font.letters if font else frozenset()
    texts: list[tuple[str, tuple[str, ...], Sequence[Tile]]] = [
        (rules.name, ("name",), tiles),
        (rules.note, ("note",), tiles),
    ]
    for section in ("families", "pieces", "decks", "seasons", "params", "numbers"):
        texts += [(id, (section, id), tiles) for id in pack.content.map_at(section)]
    for section, things in (("families", rules.pieces.families), ("pieces", rules.pieces.kinds)):
        for thing in things:
            names = {"name": thing.name, "plural": thing.plural}
            texts += [(text, (section, thing.id, key), tiles) for key, text in names.items() if text]
    for tile in tiles:
        tags = (rules.tags[tag] for tag in kinds_in(tile.tags))
        own_tags = " ".join(tag for tag in tags if tag != rules.decks[tile.deck].id)
        fields = {"name": tile.name, "note": tile.note, "tags": own_tags, "text": tile.front.text}
        texts += [(text, ("tiles", tile.id, field), [tile]) for field, text in fields.items()]
        if tile.back and tile.back.text != tile.front.text:
            texts.append((tile.back.text, ("tiles", tile.id, "upgraded", "text"), [tile]))
    for text, address, about in texts:
        if missing := "".join(letter for letter in missing_letters(text) if letter not in own):
            quoted = missing[:_MOST_LETTERS_QUOTED] + ("…" if missing[_MOST_LETTERS_QUOTED:] else "")
            lacking = f'the font "{rules.font}"' if font else "the typeface"
            message = f'{lacking} has no "{quoted}", so each such letter is printed as "?"'
            span = pack.provenance.get(address) or pack.provenance.get(address[:-1]) or Span(str(pack.path))
            help = (
                'copy a font that has them into the pack\'s folder, and name it, as in "font: fonts/bold.ttf"'
            )
            yield LintFinding(Diagnostic("unprintable-letters", message, span, help, "warning"), about)
