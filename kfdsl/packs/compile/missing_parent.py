"""A name that only a shipped pack declares, such as an expansion's piece, wants that pack under `extends`."""

import re
from dataclasses import replace

from kfdsl.language.vocabulary import find
from kfdsl.packs.shipped_tiles import shipped_files
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.yamlio.nodes import MapNode

_SECTIONS = {
    "unknown-piece": ("pieces", "families", "decks", "numbers"),
    "unknown-family": ("families",),
    "unknown-deck": ("decks",),
    "unknown-tag": ("decks",),
    "unknown-param": ("numbers",),
    "unknown-rule": ("numbers",),
}


def missing_parent(diagnostic: Diagnostic, content: MapNode) -> str | None:
    """The shipped pack that declares the name of this mistake, unless the merged `content` does so too."""
    quoted = re.match(r'there is no [^"]*"(\w+)"', diagnostic.message)
    sections = _SECTIONS.get(diagnostic.code)
    if not (quoted and sections) or _declares(content, sections, quoted[1]):
        return None
    expansions = ((pack, file) for pack, file in shipped_files() if "extends" in file)
    return next((pack for pack, file in expansions if _declares(file, sections, quoted[1])), None)


def with_missing_parent(diagnostic: Diagnostic, content: MapNode) -> Diagnostic:
    """The mistake, with the pack to extend in its help. A guess at a typo stays, but is not certain."""
    pack = missing_parent(diagnostic, content)
    if pack is None:
        return diagnostic
    help = f'the pack "{pack}" has it: name that under "extends"'
    if diagnostic.fix is None:
        return replace(diagnostic, help=help)
    return replace(
        diagnostic, help=f"{diagnostic.help} Or {help}", fix=replace(diagnostic.fix, certain=False)
    )


def _declares(mapping: MapNode, sections: tuple[str, ...], name: str) -> bool:
    return any(find(name, dict.fromkeys(mapping.map_at(section), True)) for section in sections)
