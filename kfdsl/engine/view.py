"""What one seat can see of a game, and guesses at the rest."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, NamedTuple

from kfdsl.core.chance import Chance
from kfdsl.core.diagnostics import KfdslError
from kfdsl.core.pieces import Counts
from kfdsl.core.rules import SCREEN_OPEN
from kfdsl.engine.decks import draw_tiles, faces_of
from kfdsl.language.table import Choice, Table

if TYPE_CHECKING:
    from kfdsl.engine.game import Game


class Backs(NamedTuple):
    """What can be told of a rival's secrets: pieces by family, and each hidden tile's deck."""

    pieces: dict[str, int]
    hand: tuple[int, ...]
    packet: tuple[int, ...]
    chosen: tuple[int, ...]


class View:
    """A snapshot that holds nothing hidden from its seat.

    In `table`, rivals' screens and hands and the bag are empty. `unseen` counts those pieces all together.
    """

    __slots__ = ("backs", "deciding", "seat", "table", "unseen")

    def __init__(self, table: Table, seat: int) -> None:
        self.seat = seat
        choice = table.agenda[-1] if table.agenda else None
        self.deciding = choice.seat if isinstance(choice, Choice) else None
        seen = self.table = table.copy()
        seen.chance = _NO_CHANCE.copy()
        if self.deciding != seat:
            seen.agenda = []
        unseen, seen.bag = seen.bag, [0] * len(seen.bag)
        self.backs = {
            rival: _hide(seen, rival, unseen, table) for rival in range(len(seen.players)) if rival != seat
        }
        self.unseen: Counts = tuple(unseen)
        seen.dealt = seen.shown
        for own in seen.players:  # an onlooker has no seat, and rivals hold nothing by now
            for tile in own.hand + own.packet + own.chosen:
                seen.dealt |= faces_of(seen, tile)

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

    def sample(self, seed: int) -> Game:
        """A whole game that looks like this one from this seat, with what is hidden dealt at random."""
        from kfdsl.engine.game import Game

        if self.deciding not in (self.seat, None):
            raise KfdslError("a view can be sampled only when its seat is to decide")
        table = self.table.copy()
        table.chance = Chance(seed)
        table.bag = list(self.unseen)
        self._deal_pieces(table, random.Random(seed))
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


def _hide(seen: Table, seat: int, unseen: list[int], table: Table) -> Backs:
    rival, tiles = seen.players[seat], seen.rules.tiles
    pieces: dict[str, int] = {}
    if not table.rule(SCREEN_OPEN, seat) and not table.by_hand and table.agenda:
        pieces = {family.id: 0 for family in seen.rules.pieces.families if not family.on_tiles}
        for kind in seen.rules.pieces.kinds:
            if kind.family and (count := rival.screen[kind.index]):
                pieces[kind.family.id] += count
                unseen[kind.index] += count
                rival.screen[kind.index] = 0
    hidden = (rival.hand, rival.packet, rival.chosen)
    rival.hand = rival.packet = rival.chosen = ()
    return Backs(pieces, *(tuple(sorted([tiles[tile].deck for tile in secret])) for secret in hidden))
