"""What the footprints of a tile's sentences tell a bot, and above all what their worth depends on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from kfdsl.bots.greedy.values.appraisals import needs_trial
from kfdsl.bots.greedy.values.sets import measure
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import Action, RuleChange, StandIn, Timing, Trigger, When
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, Fact, FromDeck, GoodsAt, Unit, Where
from kfdsl.language.ast.unions import Ability, Effect, Score
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.pieces import Goods

SETTLED: Final = FIXED_FOR_A_SEASON | Fact.HERE


class ScoreLines(NamedTuple):
    """The score lines of one side: fixed points, measures that use nothing up, and sets that do."""

    points: int
    measures: tuple[Score, ...]
    sets: tuple[Score, ...]
    counts_pieces: int  # the kinds that the measures count, as a bit mask
    counts_cards: bool
    layout_measures: tuple[Score, ...]
    village_measures: tuple[Score, ...]  # those that another tile can change
    has_settled_sets: bool  # their numbers stay the same for a whole season


def split_lines(score: Sequence[Score], table: Table) -> ScoreLines:
    """The table may be any with the game's number of players."""
    sets = tuple([line for line in score if line.footprint.costs])
    others = [line for line in score if not line.footprint.costs and line.fixed_points is None]
    steady = [line for line in others if line.footprint.reads_only(Fact.PLAYERS)]
    measures = tuple([line for line in others if line not in steady])
    counted = 0
    for line in measures:
        counted |= line.footprint.counts
    return ScoreLines(
        sum([line.fixed_points or 0 for line in score] + [measure(line, table, Scope(0)) for line in steady]),
        measures,
        sets,
        counted,
        any(Fact.CARDS in line.footprint.reads for line in measures),
        tuple([line for line in measures if Fact.LAYOUT in line.footprint.reads]),
        tuple([line for line in measures if line.footprint.reads & (Fact.TILES | Fact.LAYOUT)]),
        all(line.footprint.reads_only(SETTLED) for line in sets),
    )


def facts_behind_effect(effect: Effect, workers: int) -> Fact:
    """All that the effect's worth depends on, apart from the player's holdings and inventory."""
    footprint = effect.footprint
    if footprint.borrows or needs_trial(effect):
        return ~Fact.NONE
    facts = footprint.reads
    for asset in (*footprint.costs, *footprint.gives):
        if isinstance(asset, FromDeck):
            facts |= Fact.CARDS | Fact.MARKET
        elif isinstance(asset, GoodsAt):
            if (
                asset.taken
                or asset.where is Where.HERE
                or (asset in footprint.costs and asset.goods.mask & workers)
            ):
                facts |= Fact.PIECES
        elif asset.unit is Unit.POINTS and asset in footprint.costs:
            facts |= Fact.POINTS
    return facts


def facts_behind(lines: Iterable[Score], abilities: Iterable[Ability], workers: int) -> Fact:
    """All that score lines depend on, and the actions that sell steps of transport."""
    facts = Fact.NONE
    for line in lines:
        facts |= line.footprint.reads
    for ability in abilities:
        if isinstance(ability, Action) and ability.timing is Timing.TRANSPORT:
            facts |= facts_behind_effect(ability.effect, workers)
    return facts


def facts_behind_tile(tile: Tile, workers: int) -> Fact:
    """All that the worth of owning the tile depends on."""
    facts = Fact.NONE
    for condition in (tile.cost, tile.fits):
        facts |= condition.footprint.reads if condition else Fact.NONE
    for side in tile.sides:
        effects = [one.effect for one in side.abilities if isinstance(one, Trigger | Action)]
        if any(needs_trial(effect) for effect in (*effects, side.use) if effect):
            return ~Fact.NONE
        facts |= facts_behind(side.score, side.abilities, workers)
    return facts


def most_produced(use: Effect | None) -> Goods:
    """By kind, the most that one part of a use can give."""
    most: dict[int, int] = {}
    for given in use.footprint.goods_given if use else []:
        for lot in given.goods.lots:
            for kind in lot.yields:
                most[kind] = max(most.get(kind, 0), lot.fixed_count or 1)
    return tuple(most.items())


def changes_scoring(tile: Tile, rules: Ruleset) -> bool:
    """Whether an ability of its front changes what its owner's other lines score."""
    return any(
        (isinstance(ability, RuleChange) and ability.rule in rules.numbers)
        or (isinstance(ability, StandIn) and When.SCORING in ability.whens)
        for ability in tile.front.abilities
    )
