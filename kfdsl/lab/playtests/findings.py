"""The versions of a pack that were played, and the people's figures for each, with the bots' beside them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.playtests.folder import BOTS, PEOPLE, FoundFile, SavedGame, Status, read_folder
from kfdsl.lab.run.rounds import Tallies
from kfdsl.lab.stats.findings import Findings, VariantFindings, findings_of
from kfdsl.lab.study import Study, Variant
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.tools.shipped_game import shipped_game
from kfdsl.runner.runner import HUMAN, USUAL_BOT
from kfdsl.support.spelling import counted

_MOST_UNFEATURED_BLOCKS = 12


@dataclass(frozen=True)
class PackVersion:
    """A pack as it plays, with the names and notes of its latest save, and its finished games."""

    name: str
    digest: str
    rules: Ruleset
    files: list[FoundFile]
    judged: dict[str, str] = field(default_factory=dict)  # what the judge says, by the tile's id

    @cached_property
    def own_tiles(self) -> list[str]:
        """The ids of the tiles that it adds to the shipped game beneath it, or that play differently."""
        parent = shipped_game(self.rules)
        return [tile.id for tile in Comparison(self.rules, parent).own_tiles] if parent else []


@dataclass
class GameSet:
    """Finished games that may be added up, as they have the same pack and as many players.

    `bots` is None until they have played.
    """

    name: str
    version: PackVersion
    games: list[SavedGame]
    people: VariantFindings
    bots: Findings | None = None

    @property
    def players(self) -> int:
        return len(self.games[0].seats)

    @property
    def seats_of_people(self) -> int:
        return sum(game.seats.count(HUMAN) for game in self.games)

    @property
    def sides(self) -> list[tuple[str, VariantFindings]]:
        bots = [(BOTS, self.bots.outcomes[0])] if self.bots and self.bots.games else []
        return [(PEOPLE, self.people), *bots]

    def study(self, games: int, bot: str = USUAL_BOT, seed: int = Study.seed) -> Study:
        """The study in which bots play the pack as it is in the saves, featuring what the latest did."""
        variants = [Variant(self.name, self.people.rules)]
        return Study(variants, (bot,) * self.players, games, seed, featured=self.games[-1].featured)


@dataclass
class Playtests:
    folder: Path
    files: list[FoundFile]

    @cached_property
    def _versions(self) -> dict[str, PackVersion]:
        """Packs of one name are numbered in the order of their first files."""
        latest = {file.game.version: file.game.rules for file in self.files if file.game}
        versions = {}
        for digest, rules in latest.items():
            namesakes = [each for each in latest if latest[each].name == rules.name]
            number = f" version {namesakes.index(digest) + 1}" if len(namesakes) > 1 else ""
            files = [file for file in self.files if file.game and file.game.version == digest and file.scores]
            versions[digest] = PackVersion(rules.name + number, digest, rules, files)
        return versions

    @property
    def versions(self) -> list[PackVersion]:
        """Those with a finished game."""
        return [version for version in self._versions.values() if version.files]

    @cached_property
    def sets(self) -> list[GameSet]:
        alike: dict[str, list[SavedGame]] = defaultdict(list)
        for file in self.files:
            if file.game and file.status is Status.COUNTED:
                alike[self.variant_of(file.game)].append(file.game)
        return [_added_up(name, self._versions[games[0].version], games) for name, games in alike.items()]

    @cached_property
    def tested_tiles(self) -> list[str]:
        """The ids of the tiles that were featured or put on offer, and of a pack's own unless it has many."""
        chosen = [id for games in self.sets for game in games.games for id in game.tested]
        own = [games.version.own_tiles for games in self.sets]
        few = [id for ids in own if len(ids) <= _MOST_UNFEATURED_BLOCKS for id in ids]
        return list(dict.fromkeys(chosen + few))

    @property
    def games(self) -> int:
        return sum(len(each.games) for each in self.sets)

    def name_of(self, file: FoundFile) -> str:
        return str(file.path.relative_to(self.folder))

    def variant_of(self, game: SavedGame) -> str:
        """The name of the set that a game is in, or would be in if it counted."""
        return f"{self._versions[game.version].name}, {counted(len(game.seats), 'player')}"


def read_playtests(folder: Path) -> Playtests:
    return Playtests(folder, read_folder(folder))


def _added_up(name: str, version: PackVersion, games: list[SavedGame]) -> GameSet:
    tallies = Tallies(rounds=len(games))
    for game in games:
        for measure, value in game.measurements.items():
            tallies.measures[0, measure].observe(value)
    study = Study([Variant(name, version.rules)], (USUAL_BOT,) * len(games[0].seats))
    return GameSet(name, version, games, findings_of(study, tallies).outcomes[0])
