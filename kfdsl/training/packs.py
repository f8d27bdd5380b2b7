"""The packs that the bots train on: shipped ones, and generated ones in which the numbers are changed."""

from __future__ import annotations

import random
import re
from functools import lru_cache
from typing import NamedTuple

from kfdsl.language.canonical import canonical
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.sorts import Sort
from kfdsl.packs.load import load

_SHARE_CHANGED = 0.4
_FACTORS = (0.5, 1.5, 2.0)
_SHARE_WITH_POINTS = 0.15
_NUMBER = re.compile(r"(?<![\w.])\d+")


class Setting(NamedTuple):
    """The packs and the players of a game. A `variant` above 0 is the seed by which numbers are changed."""

    pack: str
    players: int
    variant: int = 0


_SOME_OF_EACH = (
    Setting("base", 4, variant=1),
    Setting("merchants", 4),
    Setting("farmers merchants promos", 4),
    Setting("farmers", 4),
    Setting("tabletop", 4, variant=2),
    Setting("harbour", 4, variant=3),
    Setting("promos", 4, variant=4),
    Setting("tabletop", 2),
    Setting("quick", 4),
    Setting("long", 4, variant=5),
    Setting("base", 6),
    Setting("base", 4, variant=6),
    Setting("base", 2),
    Setting("harbour", 4, variant=7),
)
_USUAL = (Setting("harbour", 4), Setting("base", 4), Setting("harbour", 4))
SETTINGS = tuple(one for other in _SOME_OF_EACH for one in (*_USUAL, other))
"""Most packs that are judged add some tiles to the base game, as `harbour` does, so those two come often."""


@lru_cache(len(SETTINGS))
def rules_of(pack: str, variant: int) -> Ruleset:
    return load({"extends": pack.split()}, changed_numbers(rules_of(pack, 0), variant) if variant else ())


def changed_numbers(rules: Ruleset, seed: int) -> list[str]:
    """Settings that each change one number of a use or a score, so that no weight suits only one deck.

    Some tiles get plain points too. No published tile gives those early, but designers' tiles often do.
    """
    dice, settings = random.Random(seed), []
    for tile in rules.tiles:
        if tile.sort is not Sort.TILE or tile.copy_of is not None:
            continue
        for path, side in zip((tile.id, f"{tile.id}.upgraded"), tile.sides, strict=False):
            sentences = {"use": side.use, "score": side.score[0] if len(side.score) == 1 else None}
            for key, sentence in sentences.items():
                text = canonical(sentence) if sentence else ""
                numbers = list(_NUMBER.finditer(text))
                if numbers and dice.random() < _SHARE_CHANGED:
                    old = dice.choice(numbers)
                    new = max(1, round(int(old[0]) * dice.choice(_FACTORS)))
                    settings.append(f"{path}.{key}={text[: old.start()]}{new}{text[old.end() :]}")
        if not tile.front.score and dice.random() < _SHARE_WITH_POINTS:
            settings.append(f"{tile.id}.score={dice.randint(2, 20)}")
        elif tile.front.use and dice.random() < _SHARE_WITH_POINTS:
            settings.append(f"{tile.id}.use=gain {dice.randint(2, 6)} points")
    return settings
