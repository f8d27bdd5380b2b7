"""A pack and all that it extends, merged."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from kfdsl.packs.archive import readable
from kfdsl.packs.files import PackFiles, real_path
from kfdsl.packs.merge.layers import PackLayer, read_layer
from kfdsl.packs.merge.merging import MergedMap, ParentPair, Writers
from kfdsl.packs.merge.patching import patched
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_value


class Merged(NamedTuple):
    layer: PackLayer
    layers: Writers
    content: MergedMap

    @property
    def complete(self) -> bool:
        """Whether every file and parent could be read. If not, an unknown name may be declared in one."""
        return all(layer.readable for layer in self.layers)


class ExtendsResolver:
    """Reads each pack once, however many ways lead to it."""

    def __init__(self, pack_files: PackFiles, mistakes: Mistakes) -> None:
        self._pack_files = pack_files
        self._mistakes = mistakes
        self._done: dict[Path, Merged] = {}
        self._open: list[Path] = []
        self._parents = 0
        self.paths: list[Path] = []  # the file or folder of each pack that was read

    def of_path(self, path: Path) -> Merged:
        real = real_path(path)
        if real not in self._done:
            self._open.append(real)
            self.paths.append(path)
            files = [self._pack_files.read(file) for file in self._pack_files.files_of(path)]
            self._done[real] = self._merged(read_layer(files, self._mistakes), on_disk=True)
            self._open.pop()
        return self._done[real]

    def of_value(self, value: Mapping[str, object]) -> Merged:
        layer = read_layer([read_value(value, "<pack>", self._mistakes)], self._mistakes)
        return self._merged(layer, on_disk=False)

    def _merged(self, layer: PackLayer, on_disk: bool) -> Merged:
        content = MergedMap()
        layers: Writers = frozenset()
        for name in layer.heading.extends:
            parent = self._parent(name, Path(name.span.file).parent if on_disk else Path())
            if parent is None:
                layer.readable = False
                continue
            content = ParentPair(layers, parent.layers, name.span).combine(content, parent.content)
            layers |= parent.layers
        layers |= {layer}
        lacks_a_game = not content and not layer.mapping.has("roles")
        with self._mistakes.deferring_unknown_names(
            lacks_a_game or not all(each.readable for each in layers)
        ) as deferred:
            content = patched(content, layer, self._mistakes)
        if lacks_a_game and deferred and layer.readable:
            self._mistakes.append(no_game(layer.mapping.span))
            layer.readable = False
        return Merged(layer, layers, content)

    def _parent(self, name: LocatedText, folder: Path) -> Merged | None:
        self._parents += 1
        if self._parents > limits.PARENTS:
            message = f'"extends" names more packs in all than the limit of {limits.PARENTS}'
            self._mistakes.give_up(limits.too_large(message, name.span))
        path = self._pack_files.find(name, folder)
        if path is None:
            mistake = self._pack_files.not_found("unknown-parent", name, folder)
            self._mistakes.append(mistake)
            if not (mistake.fix and mistake.fix.certain):
                return None
            path = self._pack_files.find(mistake.fix.replacement, folder)
            return self.of_path(path) if path and real_path(path) not in self._open else None
        if real_path(path) in self._open:
            ring = [each.name for each in self._open[self._open.index(real_path(path)) :]]
            message = f"these packs extend each other in a cycle: {' -> '.join([*ring, ring[0]])}"
            help = 'a pack cannot build on itself: take one of them out of "extends"'
            self._mistakes.append(Diagnostic("cycle", message, name.span, help))
            return None
        if len(self._open) > limits.EXTENDS_DEPTH:
            message = f"packs extend one another deeper than the limit of {limits.EXTENDS_DEPTH}"
            self._mistakes.give_up(limits.too_large(message, name.span, "merge some of them into one"))
        return self.of_path(readable(path))


def no_game(span: Span) -> Diagnostic:
    help = 'start it with "extends: base"; if it is one file of a folder pack, name the folder'
    return Diagnostic(
        "no-game", "this pack builds on no game, and has no roles or seasons of its own", span, help
    )
