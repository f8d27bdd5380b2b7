"""The pack as a set of files has it: what it says itself, and what it inherits."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from kfdsl.packs.editing.own_files import OwnFiles
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.models import Heading
from kfdsl.scenarios.check import check_with_tests
from kfdsl.support.diagnostics import PackError, Span
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.fields import items_in
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node
from kfdsl.yamlio.reading import read_text

_MOST_PARENTS_KEPT = 4


class SavedPack:
    """The pack as it is on disk at one moment. `overlays` stand in for files.

    `earlier` is the same pack with other overlays. If it has the same parents, they are not read again.
    """

    def __init__(self, path: Path, overlays: Mapping[Path, str], earlier: "SavedPack | None" = None) -> None:
        self._path = path
        self._parents: dict[tuple[str, ...], Pack] = earlier._parents if earlier else {}
        self.pack = check_with_tests(path, overlays=overlays)
        # Read at once: later, the files may be others than those that were checked.
        self.texts: dict[Path, str] = {}
        for file in self.pack.own_files:
            try:
                self.texts[file] = overlays[file] if file in overlays else file_text(file)
            except PackError:
                continue  # the check has reported it

    @cached_property
    def _nodes(self) -> dict[Path, Node]:
        return {file: read_text(text, str(file), Mistakes()) for file, text in self.texts.items()}

    @cached_property
    def maps(self) -> dict[Path, MapNode]:
        return {
            file: node if isinstance(node, MapNode) else MapNode(node.span)
            for file, node in self._nodes.items()
        }

    @cached_property
    def is_readable(self) -> bool:
        """Whether every own file is there and is YAML. Until then, nothing can be said of what they hold."""
        has_every_file = 0 < len(self.texts) == len(self.pack.own_files)
        return has_every_file and not any(isinstance(node, Faulty) for node in self._nodes.values())

    @cached_property
    def content(self) -> MapNode:
        """The merged content, with what the pack says of itself: its name, its parents and its tests."""
        content = self.pack.content.copy()
        for mapping in self.maps.values():
            for key in filter(mapping.has, Heading.key_names()):
                node = mapping[key]
                if key in ("extends", "remove"):
                    node = ListNode(
                        node.span, [*items_in(content.get(key, ListNode(node.span))), *items_in(node)]
                    )
                content.put(mapping.written[key], self.pack.tests if key == "tests" else node)
        return content

    @cached_property
    def parents(self) -> Pack:
        """What the pack would be if its own files said nothing but `extends`."""
        if not self.is_readable:
            return Pack(content=MapNode(Span(str(self._path))))
        headings = OwnFiles(self.maps).only_extends()
        key = tuple(headings.values())
        if key not in self._parents:
            if len(self._parents) > _MOST_PARENTS_KEPT:
                self._parents.clear()
            self._parents[key] = open_pack(self._path, overlays=headings)
        return self._parents[key]

    @property
    def inherited(self) -> MapNode:
        return self.parents.content
