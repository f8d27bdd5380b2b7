"""The tiles that a tile is measured against, and the game in which they are measured."""

from __future__ import annotations

from functools import cached_property
from math import ceil
from typing import Any

from kfdsl.lab.judge.experiment import can_be_given
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.files import real_path, shipped_packs
from kfdsl.packs.load import Pack, open_pack
from kfdsl.packs.tools.diff import Difference, differences, starting_game
from kfdsl.packs.tools.export import resolved
from kfdsl.yamlio.nodes import MapNode

_FEWEST_PEERS = 2
_MOST_CARDS = 12
_LOOKS_ONLY = frozenset({"name", "plural", "note", "art", "text", "allow", "font", "colour", "icon"})
_NOT_ITS_EFFECT = frozenset({"copies", "players", "other_face", "instead_of", "roads"})


def has_parent(pack: Pack) -> bool:
    """Whether the pack has a game to be judged against. A shipped one that extends nothing is its own."""
    is_shipped = pack.path is not None and real_path(pack.path) in map(real_path, shipped_packs().values())
    return is_shipped or bool(set(pack.files) - set(pack.own_files))


def parent_game(pack: Pack) -> Ruleset | None:
    """The game whose tiles set the standard."""
    return starting_game(pack) if has_parent(pack) else None


def as_played(written: dict[str, Any]) -> dict[str, Any]:
    """A resolved pack or tile, without what changes no game."""
    return {
        key: as_played(value) if isinstance(value, dict) else value
        for key, value in written.items()
        if key not in _LOOKS_ONLY or not isinstance(value, str | list)
    }


class Comparison:
    """A pack beside its parent. `written` is the pack as its files spell it, which advice quotes."""

    def __init__(self, rules: Ruleset, parent: Ruleset | None, written: MapNode | None = None) -> None:
        self.rules, self._parent, self.written = rules, parent, written
        self._differences = differences(parent, rules) if parent else []

    @cached_property
    def own_tiles(self) -> list[Tile]:
        changed = {each.id for each in self._differences if each.is_of_a_tile}
        originals = [tile for tile in self.rules.tiles if tile.copy_of is None]
        return [tile for tile in originals if self._parent is None or tile.id in changed]

    @cached_property
    def has_parents_rules(self) -> bool:
        return self._parent is not None and not any(map(self._changes_the_rules, self._differences))

    @property
    def standard_tiles(self) -> frozenset[str]:
        return frozenset(tile.id for tile in self.rules.tiles if self.twin_of(tile))

    def twin_of(self, tile: Tile) -> str | None:
        """The name of a parent's tile that says the same, with as many roads, and under the same rules."""
        if self._parent is None or not self.has_parents_rules:
            return None
        own, parents = self._effects
        twins = [id for id, effect in parents.items() if effect == own.get(tile.id)]
        twin = tile.id if tile.id in twins else next(iter(twins), None)
        return None if twin is None else self._parent.tiles[self._parent.tile_ids[twin]].name

    def peers_of(self, tile: Tile, players: int) -> tuple[Ruleset, list[Tile]]:
        """The parent's tiles of its deck or, if there are too few, the other tiles of its deck here."""
        deck = self.rules.decks[tile.deck].id
        if game := self._game_of_parents_tiles:
            peers = tiles_of_deck(game, deck, players)
            if len(peers) >= _FEWEST_PEERS:
                return game, peers
        pack = resolved(self.rules)
        del pack["tiles"][tile.id]
        game = open_pack(pack).ruleset or self.rules  # it stays if the pack cannot do without it
        return game, [peer for peer in tiles_of_deck(game, deck, players) if peer.id != tile.id]

    @cached_property
    def _game_of_parents_tiles(self) -> Ruleset | None:
        """The pack's rules with the parent's tiles, whose worths still hold when the designer's change."""
        if self._parent is None or self.has_parents_rules:
            return self._parent
        return open_pack(resolved(self.rules) | {"tiles": resolved(self._parent)["tiles"]}).ruleset

    @cached_property
    def _effects(self) -> list[dict[str, object]]:
        return [
            {id: _effect(tile) for id, tile in resolved(rules)["tiles"].items()}
            for rules in (self.rules, self._parent or self.rules)
        ]

    def _changes_the_rules(self, difference: Difference) -> bool:
        """Whether it changes how the parent's tiles play. A new name does not, unless it is drawn blind."""
        if difference.is_of_a_tile or all(field.name in _LOOKS_ONLY for field in difference.fields):
            return False
        if difference.change != "added":
            return True
        if difference.kind == "piece":
            return any(kind.id == difference.id and kind.blind for kind in self.rules.pieces.kinds)
        return difference.kind not in ("param", "family", "deck")


def tiles_of_deck(rules: Ruleset, deck: str, players: int) -> list[Tile]:
    """The deck's tiles that can be given, or an even sample of a large deck of cards."""
    tiles = [
        tile
        for tile in rules.tiles
        if rules.decks[tile.deck].id == deck and tile.copy_of is None and can_be_given(rules, tile, players)
    ]
    return tiles[:: ceil(len(tiles) / _MOST_CARDS)] if tiles and tiles[0].sort is Sort.CARD else tiles


def _effect(written: dict[str, Any]) -> object:
    said = {key: value for key, value in as_played(written).items() if key not in _NOT_ITS_EFFECT}
    return said, len(written.get("roads", ()))
