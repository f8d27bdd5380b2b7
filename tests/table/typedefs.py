"""The protocol's types as JSDoc. `python -m tests.table.typedefs` writes them for the page."""

import json
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import BaseModel

from kfdsl.table import protocol
from kfdsl.web.page_files import STATIC

FILE = STATIC / "js" / "table" / "protocol.js"
HEAD = "// @ts-check\n// The types of table/protocol.py. `python -m tests.table.typedefs` writes this file.\n"
PLAIN = {str: "string", int: "number", bool: "boolean", NoneType: "null"}


def spelled(kind):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is None:
        return kind.__name__ if kind.__module__ == protocol.__name__ else PLAIN[kind]
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(spelled, parts))
    if origin is list or parts[-1] is ...:
        return f"Array<{spelled(parts[0])}>"
    return {tuple: "[{}]", dict: "Record<{}>"}[origin].format(", ".join(map(spelled, parts)))


def typedef(kind):
    if is_typeddict(kind):
        hints, required = get_type_hints(kind), kind.__required_keys__
    else:
        assert issubclass(kind, BaseModel), kind
        hints = {name: field.annotation for name, field in kind.model_fields.items()}
        required = [name for name, field in kind.model_fields.items() if field.is_required()]
    lines = [
        f"@property {{{spelled(hint)}}} {key if key in required else f'[{key}]'}"
        for key, hint in hints.items()
    ]
    return "\n * ".join(["/**", f"@typedef {{object}} {kind.__name__}", *lines]) + "\n */\n"


def module():
    kinds = [each for each in vars(protocol).values() if getattr(each, "__module__", "") == protocol.__name__]
    requests = f"/** @typedef {{{spelled(protocol.TableRequest)}}} TableRequest */\n"
    return "\n".join([HEAD, *map(typedef, kinds), requests, "export {};\n"])


if __name__ == "__main__":
    FILE.write_text(module(), "utf-8")
