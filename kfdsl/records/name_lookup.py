"""The tiles, pieces and seasons that a position, a test or a saved game names."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from kfdsl.engine.state.chance import Outcome
from kfdsl.language.ruleset import Ruleset
from kfdsl.language.vocabulary import PieceName, find
from kfdsl.model.places import field_place
from kfdsl.model.sorts import Sort
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.support.spelling import identifier, listing, misspelt, shortlist
from kfdsl.text.phrases import with_article
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import part

T = TypeVar("T")

NOTHING = ("nothing", "none", "0")
KEYS = {Sort.TILE: "village", Sort.CARD: "cards", Sort.ATTACHMENT: "attached"}
"""Where a position lists what a player has of each sort."""
_AMOUNT = re.compile(r"(?:([0-9]{1,9}) ?)?([^\W\d_][\w ]*)")
_TILE = "tile "


class Amount(NamedTuple):
    """So many of a kind or of a family."""

    number: int
    name: PieceName
    written: LocatedText


def trimmed(text: LocatedText, start: int, end: int) -> LocatedText:
    """text[start:end] without the spaces around it."""
    inner = text[start:end]
    start += len(inner) - len(inner.lstrip())
    return part(text, start, start + len(inner.strip()))


def listed(text: LocatedText) -> list[LocatedText]:
    """The items between commas and "and"."""
    ends = [match.span() for match in re.finditer(r"(?i),|(?<![^\s,])and(?![^\s,])", text)]
    starts = [0, *(end for _, end in ends)]
    stops = [*(start for start, _ in ends), len(text)]
    items = (trimmed(text, start, stop) for start, stop in zip(starts, stops, strict=True))
    return [item for item in items if item]


def outcome_name(rules: Ruleset, outcome: Outcome) -> str:
    if outcome.of == "roll":
        return f"roll {outcome.drawn}"
    if outcome.of == "piece":
        return rules.pieces.kinds[outcome.drawn].id
    name = rules.tiles[outcome.drawn].id
    return _TILE + name if name in rules.pieces.names else name


def _roll(name: str) -> Outcome | None:
    match = re.fullmatch(r"(?:roll )?([0-9]{1,4})", name.strip().lower())
    return Outcome("roll", int(match[1])) if match else None


class Mentions:
    """Looks names up in a pack. One that is wrong is reported, and gives None or is left out."""

    def __init__(self, rules: Ruleset, mistakes: Mistakes) -> None:
        self.rules, self.mistakes = rules, mistakes

    def refuse(self, code: str, message: str, written: LocatedText, help: str = "") -> None:
        self.mistakes.append(Diagnostic(code, message, written.span, help))

    def tile(self, name: LocatedText) -> int | None:
        return self._look_up("unknown-tile", "tile", name, self.rules.tile_names)

    def place(self, name: LocatedText) -> int | None:
        """A tile, or with a corner after it a field, as in home_1/2."""
        if match := re.fullmatch(r"(.+?)\s*/\s*([1-6])", name):
            tile = self.tile(part(name, *match.span(1)))
            return None if tile is None else field_place(tile, int(match[2]))
        return self.tile(name)

    def season(self, name: LocatedText) -> int | None:
        seasons = {season.id: index for index, season in enumerate(self.rules.seasons)}
        return self._look_up("unknown-season", "season", name, seasons)

    def seat(self, name: LocatedText, names: Iterable[str]) -> int | None:
        spelt = {identifier(known): known for known in names}
        if identifier(name) in spelt:
            return list(spelt).index(identifier(name))
        message = f'there is no player called "{name[: limits.NAME_LETTERS]}"'
        self.mistakes.append(misspelt("unknown-player", message, name, name.span, spelt.values()))
        return None

    def amounts(self, text: LocatedText) -> list[Amount]:
        """The amounts in a text such as "1 red and 3 workers"."""
        help = 'write a number and a name, and "and" before the next, or "nothing"'
        if len(text) > limits.LIST:
            self.refuse("too-large", f"this is longer than the limit of {limits.LIST:,} letters", text)
            return []
        if text.lower() in NOTHING:
            return []
        amounts = []
        for item in listed(text) or [text]:
            match = _AMOUNT.fullmatch(item)
            if not match or re.search(r" [0-9]+\b", match[2]):
                self.refuse("bad-goods", f'"{item[:60]}" is not a number of pieces', item, help)
            elif name := self._piece(part(item, *match.span(2))):
                amounts.append(Amount(int(match[1] or 1), name, item))
        return amounts

    def pieces(self, text: LocatedText | None) -> list[Amount]:
        """Amounts that each name one kind."""
        amounts = self.amounts(text) if text else []
        for _, name, written in amounts:
            if name.is_family:
                help = f"write {listing([self.rules.pieces.kinds[kind].id for kind in name.kinds], 'or')}"
                self.refuse("bad-goods", f"say which kind of {name.noun} this is", written, help)
        return [amount for amount in amounts if not amount.name.is_family]

    def outcomes(self, names: Iterable[LocatedText]) -> list[Outcome]:
        """The draws and rolls that these names stand for.

        A name is a piece, or else a tile; "tile NAME" is the tile. A die is "roll 4", or the number alone.
        """
        kinds = self.rules.pieces.kinds
        tiles = [Outcome("tile", tile.index) for tile in self.rules.tiles]
        known = {identifier(outcome_name(self.rules, tile)): tile for tile in tiles}
        known |= {kind.id: Outcome("piece", kind.index) for kind in kinds}
        found = (
            _roll(name) or self._look_up("unknown-piece", "piece or tile", name, known) for name in names
        )
        return [outcome for outcome in found if outcome]

    def _piece(self, written: LocatedText) -> PieceName | None:
        pieces = self.rules.pieces
        spoken = {
            f"{kind.id}_{kind.family.id}": pieces.names[kind.id] for kind in pieces.kinds if kind.family
        }
        word = identifier(written)
        if found := find(word, pieces.names) or find(word, spoken):
            return found
        decks = self.rules.decks
        items = {decks[tile.deck].id: tile for tile in self.rules.tiles[::-1] if tile.sort is not Sort.TILE}
        if item := find(word, items):
            message = f"{with_article(decks[item.deck].id)} is {with_article(item.sort)}, not a piece"
            help = f'name each one, such as {item.id}: under "{KEYS[item.sort]}", in a cargo, or after "owns"'
            self.refuse("unknown-piece", message, written, help)
            return None
        return self._look_up("unknown-piece", "piece", written, pieces.names)

    def _look_up(self, code: str, noun: str, written: LocatedText, known: Mapping[str, T]) -> T | None:
        word = identifier(written)
        found = find(word, known)
        if found is None:
            message = f'there is no {noun} called "{written[: limits.NAME_LETTERS]}"'
            many = len(known) > 20
            help = '"kfdsl show" lists what the pack has' if many else ""
            choices = shortlist(word, known) if many else known
            self.mistakes.append(misspelt(code, message, word, written.span, choices, help))
        return found
