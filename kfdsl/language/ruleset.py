"""A compiled pack: all that the engine knows of a game's content. Lists are in order of declaration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING

from kfdsl.core.memo import Memo
from kfdsl.core.move_book import MoveBook
from kfdsl.core.pieces import mask_of
from kfdsl.core.rules import RULES
from kfdsl.core.spelling import identifier
from kfdsl.language.abilities import Ability, RuleChange
from kfdsl.language.control import Then
from kfdsl.language.exchanges import Pay, Produce
from kfdsl.language.expressions import Number
from kfdsl.language.measures import CountPieces
from kfdsl.language.powers import Powers, Sources
from kfdsl.language.village_effects import Transport, Upgrade

if TYPE_CHECKING:
    from kfdsl.language.constructs import Effect, Expression, Score, Step
    from kfdsl.language.goods import Bundle
    from kfdsl.language.vocabulary import Pieces


@dataclass(frozen=True)
class Side:
    """What one side of a tile does. An upgraded side is complete: it holds what it inherits."""

    use: Effect | None = None
    score: tuple[Score, ...] = ()
    abilities: tuple[Ability, ...] = ()

    @cached_property
    def effects(self) -> tuple[object, ...]:
        return tuple(self.use.walk()) if self.use else ()

    @cached_property
    def transports(self) -> tuple[Transport, ...]:
        return tuple(part for part in self.effects if isinstance(part, Transport))

    @cached_property
    def upgrades(self) -> tuple[Upgrade, ...]:
        return tuple(part for part in self.effects if isinstance(part, Upgrade))

    @cached_property
    def changed_rules(self) -> frozenset[int]:
        return frozenset(ability.rule.index for ability in self.abilities if isinstance(ability, RuleChange))

    @cached_property
    def has_price(self) -> bool:
        return any(isinstance(part, Pay) for part in self.effects)

    @cached_property
    def toll(self) -> tuple[int, tuple[int, ...]] | None:
        """The pieces and kinds of a plain price from the screen, if that alone can block the use."""
        first = self.use.steps[0] if isinstance(self.use, Then) else self.use
        return first.toll if isinstance(first, Pay) else None

    @cached_property
    def minds_workers(self) -> bool:
        """Whether its price may depend on the workers that are left behind the screen."""
        prices = [lot.kinds for part in self.effects if isinstance(part, Pay) for lot in part.goods.lots]
        counted = [part.kinds for part in self.effects if isinstance(part, CountPieces)]
        return any(kinds.name.bids for kinds in prices + counted)

    @cached_property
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
    roads: int  # bit masks: see kfdsl.core.hexes.edge_mask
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

    @cached_property
    def has_abilities(self) -> bool:
        return bool(self.front.abilities or (self.back and self.back.abilities))

    @cached_property
    def has_use(self) -> bool:
        return bool(self.front.use or (self.back and self.back.use))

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

    @cached_property
    def tile_ids(self) -> Mapping[str, int]:
        return {tile.id: tile.index for tile in self.tiles}

    @cached_property
    def tile_names(self) -> Mapping[str, int]:
        """What people may type for a tile: its id, or a printed name that no other tile has."""
        printed = Counter(identifier(tile.name) for tile in self.tiles)
        names = {identifier(tile.name): tile.index for tile in self.tiles}
        return {name: tile for name, tile in names.items() if printed[name] == 1} | dict(self.tile_ids)

    @cached_property
    def moves(self) -> MoveBook:
        return MoveBook(
            [tile.id for tile in self.tiles], [kind.id for kind in self.pieces.kinds], self.pieces.colours
        )

    @cached_property
    def rule_values(self) -> tuple[Expression, ...]:
        return tuple(self.rules.get(rule.index) or Number(rule.default) for rule in RULES.values())

    @cached_property
    def common_powers(self) -> Powers:
        """Those of a player who owns no tile with an ability."""
        return Powers(self, ())

    @cached_property
    def powers(self) -> Memo[Sources, Powers]:
        return Memo(partial(Powers, self), 128)

    @cached_property
    def changing_prices(self) -> int:
        """A bit mask of the tiles whose upgrade changes whether they have a use, or what it costs."""

        def price(side: Side) -> tuple[object, ...]:
            return side.use is None, side.has_price, side.toll

        return mask_of(
            tile.index for tile in self.tiles if tile.back and price(tile.front) != price(tile.back)
        )

    @cached_property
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
                    cards[deck, players].append(card)
        return {key: tuple(deck) for key, deck in cards.items()}
