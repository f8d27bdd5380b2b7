"""A name that only a shipped pack declares, such as an expansion's piece, wants that pack under `extends`."""

import re
from dataclasses import replace
from functools import cache

from kfdsl.language.vocabulary import find
from kfdsl.packs.files import shipped_packs, yaml_files
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.nodes import MapNode
from kfdsl.yamlio.reading import read_text

_SECTIONS = {
    "unknown-piece": ("pieces", "families", "decks", "numbers"),
    "unknown-family": ("families",),
    "unknown-deck": ("decks",),
    "unknown-tag": ("decks",),
    "unknown-param": ("numbers",),
    "unknown-rule": ("numbers",),
}
_EXTENDS = re.compile(r"^extends:", re.MULTILINE)


def missing_parent(diagnostic: Diagnostic, content: MapNode) -> str | None:
    """The shipped pack that declares the name of this mistake, unless the merged `content` does so too."""
    quoted = re.match(r'there is no [^"]*"(\w+)"', diagnostic.message)
    sections = _SECTIONS.get(diagnostic.code)
    if not (quoted and sections) or _declares(content, sections, quoted[1]):
        return None
    return next((pack for pack, file in _main_files() if _declares(file, sections, quoted[1])), None)


def with_missing_parent(diagnostic: Diagnostic, content: MapNode) -> Diagnostic:
    """The name may still be a typo, so a guess at another stays, but is no longer certain."""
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


@cache
def _main_files() -> list[tuple[str, MapNode]]:
    """Of each shipped pack that builds on another, the file that says so. It holds the declarations."""
    files = (
        (pack, read_text(text, str(file), Mistakes()))
        for pack, path in shipped_packs().items()
        for file in yaml_files(path) or [path]
        if _EXTENDS.search(text := file_text(file))
    )
    return [(pack, node) for pack, node in files if isinstance(node, MapNode)]
