"""A compiled pack: all that the engine knows of a game's content. Lists are in order of declaration."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from kfdsl.language.ast.expressions import Number
from kfdsl.language.ast.footprint import NOTHING, Footprint
from kfdsl.language.ast.goods import Bundle
from kfdsl.language.ast.steps import TakeTurns
from kfdsl.language.ast.unions import Ability, AnyConstruct, Effect, Expression, Score, Step, TileFilter
from kfdsl.language.vocabulary import Pieces
from kfdsl.model.named_rules import RULES, Rule
from kfdsl.model.names import Names
from kfdsl.model.sorts import Sort
from kfdsl.support.derived import derived
from kfdsl.support.spelling import identifier

Faces = tuple[int, ...]
"""One thing in a deck: the tiles of which a draw gives one. Usually it has a single face."""


@dataclass(frozen=True)
class Side:
    """What one side of a tile does. An upgraded side is complete: it holds what it inherits."""

    use: Effect | None = None
    score: tuple[Score, ...] = ()
    abilities: tuple[Ability, ...] = ()
    numbers: tuple[tuple[Rule, Expression], ...] = ()
    text: str = ""  # printed in place of its signs

    @property
    def use_footprint(self) -> Footprint:
        return self.use.footprint if self.use else NOTHING

    def sentences(self) -> Iterator[Effect | Ability | Score]:
        yield from filter(None, (self.use, *self.abilities, *self.score))


@dataclass(frozen=True)
class Tile:
    """One face of one tile, card or attachment. Each copy is a Tile of its own."""

    index: int
    id: str
    name: str
    deck: int
    roads: int  # bit masks: see kfdsl.model.hexes.edge_mask
    water: int
    front: Side
    back: Side | None = None  # the upgraded side
    cost: Bundle | None = None  # of the upgrade, or of buying an attachment
    tags: int = 0  # a bit mask over Ruleset.tags, the deck's own tag included
    players: tuple[int, ...] | None = None
    rules: Mapping[int, Expression] = field(default_factory=dict)  # by Rule.index
    cargo: Mapping[int, Bundle] = field(default_factory=dict)  # by the season's index
    other_face: int | None = None  # set on both faces
    copy_of: int | None = None  # set on the second copy and later ones
    note: str = ""
    art: str | None = None
    allow: tuple[str, ...] = ()
    sort: Sort = Sort.TILE
    fits: TileFilter | None = None  # where an attachment may go
    order: int | None = None
    instead_of: int | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.front, self.back) if self.back else (self.front,)

    @derived
    def has_use(self) -> bool:
        return any(side.use for side in self.sides)

    def sentences(self) -> Iterator[AnyConstruct]:
        yield from filter(None, (*self.rules.values(), *self.cargo.values(), self.cost, self.fits))
        for side in self.sides:
            yield from (*side.sentences(), *(value for _, value in side.numbers))

    def is_used_with(self, players: int) -> bool:
        return self.players is None or players in self.players


@dataclass(frozen=True)
class Deck:
    index: int
    id: str
    colour: str | None = None
    icon: str | None = None
    sort: Sort = Sort.TILE
    is_shared: bool = False  # its cards hold for everyone while they lie in the open row


@dataclass(frozen=True)
class Season:
    """A season's steps, with its routines written out, so that none is a `do`."""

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
    goals: tuple[Expression, ...] = ()  # a winner must meet each
    numbers: tuple[Rule, ...] = ()  # the named numbers. Values for everyone are in `rules`
    note: str = ""
    font: str | None = None
    has_first_rulings: bool = False  # only in a saved game that needs them: see records/record.py

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}: {len(self.tiles)} tiles>"

    @derived
    def tile_ids(self) -> Mapping[str, int]:
        return {tile.id: tile.index for tile in self.tiles}

    def original(self, tile: Tile) -> Tile:
        """The first of a tile's copies."""
        return tile if tile.copy_of is None else self.tiles[tile.copy_of]

    def originals(self, tiles: Iterable[Tile] | None = None) -> list[Tile]:
        """Each tile once, or each that has a copy among these."""
        indexes = (self.original(tile).index for tile in (self.tiles if tiles is None else tiles))
        return [self.tiles[index] for index in dict.fromkeys(indexes)]

    @derived
    def tile_names(self) -> Mapping[str, int]:
        """What people may type for a tile: its id, or a printed name that no other tile has."""
        printed = Counter(identifier(tile.name) for tile in self.tiles)
        names = {identifier(tile.name): tile.index for tile in self.tiles}
        return {name: tile for name, tile in names.items() if printed[name] == 1} | dict(self.tile_ids)

    @derived
    def names(self) -> Names:
        return Names([tile.id for tile in self.tiles], [kind.id for kind in self.pieces.kinds])

    @derived
    def rule_values(self) -> tuple[Expression, ...]:
        return tuple(
            self.rules.get(rule.index) or Number(rule.default) for rule in (*RULES.values(), *self.numbers)
        )

    @property
    def steps(self) -> list[Step]:
        """The steps of the set-up, and then of every season."""
        return [*self.setup, *(step for season in self.seasons for step in season.steps)]

    def sentences(self, tiles: Iterable[Tile] | None = None) -> Iterator[AnyConstruct]:
        """The pack's own sentences, and those of some tiles, or else of all."""
        yield from (*self.rules.values(), *self.abilities.values(), *self.score.values())
        yield from (*self.tiebreak, *self.goals, *self.steps)
        for tile in self.tiles if tiles is None else tiles:
            yield from tile.sentences()

    @derived
    def deck_contents(self) -> Mapping[tuple[int, int], tuple[Faces, ...]]:
        """What each deck holds, by the deck and the number of players."""
        contents: dict[tuple[int, int], list[Faces]] = {
            (deck.index, players): [] for deck in self.decks for players in self.player_counts
        }
        for tile in self.tiles:
            if tile.other_face is not None and tile.other_face < tile.index:
                continue
            both = [tile] if tile.other_face is None else [tile, self.tiles[tile.other_face]]
            for deck, players in {(face.deck, many) for face in both for many in self.player_counts}:
                faces = tuple(face.index for face in both if face.deck == deck and face.is_used_with(players))
                if faces:
                    contents.setdefault((deck, players), []).append(faces)
        return {key: self._with_substitutes(deck) for key, deck in contents.items()}

    def _with_substitutes(self, deck: list[Faces]) -> tuple[Faces, ...]:
        """The deck, in which a tile that comes instead of another is one more face of it."""
        substitutes: dict[int | None, Faces] = {}
        for faces in deck:
            replaced = self.tiles[faces[0]].instead_of
            if replaced is not None:
                substitutes[replaced] = substitutes.get(replaced, ()) + faces
        own = [faces for faces in deck if self.tiles[faces[0]].instead_of is None]
        return tuple(sum((substitutes.get(face, ()) for face in faces), faces) for faces in own)

    @derived
    def ranks(self) -> Mapping[int, int]:
        """The rank of each home and turn-order tile, from 1. Those without an `order` fill the gaps."""
        ranks: dict[int, int] = {}
        for deck in (self.roles.home, self.roles.turn_order):
            tiles = [tile for tile in self.tiles if tile.deck == deck]
            taken = {tile.order for tile in tiles}
            free = (rank for rank in count(1) if rank not in taken)
            ranks |= {tile.index: tile.order or next(free) for tile in tiles}
        return ranks
