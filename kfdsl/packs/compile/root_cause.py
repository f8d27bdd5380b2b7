"""A name that is misspelt or dropped where it is declared makes every use of it look wrong.

This replaces those many errors by one, at the place that needs mending.
"""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kfdsl.language.vocabulary import find
from kfdsl.packs.compile.missing_parent import with_missing_parent
from kfdsl.packs.list_keys import ADD
from kfdsl.packs.merge.additions import ExtendedList
from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, Span
from kfdsl.support.spelling import closest, counted, identifier, shortlist
from kfdsl.yamlio.nodes import MapNode, Null, texts_in

_SECTIONS = {
    "unknown-piece": ("pieces", "families", "params"),
    "unknown-param": ("params",),
    "unknown-family": ("families",),
    "unknown-deck": ("decks",),
    "unknown-tag": ("decks",),
    "unknown-season": ("seasons",),
    "unknown-routine": ("routines",),
    "unknown-tile": ("tiles",),
}
_DECK_HOLDS = re.compile(r'the deck "\w+" holds')
_SHOWN_USES = 2
_MANY_USES = 4


def root_causes(
    diagnostics: list[Diagnostic], content: MapNode, parents: Sequence[MapNode], own_files: Sequence[Path]
) -> list[Diagnostic]:
    """The mistakes with each cause told once. `parents` are what each ancestor says by itself."""
    found = [with_missing_parent(each, content) for each in _at_declarations(diagnostics, content, parents)]
    own = set(map(str, own_files))
    return sorted(_without_repeats(_without_echoes(found, own), own), key=lambda diagnostic: diagnostic.span)


def _without_echoes(diagnostics: list[Diagnostic], own_files: set[str]) -> list[Diagnostic]:
    """Drop the parents' errors about what a deck holds, if this pack has the error that caused them."""
    decks = {each: found[0] for each in diagnostics if (found := _DECK_HOLDS.match(each.message))}
    told = {deck for each, deck in decks.items() if each.span.file in own_files}
    return [each for each in diagnostics if each.span.file in own_files or decks.get(each) not in told]


def _without_repeats(diagnostics: list[Diagnostic], own_files: set[str]) -> list[Diagnostic]:
    """Join many equal errors about a name into one, unless each is a typo that can be mended in place."""
    kept = []
    equal: dict[tuple[str, str], list[Diagnostic]] = defaultdict(list)
    for each in diagnostics:
        is_own_typo = each.fix and (each.span.file in own_files or not own_files)
        if each.code in _SECTIONS and not is_own_typo:
            equal[each.code, each.message].append(each)
        else:
            kept.append(each)
    for group in equal.values():
        first, *others = sorted(group, key=lambda each: (each.span.file not in own_files, each.span))
        if len(group) < _MANY_USES:
            kept += group
        else:
            message = f"{first.message}, which {len(group)} places ask for"
            related = tuple((each.span, "it is asked for here too") for each in others[:_SHOWN_USES])
            kept.append(replace(first, message=message, related=related, fix=None))
    return kept


def _at_declarations(
    diagnostics: list[Diagnostic], content: MapNode, parents: Sequence[MapNode]
) -> list[Diagnostic]:
    """Move errors about a name to its declaration, if that is dropped, or is misspelt and so unused."""
    uses: dict[str, list[Diagnostic]] = defaultdict(list)
    for diagnostic in diagnostics:
        quoted = re.match(r'there is no [^"]*"(\w+)"', diagnostic.message)
        if quoted and diagnostic.code in _SECTIONS:
            uses[quoted[1].removesuffix("s")].append(diagnostic)
    words = _words_in_use(content) if uses else set()
    kept = list(diagnostics)
    for group in uses.values():
        used = min((diagnostic.message.split('"')[1] for diagnostic in group), key=len)
        if dropped := _dropped_declaration(used, group, content) or _lost_tag(used, group, content, parents):
            inherited = [each for each in group if each.span.file != dropped.span.file]
            kept = [diagnostic for diagnostic in kept if diagnostic not in inherited]
            kept += [_still_used(dropped, inherited)] if inherited else []
            continue
        declared = _unused_declaration(used, group, content, words)
        if declared is None:
            continue
        kept = [diagnostic for diagnostic in kept if diagnostic not in group]
        if len(group) == 1:
            remark = f'"{declared}" is declared here, and nothing else uses it'
            kept.append(replace(group[0], related=(*group[0].related, (declared.span, remark))))
        else:
            kept.append(_misspelt_declaration(declared, used, group))
    return kept


