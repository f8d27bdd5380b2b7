"""Every key that a pack may hold. The descriptions are those of the JSON Schema."""

from typing import Annotated, ClassVar

from kfdsl.model.named_rules import RULES
from kfdsl.packs.colours import Colour
from kfdsl.packs.list_keys import Addable, ListKeys
from kfdsl.packs.player_counts import Players
from kfdsl.yamlio import limits
from kfdsl.yamlio.fields import (
    Name,
    Named,
    Names,
    Numbers,
    Several,
    Text,
    Truth,
    Unread,
    Whole,
    Word,
    Words,
    one_of,
    whole,
    whole_or_param,
)
from kfdsl.yamlio.forms import YamlForm, optional
from kfdsl.yamlio.nodes import MapNode, Node

Edge = Annotated[Text, whole(1, 6, "an edge's number", keep_place=True)]
Draw = Annotated[str, one_of("open", "blind")]
Pool = Annotated[str, one_of("open", "blind", supply="open", bag="blind")]
Lines = Annotated[Several[Text], Addable()]
Steps = Annotated[Several[Text], Addable(holds_steps=True)]

_OTHER_NAMES = {
    "score": ("points", "vp", "victory_points"),
    "use": ("action", "effect", "produce", "produces"),
    "ability": ("trigger", "power", "passive"),
    "deck": ("season",),
    "note": ("description", "comment"),
}


class LookForm(YamlForm):
    spellings: ClassVar[dict[str, str]] = {"color": "colour"}

    colour: Colour | None = optional('Its colour in pictures: a CSS name such as teal, or "#008080".')
    icon: Name | None = optional("The name of its icon in pictures.")
    also: Words = optional("Other things that players call it. Everyday wording may use them.")


class DeckForm(LookForm):
    noun = "a deck"

    holds: Annotated[str, one_of("tiles", "cards", "attachments")] | None = optional(
        "What its entries under tiles are: tiles (the default), cards or attachments."
    )
    shared: Truth | None = optional("Whether its cards hold for everyone while they lie in the open row.")


class NamedLookForm(LookForm):
    name: Text | None = optional("What one is called in English and on the table. Default: its id.")
    plural: Text | None = optional("What several are called.")


class FamilyForm(NamedLookForm):
    noun = "a family"

    kept: Annotated[str, one_of("tiles", "screen", "fields")] | None = optional(
        "Where a player keeps these pieces: on village tiles, in fields, or behind the screen (the default)."
    )
    draw: Draw | None = optional("Whether they lie in the open supply (the default), or are drawn blind.")


class PieceForm(NamedLookForm):
    noun = "a piece"

    family: Word | None = optional("The family that it belongs to.")
    count: Annotated[Text, whole_or_param(0, limits.PIECES_OF_A_KIND)] | None = optional(
        "How many the game has."
    )
    draw: Draw | None = optional(
        "Whether it starts in the open supply or in the bag. Default: as its family."
    )
    returns: Pool | None = optional("The pool that a spent piece goes to. Default: the one it starts in.")


class RolesForm(YamlForm):
    noun = '"roles"'

    home: Word | None = optional("The deck from which each player gets their first tile.")
    boat: Word | None = optional("The deck of the tiles that carry cargo.")
    turn_order: Word | None = optional("The deck of the tiles that decide who takes a boat first.")
    bidder: Word | None = optional("The family of the pieces that bid and use tiles.")
    marker: Word | None = optional("The piece that the start player holds.")


def _usual_key(key: str) -> str | None:
    """Advice for a tile's key that is another word for a known one, as "points" is for "score"."""
    return next((f'write "{own}"' for own, others in _OTHER_NAMES.items() if key in others), None)


class SideForm(YamlForm):
    spellings: ClassVar[dict[str, str]] = {"abilities": "ability"}

    use: Text | None = optional("What workers placed here do, such as: pay 1 skill then produce 2 wood.")
    score: Lines | None = optional("A score line or a list of them, such as: 3 per 5 workers.")
    ability: Lines | None = optional(
        "An ability of the owner or a list of them: a rule, a stand-in, a trigger or an action."
    )
    numbers: Named[Text | None] = optional("Named numbers of this side, for sentences such as: total(bells).")
    text: Text | None = optional("The side's own wording, which is printed in place of its signs.")


class UpgradedForm(SideForm):
    noun = "an upgraded side"

    cost: Text | None = optional("The price of the upgrade, such as: 1 stone and 1 wood. Or none.")

    @classmethod
    def home_of(cls, key: str, value: Node) -> str | None:
        if key in TileForm.key_names():
            return f'both sides share "{key}": line it up with "upgraded"'
        return _usual_key(key)


