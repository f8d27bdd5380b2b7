"""What the engine asks of a pack over and over, worked out once from the footprints of its sentences."""

from functools import lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.types import Bid, Move, Use
from kfdsl.engine.state.powers import Powers, Sources, actions_of, changes_here
from kfdsl.language.ast.abilities import RuleChange, StandIn, Timing, When
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, Fact, GoodsAt, Quantity, Unit, Where
from kfdsl.language.ast.goods import FixedPrice
from kfdsl.language.ast.unions import Effect
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.named_rules import USE_COLOUR, USE_FIRST_MAX, USE_MAX, USE_MIXED, USE_TIMES, USE_WHO
from kfdsl.model.pieces import MOST_PLAYERS, kinds_in, mask_of
from kfdsl.model.sorts import Sort
from kfdsl.support.memo import Memo

_PACKS_KEPT: Final = 16
_USE_RULES: Final = (USE_FIRST_MAX, USE_MAX, USE_TIMES, USE_MIXED, USE_COLOUR, USE_WHO)


class SideLookup:
    """One side of a tile: what its use asks and gives, and the numbers that hold on it."""

    def __init__(self, side: Side, workers: int) -> None:
        footprint = side.use_footprint
        self.effect = side.use
        self.has_price = footprint.may_be_blocked
        self.changes_here = changes_here(side.abilities)
        self.numbers = {rule.index: value for rule, value in side.numbers}
        self.fixed_price = _fixed_price(side.use)
        # If so, whether it can be paid has to be worked out for each way to place the workers.
        self.price_reads_workers = self.has_price and (
            bool(footprint.spends & workers) or not footprint.reads_only(FIXED_FOR_A_SEASON)
        )
        self.produces = footprint.produces
        self.quantities = tuple([asset for asset in footprint.gives if isinstance(asset, Quantity)])


def _fixed_price(use: Effect | None) -> FixedPrice | None:
    """The price of a use that starts with one from the screen, and that nothing else can block."""
    if isinstance(use, Then) and len(use.joint_prices[0]) > 1:
        return None
    first = use.steps[0] if isinstance(use, Then) else use
    costs = first.footprint.costs if first and first.is_simple else ()
    if len(costs) == 1 and isinstance(price := costs[0], GoodsAt) and price.where is Where.USUAL:
        return price.goods.fixed_price
    return None


class TileLookup:
    def __init__(self, rules: Ruleset, tile: Tile, workers: int) -> None:
        self.front = front = SideLookup(tile.front, workers)
        self.back = back = SideLookup(tile.back, workers) if tile.back else front
        self.edges = tile.roads, tile.water  # the key of its shape, which a check never needs
        self.is_boat = rules.roles.boat is not None and bool(tile.tags >> rules.roles.boat & 1)
        self.is_attachment = tile.sort is Sort.ATTACHMENT
        self.faces = 1 << tile.index | (0 if tile.other_face is None else 1 << tile.other_face)
        self.drawn_with = self.faces  # and the tiles that come instead of it, or that it comes instead of
        self.original = rules.original(tile).id
        self.fits_like = tile.index  # the first attachment for sale that fits the same tiles
        is_card = tile.sort is Sort.CARD
        # A player's cards change often, so their actions are kept apart from the player's Powers.
        self.card_actions = (
            actions_of(tile.id, tile.index, tile.index, tile.front.abilities, rules) if is_card else []
        )
        abilities = sum([len(side.abilities) for side in tile.sides])
        local = [change for side in tile.sides for change in changes_here(side.abilities)]
        self.has_abilities = abilities > len(local) + len(self.card_actions)
        self.has_own_rules = bool(tile.rules or local or front.numbers or back.numbers)
        use_rules = [change for change in local if change.rule.index in _USE_RULES]
        self.changes_use = bool(use_rules)
        self.only_sets_colour = all(
            change.rule.index == USE_COLOUR and change.value.constant is not None for change in use_rules
        )
        self.has_use = tile.has_use
        is_simple = all(side.effect and (side.fixed_price or not side.has_price) for side in (front, back))
        # Its use keeps to the pack's rules, and is free or has the same fixed price on both sides.
        self.has_simple_terms = (
            is_simple and not tile.rules and not self.changes_use and front.fixed_price == back.fixed_price
        )