def _words_in_use(content: MapNode) -> set[str]:
    """Every word of the pack but the declarations themselves."""
    declaring = {section for sections in _SECTIONS.values() for section in sections}
    nodes = [
        inner
        for key, node in content.items()
        for inner in (node.values() if key in declaring and isinstance(node, MapNode) else [node])
    ]
    text = " ".join(text for node in nodes for text in texts_in(node)).lower()
    return {word.removesuffix("s") for word in re.findall(r"\w+", text)}


def _dropped_declaration(used: str, group: list[Diagnostic], content: MapNode) -> LocatedText | None:
    mappings = (content.map_at(section) for section in _SECTIONS[group[0].code])
    dropped = [name for mapping in mappings for name, node in mapping.entries() if isinstance(node, Null)]
    return find(used, {str(name): name for name in dropped})


def _lost_tag(
    used: str, group: list[Diagnostic], content: MapNode, parents: Sequence[MapNode]
) -> LocatedText | None:
    """Where the last tile with a tag was removed or retagged, as a tag exists only while a tile has it."""
    if group[0].code != "unknown-tag":
        return None
    places: list[Span] = []
    for tiles in (parent.map_at(section) for parent in parents for section in ("tiles", "change")):
        for id in tiles:
            tags = tiles.map_at(id).get("tags", Null(tiles.span))
            tags = tags.get(ADD, tags) if isinstance(tags, MapNode) else tags
            names = {identifier(name): name for text in texts_in(tags) for name in text.split(",")}
            now = content.at("tiles", id, "tags")
            now = now.base if isinstance(now, ExtendedList) else now
            now = content.at("tiles", id) if now is None else now
            if find(used, names) and now is not None and now.span != tags.span:
                places.append(now.span)
    return LocatedText(used, max(places)) if places else None


def _still_used(dropped: LocatedText, uses: list[Diagnostic]) -> Diagnostic:
    noun = "the tag " if uses[0].code == "unknown-tag" else ""
    message = f'{noun}"{dropped}" is dropped here, but is still used in {counted(len(uses), "place")}'
    help = "keep a tile that has it, or change what uses it" if noun else "keep it, or change what uses it"
    related = tuple((each.span, "it is used here") for each in uses[:_SHOWN_USES])
    return Diagnostic(uses[0].code, message, dropped.span, help, related=related)


def _unused_declaration(
    used: str, group: list[Diagnostic], content: MapNode, words: set[str]
) -> LocatedText | None:
    sections = dict.fromkeys(name for each in group for name in _SECTIONS[each.code])
    names = {name: name for section in sections for name, _ in content.map_at(section).entries()}
    paired = {id for id in content.map_at("tiles") if content.map_at("tiles", id).has("other_face")}
    unused = [name for name in names if name.removesuffix("s") not in words and name not in paired]
    guess = closest(used, shortlist(used, unused))
    if guess is None:
        return None
    declared = names[LocatedText.typed(guess)]
    # A child that misspells a parent's name is wrong itself, however often it does so.
    folder = os.path.dirname(declared.span.file)
    is_beside = any(os.path.dirname(each.span.file) == folder for each in group)
    return declared if is_beside and (len(group) == 1 or "tiles" not in sections) else None


def _misspelt_declaration(declared: LocatedText, used: str, group: list[Diagnostic]) -> Diagnostic:
    message = f'nothing uses "{declared}", and {len(group)} places ask for "{used}", which does not exist'
    related = tuple((each.span, "it is asked for here") for each in group[:_SHOWN_USES])
    help = f'did you mean "{used}" here, or "{declared}" there?'
    fix = Fix(declared.span, used)
    return Diagnostic("misspelt-declaration", message, declared.span, help, related=related, fix=fix)
