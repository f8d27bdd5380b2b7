"""Fills in the templates of the everyday grammar. A function that gives None rules its reading out."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

_ONE_GIFT = re.compile(r"(produce|gain) (\d+) ([\w ]+)")
_PLACED = re.compile(r" (here|at home|anywhere)$")


class Doubt(NamedTuple):
    """How many last resorts a reading rests on, and whether it is a guess."""

    last_resorts: int = 0
    is_guess: bool = False

    def plus(self, other: "Doubt") -> "Doubt":
        return Doubt(self[0] + other[0], self[1] or other[1]) if any(other) else self


def unmarked(template: str) -> tuple[str, Doubt]:
    return re.sub("[~?&]", "", template), Doubt(template.count("~"), "?" in template)


def filled(template: str, parts: Mapping[str, str]) -> str | None:
    text = re.sub(r"\$(\w+)", lambda name: parts.get(name[1], ""), template)
    while "@" in text:
        before, _, call = text.rpartition("@")
        name, _, rest = call.partition("(")
        end = _outline(f"({rest}").index(")") - 1
        value = _FUNCTIONS[name](*(argument.strip() for argument in rest[:end].split(";")))
        if value is None:
            return None
        text = before + value + rest[end + 1 :]
    return text


def _outline(text: str) -> str:
    """The text with all that is inside brackets blanked out."""
    if "(" not in text:
        return text
    depth, letters = 0, []
    for letter in text:
        depth -= letter == ")"
        letters.append("_" if depth else letter)
        depth += letter == "("
    return "".join(letters)


def _joints(effect: str) -> set[str]:
    return set(re.findall(" (then|or|if) ", _outline(effect)))


def _joined(joint: str, *effects: str) -> str:
    return f" {joint} ".join(f"({each})" if _joints(each) - {joint} else each for each in effects if each)


def _first_and_rest(text: str) -> tuple[str, str]:
    """Such as the amount and the noun of "(players + 1) wood"."""
    end = f"{_outline(text)} ".index(" ")
    return text[:end], text[end + 1 :]


def _also(first: str, second: str) -> str:
    """Two effects that "and" joins. What both produce becomes one lot of goods."""
    (verb, goods), (other_verb, others) = _first_and_rest(first), _first_and_rest(second)
    if verb != other_verb or _joints(first) or _PLACED.search(first) or _PLACED.search(second):
        return _joined("then", first, second)
    (amount, noun), (other_amount, other_noun) = _first_and_rest(goods), _first_and_rest(others)
    if verb in ("produce", "gain") and noun == other_noun and amount.isdigit() and not other_amount.isdigit():
        return f"{verb} ({amount} + {other_amount}) {noun}"
    is_one_list = verb == "produce" and _joints(second) <= {"then"}
    return f"{first} and {others}" if is_one_list else _joined("then", first, second)


def _unless_two_prices(first: str, second: str) -> str | None:
    """Two sentences in a row. Two trades may be a choice, and the second need not depend on the first."""
    are_trades = all(each.startswith("pay ") and "then" in _joints(each) for each in (first, second))
    return None if are_trades else _joined("then", first, second)


def _if(effect: str, condition: str, otherwise: str = "") -> str:
    is_another_if = "if" in _joints(otherwise)
    rest = f" else {otherwise if is_another_if else _joined('else', otherwise)}" if otherwise else ""
    return f"{_joined('else', effect)} if {condition}{rest}"


def _may(effect: str) -> str:
    """To transport and to upgrade are optional as they are."""
    is_optional = all(step.startswith(("transport", "upgrade")) for step in re.split(" then | or ", effect))
    return effect if is_optional else f"may ({effect})"


def _rate(number: str, count: str) -> str:
    doubt = "%" if "#" in count and not number.startswith("-") else ""
    return doubt + (count if number == "1" else f"({number} * {count})")


def _times(gifts: str, count: str) -> str | None:
    if "(" in gifts or " all " in gifts:
        return None
    return re.sub(r"\b\d+\b", lambda number: _rate(number[0], count), gifts)


def _recount(gift: str, number: str) -> str | None:
    one = _ONE_GIFT.fullmatch(gift)
    return f"{one[1]} {number} {one[3]}" if one and not re.search(" (and|or|then) ", gift) else None


def _negated(amount: str) -> str:
    negated, changes = re.subn(r"^%?(\(?)(\d+)(?=$| \*)", r"\1-\2", amount)
    return negated if changes else f"(-1 * {amount})"


def _lose(lot: str) -> str:
    """A price is paid whole or not at all, but who loses more than they have loses what they have."""
    amount, kinds = _first_and_rest(lot)
    return f"pay {lot}" if amount == "1" else f"pay min({amount}, count({kinds})) {kinds}"


def _either(lot: str, condition: str, otherwise: str = "") -> str | None:
    (amount, noun), (other, other_noun) = _first_and_rest(lot), _first_and_rest(otherwise)
    if otherwise and noun != other_noun:
        return None
    return f"({amount} if {condition}{f' else {other}' if other else ''}) {noun}"


def _added(first: str, second: str) -> str | None:
    (amount, noun), (other, other_noun) = _first_and_rest(first), _first_and_rest(second)
    return f"({amount} + {other}) {noun}" if noun == other_noun else None


def _bounded(lot: str, bound: str) -> str:
    (amount, noun), (extreme, limit) = _first_and_rest(lot), _first_and_rest(bound)
    return f"{extreme}({amount}, {limit}) {noun}" if bound else lot


def _ladder(count: str, keys: str, entries: str) -> str | None:
    steps = ", ".join(str(key + 1) for key in range(_outline(entries).count(",") + 1))
    return f"table({count}, {entries})" if keys == steps else None


def _capped(line: str, cap: str) -> str | None:
    """A limit in points must be a whole number of sets."""
    (points, _), (most, unit) = _first_and_rest(line), _first_and_rest(cap)
    if unit != "points":
        is_a_set = unit == "times" or line.removesuffix(" here") == f"{points} per 1 {unit}"
        return f"{line} at most {most} times" if is_a_set else None
    is_whole = points.isdigit() and int(points) and not int(most) % int(points)
    return f"{line} at most {int(most) // int(points)} times" if is_whole else None


_FUNCTIONS: dict[str, Callable[..., str | None]] = {
    "then": lambda *effects: _joined("then", *effects),
    "unless_two_prices": _unless_two_prices,
    "or": lambda *effects: _joined("or", *effects),
    "also": _also,
    "if": _if,
    "may": _may,
    "rate": _rate,
    "times": _times,
    "recount": _recount,
    "negated": _negated,
    "lose": _lose,
    "either": _either,
    "added": _added,
    "bounded": _bounded,
    "ladder": _ladder,
    "capped": _capped,
    "counting": lambda points: points.replace("%", ""),
    "each": lambda number, kinds: " and ".join(f"{number} {kind}" for kind in kinds.split()),
    "tallied": lambda kinds: " and ".join(f"{n} {kind}" for kind, n in Counter(kinds.split()).items()),
    "adjacent": lambda filter: filter if "adjacent" in _outline(filter).split(" and ") else None,
    "where": lambda filter: filter and f"where {filter}",
    "both": lambda *filters: " and ".join(each for each in filters if each),
}
