"""Decks that run out, and pieces that are asked for but never made."""

import re
from collections.abc import Iterator

from kfdsl.language.ast.base import BaseScore
from kfdsl.language.ast.steps import SetOutBoats
from kfdsl.language.ast.unions import TileFilter
from kfdsl.language.canonical import canonical
from kfdsl.language.filter_outcomes import can_be_drawn
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.lints.analysis.timeline import Demand
from kfdsl.packs.lints.context import LintContext, LintFinding, finding
from kfdsl.support.diagnostics import Span
from kfdsl.support.spelling import counted, identifier, listing
from kfdsl.text.english import english
from kfdsl.yamlio.nodes import texts_in


def short_decks(context: LintContext) -> Iterator[LintFinding]:
    rules = context.rules
    short: dict[tuple[int, TileFilter | None], dict[int, Demand]] = {}
    for players in rules.player_counts:
        for demand in context.timeline.demands(players):
            if demand.wanted > _held(rules, demand, players):
                short.setdefault((demand.deck, demand.only), {})[players] = demand
    for (deck, only), demands in short.items():
        tiles_of_deck = [tile for tile in context.tiles if tile.deck == deck]
        is_idle = not any(can_be_drawn(only, tile, rules) for tile in tiles_of_deck)
        if only and (is_idle or (deck, None) in short):  # another warning names the cause
            continue
        players, demand = max(
            demands.items(), key=lambda each: each[1].wanted - _held(rules, each[1], each[0])
        )
        held, noun = _held(rules, demand, players), rules.decks[deck].sort
        crowds = listing([str(count) for count in demands], "or")
        drawn = counted(demand.wanted, noun) + (f' "where {context.quoted(only)}"' if only else "")
        message = (
            f'the deck "{rules.decks[deck].id}" is too small for {crowds} players: '
            f"a game of {players} draws {drawn} from it, and it has {held}"
        )
        other_way = 'write "preferring" in place of "where"' if only else 'list fewer counts under "players"'
        help = f"add {counted(demand.wanted - held, noun)}, draw fewer, or {other_way}"
        span = _cause(context, deck, demand.moment)
        yield finding("short-deck", message, span, help, tiles_of_deck or context.tiles)


def _held(rules: Ruleset, demand: Demand, players: int) -> int:
    return sum(
        any(can_be_drawn(demand.only, rules.tiles[face], rules) for face in faces)
        for faces in rules.deck_contents[demand.deck, players]
    )


def unproduced_costs(context: LintContext) -> Iterator[LintFinding]:
    for tile in context.in_play:
        if tile.cost and (lots := context.supply.unproduced(tile.cost)):
            pieces = listing([english(lot.kinds) for lot in lots])
            bought = f'the upgrade of "{tile.id}"' if tile.back else f'"{tile.id}"'
            message = f"{bought} costs {pieces}, which nothing produces"
            help = f"add a tile that produces {pieces}, or change the cost"
            span = context.place(tile, *(("upgraded", "cost") if tile.back else ("cost",)))
            yield finding("unproduced-cost", message, span, help, [tile])


def unproduced_scores(context: LintContext) -> Iterator[LintFinding]:
    """A tile that scores for the same pieces on both sides gets one warning."""
    in_play, warned = {tile.id for tile in context.in_play}, set()
    for written in (each for each in context.sentences if isinstance(each.sentence, BaseScore)):
        costs = written.sentence.footprint.goods_charged
        lots = [lot for cost in costs for lot in context.supply.unproduced(cost.goods)]
        if not lots or written.subject in warned:
            continue
        if written.tile.id in in_play if written.tile else context.is_own(context.place_of(written)):
            warned.add(written.subject)
            pieces = listing(list(dict.fromkeys(english(lot.kinds) for lot in lots)))
            message = f"{written.subject} scores for {pieces}, which nothing produces"
            help = f"add a tile that produces {pieces}, or score something else"
            yield context.about(written, "unproduced-score", message, help)


def _cause(context: LintContext, deck: int, moment: int) -> Span:
    """The likeliest place, of those that the pack itself wrote, to have made a deck too small."""
    content, step = context.pack.content, context.timeline.steps[moment]
    word = "boats?" if isinstance(step, SetOutBoats) else re.escape(context.rules.decks[deck].id)
    draws = [
        text.span
        for key in ("setup", "routines", "seasons")
        if key in content
        for text in texts_in(content[key])
        if re.fullmatch(rf"(deal|draft|offer|set|lay).*{word}(_(where|preferring).*)?", identifier(text))
    ]
    params, tiles = content.map_at("params"), content.map_at("tiles")
    causes = [*draws, *(params[name].span for name in params if re.search(rf"\b{name}\b", canonical(step)))]
    causes += [tiles.written[id].span for id in tiles if not tiles.has(id)]
    causes += [content[key].span for key in ("players",) if key in content]
    held = [tile for tile in context.tiles if tile.deck == deck]
    causes += [context.place(tile, key) for tile in held for key in ("players", "copies", "other_face")]
    causes += [context.place(tile, "deck") for tile in context.tiles]
    return next(filter(context.is_own, causes), causes[0])
