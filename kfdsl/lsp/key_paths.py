"""What belongs under each path of keys in a pack: further keys, a sentence, or a name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kfdsl.language.parsing.completion import Candidate
from kfdsl.model.named_rules import RULES
from kfdsl.packs import models
from kfdsl.packs.explanations import catalogue
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.lints import CODES
from kfdsl.packs.list_keys import ADD, MEANINGS, POSITIONS, REMOVE, Addable, position_of
from kfdsl.packs.load import Pack
from kfdsl.packs.tools.schema import shapes_of
from kfdsl.yamlio.forms import YamlForm
from kfdsl.yamlio.nodes import texts_in


@dataclass(frozen=True, slots=True)
class SentenceField:
    field: str  # as kfdsl.language.parsing.completion knows it
    on_tile: bool


def form_under(keys: Sequence[str]) -> type[YamlForm] | None:
    match keys:
        case []:
            return models.PackForm
        case ["roles"]:
            return models.RolesForm
        case ["tiles" | "change", _]:
            return models.TileForm
        case ["tiles" | "change", _, "upgraded"]:
            return models.UpgradedForm
        case ["pieces", _]:
            return models.PieceForm
        case ["families", _]:
            return models.FamilyForm
        case ["decks", _]:
            return models.DeckForm
    return None


def keys_under(keys: Sequence[str], pack: Pack) -> list[Candidate]:
    """The keys to suggest in a map: a form's own, or the names that the map can change."""
    if form := form_under(keys):
        return [Candidate(name, "keyword", key.description) for name, key in form.declared_keys().items()]
    if mark := list_at(keys):
        listed = pack.content.at(*keys)
        steps = dict.fromkeys(texts_in(listed)) if listed and not mark.separator else {}
        positions = [(word, f"{word} {step}") for word in POSITIONS for step in steps]
        return [
            Candidate(key, "keyword", MEANINGS[word])
            for word, key in [(ADD, ADD), (REMOVE, REMOVE), *positions]
        ]
    match keys:
        case ["rules"] | ["tiles" | "change", _, "rules"]:
            return [Candidate(id, "rule", rule.meaning) for id, rule in RULES.items()]
        case (
            ["numbers"] | ["tiles" | "change", _, "numbers"] | ["tiles" | "change", _, "upgraded", "numbers"]
        ):
            return [Candidate(id, "param", "a named number") for id in pack.vocabulary.numbers]
        case ["change"]:
            return _declared(pack, "tiles")
        case ["tiles" | "change", _, "cargo"]:
            return _declared(pack, "seasons")
        case [section] if section not in ("tiles", "tests"):
            return _declared(pack, section)
    return []


def list_at(keys: Sequence[str]) -> Addable | None:
    return models.LIST_KEYS.at([*keys[:2], *(models.SideForm.spellings.get(key, key) for key in keys[2:])])


def field_keys(keys: Sequence[str]) -> Sequence[str]:
    """The keys that lead to a list, without a last one that changes it, such as "add" or "after STEP"."""
    return keys[:-1] if keys and position_of(keys[-1]) and list_at(keys[:-1]) else keys


def sentence_under(keys: Sequence[str]) -> SentenceField | None:
    match field_keys(keys):
        case ["tiles" | "change", _, "use" | "score" | "ability" | "abilities" as key] | [
            "tiles" | "change", _, "upgraded", "use" | "score" | "ability" | "abilities" | "cost" as key
        ]:  # fmt: skip
            return SentenceField(models.SideForm.spellings.get(key, key), on_tile=True)
        case ["tiles" | "change", _, "cost" | "fits" as key]:
            return SentenceField(key, on_tile=key == "cost")
        case (
            ["numbers", _]
            | ["tiles" | "change", _, "numbers", _]
            | ["tiles" | "change", _, "upgraded", "numbers", _]
        ):
            return SentenceField("number", on_tile=keys[0] != "numbers")
        case ["tiles" | "change", _, "cargo", _]:
            return SentenceField("cargo", on_tile=True)
        case ["tiles" | "change", _, "rules", *name] | ["rules", *name] if ".".join(name) in RULES:
            return SentenceField(".".join(name), on_tile=keys[0] != "rules")
        case ["abilities", _]:
            return SentenceField("ability", on_tile=False)
        case ["score", _] | ["tiebreak" | "goal"]:
            return SentenceField(keys[0], on_tile=False)
        case ["setup"] | ["routines" | "seasons", _]:
            return SentenceField("step", on_tile=False)
    return None


def names_under(keys: Sequence[str], pack: Pack) -> list[Candidate]:
    match field_keys(keys):
        case ["extends"]:
            return _values(shipped_packs())
        case ["remove"] | ["tiles" | "change", _, "other_face" | "instead_of"]:
            return _declared(pack, "tiles")
        case ["tests", *_, "offer" | "hand" | "tile" | "cards" | "attached" | "row" | "discards"]:
            return _declared(pack, "tiles")
        case ["tiles" | "change", _, "deck"] | ["roles", "home" | "boat" | "turn_order"]:
            return [Candidate(deck, "deck") for deck in pack.vocabulary.decks]
        case ["tiles" | "change", _, "tags"]:
            return [Candidate(tag, "tag") for tag in pack.vocabulary.tags]
        case ["tiles" | "change", _, "allow"]:
            return [Candidate(code, "value", catalogue()[code].summary) for code in CODES]
        case ["pieces", _, "family"] | ["roles", "bidder"]:
            return _declared(pack, "families")
        case ["roles", "marker"] | ["tests", *_, "screen" | "holds"] | ["tests", *_, "fields", _]:
            return _declared(pack, "pieces")
        case ["season_order"] | ["tests", *_, "season"]:
            return _declared(pack, "seasons")
        case ["tests", _, "steps"]:
            return [*_declared(pack, "tiles"), *_declared(pack, "pieces")]
        case [*above, key] if form := form_under(above):
            return _values(_choices(form, key))
    return []


def _declared(pack: Pack, section: str) -> list[Candidate]:
    mapping = pack.content.map_at(section)
    return _values(filter(mapping.has, mapping))


def _values(words: Iterable[str]) -> list[Candidate]:
    return [Candidate(word, "value") for word in words]


def _choices(form: type[YamlForm], key: str) -> list[str]:
    shapes = shapes_of(form.declared_keys()[key].annotation, {}) if key in form.declared_keys() else []
    return [word for shape in shapes for word in shape.get("enum", ())]