@mypyc_attr(serializable=True)
class Lookups:
    """What all the games of a Ruleset look up. Its caches fill as they play, and never change an answer."""

    def __init__(self, rules: Ruleset) -> None:
        pieces = rules.pieces
        self.rules, self.names = rules, rules.names
        self.has_first_rulings: bool = rules.has_first_rulings
        self.colours: tuple[int, ...] = pieces.colours
        self.workers = mask_of(self.colours)
        self.on_tiles: int = pieces.on_tiles
        self.in_fields: int = pieces.in_fields
        self.on_screen: int = pieces.on_screen
        self.secret_kinds = mask_of(kind for _, kinds in pieces.screened_families for kind in kinds)
        self.carted: tuple[int, ...] = pieces.carted
        self.starts_blind = [kind.blind for kind in pieces.kinds]
        self.returns_blind = [kind.returns_blind for kind in pieces.kinds]
        self.tiles = [TileLookup(rules, tile, self.workers) for tile in rules.tiles]
        for tile in rules.tiles:
            if tile.instead_of is not None:
                self._draw_together(tile.index, tile.instead_of)
        sold = [tile for tile in rules.tiles if tile.sort is Sort.ATTACHMENT and tile.cost]
        # The attachments that an upgrade can buy, by the number of players.
        self.for_sale = (
            [[tile.index for tile in sold if tile.is_used_with(n)] for n in range(MOST_PLAYERS + 1)]
            if sold
            else []
        )
        sentences = [tile.fits for tile in sold]
        for tile in sold:
            self.tiles[tile.index].fits_like = sold[sentences.index(tile.fits)].index
        self.first_of_each_fit = sorted({self.tiles[tile.index].fits_like for tile in sold})
        self.has_cards_with_powers = any(
            tile.sort is Sort.CARD and self.tiles[tile.index].has_abilities for tile in rules.tiles
        )
        self.has_cards_for_transport = any(
            owned.action.timing is Timing.TRANSPORT for tile in self.tiles for owned in tile.card_actions
        )
        self.behind_rules: int = _behind_rules(rules).value
        self.shared_cards = mask_of(tile.index for tile in rules.tiles if rules.decks[tile.deck].is_shared)
        self.mixes_workers = any(
            isinstance(ability, StandIn) and (When.BIDDING in ability.whens or When.USING in ability.whens)
            for ability in rules.sentences()
        )
        self.upgradable = mask_of(tile.index for tile in rules.tiles if tile.back)
        self.common_powers = Powers(rules, (), None)  # of a player who owns no tile with an ability
        self.powers = Memo(self._powers, 512)
        self.turn_moves = Memo(self._turn_moves, 128)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return lookups_of, (self.rules,)

    def _draw_together(self, one: int, other: int) -> None:
        together = self.tiles[one].drawn_with | self.tiles[other].drawn_with
        for tile in kinds_in(together):
            self.tiles[tile].drawn_with = together

    def _powers(self, sources: Sources) -> Powers:
        return Powers(self.rules, sources, self.common_powers)

    def _turn_moves(self, workers: tuple[int, int]) -> list[Move]:
        """For a colour and a number: the bid on each tile at its index, and the use at ~index."""
        tiles = range(len(self.tiles))
        bids: list[Move] = [Bid(self.names, tile, workers[0], workers[1], ()) for tile in tiles]
        return bids + [Use(self.names, tile, (workers,), ()) for tile in reversed(tiles)]


def _behind_rules(rules: Ruleset) -> Fact:
    """All that a named rule, a named number, a total or the terms of an upgrade may read in this pack."""
    parts = [part for sentence in rules.sentences() for part in sentence.walk()]
    values = [*rules.rules.values(), *[part.value for part in parts if isinstance(part, RuleChange)]]
    for tile in rules.tiles:
        values += tile.rules.values()
        for side in tile.sides:
            values += [value for _, value in side.numbers]
            gives = side.use_footprint.gives
            values += [
                one.amount for one in gives if isinstance(one, Quantity) and one.unit is not Unit.POINTS
            ]
    facts = Fact.TILES | Fact.ATTACHMENTS | Fact.CARDS  # which carry the abilities
    if any(deck.is_shared for deck in rules.decks):
        facts |= Fact.MARKET
    for value in values:
        facts |= value.footprint.reads
    for terms in [terms for tile in rules.tiles for terms in (tile.cost, tile.fits) if terms]:
        facts |= terms.footprint.reads
    return facts


@lru_cache(_PACKS_KEPT)
def lookups_of(rules: Ruleset) -> Lookups:
    return Lookups(rules)
