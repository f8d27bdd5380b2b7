"""Decks that run out, and pieces that are asked for but never made."""

import re
from collections import Counter
from collections.abc import Iterator

from kfdsl.language.ast.steps import SetOutBoats
from kfdsl.language.canonical import canonical
from kfdsl.packs.lints.context import Finding, LintContext, sides
from kfdsl.support.diagnostics import Span
from kfdsl.support.spelling import counted, identifier, listing
from kfdsl.text.english import english
from kfdsl.yamlio.nodes import texts_in


def short_decks(context: LintContext) -> Iterator[Finding]:
    rules = context.rules
    short: dict[int, dict[int, tuple[int, int]]] = {}
    for players in rules.player_counts:
        drawn: Counter[int] = Counter()
        for at, deck, tiles in context.timeline.demands(players):
            drawn[deck] += tiles
            if drawn[deck] > len(rules.deck_contents[deck, players]):
                short.setdefault(deck, {})[players] = at, drawn[deck]
    for deck, counts in short.items():
        players, (at, wanted) = max(
            counts.items(), key=lambda each: each[1][1] - len(rules.deck_contents[deck, each[0]])
        )
        held = len(rules.deck_contents[deck, players])
        crowds = listing([str(count) for count in counts], "or")
        message = (
            f'the deck "{rules.decks[deck].id}" is too small for {crowds} players: '
            f"a game of {players} draws {counted(wanted, 'tile')} from it, and it has {held}"
        )
        help = f'add {counted(wanted - held, "tile")}, draw fewer, or list fewer counts under "players"'
        tiles_of_deck = [tile for tile in context.tiles if tile.deck == deck]
        yield context.finding(
            "short-deck", message, _cause(context, deck, at), help, tiles_of_deck or context.tiles
        )


def unproduced_costs(context: LintContext) -> Iterator[Finding]:
    for tile in context.in_play:
        if tile.cost and (lots := context.supply.unproduced(tile.cost)):
            pieces = listing([english(lot.kinds) for lot in lots])
            message = f'the upgrade of "{tile.id}" costs {pieces}, which nothing produces'
            help = f"add a tile that produces {pieces}, or change the cost"
            yield context.finding(
                "unproduced-cost", message, context.place(tile, "upgraded", "cost"), help, [tile]
            )


def unproduced_scores(context: LintContext) -> Iterator[Finding]:
    for tile in context.in_play:
        for keys, side in sides(tile):
            costs = [cost for line in side.score for cost in line.footprint.goods_charged]
            if lots := [lot for cost in costs for lot in context.supply.unproduced(cost.goods)]:
                pieces = listing(list(dict.fromkeys(english(lot.kinds) for lot in lots)))
                message = f'"{tile.id}" scores for {pieces}, which nothing produces'
                help = f"add a tile that produces {pieces}, or score something else"
                yield context.finding(
                    "unproduced-score", message, context.place(tile, *keys, "score"), help, [tile]
                )
                break


def _cause(context: LintContext, deck: int, moment: int) -> Span:
    """Of the places that can make a deck too small, the likeliest that the pack itself wrote."""
    content, step = context.pack.content, context.timeline.steps[moment]
    word = "boats?" if isinstance(step, SetOutBoats) else re.escape(context.rules.decks[deck].id)
    draws = [
        text.span
        for key in ("setup", "routines", "seasons")
        if key in content
        for text in texts_in(content[key])
        if re.fullmatch(rf"(deal|draft|offer|set).*{word}", identifier(text))
    ]
    params, tiles = content.map_at("params"), content.map_at("tiles")
    causes = [*draws, *(params[name].span for name in params if re.search(rf"\b{name}\b", canonical(step)))]
    causes += [tiles.written[id].span for id in tiles if not tiles.has(id)]
    causes += [content[key].span for key in ("players",) if key in content]
    held = [tile for tile in context.tiles if tile.deck == deck]
    causes += [context.place(tile, key) for tile in held for key in ("players", "copies", "other_face")]
    causes += [context.place(tile, "deck") for tile in context.tiles]
    return next(filter(context.is_own, causes), causes[0])
