"""pydantic models that read located nodes, report in the game's words, and carry on after a mistake.

    class Seat(Form):
        noun = "a seat"
        points: Whole = 0

    seat = fill(Seat, read_file(path, mistakes), mistakes)

Fields take their types from `kfdsl.yamlio.fields`, or are other forms.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import PydanticUseDefault

from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.support.spelling import listing, misspelt
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import InvalidValue, Reads, as_map
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null

_NOWHERE = Span("<nowhere>")


class Form(BaseModel):
    """A map with fixed keys. A wrong field takes its default, and a wrong item leaves its list or map."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    noun: ClassVar[str] = "this"
    spellings: ClassVar[dict[str, str]] = {}

    source: SkipJsonSchema[Annotated[MapNode, Reads(as_map, {})]] = Field(
        default_factory=lambda: MapNode(_NOWHERE), repr=False
    )

    @classmethod
    def key_names(cls) -> list[str]:
        return [key for key in cls.model_fields if key != "source"]

    @classmethod
    def home_of(cls, key: str, value: Node) -> str | None:
        """Advice for an unknown key that is spelt right, but belongs elsewhere."""
        return None

    @classmethod
    def known_keys(cls, mapping: MapNode, mistakes: Mistakes) -> MapNode:
        """The map with each unknown key reported, and read as the key that it surely meant."""
        keys = cls.key_names()
        if all(key in keys for key in mapping):
            return mapping
        mended = MapNode(mapping.span)
        for key, value in mapping.entries():
            meant: str | None = cls.spellings.get(key, key)
            if meant not in keys or (meant != key and meant in mapping):
                mistake = unknown_key(key, keys, cls.noun)
                if home := cls.home_of(key, value):
                    mistake = replace(mistake, help=home, fix=None)
                mistakes.append(mistake)
                meant = mistake.fix.replacement if mistake.fix else None
                value = value if mistake.fix and mistake.fix.certain else Faulty(value.span)
            if meant is not None and (meant == key or meant not in mapping):
                mended.put(LocatedText(meant, key.span), value)
        return mended

    def lacks(self, key: str) -> bool:
        """Whether a key is missing or null. A key with a wrong value is not missing."""
        return self.source.span is not _NOWHERE and not self.source.has(key)

    def misread(self, *keys: str) -> bool:
        """Whether any of these keys, which default to None, is written wrongly."""
        return any(self.source.has(key) and getattr(self, key) is None for key in keys)

    @model_validator(mode="before")
    @classmethod
    def _read(cls, node: Any, info: ValidationInfo) -> Any:
        if info.context is None:
            return node
        mapping = cls.known_keys(as_map(node), info.context)
        for key, field in cls.model_fields.items():
            if field.is_required() and not mapping.has(key):
                raise InvalidValue(missing_key(cls.noun, key, mapping.span, field.description or ""))
        return {"source": mapping} | {
            key: value for key, value in mapping.items() if not isinstance(value, Null)
        }

    @field_validator("*", mode="wrap")
    @classmethod
    def _carry_on(cls, node: Any, read: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        try:
            return read(node)
        except ValidationError as error:
            _report(error, node, info.context)
            wrong = {detail["loc"][0] for detail in error.errors() if detail["loc"]}
        if isinstance(node, MapNode) and wrong:
            return read(MapNode(node.span, ((node.written[k], v) for k, v in node.items() if k not in wrong)))
        if isinstance(node, ListNode) and wrong:
            # One item may have been split into several, so the errors' indexes do not say which is wrong.
            return [value for item in node for value in _or_nothing(read, ListNode(node.span, [item]))]
        if cls.model_fields[str(info.field_name)].is_required():
            raise InvalidValue
        raise PydanticUseDefault


AnyForm = TypeVar("AnyForm", bound=Form)


def fill(form: type[AnyForm], node: Node, mistakes: Mistakes) -> AnyForm | None:
    """The form filled in from the node, or None if it is no map or a required field is missing or wrong."""
    try:
        return form.model_validate(node, context=mistakes)
    except ValidationError as error:
        _report(error, node, mistakes)
        return None


def unknown_key(key: LocatedText, keys: Collection[str], noun: str) -> Diagnostic:
    help = f"it can have {listing(list(keys))}; check the indentation too"
    return misspelt("unknown-key", f'{noun} has nothing called "{key}"', key, key.span, keys, help)


def missing_key(noun: str, key: str, span: Span, help: str) -> Diagnostic:
    return Diagnostic("missing-key", f'{noun} needs "{key}"', span, help or f'add "{key}:"')


def _or_nothing(read: ValidatorFunctionWrapHandler, items: Node) -> Any:
    try:
        return read(items)
    except ValidationError:
        return []


def _report(error: ValidationError, node: Node, mistakes: Any) -> None:
    for detail in error.errors(include_url=False):
        cause = detail.get("ctx", {}).get("error")
        if not isinstance(cause, InvalidValue):
            span = getattr(detail["input"], "span", node.span)
            mistakes.append(Diagnostic("wrong-shape", "this value does not belong here", span))
        elif cause.diagnostic:
            mistakes.append(cause.diagnostic)
