"""The recipes of the manual that come nearest to a text which has no reading."""

import re
from collections import Counter
from typing import NamedTuple

from kfdsl.language.vocabulary import Vocabulary
from kfdsl.support.shipped import RECIPES
from kfdsl.text.english import english
from kfdsl.wording.usual_spelling import compiled


class Recipe(NamedTuple):
    wish: str
    sentence: str
    stems: set[str]


def usable_recipes(field: str, vocabulary: Vocabulary, on_tile: bool) -> list[Recipe]:
    """The recipes for a field that a pack can take as they are. The pieces that they name do not count."""
    row = rf"^\| (.+) \| (?:.*<br>)?`{field}: ([^`]+)` \|$"
    page = RECIPES.read_text("utf-8")
    if not on_tile:
        page = _with_house_rules_as_abilities(page)
    pieces = _stems(" ".join(vocabulary.pieces.names))
    return [
        Recipe(wish, sentence, _stems(f"{wish} {sentence} {english(built)}") - pieces)
        for wish, sentence in re.findall(row, page, re.MULTILINE)
        if (built := compiled(field, sentence, vocabulary, on_tile))
    ]


def _with_house_rules_as_abilities(page: str) -> str:
    page = re.sub(r"\| `rules: \{([\w.]+): (\w+)\}`", r"| `ability: rule \1 = \2`", page)
    return re.sub(r"`abilities: \{\w+: (.+)\}`", r"`ability: \1`", page)


def nearest(recipes: list[Recipe], text: str) -> list[Recipe]:
    """Best first. A word in common counts for more, the fewer recipes have it."""
    uses, typed = Counter(stem for recipe in recipes for stem in recipe.stems), _stems(text)
    return sorted(recipes, key=lambda recipe: -sum(1 / uses[stem] for stem in sorted(recipe.stems & typed)))


def _stems(text: str) -> set[str]:
    stems = {word.removesuffix("s")[:4] for word in re.findall("[a-z]{3,}", text.lower())}
    return stems - {"the", "you", "your", "and", "that", "thi"}
