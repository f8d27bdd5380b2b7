"""Tiles, uses and cargo that no game ever gets to."""

from collections.abc import Iterator

from kfdsl.language.ast import steps
from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ast.unions import Effect
from kfdsl.language.filter_outcomes import can_be_drawn
from kfdsl.language.ruleset import Tile
from kfdsl.model.hexes import ALL_EDGES
from kfdsl.model.named_rules import BUILD_MATCH_EDGES, RULES, USE_FIRST_MAX, USE_MAX, USE_TIMES
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.context import LintContext, LintFinding, finding, sides
from kfdsl.support.diagnostics import Diagnostic, Fix
from kfdsl.support.spelling import identifier, listing
from kfdsl.text.english import english

_USE_LIMITS = [rule for rule in RULES.values() if rule.index in (USE_FIRST_MAX, USE_MAX, USE_TIMES)]


def never_offered(context: LintContext) -> Iterator[LintFinding]:
    """A variant that drops a season means to leave that season's tiles out, so inherited ones are spared."""
    for tile in context.tiles:
        if context.timeline.arrival(tile) is None:
            field, cause, help = _why_absent(context, tile)
            if span := context.own_place(tile, (field,)):
                message = f'"{tile.id}" never comes into play: {cause}'
                fix = None
                if field == "deck" and (meant := _deck_meant(context, tile)):
                    help, fix = f'the pack calls that deck "{meant}"', Fix(span, meant, certain=True)
                yield LintFinding(
                    Diagnostic("never-offered", message, span, help, "warning", fix=fix), [tile]
                )


def _deck_meant(context: LintContext, tile: Tile) -> str | None:
    """The deck for which players also say the name of the tile's, if the pack does not declare that name."""
    name, known = context.rules.decks[tile.deck].id, context.pack.vocabulary
    decks = [deck.id for deck in context.rules.decks if name in map(identifier, known.also.get(deck.id, ()))]
    return decks[0] if len(decks) == 1 and name not in context.pack.content.map_at("decks") else None


def _why_absent(context: LintContext, tile: Tile) -> tuple[str, str, str]:
    """The key to blame, the cause and the way out."""
    rules, deck = context.rules, context.rules.decks[tile.deck].id
    if not any(map(tile.is_used_with, rules.player_counts)):
        cause = f"the game is for {listing([str(count) for count in rules.player_counts], 'or')} players"
        return "players", cause, 'list one of those counts, or delete "players"'
    if tile.instead_of is not None and not context.timeline.has_players(tile):
        cause = f'it comes instead of "{rules.tiles[tile.instead_of].id}", which is in none of its games'
        return "instead_of", cause, 'give both the same "players"'
    giver = f'write "produce 1 {deck}" in a use, an ability or a step, or "1 {deck}" in a cargo'
    if rules.decks[tile.deck].is_shared:
        return "deck", f'no step lays out the deck "{deck}"', f'add "lay out 1 from {deck}" to a season'
    if tile.sort is Sort.CARD:
        return "deck", f'nothing hands out the cards of the deck "{deck}"', giver
    if tile.sort is Sort.ATTACHMENT:
        no_sale = "nothing upgrades, so nobody can buy it" if tile.cost else 'it has no "cost" to buy it for'
        help = giver if tile.cost else f'give it a "cost", or {giver}'
        return "deck", f'nothing hands out the deck "{deck}", and {no_sale}', help
    filters = [draw.among.only for draw in context.timeline.draws if draw.deck == tile.deck]
    if filters and filters[0] and not any(can_be_drawn(only, tile, rules) for only in filters):
        cause = f'the deck "{deck}" is only drawn from "where {context.quoted(filters[0])}"'
        return "deck", cause, 'give it the tag, or write "preferring" in place of that "where"'
    drawn = list(dict.fromkeys(rules.decks[one.deck].id for one in context.in_play if one.sort is Sort.TILE))
    help = f'add "offer 1 from {deck}" to a season, or move the tile to {listing(drawn[-8:], "or")}'
    others = [each.id for each in rules.decks if each.sort is not Sort.TILE]
    if others and not (tile.roads or tile.water):
        help += f"\nif it is a card or an attachment, write {listing(others[-8:], 'or')}"
    return "deck", f'no step brings tiles of the deck "{deck}" to the table', help


def never_placed(context: LintContext) -> Iterator[LintFinding]:
    timeline = context.timeline
    shown = _edges_in_villages(context)
    for tile in (tile for tile in context.in_play if tile.sort is Sort.TILE):
        if timeline.built(tile) is None:
            span = context.own_place(tile, ("deck",))
            cause = "nobody can win it and then build"
            help = 'after its offer, the seasons need "take turns", "settle the bids" and "build"'
            if timeline.offered(tile) is None:
                # A boat or a turn-order tile can do its job without ever joining a village.
                continue
        elif not _edges(tile) & shown and _must_match(context, tile):
            span = context.blame(tile, ("roads",), ("water",))
            cause = f"it shows only {listing(sorted(_edges(tile)))}, and no village can show that"
            help = f"give it an edge of {listing(sorted(shown), 'or')}"
        else:
            continue
        if span:
            yield finding("never-placed", f'"{tile.id}" can never be placed: {cause}', span, help, [tile])