class TileForm(SideForm):
    noun = "a tile"

    name: Text | None = optional("The name printed on the tile. Default: made from its id.")
    deck: Name | None = optional("The deck that it belongs to. A deck counts as a tag.")
    roads: Numbers[Edge] = optional("The edges with a road: 1 to 6, clockwise from the top.")
    water: Numbers[Edge] = optional("The edges with water. Those with neither road nor water are field.")
    upgraded: UpgradedForm | None = optional(
        "The upgraded side. It inherits use, score and ability unless it gives its own or none."
    )
    tags: Annotated[Names, Addable(",")] = optional(
        "Words by which sentences find it, as in: count(tiles where mine)."
    )
    copies: Annotated[Text, whole_or_param(1, limits.COPIES)] | None = optional(
        "How many the deck holds. They are called kiln, kiln_2 and so on."
    )
    players: Players | None = optional(
        "The player counts that it is used with, such as 2-4 or 3+. Default: all."
    )
    rules: Named[Text | None] = optional("Named rules that hold for anyone acting on this tile.")
    cargo: Named[Text | None] = optional("For a boat: the goods that it brings in each season.")
    other_face: Word | None = optional("The tile printed on the back of this one. One of the two shows.")
    instead_of: Word | None = optional("Each game has either this tile or that one, at random.")
    order: Annotated[int, whole(1, limits.TILES, "a rank")] | None = optional(
        "The rank of a home or a turn-order tile. Default: the order of declaration."
    )
    cost: Text | None = optional("For an attachment: its price, when an upgrade buys it.")
    fits: Text | None = optional("For an attachment: the tiles that it may go on, such as: upgraded.")
    allow: Annotated[Words, Addable(",")] = optional(
        "The codes of the warnings that this tile should not get."
    )
    art: Text | None = optional("A picture for the tile: a path inside the folder of this file.")
    note: Text | None = optional("A remark for people. It does nothing in play.")

    @classmethod
    def home_of(cls, key: str, value: Node) -> str | None:
        return _usual_key(key)


class Heading(YamlForm):
    """The keys with which a pack speaks of itself. They are not inherited."""

    format: Annotated[int, whole(1, limits.NUMBER, "the format")] = optional(
        "The version of the pack format. A missing one means 1.", 1
    )
    extends: Several[Text] = optional(
        "The packs that this one builds on: shipped names, or paths from this file."
    )
    name: Text | None = optional("The pack's title. Default: the name of its file.")
    note: Text | None = optional("A remark for people. It does nothing in play.")
    remove: Words = optional("The ids of tiles to take out. Both faces of a tile go together.")
    tests: Unread = optional("Scenario tests by name, each with given and steps. They are not inherited.")


class Content(YamlForm):
    """The keys that a pack inherits and hands on."""

    players: Players | None = optional("The player counts of the game, such as 2-4. Default: 2 to 6.")
    params: Named[Whole | None] = optional("Named numbers that never change, usable wherever a number is.")
    numbers: Named[Text | None] = optional("Named numbers that a tile or an ability can change.")
    families: Named[FamilyForm | None] = optional("Groups of pieces, such as worker or resource.")
    pieces: Named[PieceForm | None] = optional("The kinds of piece.")
    decks: Named[DeckForm | None] = optional("The decks, and how they look.")
    roles: RolesForm | None = optional("The content that the engine treats specially.")
    tiles: Named[TileForm | None] = optional("New tiles, by id. To alter one that exists, use change.")
    rules: Named[Text | None] = optional("Named rules, changed for everyone.")
    abilities: Named[Text | None] = optional("Abilities that every player has, by name.")
    score: Named[Text | None] = optional("Score lines that every player has, by name.")
    setup: Steps | None = optional("The steps before the first season.")
    routines: Named[Steps | None] = optional("Named runs of steps, called with: do NAME.")
    seasons: Named[Steps | None] = optional("The steps of each season. null drops a season.")
    season_order: Words | None = optional("The order of the seasons. Default: as they were declared.")
    tiebreak: Lines = optional("Expressions that settle a tie, in order. The highest wins.")
    goal: Lines = optional("What it takes to win: a score to reach, or a condition that holds at the end.")
    font: Text | None = optional("A font for pictures and print: a path inside the folder of this file.")


class PackForm(Content, Heading):
    """A Keyflower pack: tiles, pieces and rules."""

    noun = "a pack"

    change: Named[TileForm | None] = optional(
        "Changes to tiles that exist, by id. Only the fields named change."
    )

    @classmethod
    def home_of(cls, key: str, value: Node) -> str | None:
        if key in RULES:
            return 'a rule goes under "rules", indented'
        if key in TileForm.key_names():
            return "this is a field of a tile: indent it under the tile"
        if isinstance(value, MapNode) and value and set(value) <= set(TileForm.key_names()):
            return 'a tile goes under "tiles" if it is new, or else under "change", indented'
        return None


LIST_KEYS = ListKeys(PackForm)
