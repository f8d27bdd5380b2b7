"""Classes that read a map of located nodes, report in the game's words, and carry on after a mistake.

    class Seat(YamlForm):
        noun = "a seat"
        points: Whole = 0

    seat = fill(Seat, read_file(path, mistakes), mistakes)

The type of a key is one of `kfdsl.yamlio.fields`, or another form.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.support.spelling import listing, misspelt
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import InvalidValue, Listed, Reads, as_map
from kfdsl.yamlio.nodes import Faulty, ListNode, MapNode, Node, Null

_NOWHERE = Span("<nowhere>")
_WRONG = object()
_Reader = Callable[[Node, Mistakes], Any]


class _Declared(NamedTuple):
    description: str
    default: object = None
    is_required: bool = False


def optional(description: str = "", default: object = None) -> Any:
    """Declares a key that may be left out. A list or a map is then empty, unless its type allows None."""
    return _Declared(description, default)


def required(description: str = "") -> Any:
    return _Declared(description, is_required=True)


class FormKey(NamedTuple):
    annotation: Any
    description: str
    is_required: bool
    make_default: Callable[[], object]
    read: _Reader


class YamlForm:
    """A map with fixed keys. A wrong value takes its default, and a wrong item leaves its list or map."""

    noun: ClassVar[str] = "this"
    spellings: ClassVar[dict[str, str]] = {}

    def __init__(self, source: MapNode | None = None, **values: object) -> None:
        self.source = MapNode(_NOWHERE) if source is None else source
        for name, key in self.declared_keys().items():
            setattr(self, name, values[name] if name in values else key.make_default())

    @classmethod
    @cache
    def declared_keys(cls) -> dict[str, FormKey]:
        hints = get_type_hints(cls, include_extras=True)
        names = [name for name, hint in hints.items() if get_origin(hint) is not ClassVar]
        return {name: _key(hints[name], getattr(cls, name, required())) for name in names}

    @classmethod
    def key_names(cls) -> list[str]:
        return list(cls.declared_keys())

    @classmethod
    def as_map(cls, node: Node) -> MapNode:
        """The map that the node stands for. A form with a short spelling overrides this."""
        return as_map(node)

    @classmethod
    def home_of(cls, key: str, value: Node) -> str | None:
        """Advice for an unknown key that is spelt right, but belongs elsewhere."""
        return None

    @classmethod
    def known_keys(cls, mapping: MapNode, mistakes: Mistakes) -> MapNode:
        """The map with each unknown key reported, and read as the key that it surely meant."""
        keys = cls.declared_keys()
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


AnyForm = TypeVar("AnyForm", bound=YamlForm)


def fill(form: type[AnyForm], node: Node, mistakes: Mistakes) -> AnyForm | None:
    """The form filled in from the node, or None if it is no map or a required key is missing or wrong."""
    filled = _attempt(partial(_read_form, form), node, mistakes)
    return filled if isinstance(filled, form) else None


def unknown_key(key: LocatedText, keys: Collection[str], noun: str) -> Diagnostic:
    help = f"it can have {listing(list(keys))}; check the indentation too"
    return misspelt("unknown-key", f'{noun} has nothing called "{key}"', key, key.span, keys, help)


def missing_key(noun: str, key: str, span: Span, help: str) -> Diagnostic:
    return Diagnostic("missing-key", f'{noun} needs "{key}"', span, help or f'add "{key}:"')


def type_and_mark(annotation: Any) -> tuple[Any, object]:
    """A key's type without `| None`, and the last mark in its `Annotated`, which decides how it is read."""
    if get_origin(annotation) in (Union, UnionType):
        (annotation,) = (choice for choice in get_args(annotation) if choice is not NoneType)
    held, *_, mark = get_args(annotation) if get_origin(annotation) is Annotated else (annotation, None)
    return held, mark


def _key(annotation: Any, default: object) -> FormKey:
    declared = default if isinstance(default, _Declared) else _Declared("", default)
    held = get_origin(get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation)
    make_default = held if held in (list, dict) else lambda: declared.default
    return FormKey(annotation, declared.description, declared.is_required, make_default, _reader(annotation))


def _reader(annotation: Any) -> _Reader:
    held, mark = type_and_mark(annotation)
    if isinstance(mark, Reads):
        return lambda node, mistakes: mark.read(node)
    if isinstance(mark, Listed):
        return partial(_read_list, mark, _reader(get_args(held)[0]))
    if get_origin(held) is dict:
        return partial(_read_named, _reader(get_args(held)[1]))
    if issubclass(held, YamlForm):
        return partial(_read_form, held)
    raise TypeError(f"a form cannot read {annotation}")


def _attempt(read: _Reader, node: Node, mistakes: Mistakes) -> Any:
    """The value, or _WRONG once its mistake is reported."""
    try:
        return read(node, mistakes)
    except InvalidValue as error:
        mistakes.extend(error.diagnostics)
        return _WRONG


def _read_form(form: type[YamlForm], node: Node, mistakes: Mistakes) -> YamlForm:
    mapping = form.known_keys(form.as_map(node), mistakes)
    keys = form.declared_keys()
    for name, key in keys.items():
        if key.is_required and not mapping.has(name):
            raise InvalidValue(missing_key(form.noun, name, mapping.span, key.description))
    given = (name for name in keys if name in mapping and mapping.has(name))
    values = {name: _attempt(keys[name].read, mapping[name], mistakes) for name in given}
    if any(value is _WRONG and keys[name].is_required for name, value in values.items()):
        raise InvalidValue
    return form(mapping, **{name: value for name, value in values.items() if value is not _WRONG})


def _read_list(mark: Listed, read: _Reader, node: Node, mistakes: Mistakes) -> list[Any]:
    items = [_attempt(read, item, mistakes) for item in mark.items(node)]
    sound = [item for item in items if item is not _WRONG]
    if len(sound) < len(items) and not isinstance(node, ListNode):
        raise InvalidValue
    return sound


def _read_named(read: _Reader, node: Node, mistakes: Mistakes) -> dict[LocatedText, Any]:
    entries = (
        (name, None if isinstance(value, Null) else _attempt(read, value, mistakes))
        for name, value in as_map(node).entries()
    )
    return {name: value for name, value in entries if value is not _WRONG}
