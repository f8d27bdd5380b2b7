"""Takes what is hidden from a seat off a table, and deals it out again at random."""

import random
from collections.abc import Mapping
from typing import Final

from mypy_extensions import mypyc_attr

from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.decks import draw_unseen
from kfdsl.engine.state.state import NOBODY, Player
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.zones import HIDDEN, HIDDEN_TILES, Visibility
from kfdsl.model.named_rules import SCREEN_OPEN
from kfdsl.model.pieces import Counts

_NO_CHANCE: Final = Chance(0)
# Of each player's zone: its attribute, whether it is behind the screen, and whether its owner may look.
_OF_PLAYERS: Final = [
    (zone.attribute, zone.is_screened, zone.visibility is Visibility.OWNER)
    for zone in HIDDEN_TILES
    if zone.is_per_player
]
_ON_THE_TABLE: Final = [zone.attribute for zone in HIDDEN_TILES if not zone.is_per_player]

if {zone.attribute for zone in HIDDEN if zone not in HIDDEN_TILES} != {"bag", "screen"}:
    raise NotImplementedError("a new hidden zone of pieces needs a way to be hidden and dealt, here")


@mypyc_attr(serializable=True)
class Backs:
    """What can be told of hidden things: pieces by family, and for each zone the decks of its tiles."""

    __slots__ = ("pieces", "tiles")

    def __init__(self) -> None:
        self.pieces: dict[str, int] = {}
        self.tiles: dict[str, tuple[int, ...]] = {}

    def count(self, zone: str) -> int:
        return len(self.tiles.get(zone, ()))


def hide(table: Table, seat: int) -> tuple[Table, dict[int, Backs], Counts]:
    """Gives a copy with no luck and no secrets but the seat's own, the backs by owner, and the unseen pieces.

    The backs of what lies hidden on the table itself are under NOBODY.
    """
    seen, unseen = table.copy(), table.bag[:]
    seen.chance, seen.bag, seen.dealt = _NO_CHANCE.copy(), [0] * len(unseen), table.shown
    backs = {NOBODY: Backs()}
    for attribute in _ON_THE_TABLE:
        if getattr(seen, attribute):
            backs[NOBODY].tiles[attribute] = tuple(_hide_tiles(seen, seen, attribute))
    for other, player in enumerate(seen.players):
        behind, is_screened = Backs(), other != seat and _is_screened(table, other)
        for attribute, is_behind_screen, owner_may_look in _OF_PLAYERS:
            tiles: tuple[int, ...] = getattr(player, attribute)
            if not tiles:
                continue
            if owner_may_look and (not is_screened if is_behind_screen else other == seat):
                for tile in tiles:
                    seen.dealt |= seen.lookups.tiles[tile].drawn_with
            else:
                decks = _hide_tiles(seen, player, attribute)
                decks.sort()
                behind.tiles[attribute] = tuple(decks)
        if other != seat:
            backs[other] = behind
        if is_screened:
            _hide_screen(table, player, behind, unseen)
            if seen.lookups.has_cards_with_powers:
                seen.work_out_powers(other)
    return seen, backs, tuple(unseen)


def face_down_on(seen: Table, backs: Mapping[int, Backs], boat: int) -> list[int]:
    """The deck of each card that lies face down on a boat."""
    decks = [seen.rules.tiles[card].deck for card in seen.face_down]
    decks += backs[NOBODY].tiles.get("face_down", ()) if NOBODY in backs else ()
    return [deck for deck, on in zip(decks, seen.face_down_on, strict=True) if on == boat]


def _hide_tiles(seen: Table, holder: object, attribute: str) -> list[int]:
    """Takes a zone's tiles away, but for those that were taken in plain sight. Gives their decks."""
    remembered: tuple[int, ...] = ()
    decks, shown, printed = [], seen.shown, seen.rules.tiles
    for tile in getattr(holder, attribute):
        if shown >> tile & 1:
            remembered += (tile,)
        else:
            decks.append(printed[tile].deck)
    setattr(holder, attribute, remembered)
    return decks


def _is_screened(table: Table, seat: int) -> bool:
    """Whether a player's screen hides anything now. Screens are lifted for the final scoring."""
    return bool(table.agenda) and not table.by_hand and not table.rule(SCREEN_OPEN, seat)


def _hide_screen(table: Table, player: Player, backs: Backs, unseen: list[int]) -> None:
    """Take what a screen hides off the table. Kinds of no family stay, as their number would tell all."""
    screen = player.screen
    for family, kinds in table.rules.pieces.screened_families:
        hidden = 0
        for kind in kinds:
            if count := screen[kind]:
                hidden += count
                unseen[kind] += count
                screen[kind] = 0
        backs.pieces[family] = hidden


def deal_secrets(seen: Table, backs: dict[int, Backs], unseen: Counts, seed: int) -> Table:
    """A whole table that `hide` would turn into this one."""
    table = seen.copy()
    table.chance, table.bag = Chance(seed), list(unseen)
    dice = random.Random(seed)
    for family, kinds in table.rules.pieces.screened_families:
        _deal_pieces(table, kinds, {seat: its.pieces.get(family, 0) for seat, its in backs.items()}, dice)
    places = [deck for its in backs.values() for decks in its.tiles.values() for deck in decks]
    for owner, its in backs.items():
        holder = table if owner == NOBODY else table.players[owner]
        for attribute, decks in its.tiles.items():
            drawn: list[int] = []
            for deck in decks:
                drawn += draw_unseen(table, deck, places.count(deck))
                places.remove(deck)
            setattr(holder, attribute, (*getattr(holder, attribute), *drawn))
        if owner != NOBODY and table.lookups.has_cards_with_powers:
            table.work_out_powers(owner)
    return table


def _deal_pieces(table: Table, kinds: tuple[int, ...], hidden: dict[int, int], dice: random.Random) -> None:
    """First what each rival is known to have, and then the rest of their number at random."""
    slots: list[int] = []
    for seat, count in hidden.items():
        for kind in kinds if count else ():
            known = table.players[seat].known[kind]
            table.bag[kind] -= known
            table.players[seat].screen[kind] += known
            count -= known
        slots += [seat] * count
    # A kind that never goes into the bag must be behind some screen.
    held: list[int] = []
    maybe: list[int] = []
    for kind in kinds if slots else ():
        can_be_in_bag = table.lookups.starts_blind[kind] or table.lookups.returns_blind[kind]
        (maybe if can_be_in_bag else held).extend([kind] * table.bag[kind])
    dice.shuffle(slots)
    for seat, kind in zip(slots, held + dice.sample(maybe, len(slots) - len(held)), strict=True):
        table.bag[kind] -= 1
        table.players[seat].screen[kind] += 1
