"""A name that is misspelt where it is declared makes every use of it look wrong. This finds the real slip."""

import os
import re
from collections import defaultdict
from dataclasses import replace

from kfdsl.language.vocabulary import find
from kfdsl.support.diagnostics import Diagnostic, Fix, Written
from kfdsl.support.shortlist import shortlist
from kfdsl.support.spelling import closest, counted
from kfdsl.yamlio.nodes import Null, Table, texts_in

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
_SHOWN_USES = 2


def blame_declarations(diagnostics: list[Diagnostic], content: Table) -> list[Diagnostic]:
    """Several uses that agree outvote a declaration that nothing uses. One use against it is a toss-up."""
    uses: dict[str, list[Diagnostic]] = defaultdict(list)
    for diagnostic in diagnostics:
        quoted = re.match(r'there is no [^"]*"(\w+)"', diagnostic.message)
        if quoted and diagnostic.code in _SECTIONS:
            uses[quoted[1].removesuffix("s")].append(diagnostic)
    words = _words_in_use(content) if uses else set()
    blamed = list(diagnostics)
    for group in uses.values():
        used = min((diagnostic.message.split('"')[1] for diagnostic in group), key=len)
        if dropped := _dropped_declaration(used, group, content):
            inherited = [each for each in group if each.span.file != dropped.span.file]
            blamed = [diagnostic for diagnostic in blamed if diagnostic not in inherited]
            blamed += [_still_used(dropped, inherited)] if inherited else []
            continue
        declared = _unused_declaration(used, group, content, words)
        if declared is None:
            continue
        blamed = [diagnostic for diagnostic in blamed if diagnostic not in group]
        if len(group) == 1:
            remark = f'"{declared}" is declared here, and nothing else uses it'
            blamed.append(replace(group[0], related=(*group[0].related, (declared.span, remark))))
        else:
            blamed.append(_misspelt_declaration(declared, used, group))
    return sorted(blamed, key=lambda diagnostic: diagnostic.span)


def _words_in_use(content: Table) -> set[str]:
    """Every word of the pack but the declarations themselves."""
    declaring = {section for sections in _SECTIONS.values() for section in sections}
    nodes = [
        inner
        for key, node in content.items()
        for inner in (node.values() if key in declaring and isinstance(node, Table) else [node])
    ]
    text = " ".join(text for node in nodes for text in texts_in(node)).lower()
    return {word.removesuffix("s") for word in re.findall(r"\w+", text)}


def _dropped_declaration(used: str, group: list[Diagnostic], content: Table) -> Written | None:
    tables = (content.table(section) for section in _SECTIONS[group[0].code])
    dropped = [name for table in tables for name, node in table.entries() if isinstance(node, Null)]
    return find(used, {str(name): name for name in dropped})


def _still_used(dropped: Written, uses: list[Diagnostic]) -> Diagnostic:
    message = f'"{dropped}" is dropped here, but is still used in {counted(len(uses), "place")}'
    related = tuple((each.span, "it is used here") for each in uses[:_SHOWN_USES])
    return Diagnostic(uses[0].code, message, dropped.span, "keep it, or change what uses it", related=related)


def _unused_declaration(
    used: str, group: list[Diagnostic], content: Table, words: set[str]
) -> Written | None:
    sections = dict.fromkeys(name for each in group for name in _SECTIONS[each.code])
    names = {name: name for section in sections for name, _ in content.table(section).entries()}
    paired = {id for id in content.table("tiles") if content.table("tiles", id).has("other_face")}
    unused = [name for name in names if name.removesuffix("s") not in words and name not in paired]
    guess = closest(used, shortlist(used, unused))
    if guess is None:
        return None
    declared = names[Written.typed(guess)]
    # A child that misspells a parent's name is wrong itself, however often it does so.
    folder = os.path.dirname(declared.span.file)
    is_beside = any(os.path.dirname(each.span.file) == folder for each in group)
    return declared if is_beside and (len(group) == 1 or "tiles" not in sections) else None


def _misspelt_declaration(declared: Written, used: str, group: list[Diagnostic]) -> Diagnostic:
    message = f'nothing uses "{declared}", and {len(group)} places ask for "{used}", which does not exist'
    related = tuple((each.span, "it is asked for here") for each in group[:_SHOWN_USES])
    help = f'did you mean "{used}" here, or "{declared}" there?'
    fix = Fix(declared.span, used)
    return Diagnostic("misspelt-declaration", message, declared.span, help, related=related, fix=fix)
