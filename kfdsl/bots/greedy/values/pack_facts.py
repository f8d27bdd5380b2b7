"""What the footprints of a pack's sentences tell a bot, whatever its weights."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from kfdsl.bots.greedy.routes import grown
from kfdsl.bots.greedy.values.sets import Sets
from kfdsl.bots.greedy.values.tile_analysis import (
    ScoreLines,
    changes_scoring,
    is_settled,
    most_produced,
    plain_use,
    sort_lines,
    sorts_of_use,
    uses_by_side,
)
from kfdsl.engine.game import new_table
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.state.powers import Powers
from kfdsl.engine.state.state import SET_UP
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.steps import TakeBoats, TakeTurns
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import kinds_in
from kfdsl.model.sorts import Sort
from kfdsl.support.memo import Memo

_TYPICAL_VILLAGE: Final = 6
_AMPLE_SOURCES: Final = 3  # a kind that so many sentences give is easy to come by
_AMPLE_PIECES: Final = 3  # and so is one with so many pieces for each player


class PackFacts:
    """For one number of players. Lists by season end with the set-up, whose index is -1."""

    def __init__(self, rules: Ruleset, players: int) -> None:
        self.rules, self.players = rules, players
        pieces, tiles = rules.pieces, rules.tiles
        self.fronts = [sort_lines(tile.front.score) for tile in tiles]
        self.backs = [sort_lines((tile.back or tile.front).score) for tile in tiles]
        self.common = sort_lines(tuple(rules.score.values()))
        self.changes_scoring = [changes_scoring(tile, rules) for tile in tiles]
        # For each attachment, the first of those that do the same.
        firsts: dict[Side, int] = {}
        items = [tile for tile in tiles if tile.sort is Sort.ATTACHMENT]
        self.likeness = {item.index: firsts.setdefault(item.front, item.index) for item in items}
        self.has_use = [tile.has_use for tile in tiles]
        self.sorts_of_use = sorts_of_use(tiles)
        self.plain_uses = [
            [plain_use(use, tile, pieces) for use, tile in zip(uses, tiles, strict=True)]
            for uses in uses_by_side(tiles)
        ]
        self.outputs = [[most_produced(use) for use in uses] for uses in uses_by_side(tiles)]
        self.rare_colours = {colour for colour in pieces.colours if not pieces.kinds[colour].blind}
        self.open_kinds = [kind.index for kind in pieces.kinds if not kind.blind]
        self.pools = [kind.count for kind in pieces.kinds]

        played = [any(isinstance(step, TakeTurns) for step in season.steps) for season in rules.seasons]
        self.seasons = [*range(len(played)), SET_UP]
        self.seasons_left = [sum(played[season + 1 :]) for season in self.seasons]
        self.keeps_boats = [any(isinstance(step, TakeBoats) for step in s.steps) for s in rules.seasons]

        self.wanted = 0  # the kinds that something pays with, counts or scores
        sources = [0] * len(pieces.kinds)
        for sentence in rules.sentences():
            self.wanted |= sentence.footprint.spends | sentence.footprint.counts
            for kind in kinds_in(sentence.footprint.produces):
                sources[kind] += 1
        for tile in tiles:
            self.wanted |= tile.cost.mask if tile.cost else 0
            for kind in [kind for cargo in tile.cargo.values() for kind in kinds_in(cargo.yields)]:
                sources[kind] += 1
        # By kind, from 0 for one that nothing gives to 1 for one that is easy to come by.
        self.availability = [
            min(1.0, sources[kind.index] / _AMPLE_SOURCES, kind.count / (_AMPLE_PIECES * players))
            for kind in pieces.kinds
        ]
        self.goods = [kind for kind, count in enumerate(sources) if count and kind not in pieces.colours]
        # By season, the animals that its steps add to the fields.
        self.bred = [0] * len(rules.seasons)
        for index, season in enumerate(rules.seasons):
            for step in season.steps:
                self.bred[index] |= step.footprint.produces & pieces.in_fields

        lines = [line for lines in (*self.fronts, *self.backs, self.common) for line in lines.sets]
        costs = [tile.cost for tile in tiles]
        self.settled = {id(asker) for asker in (*lines, *costs) if is_settled(asker)}
        # What the settled sets and costs ask of a player with some powers, in some season.
        self.readings: Memo[tuple[int, Powers], tuple[dict[int, Sets], dict[int, tuple[Wants, ...]]]] = Memo(
            lambda _: ({}, {}), room=192
        )
        self.typical = self._typical_table()

    def lines(self, table: Table, tile: int) -> ScoreLines:
        return (self.backs if table.upgraded >> tile & 1 else self.fronts)[tile]

    def some_tiles(self, count: int, gone: int) -> list[Tile]:
        """An even sample of the tiles that can be offered, but for those that are `gone`."""
        if not count:
            return []
        roles = self.rules.roles
        tiles = [
            tile
            for tile in self.rules.tiles
            if not gone >> tile.index & 1
            and tile.sort is Sort.TILE
            and tile.deck not in (roles.home, roles.boat, roles.turn_order)
        ]
        count = min(count, len(tiles))
        return [tiles[(2 * index + 1) * len(tiles) // (2 * count)] for index in range(count)]

    def _typical_table(self) -> Table:
        """A table in the middle of a game, on which to work out expressions."""
        table = new_table(self.rules, self.players, 0)
        advance(table)
        pieces = self.rules.pieces
        for tile in self.some_tiles(_TYPICAL_VILLAGE, 0):
            table.players[0].village = grown(table.players[0].village, tile)
            table.owners[tile.index] = 0
            table.upgraded |= (tile.back is not None and tile.index % 2) << tile.index
        for player in table.players:
            player.village, player.herds = table.players[0].village, {}
            player.screen = [0 if kind.on_tiles else 2 if kind.family else 0 for kind in pieces.kinds]
        some = tuple(int(kind.on_tiles) for kind in pieces.kinds)
        bare = list(table.players[0].village.spots)[2:]
        table.holds = [table.nothing if tile.index in bare else some for tile in self.rules.tiles]
        table.powers = [table.lookups.common_powers] * self.players
        return table


pack_facts_of = lru_cache(16)(PackFacts)
