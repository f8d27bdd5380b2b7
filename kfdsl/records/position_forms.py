"""The keys of a position."""

from typing import Annotated

from kfdsl.model.hexes import Cell
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.yamlio import limits
from kfdsl.yamlio.fields import (
    InvalidValue,
    Listed,
    Named,
    Reads,
    Several,
    Text,
    Truth,
    Whole,
    Words,
    as_items,
    as_numbers,
    as_text,
    as_whole,
    whole,
)
from kfdsl.yamlio.forms import YamlForm, optional, required
from kfdsl.yamlio.nodes import ListNode, MapNode, Node

LARGEST_SEED = 10**30
LONGEST_GAME = 40_000  # in moves, and in draws
_FARTHEST = 10_000


def _as_cell(node: Node) -> Cell:
    numbers = as_numbers(node)
    if len(numbers) != 2:
        raise InvalidValue(
            Diagnostic("wrong-shape", "a cell is two numbers", node.span, "write it as [1, -1]")
        )
    across, down = (as_whole(number, -_FARTHEST, _FARTHEST, "a cell's number") for number in numbers)
    return across, down


def _as_goods(node: Node) -> LocatedText:
    if isinstance(node, ListNode):
        help = 'join them with "and", without a list'
        raise InvalidValue(Diagnostic("wrong-shape", "pieces are written on one line", node.span, help))
    return as_text(node)


def _as_player_name(node: Node) -> LocatedText:
    name = as_text(node)
    if not name.replace("_", "").strip() or len(name) > limits.NAME_LETTERS:
        message = f"a player's name has 1 to {limits.NAME_LETTERS} letters"
        raise InvalidValue(Diagnostic("bad-name", message, name.span))
    return name


GoodsText = Annotated[LocatedText, Reads(_as_goods, {"type": "string"})]
PlayerName = Annotated[LocatedText, Reads(_as_player_name, {"type": "string"})]
Moves = Annotated[list[Text], Listed(lambda node: as_items(node, most=LONGEST_GAME))]
Draws = Annotated[list[Text], Listed(lambda node: as_items(node, ",", LONGEST_GAME))]
Seed = Annotated[int, whole(-LARGEST_SEED, LARGEST_SEED, "a seed")]


class OfferedTile(YamlForm):
    """A tile on offer. A name alone stands for `{tile: name}`."""

    noun = "a tile on offer"

    tile: Text
    holds: GoodsText | None = None

    @classmethod
    def as_map(cls, node: Node) -> MapNode:
        if isinstance(node, LocatedText) and ":" not in node:
            return MapNode(node.span, [(LocatedText("tile", node.span), node)])
        return super().as_map(node)


class VillageTile(OfferedTile):
    noun = "a tile of a village"

    at: Annotated[Cell, Reads(_as_cell, {"type": ["array", "string"]})] | None = None
    turn: Annotated[int, whole(0, 5, "a turn")] = 0
    upgraded: Truth = False
    fields: Named[GoodsText | None] = optional()
    attached: Words = optional()


class Seat(YamlForm):
    noun = "a player"

    name: PlayerName | None = None
    screen: GoodsText | None = None
    hand: Words = optional()
    chosen: Words = optional()
    cards: Words = optional()
    boat_order: Annotated[int, whole(1, limits.PLAYERS, "a place in the order")] | None = None
    points: Annotated[int, whole(-LARGEST_SEED, LARGEST_SEED)] = 0
    village: Several[VillageTile] = optional()
    owns: Words = optional()
    assigned: Several[Text] | None = None


class Position(YamlForm):
    noun = "a position"

    format: Whole = limits.FORMAT
    season: Text | None = None
    setup: Truth = False
    seed: Seed = 0
    start: Text | None = None
    marker_won: Truth = True
    offer: Annotated[list[OfferedTile], Listed(lambda node: as_items(node, ","))] = optional()
    featured: Words = optional()
    boats: Named[GoodsText | None] | None = None
    gone: Words = optional()
    row: Words | None = None
    discards: Words = optional()
    returned: GoodsText | None = None
    draws: Draws = optional()
    players: Several[Seat] = required('add "players:", with one "- name: Ann" for each')
