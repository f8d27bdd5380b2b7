"""What the pack changes, as `kfdsl diff` says it, with the unsaved edits in it."""

from contextlib import suppress
from dataclasses import asdict

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.tools.diff import differences, inherited_game
from kfdsl.packs.tools.rules_sheet import rules_sheet
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import PackError


def changes(workshop: Workshop, since_save: bool) -> list[Json] | None:
    """The differences from what the pack extends, or from its files. None if that is no sound game."""
    after = workshop.playable_rules()
    before = workshop.saved.pack.ruleset if since_save else extended_game(workshop)
    if before is None:
        return None
    return [
        {
            "kind": each.kind,
            "id": each.id,
            "change": each.change,
            "heading": each.heading,
            "details": each.details(),
        }
        for each in differences(before, after)
    ]


def sheet_sections(workshop: Workshop) -> list[Json] | None:
    """The rules sheet, or None if the pack extends no sound game."""
    rules, parent = workshop.playable_rules(), extended_game(workshop)
    return [asdict(section) for section in rules_sheet(parent, rules)] if parent else None


def extended_game(workshop: Workshop) -> Ruleset | None:
    with suppress(PackError):  # a parent need not be a whole game
        return inherited_game(workshop.pack)
    return None
