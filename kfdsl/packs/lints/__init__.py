"""Warnings about a pack that plays, but probably not as its designer meant.

A lint is a function from a `LintContext` to its findings. To add one, list it in `_LINTS`, add its code to
`CODES`, and explain the code in explanations/lints.yaml.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kfdsl.packs.files import Overlays
from kfdsl.packs.lints import (
    action_loops,
    appearance,
    idle_abilities,
    idle_auction,
    idle_filters,
    named_numbers,
    reach,
    repeats,
    shortages,
    surprises,
    tags,
    trades,
    upgrades,
)
from kfdsl.packs.lints.context import LintContext
from kfdsl.packs.load import Pack, PackSource, open_pack
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.support.spelling import misspelt
from kfdsl.yamlio import limits
from kfdsl.yamlio.fields import as_names, as_text

CODES = (
    "free-trade", "idle-cargo", "late-upgrade", "never-offered", "never-placed", "never-used",
    "pointless-upgrade", "roadless-upgrade", "short-deck", "stray-tag", "twin-tiles", "unknown-icon",
    "unproduced-cost", "unproduced-score", "unreadable-art", "unused-param", "worse-upgrade",
    "unprintable-letters", "empty-tile", "idle-trigger", "never-counted", "huge-number", "reordered-tiles",
    "unreadable-font", "never-fits", "idle-filter", "action-loop", "unused-number", "stray-number",
    "ambiguous-except", "idle-bid", "shut-tile",
)  # fmt: skip

_LINTS = (
    reach.never_offered,
    reach.never_placed,
    reach.never_used,
    reach.idle_cargo,
    shortages.short_decks,
    shortages.unproduced_costs,
    shortages.unproduced_scores,
    upgrades.late_upgrades,
    upgrades.roadless_upgrades,
    upgrades.worse_upgrades,
    trades.free_trades,
    repeats.twin_tiles,
    repeats.unused_params,
    tags.stray_tags,
    surprises.empty_tiles,
    idle_abilities.idle_abilities,
    idle_auction.idle_bids,
    idle_auction.shut_tiles,
    idle_filters.never_fits,
    idle_filters.idle_step_filters,
    idle_filters.idle_filters,
    action_loops.action_loops,
    named_numbers.stray_numbers,
    named_numbers.unset_numbers,
    surprises.ambiguous_exceptions,
    surprises.uncounted_workers,
    surprises.huge_numbers,
    surprises.reordered_turn_order,
    appearance.unknown_icons,
    appearance.unreadable_art,
    appearance.unreadable_font,
    appearance.unprintable_letters,
)


def check_pack(pack: PackSource, settings: Iterable[str] = (), overlays: Overlays | None = None) -> Pack:
    """Open a pack as `open_pack` does. One without errors has its warnings among its diagnostics."""
    opened = open_pack(pack, settings, overlays)
    return replace(opened, diagnostics=(*opened.diagnostics, *_warnings_of(opened)))


def _warnings_of(pack: Pack) -> list[Diagnostic]:
    """The warnings that no tile allows, in the order of their places. A pack with errors has none."""
    if pack.ruleset is None:
        return []
    context = LintContext(pack, pack.ruleset)
    found = [
        finding.warning
        for lint in _LINTS
        for finding in lint(context)
        if not any(finding.warning.code in tile.allow for tile in finding.tiles)
    ]
    warnings = dict.fromkeys([*found, *_unknown_codes(context)])
    return sorted(warnings, key=lambda warning: warning.span)[: limits.MISTAKES]


def _unknown_codes(context: LintContext) -> Iterator[Diagnostic]:
    for tile in context.tiles:
        allowed = context.pack.content.at("tiles", tile.id, "allow")
        for code in map(as_text, as_names(allowed) if allowed and tile.allow else ()):
            spelt = "-".join(code.lower().replace("_", " ").split())
            if spelt not in CODES:
                mistake = misspelt(
                    "unknown-warning", f'there is no warning called "{code}"', spelt, code.span, CODES
                )
                yield replace(mistake, severity="warning")
