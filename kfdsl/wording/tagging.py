"""Cuts everyday text into words, mends their typos, and marks the numbers and the pack's names among them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from itertools import product

from kfdsl.language.parsing.characters import plain
from kfdsl.language.vocabulary import PieceName, Vocabulary
from kfdsl.model.named_rules import RULES
from kfdsl.model.pieces import mask_of
from kfdsl.support.spelling import plural
from kfdsl.text.rules import ADDED_TO
from kfdsl.wording.grammar import Tags, grammar

_NUMBER_WORDS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty
""".split()  # noqa: SIM905
_RESPELT = {
    "[\u2019\u2018`\u00b4]": "'",
    "[-=\u2013]+>|>>|[\u2192\u21d2\u2794\u279c\u27a1\u27f6]\ufe0f?": "->",
    "\u00d7": " x ",
    "[\u2212\u2013]": "-",
    "\u2265": ">=",
    "\u2264": "<=",
    r"(?<=[^\W\d])-(?=[^\W\d])|_|\(s\)": " ",
    r"(?<=s)'(?!\w)": "'s",
    r"(?<!\d[,/])(?<![\w.])([1-9]\d{0,2}),(\d00)\b(?![,/]\d)": r"\1\2",
    r"[.!;\s]+$": "",
}
_PART = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+(?:'(?:t|re)\b)?|'s\b|<?->|[<>!]=|\S")
_VISIT = re.compile(r"(choose|at random|for each) [^:]*\btile\b[^:]*:", re.IGNORECASE)
_CALLS = ("count", "roll", "min", "max", "table", "total", "loop", "path", "rival", "rank")
_LONGEST_NAME = 16  # in words; a rule's English counts as its name
_MOST_TYPOS = 4

_Phrases = dict[tuple[str, ...], list[tuple[str, str]]]


def split(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", "".join(map(plain, text))).lower()
    for pattern, standard in _RESPELT.items():
        text = re.sub(pattern, standard, text)
    return _PART.findall(text)


class Tagger:
    """Finds the names of one pack in texts."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._pieces = vocabulary.pieces
        self._phrases: _Phrases = defaultdict(list)
        for phrase, terminal, value in (*_piece_phrases(vocabulary), *_other_phrases(vocabulary)):
            self._phrases[_words(phrase)].append((terminal, value))
        self._known = grammar().words | {word for phrase in self._phrases for word in phrase}

    def unknown_words(self, text: str) -> list[str]:
        return [word for word in dict.fromkeys(split(text)) if word.isalpha() and word not in self._known]

    def tagged(self, text: str, on_tile: bool) -> tuple[list[str], Tags]:
        meant = {word: _meant(word, self._known) for word in self.unknown_words(text)[:_MOST_TYPOS]}
        # What is done on a tile that was just picked calls it "that tile", where the language says "here".
        before, colon, visit = text.partition(":") if _VISIT.search(text) else (text, "", "")
        words = [
            meant.get(word, word) for word in split(before + colon + visit.replace("that tile", "this tile"))
        ]
        tags: Tags = defaultdict(list)
        for at, word in enumerate(words):
            if re.fullmatch("0|[1-9][0-9]{0,6}", word):
                tags["DIGITS", at].append((at + 1, word))
            for end in range(at + 1, min(at + _LONGEST_NAME, len(words)) + 1):
                for terminal, value in self._phrases.get(tuple(words[at:end]), ()):
                    tags[terminal, at].append((end, value))
        for at, end, call in _calls(text):
            tags["CALL", at].append((end, call))
        named = {id for (terminal, _), found in tags.items() if terminal == "PIECE" for _, id in found}
        bidder = self._pieces.bidder
        facts = {
            "IT": min(named) if len(named) == 1 else None,
            "NO_WORKERS": None if any(self._pieces.names[id].bids for id in named) else "",
            "IN_A_FIELD": "" if "each field" in text else None,
            "ON_NO_TILE": None if on_tile else "",
            "BIDDERS": bidder.id if bidder else None,
        }
        for at in range(len(words) + 1):
            facts["SINGULAR"] = self._unwritten_one(words, tags, at)
            facts["OPENING"] = None if at and words[at - 1] in ("or", "and", "then", ".") else ""
            for terminal, fact in facts.items():
                tags[terminal, at] += [] if fact is None else [(at, fact)]
        return words, tags

    def _unwritten_one(self, words: list[str], tags: Tags, at: int) -> str | None:
        """The 1 that a piece has if typed without a number: a guess in "2 iron or stone" and "get wood"."""
        names = (tags.get(("ONE", start)) for start in range(at, at + 3))
        found = next(filter(None, names), None)
        if not found or words[at] in ("different", "distinct", "unique"):
            return None
        before = words[at - 1] if at else ""
        numbers = (
            tags.get((terminal, at - back)) for terminal in ("DIGITS", "NUMBER_WORD") for back in (3, 4)
        )
        shares = before in ("and", "or", ",", "/") and any(each and each[0][1] != "1" for each in numbers)
        in_prose = before.isalpha() and before not in ("per", "each", "every", "of", "and")
        return "?1" if shares or (in_prose and found[-1][1] == "uncountable") else "1"


@cache
def _words(phrase: str) -> tuple[str, ...]:
    return tuple(split(phrase))


def _calls(text: str) -> Iterator[tuple[int, int, str]]:
    """The language's own counts and dice, such as count(gold): their first word, their end and their text."""
    for call in re.finditer(
        rf"\b(\w+_)?({'|'.join(_CALLS)})\((?:[\w\s,+*/<=>-]|\([\w\s,]*\))*\)", text.lower()
    ):
        yield len(split(f"{text[: call.start()]} x")) - 1, len(split(text[: call.end()])), call[0]


def _piece_phrases(vocabulary: Vocabulary) -> Iterator[tuple[str, str, str]]:
    pieces = vocabulary.pieces

    def nouns(name: PieceName) -> list[tuple[str, str]]:
        others = (name.id, *vocabulary.also.get(name.id, ()))
        return [(name.noun, name.nouns), *((other, plural(other)) for other in others)]

    for name in pieces.names.values():
        forms = nouns(name)
        if not name.is_family and (family := pieces.kinds[name.kinds[0]].family):
            forms += [tuple(f"{name.id} {form}" for form in pair) for pair in nouns(pieces.names[family.id])]  # type: ignore[misc]
        terminals = [("PIECE", name.id), *_piece_terminals(name, vocabulary)]
        for one, many in forms:
            yield from ((form, *terminal) for form in {one: 0, many: 0} for terminal in terminals)
            yield one, "ONE", "uncountable" if name.noun == name.nouns and " " not in one else ""
    for deck in vocabulary.sorts:
        for one in (deck, *vocabulary.also.get(deck, ())):
            yield from ((one, "CARDS", deck), (plural(one), "CARDS", deck), (one, "ONE", ""))


def _piece_terminals(name: PieceName, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    id, pieces = name.id, vocabulary.pieces
    if not name.bids:
        yield "NO_WORKER", id
    if not name.is_family:
        yield from (("KIND", id), ("GAINED", id))
        return
    kinds = [pieces.kinds[kind].id for kind in name.kinds]
    yield from (("FAMILY", id), ("EVERY_KIND", " ".join(kinds)))
    yield "VARIETY", " + ".join(f"min(count({kind}), 1)" for kind in kinds)
    yield "DRAWN", f"{'' if name.from_bag else '?'}random {id}"
    if name.from_bag:
        yield "GAINED", f"random {id}"
    if not name.from_bag or not all(pieces.kinds[kind].blind for kind in name.kinds):
        yield "GAINED", f"any {id}"
    roles = {"WORKER": mask_of(pieces.colours), "CARTED": pieces.on_tiles, "HERDED": pieces.in_fields}
    yield from ((role, id) for role, mask in roles.items() if mask == name.mask)


def _other_phrases(vocabulary: Vocabulary) -> Iterator[tuple[str, str, str]]:
    yield from ((word, "NUMBER_WORD", str(number)) for number, word in enumerate(_NUMBER_WORDS))
    yield from ((id, "PARAM", id) for id in vocabulary.params)
    seasons = vocabulary.seasons
    for id in dict.fromkeys((*vocabulary.tags, *seasons, *vocabulary.tiles)):
        terminals = ["ANY_TAG", *["SEASON"] * (id in seasons)]
        terminals += [] if id in vocabulary.sorts else ["TAG" if id in vocabulary.tags else "TILE"]
        for one, terminal in product((id, *vocabulary.also.get(id, ())), terminals):
            value = f"~{id}" if terminal == "TILE" else id
            yield from ((one, terminal, value), (plural(one), terminal, value))
    for id in vocabulary.numbers:
        yield from ((f"the {id}", "NAMED_NUMBER", id), (f"the {id}", "RULE", id), (id, "SUMMED", id))
    for id, rule in RULES.items():
        yield from ((rule.meaning, "RULE", id), (rule.factor_on, "FACTOR_ON", id))
        yield ADDED_TO.get(rule.index, ""), "ADDED_TO", id
        yield from ((word, "RULE_WORD", word) for word in (*rule.words, "none"))
        yield from ((said, "SAYING", f"{id} = {rule.words[at]}") for at, said in enumerate(rule.sayings))


def _meant(word: str, known: Collection[str]) -> str:
    """The one known word that is a single slip away, unless the typed one is English as it stands."""
    if not 2 < len(word) < 20:
        return word
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    slips = {left + right[1:] for left, right in cuts} | {
        left + right[1::-1] + right[2:] for left, right in cuts
    }
    for letter in "abcdefghijklmnopqrstuvwxyz":
        slips |= {
            left + letter + right[skip:] for left, right in cuts for skip in (0, 1)[: 1 + (len(word) > 4)]
        }
    near = sorted((each for each in slips if each in known and len(each) > 2), key=len)
    is_one_word = near and all(each in (near[0], plural(near[0])) for each in near)
    return near[word.endswith("s") and -1] if is_one_word and not is_english(word) else word


def is_english(word: str) -> bool:
    return word in _dictionary()


@cache
def _dictionary() -> Collection[str]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
