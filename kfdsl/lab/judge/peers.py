"""A pack beside its parent: what is its own, and the games in which that is measured."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import Any

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.packs.files import real_path, shipped_packs
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.tools.diff import LOOKS_ONLY, Difference, differences, starting_game
from kfdsl.packs.tools.export import resolved
from kfdsl.yamlio.nodes import MapNode, value_of


def as_played(written: dict[str, Any]) -> dict[str, Any]:
    """A resolved pack or tile, without what changes no game."""
    return {
        key: as_played(value) if isinstance(value, dict) else value
        for key, value in written.items()
        if key not in LOOKS_ONLY or not isinstance(value, str | list)
    }


def _left_out(rules: Ruleset, ids: frozenset[str]) -> Ruleset:
    """The rules in which these tiles and their copies are for no number of players, and so in no deck."""
    out = {rules.tile_ids[id] for id in ids}
    tiles = [replace(tile, players=()) if {tile.index, tile.copy_of} & out else tile for tile in rules.tiles]
    return replace(rules, tiles=tuple(tiles)) if out else rules


class Comparison:
    """A pack beside the parent whose tiles set its scale.

    `written` is the pack as its files spell it, which advice quotes. `origin` is the game to which the pack
    adds: the parent, except that a shipped pack sets its own scale, and adds to the packs beneath it.
    """

    def __init__(self, rules: Ruleset, parent: Ruleset | None, written: MapNode | None = None) -> None:
        self.rules, self.parent, self._written = rules, parent, written
        self.origin = parent
        self._differences = differences(parent, rules) if parent else []
        self._games: dict[frozenset[str], Ruleset] = {}

    @classmethod
    def of(cls, pack: Pack, rules: Ruleset) -> Comparison:
        if pack.path is None or real_path(pack.path) not in map(real_path, shipped_packs().values()):
            extends = set(pack.files) - set(pack.own_files)
            return cls(rules, starting_game(pack) if extends else None, pack.content)
        comparison = cls(rules, open_pack(pack.path).ruleset, pack.content)
        if not comparison._differences:  # no --set has changed it
            comparison.origin = starting_game(pack)
        return comparison

    @cached_property
    def own_tiles(self) -> list[Tile]:
        return self._tiles_unlike(self.parent)

    @property
    def added_tiles(self) -> list[Tile]:
        """The tiles that are judged unless others are named."""
        return self.own_tiles if self.origin is self.parent else self._tiles_unlike(self.origin)

    def _tiles_unlike(self, game: Ruleset | None) -> list[Tile]:
        found = self._differences if game is self.parent or not game else differences(game, self.rules)
        changed = {each.id for each in found if each.is_of_a_tile and each.changes_play}
        originals = [tile for tile in self.rules.tiles if tile.copy_of is None]
        return [tile for tile in originals if game is None or tile.id in changed]

    @cached_property
    def has_parents_rules(self) -> bool:
        return self.parent is not None and not any(map(self._changes_the_rules, self._differences))

    def as_written(self, tile: Tile) -> dict[str, Any]:
        is_written = self._written and self._written.at("tiles", tile.id)
        return value_of(self._written.map_at("tiles", tile.id)) if self._written and is_written else {}

    def as_in_parent(self, tile: Tile) -> dict[str, Any]:
        written: dict[str, Any] = self._parents_tiles.get(tile.id, {})
        return written

    def game_for(self, *tiles: Tile) -> Ruleset:
        """The game in which these are judged, so that they answer for no other tile of the pack's own."""
        return self._without(self._bystanders(tiles))

    def game_without(self, tile: Tile, absent: Tile) -> Ruleset:
        """The game in which the tile is judged, with itself or another tile taken back."""
        return self._without(self._bystanders([tile]) | {absent.id})

    def game_of_peers(self, tile: Tile) -> Ruleset:
        """The game whose tiles set the scale: the parent's or, if it has too few such, the pack's others."""
        deck = self.rules.decks[tile.deck].id
        if sum(each["deck"] == deck for each in self._parents_tiles.values()) > 1 and self._parents_game:
            return self._parents_game
        return self._without(frozenset({tile.id}))

    def feeding_pairs(self, tiles: Sequence[Tile]) -> list[tuple[Tile, Tile]]:
        """The pairs in which one names the other, or gives what it spends or counts. Mutual ones lead."""
        ties = [(self._feeds(a, b) + self._feeds(b, a), (a, b)) for a, b in combinations(tiles, 2)]
        return [pair for ways, pair in sorted(ties, key=lambda tie: -tie[0]) if ways]

    def _feeds(self, giver: Tile, taker: Tile) -> bool:
        wanted = given = 0
        for side in giver.sides:
            for sentence in side.sentences():
                given |= sentence.footprint.produces
        for side in taker.sides:
            for sentence in side.sentences():
                wanted |= sentence.footprint.spends | sentence.footprint.counts
        return bool(given & wanted) or giver.id in self._own_names.get(taker.id, ())

    def _bystanders(self, tiles: Sequence[Tile]) -> frozenset[str]:
        """The pack's own tiles that these do not need.

        Tiles need each other if they share one of the pack's own names, such as a new piece. A deck that is
        mostly the pack's own is needed whole.
        """
        needed = {tile.id for tile in tiles}
        while more := {
            id
            for id, names in self._own_names.items()
            if id not in needed and any(names & self._own_names.get(other, set()) for other in needed)
        }:
            needed |= more
        decks = [tile.deck for tile in self.rules.tiles if tile.copy_of is None]
        own = [tile.deck for tile in self.own_tiles]
        few = [tile.id for tile in self.own_tiles if 2 * own.count(tile.deck) <= decks.count(tile.deck)]
        return frozenset(few) - needed

    @cached_property
    def _own_names(self) -> dict[str, set[str]]:
        """For each of the pack's own tiles, its id and the names in it that the parent does not have."""
        pack, own = self._resolved, {tile.id for tile in self.own_tiles}
        new = own | {each.id for each in self._differences if each.change == "added" and each.kind != "deck"}
        new |= set(self.rules.tags) - set(self.parent.tags if self.parent else ())
        names = {id: {id, *re.findall(r"\w+", json.dumps(as_played(pack["tiles"][id])))} for id in own}
        for words in names.values():  # "any fish" is about cod too
            words |= {id for id, piece in pack["pieces"].items() if piece.get("family") in words & new}
        return {id: words & new for id, words in names.items()}

    def _without(self, ids: frozenset[str]) -> Ruleset:
        """The game with these tiles left out or, if the pack changed them, as the parent has them."""
        if ids not in self._games:
            changed = ids & {tile.id for tile in self.own_tiles} & self._parents_tiles.keys()
            tiles = self._resolved["tiles"] | {id: self._parents_tiles[id] for id in changed}
            game = (changed and open_pack(self._resolved | {"tiles": tiles}).ruleset) or self.rules
            self._games[ids] = _left_out(game, ids - changed)
        return self._games[ids]

    @cached_property
    def _resolved(self) -> dict[str, Any]:
        return resolved(self.rules)

    @cached_property
    def _parents_tiles(self) -> dict[str, Any]:
        tiles: dict[str, Any] = resolved(self.parent)["tiles"] if self.parent else {}
        return tiles

    @cached_property
    def _parents_game(self) -> Ruleset | None:
        """The pack's rules with the parent's tiles, whose worths still hold when the designer's change."""
        if self.has_parents_rules:
            return self.parent
        return open_pack(self._resolved | {"tiles": self._parents_tiles}).ruleset

    def _changes_the_rules(self, difference: Difference) -> bool:
        """Whether it changes how the parent's tiles play. A new name does not, unless it is drawn blind."""
        if difference.is_of_a_tile or not difference.changes_play:
            return False
        if difference.change != "added":
            return True
        if difference.kind == "piece":
            return any(kind.id == difference.id and kind.blind for kind in self.rules.pieces.kinds)
        return difference.kind not in ("param", "family", "deck", "number")
