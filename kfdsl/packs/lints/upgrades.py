"""Upgrades that nobody can make, or that nobody would."""

from collections.abc import Iterator

from kfdsl.language.ast.abilities import Occasion, RuleChange, Trigger
from kfdsl.language.ruleset import Side, Tile
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_OVER, UPGRADE_DISCOUNT
from kfdsl.packs.lints.analysis import dominance
from kfdsl.packs.lints.context import LintContext, LintFinding, finding
from kfdsl.support.spelling import listing
from kfdsl.text.english import english
from kfdsl.text.tiles import side_fields


def late_upgrades(context: LintContext) -> Iterator[LintFinding]:
    """A shorter game means to cut its last tiles' time short, so inherited upgrades are spared."""
    for tile in context.in_play:
        if tile.back and context.timeline.is_too_late_to_upgrade(tile):
            span = context.own_place(tile, ("upgraded",), ("deck",))
            message = f'"{tile.id}" can never be upgraded: nothing upgrades once it can be in a village'
            help = 'move it to an earlier deck, or put its best side on the front and delete "upgraded"'
            if span:
                yield finding("late-upgrade", message, span, help, [tile])


def roadless_upgrades(context: LintContext) -> Iterator[LintFinding]:
    rules = context.rules
    by_road_only = rules.rule_values[TRANSPORT_OVER].constant == Way.ROAD and not any(
        isinstance(ability, RuleChange) and ability.rule.index == TRANSPORT_OVER
        for ability in rules.abilities.values()
    )
    water_is_crossed = any(TRANSPORT_OVER in tile.rules for tile in context.in_play)
    for tile in context.in_play if by_road_only else ():
        is_reached = tile.roads or tile.deck == rules.roles.home or (tile.water and water_is_crossed)
        if (
            is_reached
            or not (tile.back and tile.cost)
            or context.timeline.is_too_late_to_upgrade(tile)
            or _looks_after_itself(tile, rules.pieces.on_tiles)
        ):
            continue
        if lots := [lot for lot in tile.cost.lots if not lot.kinds.mask & ~rules.pieces.on_tiles]:
            pieces = listing([english(lot.kinds) for lot in lots])
            message = f'the upgrade of "{tile.id}" needs {pieces} on the tile, and no road leads to it'
            span = context.blame(tile, ("upgraded", "cost"), ("roads",))
            yield finding("roadless-upgrade", message, span, 'give it a road, as in "roads: [1, 4]"', [tile])


def worse_upgrades(context: LintContext) -> Iterator[LintFinding]:
    for tile in context.tiles:
        front, back = tile.front, tile.back
        if back is None or _is_rewarded(tile) or not _is_no_better(back, front):
            continue
        changed = [key for key, parts in side_fields(back).items() if parts != side_fields(front)[key]]
        if _is_no_better(front, back):
            message = f'upgrading "{tile.id}" changes nothing'
            span = context.blame(
                tile, ("upgraded",), *(("upgraded", key) for key in changed), ("use",), ("score",)
            )
            help = "give the upgraded side a better use, score or ability"
            yield finding("pointless-upgrade", message, span, help, [tile])
            continue
        message = f'upgrading "{tile.id}" makes it worse in its {listing(changed)}, and better in nothing'
        places = [context.place(tile, "upgraded", changed[0]), context.place(tile, changed[0])]
        remarks = dict(zip(places, ("this is the upgraded side", "this is the front"), strict=True))
        span = context.blame(tile, *(keys for key in changed for keys in (("upgraded", key), (key,))))
        related = tuple((place, remark) for place, remark in remarks.items() if place != span)
        help = "the upgraded side takes the front's place, and does not add to it: write the whole new value"
        yield finding("worse-upgrade", message, span, help, [tile], *related)


def _is_no_better(new: Side, old: Side) -> bool:
    """A named number may be the better for being higher or lower, so a change in one is not judged."""
    return (
        dict(new.numbers) == dict(old.numbers)
        and dominance.use_is_no_better(new.use, old.use)
        and dominance.score_is_no_better(new.score, old.score)
        and dominance.abilities_are_no_better(new.abilities, old.abilities)
    )


def _is_rewarded(tile: Tile) -> bool:
    abilities = (*tile.front.abilities, *(tile.back or tile.front).abilities)
    return any(isinstance(ability, Trigger) and ability.occasion is Occasion.UPGRADE for ability in abilities)


def _looks_after_itself(tile: Tile, resources: int) -> bool:
    """Whether resources can land on it without transport, or its own abilities or rules may help."""
    landing = tile.front.use_footprint.goods_given
    helped = bool(tile.front.abilities) or UPGRADE_DISCOUNT in tile.rules
    return helped or any(part.goods.mask & resources for part in landing)
