"""The reference to the language, made from the constructs' docstrings and the table of rules.

`python -m tests.language.reference docs/language.md` rewrites that page, and a page for each topic in the
folder of the same name.
"""

import inspect
import sys
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import UnionType
from typing import NamedTuple, get_args

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.steps import TileChoice
from kfdsl.language.ast.unions import Ability, Effect, Expression, GoodsPart, Score, Step, TileFilter
from kfdsl.language.keywords import RESERVED
from kfdsl.model.named_rules import NO_LIMIT, RULES, Rule, RuleType
from kfdsl.support.spelling import listing

COMMAND = "python -m tests.language.reference docs/language.md"
_NOTICE = f"<!-- Generated: {COMMAND} -->"
_WIDTH = 110


class Section(NamedTuple):
    """`field` is the method of Sentences that reads the section's examples."""

    title: str
    summary: str
    union: UnionType
    field: str
    introduction: str


SECTIONS = (
    Section(
        "Effects",
        "What a tile does: produce, pay, transport, upgrade, choose and repeat",
        Effect,
        "use",
        "An effect is what a `use`, a trigger or a step does. The *actor* is whoever carries it out. An "
        "effect that mixes `then` with `or` or `if` needs brackets. A player who cannot pay a tile's price "
        "cannot use it, unless it offers something else.",
    ),
    Section(
        "Goods",
        "Which pieces or cards, and how many",
        GoodsPart,
        "use",
        "Goods say which pieces, and how many. They follow a verb or `per`, and make up a `cost` or a "
        "`cargo`. A *kind* is one sort of piece, such as `wood`, and a *family* is a group of kinds, such as "
        "`resource`.",
    ),
    Section(
        "Score lines",
        "Points at the end of the game",
        Score,
        "score",
        "A tile's `score` is one line or a list of them. At the end of the game, each player's pieces are "
        "*allocated*: shared out among their `per` lines in the way that scores most.",
    ),
    Section(
        "Expressions",
        "Numbers, counts and conditions",
        Expression,
        "score",
        "An expression is a whole number, and can stand wherever a number can. When it gives an amount of "
        "goods, put any arithmetic in brackets. A negative amount of goods counts as 0.",
    ),
    Section(
        "Picking tiles",
        "Which tiles a sentence means",
        TileFilter,
        "score",
        "A *filter* says which tiles a sentence means. It follows `where` or `preferring`, or is the "
        "`fits` of an attachment.",
    ),
    Section(
        "Abilities",
        "What holds for a tile's owner: triggers, actions, stand-ins and changed rules",
        Ability,
        "ability",
        "A tile's `ability` is one sentence or a list of them. It holds from the moment that the tile is "
        "won. Those under a pack's `abilities` hold for every player. An ability with `counts as` is called "
        "a *stand-in*, and one that starts with `on` is a *trigger*.",
    ),
    Section(
        "Steps",
        "The set-up and the seasons",
        Step | TileChoice,
        "step",
        "The `setup`, each of the `seasons` and each of the `routines` is a list of steps.",
    ),
)
_INTRODUCTION = (
    "Each field of a tile is one sentence, which needs no quotes on a line of its own. Letter case and extra "
    "spaces do not matter, and a plural `s` is optional. To start from what you want a tile to do, see the "
    "[recipes](recipes.md)."
)
_RULES_TITLE = "Named rules"
_RULES_SUMMARY = "The rules that a pack, a tile or an ability can change"
_RULES_INTRODUCTION = (
    "A pack's `rules` hold for everyone, and a tile's `rules` for anyone who acts on that tile. The tile's "
    "value replaces the pack's, and the acting player's abilities then change it. A number can be any "
    "expression, and is never below 0. Any other value can depend on a condition: "
    "`any if season is summer else road`."
)


class ManualEntry(NamedTuple):
    section: Section
    construct: type[Construct]
    meaning: str
    example: str


def entries() -> Iterator[ManualEntry]:
    """Each construct that a designer can write: those whose own docstring ends in an example."""
    for section in SECTIONS:
        for construct in get_args(section.union):
            meaning, _, example = inspect.cleandoc(vars(construct)["__doc__"] or "").partition("Example:")
            if example:
                yield ManualEntry(section, construct, " ".join(meaning.split()), " ".join(example.split()))


class _Topic(NamedTuple):
    title: str
    summary: str
    introduction: str
    table: str


def pages(index: Path) -> dict[Path, str]:
    """The Markdown of each file: the index, and the pages that it lists."""
    texts, rows = {}, []
    for topic in _topics():
        link = f"{index.stem}/{topic.title.lower().replace(' ', '-')}.md"
        rows.append((f"[{topic.title}]({link})", topic.summary))
        way_back = f"[The language](../{index.name})"
        texts[index.parent / link] = _page(topic.title, _wrapped(topic.introduction), topic.table, way_back)
    texts[index] = _page(
        "The language",
        _wrapped(_INTRODUCTION),
        _table(("Page", "Covers"), rows),
        "## Reserved words",
        "These cannot name a piece, a family, a param, a deck or a tag. The other words of the language can.",
        _wrapped(listing([f"`{word}`" for word in sorted(RESERVED)]) + "."),
    )
    return texts


def _topics() -> Iterator[_Topic]:
    for section in SECTIONS:
        rows = [(f"`{entry.example}`", entry.meaning) for entry in entries() if entry.section is section]
        yield _Topic(
            section.title, section.summary, section.introduction, _table(("Example", "Meaning"), rows)
        )
    by_id = sorted(RULES.values(), key=lambda rule: rule.id)
    rules = _table(("Rule", "Default", "Meaning"), [_rule_row(rule) for rule in by_id])
    yield _Topic(_RULES_TITLE, _RULES_SUMMARY, _RULES_INTRODUCTION, rules)


def _page(title: str, *blocks: str) -> str:
    return "\n\n".join([_NOTICE, f"# {title}", *blocks]) + "\n"


def _rule_row(rule: Rule) -> tuple[str, ...]:
    values = "<br>".join(f"`{word}`: {saying}" for word, saying in zip(rule.words, rule.sayings, strict=True))
    default = (
        rule.words[rule.default] if rule.words else "none" if rule.type is RuleType.KINDS else rule.default
    )
    meaning = f"{rule.meaning}: {rule.type.value}" if rule.type is RuleType.KINDS else rule.meaning
    return f"`{rule.id}`", "no limit" if default == NO_LIMIT else f"`{default}`", values or meaning


def _table(heading: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, _WIDTH, break_on_hyphens=False)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(f"usage: {COMMAND}")
    for path, text in pages(Path(sys.argv[1])).items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
