"""The people's figures for each version of a pack and each number of players, with the bots' beside them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kfdsl.lab.playtests.folder import BOTS, PEOPLE, FoundFile, PlayerRemark, SavedGame, Status, read_folder
from kfdsl.lab.run.rounds import Tallies
from kfdsl.lab.stats.findings import Findings, VariantFindings, findings_of
from kfdsl.lab.study import Study, Variant
from kfdsl.runner.runner import HUMAN, USUAL_BOT
from kfdsl.support.spelling import counted


@dataclass(frozen=True)
class GameSet:
    """Finished games that may be added up, as they have the same pack and as many players.

    `bots` is None until they have played.
    """

    name: str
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
        """The study in which bots play the pack as it is in the saves."""
        return Study([Variant(self.name, self.people.rules)], (bot,) * self.players, games, seed)

    def beside(self, bots: Findings | None) -> GameSet:
        return replace(self, bots=bots)


@dataclass(frozen=True)
class Playtests:
    folder: Path
    files: list[FoundFile]
    sets: list[GameSet]

    @property
    def games(self) -> int:
        return sum(len(each.games) for each in self.sets)

    def name_of(self, file: FoundFile) -> str:
        return str(file.path.relative_to(self.folder))

    def variant_of(self, file: FoundFile) -> str | None:
        """The name of the set that a file's game is in, or would be in if it counted."""
        return file.game and _name(file.game, self.files)

    @property
    def remarks(self) -> Iterator[tuple[FoundFile, PlayerRemark]]:
        """The remarks of all finished games, whether or not they count, in the order of their moves."""
        for file in self.files:
            for remark in sorted(file.remarks, key=lambda remark: remark.after):
                yield file, remark


def read_playtests(folder: Path) -> Playtests:
    files = read_folder(folder)
    alike: dict[tuple[str, int], list[SavedGame]] = defaultdict(list)
    for file in files:
        if file.game and file.status is Status.COUNTED:
            alike[file.game.version, len(file.game.seats)].append(file.game)
    return Playtests(folder, files, [_added_up(_name(games[0], files), games) for games in alike.values()])


def _name(game: SavedGame, files: list[FoundFile]) -> str:
    """The name of a game's set. Packs of one name are numbered in the order of their first files."""
    namesakes = (file.game for file in files if file.game and file.game.rules.name == game.rules.name)
    versions = list(dict.fromkeys(each.version for each in namesakes))
    version = f" version {versions.index(game.version) + 1}" if len(versions) > 1 else ""
    return f"{game.rules.name}{version}, {counted(len(game.seats), 'player')}"


def _added_up(name: str, games: list[SavedGame]) -> GameSet:
    tallies = Tallies(rounds=len(games))
    for game in games:
        for measure, value in game.measurements.items():
            tallies.measures[0, measure].observe(value)
    study = Study([Variant(name, games[0].rules)], (USUAL_BOT,) * len(games[0].seats))
    return GameSet(name, games, findings_of(study, tallies).outcomes[0])
