"""Every random outcome of a game: drawn from a seed, remembered, and replayed from a record."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, Literal, NamedTuple

from mypy_extensions import mypyc_attr

from kfdsl.model.pieces import Goods
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.mypyc_compat import blank
from kfdsl.support.trail import Trail, unwind, wind

# Knuth's 64-bit linear congruential generator. Its whole state is one number, so a copy costs nothing.
_MULTIPLIER: Final = 6364136223846793005
_INCREMENT: Final = 1442695040888963407
_WORD: Final = (1 << 64) - 1
_ROLLS: Final = 1_000_000  # in the trail, a piece is its kind, a tile is ~tile, and a roll is this and more


class Outcome(NamedTuple):
    of: Literal["piece", "tile", "roll"]
    drawn: int


class ImpossibleDraw(KfdslError):
    """Raised for a recorded outcome that could not have been drawn at that point of the game."""


@mypyc_attr(serializable=True)
class Chance:
    """A game's luck. Tiles have a stream of their own, so that two games on one seed are offered the same
    tiles however differently they draw pieces."""

    __slots__ = ("_drawn", "_pieces", "_script", "_tiles")

    def __init__(self, seed: int, script: Sequence[Outcome] = ()) -> None:
        digest = blake2b(str(seed).encode(), digest_size=16).digest()
        self._tiles = int.from_bytes(digest[:8], "little")
        self._pieces = int.from_bytes(digest[8:], "little")
        self._drawn: Trail[int] = None
        self._script = wind(list(reversed(script)))

    def copy(self) -> Chance:
        twin = blank(Chance)
        twin._tiles, twin._pieces = self._tiles, self._pieces
        twin._drawn, twin._script = self._drawn, self._script
        return twin

    # A long trail nests deeper than pickle will go.
    def __getstate__(self) -> tuple[int, int, list[int], list[Outcome]]:
        return self._tiles, self._pieces, unwind(self._drawn), unwind(self._script)

    def __setstate__(self, state: tuple[int, int, list[int], list[Outcome]]) -> None:
        self._tiles, self._pieces, drawn, script = state
        self._drawn, self._script = wind(drawn), wind(script)

    @property
    def outcomes(self) -> list[Outcome]:
        return [_outcome(code) for code in unwind(self._drawn)]

    def pieces(self, counts: list[int], kinds: tuple[int, ...], wanted: int) -> Goods:
        """Draw pieces blind, and take them off the counts. A short heap gives what it has."""
        before, total = counts[:], 0
        for kind in kinds:
            total += counts[kind]
        state, drawn = self._pieces, self._drawn
        for left in range(total, total - wanted if wanted < total else 0, -1):
            state = (state * _MULTIPLIER + _INCREMENT) & _WORD
            roll = state * left >> 64
            for kind in kinds:
                roll -= counts[kind]
                if roll < 0:
                    break
            if self._script:
                kind = self._recorded("piece", [possible for possible in kinds if counts[possible]])
            counts[kind] -= 1
            drawn = (kind, drawn)
        self._pieces, self._drawn = state, drawn
        goods = []
        for kind in kinds:
            if before[kind] != counts[kind]:
                goods.append((kind, before[kind] - counts[kind]))
        return tuple(goods)

    def piece(self, counts: Sequence[int], kinds: Sequence[int]) -> int | None:
        """The kind of one piece drawn blind, or None if there is none to draw."""
        drawn = self.pieces(list(counts), tuple(kinds), 1)
        return drawn[0][0] if drawn else None

    def roll(self, sides: int) -> int:
        self._pieces = (self._pieces * _MULTIPLIER + _INCREMENT) & _WORD
        rolled = 1 + (self._pieces * sides >> 64)
        if self._script:
            rolled = self._recorded("roll", list(range(1, sides + 1)))
        self._drawn = (_ROLLS + rolled, self._drawn)
        return rolled

    def one_of(self, tiles: list[int]) -> int:
        """One of some tiles on the table. It takes the luck of the pieces, so later offers stay the same."""
        self._pieces = (self._pieces * _MULTIPLIER + _INCREMENT) & _WORD
        tile = self._recorded("tile", tiles) if self._script else tiles[self._pieces * len(tiles) >> 64]
        self._drawn = (~tile, self._drawn)
        return tile

    def tile(self, deck: list[tuple[int, ...]]) -> int:
        """Take one thing out of a deck, and give one of its faces."""
        self._tiles = (self._tiles * _MULTIPLIER + _INCREMENT) & _WORD
        roll = self._tiles * len(deck)
        if self._script:
            tile = self._recorded("tile", [face for entry in deck for face in entry])
            deck[:] = [entry for entry in deck if tile not in entry]
        else:
            faces = deck.pop(roll >> 64)
            tile = faces[(roll & _WORD) * len(faces) >> 64]
        self._drawn = (~tile, self._drawn)
        return tile

    def _recorded(self, of: str, possible: list[int]) -> int:
        assert self._script
        outcome, self._script = self._script
        if outcome.of != of or outcome.drawn not in possible:
            raise ImpossibleDraw(f"the recorded {outcome.of} could not have been drawn")
        return outcome.drawn


def _outcome(code: int) -> Outcome:
    if code < 0:
        return Outcome("tile", ~code)
    return Outcome("roll", code - _ROLLS) if code > _ROLLS else Outcome("piece", code)
