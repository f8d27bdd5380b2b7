"""The steps of a whole game in one row, and the moment at which each tile reaches the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast import steps
from kfdsl.language.ast.abilities import Action, Occasion, Trigger
from kfdsl.language.ast.auction import OfferNow
from kfdsl.language.ast.base import BaseStep, Construct
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, FromDeck, Unit
from kfdsl.language.ast.goods import Bundle
from kfdsl.language.ast.items import SwapBoat
from kfdsl.language.ast.unions import Expression, TileFilter
from kfdsl.language.filter_outcomes import can_be_drawn
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.sorts import Sort

_FIRED_BY: dict[Occasion, tuple[type[BaseStep], ...]] = {
    Occasion.WIN: (steps.SettleBids, steps.TakeBoats),
    Occasion.TAKE_BOAT: (steps.TakeCargo, steps.TakeBoats),
    Occasion.BUILD: (steps.Build,),
    Occasion.WIN_BID: (steps.SettleBids, steps.TakeCargo, steps.TakeBoats),
    Occasion.TAKE_THIS_CARGO: (steps.TakeCargo, steps.TakeBoats),
}


class DeckDraw(NamedTuple):
    """What a step asks of a deck."""

    moment: int
    deck: int
    number: Expression
    among: steps.TileChoice


class Demand(NamedTuple):
    """So many things that pass the filter must be in the deck, or a step comes up short."""

    moment: int
    deck: int
    only: TileFilter | None
    wanted: int


class Timeline:
    """A moment is a step's place in the row."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        dated = [(None, step) for step in rules.setup]
        row = [*dated, *((at, step) for at, season in enumerate(rules.seasons) for step in season.steps)]
        self.seasons = [season for season, _ in row]
        self.steps = [step for _, step in row]
        self.draws = list(self._draws())
        self._next: dict[tuple[type[BaseStep], int], int | None] = {}

    def next(self, kind: type[BaseStep], after: int | None) -> int | None:
        if after is None:
            return None
        if (kind, after) not in self._next:
            later = (at for at in range(after + 1, len(self.steps)) if isinstance(self.steps[at], kind))
            self._next[kind, after] = next(later, None)
        return self._next[kind, after]

    def has_players(self, tile: Tile) -> bool:
        """Whether a tile is in any game. One that comes instead of another is only in the other's games."""
        replaced = tile if tile.instead_of is None else self._rules.tiles[tile.instead_of]
        return any(tile.is_used_with(n) and replaced.is_used_with(n) for n in self._rules.player_counts)

    def arrival(self, tile: Tile) -> int | None:
        """The first moment at which it can be on the table, or a card or an attachment be a player's."""
        return self._arrivals.get(tile.index)

    def offered(self, tile: Tile) -> int | None:
        """The first moment at which it can be up for bids."""
        shown = [self._offered_after(draw.moment) for draw in self._draws_of(tile)]
        if any(
            one.deck == tile.deck and can_be_drawn(one.among.only, tile, self._rules) for one in self._offers
        ):
            shown.append(0)  # when an effect runs is not known, so it may be at any time
        return min((at for at in shown if at is not None), default=None)

    @cached_property
    def _offers(self) -> list[OfferNow]:
        return [
            part
            for sentence in self._rules.sentences()
            for part in sentence.walk()
            if isinstance(part, OfferNow)
        ]

    def won(self, tile: Tile, since: int = 0) -> int | None:
        """The first moment, from `since` on, at which it can be won by a bid or taken with the boats."""
        roles = self._rules.roles
        ways: dict[type[BaseStep], int | None] = {
            steps.SettleBids: self.next(steps.TakeTurns, self.offered(tile))
        }
        if tile.deck in (roles.boat, roles.turn_order):
            ways[steps.TakeBoats] = self.arrival(tile)
        won = [self.next(kind, max(ready, since - 1)) for kind, ready in ways.items() if ready is not None]
        return min((at for at in won if at is not None), default=None)

    def built(self, tile: Tile) -> int | None:
        """The first moment at which it can lie in a village. A card or an attachment needs no building."""
        if tile.deck == self._rules.roles.home or tile.sort is not Sort.TILE:
            return self.arrival(tile)
        return self.next(steps.Build, self.won(tile))

    def is_too_late_to_upgrade(self, tile: Tile) -> bool:
        built, last = self.built(tile), self._last_upgrade
        return built is not None and (last is None or last <= built)

    @cached_property
    def _last_upgrade(self) -> int | None:
        """The last moment at which a tile can be upgraded. A season's end is after its last step."""
        rules = self._rules
        sides = [side for tile in rules.tiles for side in tile.sides]
        abilities = [*rules.abilities.values(), *(ability for side in sides for ability in side.abilities)]
        occasions = {each.occasion for each in abilities if isinstance(each, Trigger) and _upgrades(each)}
        if Occasion.SEASON_END in occasions:
            return len(self.steps)
        kinds = [kind for occasion in occasions for kind in _FIRED_BY.get(occasion, (steps.TakeTurns,))]
        kinds += [steps.TakeTurns] * any(side.use and _upgrades(side.use) for side in sides)
        kinds += [steps.TakeTurns] * any(isinstance(each, Action) and _upgrades(each) for each in abilities)
        moments = [
            at for at, step in enumerate(self.steps) if isinstance(step, tuple(kinds)) or _upgrades(step)
        ]
        return max(moments, default=None)

    def demands(self, players: int) -> Iterator[Demand]:
        """What a deck must hold: all that has been drawn, after each draw whose size is known beforehand."""
        table = Table(self._rules, [""] * players, Chance(0))
        draws = {one.moment: one for one in self.draws if one.number.footprint.reads_only(FIXED_FOR_A_SEASON)}
        drawn: Counter[tuple[int, TileFilter | None]] = Counter()
        hand = 0
        for at, step in enumerate(self.steps):
            if (season := self.seasons[at]) is not None:
                table.season = season
            if isinstance(step, steps.ChooseOffers | steps.OfferChosen):
                hand = 0
            if at not in draws:
                continue
            _, deck, number, among = draws[at]
            count = max(0, evaluate(number, table, Scope(0)))
            if isinstance(step, steps.LayOut):  # the old row is discarded, and can be drawn again
                yield Demand(at, deck, None, count)
                continue
            if isinstance(step, steps.FillHands):
                count = max(0, count - hand)
            if isinstance(step, steps.Deal | steps.FillHands | steps.Draft):
                hand += count
                count *= players
            for only in dict.fromkeys((None, among.only)):
                drawn[deck, only] += count
                yield Demand(at, deck, only, drawn[deck, only])

    def _draws(self) -> Iterator[DeckDraw]:
        boats = self._rules.roles.boat
        for at, step in enumerate(self.steps):
            if isinstance(step, steps.DeckStep):
                yield DeckDraw(at, step.deck, step.tiles, step.among)
            elif isinstance(step, steps.SetOutBoats) and boats is not None:
                yield DeckDraw(at, boats, step.boats, step.among)
            elif isinstance(step, steps.LayOut):
                yield DeckDraw(at, step.deck, step.cards, steps.TileChoice())

    def _draws_of(self, tile: Tile) -> Iterator[DeckDraw]:
        for draw in self.draws:
            is_any_drawn = draw.number.constant is None or draw.number.constant > 0
            if draw.deck == tile.deck and is_any_drawn and can_be_drawn(draw.among.only, tile, self._rules):
                yield draw

    def _offered_after(self, drawn: int) -> int | None:
        step = self.steps[drawn]
        if isinstance(step, steps.OfferTiles):
            return drawn
        return self.next(steps.OfferChosen, drawn) if isinstance(step, steps.DeckStep) else None

    @cached_property
    def _arrivals(self) -> dict[int, int]:
        """When each tile can first arrive. Each that does may bring others, from its own moment on."""
        tiles = [tile for tile in self._rules.tiles if self.has_players(tile)]
        arrivals = {tile.index: at for tile in tiles if (at := self._arrival_by_step(tile)) is not None}
        sources: list[tuple[int, Construct]] = [(0, each) for each in self._rules.abilities.values()]
        sources += enumerate(self.steps)
        new = dict(arrivals)
        while new or sources:
            sources += [
                (at, each) for tile, at in new.items() for each in self._rules.tiles[tile].sentences()
            ]
            new = {}
            for at, source in sorted(sources, key=lambda dated: dated[0]):
                for tile in _brought_by(source, tiles):
                    if tile.index not in arrivals:
                        arrivals[tile.index] = new[tile.index] = at
            sources = []
        return arrivals

    def _arrival_by_step(self, tile: Tile) -> int | None:
        roles = self._rules.roles
        if tile.deck in (roles.home, roles.turn_order):
            return 0
        draws = (draw.moment for draw in self._draws_of(tile))
        is_shared = self._rules.decks[tile.deck].is_shared
        set_out = (at for at in draws if is_shared or isinstance(self.steps[at], steps.SetOutBoats))
        swapped = self._first_swap if tile.deck == roles.boat else None
        return next((at for at in (*set_out, self.offered(tile), swapped) if at is not None), None)

    @cached_property
    def _first_swap(self) -> int | None:
        """A swap can bring in any boat, even one that no step sets out."""
        boats = (tile for tile in self._rules.tiles if tile.deck == self._rules.roles.boat)
        parts = (part for boat in boats for sentence in boat.sentences() for part in sentence.walk())
        swaps = any(isinstance(part, SwapBoat) for part in parts)
        return self.next(steps.SetOutBoats, -1) if swaps else None


def _brought_by(sentence: Construct, tiles: Sequence[Tile]) -> Iterator[Tile]:
    """The cards and attachments that it gives or lets a player buy."""
    footprint = sentence.footprint
    decks = {asset.deck for asset in footprint.gives if isinstance(asset, FromDeck)}
    decks |= {lot.deck for lot in sentence.items} if isinstance(sentence, Bundle) else set()
    buys = footprint.gives_any(Unit.UPGRADES)
    for tile in tiles if decks or buys else ():
        if tile.deck in decks or (buys and tile.sort is Sort.ATTACHMENT and tile.cost):
            yield tile


def _upgrades(construct: Construct) -> bool:
    return construct.footprint.gives_any(Unit.UPGRADES, Unit.FREE_UPGRADES)
