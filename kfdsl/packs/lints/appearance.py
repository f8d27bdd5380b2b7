"""Icons and art that pictures would silently go without."""

from collections.abc import Iterator
from dataclasses import replace

from kfdsl.packs.art import art_file
from kfdsl.packs.lints.context import Finding, Survey
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.spelling import misspelt
from kfdsl.yamlio.fields import as_word

ICON_NAMES = (
    "disc", "diamond", "triangle", "drop", "pentagon", "heart", "cross", "arch",
    "figure", "square", "barrel", "sack", "star",
    "block", "pickaxe", "blade", "hammer", "key",
    "coin", "ingot", "rock", "log", "brick", "pot", "gem", "fish", "sheep", "grain",
    "crown", "flag", "house", "sail", "sprout", "sun", "moon", "leaf", "snowflake",
)  # fmt: skip


def unknown_icons(survey: Survey) -> Iterator[Finding]:
    for section in ("families", "pieces", "decks"):
        things = survey.pack.content.table(section)
        written = (things.at(id, "icon") for id in things)
        for icon in map(as_word, (node for node in written if isinstance(node, str))):
            if icon not in ICON_NAMES:
                message, help = f'there is no icon called "{icon}"', f"the icons are {', '.join(ICON_NAMES)}"
                mistake = misspelt("unknown-icon", message, icon, icon.span, ICON_NAMES, help)
                yield Finding(replace(mistake, severity="warning"), survey.tiles)


def unreadable_art(survey: Survey) -> Iterator[Finding]:
    for tile in survey.tiles:
        if tile.art and isinstance(found := art_file(survey.pack, tile.id, tile.art), Diagnostic):
            yield Finding(found, [tile])
