"""Where in a pack's own files an edit belongs."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path

from kfdsl.packs.merge.merging import Address
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.nodes import MapNode, plain
from kfdsl.yamlio.writing import one_line


class OwnFiles:
    """A pack's own files. `maps` is what each file says, in the order in which they are read."""

    def __init__(self, maps: Mapping[Path, MapNode]) -> None:
        self.maps = maps

    @property
    def main_file(self) -> Path:
        return self.file_with(("extends",)) or self.file_with(("roles",)) or next(iter(self.maps))

    def file_with(self, path: Address) -> Path | None:
        return next((file for file, mapping in self.maps.items() if mapping.at(*path) is not None), None)

    def file_for(self, path: Address) -> Path:
        """The file that has this entry, or else others of its section."""
        return self.file_with(path[:2]) or self.file_with(path[:1]) or self.main_file

    def file_for_new_tile(self, tile: str, deck: str, decks: Collection[str]) -> Path:
        """The file with most tiles of its deck, or with that deck's name, or with tiles of no one deck."""
        deck = identifier(deck)
        fullest = (file for file, _ in self._counts_by_deck.get(deck, Counter()).most_common(1))
        of_the_deck = (file for file in self.maps if identifier(file.stem) == deck)
        of_any_deck = (
            file for file, mapping in self.maps.items() if "tiles" in mapping and file.stem not in decks
        )
        return self.file_with(("tiles", tile)) or (*fullest, *of_the_deck, *of_any_deck, self.main_file)[0]

    def only_extends(self) -> dict[Path, str]:
        """Overlays with which the pack holds just what it inherits."""
        return {
            file: one_line({"extends": plain(mapping["extends"])} if "extends" in mapping else {})
            for file, mapping in self.maps.items()
        }

    @cached_property
    def _counts_by_deck(self) -> dict[str, Counter[Path]]:
        counts: dict[str, Counter[Path]] = {}
        for file, mapping in self.maps.items():
            for tile in mapping.map_at("tiles"):
                if isinstance(deck := mapping.at("tiles", tile, "deck"), str):
                    counts.setdefault(identifier(deck), Counter())[file] += 1
        return counts
