"""Looking for a change of one number that makes a tile fair."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from kfdsl.lab.judge.sequential import Band, Worth
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import open_pack
from kfdsl.packs.tools.export import resolved

_NUMBER = re.compile(r"(?<![\w.])\d+(?![\w.])")
_BEFORE_A_PRICE = re.compile(r"\b(pay|per) $")
_FIELDS = ("use", "score", "ability", "cost")
_MOST_GROWTH = 4
_PROBES_OF_A_NUMBER = 3
_MOST_PROBES = 6
_MOST_CONFIRMATIONS = 2


class Dial(NamedTuple):
    """One number in one of the `lines` of a tile's field, such as ("upgraded", "use")."""

    field: tuple[str, ...]
    lines: tuple[str, ...]
    line: int
    start: int
    end: int

    @property
    def number(self) -> int:
        return int(self.lines[self.line][self.start : self.end])

    @property
    def is_plain_score(self) -> bool:
        return self.field == ("score",) and self.lines[self.line].isdecimal()

    @property
    def is_missing_score(self) -> bool:
        return self.field == ("score",) and self.lines == ("0",)

    @property
    def is_price(self) -> bool:
        return "cost" in self.field or bool(_BEFORE_A_PRICE.search(self.lines[self.line][: self.start]))

    def line_at(self, number: int) -> str:
        text = self.lines[self.line]
        return f"{text[: self.start]}{number}{text[self.end :]}"

    def value_at(self, number: int) -> str | list[str]:
        lines = [*self.lines[: self.line], self.line_at(number), *self.lines[self.line + 1 :]]
        return lines if lines[1:] else lines[0]


class FairNumber(NamedTuple):
    dial: Dial
    number: int
    worth: Worth

    def setting(self, tile: str) -> str:
        """The change as --set takes it."""
        value = self.dial.value_at(self.number)
        return (
            f"{'.'.join((tile, *self.dial.field))}={value if isinstance(value, str) else json.dumps(value)}"
        )


def suggest(
    rules: Ruleset,
    tile: str,
    written: dict[str, Any],
    worth: float,
    band: Band,
    probe: Callable[[Ruleset], float],
    confirm: Callable[[Ruleset], Worth | None],
) -> FairNumber | None:
    """A number that makes the tile fair. `probe` gives a rough worth, and `confirm` a sure one."""
    pack, probes, confirmations = resolved(rules), 0, 0
    is_weak = worth < band.weak_below
    for dial in _dials(_respelt(pack["tiles"][tile], written), is_weak):
        tried = {dial.number: worth}
        number = _first_guess(dial, worth, band.middle)
        while number not in tried and len(tried) <= _PROBES_OF_A_NUMBER:
            if probes == _MOST_PROBES or confirmations == _MOST_CONFIRMATIONS:
                return None
            if (changed := _turned(pack, tile, dial, number)) is None:
                break
            probes += 1
            tried[number] = probe(changed)
            if band.side_of(tried[number]) == "fair":
                confirmations += 1
                if confirmed := confirm(changed):
                    return FairNumber(dial, number, confirmed)
            gain = tried[number] - worth
            if gain / (band.middle - worth) < 1 / _MOST_GROWTH:  # this number does little, or does harm
                break
            number = max(1, round(dial.number + (number - dial.number) * (band.middle - worth) / gain))
    return None


def _respelt(side: dict[str, Any], written: dict[str, Any]) -> dict[str, Any]:
    """A resolved side, with the sentences that the designer wrote for it as they spelt them."""
    own = {key: written[key] for key in _FIELDS if key in side and key in written}
    back = {"upgraded": _respelt(side["upgraded"], written.get("upgraded", {}))} if "upgraded" in side else {}
    return side | own | back


def _dials(written: dict[str, Any], is_weak: bool) -> list[Dial]:
    """The numbers to turn, with the likeliest first. A weak tile that scores nothing may be given points."""
    dials = [*_dials_of_side(written, ()), *_dials_of_side(written.get("upgraded", {}), ("upgraded",))]
    dials.sort(key=lambda dial: (dial.is_price, 0 if is_weak else -dial.number))
    if is_weak and "score" not in written:
        dials.insert(min(len(dials), 2), Dial(("score",), ("0",), 0, 0, 1))
    return dials


def _dials_of_side(side: dict[str, Any], prefix: tuple[str, ...]) -> Iterator[Dial]:
    for field in filter(side.__contains__, _FIELDS):
        lines = tuple(map(str, side[field] if isinstance(side[field], list) else [side[field]]))
        for index, line in enumerate(lines):
            for found in _NUMBER.finditer(line):
                yield Dial((*prefix, field), lines, index, *found.span())


def _first_guess(dial: Dial, worth: float, target: float) -> int:
    """The number that gives the target, if worth is in proportion to it, or inversely so to a price."""
    if dial.is_plain_score:
        return max(0, round(dial.number + target - worth))
    factor = min(target / worth, _MOST_GROWTH) if worth > 0 else _MOST_GROWTH
    factor = 1 / factor if dial.is_price else factor
    guess = round(dial.number * factor)
    return max(guess, dial.number + 1) if factor > 1 else max(1, min(guess, dial.number - 1))


def _turned(pack: dict[str, Any], tile: str, dial: Dial, number: int) -> Ruleset | None:
    """The rules with the dial at that number, or None if the pack cannot have it there."""
    changed = deepcopy(pack)
    side = changed["tiles"][tile]
    for key in dial.field[:-1]:
        side = side[key]
    side[dial.field[-1]] = dial.value_at(number)
    return open_pack(changed).ruleset
