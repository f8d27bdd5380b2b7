"""Decks that run out, and pieces that are asked for but never made."""

import re
from collections import Counter
from collections.abc import Iterator

from kfdsl.language.ast.scores import Per
from kfdsl.language.ast.steps import SetOutBoats
from kfdsl.packs.lints.context import Finding, Survey, sides
from kfdsl.support.diagnostics import Span
from kfdsl.support.spelling import counted, identifier, listing
from kfdsl.yamlio.nodes import texts_in


def short_decks(survey: Survey) -> Iterator[Finding]:
    rules = survey.rules
    short: dict[int, dict[int, tuple[int, int]]] = {}
    for players in rules.player_counts:
        drawn: Counter[int] = Counter()
        for at, deck, tiles in survey.course.demands(players):
            drawn[deck] += tiles
            if drawn[deck] > len(rules.cards[deck, players]):
                short.setdefault(deck, {})[players] = at, drawn[deck]
    for deck, counts in short.items():
        players, (at, wanted) = max(
            counts.items(), key=lambda each: each[1][1] - len(rules.cards[deck, each[0]])
        )
        held = len(rules.cards[deck, players])
        crowds = listing([str(count) for count in counts], "or")
        message = (
            f'the deck "{rules.decks[deck].id}" is too small for {crowds} players: '
            f"a game of {players} draws {counted(wanted, 'tile')} from it, and it has {held}"
        )
        help = f'add {counted(wanted - held, "tile")}, draw fewer, or list fewer counts under "players"'
        tiles_of_deck = [tile for tile in survey.tiles if tile.deck == deck]
        yield survey.finding(
            "short-deck", message, _cause(survey, deck, at), help, tiles_of_deck or survey.tiles
        )


def unproduced_costs(survey: Survey) -> Iterator[Finding]:
    for tile in survey.in_play:
        if tile.cost and (lots := survey.supply.unproduced(tile.cost)):
            pieces = listing([lot.kinds.english() for lot in lots])
            message = f'the upgrade of "{tile.id}" costs {pieces}, which nothing produces'
            help = f"add a tile that produces {pieces}, or change the cost"
            yield survey.finding(
                "unproduced-cost", message, survey.place(tile, "upgraded", "cost"), help, [tile]
            )


def unproduced_scores(survey: Survey) -> Iterator[Finding]:
    for tile in survey.in_play:
        for keys, side in sides(tile):
            lines = [line for line in side.score if isinstance(line, Per)]
            if lots := [lot for line in lines for lot in survey.supply.unproduced(line.goods)]:
                pieces = listing(list(dict.fromkeys(lot.kinds.english() for lot in lots)))
                message = f'"{tile.id}" scores for {pieces}, which nothing produces'
                help = f"add a tile that produces {pieces}, or score something else"
                yield survey.finding(
                    "unproduced-score", message, survey.place(tile, *keys, "score"), help, [tile]
                )
                break


def _cause(survey: Survey, deck: int, moment: int) -> Span:
    """Of the places that can make a deck too small, the likeliest that the pack itself wrote."""
    content, step = survey.pack.content, survey.course.steps[moment]
    word = "boats?" if isinstance(step, SetOutBoats) else re.escape(survey.rules.decks[deck].id)
    draws = [
        text.span
        for key in ("setup", "routines", "seasons")
        if key in content
        for text in texts_in(content[key])
        if re.fullmatch(rf"(deal|draft|offer|set).*{word}", identifier(text))
    ]
    params, tiles = content.map_at("params"), content.map_at("tiles")
    causes = [*draws, *(params[name].span for name in params if re.search(rf"\b{name}\b", step.text()))]
    causes += [tiles.written[id].span for id in tiles if not tiles.has(id)]
    causes += [content[key].span for key in ("players",) if key in content]
    held = [tile for tile in survey.tiles if tile.deck == deck]
    causes += [survey.place(tile, key) for tile in held for key in ("players", "copies", "other_face")]
    causes += [survey.place(tile, "deck") for tile in survey.tiles]
    return next(filter(survey.is_own, causes), causes[0])
