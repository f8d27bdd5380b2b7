"""Turns the tree of one sentence into objects, and its mistakes into diagnostics."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeVar

from lark import Token, Tree

from kfdsl.language.ast.base import Construct
from kfdsl.language.parsing.lexer import tokenize
from kfdsl.language.parsing.parser import ParseError, parse
from kfdsl.language.parsing.syntax_errors import syntax_error
from kfdsl.language.vocabulary import Vocabulary, find
from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, Span
from kfdsl.support.spelling import misspelt

LONGEST_SENTENCE = 2000
DEEPEST_SENTENCE = 60
MOST_WORK = 200_000

Named = TypeVar("Named")
Node = Tree[Token]
Builder = Callable[..., Any]
"""Takes the Reader, and then a rule's children: built constructs, Tokens, and None for what is left out."""


class FromTrees:
    """A builder that is given its children as Lark's trees, and builds them itself."""

    def __init__(self, build: Builder) -> None:
        self._build = build

    def __call__(self, reader: Reader, *children: Node | Token | None) -> Any:
        return self._build(reader, *children)


class Unreadable(Exception):
    """Raised for a part of the sentence with a mistake, which is reported already."""


class Reader:
    def __init__(
        self,
        text: LocatedText,
        vocabulary: Vocabulary,
        on_tile: bool,
        builders: Mapping[str, Builder],
        diagnostics: list[Diagnostic],
    ) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.on_tile = on_tile
        self._builders = builders
        self._diagnostics = diagnostics
        self._path: list[Node] = []
        self._sources: dict[int, tuple[object, Node]] = {}

    def read(self, start: str, build: Callable[[Reader, Node], Construct]) -> Construct | None:
        try:
            built = build(self, self._tree(start))
            if built.work() > MOST_WORK:
                self.refuse(
                    "too-large", "this sentence could take too long to carry out", "nest fewer repeats"
                )
        except Unreadable:
            return None
        return built

    def _tree(self, start: str) -> Node:
        if len(self.text) > LONGEST_SENTENCE:
            self.refuse("too-large", f"a sentence has at most {LONGEST_SENTENCE:,} characters", "shorten it")
        words = tokenize(self.text, self.vocabulary.compounds)
        try:
            return parse(words, start, self.vocabulary)
        except ParseError as error:
            self._fail(syntax_error(self.text, words, start, error, self.vocabulary))

    def build(self, tree: Node) -> Any:
        if len(self._path) >= DEEPEST_SENTENCE:
            self.refuse("too-large", f"a sentence nests at most {DEEPEST_SENTENCE} deep", "simplify it")
        builder = self._builders[tree.data]
        self._path.append(tree)
        try:
            children = tree.children if isinstance(builder, FromTrees) else self.build_all(tree.children)
            built = builder(self, *children)
        finally:
            self._path.pop()
        self._sources.setdefault(id(built), (built, tree))
        return built

    def build_all(self, children: Iterable[Node | Token | None]) -> list[Any]:
        """Build each child, carrying on after a mistake so that one run reports them all."""
        built, failed = [], False
        for child in children:
            try:
                built.append(self.build(child) if isinstance(child, Tree) else child)
            except Unreadable:
                failed = True
        if failed:
            raise Unreadable
        return built

    @property
    def tree(self) -> Node:
        """The tree that is being read."""
        return self._path[-1]

    def is_inside(self, rule: str) -> bool:
        return any(tree.data == rule for tree in self._path)

    @property
    def parent(self) -> str:
        """The rule of which the one being read is a child."""
        return str(self._path[-2].data) if len(self._path) > 1 else ""

    def extent(self, at: object) -> tuple[int, int]:
        """Where a token, a tree or an object read from one lies. Anything else means the current tree."""
        if isinstance(at, Token):
            return at.start_pos or 0, at.end_pos or 0
        if id(at) in self._sources:
            at = self._sources[id(at)][1]
        if not isinstance(at, Tree):
            at = self._path[-1] if self._path else None
        return (at.meta.start_pos, at.meta.end_pos) if at else (0, len(self.text))

    def span(self, at: object) -> Span:
        return self.text.locate(*self.extent(at))

    def refuse(
        self, code: str, message: str, help: str, at: object = None, instead: str | None = None
    ) -> NoReturn:
        span = self.span(at)
        self._fail(Diagnostic(code, message, span, help, fix=None if instead is None else Fix(span, instead)))

    def look_up(
        self, word: Token, names: Mapping[str, Named], noun: str, also: Iterable[str] = (), help: str = ""
    ) -> Named:
        """What a name means. `also` are other words that may have been meant; `help` is for when none is."""
        found = find(word, names)
        if found is not None:
            return found
        if find(word, dict.fromkeys(self.vocabulary.broken, True)):
            raise Unreadable
        code = (
            f"unknown-{noun}"
            if noun in ("piece", "param", "tag", "deck", "season", "routine", "rule")
            else ""
        )
        message = f'there is no {noun} called "{word}"' if code else f'"{word}" is not {noun}'
        help = help or ("" if names else f'declare it under "{noun}s:"')
        self._fail(misspelt(code or "unknown-value", message, word, self.span(word), [*names, *also], help))

    def need_tile(self) -> None:
        """Refuse the construct being read, which speaks of "here" or of this tile, if it is on no tile."""
        if not self.on_tile and not self.is_inside("each_field") and not self.is_inside("there"):
            words = [word.text for word in tokenize(self.text[slice(*self.extent(None))], ())]
            word = "here" if "here" in words and words[0] != "owner" else words[0]
            message = f'"{word}" speaks of a tile, and this sentence is on none'
            self.refuse("no-tile", message, "move the sentence to a tile, or leave the word out")

    def _fail(self, diagnostic: Diagnostic) -> NoReturn:
        self._diagnostics.append(diagnostic)
        raise Unreadable
