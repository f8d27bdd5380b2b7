"""What a study is to play: the variants, the bots and the seeds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from kfdsl.bots.registry import is_shipped, make_bot
from kfdsl.engine.game import new_table, tiles_called
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import PackSource, open_pack
from kfdsl.packs.tools.diff import starting_game
from kfdsl.support.diagnostics import KfdslError

LEAST_GAMES = 2
MOST_GAMES = 10_000_000
MOST_VARIANTS = 50
_RANGE = re.compile(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})(?::(\d{1,9}))?")


class BadStudy(KfdslError, ValueError):
    """The study cannot be played as it was asked for."""


class Variant(NamedTuple):
    """One game to study. The tiles in which it differs from `origin` count as the designer's own."""

    name: str
    rules: Ruleset
    origin: Ruleset | None = None


@dataclass(frozen=True)
class Study:
    """A plan of rounds. Each has one seed, and a game of each variant.

    With `compares`, the first variant is the one that the others are compared with, and `second_seed` gives
    the others different seeds. Raises BadStudy, BadBot or BadSetUp.
    """

    variants: Sequence[Variant]
    seats: Sequence[str] = ("greedy",) * 4
    games: int = 200
    seed: int = 1
    compares: bool = False
    second_seed: int | None = None
    featured: Sequence[str] = ()  # tiles that come up in every game

    def __post_init__(self) -> None:
        if not LEAST_GAMES <= self.games <= MOST_GAMES:
            raise BadStudy(f"a study takes {LEAST_GAMES} to {MOST_GAMES:,} games")
        for bot in self.seats:
            make_bot(bot, 0)
        for variant in self.variants:
            new_table(variant.rules, len(self.seats), 0, featured=tiles_called(variant.rules, self.featured))

    def seed_of(self, variant: int, round: int) -> int:
        """The seed of one game. Studies with different seeds have no game in common."""
        seed = self.second_seed if variant and self.second_seed is not None else self.seed
        return seed * MOST_GAMES + round

    @property
    def user_code(self) -> list[str]:
        return user_code_of(self.seats)


def user_code_of(seats: Iterable[str]) -> list[str]:
    """The files and modules of the bots that the user wrote."""
    return sorted({bot.rpartition(":")[0].strip() for bot in seats if not is_shipped(bot.lower())} - {""})


def sweep(name: str, pack: PackSource, settings: Sequence[str] = ()) -> list[Variant]:
    """A variant for each value of the ranges in the settings, such as 8..16, or 8..16:4 for every fourth."""
    choices = [list(range_values(setting).values()) or [setting] for setting in settings]
    _check_size(prod(map(len, choices)))
    variants: list[Variant] = []
    for chosen in product(*choices):
        opened = open_pack(pack, chosen)
        rules, origin = opened.sound_rules(), variants[0].origin if variants else starting_game(opened)
        variants.append(Variant(", ".join((name, *chosen)), rules, origin))
    return variants


def range_values(setting: str) -> dict[int, str]:
    """The setting at each value of its range. Empty if it has no range."""
    found = _RANGE.search(setting, setting.find("=") + 1)
    if not found:
        return {}
    first, last, stride = int(found[1]), int(found[2]), int(found[3] or 1)
    if not stride:
        raise BadStudy(f"the range {found[0]} needs a step of 1 or more")
    values = range(first, last + 1, stride) if first <= last else range(first, last - 1, -stride)
    _check_size(len(values))
    before, after = setting[: found.start()], setting[found.end() :]
    if _RANGE.search(after):
        raise BadStudy("a setting takes one range: give the other number a param, and sweep that")
    return {value: f"{before}{value}{after}" for value in values}


def _check_size(variants: int) -> None:
    if variants > MOST_VARIANTS:
        raise BadStudy(f"this sweep has {variants} variants, and the most is {MOST_VARIANTS}: try 0..100:10")
