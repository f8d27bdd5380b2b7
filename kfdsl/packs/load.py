"""A pack's name, path or dict in; a Ruleset, or every mistake, out."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from kfdsl.language.ruleset import Ruleset
from kfdsl.language.vocabulary import Pieces, Vocabulary
from kfdsl.packs.archive import readable
from kfdsl.packs.compile.declarations import Declarations
from kfdsl.packs.compile.ruleset import compile_ruleset, missing_parts, too_few_homes, vocabulary_of
from kfdsl.packs.files import Overlays, PackFiles, real_path
from kfdsl.packs.merge.extends import ExtendsResolver, Merged, no_game
from kfdsl.packs.merge.merging import Address, to_nodes
from kfdsl.packs.merge.overrides import with_setting
from kfdsl.packs.models import Content
from kfdsl.support.diagnostics import Diagnostic, LocatedText, PackError, Span
from kfdsl.support.shipped import PACKS
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.forms import fill
from kfdsl.yamlio.nodes import MapNode

PackSource = str | os.PathLike[str] | Mapping[str, Any]


def _nothing() -> MapNode:
    return MapNode(Span("<pack>"))


@dataclass
class Pack:
    """All that is known of a pack, with or without mistakes."""

    ruleset: Ruleset | None = None  # None if there is any error
    diagnostics: tuple[Diagnostic, ...] = ()
    path: Path | None = None  # the file or folder; None for a dict, or a name that leads nowhere
    files: tuple[Path, ...] = ()  # its own, then those of its parents
    own_files: tuple[Path, ...] = ()
    extends: Sequence[LocatedText] = ()
    tests: MapNode = field(default_factory=_nothing)
    vocabulary: Vocabulary = field(default_factory=lambda: Vocabulary(Pieces((), (), None)))
    content: MapNode = field(default_factory=_nothing)  # merged, as written; a dropped key holds Null

    def sound_rules(self) -> Ruleset:
        """The ruleset. Raises PackError if the pack has an error."""
        if self.ruleset is None:
            raise PackError(self.diagnostics)
        return self.ruleset

    @cached_property
    def provenance(self) -> Mapping[Address, Span]:
        """The key that set each field, such as ("tiles", "kiln", "upgraded", "cost") or ("params", "yield").

        For a map, such as ("tiles", "kiln"), it is the key that first declared it.
        """
        spans: dict[Address, Span] = {}
        mappings: list[tuple[Address, MapNode]] = [((), self.content)]
        for address, mapping in mappings:
            for key in filter(mapping.has, mapping):
                spans[*address, key] = mapping.written[key].span
                if isinstance(inner := mapping[key], MapNode):
                    mappings.append(((*address, key), inner))
        return spans


def load(pack: PackSource, settings: Iterable[str] = ()) -> Ruleset:
    """Compile a shipped pack, a file, a folder or a dict. Raises PackError, which holds every diagnostic.

    Each setting changes a tile's field, a param or a rule, as in "keythedral.score=10".
    """
    return open_pack(pack, settings).sound_rules()


def open_pack(pack: PackSource, settings: Iterable[str] = (), overlays: Overlays | None = None) -> Pack:
    """The pack with its mistakes, which are not raised. `overlays` maps paths to text that is not saved."""
    opened = Pack()
    mistakes = Mistakes()
    pack_files = PackFiles(overlays or {}, mistakes)
    try:
        merged = _merge(opened, pack, pack_files, mistakes)
        _compile(opened, merged, [settings] if isinstance(settings, str) else settings, pack_files, mistakes)
        if mistakes:
            from kfdsl.packs.compile.root_cause import root_causes

            inherited = [layer.mapping for layer in merged.layers if layer is not merged.layer]
            opened.diagnostics = tuple(root_causes(mistakes, opened.content, inherited, opened.own_files))
    except PackError as error:
        opened.diagnostics = error.diagnostics
    opened.files = tuple(pack_files.opened)
    return opened


def _merge(opened: Pack, pack: PackSource, pack_files: PackFiles, mistakes: Mistakes) -> Merged:
    resolver = ExtendsResolver(pack_files, mistakes)
    if isinstance(pack, Mapping):
        return resolver.of_value(pack)
    name = os.fspath(pack)
    opened.path = pack_files.find(name, Path())
    if opened.path is None:
        missing = pack_files.not_found("unknown-pack", LocatedText(name, Span(name)), Path())
        mistakes.give_up(replace(missing, fix=None))
    opened.path = readable(opened.path)
    opened.own_files = pack_files.own = tuple(pack_files.files_of(opened.path))
    merged = resolver.of_path(opened.path)
    for path in resolver.paths:
        if os.path.isdir(path) and path.parent != PACKS:
            from kfdsl.packs.unread_files import unread_files

            mistakes.extend(unread_files(path, pack_files.opened))
    return merged


def _compile(
    opened: Pack, merged: Merged, settings: Iterable[str], pack_files: PackFiles, mistakes: Mistakes
) -> None:
    own, entries, complete = merged.layer, merged.content, merged.complete
    opened.tests, opened.extends = own.mapping.map_at("tests"), own.heading.extends
    if complete and "roles" not in entries and "setup" not in entries:
        mistakes.append(no_game(own.mapping.span))
        complete = False
    with mistakes.deferring_unknown_names(not complete):
        for setting in settings:
            entries = with_setting(entries, setting, mistakes)
        opened.content = to_nodes(entries, own.mapping.span, mistakes)
        content = fill(Content, opened.content, mistakes) or Content()
        unread_words = {word for layer in merged.layers for word in layer.unread_words}
        declared = Declarations(content, unread_words, pack_files, mistakes)
        opened.vocabulary = vocabulary_of(content, declared)
        ruleset = compile_ruleset(content, declared, opened.vocabulary, mistakes)
    if complete:
        mistakes.extend(missing_parts(content))
    if ruleset and not mistakes.errors:
        mistakes.extend(too_few_homes(ruleset, content, pack_files.recency))
    if ruleset and not mistakes.errors:
        name = own.heading.name or (real_path(opened.path).stem if opened.path else "this pack")
        opened.ruleset = replace(ruleset, name=str(name), note=str(own.heading.note or ""))
