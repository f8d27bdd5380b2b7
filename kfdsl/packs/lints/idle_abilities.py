"""Triggers that never fire, and actions that nobody gets to take."""

from collections.abc import Iterator

from kfdsl.language.ast import steps
from kfdsl.language.ast.abilities import Action, Occasion, Trigger
from kfdsl.language.ruleset import Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.lints.context import LintContext, LintFinding

_OF_ITS_USE = (Occasion.USE, Occasion.RIVAL_USE)
_IN_TURNS = (
    *_OF_ITS_USE,
    Occasion.VILLAGE_USE,
    Occasion.RIVAL_VILLAGE_USE,
    Occasion.OWN_USE,
    Occasion.OUTBID,
    Occasion.BID,
    Occasion.PASS,
)

Flaw = tuple[str, str]
"""The cause, and the way out."""


def idle_abilities(context: LintContext) -> Iterator[LintFinding]:
    for written in context.own_sentences:
        ability, tile = written.sentence, written.tile
        if tile is None or not isinstance(ability, Trigger | Action):
            continue
        if isinstance(ability, Trigger):
            opening = f"on {ability.occasion}"
            flaw = _wrong_occasion(context, tile, ability.occasion, "upgraded" in written.keys)
        else:
            opening, flaw = ability.timing, None
        if flaw := flaw or _too_late(context, tile, ability):
            yield context.about(written, "idle-trigger", f'"{opening}" {flaw[0]}', flaw[1])


def _wrong_occasion(context: LintContext, tile: Tile, occasion: Occasion, is_on_back: bool) -> Flaw | None:
    if context.rules.decks[tile.deck].is_shared:  # its triggers concern any tile of a player's
        return None
    never, roles = f'never fires on "{tile.id}"', context.rules.roles
    if occasion is Occasion.WIN and tile.deck == roles.turn_order:
        cause = f'waits until "{tile.id}" is kept, which a winning bid alone does not bring'
        return cause, 'to reward the winning bid in every season, write "on win bid"'
    if occasion in (Occasion.WIN, Occasion.WIN_BID, Occasion.TAKE_THIS_CARGO) and is_on_back:
        return (
            f"{never}: that is over before it can be upgraded",
            'write "on upgrade", or move it to the front',
        )
    if occasion is Occasion.WIN_BID:
        is_bid_for = tile.deck == roles.turn_order or context.timeline.offered(tile) is not None
        if not is_bid_for and context.timeline.arrival(tile) is not None:
            return f"{never}: nobody bids for it", 'for the moment that a player gets it, write "on win"'
    if tile.sort is Sort.ATTACHMENT:  # the occasions of the tile that it is on are its own
        return None
    if occasion in _OF_ITS_USE and not tile.has_use:
        return f"{never}: it has no use", 'for the other tiles of the village, write "on use of a tile"'
    if occasion is Occasion.UPGRADE and not tile.back:
        return f"{never}: it has no upgraded side", 'for any tile, write "on upgrade of a tile"'
    return None


def _too_late(context: LintContext, tile: Tile, ability: Trigger | Action) -> Flaw | None:
    """An ability works for its owner, and some tiles get one only when the last turn is over."""
    timeline = context.timeline
    owned = None if tile.deck == context.rules.roles.home else timeline.won(tile)
    if owned is None:
        return None
    if isinstance(ability, Trigger) and ability.occasion is Occasion.SEASON_START:
        lacking = "season starts" if timeline.seasons[owned] == len(context.rules.seasons) - 1 else ""
    elif isinstance(ability, Action) or ability.occasion in _IN_TURNS:
        lacking = "turn is taken" if timeline.next(steps.TakeTurns, owned) is None else ""
    else:
        return None
    cause = f'comes too late on "{tile.id}": no {lacking} once it has an owner'
    return (cause, 'write "on win do ...", or move it to an earlier deck') if lacking else None
