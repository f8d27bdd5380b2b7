"""Sentences about bids where there are none, and limits that leave no bid."""

from collections.abc import Iterator

from kfdsl.language.ast.abilities import Occasion, RuleChange, Trigger
from kfdsl.language.ast.auction import NeutralBid, ReturnBid, SettleTile, WinTile
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.control import CopyUse
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ast.measures import CountTiles, HighestBid, Total
from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.ast.visits import CountTilesOf, Visit, Whose
from kfdsl.language.canonical import canonical
from kfdsl.language.ruleset import Tile
from kfdsl.model.named_rules import BID_MAX, BID_MIN
from kfdsl.packs.lints.context import LintContext, LintFinding


def idle_bids(context: LintContext) -> Iterator[LintFinding]:
    for written in context.own_sentences:
        sentence, tile, keys = written
        is_owned = "upgraded" in keys or ("ability" in keys and not getattr(sentence, "here", False))
        is_offered = tile and not is_owned and context.timeline.offered(tile) is not None
        if {"score", "tiebreak"} & {*keys[:1], *(keys if tile else ())}:
            part = next((part for part in sentence.walk() if Fact.BIDS in part.own.reads), None)
            cause, help = "no bid is left at the end", 'to reward a bid, write "on win bid do ..."'
        else:
            part = _far_from_bids(
                sentence, bool(is_offered or (tile and tile.deck == context.rules.roles.turn_order))
            )
            cause = "only a tile on offer has bids, and this speaks of another"
            help = 'write "choose a tile on offer (...)", or "count(tiles on offer where ...)"'
        if isinstance(part, AnyConstruct):
            message = f'"{canonical(part)}" is of no use to {written.subject}: {cause}'
            yield context.about(written, "idle-bid", message, help)


def _far_from_bids(part: Construct, may_be_offered: bool) -> Construct | None:
    if isinstance(part, ReturnBid | NeutralBid | WinTile | SettleTile | HighestBid) and not may_be_offered:
        return part
    if isinstance(part, CountTiles | CountTilesOf | Visit | Total | CopyUse | Trigger) and part.filter:
        is_anywhere = isinstance(part, Trigger) and part.occasion is Occasion.OWN_USE
        if (
            not is_anywhere
            and getattr(part, "whose", None) is not Whose.OFFER
            and Fact.BIDS in part.filter.footprint.reads
        ):
            return part.filter
    inside = part.whose is Whose.OFFER if isinstance(part, Visit) else may_be_offered
    return next(filter(None, (_far_from_bids(inner, inside) for inner in part.parts())), None)


def shut_tiles(context: LintContext) -> Iterator[LintFinding]:
    """Warn of tiles that their limits shut. Only plain numbers that no ability changes are judged."""
    changed = {part.rule.index for part in context.constructs if isinstance(part, RuleChange)}

    def limit(rule: int, tile: Tile | None) -> int | None:
        own = tile.rules.get(rule) if tile else None
        return None if rule in changed else (own or context.rules.rule_values[rule]).constant

    is_winnable = any(isinstance(part, WinTile) for part in context.constructs)
    told: list[Tile | None] = []
    for written in context.own_sentences:
        if written.keys not in (("rules", "bid.min"), ("rules", "bid.max")) or written.tile in told:
            continue
        fewest, most = limit(BID_MIN, written.tile) or 1, limit(BID_MAX, written.tile)
        if most is not None and fewest > most and (most or not is_winnable):
            what = written.subject if written.tile else "a tile"
            message = f"nobody can bid for {what}: bid.min is {fewest}, and bid.max is {most}"
            yield context.about(written, "shut-tile", message, "make bid.max at least as large as bid.min")
            told.append(written.tile)