def never_used(context: LintContext) -> Iterator[LintFinding]:
    for rule in _USE_LIMITS:
        if _forbids(context, rule.index, None):
            span = context.pack.content.map_at("rules")[rule.id].span
            message = f"no tile can ever be used: {rule.meaning} is below 1"
            yield finding("never-used", message, span, "make it 1 or more", context.tiles)
    for tile in (tile for tile in context.in_play if tile.has_use):
        for rule in (rule for rule in _USE_LIMITS if _forbids(context, rule.index, tile)):
            message = f'"{tile.id}" can never be used: {rule.meaning} is below 1'
            span = context.place(tile, "rules", rule.id)
            yield finding("never-used", message, span, "make it 1 or more", [tile])
        yield from _out_of_reach(context, tile)
        uses = {side.use: keys for keys, side in reversed(list(sides(tile))) if side.use}
        for use, keys in uses.items():
            yield from _too_dear(context, tile, use, keys)


def idle_cargo(context: LintContext) -> Iterator[LintFinding]:
    rules, timeline = context.rules, context.timeline
    loading = {
        timeline.seasons[at] for at, step in enumerate(timeline.steps) if isinstance(step, steps.LoadBoats)
    }
    for tile in context.in_play:
        for season in tile.cargo:
            id = rules.seasons[season].id
            if season not in loading and (place := context.own_place(tile, ("cargo", id))):
                message = f'this cargo of "{tile.id}" is never loaded: the boats are not loaded in {id}'
                help = f'add "load the boats" to the steps of {id}, or delete this line'
                yield finding("idle-cargo", message, place, help, [tile])


def _edges(tile: Tile) -> set[str]:
    masks = {"road": tile.roads, "water": tile.water, "field": ALL_EDGES & ~(tile.roads | tile.water)}
    return {name for name, mask in masks.items() if mask}


def _edges_in_villages(context: LintContext) -> set[str]:
    home = context.rules.roles.home
    tiles = (tile for tile in context.in_play if tile.sort is Sort.TILE)
    built = [tile for tile in tiles if context.timeline.built(tile) is not None]
    shown = {
        edge for tile in built if tile.deck == home or not _must_match(context, tile) for edge in _edges(tile)
    }
    looks = {frozenset(_edges(tile)) for tile in built}
    while more := {edge for look in looks if look & shown for edge in look} - shown:
        shown |= more
    return shown


def _must_match(context: LintContext, tile: Tile) -> bool:
    value = tile.rules.get(BUILD_MATCH_EDGES) or context.rules.rule_values[BUILD_MATCH_EDGES]
    return value.constant == 1


def _forbids(context: LintContext, rule: int, tile: Tile | None) -> bool:
    """Whether the tile, or else the pack, sets a limit to nothing, and nothing can raise it."""
    value = (tile or context.rules).rules.get(rule)
    if value is None or value.constant is None or value.constant > 0:
        return False
    raised = any(isinstance(part, RuleChange) and part.rule.index == rule for part in context.constructs)
    return not raised and (tile is not None or not any(rule in each.rules for each in context.tiles))


def _out_of_reach(context: LintContext, tile: Tile) -> Iterator[LintFinding]:
    timeline, roles = context.timeline, context.rules.roles
    reached = [timeline.offered(tile), timeline.built(tile), 0 if tile.deck == roles.turn_order else None]
    if any(timeline.next(steps.TakeTurns, at) is not None for at in reached):
        return
    if span := context.own_place(tile, ("use",), ("deck",)):
        message = f'"{tile.id}" can never be used: no turns are taken once it is on offer or in a village'
        help = 'give it an ability instead, such as "on win do ...", or move it to an earlier deck'
        yield finding("never-used", message, span, help, [tile])


def _too_dear(context: LintContext, tile: Tile, use: Effect, keys: tuple[str, ...]) -> Iterator[LintFinding]:
    if lot := context.supply.unpayable(use):
        stock, pieces = context.supply.stock(lot), english(lot.kinds)
        cause = f"the game has only {stock} {pieces}" if stock else f"nothing produces {pieces}"
        help = "lower the price" if stock else f"add a tile that produces {pieces}, or change the price"
        message = f'"{tile.id}" can never be used{" once upgraded" * bool(keys)}: {cause}'
        yield finding("never-used", message, context.place(tile, *keys, "use"), help, [tile])
