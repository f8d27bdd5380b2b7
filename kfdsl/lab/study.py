"""What a study is to play: the variants, the bots, the seeds and the experiments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import NamedTuple

from kfdsl.bots.registry import is_shipped, make_bot
from kfdsl.engine.game import new_table
from kfdsl.lab.judge.peers import Comparison, has_parent
from kfdsl.lab.run.worth_experiment import Moment, moment_of_winning
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.pieces import kinds_in
from kfdsl.packs.load import PackSource, open_pack
from kfdsl.packs.tools.diff import starting_game
from kfdsl.support.diagnostics import KfdslError, PackError
from kfdsl.support.spelling import guess_or, identifier

LEAST_GAMES = 2
MOST_GAMES = 10_000_000
MOST_VARIANTS = 50
_RANGE = re.compile(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})(?::(\d{1,9}))?")


class BadStudy(KfdslError, ValueError):
    """The study cannot be played as it was asked for."""


class Variant(NamedTuple):
    """One game to study. The tiles in which it differs from `origin` count as the designer's own.

    `standard` has the ids of the tiles that are fair by definition, as they are for `kfdsl judge`.
    """

    name: str
    rules: Ruleset
    origin: Ruleset | None = None
    standard: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Study:
    """A plan of rounds. Each has one seed, a game of each variant, and two more for each tile in `worth`.

    With `compares`, the first variant is the one that the others are compared with, and `second_seed` gives
    the others different seeds. `worth` names tiles, tags or "all". Raises BadStudy, BadBot or BadSetUp.
    """

    variants: Sequence[Variant]
    seats: Sequence[str] = ("greedy",) * 4
    games: int = 200
    seed: int = 1
    worth: Sequence[str] = ()
    compares: bool = False
    second_seed: int | None = None

    def __post_init__(self) -> None:
        if not LEAST_GAMES <= self.games <= MOST_GAMES:
            raise BadStudy(f"a study takes {LEAST_GAMES} to {MOST_GAMES:,} games")
        for bot in self.seats:
            make_bot(bot, 0)
        for variant in self.variants:
            new_table(variant.rules, len(self.seats), 0)
        for word in map(identifier, self.worth):
            self._check_worth(word)

    def seed_of(self, variant: int, round: int) -> int:
        """The seed of one game. Studies with different seeds have no game in common."""
        seed = self.second_seed if variant and self.second_seed is not None else self.seed
        return seed * MOST_GAMES + round

    def worth_tiles(self, rules: Ruleset, words: Iterable[str] | None = None) -> list[tuple[Tile, Moment]]:
        """The tiles whose worth is measured, each with the moment at which it is given."""
        named = set(map(identifier, self.worth if words is None else words))
        return [
            (tile, moment)
            for tile in rules.tiles
            if tile.copy_of is None and tile.is_used_with(len(self.seats))
            if "all" in named or not named.isdisjoint(_names_of(rules, tile))
            if (moment := moment_of_winning(rules, tile))
        ]

    @property
    def user_code(self) -> list[str]:
        return user_code_of(self.seats)

    @property
    def games_per_round(self) -> int:
        return sum(1 + 2 * len(self.worth_tiles(variant.rules)) for variant in self.variants)

    def _check_worth(self, word: str) -> None:
        if any(self.worth_tiles(rules, [word]) for _, rules, *_ in self.variants):
            return
        known = [
            name for _, rules, *_ in self.variants for tile in rules.tiles for name in _names_of(rules, tile)
        ]
        if word in known:
            raise BadStudy(
                f"{word} cannot be given: the experiment takes tiles that can be won in a game of "
                f"{len(self.seats)}, and a tile with copies by its own name"
            )
        way_out = guess_or(word, known, '"kfdsl show" lists them')
        raise BadStudy(f'there is no tile or deck called "{word}": {way_out}')


def user_code_of(seats: Iterable[str]) -> list[str]:
    """The files and modules of the bots that the user wrote."""
    return sorted({bot.rpartition(":")[0].strip() for bot in seats if not is_shipped(bot.lower())} - {""})


def _names_of(rules: Ruleset, tile: Tile) -> list[str]:
    """A tile's id, its printed name and its tags, one of which is its deck."""
    return [tile.id, identifier(tile.name), *(rules.tags[tag] for tag in kinds_in(tile.tags))]


def sweep(name: str, pack: PackSource, settings: Sequence[str] = ()) -> list[Variant]:
    """A variant for each value of the ranges in the settings, such as 8..16, or 8..16:4 for every fourth."""
    choices = [list(range_values(setting).values()) or [setting] for setting in settings]
    _check_size(prod(map(len, choices)))
    variants: list[Variant] = []
    for chosen in product(*choices):
        opened = open_pack(pack, chosen)
        if opened.ruleset is None:
            raise PackError(opened.diagnostics)
        origin = variants[0].origin if variants else starting_game(opened)
        standard = Comparison(opened.ruleset, origin if has_parent(opened) else None).standard_tiles
        variants.append(Variant(", ".join((name, *chosen)), opened.ruleset, origin, standard))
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
