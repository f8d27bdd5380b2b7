"""The kinds of value that a field of a `YamlForm` can hold. Each reads a located node, as people type it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any, TypeVar

from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, PackError
from kfdsl.support.spelling import OTHER_TRUTHS, identifier, listing, misspelt
from kfdsl.yamlio import limits
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null, part, respelt
from kfdsl.yamlio.syntax_errors import CRAMPED_COLON, missing_space

T = TypeVar("T")

_WHOLE = re.compile(r"([+-]?)0*([0-9]+)(?:\.0+)?")
_NAME = re.compile(r"[^\W\d_]\w*")
_TILE_ID = re.compile(r"[^\W_](?:[\w-]*\w)?")


class InvalidValue(PackError):
    """A field's value is wrong. It has no diagnostic if the cause is reported already."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(diagnostics)


def wrong_shape(node: Node, wanted: str, help: str = "") -> InvalidValue:
    if isinstance(node, Faulty):
        return InvalidValue()
    found = (
        "a list" if isinstance(node, ListNode) else "null" if isinstance(node, Null) else "names with colons"
    )
    if isinstance(node, LocatedText):
        found = f'"{node}"' if len(node) <= 40 else f'"{node[:40]}..."'
    return InvalidValue(Diagnostic("wrong-shape", f"{wanted} belongs here, not {found}", node.span, help))


def as_map(node: Node) -> MapNode:
    if isinstance(node, MapNode):
        return node
    if isinstance(node, LocatedText) and (cramped := CRAMPED_COLON.match(node)):
        raise InvalidValue(missing_space(node.locate(*cramped.span(1))))
    help = 'write "name: value" on indented lines below' + (', without "- "' * isinstance(node, ListNode))
    raise wrong_shape(node, "a map of names and values", help)


def as_text(node: Node) -> LocatedText:
    if isinstance(node, LocatedText):
        return node
    helps: dict[type, str] = {
        MapNode: "if the colon is part of the text, use quotes",
        ListNode: 'write one value, without a list; effects are joined by "then" or "or"',
    }
    raise wrong_shape(node, "one piece of text", helps.get(type(node), "write a value, or delete this"))


def as_word(node: Node) -> LocatedText:
    """A normalised name (key_mine for Key mine). Unlike a `Name`, it may be any text."""
    written = as_text(node)
    return respelt(written, identifier(written))


def bad_name(name: LocatedText) -> Diagnostic | None:
    return _unless_spelt(name, _NAME, "a name starts with a letter")


def bad_tile_id(id: LocatedText) -> Diagnostic | None:
    """The error in a tile's id, which unlike other names may start with a digit, and hold hyphens."""
    return _unless_spelt(id, _TILE_ID, "an id starts with a letter or a digit")


def _unless_spelt(name: LocatedText, spelling: re.Pattern[str], start: str) -> Diagnostic | None:
    if spelling.fullmatch(name) and len(name) <= limits.NAME_LETTERS:
        return None
    rule = f"{start}, and has up to {limits.NAME_LETTERS} letters, digits and _"
    mended = identifier(re.sub(r"\W", " ", re.sub("['\u2019]", "", name)))
    message = f'"{name[: limits.NAME_LETTERS]}" cannot be a name'
    if spelling.fullmatch(mended) and len(mended) <= limits.NAME_LETTERS:
        return Diagnostic("bad-name", message, name.span, f'{rule}: "{mended}"', fix=Fix(name.span, mended))
    return Diagnostic("bad-name", message, name.span, rule)


def _as_name(node: Node) -> LocatedText:
    name = as_word(node)
    if mistake := bad_name(name):
        raise InvalidValue(mistake)
    return name


def _misspelt_number(text: LocatedText) -> Diagnostic | None:
    """The error for a number with separators (1,000), with wide digits, or with a dash for its minus."""
    plain = unicodedata.normalize("NFKC", text[:100]).replace("\u2013", "-")
    digits = re.sub(r"(?<=\d)[,_' \u2019](?=\d{3}(?!\d))", "", plain)
    if digits == text or not _WHOLE.fullmatch(digits) or any(c.isdigit() and not c.isdecimal() for c in text):
        return None
    message = f'a whole number is written in plain digits, not as "{text}"'
    fix = Fix(text.span, digits, certain=digits == plain)  # to some, a comma is the decimal point
    return Diagnostic("wrong-shape", message, text.span, f"write {digits}", fix=fix)


def as_whole(node: Node, low: int, high: int, what: str) -> int:
    span_of_numbers = f"from {low:,} to {high:,}"
    digits = _WHOLE.fullmatch(node[:100].replace("\u2212", "-")) if isinstance(node, LocatedText) else None
    if not digits:
        if isinstance(node, LocatedText) and (mistake := _misspelt_number(node)):
            raise InvalidValue(mistake)
        raise wrong_shape(node, "a whole number", f"write a number {span_of_numbers}, in digits")
    number = int(digits[1] + digits[2])
    if not low <= number <= high:
        message = (
            f"{what} goes {span_of_numbers}, and this is {number if len(digits[0]) < 20 else 'far outside'}"
        )
        raise InvalidValue(
            Diagnostic("out-of-range", message, node.span, f"write a number {span_of_numbers}")
        )
    return number


