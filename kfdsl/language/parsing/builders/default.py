"""Makes a construct whose fields are the children of its rule, converting each to its field's type."""

from dataclasses import fields
from typing import Any

from lark import Token

from kfdsl.language.ast.base import BaseEffect
from kfdsl.language.ast.control import Or
from kfdsl.language.ast.footprint import Fact, Where
from kfdsl.language.parsing.ast_builder import Reader
from kfdsl.language.parsing.builders.goods import Alternatives, checked
from kfdsl.model.hexes import Way


def way_named(reader: Reader, word: Token) -> Way:
    return reader.look_up(word, {way.name.lower(): way for way in Way}, "a kind of edge")


def by_fields(construct: type[Any], reader: Reader, *children: Any) -> Any:
    """Make a construct of its rule's children. Goods with an `or` make an effect of each side."""
    for at, child in enumerate(children):
        if isinstance(child, Alternatives) and issubclass(construct, BaseEffect):
            sides = [(*children[:at], side, *children[at + 1 :]) for side in child.bundles]
            options = tuple(by_fields(construct, reader, *side) for side in sides)
            return options[0] if len(options) == 1 else Or(options)
    types = [str(field.type) for field in fields(construct)]
    if types and types[-1].startswith("tuple["):
        children = (*children[: len(types) - 1], children[len(types) - 1 :])
    built = construct(*(_converted(construct, reader, *pair) for pair in zip(types, children, strict=True)))
    if Fact.HERE in built.own.reads:
        reader.need_tile()
    return built


def _converted(construct: type[Any], reader: Reader, field_type: str, child: Any) -> Any:
    match field_type:
        case "bool":
            return child is not None
        case "str":
            return str(child)
        case "Way":
            return way_named(reader, child)
        case "Where":
            return child or Where.USUAL
        case "Bundle":
            return checked(reader, child, construct.purpose)
    if isinstance(child, Token):
        raise TypeError(f"{construct.__name__} needs a builder that turns a word into a {field_type}")
    return child
