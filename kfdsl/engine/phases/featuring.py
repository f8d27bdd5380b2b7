"""Featured tiles, which come up in every game: which can be, and whose turn it is if there are too many.

The draws that bring them are in `state/decks.py`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.lookups import lookups_of
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast import steps
from kfdsl.language.ast.auction import OfferNow
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, FromDeck
from kfdsl.language.ast.goods import Bundle
from kfdsl.language.ast.unions import Expression, TileFilter
from kfdsl.language.filter_outcomes import can_be_drawn
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import counted, listing


class _Opening(NamedTuple):
    """A draw with room for so many featured tiles."""

    deck: int
    places: int
    only: TileFilter | None = None


def why_not_featured(rules: Ruleset, players: int, featured: Sequence[int]) -> str | None:
    """Why these tiles cannot all be featured in one game, or None if they can."""
    taken: dict[int, int] = {}
    for tile in featured:
        printed, together = rules.tiles[tile], lookups_of(rules).tiles[tile].drawn_with
        if not any(tile in faces for faces in rules.deck_contents.get((printed.deck, players), ())):
            return f"{printed.id} cannot be featured, as it is not used with {counted(players, 'player')}"
        if _left_over(rules, players, [tile]):
            return f"{printed.id} cannot be featured, as nothing in this game brings it into play"
        if together in taken:
            other = rules.tiles[taken[together]].id
            return f"{other} and {printed.id} cannot both be featured, as a game has only one of them"
        taken[together] = tile
    left = _left_over(rules, players, featured)
    if not left:
        return None
    deck = rules.tiles[left[0]].deck
    crowd = [rules.tiles[tile].id for tile in featured if rules.tiles[tile].deck == deck]
    places = counted(len(crowd) - sum([rules.tiles[tile].deck == deck for tile in left]), "place")
    return f'{listing(crowd)} cannot all be featured, as the deck "{rules.decks[deck].id}" has {places}'


def featured_in_game(rules: Ruleset, players: int, wanted: Sequence[int], number: int) -> tuple[int, ...]:
    """Those of the wanted tiles whose turn it is in a series of games, which counts from 0.

    A tile that cannot be featured even alone never has a turn: ask `why_not_featured` first.
    """
    rota = _rota(rules, players, tuple(wanted))
    return rota[number % len(rota)]


@lru_cache(16)
def _rota(rules: Ruleset, players: int, wanted: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Games until each tile has had a turn. Each takes as many as fit, those that waited longest first."""
    queue = [tile for tile in dict.fromkeys(wanted) if not why_not_featured(rules, players, [tile])]
    waiting = set(queue)
    rota: list[tuple[int, ...]] = []
    while waiting or not rota:
        chosen: list[int] = []
        full: set[int] = set()
        for tile in (tile for tile in queue if rules.tiles[tile].deck not in full):
            if _left_over(rules, players, [*chosen, tile]):
                full.add(rules.tiles[tile].deck)
            elif not why_not_featured(rules, players, [*chosen, tile]):
                chosen.append(tile)
        rota.append(tuple(chosen))
        waiting -= set(chosen)
        queue = [tile for tile in queue if tile not in chosen] + chosen
    return rota


def _left_over(rules: Ruleset, players: int, featured: Sequence[int]) -> list[int]:
    """The tiles that find no place, if each draw takes the first that it can."""
    left, tiles = list(featured), rules.tiles
    for deck, places, only in _openings(rules, players) if left else []:
        fitting = [tile for tile in left if tiles[tile].deck == deck]
        for tile in [tile for tile in fitting if can_be_drawn(only, tiles[tile], rules)][:places]:
            left.remove(tile)
    return [tile for tile in left if not (tiles[tile].sort is Sort.ATTACHMENT and tiles[tile].cost)]


@lru_cache(16)
def _openings(rules: Ruleset, players: int) -> list[_Opening]:
    """The draws of the steps, in their order. Effects count only for decks that no step draws from."""
    openings = list(_of_steps(rules, players))
    by_steps, by_effects = {opening.deck for opening in openings}, dict.fromkeys(_of_effects(rules, players))
    return openings + [each for each in by_effects if each.deck not in by_steps]


def _of_steps(rules: Ruleset, players: int) -> Iterator[_Opening]:
    table, roles = Table(rules, [""] * players, Chance(0)), rules.roles
    dealt: list[_Opening] = []
    hand = 0
    yield _Opening(roles.home, players)
    if roles.turn_order is not None:
        yield _Opening(roles.turn_order, len(rules.tiles))
    for season, due in enumerate([rules.setup, *[season.steps for season in rules.seasons]]):
        table.season = season - 1
        for step in due:
            if isinstance(step, steps.SetOutBoats) and roles.boat is not None:
                yield _Opening(roles.boat, _size(step.boats, table), step.among.only)
            elif isinstance(step, steps.LayOut):
                yield _Opening(step.deck, _size(step.cards, table))
            elif isinstance(step, steps.OfferTiles):
                yield _Opening(step.deck, _size(step.tiles, table), step.among.only)
            elif isinstance(step, steps.DeckStep):
                count = _size(step.tiles, table) - (hand if isinstance(step, steps.FillHands) else 0)
                count = max(0, min(count, steps.LARGEST_HAND - hand))
                hand += count
                dealt.append(_Opening(step.deck, count * players, step.among.only))
            elif isinstance(step, steps.ChooseOffers):
                hand = 0
            elif isinstance(step, steps.OfferChosen):
                yield from dealt
                dealt, hand = [], 0


def _size(number: Expression, table: Table) -> int:
    """How many a step draws. One that depends on the course of the game counts as drawing one."""
    is_foreseen = number.footprint.reads_only(FIXED_FOR_A_SEASON)
    return max(0, evaluate(number, table, Scope(0))) if is_foreseen else 1


def _of_effects(rules: Ruleset, players: int) -> Iterator[_Opening]:
    for sentence in rules.sentences([tile for tile in rules.tiles if tile.is_used_with(players)]):
        for part in sentence.walk():
            if isinstance(part, OfferNow):
                yield _Opening(part.deck, 1, part.among.only)
            elif isinstance(part, Bundle):
                yield from [_Opening(lot.deck, players) for lot in part.items]
        for asset in sentence.footprint.gives:
            if isinstance(asset, FromDeck):
                yield _Opening(asset.deck, players)
