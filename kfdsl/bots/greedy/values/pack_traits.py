"""What the footprints of a pack's sentences tell a bot, whatever its weights."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from kfdsl.bots.greedy.routes import grown
from kfdsl.bots.greedy.values.appraisals import Appraisal, appraisal_of
from kfdsl.bots.greedy.values.sentence_traits import (
    SETTLED,
    changes_scoring,
    facts_behind,
    facts_behind_effect,
    facts_behind_tile,
    most_produced,
    split_lines,
)
from kfdsl.bots.greedy.values.sets import Sets
from kfdsl.engine.game import new_table
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.state.lookups import lookups_of
from kfdsl.engine.state.powers import OwnedAction, Powers
from kfdsl.engine.state.state import SET_UP
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, Fact, Unit
from kfdsl.language.ast.goods import Lot, Manner
from kfdsl.language.ast.steps import TakeBoats, TakeTurns
from kfdsl.language.ast.unions import Ability, Effect
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.named_rules import USE_COLOUR
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import kinds_in, mask_of
from kfdsl.model.places import NOWHERE
from kfdsl.model.sorts import Sort
from kfdsl.support.memo import Memo

_TYPICAL_VILLAGE: Final = 6
_AMPLE_SOURCES: Final = 3  # a kind that so many sentences give is easy to come by
_AMPLE_PIECES: Final = 3  # and so is one with so many pieces for each player
_PLENTY: Final = 1 << 30
_OF_ANY_HOLDINGS: Final = (
    SETTLED | Fact.SEAT | Fact.TILES | Fact.LAYOUT | Fact.CARDS | Fact.ATTACHMENTS | Fact.RULES
)


class PackTraits:
    """What a pack is like for one number of players.

    Lists by season end with the set-up, and `lines` and `reads` with the pack's own sentences, at index -1.
    """

    def __init__(self, rules: Ruleset, players: int) -> None:
        self.rules, self.players = rules, players
        pieces, tiles = rules.pieces, rules.tiles
        workers, common = mask_of(pieces.colours), tuple(rules.score.values())
        sides = [[tile.front for tile in tiles], [tile.back or tile.front for tile in tiles]]
        unoffered = (rules.roles.home, rules.roles.boat, rules.roles.turn_order)
        self._offered = [tile for tile in tiles if tile.sort is Sort.TILE and tile.deck not in unoffered]
        self.typical = self._typical_table()
        # These six are by side, and then by tile.
        scores = [[*[side.score for side in some], common] for some in sides]
        self.lines = [[split_lines(score, self.typical) for score in some] for some in scores]
        self.outputs = [[most_produced(side.use) for side in some] for some in sides]
        self.hauls = [[side.use_footprint.gives_any(Unit.STEPS) for side in some] for some in sides]
        self.gives_points = [[side.use_footprint.gives_any(Unit.POINTS) for side in some] for some in sides]
        self.has_price = [[bool(side.use_footprint.costs) for side in some] for some in sides]
        self._use_numbers: dict[Effect, int] = {}
        self.uses = [[self._use(tile, some[tile.index].use) for tile in tiles] for some in sides]
        self._actions: dict[tuple[str, int, bool], Appraisal] = {}
        self.has_use = [tile.has_use for tile in tiles]
        self.has_back = [tile.back is not None for tile in tiles]
        self.has_settled_cost = [not tile.cost or tile.cost.footprint.reads_only(SETTLED) for tile in tiles]
        self.changes_scoring = [changes_scoring(tile, rules) for tile in tiles]
        # The facts behind each tile's worth, as plain bit masks, which are quicker than Flags.
        self.reads: list[int] = [facts_behind_tile(tile, workers).value for tile in tiles]
        self.reads.append((_OF_ANY_HOLDINGS | facts_behind(common, rules.abilities.values(), workers)).value)
        self.scores_like: dict[int, int] = {}  # by attachment, the first that adds the same points
        # The attachments for sale, by the first that fits the same tiles, in groups that differ only in cost.
        self.for_sale: dict[int, list[list[int]]] = {}
        self._group_attachments()
        self.rare_colours = [colour for colour in pieces.colours if not pieces.kinds[colour].blind]
        self.rare_workers = mask_of(self.rare_colours)
        self.common_colours = [colour for colour in pieces.colours if colour not in self.rare_colours]
        self.colours, self.carted, self.animals = pieces.colours, pieces.carted, kinds_in(pieces.in_fields)
        self.worker_family = next(
            name for name, kinds in pieces.screened_families if self.colours[0] in kinds
        )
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
        self.availability = tuple(
            min(1.0, sources[kind.index] / _AMPLE_SOURCES, kind.count / (_AMPLE_PIECES * players))
            for kind in pieces.kinds
        )
        self.goods = [kind for kind, count in enumerate(sources) if count and kind not in pieces.colours]
        # By season, the animals that its steps add to the fields.
        self.bred = [0] * len(rules.seasons)
        for index, season in enumerate(rules.seasons):
            for step in season.steps:
                self.bred[index] |= step.footprint.produces & pieces.in_fields

        # Pairs of a kind and the most pieces that can matter, in the supply and behind the screen.
        given = [one.goods for sentence in rules.sentences() for one in sentence.footprint.goods_given]
        produced = self._largest(lot for goods in given for lot in goods.lots)
        self.supply_limits = [(kind.index, produced[kind.index]) for kind in pieces.kinds if not kind.blind]
        asked = self._largest(lot for tile in tiles if tile.cost for lot in tile.cost.lots)
        self.screen_limits = [(colour, asked[colour]) for colour in self.common_colours]
        # What the settled sets and costs ask of a player with some powers, in some season.
        self.readings: Memo[
            tuple[int, Powers], tuple[dict[tuple[int, bool], list[Sets]], dict[int, tuple[Wants, ...]]]
        ] = Memo(lambda _: ({}, {}), room=192)

    def _use(self, tile: Tile, use: Effect | None) -> tuple[Appraisal | None, int | None]:
        """A use's appraisal, and a number that equal uses share if their worth can be kept."""
        if use is None:
            return None, None
        is_steady = facts_behind_effect(use, mask_of(self.rules.pieces.colours)) in FIXED_FOR_A_SEASON
        if not is_steady or lookups_of(self.rules).tiles[tile.index].has_own_rules:
            return appraisal_of(use), None
        return appraisal_of(use), self._use_numbers.setdefault(use, len(self._use_numbers))

    def action(self, table: Table, owned: OwnedAction) -> Appraisal:
        key = owned.move.name, owned.move.number, owned.source != NOWHERE and table.is_upgraded(owned.source)
        appraisal = self._actions.get(key)
        if appraisal is None:
            appraisal = self._actions[key] = appraisal_of(owned.action.effect)
        return appraisal

    def _group_attachments(self) -> None:
        lookups, firsts = lookups_of(self.rules), dict[object, int]()
        groups: dict[tuple[int, Side], list[int]] = {}
        for item in [tile for tile in self.rules.tiles if tile.sort is Sort.ATTACHMENT]:
            side = item.front
            abilities = [one for one in side.abilities if not _sets_colour(one)]
            like = firsts.setdefault((side.score, side.numbers, *abilities), item.index)
            self.scores_like[item.index] = like
            if lookups.for_sale and item.index in lookups.for_sale[self.players]:
                groups.setdefault((lookups.tiles[item.index].fits_like, side), []).append(item.index)
                self.reads[NOWHERE] |= self.reads[item.index]
        for (like, _), items in groups.items():
            self.for_sale.setdefault(like, []).append(items)

    def _largest(self, lots: Iterable[Lot]) -> list[int]:
        """By kind, the largest size of these lots. A random draw depends on all that there is."""
        most = [0] * len(self.pools)
        for lot in lots:
            size = _PLENTY if lot.fixed_count is None or lot.manner is Manner.RANDOM else lot.fixed_count
            for kind in lot.yields:
                most[kind] = max(most[kind], size)
        return most

    def some_tiles(self, count: int, gone: int) -> list[Tile]:
        """An even sample of the tiles that can be offered, but for those that are `gone`."""
        tiles = [tile for tile in self._offered if not gone >> tile.index & 1] if count else []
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


pack_traits_of = lru_cache(16)(PackTraits)


def _sets_colour(ability: Ability) -> bool:
    return isinstance(ability, RuleChange) and ability.rule.index == USE_COLOUR
