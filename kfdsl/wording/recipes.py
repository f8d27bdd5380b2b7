"""The recipes of the manual that come nearest to a text which has no reading."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from kfdsl.support.shipped import RECIPES


class Recipe(NamedTuple):
    wish: str
    field: str
    sentence: str

    @property
    def stems(self) -> set[str]:
        return _stems(f"{self.wish} {self.sentence}")


def nearest_recipes(field: str, text: str) -> list[Recipe]:
    """Those of the field, best first. A word in common counts for more, the fewer recipes have it."""
    recipes = [recipe for recipe in _recipes() if recipe.field == field]
    uses, typed = Counter(stem for recipe in recipes for stem in recipe.stems), _stems(text)
    return sorted(recipes, key=lambda recipe: -sum(1 / uses[stem] for stem in sorted(recipe.stems & typed)))


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:5] for word in re.findall("[a-z]{3,}", text.lower())} - {"the", "you"}


@cache
def _recipes() -> list[Recipe]:
    rows = re.findall(
        r"^\| (.+) \| (?:.*<br>)?`(\w+): ([^`]+)` \|$", RECIPES.read_text("utf-8"), re.MULTILINE
    )
    return [Recipe(*row) for row in rows]
