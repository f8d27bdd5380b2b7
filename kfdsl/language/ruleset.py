"""A compiled pack: all that the engine knows of a game's content. Lists are in order of declaration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from kfdsl.engine.moves.interning import MoveBook
from kfdsl.engine.state.powers import Powers, Sources
from kfdsl.language.ast.abilities import Ability, RuleChange
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.exchanges import Pay, Produce
from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.measures import CountPieces
from kfdsl.language.ast.steps import TakeTurns
from kfdsl.language.ast.village_effects import Transport, Upgrade
from kfdsl.model.fitting import SHAPES, Shape
from kfdsl.model.named_rules import RULES
from kfdsl.model.pieces import mask_of
from kfdsl.support.derived import derived
from kfdsl.support.memo import Memo
from kfdsl.support.spelling import identifier

if TYPE_CHECKING:
    from kfdsl.language.ast.base import Effect, Expression, Score, Step
    from kfdsl.language.ast.goods import Bundle
    from kfdsl.language.vocabulary import Pieces


@dataclass(frozen=True)
class Side:
    """What one side of a tile does. An upgraded side is complete: it holds what it inherits."""

    use: Effect | None = None
    score: tuple[Score, ...] = ()
    abilities: tuple[Ability, ...] = ()

    @derived
    def effects(self) -> tuple[object, ...]:
        return tuple(self.use.walk()) if self.use else ()

    @derived
    def transports(self) -> tuple[Transport, ...]:
        return tuple(part for part in self.effects if isinstance(part, Transport))

    @derived
    def upgrades(self) -> tuple[Upgrade, ...]:
        return tuple(part for part in self.effects if isinstance(part, Upgrade))

    @derived
    def changed_rules(self) -> frozenset[int]:
        return frozenset(ability.rule.index for ability in self.abilities if isinstance(ability, RuleChange))

    @derived
    def has_price(self) -> bool:
        return any(isinstance(part, Pay) for part in self.effects)

    @derived
    def toll(self) -> tuple[int, tuple[int, ...]] | None:
        """The pieces and kinds of a plain price from the screen, if that alone can block the use."""
        first = self.use.steps[0] if isinstance(self.use, Then) else self.use
        return first.toll if isinstance(first, Pay) else None

    @derived
    def minds_workers(self) -> bool:
        """Whether its price may depend on the workers that are left behind the screen."""
        prices = [lot.kinds for part in self.effects if isinstance(part, Pay) for lot in part.goods.lots]
        counted = [part.kinds for part in self.effects if isinstance(part, CountPieces)]
        return bool(prices) and any(kinds.name.bids for kinds in prices + counted)

    @derived
    def produces(self) -> int:
        """The kinds that a use can produce, as a bit mask."""
        lots = [lot for part in self.effects if isinstance(part, Produce) for lot in part.goods.lots]
        return mask_of(kind for lot in lots for kind in lot.yields)


@dataclass(frozen=True)
class Tile:
    """One face of one tile. Each copy is a Tile of its own."""

    index: int
    id: str
    name: str
    deck: int
    roads: int  # bit masks: see kfdsl.model.hexes.edge_mask
    water: int
    front: Side
    back: Side | None = None  # the upgraded side
    cost: Bundle | None = None  # of the upgrade
    tags: int = 0  # a bit mask over Ruleset.tags, the deck's own tag included
    players: tuple[int, ...] | None = None
    rules: Mapping[int, Expression] = field(default_factory=dict)  # by Rule.index
    cargo: Mapping[int, Bundle] = field(default_factory=dict)  # by the season's index
    other_face: int | None = None  # set on both faces
    copy_of: int | None = None  # set on the second copy and later ones
    note: str = ""
    art: str | None = None
    allow: tuple[str, ...] = ()

    @derived
    def shape(self) -> Shape:
        return SHAPES[self.roads, self.water]

    @derived
    def has_abilities(self) -> bool:
        return bool(self.front.abilities or (self.back and self.back.abilities))

    @derived
    def has_use(self) -> bool:
        return bool(self.front.use or (self.back and self.back.use))

    @derived
    def has_simple_terms(self) -> bool:
        """Whether its use keeps to the pack's rules, and costs nothing or the same toll on either side."""
        sides = (self.front, self.back or self.front)
        is_simple = all(side.use and (side.toll or not side.has_price) for side in sides)
        return is_simple and not self.rules and sides[0].toll == sides[1].toll

    def is_used_with(self, players: int) -> bool:
        return self.players is None or players in self.players


