"""What one seat can see of a game, and guesses at the rest."""

from __future__ import annotations

import random
from operator import add, index, sub
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from mypy_extensions import mypyc_attr

from kfdsl.engine.phases.decks import draw_tiles, faces_of
from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.table import Choice, Table
from kfdsl.model.named_rules import SCREEN_OPEN
from kfdsl.model.pieces import Counts

if TYPE_CHECKING:
    from kfdsl.engine.game import Game


class Backs(NamedTuple):
    """What can be told of a rival's secrets: pieces by family, and each hidden tile's deck."""

    pieces: dict[str, int]
    hand: tuple[int, ...]
    packet: tuple[int, ...]
    chosen: tuple[int, ...]


@mypyc_attr(serializable=True)
class View:
    """A snapshot that holds nothing hidden from its seat.

    In `table`, rivals' screens and hands and the bag are empty. `unseen` counts those pieces all together.
    """

    __slots__ = ("backs", "deciding", "seat", "table", "unseen")

    def __init__(self, table: Table, seat: int) -> None:
        self.seat = seat
        choice = table.agenda[-1] if table.agenda else None
        self.deciding = choice.seat if isinstance(choice, Choice) else None
        self.table = seen_table(table, seat)
        if self.deciding != seat:
            self.table.agenda = []
        unseen = table.bag[:]
        self.backs = {}
        for rival, (player, seen) in enumerate(zip(table.players, self.table.players, strict=True)):
            if rival != seat:
                hidden = list(map(sub, player.screen, seen.screen))
                unseen = list(map(add, unseen, hidden))
                self.backs[rival] = _backs(table, rival, hidden)
        self.unseen: Counts = tuple(unseen)

    @property
    def season(self) -> str | None:
        """None during the set-up."""
        return self.table.rules.seasons[self.table.season].id if self.table.season >= 0 else None

    @property
    def screen(self) -> dict[str, int]:
        counts = self.table.players[self.seat].screen
        return {kind.id: counts[kind.index] for kind in self.table.rules.pieces.kinds if counts[kind.index]}

    @property
    def hand(self) -> list[str]:
        return self._ids(self.table.players[self.seat].hand)

    @property
    def offer(self) -> list[str]:
        return self._ids(self.table.offer)

    @property
    def villages(self) -> list[list[str]]:
        return [self._ids(tuple(player.village.spots)) for player in self.table.players]

    def _ids(self, tiles: tuple[int, ...]) -> list[str]:
        return [self.table.rules.tiles[tile].id for tile in tiles]

    def sample(self, seed: SupportsIndex) -> Game:
        """A whole game that looks like this one from this seat, with what is hidden dealt at random."""
        from kfdsl.engine.game import Game

        if self.deciding not in (self.seat, None):
            raise ValueError("a view can be sampled only when its seat is to decide")
        table = self.table.copy()
        table.chance = Chance(index(seed))
        table.bag = list(self.unseen)
        self._deal_pieces(table, random.Random(index(seed)))
        for seat, backs in self.backs.items():
            rival = table.players[seat]
            rival.hand, rival.packet, rival.chosen = (
                tuple(tile for deck in decks for tile in draw_tiles(table, deck, 1)) for decks in backs[1:]
            )
        return Game.at(table)

    def _deal_pieces(self, table: Table, dice: random.Random) -> None:
        pieces = table.rules.pieces
        for family in pieces.families:
            slots = [
                seat for seat, backs in self.backs.items() for _ in range(backs.pieces.get(family.id, 0))
            ]
            if not slots:
                continue
            # A kind that never goes into the bag must be behind some screen.
            held: list[int] = []
            maybe: list[int] = []
            for kind in pieces.kinds_of(family):
                bagged = pieces.kinds[kind].blind or pieces.kinds[kind].returns_blind
                (maybe if bagged else held).extend([kind] * table.bag[kind])
            dice.shuffle(slots)
            for seat, kind in zip(slots, held + dice.sample(maybe, len(slots) - len(held)), strict=True):
                table.bag[kind] -= 1
                table.players[seat].screen[kind] += 1


_NO_CHANCE = Chance(0)


def _is_screened(table: Table, seat: int) -> bool:
    return bool(table.agenda) and not table.by_hand and not table.rule(SCREEN_OPEN, seat)


def seen_table(table: Table, seat: int) -> Table:
    """A copy with no luck, no bag, and none of the rivals' secrets.

    Its agenda is for the seat that decides.
    """
    seen = table.copy()
    seen.chance, seen.bag, seen.dealt = _NO_CHANCE.copy(), [0] * len(table.bag), table.shown
    for other, player in enumerate(seen.players):
        if other == seat:
            for tile in player.hand + player.packet + player.chosen:
                seen.dealt |= faces_of(table, tile)
            continue
        player.hand = player.packet = player.chosen = ()
        if _is_screened(table, other):
            screen, player.screen = player.screen, seen.bag[:]
            for kind in table.rules.pieces.of_no_family:
                player.screen[kind] = screen[kind]
    return seen


def _backs(table: Table, seat: int, hidden: list[int]) -> Backs:
    rival, pieces, tiles = table.players[seat], table.rules.pieces, table.rules.tiles
    families = [family for family in pieces.families if not family.on_tiles and _is_screened(table, seat)]
    counts = dict.fromkeys([family.id for family in families], 0)
    for kind, count in zip(pieces.kinds, hidden, strict=True):
        if count and kind.family:
            counts[kind.family.id] += count
    secrets = (rival.hand, rival.packet, rival.chosen)
    return Backs(counts, *(tuple(sorted([tiles[tile].deck for tile in secret])) for secret in secrets))
