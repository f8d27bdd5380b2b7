"""The steps of a whole game in one row, and the moment at which each deck's tiles reach the table."""

from collections.abc import Iterator
from functools import cached_property

from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast import steps
from kfdsl.language.ast.abilities import Occasion, Trigger
from kfdsl.language.ast.base import BaseStep, Construct
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, Unit
from kfdsl.language.ast.unions import Expression
from kfdsl.language.ruleset import Ruleset, Tile

_FIRED_BY: dict[Occasion, tuple[type[BaseStep], ...]] = {
    Occasion.WIN: (steps.SettleBids, steps.TakeBoats),
    Occasion.TAKE_BOAT: (steps.TakeCargo, steps.TakeBoats),
}


class Timeline:
    """A moment is a step's place in the row."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        dated = [(None, step) for step in rules.setup]
        row = [*dated, *((at, step) for at, season in enumerate(rules.seasons) for step in season.steps)]
        self.seasons = [season for season, _ in row]
        self.steps = [step for _, step in row]
        self._arrivals = dict(reversed(list(self._decks_arriving())))
        self._next: dict[tuple[type[BaseStep], int], int | None] = {}

    def next(self, kind: type[BaseStep], after: int | None) -> int | None:
        if after is None:
            return None
        if (kind, after) not in self._next:
            later = (at for at in range(after + 1, len(self.steps)) if isinstance(self.steps[at], kind))
            self._next[kind, after] = next(later, None)
        return self._next[kind, after]

    def has_players(self, tile: Tile) -> bool:
        return any(map(tile.is_used_with, self._rules.player_counts))

    def arrival(self, tile: Tile) -> int | None:
        """The first moment at which it can be on the table."""
        return self._arrivals.get(tile.deck) if self.has_players(tile) else None

    def offered(self, tile: Tile) -> int | None:
        """The first moment at which it can be up for bids."""
        return self._offers.get(tile.deck)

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
        """The first moment at which it can lie in a village."""
        if tile.deck == self._rules.roles.home:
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
        moments = [
            at for at, step in enumerate(self.steps) if isinstance(step, tuple(kinds)) or _upgrades(step)
        ]
        return max(moments, default=None)

    def demands(self, players: int) -> Iterator[tuple[int, int, int]]:
        """The moment, the deck and the number of tiles of each draw whose size is known before the game."""
        table = Table(self._rules, [""] * players, Chance(0))
        for at, step in enumerate(self.steps):
            if (season := self.seasons[at]) is not None:
                table.season = season
            if isinstance(step, steps.DeckStep) and _is_foreseen(step.tiles):
                hands = 1 if isinstance(step, steps.OfferTiles) else players
                yield at, step.deck, hands * max(0, evaluate(step.tiles, table, Scope(0)))
            boats = self._rules.roles.boat
            if isinstance(step, steps.SetOutBoats) and boats is not None and _is_foreseen(step.boats):
                yield at, boats, max(0, evaluate(step.boats, table, Scope(0)))

    @cached_property
    def _offers(self) -> dict[int, int]:
        offers: dict[int, int] = {}
        for at, step in enumerate(self.steps):
            if isinstance(step, steps.DeckStep) and (step.tiles.constant is None or step.tiles.constant > 0):
                shown = at if isinstance(step, steps.OfferTiles) else self._reveal_after(at)
                if shown is not None:
                    offers[step.deck] = min(shown, offers.get(step.deck, shown))
        return offers

    def _reveal_after(self, dealt: int) -> int | None:
        later = range(dealt, len(self.steps))
        return next((at for at in later if isinstance(self.steps[at], steps.OfferChosen)), None)

    def _decks_arriving(self) -> Iterator[tuple[int | None, int]]:
        """Of two moments for one deck, the first counts."""
        roles = self._rules.roles
        yield from ((roles.home, 0), (roles.turn_order, 0))
        yield from (
            (roles.boat, at) for at, step in enumerate(self.steps) if isinstance(step, steps.SetOutBoats)
        )
        yield from self._offers.items()


def _upgrades(construct: Construct) -> bool:
    return construct.footprint.gives_any(Unit.UPGRADES, Unit.FREE_UPGRADES)


def _is_foreseen(number: Expression) -> bool:
    """Whether it depends on nothing but arithmetic, the number of players and the season."""
    return number.footprint.reads_only(FIXED_FOR_A_SEASON)