def _as_choice(node: Node, words: Sequence[str], others: Mapping[str, str]) -> str:
    word = as_word(node)
    if word not in words and word not in others:
        message = f'"{word}" is not one of {listing(words)}'
        raise InvalidValue(misspelt("unknown-value", message, word, word.span, words))
    return others.get(word, str(word))


def as_items(node: Node, separator: str = "", most: int = limits.LIST) -> list[Node]:
    """A list, which may be one value alone, or one text of parts between separators."""
    items: Iterable[Node] = items_in(node)
    if separator:
        items = (each for item in items for each in _parts(item, separator))
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        raise InvalidValue(
            limits.too_large(f"this list is longer than the limit of {most:,}", listed[-1].span)
        )
    return listed


def _parts(item: Node, separator: str) -> Iterable[Node]:
    pattern = re.compile(rf"[^{separator}\s](?:[^{separator}]*[^{separator}\s])?")
    if isinstance(item, LocatedText) and pattern.search(item):
        return (part(item, *each.span()) for each in pattern.finditer(item))
    return [item]


def items_in(node: Node) -> list[Node]:
    """The items of a list as they were written, however many."""
    return list(node) if isinstance(node, ListNode) else [node]


def as_numbers(node: Node) -> list[Node]:
    return (
        []
        if isinstance(node, LocatedText) and node.lower() == "none"
        else as_items(node, r",;\s", limits.NUMBERS_IN_A_LIST)
    )


def as_names(node: Node) -> list[Node]:
    return as_items(node, ",")


class Reads:
    """Marks a type as read by a function of its node. `schema` is its JSON Schema."""

    def __init__(self, read: Callable[[Node], object], schema: dict[str, Any]) -> None:
        self.read, self.schema = read, schema


class Listed:
    """Marks a list that may also be written as one value, which `split` turns into its items."""

    def __init__(self, split: Callable[[Node], list[Node]] = as_items) -> None:
        self._split = split

    def items(self, node: Node) -> list[Node]:
        return self._split(node)

    def shapes(self, item: dict[str, Any]) -> list[dict[str, Any]]:
        """The JSON Schema of each way to write the list, given that of one item."""
        return [{"type": "array", "items": item}, {"type": ["string", "integer"]}]


def whole(low: int, high: int, what: str = "this number", *, keep_place: bool = False) -> Reads:
    """A whole number. With `keep_place` it is given as its digits, which know where they were written."""

    def read(node: Node) -> int | LocatedText:
        number = as_whole(node, low, high, what)
        return LocatedText(str(number), node.span) if keep_place else number

    number = {"type": "integer", "minimum": low, "maximum": high}
    quoted = {"type": "string", "pattern": f"^{_WHOLE.pattern}$"}
    return Reads(read, {"anyOf": [number, quoted]})


def whole_or_param(low: int, high: int) -> Reads:
    """A number or the name of a param. It stays text, because the pack's params are not known yet."""

    def read(node: Node) -> LocatedText:
        if isinstance(node, LocatedText):
            if mistake := _misspelt_number(node):
                raise InvalidValue(mistake)
            return node
        raise wrong_shape(node, "a whole number", f"write a number from {low:,} to {high:,}, or a param")

    return Reads(read, {"anyOf": [{"type": "integer", "minimum": low, "maximum": high}, {"type": "string"}]})


def one_of(*words: str, **others: str) -> Reads:
    """One of these words. `others` are further spellings, each with the word that it means."""
    return Reads(lambda node: _as_choice(node, words, others), {"enum": [*words, *others]})


def _as_truth(node: Node) -> bool:
    return _as_choice(node, ("true", "false"), OTHER_TRUTHS) == "true"


Text = Annotated[LocatedText, Reads(as_text, {"type": ["string", "number", "boolean"]})]
Word = Annotated[LocatedText, Reads(as_word, {"type": "string"})]
Name = Annotated[LocatedText, Reads(_as_name, {"type": "string"})]
Whole = Annotated[int, whole(-limits.NUMBER, limits.NUMBER)]
Truth = Annotated[bool, Reads(_as_truth, {"type": "boolean"})]
Unread = Annotated[Any, Reads(lambda node: node, {})]
Several = Annotated[list[T], Listed()]
Numbers = Annotated[list[T], Listed(as_numbers)]
Names = Annotated[list[Name], Listed(as_names)]
Words = Annotated[list[Word], Listed(as_names)]
Named = dict[Word, T]
