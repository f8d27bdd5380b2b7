"""Reads the text of a move. Whether the move is legal is for the game to say."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NoReturn

from kfdsl.engine.moves.types import (
    AGAIN,
    DONE,
    DRAW,
    PASS,
    Assign,
    Bid,
    ChooseFamilies,
    ChooseGoods,
    ChooseOption,
    ChoosePlace,
    ChooseRival,
    DoAction,
    MixedBid,
    Move,
    MoveResource,
    Offer,
    Place,
    TakeTile,
    UpgradeTile,
    Use,
)
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ruleset import Ruleset
from kfdsl.language.vocabulary import find
from kfdsl.model.pieces import Goods, tally
from kfdsl.model.places import field_place
from kfdsl.model.sorts import Sort
from kfdsl.support.diagnostics import MalformedMove
from kfdsl.support.spelling import guess_or, identifier, listing

LONGEST_MOVE = 2000
EXAMPLES = {
    "bid": "bid TILE 3 COLOUR [from TILE and TILE]",
    "use": "use TILE 2 COLOUR [from TILE and TILE]",
    "pass": "pass",
    "choose": "choose 1 PIECE [from TILE], choose option 2, choose TILE, or choose NAME",
    "again": "again",
    "move": "move PIECE TILE TILE",
    "upgrade": "upgrade TILE [with ATTACHMENT] [paying 2 PIECE and 1 PIECE]",
    "done": "done",
    "take": "take TILE",
    "place": "place TILE 1,0 [turn 2]",
    "offer": "offer TILE and TILE",
    "assign": "assign PIECE [from TILE] to TILE",
    "do": "do NAME [action 2]",
    "draw": "draw",
}
_WORD = re.compile(r"-?[0-9]+(?![\w.])|/[1-6](?![\w.])|(?:(?!/[1-6](?![\w.]))[^\s,()])+")
_CORNER = re.compile(r"/[1-6]")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_LONGEST_NAME = 8


def read_move(text: str, rules: Ruleset, names: Sequence[str]) -> Move:
    """The move that a text spells. Raises MalformedMove, which says what is wrong."""
    if len(text) > LONGEST_MOVE:
        raise MalformedMove(f"a move has at most {LONGEST_MOVE:,} characters")
    verb, _, rest = " ".join(text.split()).partition(" ")
    verb = verb.lower()
    if verb not in EXAMPLES:
        way_out = guess_or(verb, EXAMPLES, f"a move starts with {listing(list(EXAMPLES), 'or')}")
        raise MalformedMove(f'"{verb}" is not a move: {way_out}')
    seats = {identifier(name): seat for seat, name in enumerate(names)}
    if verb == "choose" and (seat := seats.get(identifier(rest))) is not None:
        return ChooseRival(seat, names[seat])
    words = Words(rest, rules, f'write "{EXAMPLES[verb]}"', list(seats) if verb == "choose" else ())
    move = _READERS[verb](words)
    words.end()
    return move


class Words:
    """A cursor over the words of a move, or of any text that names tiles and pieces as a move does."""

    def __init__(self, text: str, rules: Ruleset, way_out: str, other_names: Sequence[str] = ()) -> None:
        self.rules, self.names = rules, rules.names
        self._words = [identifier(word) for word in _WORD.findall(text.replace("\u2212", "-"))]
        self._way_out, self._other_names = way_out, other_names

    def end(self) -> None:
        if self._words:
            self._refuse("the end")

    def skip(self, word: str) -> bool:
        found = self._words[:1] == [word]
        del self._words[:found]
        return found

    def number(self, default: int | None = None) -> int:
        if self._words and _NUMBER.fullmatch(self._words[0]):
            return int(self._words.pop(0))
        return self._refuse("a number") if default is None else default

    def count(self) -> int:
        count = self.number(1)
        if count < 0:
            raise MalformedMove(f"{count} is not a number of pieces")
        return count

    def tile(self, before_numbers: int = 0, before_words: int = 0) -> int:
        """Read a tile, leaving what must follow it: "kiln 2 red" is 2 workers on kiln, not on kiln_2."""
        words, tiles = self._words, self.rules.tile_names
        numbers = [bool(_NUMBER.fullmatch(word)) for word in words]
        for length in range(min(len(words) - before_words, _LONGEST_NAME), 0, -1):
            found = find("_".join(words[:length]), tiles)
            if found is not None and sum(numbers[length : length + before_numbers]) == before_numbers:
                del words[:length]
                return found
        return self.name(tiles, "tile")

    def place(self, before_words: int = 0) -> int:
        """A tile, or with a corner after it a field."""
        tile = self.tile(before_words=before_words)
        if self._words and _CORNER.fullmatch(self._words[0]):
            return field_place(tile, int(self._words.pop(0)[1]))
        return tile

    def names_a_place(self) -> bool:
        """Whether all that is left is a tile or a field. A piece of the same name comes first."""
        words = [word for word in self._words if not _CORNER.fullmatch(word)]
        if len(words) < len(self._words) and "from" not in words:
            return True
        name = "_".join(words)
        is_goods = not words or _NUMBER.fullmatch(words[0]) or find(name, self.rules.pieces.names)
        return not is_goods and find(name, self.rules.tile_names) is not None

    def starts_with_tile(self) -> bool:
        """Skip the word "tile", which tells a tile from a piece of the same name, if it is there."""
        return len(self._words) > 1 and self._words[1] in self.rules.tile_ids and self.skip("tile")

    def target(self) -> int:
        """The tile of a bid or a use. "with" may follow it, as it does in the narration."""
        tile = self.tile(before_numbers=1)
        self.skip("with")
        return tile

    def tiles(self) -> tuple[int, ...]:
        tiles = [self.tile()]
        while self._words:
            self.skip("and")
            tiles.append(self.tile())
        return tuple(sorted(tiles))

    def kind(self) -> int:
        kinds = self.rules.pieces.kinds
        kind = self.name({kind.id: kind.index for kind in kinds}, "kind of piece")
        if (family := kinds[kind].family) and self._words and find(self._words[0], {family.id: True}):
            del self._words[self._words[0] in self.rules.tile_ids : 1]
        return kind

    def goods(self) -> Goods:
        pairs: list[tuple[int, int]] = []
        while not pairs or self.skip("and"):
            count = self.count()
            pairs.append((self.kind(), count))
        return tally(pairs)

    def names_a_family(self) -> bool:
        """Whether some goods are a family, as in "2 workers", and not a kind, as in "2 red workers"."""
        for before, word in pairwise(["and", *self._words]):
            name = find(word, self.rules.pieces.names)
            is_family = name.is_family if name else find(word, _decks_of_items(self.rules))
            if is_family and (before in ("and", *Manner) or _NUMBER.fullmatch(before)):
                return "from" not in self._words
        return False

    def groups(self) -> tuple[int, ...]:
        return self.tiles() if self.skip("from") else ()

    def source(self) -> int | None:
        return self.place() if self.skip("from") else None

    def name(self, names: Mapping[str, int], noun: str) -> int:
        """The longest run of words that spells a name: "key mine" is key_mine."""
        for length in range(min(len(self._words), _LONGEST_NAME), 0, -1):
            found = find("_".join(self._words[:length]), names)
            if found is not None:
                del self._words[:length]
                return found
        if not self._words:
            self._refuse(f"a {noun}")
        way_out = guess_or(self._words[0], [*names, *self._other_names], self._way_out)
        raise MalformedMove(f'there is no {noun} called "{self._words[0]}": {way_out}')

    def _refuse(self, wanted: str) -> NoReturn:
        problem = (
            f'"{self._words[0]}" stands where {wanted} belongs' if self._words else f"{wanted} is missing"
        )
        raise MalformedMove(f"{problem}: {self._way_out}")


def _bid(words: Words) -> Move:
    tile = words.target()
    workers, colour = words.count(), words.kind()
    if words.skip("and"):
        return MixedBid(words.names, tile, ((colour, workers), *words.goods()), words.groups())
    return Bid(words.names, tile, colour, workers, words.groups())


def _choose(words: Words) -> Move:
    if words.skip("option"):
        return ChooseOption(words.names, words.number(), None)
    if words.starts_with_tile() or words.names_a_place():
        return ChoosePlace(words.names, words.place())
    if not words.names_a_family():
        parts = [(words.goods(), words.source())]
        while words.skip("and"):
            parts.append((words.goods(), words.source()))
        return ChooseGoods(words.names, *parts[0], tuple(parts[1:]))
    names = [*words.rules.pieces.names, *_decks_of_items(words.rules)]
    lots: list[tuple[int, str]] = []
    while not lots or words.skip("and"):
        count = words.count()
        for manner in Manner:
            words.skip(manner)
        lots.append((count, names[words.name({name: index for index, name in enumerate(names)}, "piece")]))
    return ChooseFamilies(tuple(lots))


def _move(words: Words) -> Move:
    kind = words.kind()
    words.skip("from")
    source = words.place(before_words=1)
    words.skip("to")
    return MoveResource(words.names, kind, source, words.place())


def _place(words: Words) -> Move:
    tile, cell = words.tile(before_numbers=2), (words.number(), words.number())
    return Place(words.names, tile, cell, words.number() if words.skip("turn") else 0)


def _assign(words: Words) -> Move:
    kind, source = words.kind(), words.source()
    words.skip("to")
    return Assign(words.names, kind, source, words.tile())


def _upgrade(words: Words) -> Move:
    tile = words.tile()
    attachment = words.tile() if words.skip("with") else None
    return UpgradeTile(words.names, tile, words.goods() if words.skip("paying") else None, attachment)


def _do(words: Words) -> Move:
    rules = words.rules
    ids = {name: rules.tiles[tile].id for name, tile in rules.tile_names.items()}
    ids |= {name: name for name in rules.abilities}
    name = list(ids.values())[words.name({name: at for at, name in enumerate(ids)}, "tile, card or ability")]
    return DoAction(name, words.number() if words.skip("action") else 1)


def _decks_of_items(rules: Ruleset) -> dict[str, bool]:
    return {deck.id: True for deck in rules.decks if deck.sort is not Sort.TILE}


_READERS: dict[str, Callable[[Words], Move]] = {
    "bid": _bid,
    "use": lambda words: Use(words.names, words.target(), words.goods(), words.groups()),
    "pass": lambda words: PASS,
    "choose": _choose,
    "again": lambda words: AGAIN,
    "move": _move,
    "upgrade": _upgrade,
    "done": lambda words: DONE,
    "take": lambda words: TakeTile(words.names, words.tile()),
    "place": _place,
    "offer": lambda words: Offer(words.names, words.tiles()),
    "assign": _assign,
    "do": _do,
    "draw": lambda words: DRAW,
}