@dataclass(frozen=True)
class Deck:
    index: int
    id: str
    colour: str | None = None
    icon: str | None = None


@dataclass(frozen=True)
class Season:
    """Routines are written out: no step here is a `do`."""

    id: str
    steps: tuple[Step, ...]

    @derived
    def before_turns(self) -> tuple[Step, ...]:
        turns = (index for index, step in enumerate(self.steps) if isinstance(step, TakeTurns))
        return self.steps[: next(turns, 0)]


@dataclass(frozen=True)
class Roles:
    """The decks that the engine treats specially. The bidding family and the marker are in Pieces."""

    home: int
    boat: int | None = None
    turn_order: int | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    name: str
    player_counts: tuple[int, ...]
    pieces: Pieces
    params: Mapping[str, int]
    decks: tuple[Deck, ...]
    tags: tuple[str, ...]
    tiles: tuple[Tile, ...]
    roles: Roles
    rules: Mapping[int, Expression]  # those that the pack sets, by Rule.index
    abilities: Mapping[str, Ability]
    score: Mapping[str, Score]
    setup: tuple[Step, ...]
    seasons: tuple[Season, ...]
    tiebreak: tuple[Expression, ...] = ()
    note: str = ""

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}: {len(self.tiles)} tiles>"

    @derived
    def tile_ids(self) -> Mapping[str, int]:
        return {tile.id: tile.index for tile in self.tiles}

    @derived
    def tile_names(self) -> Mapping[str, int]:
        """What people may type for a tile: its id, or a printed name that no other tile has."""
        printed = Counter(identifier(tile.name) for tile in self.tiles)
        names = {identifier(tile.name): tile.index for tile in self.tiles}
        return {name: tile for name, tile in names.items() if printed[name] == 1} | dict(self.tile_ids)

    @derived
    def moves(self) -> MoveBook:
        return MoveBook([tile.id for tile in self.tiles], [kind.id for kind in self.pieces.kinds])

    @derived
    def rule_values(self) -> tuple[Expression, ...]:
        return tuple(self.rules.get(rule.index) or Number(rule.default) for rule in RULES.values())

    @derived
    def set_by_tiles(self) -> frozenset[int]:
        """The rules for which some tile has a value of its own."""
        return frozenset(rule for tile in self.tiles for rule in tile.rules)

    @derived
    def common_powers(self) -> Powers:
        """Those of a player who owns no tile with an ability."""
        return Powers(self, ())

    @derived
    def powers(self) -> Memo[Sources, Powers]:
        return Memo(partial(Powers, self), 128)

    @derived
    def upgradable(self) -> int:
        """A bit mask of the tiles that have an upgraded side."""
        return mask_of(tile.index for tile in self.tiles if tile.back)

    @derived
    def cards(self) -> Mapping[tuple[int, int], tuple[tuple[int, ...], ...]]:
        """For each deck and player count, the cards in play: each is the one or two faces of a tile."""
        cards: dict[tuple[int, int], list[tuple[int, ...]]] = {
            (deck.index, players): [] for deck in self.decks for players in self.player_counts
        }
        for tile in self.tiles:
            if tile.other_face is not None and tile.other_face < tile.index:
                continue
            faces = [tile] if tile.other_face is None else [tile, self.tiles[tile.other_face]]
            for deck, players in {(face.deck, count) for face in faces for count in self.player_counts}:
                if card := tuple(
                    face.index for face in faces if face.deck == deck and face.is_used_with(players)
                ):
                    cards.setdefault((deck, players), []).append(card)
        return {key: tuple(deck) for key, deck in cards.items()}
