"""Looking for the smallest change of one number that mends a fault."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from math import isfinite
from typing import Any, NamedTuple, TypeVar

from kfdsl.lab.executors.work import Work
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.judge.sequential import Band
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.packs.load import open_pack
from kfdsl.packs.tools.export import resolved

Confirmed = TypeVar("Confirmed")

_NUMBER = re.compile(r"(?<![\w.])\d+(?![\w.])")
_BEFORE_A_PRICE = re.compile(r"\b(pay|per|/) $")
_FIELDS = ("use", "score", "ability", "cost", "cargo", "numbers")
_INSIDE = 0.35  # how far into the band it aims, as a share of the band: nearer to a limit, no test is sure
_MOST_GROWTH = 4
_PROBES_OF_A_NUMBER = 3
_MOST_PROBES = 9
_MOST_CONFIRMATIONS = 2


class Change(NamedTuple):
    """Another number in a line of a tile's field, such as ("upgraded", "use").

    `written` is the field's whole value. Equal lines, such as the cargo of two seasons, change together.
    """

    tile: Tile
    field: tuple[str, ...]
    written: Any
    line: str
    start: int
    end: int
    number: int

    @property
    def old_number(self) -> int:
        return int(self.line[self.start : self.end])

    @property
    def is_plain_score(self) -> bool:
        return self.field == ("score",) and self.line.isdecimal()

    @property
    def is_missing_score(self) -> bool:
        return self.field == ("score",) and self.written == "0"

    @property
    def is_price(self) -> bool:
        return "cost" in self.field or bool(_BEFORE_A_PRICE.search(self.line[: self.start]))

    @property
    def new_line(self) -> str:
        return f"{self.line[: self.start]}{self.number}{self.line[self.end :]}"

    @property
    def value(self) -> Any:
        """The field's whole value after the change."""
        lines = {
            key: self.new_line if line == self.line else line for key, line in _lines(self.written).items()
        }
        if isinstance(self.written, dict):
            return lines
        return list(lines.values()) if len(lines) > 1 else self.new_line

    @property
    def setting(self) -> str:
        """The change as --set takes it."""
        value = self.value if isinstance(self.value, str) else json.dumps(self.value)
        return f"{'.'.join((self.tile.id, *self.field))}={value}"


def search(
    pack: Comparison,
    tiles: Sequence[Tile],
    found: float,
    band: Band,
    probe: Callable[[Ruleset], Work[float]],
    confirm: Callable[[Change, Ruleset], Work[Confirmed | None]],
) -> Work[Confirmed | None]:
    """Turns one number after another. `probe` gives a rough figure, and `confirm` tests a change in full."""
    whole, probes, confirmations = resolved(pack.rules), 0, 0
    is_low, floor = found < band.low, band.low if isfinite(band.low) else 0
    reach = _INSIDE * (band.high - floor)
    target = floor + reach if is_low else band.high - reach
    for change in _numbers(pack, whole, tiles, is_low):
        tried, number = {change.number}, _first_guess(change, found, target)
        while number not in tried and len(tried) <= _PROBES_OF_A_NUMBER:
            if probes == _MOST_PROBES or confirmations == _MOST_CONFIRMATIONS:
                return None
            change = change._replace(number=number)
            if (rules := _turned(whole, change)) is None:
                break
            tried, probes, figure = tried | {number}, probes + 1, (yield from probe(rules))
            is_within, share_mended = band.side_of(figure) == "within", (figure - found) / (target - found)
            # A probe is rough, so the smallest change of all is tested even if it seems to go too far.
            is_smallest = share_mended > 1 and abs(number - change.old_number) == 1
            if abs(figure - target) < reach or (is_within and number <= 1) or is_smallest:
                confirmations += 1
                if confirmed := (yield from confirm(change, rules)):
                    return confirmed
            if share_mended < 1 / _MOST_GROWTH:  # this number does little, or does harm
                break
            step = (number - change.old_number) / share_mended
            number = max(0 if change.is_plain_score else 1, round(change.old_number + step))
    return None


def _lines(value: Any) -> dict[Any, str]:
    keyed = (
        value if isinstance(value, dict) else dict(enumerate(value if isinstance(value, list) else [value]))
    )
    return {key: str(line) for key, line in keyed.items()}


def _numbers(pack: Comparison, whole: dict[str, Any], tiles: Sequence[Tile], is_low: bool) -> list[Change]:
    """The numbers to turn, with the likeliest first. A weak tile that scores nothing may be given points."""
    found = [
        (is_inherited, change)
        for tile in tiles
        for is_inherited, change in _numbers_of_side(
            tile, (), whole["tiles"][tile.id], pack.as_written(tile), pack.as_in_parent(tile)
        )
    ]
    found.sort(key=lambda each: (each[0], each[1].is_price, 0 if is_low else -each[1].number))
    changes = [change for _, change in found]
    if is_low and "score" not in whole["tiles"][tiles[0].id]:
        changes.insert(min(len(changes), 2), Change(tiles[0], ("score",), "0", "0", 0, 1, 0))
    return changes


def _numbers_of_side(
    tile: Tile, prefix: tuple[str, ...], side: dict[str, Any], spelt: dict[str, Any], parents: dict[str, Any]
) -> Iterator[tuple[bool, Change]]:
    """Each number of a resolved side as the designer spelt it, and whether the parent has that field too."""
    for field in filter(side.__contains__, _FIELDS):
        written = spelt.get(field, side[field])
        for line in dict.fromkeys(_lines(written).values()):
            for found in _NUMBER.finditer(line):
                change = Change(tile, (*prefix, field), written, line, *found.span(), int(found[0]))
                yield side[field] == parents.get(field), change
    if "upgraded" in side:
        backs = (each.get("upgraded") or {} for each in (side, spelt, parents))
        yield from _numbers_of_side(tile, ("upgraded",), *backs)


def _first_guess(change: Change, found: float, target: float) -> int:
    """The number that gives the target, if the figure is in proportion to it, or inversely so to a price."""
    number = change.number
    if change.is_plain_score:
        return max(0, round(number + target - found))
    factor = min(target / found, _MOST_GROWTH) if found * target > 0 else _MOST_GROWTH
    factor = 1 / factor if change.is_price else factor
    guess = round(number * factor)
    return max(guess, number + 1) if factor > 1 else max(1, min(guess, number - 1))


def _turned(pack: dict[str, Any], change: Change) -> Ruleset | None:
    """The rules after the change, or None if the pack cannot have that number there."""
    side = tile = deepcopy(pack["tiles"][change.tile.id])
    for key in change.field[:-1]:
        side = side[key]
    side[change.field[-1]] = change.value
    return open_pack(pack | {"tiles": pack["tiles"] | {change.tile.id: tile}}).ruleset
